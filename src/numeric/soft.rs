//! Soft assignment of points to centers, and the weighted sums that batch methods learn from.

use super::matrix::{Matrix, add_scaled, dot};
use super::packed::Packed;
use super::simd::{LANES, exp64, lane_sum, to_lanes};
use super::task::{report, work};
use wide::f64x4;

/// A block of four scores is skipped if all lie this far below the highest score. Each skipped term is less
/// than 1e-13 of the largest term.
const NEGLIGIBLE: f64 = -30.0;

/// A softmax over centers. For a point v, center i gets the score `offset_i - sharpness_i |v - w_i|²`, and a
/// share of the point in proportion to e^score.
pub struct Soft {
    packed: Packed,
    count: usize,
    dims: usize,
    sharpness: Vec<f64x4>,
    offsets: Vec<f64x4>,
    scores: Vec<f64x4>,
    /// The blocks that were not negligible for the last point, with their exponentiated scores.
    terms: Vec<(usize, f64x4)>,
}

impl Soft {
    pub fn new(centers: &Matrix, sharpness: &[f64], offsets: &[f64]) -> Self {
        let sharpness = to_lanes(sharpness, 1.0);
        Self {
            packed: Packed::new(centers),
            count: centers.rows(),
            dims: centers.cols(),
            offsets: to_lanes(offsets, 0.0),
            scores: sharpness.clone(),
            terms: vec![(0, f64x4::ZERO); sharpness.len()],
            sharpness,
        }
    }

    /// Scores by Gaussians that all have the same radius and the same height.
    pub fn equal(centers: &Matrix, radius: f64) -> Self {
        Self::new(centers, &vec![0.5 / (radius * radius); centers.rows()], &vec![0.0; centers.rows()])
    }

    pub fn set_offsets(&mut self, offsets: &[f64]) {
        self.offsets = to_lanes(offsets, 0.0);
    }

    /// An upper bound on the operations for one point.
    pub fn cost(&self) -> usize {
        self.count * (self.dims + 6) + 40
    }

    /// Scores every center and returns the highest score. If the point has more coordinates than the centers,
    /// the extra ones are ignored.
    fn score(&mut self, point: &[f64]) -> f64 {
        let mut highest = f64x4::splat(f64::MIN);
        let distances = self.packed.squared_distances(&point[..self.dims]);
        let shapes = self.offsets.iter().zip(&self.sharpness);
        for ((score, distance), (&offset, &sharpness)) in self.scores.iter_mut().zip(distances).zip(shapes) {
            *score = offset - sharpness * distance;
            highest = highest.fast_max(*score);
        }
        highest.to_array().into_iter().fold(f64::MIN, f64::max)
    }

    /// Returns the terms e^(score - level) that are not negligible, and their sum.
    fn exponentiate(&mut self, level: f64) -> (&[(usize, f64x4)], f64) {
        let mut kept = 0;
        for (block, &score) in self.scores.iter().enumerate() {
            // We always write the entry, and advance only if it is kept. This avoids an unpredictable branch.
            self.terms[kept] = (block, score - level);
            kept += usize::from((score - level).simd_gt(f64x4::splat(NEGLIGIBLE)).any());
        }
        let mut total = f64x4::ZERO;
        for (_, term) in &mut self.terms[..kept] {
            *term = exp64(*term);
            total += *term;
        }
        (&self.terms[..kept], lane_sum(total))
    }

    /// Returns ln Σ e^score over all centers.
    pub fn log_total(&mut self, point: &[f64]) -> f64 {
        let highest = self.score(point);
        highest + libm::log(self.exponentiate(highest).1)
    }

    /// The center with the highest score; the lowest index wins a tie.
    pub fn best(&mut self, point: &[f64]) -> usize {
        let highest = self.score(point);
        self.scores.iter().flat_map(|block| block.to_array()).position(|score| score == highest).unwrap_or(0)
    }

    /// Adds `point` to each center's sums with the weight e^score, which must not exceed 1.
    pub fn add_unshared(&mut self, point: &[f64], tally: &mut Tally) {
        self.score(point);
        tally.add(point, self.exponentiate(0.0).0, 1.0);
    }

    /// Assigns each point softly to the centers. Returns the weighted sums, and the mean of ln Σ e^score over
    /// the points.
    pub async fn share_out(&mut self, points: &Matrix) -> (Sums, f64) {
        let mut tally = Tally::new(self.count, points.cols());
        let mut logs = 0.0;
        for (row, point) in points.iter().enumerate() {
            let highest = self.score(point);
            let (terms, total) = self.exponentiate(highest);
            tally.add(point, terms, 1.0 / total);
            logs += highest + libm::log(total);
            report("Assigning the points", row, points.rows());
            work(2 * self.cost()).await;
        }
        (tally.sums(), logs / points.rows() as f64)
    }
}

/// Accumulates [`Sums`] in SIMD blocks of four centers.
pub struct Tally {
    count: usize,
    width: usize,
    blocks: Vec<f64x4>,
}

impl Tally {
    pub fn new(count: usize, dims: usize) -> Self {
        Self { count, width: dims + 2, blocks: vec![f64x4::ZERO; count.div_ceil(LANES) * (dims + 2)] }
    }

    fn add(&mut self, point: &[f64], terms: &[(usize, f64x4)], scale: f64) {
        let square = dot(point, point);
        for &(block, term) in terms {
            let weight = term * scale;
            let [mass, squares, firsts @ ..] = &mut self.blocks[block * self.width..][..self.width] else {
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

    pub fn sums(&self) -> Sums {
        let entry =
            |unit: usize, at: usize| self.blocks[unit / LANES * self.width + at].as_array()[unit % LANES];
        Sums(Matrix::from_fn(self.count, self.width, entry))
    }
}

/// The sufficient statistics of each center. Its row holds ΣP, ΣP |v|² and ΣP v, summed over the points v
/// with their weights P.
pub struct Sums(pub Matrix);

impl Sums {
    pub fn zeros(count: usize, dims: usize) -> Self {
        Self(Matrix::zeros(count, dims + 2))
    }

    pub fn add(&mut self, unit: usize, point: &[f64]) {
        let sums = &mut self.0[unit];
        sums[0] += 1.0;
        sums[1] += dot(point, point);
        add_scaled(&mut sums[2..], 1.0, point);
    }

    /// The total weight ΣP of a unit.
    pub fn mass(&self, unit: usize) -> f64 {
        self.0[unit][0]
    }

    /// The weighted sum ΣP v of a unit's points.
    pub fn moment(&self, unit: usize) -> &[f64] {
        &self.0[unit][2..]
    }

    /// The weighted sum of squares ΣP |v - center|².
    pub fn scatter(&self, unit: usize, center: &[f64]) -> f64 {
        let cross = dot(center, self.moment(unit));
        (self.0[unit][1] - 2.0 * cross + self.mass(unit) * dot(center, center)).max(0.0)
    }

    /// Whether a center has too little weight to learn from.
    pub fn starved(&self, unit: usize) -> bool {
        self.mass(unit) < 1e-12
    }

    /// Moves each center to the weighted mean of its points, unless the center is [`Self::starved`].
    pub fn move_to_means(&self, centers: &mut Matrix) {
        for (unit, center) in centers.iter_mut().enumerate().filter(|(unit, _)| !self.starved(*unit)) {
            center.iter_mut().zip(self.moment(unit)).for_each(|(value, sum)| *value = sum / self.mass(unit));
        }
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
