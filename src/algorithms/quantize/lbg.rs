//! The splitting algorithm of Linde, Buzo and Gray. It starts with one unit at the mean, splits the cells
//! with the largest errors in two, runs Lloyd's iteration, and repeats.
//!
//! A unit c splits into c ∓ v, where v is a hundredth of the vector to the farthest point of its cell. That v
//! is our own choice. The textbook's c (1 ± ε) does nothing at c = 0, which is where centered data starts.

use super::lloyd::{self, Patience, UNSETTLED};
use super::units::{Units, checked_units};
use crate::algorithms::{Algorithm, Capabilities};
use crate::data::Dataset;
use crate::error::Result;
use crate::learner::{Learner, Setup, boxed};
use crate::model::Model;
use crate::numeric::matrix::Matrix;
use crate::numeric::order::ascending;
use crate::params::Initial;
use std::ops::Range;
use std::rc::Rc;

pub const ALGORITHM: Algorithm = Algorithm {
    id: "lbg",
    name: "Splitting (LBG)",
    summary: "One unit splits into two, four, eight and so on, with k-means between the splits.",
    essentials: &["units", "steps"],
    step_name: "iteration",
    params: &[Units::TABLE, Patience::TABLE],
    defaults: &[("steps", Initial::Number(1000.0))],
    capabilities: Capabilities::QUANTIZER,
    start: |setup| boxed(Lbg::start(setup)),
};

/// Every round but the last ends when an iteration lowers the distortion by less than this share.
const LEAST_GAIN: f64 = 0.001;

#[derive(Clone)]
struct Lbg {
    data: Rc<Dataset>,
    units: usize,
    centers: Matrix,
    step: u64,
    most_steps: u64,
    /// The distortion that the latest iteration of this round measured.
    distortion: f64,
    round_over: bool,
}

impl Lbg {
    async fn start(setup: Setup) -> Result<Self> {
        let (units, _) = checked_units(&setup).await?;
        let steps = setup.steps(Patience::read(&setup.values).steps);
        let centers = match setup.earlier_centers() {
            Some(centers) => centers,
            None => lloyd::iterate(&setup.data.points, &Matrix::zeros(1, setup.data.dims())).await.centers,
        };
        Ok(Self {
            units,
            centers,
            step: steps.start,
            most_steps: steps.end,
            distortion: f64::INFINITY,
            round_over: setup.continuation.is_none(),
            data: setup.data,
        })
    }

    async fn split(&mut self) {
        let points = &self.data.points;
        let count = self.centers.rows();
        let dims = self.centers.cols();
        let mut errors = vec![0.0; count];
        let mut farthest = vec![(0, 0.0); count];
        for (row, winner) in lloyd::assign(points, &self.centers).await.iter().enumerate() {
            errors[winner.index] += winner.squared_distance;
            if winner.squared_distance > farthest[winner.index].1 {
                farthest[winner.index] = (row, winner.squared_distance);
            }
        }
        let worst_first = ascending(&errors.iter().map(|error| 1.0 / error).collect::<Vec<_>>());
        let mut values = self.centers.values().to_vec();
        for &unit in worst_first.iter().take(self.units - count).filter(|&&unit| errors[unit] > 0.0) {
            for (axis, &center) in self.centers[unit].iter().enumerate() {
                let nudge = 0.01 * (points[farthest[unit].0][axis] - center);
                values[unit * dims + axis] = center - nudge;
                values.push(center + nudge);
            }
        }
        self.centers = Matrix::from_values(dims, values);
    }

    fn settled(&self) -> bool {
        self.round_over && self.centers.rows() == self.units
    }
}

impl Learner for Lbg {
    async fn advance(&mut self, _: Range<u64>) -> Result<u64> {
        if self.round_over {
            let before = self.centers.rows();
            self.split().await;
            self.distortion = f64::INFINITY;
            self.round_over = self.centers.rows() == before;
            // If no cell could be split, we stop at this many units. That happens when points are so close
            // that their squared distances underflow.
            self.units = if self.round_over { before } else { self.units };
        } else {
            let iteration = lloyd::iterate(&self.data.points, &self.centers).await;
            let slowed = iteration.distortion > (1.0 - LEAST_GAIN) * self.distortion;
            self.round_over =
                iteration.centers == self.centers || (slowed && self.centers.rows() < self.units);
            self.centers = iteration.centers;
            self.distortion = iteration.distortion;
        }
        self.step += 1;
        Ok(self.step)
    }

    fn end(&self) -> u64 {
        let rounds = self.units.div_ceil(self.centers.rows()).next_power_of_two().ilog2();
        if self.settled() { self.step } else { (self.step + 3 + 10 * u64::from(rounds)).min(self.most_steps) }
    }

    fn model(&self) -> Model {
        let cut_short = !self.settled() && self.step == self.most_steps;
        Model {
            centers: Some(self.centers.clone()),
            phase: if self.settled() {
                "Settled".into()
            } else {
                format!("{} of {} units", self.centers.rows(), self.units)
            },
            notes: cut_short.then(|| UNSETTLED.into()).into_iter().collect(),
            ..Model::default()
        }
    }
}
