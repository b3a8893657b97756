//! The best common radius, for centers that have no radii of their own.

use super::grid::Benchmark;
use crate::analysis::winners::two_nearest;
use crate::numeric::geometric;
use crate::numeric::matrix::Matrix;
use crate::numeric::mixture::Mixture;

/// What a radius is judged by.
pub enum Judge<'a> {
    /// The error against the true density, as in the paper.
    Error(&'a Benchmark),
    /// The likelihood of these training points, where the truth is unknown.
    Likelihood(Matrix),
}

pub struct RadiusSearch {
    pub radii: Vec<f64>,
    /// Mean squared errors if `by_mse`, else log-likelihoods per point.
    pub scores: Vec<f64>,
    pub best: f64,
    pub by_mse: bool,
}

impl Judge<'_> {
    /// Lower is better.
    async fn loss(&self, centers: &Matrix, radius: f64) -> f64 {
        let mixture = Mixture::even(centers.clone(), vec![radius; centers.rows()]);
        match self {
            Self::Error(benchmark) => benchmark.error(&mixture).await,
            Self::Likelihood(points) => -mixture.log_likelihood(points).await,
        }
    }

    /// The search starts here, and never ends lower.
    async fn smallest(&self, centers: &Matrix, spread: f64) -> f64 {
        match self {
            // Narrower kernels could hide between the grid's points.
            Self::Error(benchmark) => 0.4 * benchmark.grid.cell(0),
            // The likeliest variance is a weighted mean of squared distances, so at least that of the shortest.
            Self::Likelihood(points) => {
                let winners = two_nearest(centers, points).await;
                let squares: f64 = winners.iter().map(|[first, _]| first.squared_distance).sum();
                (squares / points.values().len() as f64).sqrt().max(0.001 * spread)
            }
        }
    }

    /// Doubles the radius while that helps, narrows the bracket twice, and ends at its parabola's vertex.
    /// That is within about 2% of the best radius, where the score is flat.
    pub async fn best(&self, centers: &Matrix, spread: f64) -> f64 {
        let smallest = self.smallest(centers, spread).await;
        let mut best = smallest;
        let mut ratio = 2.0;
        let mut losses =
            [f64::INFINITY, self.loss(centers, best).await, self.loss(centers, 2.0 * best).await];
        while losses[2] < losses[1] && best < 4.0 * spread {
            best *= 2.0;
            losses = [losses[1], losses[2], self.loss(centers, 2.0 * best).await];
        }
        for _ in 0..2 {
            ratio = f64::sqrt(ratio);
            let below = self.loss(centers, best / ratio).await;
            if below < losses[1] {
                best /= ratio;
                losses = [losses[0], below, losses[1]];
                continue;
            }
            let above = self.loss(centers, best * ratio).await;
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

    /// The best radius, and the scores from a third of it to six times it. `log_volume` turns
    /// log-likelihoods into the data's own units.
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
