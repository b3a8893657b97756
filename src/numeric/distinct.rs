//! Finds the rows of a matrix that are exact copies of earlier rows.

use crate::numeric::matrix::Matrix;
use crate::numeric::task::work;

#[derive(Debug)]
pub struct Distinct {
    /// The first row with each distinct value, in rising order.
    pub firsts: Vec<usize>,
    /// For each row, the index of its value in `firsts`.
    pub places: Vec<usize>,
}

impl Distinct {
    pub async fn of(points: &Matrix) -> Self {
        let mut slots = vec![usize::MAX; (2 * points.rows()).next_power_of_two()];
        let mut firsts = Vec::new();
        let mut places = Vec::with_capacity(points.rows());
        // Adding zero turns -0 into 0.
        let mix = |hash: u64, value: &f64| {
            (hash.rotate_left(31) ^ (value + 0.0).to_bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        for (row, point) in points.iter().enumerate() {
            let mut slot = (mix(point.iter().fold(0, mix), &0.0) >> 32) as usize % slots.len();
            while firsts.get(slots[slot]).is_some_and(|&first| points[first] != *point) {
                slot = (slot + 1) % slots.len();
            }
            if slots[slot] == usize::MAX {
                slots[slot] = firsts.len();
                firsts.push(row);
            }
            places.push(slots[slot]);
            work(60 + 6 * point.len()).await;
        }
        Self { firsts, places }
    }

    /// The number of rows that repeat an earlier one.
    pub fn copies(&self) -> usize {
        self.places.len() - self.firsts.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::task::finish;

    #[test]
    fn copies_point_to_their_first_row() {
        let points = Matrix::from_rows(&[[0.0, 1.0], [1.0, 0.0], [-0.0, 1.0], [2.0, 2.0], [1.0, 0.0]]);
        let distinct = finish(Distinct::of(&points));
        assert_eq!((distinct.firsts, distinct.places), (vec![0, 1, 3], vec![0, 1, 0, 2, 1]));
    }
}
