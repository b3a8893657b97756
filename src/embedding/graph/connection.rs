//! Checks that a graph is connected. If it is not, the error says what is wrong and offers a setting that
//! fixes it.

use super::Graph;
use super::rules::{GraphRule, Linking, most_neighbors};
use crate::embedding::nodes::Nodes;
use crate::error::{Error, Result, with_commas};
use crate::numeric::order::ascending;
use crate::numeric::rounded;
use crate::numeric::sparse::Sparse;

/// LLE does best with this many neighbors, unless there are so few nodes that the links would cut across
/// folds of the manifold.
const AMPLE_NEIGHBORS: usize = 12;
const NODES_PER_NEIGHBOR: usize = 50;

/// Counts the closed sets of nodes, whose members choose neighbors only among themselves. These are the
/// strongly connected components with no outgoing edge. LLE's matrix has a zero eigenvalue for each of them.
pub async fn closed_sets(choices: &Sparse) -> usize {
    // We search against the direction of the edges. Each closed set then contains exactly one start of a
    // search. Any other start can be reached from a later one, so it drops out when the starts are tried
    // again in reverse order.
    let against = choices.transposed();
    let floods = against.flood(&(0..choices.rows()).collect::<Vec<_>>()).await;
    against.flood(&floods.iter().rev().map(|flood| flood[0]).collect::<Vec<_>>()).await.len()
}

/// Refuses a graph that is not connected. If the method follows each node's own `choices` of neighbors, those
/// must also form a single closed set.
pub async fn require_whole(
    nodes: &Nodes,
    linking: &Linking,
    graph: &Graph,
    choices: Option<&Sparse>,
    directed: bool,
) -> Result<()> {
    let sizes: Vec<f64> = graph.pieces().await.iter().map(|piece| piece.len() as f64).collect();
    let closed = match choices {
        Some(choices) => closed_sets(choices).await,
        None => 1,
    };
    let (message, joining) = if sizes.len() > 1 {
        let mut listed: Vec<String> =
            ascending(&sizes).iter().rev().take(4).map(|&at| with_commas(sizes[at] as usize)).collect();
        let last = if sizes.len() > 4 { "fewer".into() } else { listed.pop().unwrap_or_default() };
        let count = with_commas(sizes.len());
        let listed = listed.join(", ");
        (
            format!(
                "The graph is in {count} pieces ({listed} and {last} nodes), so the method cannot tell where the pieces lie relative to each other."
            ),
            "Join the pieces by their shortest links",
        )
    } else if closed > 1 {
        (
            format!(
                "{closed} sets of points choose neighbors only among themselves, so LLE cannot place the sets relative to each other."
            ),
            "Make every link two-way",
        )
    } else {
        return Ok(());
    };
    let mut error = Error::at("graph", message);
    if let Some((key, value)) = smallest_setting(nodes, linking, directed).await {
        error.key = Some(key.into());
        error = error.with_fix(format!("Raise {key} to {value}"), format!("{key}={value}"));
    } else if linking.graph != GraphRule::Nearest
        && let Some(count) = working_neighbors(nodes, linking.mutual, directed).await
    {
        error = error.with_fix(
            format!("Link each node to its {count} nearest neighbors"),
            format!("graph=knn&neighbors={count}"),
        );
    }
    Err(error.with_fix(joining, "join=yes"))
}

/// Returns the key and the smallest value that make the graph usable, or `None` if the rule has no such value
/// within the limits. ε is rounded up to three significant digits, and τ to two decimals.
async fn smallest_setting(nodes: &Nodes, linking: &Linking, directed: bool) -> Option<(&'static str, f64)> {
    match linking.graph {
        GraphRule::Nearest => {
            Some(("neighbors", working_neighbors(nodes, linking.mutual, directed).await? as f64))
        }
        GraphRule::Epsilon => {
            let least = nodes.widest_gap().await / nodes.unit_length * (1.0 + 1e-12);
            let last_digit = libm::pow(10.0, libm::log10(least).floor() - 2.0);
            let epsilon = rounded((least / last_digit).ceil() * last_digit, 3);
            nodes.within(epsilon * nodes.unit_length).await.ok().map(|_| ("epsilon", epsilon))
        }
        GraphRule::Tau => {
            let mut search = Search::new(100, 10_000);
            let mut within_limits = false;
            while let Some(hundredths) = search.next() {
                let graph = nodes.comparable(hundredths as f64 / 100.0).await;
                // A graph with too many edges also calls for a lower τ.
                let enough = match &graph {
                    Ok(graph) => graph.pieces().await.len() == 1,
                    Err(_) => true,
                };
                within_limits = if enough { graph.is_ok() } else { within_limits };
                search.hear(hundredths, enough);
            }
            Some(("tau", search.enough.filter(|_| within_limits)? as f64 / 100.0))
        }
        GraphRule::Data | GraphRule::Histogram => None,
    }
}

/// Returns a number of neighbors that gives a good map. The fewest that connect the graph are enough for
/// methods that use distances. LLE needs more, or its weights barely tie the parts together and its map
/// folds. On the Swiss roll, its trustworthiness is about 0.94 with the fewest neighbors, and 0.998 with 12.
async fn working_neighbors(nodes: &Nodes, mutual: bool, directed: bool) -> Option<usize> {
    let fewest = fewest_neighbors(nodes, mutual, directed).await?;
    let ample = AMPLE_NEIGHBORS.min(nodes.count() / NODES_PER_NEIGHBOR);
    let count = if directed { (fewest + 2).max(ample) } else { fewest };
    Some(count.min(most_neighbors(nodes.count())))
}

async fn fewest_neighbors(nodes: &Nodes, mutual: bool, directed: bool) -> Option<usize> {
    let mut search = Search::new(1, most_neighbors(nodes.count()));
    let mut widest = Sparse::default();
    while let Some(count) = search.next() {
        if search.enough.is_none() {
            widest = nodes.nearest(count).await;
        }
        let choices = Sparse::gather(nodes.count(), |put| {
            (0..nodes.count()).for_each(|node| {
                widest.row(node).take(count).for_each(|(other, length)| put(node, other, length))
            });
        });
        let parts = if directed && !mutual {
            closed_sets(&choices).await
        } else {
            nodes.symmetrize(&choices, mutual).await.pieces().await.len()
        };
        search.hear(count, parts == 1);
    }
    search.enough
}

/// Finds the smallest integer that is large enough, by doubling and then bisecting.
struct Search {
    /// Every value below this one is known to be too small.
    least: usize,
    most: usize,
    enough: Option<usize>,
}

impl Search {
    fn new(least: usize, most: usize) -> Self {
        Self { least, most, enough: None }
    }

    fn next(&self) -> Option<usize> {
        match self.enough {
            Some(enough) => (self.least < enough).then_some((self.least + enough) / 2),
            None => (self.least <= self.most).then_some(self.most.min(2 * self.least)),
        }
    }

    fn hear(&mut self, tried: usize, enough: bool) {
        if enough { self.enough = Some(tried) } else { self.least = tried + 1 }
    }
}
