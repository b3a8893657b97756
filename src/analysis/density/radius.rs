//! Searches for the best common radius, for centers that have no radii of their own.

use super::grid::Benchmark;
use crate::analysis::winners::two_nearest;
use crate::numeric::geometric;
use crate::numeric::matrix::Matrix;
use crate::numeric::mixture::Mixture;

/// The criterion by which a radius is scored.
pub enum Judge<'a> {
    /// The error against the true density, as in Van Hulle (2002).
    Error(&'a Benchmark),
    /// The likelihood of these training points, for data whose true density is unknown.
    Likelihood(Matrix),
}

pub struct RadiusSearch {
    pub radii: Vec<f64>,
    /// Mean squared errors if `by_mse` is set, and otherwise log-likelihoods per point.
    pub scores: Vec<f64>,
    pub best: f64,
    pub by_mse: bool,
}

impl Judge<'_> {
    /// Scores one radius. A lower loss is better.
    async fn loss(&self, centers: &Matrix, radius: f64) -> f64 {
        let mixture = Mixture::even(centers.clone(), vec![radius; centers.rows()]);
        match self {
            Self::Error(benchmark) => benchmark.error(&mixture).await,
            Self::Likelihood(points) => -mixture.log_likelihood(points).await,
        }
    }

    /// The smallest radius that the search considers, which is also where it starts.
    async fn smallest(&self, centers: &Matrix, spread: f64) -> f64 {
        match self {
            // Narrower kernels could fall between the grid's points and go unnoticed.
            Self::Error(benchmark) => 0.4 * benchmark.grid.cell(0),
            // The maximum-likelihood variance is a weighted mean of squared distances, so it is at least the
            // mean for the nearest centers alone.
            Self::Likelihood(points) => {
                let winners = two_nearest(centers, points).await;
                let squares: f64 = winners.iter().map(|[first, _]| first.squared_distance).sum();
                (squares / points.values().len() as f64).sqrt().max(0.001 * spread)
            }
        }
    }

    pub async fn best(&self, centers: &Matrix, spread: f64) -> f64 {
        let smallest = self.smallest(centers, spread).await;
        minimize(smallest, 4.0 * spread, async |radius| self.loss(centers, radius).await).await
    }

    /// Returns the best radius, with a curve of scores from a third of it to six times it. `log_volume`
    /// converts log-likelihoods to the data's own units.
    pub async fn search(&self, centers: &Matrix, spread: f64, log_volume: f64) -> RadiusSearch {
        let best = self.best(centers, spread).await;
        let by_mse = matches!(self, Self::Error(_));
        let radii: Vec<_> = (-10..=16).map(|at| geometric(best, 3.0 * best, f64::from(at) / 10.0)).collect();
        let mut scores = Vec::new();
        for &radius in &radii {
            let loss = self.loss(centers, radius).await;
            scores.push(if by_mse { loss } else { -loss - log_volume });
        }
        RadiusSearch { radii, scores, best, by_mse }
    }
}

/// Finds the size with the lowest `loss`. The search doubles the size from `smallest` while the loss falls and
/// the size is below `largest`, narrows the bracket twice, and takes the vertex of a parabola through the last
/// three losses. The result is within about 2% of the optimum, where the loss is flat.
pub async fn minimize(smallest: f64, largest: f64, loss: impl AsyncFn(f64) -> f64) -> f64 {
    let mut best = smallest;
    let mut ratio = 2.0;
    let mut losses = [f64::INFINITY, loss(best).await, loss(2.0 * best).await];
    while losses[2] < losses[1] && best < largest {
        best *= 2.0;
        losses = [losses[1], losses[2], loss(2.0 * best).await];
    }
    for _ in 0..2 {
        ratio = f64::sqrt(ratio);
        let below = loss(best / ratio).await;
        if below < losses[1] {
            best /= ratio;
            losses = [losses[0], below, losses[1]];
            continue;
        }
        let above = loss(best * ratio).await;
        if above < losses[1] {
            best *= ratio;
            losses = [losses[1], above, losses[2]];
        } else {
            losses = [below, losses[1], above];
        }
    }
    let vertex = 0.5 * (losses[0] - losses[2]) / (losses[0] - 2.0 * losses[1] + losses[2]);
    smallest.max(if vertex.abs() <= 1.0 { best * libm::pow(ratio, vertex) } else { best })
}
