//! The numbers of one step, and the rules of the four methods on those numbers. The trainers hide their
//! intermediate values, which an explanation needs, so the rules are written out again here. The tests hold them
//! to the trainers' own steps.

use crate::numeric::matrix::squared_distance;
use crate::numeric::order::{ascending, places};
use serde::Serialize;

pub type Point = [f64; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    Som,
    Lde,
    KMeans,
    NeuralGas,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Ask {
    /// Which unit wins the sample?
    Winner,
    /// Where does a unit move?
    Move,
    /// Does a unit's radius grow or shrink?
    Radius,
}

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub method: Method,
    pub rate: f64,
    pub width: f64,
    pub rho: f64,
    /// Whether the most active kernel wins, instead of the nearest center.
    pub wins_by_activity: bool,
}

#[derive(Clone, Debug)]
pub struct Situation {
    pub settings: Settings,
    /// The centers of the units, in their order along the chain.
    pub centers: Vec<Point>,
    /// The radii of the kernels. Only LDE has any.
    pub radii: Vec<f64>,
    /// The whole data set. Only k-means has one.
    pub points: Vec<Point>,
    pub sample: Point,
    /// The unit that the question is about.
    pub asked: usize,
}

const DIMENSIONS: f64 = 2.0;

pub fn distance(a: Point, b: Point) -> f64 {
    squared_distance(&a, &b).sqrt()
}

/// The point that lies the given `share` of the way from `from` to `to`.
pub fn toward(from: Point, to: Point, share: f64) -> Point {
    [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]))
}

impl Situation {
    pub fn squared_distances(&self, point: Point) -> Vec<f64> {
        self.centers.iter().map(|center| squared_distance(center, &point)).collect()
    }

    pub fn nearest(&self, point: Point) -> usize {
        ascending(&self.squared_distances(point))[0]
    }

    /// q = |v - w|² / σ², the squared distance in units of the radius.
    pub fn q(&self, unit: usize) -> f64 {
        squared_distance(&self.centers[unit], &self.sample) / (self.radii[unit] * self.radii[unit])
    }

    /// The value ρd. A radius grows if q is above this value, and shrinks if q is below.
    pub fn settled_q(&self) -> f64 {
        self.settings.rho * DIMENSIONS
    }

    /// The score of each unit. The lowest score wins.
    pub fn scores(&self) -> Vec<f64> {
        if self.settings.wins_by_activity {
            (0..self.centers.len()).map(|unit| self.q(unit)).collect()
        } else {
            self.squared_distances(self.sample)
        }
    }

    pub fn winner(&self) -> usize {
        ascending(&self.scores())[0]
    }

    /// How far a unit is from the winner: in links of the chain, or in ranks for neural gas.
    pub fn separation(&self, unit: usize) -> usize {
        match self.settings.method {
            Method::NeuralGas => places(&ascending(&self.scores()))[unit],
            _ => unit.abs_diff(self.winner()),
        }
    }

    /// Λ = exp(-r² / 2 width²) on a chain (Kohonen 1995), and h = exp(-rank / λ) for neural gas (Martinetz 1993).
    pub fn neighborhood(&self, unit: usize) -> f64 {
        let widths = self.separation(unit) as f64 / self.settings.width;
        libm::exp(if self.settings.method == Method::NeuralGas { -widths } else { -widths * widths / 2.0 })
    }

    /// K = exp(-q / 2) for LDE (Van Hulle 2002). The other methods have no such factor.
    pub fn activity(&self, unit: usize) -> f64 {
        if self.settings.method == Method::Lde { libm::exp(-self.q(unit) / 2.0) } else { 1.0 }
    }

    /// The share of the way to the sample that a unit moves.
    pub fn share(&self, unit: usize) -> f64 {
        self.settings.rate * self.neighborhood(unit) * self.activity(unit)
    }

    /// The points whose nearest unit is `unit`.
    pub fn members(&self, unit: usize) -> Vec<Point> {
        self.points.iter().copied().filter(|&point| self.nearest(point) == unit).collect()
    }

    /// The center of a unit after the step.
    pub fn moved(&self, unit: usize) -> Point {
        if self.settings.method != Method::KMeans {
            return toward(self.centers[unit], self.sample, self.share(unit));
        }
        let members = self.members(unit);
        [0, 1].map(|axis| members.iter().map(|point| point[axis]).sum::<f64>() / members.len() as f64)
    }

    pub fn radius_grows(&self, unit: usize) -> bool {
        self.q(unit) > self.settled_q()
    }
}
