//! Principal component analysis: the projection on the two directions of greatest variance.

use super::axes::{eigenvalues, on_a_line};
use super::pipeline::Pipeline;
use super::stages::{Input, Method, Quantizing, SOLVED_GRAPH};
use crate::algorithms::{Algorithm, Capabilities, Output};
use crate::error::Result;
use crate::learner::{Setup, Solved, boxed};
use crate::model::{Model, Placement, Plane};
use crate::numeric::eigen::Principal;
use crate::numeric::matrix::Matrix;

pub const ALGORITHM: Algorithm = Algorithm {
    id: "pca",
    name: "Principal components (PCA)",
    summary: "Projects the data on the plane that keeps the most variance. It cannot unroll a curved surface.",
    essentials: &["quantizer", "units"],
    step_name: "step",
    params: &[Quantizing::TABLE],
    defaults: &[],
    capabilities: Capabilities { output: Output::Projection, working_memory: |_| 0, ..SOLVED_GRAPH },
    start: |setup| boxed(Pipeline::start(setup, &ALGORITHM, &METHOD)),
};

const METHOD: Method = Method {
    name: "PCA",
    input: Input::Points(|setup, prototypes| boxed(start(setup, prototypes))),
    steps: |_| 0,
};

async fn start(Setup { data, .. }: Setup, prototypes: Option<Matrix>) -> Result<Solved> {
    // For a distribution, `data.principal` comes from a fixed sample and not from the training points, so we
    // compute the axes again.
    let principal = match (&prototypes, data.distribution()) {
        (None, None) => data.principal.clone(),
        _ => Principal::of(prototypes.as_ref().unwrap_or(&data.points)).await,
    };
    let mut plane = Plane { mean: principal.mean.clone(), axes: principal.axes.select(&[0, 1]) };
    if on_a_line(&principal) {
        plane.axes[1].fill(0.0);
    }
    let zoom = data.scaling.zoom;
    let mut model = Model {
        embedding: Some(plane.project(&data.points, zoom).await),
        measures: eigenvalues([0, 1].map(|axis| principal.variances[axis] * zoom * zoom)),
        ..Model::default()
    };
    if let Some(prototypes) = &prototypes {
        model.center_embedding = Some(plane.project(prototypes, zoom).await);
    }
    if on_a_line(&principal) && !on_a_line(&data.principal) {
        model.notes.push("The units lie on a line, so the second axis is empty.".into());
    }
    model.placement = Some(Placement::Projection(plane));
    Ok(Solved(model))
}
