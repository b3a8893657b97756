//! How t-SNE and UMAP choose each point's neighbors.

use super::graph::rules::quantized;
use super::nodes::Nodes;
use super::ties::break_ties;
use crate::numeric::sparse::Sparse;
use crate::params::{Facts, Values, choices, params};
use serde::{Deserialize, Serialize};

choices! {
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "lowercase")]
    pub enum Search {
        Exact = "exact", "Exact";
        Approximate = "approximate", "Approximate";
    }
}

params! {
    #[derive(Copy, PartialEq)]
    pub struct Neighborhoods {
        /// An approximate search finds about 97% of the true neighbors, and takes the next nearest points for the rest.
        /// Where that would save little time, the search is exact anyway.
        search: Search = Auto("approximate above 5,000 points", |facts, values| if is_large(facts, values) { "approximate" } else { "exact" }.into()) => {
            label: "Neighbor search"
        }
        /// Whether a point chooses at random among equally distant neighbors, when there is no room for all
        /// of them. Otherwise the earliest rows are chosen, and the order of the rows shows in the map.
        random_ties: bool = Word("yes") => { label: "Break ties at random" }
    }
}

/// Whether a run maps so many points that its defaults trade a little accuracy for time.
pub fn is_large(facts: &Facts, values: &Values) -> bool {
    facts.rows > 5000 && !quantized(values)
}

impl Search {
    /// The search of a saved map that names none.
    pub fn of_earlier_releases() -> Self {
        Self::Exact
    }
}

impl Neighborhoods {
    /// Each node's distances to its `count` neighbors, nearest first.
    pub async fn find(self, nodes: &Nodes, count: usize) -> Sparse {
        // One more neighbor shows whether the end of a list cuts through a tie.
        let searched = (count + usize::from(self.random_ties)).min(nodes.count() - 1);
        let lists = match self.search {
            Search::Exact => nodes.nearest(searched).await,
            Search::Approximate => nodes.approximately_nearest(searched).await,
        };
        if self.random_ties { break_ties(nodes, &lists, count).await } else { lists }
    }
}
