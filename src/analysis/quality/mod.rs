//! How well a map keeps neighborhoods. With p the rank of j among i's neighbors in the data, and q in the map:
//!
//! ```text
//! trustworthiness  T = 1 - 2 / (n k (2n - 3k - 1)) Σ_{q ≤ k} max(0, p - k)
//! continuity       C = the same, with p and q swapped
//! R_NX(K) = ((n - 1) Q(K) - K) / (n - 1 - K),  where Q(K) = #{p ≤ K and q ≤ K} / (n K)
//! ```

pub mod accuracy;
pub mod divergence;
pub mod faults;
pub mod folds;
pub mod shepard;
pub mod shortcuts;
pub mod spectrum;

use super::Effort;
use super::winners::two_nearest;
use crate::map::TrainedMap;
use crate::model::Measure;
use crate::numeric::matrix::{Matrix, spread_over};
use crate::numeric::order::{ascending, places};
use crate::numeric::packed::Packed;
use crate::numeric::random::{Purpose, Stream};
use crate::numeric::task::{report, work};
use shortcuts::{flat_sheet, shortcuts};

/// The neighborhood size k of trustworthiness and continuity. It is smaller if there are too few points.
const K: usize = 10;
/// Up to this many points, the full measure ranks the neighbors of every point. Larger data is sampled.
const MOST_EXACT: usize = 3000;
const SAMPLED_ROWS: usize = 500;
/// Larger data is first thinned to at most this many points, and this many numbers in total.
const MOST_POINTS: usize = 20_000;
const MOST_NUMBERS: usize = 2_000_000;

pub struct Quality {
    pub trustworthiness: f64,
    pub continuity: f64,
    /// R_NX at K = 1, 2, …, n - 2.
    pub rnx: Vec<f64>,
    /// The area under `rnx`, with K on a logarithmic axis.
    pub auc: f64,
    /// Whether the measures were estimated from a sample of the points.
    pub sampled: bool,
}

/// The map positions of the given `points`. In a lattice, a point lies on its nearest unit. Returns `None`
/// for a lattice that wraps, or whose data moves.
pub async fn positions(TrainedMap { data, model, .. }: &TrainedMap, points: &[usize]) -> Option<Matrix> {
    if let Some(embedding) = &model.embedding {
        return Some(embedding.select(points));
    }
    let lattice = model.lattice.filter(|lattice| !lattice.wraps() && !data.moves())?;
    let winners = two_nearest(model.centers.as_ref()?, &data.points.select(points)).await;
    Some(Matrix::from_fn(points.len(), 2, |point, axis| lattice.position(winners[point][0].index)[axis]))
}

pub async fn quality(map: &TrainedMap, effort: Effort) -> Option<Quality> {
    let TrainedMap { data, seed, .. } = map;
    let kept = spread_over(data.points.rows(), MOST_POINTS.min(MOST_NUMBERS / data.dims()));
    let count = kept.len();
    if count < 3 {
        return None;
    }
    let points = data.points.select(&kept);
    let map = positions(map, &kept).await?;
    let mut rows = Stream::new(*seed, Purpose::Measurement).permutation(count);
    rows.truncate(match effort {
        Effort::Live => (10_000_000 / (count * (data.dims() + 60))).max(24),
        Effort::Full if count <= MOST_EXACT => count,
        Effort::Full => SAMPLED_ROWS,
    });
    let k = K.min((count - 1) / 2);
    let quality = match &data.distances {
        Some(distances) => {
            let given = |row: usize| kept.iter().map(|&other| distances[kept[row]][other]).collect();
            compare_distances(given, 1, &map, &rows, k).await
        }
        None => compare(&points, &map, &rows, k).await,
    };
    Some(Quality { sampled: rows.len() < data.points.rows(), ..quality })
}

/// Compares the ranks of all points around each of the `rows`, in the data and in the map. `k` must be less
/// than half the number of points.
pub async fn compare(points: &Matrix, map: &Matrix, rows: &[usize], k: usize) -> Quality {
    let packed = Packed::new(points);
    compare_distances(|row| squared_distances(&packed, points, row), points.cols(), map, rows, k).await
}

/// `in_data` gives the distances from a row to all points, or their squares. Each takes `cost` operations.
async fn compare_distances(
    in_data: impl Fn(usize) -> Vec<f64>,
    cost: usize,
    map: &Matrix,
    rows: &[usize],
    k: usize,
) -> Quality {
    let count = map.rows();
    let in_map = Packed::new(map);
    let mut intruding = 0u64;
    let mut torn = 0u64;
    // A histogram of max(p, q) over the pairs.
    let mut entering = vec![0u32; count];
    for (done, &row) in rows.iter().enumerate() {
        let data_ranks = ranks(in_data(row), row);
        work(count * (cost + 40)).await;
        for (p, q) in data_ranks.into_iter().zip(ranks(squared_distances(&in_map, map, row), row)) {
            entering[p.max(q)] += 1;
            intruding += if q <= k { p.saturating_sub(k) as u64 } else { 0 };
            torn += if p <= k { q.saturating_sub(k) as u64 } else { 0 };
        }
        report("Comparing neighborhoods", done, rows.len());
        work(count * 45).await;
    }
    let n = count as f64;
    let k = k as f64;
    let ranked = rows.len() as f64;
    let score = |excess: u64| 1.0 - 2.0 * excess as f64 / (ranked * k * (2.0 * n - 3.0 * k - 1.0));
    let mut rnx = Vec::new();
    let mut shared = 0.0;
    let mut area = 0.0;
    let mut width = 0.0;
    for (size, &pairs) in entering[..count - 1].iter().enumerate().skip(1) {
        let size = size as f64;
        shared += f64::from(pairs);
        let gain = ((n - 1.0) * shared / (ranked * size) - size) / (n - 1.0 - size);
        rnx.push(gain);
        area += gain / size;
        width += 1.0 / size;
    }
    Quality {
        trustworthiness: score(intruding),
        continuity: score(torn),
        rnx,
        auc: area / width,
        sampled: rows.len() < count,
    }
}

fn squared_distances(packed: &Packed, points: &Matrix, row: usize) -> Vec<f64> {
    let mut squares = Vec::with_capacity(points.rows() + 3);
    packed.squared_distances(&points[row]).for_each(|four| squares.extend(four.to_array()));
    squares.truncate(points.rows());
    squares
}

/// Ranks every point by its distance from `row`. The row itself has rank 0.
fn ranks(mut distances: Vec<f64>, row: usize) -> Vec<usize> {
    // Adding the smallest positive number ranks duplicates of the point after the point itself.
    distances.iter_mut().for_each(|distance| *distance += f64::MIN_POSITIVE);
    distances[row] = 0.0;
    places(&ascending(&distances))
}

/// The quality measures of an embedding. A lattice gets them only on the three-dimensional shapes, where it
/// is compared with the embeddings.
pub async fn measures(map: &TrainedMap, effort: Effort) -> Vec<Measure> {
    let TrainedMap { data, model, .. } = map;
    let mut measures = Vec::new();
    let mut add = |key, label, value| measures.push(Measure::new(key, label, value));
    if (model.embedding.is_some() || data.distribution().is_some_and(|it| it.names() == ["x", "y", "z"]))
        && let Some(it) = quality(map, effort).await
    {
        let label = |exact, estimated| if it.sampled { estimated } else { exact };
        add("trustworthiness", label("Trustworthiness", "Trustworthiness (sampled)"), it.trustworthiness);
        add("continuity", label("Continuity", "Continuity (sampled)"), it.continuity);
        add("rnx_auc", label("Rₙₓ area", "Rₙₓ area (sampled)"), it.auc);
    }
    if flat_sheet(data).is_some() && (model.lattice.is_some() || model.graph.is_some()) {
        add("shortcuts", "Short circuits", shortcuts(data, model).len() as f64);
    }
    measures
}
