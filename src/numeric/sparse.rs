//! A sparse matrix in compressed sparse row format.

use super::matrix::{Matrix, add_scaled};
use super::task::work;

#[derive(Clone, Debug, Default)]
pub struct Sparse {
    /// Where each row ends in `columns` and `values`.
    ends: Vec<usize>,
    columns: Vec<u32>,
    values: Vec<f64>,
}

impl Sparse {
    /// Adds an entry to the row being written.
    pub fn push(&mut self, column: usize, value: f64) {
        self.columns.push(column as u32);
        self.values.push(value);
    }

    pub fn end_row(&mut self) {
        self.ends.push(self.columns.len());
    }

    /// Builds a matrix from the columns and values of each row.
    pub fn from_rows(rows: Vec<Vec<(usize, f64)>>) -> Self {
        let entries = rows.iter().map(Vec::len).sum();
        let mut sparse = Self {
            ends: Vec::new(),
            columns: Vec::with_capacity(entries),
            values: Vec::with_capacity(entries),
        };
        rows.into_iter().for_each(|row| sparse.push_row(row));
        sparse
    }

    pub fn push_row(&mut self, row: Vec<(usize, f64)>) {
        row.into_iter().for_each(|(column, value)| self.push(column, value));
        self.end_row();
    }

    /// Builds a matrix from `entries`, a function that lists each row, column and value. The function is
    /// called twice. Within a row, the entries keep the order in which they were listed.
    pub fn gather(rows: usize, entries: impl Fn(&mut dyn FnMut(usize, usize, f64))) -> Self {
        let mut ends = vec![0; rows];
        let mut total = 0;
        entries(&mut |row, _, _| ends[row] += 1);
        for end in &mut ends {
            let count = *end;
            *end = total;
            total += count;
        }
        let mut columns = vec![0; total];
        let mut values = vec![0.0; total];
        entries(&mut |row, column, value| {
            columns[ends[row]] = column as u32;
            values[ends[row]] = value;
            ends[row] += 1;
        });
        Self { ends, columns, values }
    }

    pub fn rows(&self) -> usize {
        self.ends.len()
    }

    pub fn entries(&self) -> usize {
        self.values.len()
    }

    /// The columns and values of a row.
    #[inline]
    pub fn row(
        &self,
        row: usize,
    ) -> impl ExactSizeIterator<Item = (usize, f64)> + DoubleEndedIterator + Clone {
        let span = if row == 0 { 0 } else { self.ends[row - 1] }..self.ends[row];
        self.columns[span.clone()]
            .iter()
            .zip(&self.values[span])
            .map(|(&column, &value)| (column as usize, value))
    }

    /// The transpose of a square matrix.
    pub fn transposed(&self) -> Self {
        Self::gather(self.rows(), |put| {
            (0..self.rows())
                .for_each(|row| self.row(row).for_each(|(column, value)| put(column, row, value)));
        })
    }

    /// Runs breadth-first searches on the matrix, read as a directed graph. For each node in `starts` that no
    /// earlier search has reached, returns the nodes that its search reaches for the first time.
    pub async fn flood(&self, starts: &[usize]) -> Vec<Vec<usize>> {
        let mut reached = vec![false; self.rows()];
        let mut floods = Vec::new();
        for &start in starts {
            if std::mem::replace(&mut reached[start], true) {
                continue;
            }
            let mut queue = vec![start];
            let mut done = 0;
            while let Some(&node) = queue.get(done) {
                let neighbors = self.row(node).map(|(neighbor, _)| neighbor);
                queue.extend(neighbors.filter(|&it| !std::mem::replace(&mut reached[it], true)));
                done += 1;
                work(4 * self.row(node).len() + 20).await;
            }
            floods.push(queue);
        }
        floods
    }

    pub fn times(&self, dense: &Matrix) -> Matrix {
        let mut product = Matrix::zeros(self.rows(), dense.cols());
        for (row, sum) in product.iter_mut().enumerate() {
            self.row(row).for_each(|(column, value)| add_scaled(sum, value, &dense[column]));
        }
        product
    }
}
