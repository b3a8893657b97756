//! The starting positions of a quantizer's units.

use super::units::checked_units;
use crate::error::Result;
use crate::learner::Setup;
use crate::numeric::matrix::{Matrix, squared_distance};
use crate::numeric::random::{Purpose, Stream};
use crate::numeric::task::{report, work};
use crate::params::{choices, params};

choices! {
    pub enum Start {
        Spread = "spread", "Spread out (k-means++)";
        Random = "random", "Random points";
        Outside = "outside", "Outside the data";
    }
}

params! {
    pub struct Placement {
        /// Where the units start: on data points that are far apart, on random data points, or bunched
        /// together outside the data.
        start: Start = Word("random") => { label: "Start", main: true }
    }
}

pub async fn prototypes(setup: &Setup) -> Result<Matrix> {
    if let Some(centers) = setup.earlier_centers() {
        return Ok(centers);
    }
    let (units, mut distinct) = checked_units(setup).await?;
    let data = &setup.data;
    let mut random = setup.stream(Purpose::Start);
    Ok(match Placement::read(&setup.values).start {
        Start::Spread => data.points.select(&spread_out(&data.points, units, &mut random).await),
        Start::Random => {
            random.shuffle(&mut distinct);
            data.points.select(&distinct[..units])
        }
        Start::Outside => {
            // The units start beyond a corner of the principal plane, where they are visible whatever the
            // data's dimension.
            let principal = &data.principal;
            let along =
                |axis: usize, col: usize| principal.axes[axis][col] * principal.variances[axis].sqrt();
            let jitter = 0.1 * data.spread / (data.dims() as f64).sqrt();
            let beyond = (0..2).map(|axis| {
                let lowest =
                    data.points.thinned(2000).iter().map(|it| principal.score(it, axis)).fold(0.0, f64::min);
                0.3 - lowest / principal.variances[axis].sqrt().max(1e-100)
            });
            let beyond: Vec<f64> = beyond.collect();
            Matrix::from_fn(units, data.dims(), |_, col| {
                let corner = principal.mean[col] - beyond[0] * along(0, col) - beyond[1] * along(1, col);
                corner + random.between(-jitter, jitter)
            })
        }
    })
}

/// Greedy k-means++. For each unit, draws a few candidate points in proportion to their squared distance from
/// the units so far, and takes the candidate that lowers the distortion most.
async fn spread_out(points: &Matrix, units: usize, random: &mut Stream) -> Vec<usize> {
    let count = points.rows();
    let mut chosen = Vec::new();
    let mut gaps = vec![f64::INFINITY; count];
    let mut total = f64::INFINITY;
    let mut trial = gaps.clone();
    let mut kept = gaps.clone();
    while chosen.len() < units {
        let mut best = 0;
        let mut least = f64::INFINITY;
        for _ in 0..if chosen.is_empty() { 1 } else { 2 + libm::log(units as f64) as usize } {
            let candidate =
                if chosen.is_empty() { random.below(count) } else { draw(&gaps, total * random.uniform()) };
            let mut sum = 0.0;
            for first in (0..count).step_by(256) {
                for row in first..count.min(first + 256) {
                    let distance = squared_distance(&points[row], &points[candidate]);
                    trial[row] = if distance < gaps[row] { distance } else { gaps[row] };
                    sum += trial[row];
                }
                work(256 * (2 * points.cols() + 6)).await;
            }
            if sum < least {
                best = candidate;
                least = sum;
                std::mem::swap(&mut trial, &mut kept);
            }
        }
        chosen.push(best);
        std::mem::swap(&mut gaps, &mut kept);
        total = least;
        report("Spreading the units", chosen.len(), units);
    }
    chosen
}

/// Returns the first index at which the running sum of `weights` reaches `target`.
fn draw(weights: &[f64], target: f64) -> usize {
    let mut sum = 0.0;
    let reached = |weight: &f64| {
        sum += weight;
        sum >= target
    };
    weights.iter().position(reached).unwrap_or(0)
}
