//! What each column holds, and how its cells become numbers.

use super::Decimal;
use super::cell::{Cell, Number};
use super::footer::names_a_total;
use super::labels::Labels;
use super::roles::names_a_label;
use super::rows::Rows;
use crate::numeric::task::{report, work};

#[derive(Clone, Default)]
pub struct Column {
    pub numbers: usize,
    pub missing: usize,
    pub texts: usize,
    /// The row of the first cell that is neither a number nor missing.
    pub first_text: Option<usize>,
    /// The row of the first cell that calls its row a total.
    pub first_total: Option<usize>,
    pub sum: f64,
    /// The largest absolute value.
    pub largest: f64,
    /// How many different labels it would give, counted to just past the limit.
    pub labels: usize,
    pub fractional: bool,
    /// Its numbers do not go up by one from row to row.
    irregular: bool,
    /// What stands beside every number, such as `cm`.
    pub unit: String,
    /// Some number can be read only with a decimal point; only with a decimal comma.
    pub marks: [bool; 2],
    /// The first row whose number has two readings, and whether it is written with a comma.
    pub ambiguous: Option<(usize, bool)>,
    /// The mark that settles such numbers, if anything in the table or the options does.
    pub comma: Option<bool>,
    /// The mark was chosen, so a number with the other one is text.
    strict: bool,
}

impl Column {
    pub fn value(&self, cell: &str) -> Option<f64> {
        match Cell::of(cell) {
            Cell::Number(number) => self.reading(number),
            _ => None,
        }
    }

    fn reading(&self, Number { point, comma, unit }: Number) -> Option<f64> {
        let (first, second) = if self.comma == Some(true) { (comma, point) } else { (point, comma) };
        first.or(second.filter(|_| !self.strict)).filter(|_| unit == self.unit)
    }

    /// It holds numbers, but for a few slips.
    pub fn is_numeric(&self) -> bool {
        self.numbers > self.texts && self.texts <= (self.numbers / 10).max(1)
    }

    /// It has enough numbers, each one more than the last, for that not to be chance.
    pub fn counts_rows(&self) -> bool {
        !self.irregular && !self.fractional && self.numbers >= 20
    }

    /// Counts a cell and says whether it is text.
    fn add(&mut self, row: usize, cell: &str, last: &mut f64) -> bool {
        let number = match Cell::of(cell) {
            Cell::Missing => {
                self.missing += 1;
                return false;
            }
            Cell::Number(number) => self.reading(number).map(|value| (value, number)),
            Cell::Text => None,
        };
        let Some((value, Number { point, comma, .. })) = number else {
            self.texts += 1;
            self.first_text.get_or_insert(row);
            self.first_total = self.first_total.or_else(|| names_a_total(cell).then_some(row));
            return true;
        };
        (self.sum, self.largest) = (self.sum + value, self.largest.max(value.abs()));
        self.fractional |= value.fract() != 0.0;
        self.irregular |= self.numbers > 0 && value != *last + 1.0;
        (self.numbers, *last) = (self.numbers + 1, value);
        match (point, comma) {
            (Some(point), Some(comma)) if point != comma => {
                _ = self.ambiguous.get_or_insert((row, point.abs() > comma.abs()))
            }
            _ => self.marks = [self.marks[0] || comma.is_none(), self.marks[1] || point.is_none()],
        }
        false
    }
}

/// The one mark that is in use, as whether it is the comma.
fn only_mark([point, comma]: [bool; 2]) -> Option<bool> {
    (point != comma).then_some(comma)
}

/// Gives each column the unit that most of its first numbers have.
fn find_units(rows: &Rows, columns: &mut [Column]) {
    // Boyer and Moore's majority vote.
    let mut leads = vec![0; columns.len()];
    for row in 0..rows.len().min(15) {
        for ((cell, column), lead) in rows.cells(row).zip(&mut *columns).zip(&mut leads) {
            if let Cell::Number(Number { unit, .. }) = Cell::of(cell) {
                if *lead == 0 {
                    column.unit = unit.into();
                }
                *lead += if unit == column.unit { 1 } else { -1 };
            }
        }
    }
}

pub async fn survey(rows: &Rows, names: &[String], decimal: Decimal) -> Vec<Column> {
    let strict = decimal != Decimal::Auto;
    let blank = Column { strict, comma: strict.then_some(decimal == Decimal::Comma), ..Column::default() };
    let mut columns = vec![blank; rows.width];
    find_units(rows, &mut columns);
    let mut seen: Vec<_> = names.iter().map(|name| (names_a_label(name), Labels::default(), 0.0)).collect();
    for row in 0..rows.len() {
        for ((cell, column), (named, labels, last)) in rows.cells(row).zip(&mut columns).zip(&mut seen) {
            if column.add(row, cell, last) || *named {
                labels.index(cell);
                column.labels = labels.len();
            }
        }
        report("Looking at the columns", row, rows.len());
        work(150 * rows.width).await;
    }
    let used = |mark: usize| columns.iter().any(|column| column.is_numeric() && column.marks[mark]);
    let in_table = only_mark([used(0), used(1)]);
    for column in columns.iter_mut().filter(|_| !strict) {
        column.comma = if column.marks == [false; 2] { in_table } else { only_mark(column.marks) };
    }
    columns
}
