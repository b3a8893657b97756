//! Principal component analysis: the projection on the two directions of greatest variance.

use super::axes::{eigenvalues, on_a_line};
use super::pipeline::Pipeline;
use super::stages::{Input, Method, Quantizing, quantizer};
use crate::algorithms::Algorithm;
use crate::error::Result;
use crate::learner::{Learner, Model, Setup, boxed};
use crate::numeric::eigen::Principal;
use crate::numeric::matrix::Matrix;
use crate::numeric::task::work;
use std::ops::Range;

pub const ALGORITHM: Algorithm = Algorithm {
    id: "pca",
    name: "Principal components (PCA)",
    summary: "The flat projection that keeps the most variance. It cannot unroll anything.",
    step_name: "step",
    params: &[Quantizing::TABLE],
    defaults: &[],
    stage: quantizer,
    start: |setup| boxed(Pipeline::start(setup, &METHOD)),
};

const METHOD: Method = Method {
    name: "PCA",
    input: Input::Points(|setup, prototypes| boxed(start(setup, prototypes))),
    steps: |_| 0,
};

/// It is done as soon as it has started.
#[derive(Clone)]
struct Projection(Model);

async fn start(Setup { data, .. }: Setup, prototypes: Option<Matrix>) -> Result<Projection> {
    // A distribution's own axes come from a fixed sample, not from these points.
    let principal = match (&prototypes, data.distribution()) {
        (None, None) => data.principal.clone(),
        _ => Principal::of(prototypes.as_ref().unwrap_or(&data.points)).await,
    };
    let zoom = data.scaling.zoom;
    let mut model = Model {
        figures: eigenvalues([0, 1].map(|axis| principal.variances[axis] * zoom * zoom)),
        ..Model::default()
    };
    for (points, map) in
        [(Some(&data.points), &mut model.embedding), (prototypes.as_ref(), &mut model.center_embedding)]
    {
        let Some(points) = points else { continue };
        let mut scores = Vec::with_capacity(2 * points.rows());
        for point in points.iter() {
            let second = if on_a_line(&principal) { 0.0 } else { principal.score(point, 1) };
            scores.extend([principal.score(point, 0) * zoom, second * zoom]);
            work(6 * point.len()).await;
        }
        *map = Some(Matrix::from_values(2, scores));
    }
    if on_a_line(&principal) && !on_a_line(&data.principal) {
        model.notes.push("The prototypes lie on a line, so the second axis is empty.".into());
    }
    Ok(Projection(model))
}

impl Learner for Projection {
    async fn advance(&mut self, steps: Range<u64>) -> Result<u64> {
        Ok(steps.end)
    }

    fn end(&self) -> u64 {
        0
    }

    fn model(&self) -> Model {
        self.0.clone()
    }
}
