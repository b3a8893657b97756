//! The rows or units that an embedding maps, with duplicates merged into one node.

use super::affinity::Affinities;
use super::given;
use super::neighborhoods::Neighborhoods;
use super::nodes::Nodes;
use super::tsne::affinity::{MOST_TSNE_LINKS, joint_probabilities, tsne_neighbors};
use super::umap::affinity::{MOST_UMAP_LINKS, fuzzy_graph};
use crate::data::Dataset;
use crate::error::with_commas;
use crate::numeric::distinct::Distinct;
use crate::numeric::matrix::Matrix;
use std::cell::RefCell;
use std::rc::Rc;

/// The kernel that turns the distances to neighbors into affinities.
#[derive(Clone, Copy, PartialEq)]
pub enum Kernel {
    Gaussian {
        perplexity: f64,
    },
    /// UMAP's kernel. `neighbors` includes the point itself.
    Fuzzy {
        neighbors: usize,
    },
}

pub struct Merged {
    pub nodes: Nodes,
    pub distinct: Rc<Distinct>,
    /// The most recent affinities, shared by all clones of a run. Older ones are dropped, because they are
    /// large and moving a slider asks for many.
    affinities: RefCell<Option<(Kernel, Neighborhoods, Rc<Affinities>)>>,
}

pub async fn distinct_rows(data: &Dataset) -> Distinct {
    match &data.distances {
        Some(distances) => given::distinct(distances).await,
        None => Distinct::of(&data.points).await,
    }
}

impl Merged {
    pub async fn new(points: &Matrix, unit_length: f64) -> Self {
        let distinct = Distinct::of(points).await;
        let nodes = Nodes::from_points(points.select(&distinct.firsts), unit_length).await;
        Self { nodes, distinct: distinct.into(), affinities: RefCell::default() }
    }

    /// The nodes of an embedding of `data`: the `units` of a quantizer if there are any, and otherwise the rows.
    pub async fn of(data: &Dataset, units: Option<&Matrix>) -> Self {
        let Some(distances) = data.distances.as_ref().filter(|_| units.is_none()) else {
            return Self::new(units.unwrap_or(&data.points), data.unit_length()).await;
        };
        let distinct = distinct_rows(data).await;
        let coordinates = data.points.select(&distinct.firsts);
        let distances = distances.select_square(&distinct.firsts);
        let nodes = Nodes::from_distances(distances, coordinates, data.unit_length()).await;
        Self { nodes, distinct: distinct.into(), affinities: RefCell::default() }
    }

    pub fn count(&self) -> usize {
        self.nodes.count()
    }

    pub async fn affinities(&self, kernel: Kernel, neighborhoods: Neighborhoods) -> Rc<Affinities> {
        let known = self.affinities.borrow().clone();
        if let Some((.., affinities)) = known.filter(|held| (held.0, held.1) == (kernel, neighborhoods)) {
            return affinities;
        }
        // A run that exceeds the limits on links is refused earlier. We apply them here too, in case a saved
        // map was edited by hand.
        let nearest =
            |count: usize, links: usize| neighborhoods.find(&self.nodes, count.min(links / self.count()));
        let affinities = Rc::new(match kernel {
            Kernel::Gaussian { perplexity } => {
                let count = tsne_neighbors(perplexity, self.count());
                joint_probabilities(&nearest(count, MOST_TSNE_LINKS).await, perplexity).await
            }
            Kernel::Fuzzy { neighbors } => {
                fuzzy_graph(&nearest(neighbors.min(self.count()) - 1, MOST_UMAP_LINKS).await).await
            }
        });
        self.affinities.replace(Some((kernel, neighborhoods, affinities.clone())));
        affinities
    }

    pub fn note(&self) -> Option<String> {
        match self.distinct.copies() {
            0 => None,
            1 => Some(
                "1 repeated point was merged with its first copy, so the two share a position in the map."
                    .into(),
            ),
            copies => Some(format!(
                "{} repeated points were merged with their first copies, and share their positions in the map.",
                with_commas(copies)
            )),
        }
    }
}
