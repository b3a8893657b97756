//! The inputs and outputs of the pipeline's stages.

use crate::algorithms::{Algorithm, Capabilities, Output, quantize};
use crate::embedding::graph::connection::{closed_sets, require_whole};
use crate::embedding::graph::rules::Linking;
use crate::embedding::graph::{Edge, Graph, Weights};
use crate::embedding::merged::Merged;
use crate::error::{Error, Result, with_commas};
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
        /// Replaces the data points with a smaller number of units before they are mapped. Every point still
        /// gets a position in the map.
        quantizer: String = Word("none") => { label: "Quantizer", kind: Kind::Choice(QUANTIZERS), main: true, shared: true, chooses_stage: true }
        /// The number of units that the quantizer places.
        units: usize = Auto("a tenth of the rows, up to 300", |facts, _| ((facts.rows / 10).clamp(3, 300) as f64).into()) => {
            label: "Units", label_suffices: true, symbol: "M", limits: (1.0, 5000.0), slider: Some((10.0, 1000.0)), main: true, shared: true,
            when: Some(("quantizer", &["kmeans", "lbg", "wta", "neural-gas", "gng", "gng-u"]))
        }
    }
}

pub fn quantizer(values: &Values) -> Option<&'static Algorithm> {
    let id = values.get("quantizer")?.word();
    quantize::ALGORITHMS.iter().find(|algorithm| algorithm.id == id)
}

/// The capabilities of a graph embedding that comes from a solver, and so cannot continue training.
pub const SOLVED_GRAPH: Capabilities = Capabilities {
    output: Output::GraphEmbedding,
    trains_on: false,
    magnification: None,
    refuses_drags: Some(
        "This method treats its input points as fixed, so nothing would pull a moved point back.",
    ),
    // This covers the graph and the factor of its matrix. It was measured for LLE on a sheet of 30,000
    // points.
    working_memory: |points| 3800 * points,
    stage: quantizer,
    check_nodes: |_, _| Ok(()),
};

pub type Starting = Pending<'static, Box<dyn AnyLearner>>;

/// The last stage of the pipeline. It is a separate learner, which takes one step at a time.
pub struct Method {
    pub name: &'static str,
    pub input: Input,
    /// Estimates the number of steps that the method will take.
    pub steps: fn(&Values) -> u64,
}

pub enum Input {
    /// The method needs no graph. It receives the quantizer's units if there are any, and places both the
    /// units and the rows itself.
    Points(fn(Setup, Option<Matrix>) -> Starting),
    /// The method needs the distinct nodes but no graph. The `embedding` of its model has a row for each
    /// node.
    Nodes { start: fn(Setup, Rc<Merged>) -> Starting, most_nodes: usize },
    /// The method needs a graph of the distinct nodes. The `embedding` of its model has a row for each node.
    Graph { start: fn(Setup, Rc<Linked>) -> Starting, demands: Demands },
}

/// What a method requires of its graph.
#[derive(Clone, Copy)]
pub struct Demands {
    pub most_nodes: usize,
    pub linking: fn(&Values) -> Linking,
    /// Whether the method follows each node's own choice of neighbors under the K rule, as LLE does.
    pub directed: bool,
    /// Whether the method needs a connected graph.
    pub connected: bool,
}

/// Builds the error for data that is too large for the method. Its fix adds a quantizer, or lowers the number
/// of units.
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
    /// The symmetric matrix of edge lengths.
    pub adjacency: Sparse,
    /// Each node's own choice of neighbors, if the method is `directed`.
    pub choices: Option<Sparse>,
    /// The graph for display, with the node numbers from before duplicates were merged.
    pub shown: Rc<Graph>,
    directed: bool,
}

impl Linked {
    pub async fn new(
        setup: &Setup,
        units: Option<&Matrix>,
        linking: &Linking,
        directed: bool,
    ) -> Result<Self> {
        let merged = Rc::new(Merged::of(&setup.data, units).await);
        let Merged { nodes, distinct, .. } = merged.as_ref();
        let (graph, choices) = nodes.link(linking, &setup.data.points).await?;
        let choices = match choices.filter(|_| directed) {
            // Bridges alone would not open the closed sets of nodes, so we fall back to two-way links.
            Some(choices) if linking.join && closed_sets(&choices).await > 1 => None,
            choices => choices,
        };
        let renumber =
            |edge: &Edge| Edge { from: distinct.firsts[edge.from], to: distinct.firsts[edge.to], ..*edge };
        let shown = Rc::new(Graph {
            nodes: distinct.places.len(),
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

    /// Averages a function of the edge length over all edges.
    pub fn mean(&self, of: fn(f64) -> f64) -> f64 {
        self.graph.edges.iter().map(|edge| of(edge.length)).sum::<f64>() / self.graph.edges.len() as f64
    }

    pub fn weights(&self, matrix: Sparse) -> Rc<Weights> {
        Rc::new(Weights { matrix, distinct: self.merged.distinct.clone() })
    }

    pub fn note(&self) -> Option<String> {
        let pieces = with_commas(self.graph.bridges + 1);
        (self.graph.bridges > 0)
            .then(|| format!("The graph was in {pieces} pieces, which were joined by their shortest links."))
    }
}
