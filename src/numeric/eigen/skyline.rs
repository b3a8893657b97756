//! The Cholesky factorization A + sI = L Lᵀ of a sparse matrix, in skyline storage.
//!
//! The rows are sorted in reverse Cuthill-McKee order, which gathers the nonzero entries near the diagonal.
//! Each row of L is then stored only from its first nonzero entry on. Rows are handled in panels of four,
//! with one row in each SIMD lane, so that each pair of loads serves sixteen products.

use crate::numeric::matrix::Matrix;
use crate::numeric::order::places;
use crate::numeric::simd::LANES;
use crate::numeric::sparse::Sparse;
use crate::numeric::task::{report, work};
use std::rc::Rc;
use wide::f64x4;

/// A symmetric matrix with its rows reordered, and the shape that its Cholesky factor will have.
pub struct Skyline {
    matrix: Sparse,
    order: Vec<usize>,
    /// The first stored column of each panel, which is a multiple of four.
    firsts: Vec<usize>,
}

pub struct Factor {
    skyline: Rc<Skyline>,
    /// The columns of each panel, from its first stored column through its diagonal block. The diagonal holds
    /// the reciprocals 1 / L_ii.
    panels: Vec<Vec<f64x4>>,
}

impl Skyline {
    /// The nonzero pattern of `matrix` must be symmetric, and must form a connected graph.
    pub async fn new(matrix: &Sparse) -> Self {
        // The last node that a breadth-first search reaches lies at an end of the graph. Starting there keeps
        // the levels of the next search narrow.
        let mut order = vec![0];
        for _ in 0..3 {
            order = matrix.flood(&order[order.len() - 1..]).await.concat();
        }
        order.reverse();
        let place = places(&order);
        let mut ordered = Sparse::default();
        let mut firsts: Vec<usize> = (0..order.len()).step_by(LANES).collect();
        for (row, &old) in order.iter().enumerate() {
            for (column, value) in matrix.row(old) {
                ordered.push(place[column], value);
                firsts[row / LANES] = firsts[row / LANES].min(place[column] / LANES * LANES);
            }
            ordered.end_row();
            work(8 * matrix.row(old).len()).await;
        }
        Self { matrix: ordered, order, firsts }
    }

    /// Returns the number of entries in the factor, and an upper bound on the multiplications needed to
    /// compute it.
    pub fn size(&self) -> (f64, f64) {
        let widths =
            self.firsts.iter().enumerate().map(|(panel, first)| (LANES * (panel + 1) - first) as f64);
        widths.fold((0.0, 0.0), |(entries, cost), width| (entries + 4.0 * width, cost + 2.0 * width * width))
    }

    /// Factors A + `shift` × I. Returns `None` if a pivot is not positive.
    pub async fn factor(self: &Rc<Self>, shift: f64) -> Option<Factor> {
        let mut factor = Factor { skyline: self.clone(), panels: Vec::new() };
        for (panel, &first) in self.firsts.iter().enumerate() {
            let top = LANES * panel;
            let mut entries = vec![[0.0; LANES]; top + LANES - first];
            for (lane, row) in (top..top + LANES).enumerate() {
                let spare = row >= self.order.len();
                entries[row - first][lane] = if spare { 1.0 } else { shift };
                for (column, value) in (!spare).then(|| self.matrix.row(row)).into_iter().flatten() {
                    if column <= row {
                        entries[column - first][lane] += value;
                    }
                }
            }
            let mut columns: Vec<f64x4> = entries.into_iter().map(f64x4::from).collect();
            for earlier in (first / LANES..panel).step_by(16) {
                (earlier..panel.min(earlier + 16)).for_each(|it| factor.eliminate(it, &mut columns, first));
                work(64 * (LANES * earlier - first + 64)).await;
            }
            let (left, diagonal) = columns.split_at_mut(top - first);
            let sums = products(left, left);
            for lane in 0..LANES {
                let done = diagonal[..lane].iter();
                let column =
                    done.fold(diagonal[lane] - sums[lane], |rest, it| rest - *it * it.as_array()[lane]);
                let inverse = 1.0 / Some(column.as_array()[lane]).filter(|&pivot| pivot > 0.0)?.sqrt();
                let mut scaled = (column * inverse).to_array();
                scaled[lane] = inverse;
                diagonal[lane] = scaled.into();
            }
            factor.panels.push(columns);
            report("Factoring the matrix", panel, self.firsts.len());
        }
        Some(factor)
    }

    /// Multiplies each row of `vectors` by A.
    pub async fn times(&self, vectors: &Matrix) -> Matrix {
        let mut images = vectors.clone();
        for from in (0..vectors.rows()).step_by(LANES) {
            let packed = self.pack(vectors, from);
            let mut sums = Vec::with_capacity(self.order.len());
            for row in 0..self.order.len() {
                let entries = self.matrix.row(row);
                let cost = 3 * entries.len() + 20;
                sums.push(entries.fold(f64x4::ZERO, |sum, (column, value)| sum + packed[column] * value));
                work(cost).await;
            }
            self.unpack(&sums, &mut images, from);
        }
        images
    }

    /// Packs the four vectors from row `from` on into SIMD lanes, with their entries in the reordered
    /// sequence.
    fn pack(&self, vectors: &Matrix, from: usize) -> Vec<f64x4> {
        let four: [&[f64]; LANES] =
            std::array::from_fn(|lane| &vectors[(from + lane).min(vectors.rows() - 1)]);
        let mut packed: Vec<f64x4> =
            self.order.iter().map(|&old| f64x4::from(four.map(|it| it[old]))).collect();
        packed.resize(LANES * self.firsts.len(), f64x4::ZERO);
        packed
    }

    fn unpack(&self, packed: &[f64x4], vectors: &mut Matrix, from: usize) {
        for (vector, lane) in vectors.iter_mut().skip(from).zip(0..LANES) {
            self.order.iter().zip(packed).for_each(|(&old, lanes)| vector[old] = lanes.as_array()[lane]);
        }
    }
}

impl Factor {
    /// Solves L Lᵀ x = b for each row b of `vectors`, and overwrites the row with x.
    pub async fn solve(&self, vectors: &mut Matrix) {
        for from in (0..vectors.rows()).step_by(LANES) {
            let mut packed = self.skyline.pack(vectors, from);
            for panel in 0..self.panels.len() {
                self.eliminate(panel, &mut packed, 0);
                work(8 * self.panels[panel].len() + 50).await;
            }
            for panel in (0..self.panels.len()).rev() {
                self.substitute_back(panel, &mut packed);
                work(8 * self.panels[panel].len() + 50).await;
            }
            self.skyline.unpack(&packed, vectors, from);
        }
    }

    /// Does the forward substitution for one panel, on four vectors that are zero before the column `first`.
    fn eliminate(&self, panel: usize, vectors: &mut [f64x4], first: usize) {
        let own_first = self.skyline.firsts[panel];
        let top = LANES * panel;
        let (left, diagonal) = self.panels[panel].split_at(top - own_first);
        let (known, unknown) = vectors.split_at_mut(top - first);
        let common = first.max(own_first);
        let sums = products(&known[common - first..], &left[common - own_first..]);
        let unknown = &mut unknown[..LANES];
        let diagonal = &diagonal[..LANES];
        for lane in 0..LANES {
            let mut rest = unknown[lane] - sums[lane];
            (0..lane).for_each(|done| rest -= unknown[done] * diagonal[done].as_array()[lane]);
            unknown[lane] = rest * diagonal[lane].as_array()[lane];
        }
    }

    fn substitute_back(&self, panel: usize, vectors: &mut [f64x4]) {
        let first = self.skyline.firsts[panel];
        let top = LANES * panel;
        let (left, diagonal) = self.panels[panel].split_at(top - first);
        let mut solved = [f64x4::ZERO; LANES];
        for lane in (0..LANES).rev() {
            let mut rest = vectors[top + lane];
            let column = diagonal[lane].as_array();
            (lane + 1..LANES).for_each(|done| rest -= solved[done] * column[done]);
            solved[lane] = rest * column[lane];
        }
        vectors[top..top + LANES].copy_from_slice(&solved);
        for (rest, column) in vectors[first..top].iter_mut().zip(left) {
            let [a, b, c, d] = *column.as_array();
            *rest -= (solved[0] * a + solved[1] * b) + (solved[2] * c + solved[3] * d);
        }
    }
}

/// Returns four weighted sums of `vectors`. Each sum takes its weights from one lane of `factors`.
#[inline(always)]
fn products(vectors: &[f64x4], factors: &[f64x4]) -> [f64x4; LANES] {
    let mut sums = [f64x4::ZERO; LANES];
    for (&vector, factors) in vectors.iter().zip(factors) {
        let [a, b, c, d] = *factors.as_array();
        sums = [sums[0] + vector * a, sums[1] + vector * b, sums[2] + vector * c, sums[3] + vector * d];
    }
    sums
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::random::{Purpose, Stream};
    use crate::numeric::task::finish;
    use crate::testing::assert_close;

    #[test]
    fn solutions_and_products_match_nalgebra() {
        let mut random = Stream::new(1, Purpose::Data);
        for (size, count) in [(1, 1), (3, 2), (4, 4), (9, 8), (150, 7)] {
            let mut dense = nalgebra::DMatrix::<f64>::zeros(size, size);
            for node in (1..size).chain(size / 2 + 1..size) {
                let other = random.below(node);
                let weight = random.uniform();
                for (a, b, sign) in
                    [(node, node, 1.0), (other, other, 1.0), (node, other, -1.0), (other, node, -1.0)]
                {
                    dense[(a, b)] += sign * weight;
                }
            }
            let sparse = Sparse::gather(size, |put| {
                let entries = (0..size * size).map(|at| (at / size, at % size));
                entries
                    .filter(|&at| dense[at] != 0.0)
                    .for_each(|(row, col)| put(row, col, dense[(row, col)]));
            });
            let skyline = Rc::new(finish(Skyline::new(&sparse)));
            let mut vectors = Matrix::from_fn(count, size, |_, _| random.normal());
            let columns = nalgebra::DMatrix::from_column_slice(size, count, vectors.values());
            assert_close(finish(skyline.times(&vectors)).values(), (&dense * &columns).as_slice(), 1e-12);
            finish(finish(skyline.factor(0.1)).unwrap().solve(&mut vectors));
            let shifted = dense + nalgebra::DMatrix::identity(size, size) * 0.1;
            assert_close(vectors.values(), shifted.cholesky().unwrap().solve(&columns).as_slice(), 1e-11);
            assert!(finish(skyline.factor(-0.1)).is_none());
        }
    }
}
