//! Five rules that decide which nodes of a graph are linked.
//!
//! The K rule and the ε rule are standard. The other three are our reading of the rules that Lee and
//! Verleysen (2007, appendix E) name. The details of the histogram rule are our own.

use super::{Edge, Graph, bridges};
use crate::embedding::nodes::Nodes;
use crate::error::{Error, Result, with_commas};
use crate::numeric::matrix::{Matrix, squared_distance};
use crate::numeric::search::neighbors::PHASE;
use crate::numeric::sparse::Sparse;
use crate::numeric::task::{report, work};
use crate::params::{Facts, Value, Values, choices, params};

/// The limit on the number of neighbors, summed over all nodes.
pub const MOST_LINKS: usize = 1_000_000;

choices! {
    pub enum GraphRule {
        Nearest = "knn", "K nearest";
        Epsilon = "epsilon", "Within ε";
        Tau = "tau", "τ rule";
        Data = "data", "Data rule";
        Histogram = "histogram", "Histogram rule";
    }
}

params! {
    pub struct Linking {
        /// The rule that decides which nodes are linked. The data and histogram rules link units that share
        /// data points, so they need a quantizer.
        graph: GraphRule = Auto("data if there is a quantizer, otherwise knn", |_, values| if quantized(values) { "data" } else { "knn" }.into()) => {
            label: "Graph", main: true, shared: true
        }
        /// The number of nearest neighbors that each node is linked to. With too few, the graph falls into
        /// pieces. With too many, links cut across folds in the data.
        neighbors: usize = Auto("10, or 5 after a quantizer", default_neighbors) => {
            label: "Neighbors", symbol: "K", limits: (1.0, 10_000.0), slider: Some((2.0, 50.0)), main: true, shared: true, when: Some(("graph", &["knn"]))
        }
        /// Links two nodes only if each is among the other's nearest neighbors.
        mutual: bool = Word("no") => { label: "Mutual only", shared: true, when: Some(("graph", &["knn"])) }
        /// The length of the longest allowed link. For a table, it is in multiples of the data's spread. 0
        /// uses 1.05 times the smallest length that connects the graph.
        epsilon: f64 = Number(0.0) => {
            label: "Reach", symbol: "ε", zero: Zero::Automatic("1.05 times the smallest length that connects the graph"), limits: (0.0, 10_000.0), slider: Some((0.0, 6.0)), main: true, shared: true, when: Some(("graph", &["epsilon"]))
        }
        /// Two nodes are linked if the distance between them, and the distances to their own nearest
        /// neighbors, differ by at most this factor.
        tau: f64 = Number(2.0) => {
            label: "Tolerance", symbol: "τ", limits: (1.0, 100.0), slider: Some((1.0, 6.0)), main: true, shared: true, when: Some(("graph", &["tau"]))
        }
        /// How far a data point may lie from the midpoint of two units and still link them. At 1, every point
        /// links its two nearest units.
        slack: f64 = Number(1.0) => { label: "Slack", symbol: "S", limits: (0.01, 1.0), shared: true, when: Some(("graph", &["data"])) }
        /// A link is kept only if its middle third holds at least this share of the points in an average
        /// outer third.
        valley: f64 = Number(0.5) => {
            label: "Deepest valley", symbol: "h", limits: (0.0, 10.0), slider: Some((0.0, 2.0)), shared: true, when: Some(("graph", &["histogram"]))
        }
        /// Joins the separate pieces of a graph by their shortest links, instead of stopping with an error.
        join: bool = Word("no") => { label: "Join pieces", shared: true }
    }
}

pub fn quantized(values: &Values) -> bool {
    values.word("quantizer") != "none"
}

fn default_neighbors(facts: &Facts, values: &Values) -> Value {
    let (usual, nodes) =
        if quantized(values) { (5.0, values.number("units")) } else { (10.0, facts.rows as f64) };
    (nodes - 1.0).clamp(1.0, usual).into()
}

/// The largest number of neighbors K that a graph with this many nodes allows.
pub fn most_neighbors(nodes: usize) -> usize {
    (nodes - 1).min(MOST_LINKS / nodes)
}

pub const FEWEST_NODES: usize = 3;

pub fn check_fewest(nodes: usize) -> Result<()> {
    if nodes >= FEWEST_NODES {
        return Ok(());
    }
    Err(Error::new(format!(
        "A map needs at least {FEWEST_NODES} distinct points or units, but this run has {nodes}."
    )))
}

impl Linking {
    /// The K rule with all components joined, for methods that offer no choice of rule.
    pub fn joined(neighbors: usize) -> Self {
        Self {
            graph: GraphRule::Nearest,
            neighbors,
            mutual: false,
            epsilon: 0.0,
            tau: 0.0,
            slack: 0.0,
            valley: 0.0,
            join: true,
        }
    }

    /// Refuses settings that cannot work with this number of distinct nodes.
    pub fn check(&self, nodes: usize) -> Result<()> {
        check_fewest(nodes)?;
        let most = most_neighbors(nodes);
        if self.graph != GraphRule::Nearest || self.neighbors <= most {
            return Ok(());
        }
        let limit = if most + 1 < nodes {
            format!(", because a graph can hold only {} links", with_commas(MOST_LINKS))
        } else {
            String::new()
        };
        let message = format!(
            "neighbors is {}, but with {} distinct nodes it can be at most {most}{limit}.",
            self.neighbors,
            with_commas(nodes)
        );
        Err(Error::at("neighbors", message).with_fix(format!("Use {most}"), format!("neighbors={most}")))
    }
}

/// The rules build their graphs from the neighbors and distances of the nodes.
impl Nodes {
    fn graph(&self, edges: Vec<Edge>) -> Graph {
        Graph { nodes: self.count(), edges, bridges: 0 }
    }

    /// Builds the graph. Under the K rule without `mutual`, also returns each node's own choice of neighbors.
    /// `data` holds the points that the nodes quantize.
    pub async fn link(&self, linking: &Linking, data: &Matrix) -> Result<(Graph, Option<Sparse>)> {
        linking.check(self.count())?;
        let mut choices = None;
        let mut graph = match linking.graph {
            GraphRule::Nearest => {
                self.symmetrize(choices.insert(self.nearest(linking.neighbors).await), linking.mutual).await
            }
            GraphRule::Epsilon if linking.epsilon == 0.0 => {
                self.within(1.05 * self.widest_gap().await).await?
            }
            GraphRule::Epsilon => self.within(linking.epsilon * self.unit_length).await?,
            GraphRule::Tau => self.comparable(linking.tau).await?,
            GraphRule::Data | GraphRule::Histogram => self.hebbian(linking, data).await,
        };
        if linking.join {
            bridges::join(&mut graph, self).await;
        }
        Ok((graph, choices.filter(|_| !linking.mutual)))
    }

    /// Links two nodes if either one chose the other. With `mutual`, both must have chosen each other.
    pub async fn symmetrize(&self, choices: &Sparse, mutual: bool) -> Graph {
        let chosen_by = choices.transposed();
        let mut edges = Vec::new();
        let mut last_seen_from = vec![usize::MAX; self.count()];
        for from in 0..self.count() {
            for (to, length) in choices.row(from).chain(chosen_by.row(from)).filter(|&(to, _)| from < to) {
                if (std::mem::replace(&mut last_seen_from[to], from) == from) == mutual {
                    edges.push(Edge { from, to, length });
                }
            }
            work(30 * choices.row(from).len()).await;
        }
        self.graph(edges)
    }

    /// The longest edge of the minimum spanning tree, which is the smallest ε that connects the nodes.
    pub async fn widest_gap(&self) -> f64 {
        let mut tree = self.graph(Vec::new());
        bridges::join(&mut tree, self).await;
        tree.edges.iter().map(|edge| edge.length).fold(0.0, f64::max)
    }

    pub async fn within(&self, epsilon: f64) -> Result<Graph> {
        self.around("epsilon", &|_| epsilon, &|node, other| node < other).await
    }

    /// The τ rule. Let a ≥ b be the distances from two nodes to their nearest neighbors, and d the distance
    /// between the two. They are linked if a ≤ τ b and d ≤ τ a.
    pub async fn comparable(&self, tau: f64) -> Result<Graph> {
        let nearest = self.nearest(1).await;
        let gaps: Vec<f64> = (0..self.count()).flat_map(|node| nearest.row(node)).map(|it| it.1).collect();
        let accepts = |a: usize, b: usize| (gaps[a], a) > (gaps[b], b) && gaps[a] <= tau * gaps[b];
        self.around("tau", &|node| tau * gaps[node], &accepts).await
    }

    /// Links each node to the other nodes within its `reach`, if `accepts` holds for the pair.
    async fn around(
        &self,
        key: &str,
        reach: &dyn Fn(usize) -> f64,
        accepts: &dyn Fn(usize, usize) -> bool,
    ) -> Result<Graph> {
        let mut edges = Vec::new();
        for node in 0..self.count() {
            for (other, length) in self.in_reach(node, reach(node)).await {
                if accepts(node, other) {
                    edges.push(Edge { from: node.min(other), to: node.max(other), length });
                }
            }
            if edges.len() > MOST_LINKS / 2 {
                let message = format!(
                    "This graph would exceed the limit of {} edges. Lower {key}, or use the K rule.",
                    with_commas(MOST_LINKS / 2)
                );
                return Err(Error::at(key, message).with_fix("Use the K rule", "graph=knn"));
            }
            report(PHASE, node, self.count());
        }
        Ok(self.graph(edges))
    }

    /// Competitive Hebbian learning: each point of `data` votes for a link between its two nearest nodes.
    async fn hebbian(&self, linking: &Linking, data: &Matrix) -> Graph {
        // Each link is listed under its lower node, with its higher node and the number of points along each
        // third of the link.
        let mut tallies: Vec<Vec<(usize, [f64; 3])>> = vec![Vec::new(); self.count()];
        let slack = if linking.graph == GraphRule::Data { linking.slack } else { 1.0 };
        let mut found = Vec::new();
        for (row, point) in data.iter().enumerate() {
            self.nearest_to(point, 2, &mut found).await;
            report(PHASE, row, data.rows());

            let [(a, to_a), (b, to_b)] = [found[0], found[1]].map(|it| (it.index, it.squared_distance));
            let span = squared_distance(&self.coordinates()[a], &self.coordinates()[b]);
            let near = to_a.sqrt();
            let far = to_b.sqrt();
            let central = near + far < ((1.0 + slack * slack) * span).sqrt()
                && far * (1.0 - slack) < near * (1.0 + slack);
            if slack < 1.0 && !central {
                continue;
            }
            let links = &mut tallies[a.min(b)];
            let at = links.iter().position(|link| link.0 == a.max(b)).unwrap_or(links.len());
            links.extend((at == links.len()).then_some((a.max(b), [0.0; 3])));
            // The point's projection on the link, from 0 at the nearer end to 1/2 at the midpoint.
            let along = (to_a + span - to_b) / (2.0 * span);
            if along >= 0.0 {
                links[at].1[if along >= 1.0 / 3.0 { 1 } else { 2 * usize::from(a > b) }] += 1.0;
            }
        }
        let mut edges = Vec::new();
        for (from, links) in tallies.iter().enumerate() {
            for &(to, [first, middle, last]) in links {
                if linking.graph == GraphRule::Data
                    || (middle > 0.0 && middle >= linking.valley * (first + last) / 2.0)
                {
                    edges.push(Edge { from, to, length: self.distance(from, to) });
                }
            }
        }
        self.graph(edges)
    }
}
