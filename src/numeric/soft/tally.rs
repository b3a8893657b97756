//! Adds up weighted points for each center. Every sum takes its points in order, on any number of threads.

use super::scores::{Soft, Term, Weighting};
use super::sums::Sums;
use crate::numeric::matrix::{Matrix, dot};
use crate::numeric::parallel;
use crate::numeric::simd::LANES;
use crate::numeric::task::{SLICE, report, work};
use std::ops::Range;
use wide::f64x4;

/// With fewer dimensions than this, passing the weights between threads takes about as long as computing them.
const FEWEST_SHARED_DIMS: usize = 8;
/// A thread stores at most this many terms at a time, which take 4 MB.
const MOST_TERMS: usize = 1 << 16;

impl Soft {
    /// Adds the `points` to each center's sums with the weight e^score, which must not exceed 1.
    pub async fn add_unshared(&mut self, points: &[&[f64]], tally: &mut Tally) {
        tally.add_all(self, points, Weighting::Unnormalized, |_| {}).await;
    }

    /// Assigns each point softly to the centers. Returns the weighted sums, and the mean of ln Σ e^score over
    /// the points.
    pub async fn share_out(&mut self, points: &Matrix) -> (Sums, f64) {
        let mut tally = Tally::new(self.count, points.cols());
        let points: Vec<&[f64]> = points.iter().collect();
        let progress = |done| report("Assigning the points", done, points.len());
        tally.add_all(self, &points, Weighting::Normalized, progress).await;
        (tally.sums(), tally.log_totals / points.len() as f64)
    }
}

/// Accumulates [`Sums`] in SIMD blocks of four centers.
pub struct Tally {
    count: usize,
    width: usize,
    blocks: Vec<f64x4>,
    /// The sum of ln Σ e^score over the points whose weights were normalized.
    log_totals: f64,
    /// One store for each thread. The stores are kept, so that their memory is used again.
    stores: Vec<StoredWeights>,
}

impl Tally {
    pub fn new(count: usize, dims: usize) -> Self {
        let width = dims + 2;
        let blocks = vec![f64x4::ZERO; count.div_ceil(LANES) * width];
        Self { count, width, blocks, log_totals: 0.0, stores: Vec::new() }
    }

    /// Adds the `points` with the weights that `soft` gives them. `progress` is told how many points are done.
    async fn add_all(
        &mut self,
        soft: &mut Soft,
        points: &[&[f64]],
        weighting: Weighting,
        progress: impl Fn(usize),
    ) {
        let threads = parallel::threads_for(points.len().saturating_mul(soft.cost()));
        if threads > 1 && soft.dims >= FEWEST_SHARED_DIMS {
            let per_thread = (8 * SLICE / soft.cost()).min(MOST_TERMS / soft.count.div_ceil(LANES)).max(1);
            for (round, points) in points.chunks(threads * per_thread).enumerate() {
                progress(round * threads * per_thread);
                self.add_on_threads(soft, points, weighting, threads).await;
            }
            return;
        }
        for (done, point) in points.iter().enumerate() {
            let weights = soft.weigh(point, weighting);
            add(&mut self.blocks, 0, point, weights.terms, weights.scale);
            self.log_totals += weights.log_total;
            progress(done);
            work(2 * soft.cost()).await;
        }
    }

    /// First each thread weighs some of the points. Then each thread adds all points to some of the centers.
    async fn add_on_threads(&mut self, soft: &Soft, points: &[&[f64]], weighting: Weighting, threads: usize) {
        let parts = points.chunks(points.len().div_ceil(threads));
        let used = parts.len();
        self.stores.resize_with(used.max(self.stores.len()), StoredWeights::default);
        let weigh = async |(points, store): (&[&[f64]], &mut StoredWeights)| {
            store.fill(soft.clone(), points, weighting);
            work(points.len() * soft.cost()).await;
        };
        parallel::map(parts.zip(&mut self.stores).collect(), weigh).await;

        let stores = &self.stores[..used];
        let add_points = async |own: Range<usize>, blocks: &mut [f64x4]| {
            for (point, (terms, scale)) in points.iter().zip(stores.iter().flat_map(StoredWeights::iter)) {
                let [start, end] = [own.start, own.end].map(|at| terms.partition_point(|term| term.0 < at));
                add(blocks, own.start, point, &terms[start..end], scale);
                work((end - start) * LANES * point.len()).await;
            }
        };
        let operations = stores.iter().map(|store| store.terms.len()).sum::<usize>() * LANES * self.width;
        parallel::update_rows(&mut self.blocks, self.width, operations, add_points).await;
        stores.iter().flat_map(|store| &store.points).for_each(|point| self.log_totals += point.log_total);
    }

    pub fn sums(&self) -> Sums {
        let entry =
            |unit: usize, at: usize| self.blocks[unit / LANES * self.width + at].as_array()[unit % LANES];
        Sums(Matrix::from_fn(self.count, self.width, entry))
    }
}

/// Adds a weighted `point` to the sums in `blocks`, which begin with the block `first`.
fn add(blocks: &mut [f64x4], first: usize, point: &[f64], terms: &[Term], scale: f64) {
    let width = point.len() + 2;
    let square = dot(point, point);
    for &(block, term) in terms {
        let weight = term * scale;
        let [mass, squares, firsts @ ..] = &mut blocks[(block - first) * width..][..width] else {
            continue;
        };
        *mass += weight;
        *squares += weight * square;
        match (firsts, point) {
            ([x, y], &[px, py]) => (*x, *y) = (*x + weight * px, *y + weight * py),
            (firsts, _) => firsts.iter_mut().zip(point).for_each(|(sum, &value)| *sum += weight * value),
        }
    }
}

/// The weights of several points, with all their terms in one list.
#[derive(Default)]
struct StoredWeights {
    terms: Vec<Term>,
    points: Vec<StoredPoint>,
}

struct StoredPoint {
    terms: Range<usize>,
    scale: f64,
    log_total: f64,
}

impl StoredWeights {
    fn fill(&mut self, mut soft: Soft, points: &[&[f64]], weighting: Weighting) {
        self.terms.clear();
        self.points.clear();
        for point in points {
            let weights = soft.weigh(point, weighting);
            let start = self.terms.len();
            self.terms.extend_from_slice(weights.terms);
            let terms = start..self.terms.len();
            self.points.push(StoredPoint { terms, scale: weights.scale, log_total: weights.log_total });
        }
    }

    /// Each point's terms and their scale.
    fn iter(&self) -> impl Iterator<Item = (&[Term], f64)> {
        self.points.iter().map(|point| (&self.terms[point.terms.clone()], point.scale))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::matrix::squared_distance;
    use crate::numeric::random::{Purpose, Stream};
    use crate::numeric::task::finish;
    use crate::testing::assert_close;

    #[test]
    fn the_sums_equal_those_of_a_plain_softmax() {
        let mut random = Stream::new(1, Purpose::Data);
        for (count, dims, sharpest) in [(1, 1, 5.0), (7, 2, 300.0), (30, 2, 500.0), (13, 5, 40.0)] {
            let [centers, points] =
                [count, 50].map(|rows| Matrix::from_fn(rows, dims, |_, _| random.uniform()));
            let sharpness: Vec<_> = (0..count).map(|_| sharpest * random.uniform()).collect();
            let offsets: Vec<_> = (0..count).map(|_| random.normal()).collect();
            let (sums, log) = finish(Soft::new(&centers, &sharpness, &offsets).share_out(&points));
            let term = |unit: usize, point: &[f64]| {
                libm::exp(offsets[unit] - sharpness[unit] * squared_distance(point, &centers[unit]))
            };
            let total = |point: &[f64]| (0..count).map(|unit| term(unit, point)).sum::<f64>();
            assert_close(&[log], &[points.iter().map(|it| libm::log(total(it))).sum::<f64>() / 50.0], 1e-11);
            for (unit, center) in centers.iter().enumerate() {
                let weighed = |of: &dyn Fn(&[f64]) -> f64| {
                    points.iter().map(|point| of(point) * term(unit, point) / total(point)).sum::<f64>()
                };
                assert_close(
                    &[sums.mass(unit), sums.moment(unit)[0], sums.scatter(unit, center)],
                    &[weighed(&|_| 1.0), weighed(&|it| it[0]), weighed(&|it| squared_distance(it, center))],
                    1e-10,
                );
            }
        }
    }
}
