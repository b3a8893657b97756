//! What the stages of the pipeline are given, and what they hand on.

use crate::algorithms::{Algorithm, Capabilities, Output, quantize};
use crate::embedding::graph::connection::{closed_groups, require_whole};
use crate::embedding::graph::rules::Linking;
use crate::embedding::graph::{Edge, Graph, Weights};
use crate::embedding::merged::Merged;
use crate::error::{Error, Result, grouped};
use crate::learner::{AnyLearner, Pending, Setup};
use crate::numeric::matrix::Matrix;
use crate::numeric::sparse::Sparse;
use crate::params::{Choice, Kind, Values, params};
use std::rc::Rc;

const QUANTIZERS: &[Choice] = &[
    Choice { id: "none", label: "None" },
    Choice { id: "kmeans", label: "k-means" },
    Choice { id: "lbg", label: "Splitting (LBG)" },
    Choice { id: "wta", label: "Winner takes all" },
    Choice { id: "neural-gas", label: "Neural gas" },
    Choice { id: "gng", label: "Growing neural gas" },
    Choice { id: "gng-u", label: "Growing neural gas with utility" },
];

params! {
    #[allow(dead_code, reason = "the quantizer reads these itself")]
    pub struct Quantizing {
        /// Replaces the points by fewer units before they are mapped. Every point still gets a place.
        quantizer: String = Word("none") => { label: "Quantizer", kind: Kind::Choice(QUANTIZERS), main: true, shared: true, chooses_stage: true }
        /// The number of units.
        units: usize = Auto("a tenth of the rows, up to 300", |facts, _| ((facts.rows / 10).clamp(3, 300) as f64).into()) => {
            label: "Units", symbol: "M", limits: (1.0, 5000.0), slider: Some((10.0, 1000.0)), main: true, shared: true,
            when: Some(("quantizer", &["kmeans", "lbg", "wta", "neural-gas", "gng", "gng-u"]))
        }
    }
}

pub fn quantizer(values: &Values) -> Option<&'static Algorithm> {
    let id = values.get("quantizer")?.word();
    quantize::ALGORITHMS.iter().find(|algorithm| algorithm.id == id)
}

/// A graph embedding that is solved for, so that there is nothing to train on.
pub const SOLVED_GRAPH: Capabilities = Capabilities {
    output: Output::GraphEmbedding,
    trains_on: false,
    magnification: None,
    refuses_drags: Some("An embedding takes its points as given, so nothing would pull a moved one back."),
    // The graph and the factor of its matrix, as measured for LLE on 30,000 points of a sheet.
    working_memory: |points| 3800 * points,
    stage: quantizer,
    check_nodes: |_, _| Ok(()),
};

pub type Starting = Pending<'static, Box<dyn AnyLearner>>;

/// The last stage. It is a learner of its own, which takes one step at a time.
pub struct Method {
    pub name: &'static str,
    pub input: Input,
    /// A guess at the steps that it will take.
    pub steps: fn(&Values) -> u64,
}

pub enum Input {
    /// It needs no graph. It is given any units, and places them and the rows itself.
    Points(fn(Setup, Option<Matrix>) -> Starting),
    /// It needs no graph, and the `embedding` of its model has a row for each node. `check` refuses values that
    /// cannot work on so many nodes.
    Nodes {
        start: fn(Setup, Rc<Merged>) -> Starting,
        most_nodes: usize,
        check: fn(&Values, usize) -> Result<()>,
    },
    /// The `embedding` of its model has a row for each node.
    Graph { start: fn(Setup, Rc<Linked>) -> Starting, demands: Demands },
}

/// What a method needs of its graph.
#[derive(Clone, Copy)]
pub struct Demands {
    pub most_nodes: usize,
    pub linking: fn(&Values) -> Linking,
    /// Under the K rule it follows each node's own choice of neighbors.
    pub directed: bool,
    /// It cannot map a graph that is in pieces.
    pub connected: bool,
}

/// An error for more than the pipeline can take, with a quantizer as the way out.
pub fn too_large(values: &Values, message: &str) -> Error {
    match quantizer(values) {
        Some(_) => Error::at("units", format!("{message} Use fewer units.")).with_fix("Use 300", "units=300"),
        None => Error::at("quantizer", format!("{message} Quantize the data first."))
            .with_fix("Quantize to 300 units", "quantizer=kmeans&units=300"),
    }
}

/// The distinct points or units, and the graph between them.
pub struct Linked {
    pub merged: Rc<Merged>,
    pub graph: Graph,
    /// The length of each edge, from both its ends.
    pub adjacency: Sparse,
    /// Each node's own neighbors, for a method that follows them.
    pub choices: Option<Sparse>,
    /// The graph with the numbers that its nodes had before copies were merged.
    pub shown: Rc<Graph>,
    directed: bool,
}

impl Linked {
    pub async fn new(setup: &Setup, points: &Matrix, linking: &Linking, directed: bool) -> Result<Self> {
        let merged = Rc::new(Merged::new(points, setup.data.unit_length()).await);
        let Merged { nodes, distinct, .. } = merged.as_ref();
        let (graph, choices) = nodes.link(linking, &setup.data.points).await?;
        let choices = match choices.filter(|_| directed) {
            // Bridges alone would not open the closed groups; two-way links do.
            Some(choices) if linking.join && closed_groups(&choices).await > 1 => None,
            choices => choices,
        };
        let renumber =
            |edge: &Edge| Edge { from: distinct.firsts[edge.from], to: distinct.firsts[edge.to], ..*edge };
        let shown = Rc::new(Graph {
            nodes: points.rows(),
            edges: graph.edges.iter().map(renumber).collect(),
            bridges: graph.bridges,
        });
        Ok(Self { merged, adjacency: graph.adjacency(), graph, choices, shown, directed })
    }

    pub async fn require_whole(&self, values: &Values) -> Result<()> {
        require_whole(
            &self.merged.nodes,
            &Linking::read(values),
            &self.graph,
            self.choices.as_ref(),
            self.directed,
        )
        .await
    }

    /// The mean over the edges of a function of their length.
    pub fn mean(&self, of: fn(f64) -> f64) -> f64 {
        self.graph.edges.iter().map(|edge| of(edge.length)).sum::<f64>() / self.graph.edges.len() as f64
    }

    pub fn weights(&self, matrix: Sparse) -> Rc<Weights> {
        Rc::new(Weights { matrix, distinct: self.merged.distinct.clone() })
    }

    pub fn note(&self) -> Option<String> {
        let pieces = grouped(self.graph.bridges + 1);
        (self.graph.bridges > 0)
            .then(|| format!("The graph was in {pieces} pieces, which were joined by their shortest links."))
    }
}
