//! The density estimate of a map: a Gaussian mixture with one equally weighted kernel for each unit.

mod factor;
mod grid;
pub mod interpolation;
mod radius;
#[cfg(test)]
mod tests;

pub use grid::{Benchmark, Grid, truth};
pub use radius::{Judge, RadiusSearch};

use super::Effort;
use crate::error::with_commas;
use crate::map::options::Refit;
use crate::map::{TrainedMap, cached};
use crate::model::{Measure, Model};
use crate::numeric::matrix::Matrix;
use crate::numeric::mixture::Mixture;

/// The operations allowed for one pass over the rows. If all rows would take more, a sample is used.
#[derive(Clone, Copy)]
enum Budget {
    LiveSearch = 250_000,
    LiveScore = 1_000_000,
    Search = 4_000_000,
    Refit = 400_000_000,
    Score = 1_000_000_000,
}

impl Budget {
    /// The number of rows that fit in the budget.
    fn count(self, TrainedMap { data, model, .. }: &TrainedMap) -> usize {
        let per_row = model.centers.as_ref().map_or(1, Matrix::rows) * (data.dims() + 6) + 40;
        (self as usize / per_row).max(50)
    }

    /// Samples as many of the training or held-out `points` as fit in the budget. If the data moves, the
    /// points are moved to the map's step.
    fn rows(self, map: &TrainedMap, points: &Matrix) -> Matrix {
        let TrainedMap { data, step, .. } = map;
        let mut rows = points.thinned(self.count(map));
        if let Some(distribution) = data.distribution() {
            rows.iter_mut().for_each(|point| distribution.carry(*step, map.pointer, point));
        }
        rows
    }
}

/// The model's radii for a density estimate. Returns `None` if it has no radii, or if they were tuned for
/// classification and so say nothing about the density.
fn own_radii(model: &Model) -> Option<&Vec<f64>> {
    model.density_radii.as_ref().or(model.radii.as_ref()).filter(|_| model.classes.is_none())
}

fn centers(model: &Model) -> Option<&Matrix> {
    model.centers.as_ref().filter(|centers| centers.rows() > 0)
}

fn judge<'a>(map: &TrainedMap, benchmark: Option<&'a Benchmark>) -> Judge<'a> {
    let by_likelihood = || Judge::Likelihood(Budget::Search.rows(map, &map.data.points));
    benchmark.map_or_else(by_likelihood, Judge::Error)
}

/// The factor for the model's radii, if the model leaves it to be chosen from the data.
async fn chosen_factor(map: &TrainedMap, budget: Budget) -> Option<f64> {
    factor::best_factor(map, map.model.neighborhood_width?, budget.count(map)).await
}

/// Builds the mixture with equal weights. A model's own radii are multiplied by `factor`, if there is one. A
/// model without radii gets a common radius.
async fn even(map: &TrainedMap, benchmark: Option<&Benchmark>, factor: Option<f64>) -> Option<Mixture> {
    let TrainedMap { data, model, options, .. } = map;
    let centers = centers(model)?;
    let common = |radius: f64| vec![radius.max(1e-6 * data.spread); centers.rows()];
    let radii = match own_radii(model) {
        Some(radii) => radii.iter().map(|radius| radius * factor.unwrap_or(1.0)).collect(),
        None if options.common_radius > 0.0 => common(options.common_radius * data.unit_length()),
        None => common(judge(map, benchmark).best(centers, data.spread).await),
    };
    Some(Mixture::even(centers.clone(), radii))
}

async fn refit(map: &TrainedMap, mixture: &mut Mixture) {
    let (rounds, radius_floor) = match map.options.refit {
        Refit::None => return,
        Refit::Weights => (10, None),
        Refit::Radii => (20, Some(0.01 * map.data.spread)),
    };
    let points = Budget::Refit.rows(map, &map.data.points);
    for _ in 0..rounds {
        mixture.refit(&points, radius_floor).await;
    }
}

/// The model's density estimate, refitted if the options ask for that. Returns `None` if the model has no
/// centers.
pub async fn mixture(map: &TrainedMap) -> Option<Mixture> {
    cached(&map.analyses.density, fitted(map)).await
}

async fn fitted(map: &TrainedMap) -> Option<Mixture> {
    let searches = own_radii(&map.model).is_none();
    let benchmark = if searches { Benchmark::of(&map.data).await } else { None };
    let factor = chosen_factor(map, Budget::Search).await;
    let mut mixture = even(map, benchmark.as_ref(), factor).await?;
    refit(map, &mut mixture).await;
    Some(mixture)
}

/// Searches for the best common radius. Returns `None` if the model has its own radii, or if there are no
/// rows to score.
pub async fn best_radius(map: &TrainedMap) -> Option<RadiusSearch> {
    let TrainedMap { data, model, .. } = map;
    let centers = centers(model).filter(|_| own_radii(model).is_none() && data.has_rows())?;
    let benchmark = Benchmark::of(data).await;
    let judge = judge(map, benchmark.as_ref());
    Some(judge.search(centers, data.spread, data.scaling.log_volume()).await)
}

/// The keys and labels of three measures: a mixture's error, its held-out likelihood and its training
/// likelihood.
type Names = [(&'static str, &'static str); 3];

const EVEN: Names = [
    ("mse", "Density error (MSE, 80 × 80 grid)"),
    ("held_out_log_likelihood", "Held-out log-likelihood"),
    ("training_log_likelihood", "Training log-likelihood"),
];
const REFITTED: Names = [
    ("refit_mse", "Density error, refitted"),
    ("refit_held_out_log_likelihood", "Held-out log-likelihood, refitted"),
    ("refit_training_log_likelihood", "Training log-likelihood, refitted"),
];

/// The density measures of a lattice. Log-likelihoods are per row, in the data's own units.
///
/// A refit and a search for the best radius are too slow for a live curve, so they are measured only with
/// [`Effort::Full`].
pub async fn measures(map: &TrainedMap, effort: Effort) -> Vec<Measure> {
    let TrainedMap { data, model, options, .. } = map;
    let mut measures = Vec::new();
    let searches = own_radii(model).is_none() && options.common_radius == 0.0;
    if model.lattice.is_none() || (searches && effort == Effort::Live) {
        return measures;
    }
    let benchmark = Benchmark::of(data).await;
    let budget = if effort == Effort::Live { Budget::LiveScore } else { Budget::Score };
    let factor =
        chosen_factor(map, if effort == Effort::Live { Budget::LiveSearch } else { Budget::Search }).await;
    let Some(mut mixture) = even(map, benchmark.as_ref(), factor).await else { return measures };
    if let Some(factor) = factor.filter(|_| effort == Effort::Full) {
        measures.push(Measure::new("best_density_scale", "Best radius factor for density", factor));
    }
    if searches {
        let value = mixture.radii[0] * data.scaling.zoom;
        measures.push(Measure::new("best_radius", "Best common radius", value));
    }
    for names @ [error, held_out, training] in [EVEN, REFITTED] {
        if names == REFITTED {
            if effort == Effort::Live || options.refit == Refit::None {
                break;
            }
            refit(map, &mut mixture).await;
        }
        if let Some(benchmark) = &benchmark {
            measures.push(Measure::new(error.0, error.1, benchmark.error(&mixture).await));
        }
        // For a distribution, the held-out likelihood makes the training likelihood redundant.
        let unused = Matrix::default();
        let trained_on = if data.distribution().is_some() { &unused } else { &data.points };
        for ((key, label), points) in [(held_out, &data.held_out), (training, trained_on)] {
            if points.rows() > 0 {
                let value =
                    mixture.log_likelihood(&budget.rows(map, points)).await - data.scaling.log_volume();
                measures.push(Measure::new(key, label, value));
            }
        }
    }
    measures
}

/// Returns a note if the full density measures are based on a sample of the rows.
pub fn note(map: &TrainedMap) -> Option<String> {
    let budget = if map.options.refit == Refit::None { Budget::Score } else { Budget::Refit };
    let used = budget.count(map);
    let all = map.data.points.rows();
    (map.model.lattice.is_some() && used < all).then(|| {
        let used = with_commas(used);
        let all = with_commas(all);
        format!("To save time, the density measures use a sample of as few as {used} of the {all} rows.")
    })
}
