//! Chooses the factor from a model's radii to those of its density estimate, by held-out likelihood.
//!
//! A distribution supplies fresh points. A table has only the rows that the map learned from, and those favor
//! kernels that are too narrow. So each row is scored as if it had been left out: a center is a weighted mean
//! of rows, and leaving out a row that has the share h of that weight moves the center 1 / (1 - h) times as
//! far from the row.

use super::radius::minimize;
use crate::lattice::Lattice;
use crate::map::TrainedMap;
use crate::numeric::distinct::Distinct;
use crate::numeric::matrix::{Matrix, add_scaled, squared_distance};
use crate::numeric::mean;
use crate::numeric::order::ascending;
use crate::numeric::random::{Purpose, Stream};
use crate::numeric::simd::{exp64, lane_sum, to_lanes};
use crate::numeric::task::work;
use wide::f64x4;

/// The smallest and the largest factor.
const LIMITS: (f64, f64) = (0.01, 100.0);
const MOST_FRESH_POINTS: usize = 2000;
/// A value of q at which a kernel adds nothing to the density.
const OUT_OF_REACH: f64 = 1e30;
/// A kernel that owes more than this share of its weight to one row says nothing about that row.
const MOST_LEVERAGE: f64 = 0.99;
/// A row is a stray if its least q is this many times the 95th percentile of all rows.
const STRAY: f64 = 10.0;

/// Returns the factor that makes at most `count` unseen points most likely, or `None` if there are no points
/// to score. `width` is the width of the neighborhood with which the centers were last moved.
pub async fn best_factor(map: &TrainedMap, width: f64, count: usize) -> Option<f64> {
    let TrainedMap { data, model, .. } = map;
    let (lattice, centers, radii) = (model.lattice?, model.centers.as_ref()?, model.radii.as_ref()?);
    let kernels = Kernels { centers, radii };
    let q = match fresh_points(map, count.min(MOST_FRESH_POINTS)) {
        Some(points) => kernels.q(&points).await,
        None if data.has_rows() => {
            without_strays(&kernels.left_out_q(&data.points, count, lattice, width).await)
        }
        None => return None,
    };
    Some(kernels.most_likely_factor(&q).await)
}

fn fresh_points(map: &TrainedMap, count: usize) -> Option<Matrix> {
    let distribution = map.data.distribution()?;
    let mut random = Stream::new(map.seed, Purpose::Validation);
    let mut points = Matrix::zeros(count, map.data.dims());
    for point in points.iter_mut() {
        distribution.draw(&mut random, point);
        distribution.carry(map.step, map.pointer, point);
    }
    Some(points)
}

fn least(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::INFINITY, f64::min)
}

/// Drops the rows that fit far worse than nearly all others, so that a stray row cannot widen every kernel.
fn without_strays(q: &Matrix) -> Matrix {
    let least_q: Vec<f64> = q.iter().map(least).collect();
    let mut rows = ascending(&least_q);
    let percentile_95 = least_q[rows[(rows.len() - 1) * 95 / 100]];
    rows.retain(|&row| least_q[row] <= STRAY * percentile_95);
    q.select(&rows)
}

struct Kernels<'a> {
    centers: &'a Matrix,
    radii: &'a [f64],
}

impl Kernels<'_> {
    /// Computes q = |v - w|² / σ², with a row for each point and a column for each unit.
    async fn q(&self, points: &Matrix) -> Matrix {
        let mut q = Matrix::zeros(points.rows(), self.radii.len());
        for (row, point) in q.iter_mut().zip(points.iter()) {
            for ((q, center), radius) in row.iter_mut().zip(self.centers.iter()).zip(self.radii) {
                *q = squared_distance(point, center) / (radius * radius);
            }
            work(self.centers.values().len() + 8 * row.len()).await;
        }
        q
    }

    /// Computes q for at most `count` of the training `rows`, as if each had been left out with its copies.
    async fn left_out_q(&self, rows: &Matrix, count: usize, lattice: Lattice, width: f64) -> Matrix {
        let sample = rows.thinned(count);
        let distinct = sample.select(&Distinct::of(&sample).await.firsts);
        // Each distinct row stands for this many. If the sample is full of copies, so is the rest of the table.
        let unsampled = (rows.rows() - sample.rows()) as f64 / sample.rows() as f64;
        let stands_for = 1.0 + unsampled * distinct.rows() as f64 / sample.rows() as f64;

        let mut q = self.q(&distinct).await;
        let weights = self.weights(&q, lattice, width).await;
        let mut totals = vec![0.0; q.cols()];
        weights.iter().for_each(|row| add_scaled(&mut totals, 1.0, row));
        for (row, weights) in q.iter_mut().zip(weights.iter()) {
            for ((q, weight), total) in row.iter_mut().zip(weights).zip(&totals) {
                let leverage = weight / (weight + stands_for * (total - weight)).max(1e-300);
                let kept = 1.0 - leverage;
                *q = if leverage > MOST_LEVERAGE { OUT_OF_REACH } else { *q / (kept * kept) };
            }
            work(20 * row.len()).await;
        }
        q
    }

    /// The weight Λ exp(-q / 2) of each row in each center (Van Hulle 2002, eq. 5).
    async fn weights(&self, q: &Matrix, lattice: Lattice, width: f64) -> Matrix {
        let mut weights = q.clone();
        let spread = (2.0 * width * width).max(1e-9);
        for row in weights.iter_mut() {
            let squares: Vec<f64> =
                row.iter().zip(self.radii).map(|(q, radius)| q * radius * radius).collect();
            let nearest = least(&squares);
            let winner = squares.iter().position(|&square| square == nearest).unwrap_or(0);
            for (unit, q) in row.iter_mut().enumerate() {
                *q = libm::exp(-lattice.squared_distance(unit, winner) / spread - *q / 2.0);
            }
            work(60 * row.len()).await;
        }
        weights
    }

    async fn most_likely_factor(&self, q: &Matrix) -> f64 {
        let dims = self.centers.cols() as f64;
        let rows: Vec<_> = q.iter().map(|row| to_lanes(row, OUT_OF_REACH)).collect();
        let log_peaks: Vec<f64> = self.radii.iter().map(|&radius| -dims * libm::log(radius)).collect();
        let log_peaks = to_lanes(&log_peaks, f64::MIN);
        let loss = async |factor: f64| {
            let mut total = 0.0;
            for row in &rows {
                total += log_sum(&log_peaks, row, 0.5 / (factor * factor));
                work(40 * row.len() + 40).await;
            }
            dims * libm::log(factor) - total / rows.len() as f64
        };
        // At the optimum, d × factor² is a weighted mean of q, so it is at least the mean of each point's least q.
        let bound = (mean(&q.iter().map(least).collect::<Vec<_>>()) / dims).sqrt();
        minimize(bound.clamp(LIMITS.0, LIMITS.1), LIMITS.1, loss).await.min(LIMITS.1)
    }
}

/// Computes ln Σ exp(log_peak - sharpness × q) without overflow.
fn log_sum(log_peaks: &[f64x4], q: &[f64x4], sharpness: f64) -> f64 {
    let scores = || log_peaks.iter().zip(q).map(|(&log_peak, &q)| log_peak - q * sharpness);
    let highest = scores()
        .fold(f64x4::splat(f64::MIN), f64x4::fast_max)
        .to_array()
        .into_iter()
        .fold(f64::MIN, f64::max);
    let sum = scores().fold(f64x4::ZERO, |sum, score| sum + exp64(score - highest));
    highest + libm::log(lane_sum(sum))
}

#[cfg(test)]
mod tests {
    use crate::numeric::random::{Purpose, Stream};
    use crate::testing::{open_table, table_of, trained};

    const HELD_OUT: &str = "held_out_log_likelihood";

    /// The best held-out likelihood of any fixed factor on a coarse grid.
    fn best_fixed(score: impl Fn(&str) -> f64) -> f64 {
        let factors = [0.1, 0.15, 0.2, 0.3, 0.4, 0.6, 0.9];
        factors.map(|factor| score(&format!("density_scale={factor}"))).into_iter().fold(f64::MIN, f64::max)
    }

    #[test]
    fn on_a_distribution_the_chosen_factor_is_as_good_as_any_fixed_one() {
        for run in
            ["data=product&steps=20000", "data=two-classes&steps=20000", "algorithm=lde-batch&samples=300"]
        {
            let score = |key: &str| trained(&format!("{run}&{key}")).measures[HELD_OUT];
            assert!(score("") > best_fixed(score) - 0.01, "{run}");
        }
    }

    /// The choice sees only the training rows. With so few of them, their own likelihood would shrink the
    /// kernels to spikes, and lose tens of nats on the held-out rows.
    #[test]
    fn on_a_short_table_the_chosen_factor_suits_rows_that_were_held_out() {
        let mut random = Stream::new(1, Purpose::Data);
        let table = table_of(80, 4, |_, _| random.normal());
        for method in ["lde&steps=10000", "lde-batch"] {
            let score = |key: &str| {
                let preset = format!("algorithm={method}&holdout=0.5&{key}");
                open_table(&preset, &table).complete().outcome().measures[HELD_OUT]
            };
            assert!(score("") > best_fixed(score) - 0.5, "{method}");
        }
    }

    #[test]
    fn one_stray_row_does_not_widen_the_kernels() {
        let factor = |stray: f64| {
            let mut random = Stream::new(1, Purpose::Data);
            let table = table_of(300, 3, |row, _| random.normal() + if row == 7 { stray } else { 0.0 });
            open_table("steps=10000&scale=none", &table).complete().outcome().measures["best_density_scale"]
        };
        assert!(factor(40.0) < 1.3 * factor(0.0));
    }

    #[test]
    fn the_smallest_tables_and_lattices_get_a_finite_likelihood() {
        for (rows, lattice) in [(3, "rows=8&cols=8"), (3, "rows=1&cols=2"), (40, "cooling=100")] {
            let table = table_of(rows, 2, |row, column| (row % 4 * (column + 2) % 5) as f64 + 0.5);
            let end = open_table(&format!("steps=5000&{lattice}"), &table).complete().outcome();
            assert!(end.measures["training_log_likelihood"].is_finite(), "{lattice}");
        }
    }

    #[test]
    fn by_default_lde_fits_the_density_of_the_paper() {
        let end = trained("data=product&rows=24&cols=24&start=pca");
        assert!(end.measures["mse"] < 0.028, "{}", end.measures["mse"]);
    }
}
