//! Runs the stages of an embedding in turn, as a single learner: an optional quantizer, a graph, and the
//! embedding itself.

use super::axes::on_a_line;
use super::limits::check;
use super::stages::{Input, Linked, Method, quantizer};
use crate::algorithms::{Algorithm, stage_values};
use crate::embedding::graph::Graph;
use crate::embedding::graph::rules::Linking;
use crate::embedding::merged::Merged;
use crate::embedding::reconstruction::among_nodes;
use crate::error::{Error, Result};
use crate::learner::{Continuation, Learner, Setup, Solved, Stepper};
use crate::model::{Model, Placement, Update};
use crate::numeric::distinct::Distinct;
use crate::numeric::matrix::Matrix;
use crate::numeric::sparse::Sparse;
use crate::params::Values;
use std::ops::Range;
use std::rc::Rc;

/// The quantizer's steps are bundled into about this many pipeline steps, so that no stage dwarfs the others
/// on the timeline.
const QUANTIZER_STEPS: u64 = 20;
/// The graph's edges appear over this many steps, in the order in which they were found.
const GRAPH_STEPS: u64 = 5;
/// The number of neighbors per unit in a graph that is built only to place the rows.
const ANCHOR_NEIGHBORS: usize = 5;

#[derive(Clone)]
struct Stage {
    stepper: Stepper,
    /// The number of the stage's own steps in one step of the pipeline.
    stride: u64,
}

impl Stage {
    fn steps_left(&self) -> u64 {
        self.stepper.steps_left().div_ceil(self.stride)
    }

    async fn advance(&mut self) -> Result<()> {
        self.stepper.run_to(self.stepper.step + self.stride).await
    }

    fn model(&self) -> Model {
        self.stepper.learner.model_any()
    }
}

#[derive(Clone)]
pub struct Pipeline {
    setup: Setup,
    algorithm: &'static Algorithm,
    method: &'static Method,
    step: u64,
    quantizer: Option<Stage>,
    merged: Option<Rc<Merged>>,
    linked: Option<Rc<Linked>>,
    graph_steps_left: u64,
    embedder: Option<Stage>,
    /// If there is a quantizer, the weights that reconstruct each row from the nodes.
    row_weights: Option<Rc<Sparse>>,
}

impl Pipeline {
    pub async fn start(setup: Setup, algorithm: &'static Algorithm, method: &'static Method) -> Result<Self> {
        check(&setup, algorithm, method).await?;
        let graph_steps_left = if matches!(method.input, Input::Graph { .. }) { GRAPH_STEPS } else { 0 };
        let mut pipeline = Self {
            quantizer: start_quantizer(&setup).await?,
            setup,
            algorithm,
            method,
            step: 0,
            merged: None,
            linked: None,
            graph_steps_left,
            embedder: None,
            row_weights: None,
        };
        // Starting the method now shows its first map at step 0, and makes each step of the run a step of the
        // method.
        if matches!(method.input, Input::Nodes { .. }) && pipeline.quantizer.is_none() {
            pipeline.take_step().await?;
        }
        if let Some(Continuation { steps, .. }) = pipeline.setup.continuation.clone() {
            while pipeline.embedder.is_none() {
                pipeline.take_step().await?;
            }
            pipeline.step = steps.start;
        }
        Ok(pipeline)
    }

    fn prototypes(&self) -> Option<Matrix> {
        self.quantizer.as_ref()?.model().centers
    }

    async fn take_step(&mut self) -> Result<()> {
        let mut stages = self.quantizer.iter_mut().chain(&mut self.embedder);
        if let Some(stage) = stages.find(|stage| stage.steps_left() > 0) {
            return stage.advance().await;
        }
        let setup = self.setup.clone();
        let learner = match (&self.method.input, &self.linked) {
            (Input::Points(start), _) => start(setup, self.prototypes()).await?,
            (Input::Nodes { start, .. }, _) => {
                let merged = self.merge().await?;
                (self.algorithm.capabilities.check_nodes)(&setup.values, merged.count())?;
                start(setup, merged).await?
            }
            (Input::Graph { demands, .. }, None) => {
                self.link(&(demands.linking)(&setup.values), demands.directed).await?;
                self.graph_steps_left -= 1;
                return Ok(());
            }
            _ if self.graph_steps_left > 0 => {
                self.graph_steps_left -= 1;
                return Ok(());
            }
            (Input::Graph { start, demands }, Some(linked)) => {
                if demands.connected {
                    linked.require_whole(&setup.values).await?;
                }
                let linked = linked.clone();
                self.weigh_rows(&linked).await;
                start(setup, linked).await?
            }
        };
        self.embedder = Some(Stage { stepper: Stepper { learner, step: 0 }, stride: 1 });
        Ok(())
    }

    async fn link(&mut self, linking: &Linking, directed: bool) -> Result<Rc<Linked>> {
        let prototypes = self.prototypes();
        let linked = Rc::new(Linked::new(&self.setup, prototypes.as_ref(), linking, directed).await?);
        self.merged = Some(linked.merged.clone());
        Ok(self.linked.insert(linked).clone())
    }

    /// Builds the nodes for a method that needs no graph. If the nodes are units, they still get a graph,
    /// which is used to place the rows.
    async fn merge(&mut self) -> Result<Rc<Merged>> {
        let Some(units) = self.prototypes() else {
            return Ok(self.merged.insert(Rc::new(Merged::of(&self.setup.data, None).await)).clone());
        };
        let others = Distinct::of(&units).await.firsts.len() - 1;
        let linked = self.link(&Linking::joined(ANCHOR_NEIGHBORS.min(others)), false).await?;
        self.weigh_rows(&linked).await;
        Ok(linked.merged.clone())
    }

    async fn weigh_rows(&mut self, Linked { merged, adjacency, .. }: &Linked) {
        if self.quantizer.is_some() {
            let (weights, _) = among_nodes(&self.setup.data.points, &merged.nodes, adjacency).await;
            self.row_weights = Some(Rc::new(weights));
        }
    }

    fn graph_so_far(&self, whole: &Rc<Graph>) -> Rc<Graph> {
        if self.graph_steps_left == 0 {
            return whole.clone();
        }
        let found = (whole.edges.len() - whole.bridges) * (GRAPH_STEPS - self.graph_steps_left) as usize;
        Rc::new(Graph {
            nodes: whole.nodes,
            edges: whole.edges[..found / GRAPH_STEPS as usize].to_vec(),
            bridges: 0,
        })
    }
}

/// Translates an update of the merged nodes into an update of the original rows or units.
fn unmerged_update(update: Update, Distinct { firsts, places }: &Distinct) -> Update {
    let unmerged = |values: &Vec<f64>| places.iter().map(|&node| values[node]).collect();
    Update {
        winner: firsts[update.winner],
        neighborhood: unmerged(&update.neighborhood),
        centers_before: update.centers_before.select(places),
        graph_distances: update.graph_distances.as_ref().map(unmerged),
        ..update
    }
}

async fn start_quantizer(setup: &Setup) -> Result<Option<Stage>> {
    let Some(algorithm) = quantizer(&setup.values) else { return Ok(None) };
    if setup.data.moves() {
        let message =
            "This data moves, so the quantizer's units would no longer match the points that they stand for.";
        return Err(Error::at("quantizer", message).with_fix("Use no quantizer", "quantizer=none"));
    }
    let learner = match setup.earlier_centers() {
        // When training continues, the earlier embedding belongs to these units, so they must not move.
        Some(centers) => Box::new(Solved(Model { centers: Some(centers), ..Model::default() })),
        None => (algorithm.start)(Setup { values: stage_values(&setup.values), ..setup.clone() }).await?,
    };
    let stride = learner.end_any().div_ceil(QUANTIZER_STEPS).max(1);
    Ok(Some(Stage { stepper: Stepper { learner, step: 0 }, stride }))
}

impl Learner for Pipeline {
    async fn advance(&mut self, _: Range<u64>) -> Result<u64> {
        self.take_step().await?;
        self.step += 1;
        Ok(self.step)
    }

    fn end(&self) -> u64 {
        let embedding = self
            .embedder
            .as_ref()
            .map_or_else(|| 1 + (self.method.steps)(&self.setup.values), Stage::steps_left);
        self.step + self.quantizer.as_ref().map_or(0, Stage::steps_left) + self.graph_steps_left + embedding
    }

    fn model(&self) -> Model {
        let quantized = self.quantizer.as_ref().map(Stage::model).unwrap_or_default();
        let mut model = self.embedder.as_ref().map(Stage::model).unwrap_or_default();
        model.centers = quantized.centers;
        model.graph = quantized.graph;
        model.notes.extend(quantized.notes);
        model.notes.extend(self.merged.as_ref().and_then(|merged| merged.note()));
        if let Some(linked) = &self.linked {
            model.graph = Some(self.graph_so_far(&linked.shown));
            model.notes.extend(linked.note().filter(|_| matches!(self.method.input, Input::Graph { .. })));
        }
        if let Some(merged) = &self.merged {
            model.merged = Some(merged.clone());
            model.update = model.update.take().map(|update| unmerged_update(update, &merged.distinct));
            if let Some(map) = model.embedding.take() {
                let unmerged = map.select(&merged.distinct.places);
                match &self.row_weights {
                    Some(weights) => {
                        model.embedding = Some(weights.times(&map));
                        model.center_embedding = Some(unmerged);
                    }
                    None => model.embedding = Some(unmerged),
                }
                model.placement =
                    Some(if self.linked.is_some() { Placement::Interpolation } else { Placement::Descent });
            }
        }
        if on_a_line(&self.setup.data.principal) {
            model.notes.push("The data lies on a line, so the map's second axis has no meaning.".into());
        }
        if self.embedder.is_none() {
            model.phase = match (&self.linked, &self.quantizer) {
                (Some(_), _) => "Linking neighbors",
                (None, Some(_)) => "Placing units",
                (None, None) => "",
            }
            .into();
        }
        model
    }

    fn tune(&mut self, values: &Values) {
        self.setup.values = values.clone();
        self.quantizer.iter_mut().for_each(|stage| stage.stepper.learner.tune_any(&stage_values(values)));
        self.embedder.iter_mut().for_each(|stage| stage.stepper.learner.tune_any(values));
    }

    fn drag(&mut self, _: u64, point: usize, to: &[f64]) -> bool {
        let (Some(Stage { stepper, .. }), Some(merged)) = (&mut self.embedder, &self.merged) else {
            return false;
        };
        stepper.learner.drag_any(stepper.step, merged.distinct.places[point], to)
    }

    fn bytes(&self, model: &Model) -> usize {
        // An eigen-solver holds about a dozen numbers for each node.
        let nodes = self.merged.as_ref().map_or(0, |merged| merged.count());
        112 * nodes + model.centers.as_ref().map_or(0, |centers| 16 * centers.values().len())
    }
}

#[cfg(test)]
mod tests;
