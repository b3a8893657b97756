//! k-means, by Lloyd's iteration until no point changes its nearest unit.

use super::lloyd::{self, Patience, UNSETTLED};
use super::start::{Placement, prototypes};
use super::units::Units;
use crate::algorithms::{Algorithm, Capabilities};
use crate::data::Dataset;
use crate::error::Result;
use crate::learner::{Learner, Setup, boxed};
use crate::model::Model;
use crate::numeric::matrix::Matrix;
use crate::params::Initial;
use std::ops::Range;
use std::rc::Rc;

pub const ALGORITHM: Algorithm = Algorithm {
    id: "kmeans",
    name: "k-means",
    summary: "Each unit moves to the mean of the points nearest to it, until nothing changes.",
    essentials: &["units", "start"],
    step_name: "iteration",
    params: &[Units::TABLE, Placement::TABLE, Patience::TABLE],
    defaults: &[("start", Initial::Word("spread"))],
    capabilities: Capabilities::QUANTIZER.magnifying(1.0 / 3.0, "Zador"),
    start: |setup| boxed(KMeans::start(setup)),
};

#[derive(Clone)]
struct KMeans {
    data: Rc<Dataset>,
    centers: Matrix,
    step: u64,
    most_steps: u64,
    settled: bool,
    rescued: usize,
}

impl KMeans {
    async fn start(setup: Setup) -> Result<Self> {
        let steps = setup.steps(Patience::read(&setup.values).steps);
        Ok(Self {
            centers: prototypes(&setup).await?,
            data: setup.data,
            step: steps.start,
            most_steps: steps.end,
            settled: false,
            rescued: 0,
        })
    }
}

impl Learner for KMeans {
    async fn advance(&mut self, _: Range<u64>) -> Result<u64> {
        let iteration = lloyd::iterate(&self.data.points, &self.centers).await;
        // The same assignment gives exactly the same means, so we can test for equality.
        self.settled = iteration.centers == self.centers;
        self.centers = iteration.centers;
        self.rescued += iteration.rescued;
        self.step += 1;
        Ok(self.step)
    }

    fn end(&self) -> u64 {
        if self.settled { self.step } else { (self.step + 3).max(20).min(self.most_steps) }
    }

    fn model(&self) -> Model {
        let mut notes = Vec::new();
        if self.rescued > 0 {
            notes.push(format!(
                "Units that had no points were moved to the points with the largest errors: {} in all.",
                self.rescued
            ));
        }
        if !self.settled && self.step == self.most_steps {
            notes.push(UNSETTLED.into());
        }
        let phase = if self.settled { "Settled" } else { "" }.into();
        Model { centers: Some(self.centers.clone()), phase, notes, ..Model::default() }
    }
}
