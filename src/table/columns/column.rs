//! What each column holds, and how its cells become numbers.

use super::codes::Codes;
use super::names::totaled_name;
use super::qualifiers::{is_a_limit, unguarded, unqualified};
use super::rows::Rows;
use crate::numeric::order::higher;
use crate::table::cell::{Cell, Mark, Number, says_none, short_decimal, yes_or_no};
use crate::table::entry::Entry;

/// Records which decimal marks are certainly in use, because some number can be read only with that mark.
#[derive(Clone, Copy, Default)]
pub struct Marks {
    pub point: bool,
    pub comma: bool,
}

impl Marks {
    pub fn of<'a>(columns: impl Iterator<Item = &'a Column>) -> Self {
        let mut all = Self::default();
        for column in columns {
            all.point |= column.marks.point;
            all.comma |= column.marks.comma;
        }
        all
    }

    pub fn any(self) -> bool {
        self.point || self.comma
    }

    /// The mark that is in use, if exactly one is.
    pub fn only(self) -> Option<Mark> {
        match (self.point, self.comma) {
            (true, false) => Some(Mark::Point),
            (false, true) => Some(Mark::Comma),
            _ => None,
        }
    }
}

/// A number that can be read in two ways, such as `1,250`.
#[derive(Clone, Copy)]
pub struct Ambiguous {
    pub row: usize,
    pub written: Mark,
}

#[derive(Clone, Default)]
pub struct Column {
    pub numbers: usize,
    pub missing: usize,
    /// How many of the missing cells say "none".
    pub nones: usize,
    pub texts: usize,
    /// How many of the text cells say yes or no.
    answers: usize,
    /// The row of the first cell that is neither a number nor missing.
    pub first_text: Option<usize>,
    /// The row of the first cell that calls its row a total.
    pub first_total: Option<usize>,
    pub sum: f64,
    /// The largest absolute value.
    pub largest: f64,
    /// How many different labels the column would give. Counting stops just past the limit.
    pub labels: usize,
    pub fractional: bool,
    /// Whether the numbers fail to go up by exactly one from row to row.
    irregular: bool,
    last: f64,
    /// The unit that stands beside every number, such as `cm`.
    pub unit: String,
    pub marks: Marks,
    /// The first number that can be read in two ways.
    pub ambiguous: Option<Ambiguous>,
    /// The decimal mark by which such numbers are read, if there is evidence for one.
    pub decimal: Option<Mark>,
    /// Whether the user chose the mark. A number with the other mark then counts as text.
    pub strict: bool,
    /// Whether the evidence for the mark conflicts, so that not even `1.250` can be read without asking the
    /// user.
    pub contested: bool,
    pub codes: Codes,
    /// Whether marks such as the `<` in `<19.2` and the `e` in `83.0e` are removed from the numbers.
    pub strips_qualifiers: bool,
    /// How many cells are numbers once such marks are removed, and only then.
    pub qualified: usize,
    /// The row of the first number that is only a limit, such as `<19.2`.
    pub first_limit: Option<usize>,
    /// Whether a cell has the apostrophe that an export puts before a sign.
    is_guarded: bool,
    /// How many text cells are numbers in another unit.
    in_other_units: usize,
    /// Whether some number is lower than the number before it.
    falls: bool,
    /// How many numbers are higher than the number before them.
    rises: usize,
}

impl Column {
    pub fn new(decimal: Option<Mark>, strict: bool, codes: Codes) -> Self {
        Self { decimal, strict, codes, ..Self::default() }
    }

    fn cell<'a>(&self, entry: Entry<'a>) -> Cell<'a> {
        match entry {
            Entry::Text(text) if self.strips_qualifiers => Cell::of(unqualified(text)),
            _ => entry.cell(),
        }
    }

    pub fn value(&self, entry: Entry) -> Option<f64> {
        match self.cell(entry) {
            Cell::Number(number) if !self.is_code(number) => self.reading(number),
            _ => None,
        }
    }

    /// Whether both columns give the same [`Self::value`] for any cell.
    pub fn reads_like(&self, other: &Self) -> bool {
        let rules = |it: &Self| (it.decimal == Some(Mark::Comma), it.strict, it.strips_qualifiers);
        rules(self) == rules(other) && self.unit == other.unit && self.codes == other.codes
    }

    pub fn is_missing(&self, entry: Entry) -> bool {
        match self.cell(entry) {
            Cell::Missing => true,
            Cell::Number(number) => self.is_code(number),
            Cell::Text => self.codes.has_word(entry.word()),
        }
    }

    /// Whether the number stands for a missing value. The unit is ignored, because a code is often written
    /// without one.
    #[inline(always)]
    fn is_code(&self, number: Number) -> bool {
        self.magnitude(number).is_some_and(|value| self.codes.has_number(value))
    }

    #[inline(always)]
    fn reading(&self, number: Number) -> Option<f64> {
        // Comparing two texts takes a call, even if both are empty.
        let has_own_unit =
            if number.unit.is_empty() { self.unit.is_empty() } else { number.unit == self.unit };
        self.magnitude(number).filter(|_| has_own_unit)
    }

    #[inline(always)]
    fn magnitude(&self, Number { point, comma, .. }: Number) -> Option<f64> {
        match self.decimal {
            Some(Mark::Comma) if self.strict => comma,
            Some(Mark::Comma) => comma.or(point),
            _ if self.strict => point,
            _ => point.or(comma),
        }
    }

    /// Whether the column holds numbers, apart from a few stray words.
    pub fn is_numeric(&self) -> bool {
        self.numbers > self.texts && self.texts <= (self.numbers / 10).max(1)
    }

    /// Whether every cell says yes or no, in a word or as 1 or 0.
    pub fn is_yes_or_no(&self) -> bool {
        self.texts > 0 && self.answers == self.texts && self.largest <= 1.0 && !self.fractional
    }

    pub fn is_empty(&self) -> bool {
        self.numbers + self.texts == 0
    }

    /// The mark that is written in the first number that can be read in two ways.
    pub fn ambiguous_mark(&self) -> Option<Mark> {
        self.ambiguous.map(|number| number.written)
    }

    /// Whether each number is one more than the last, in too many rows for that to be chance.
    pub fn counts_rows(&self) -> bool {
        !self.irregular && !self.fractional && self.numbers >= 20
    }

    /// Whether the numbers only rise, as a clock's do, in too many rows for that to be chance.
    pub fn only_rises(&self) -> bool {
        !self.falls && self.rises >= 20
    }

    /// Whether the column is a measurement in spite of its many text cells, because those say only a few things, such
    /// as "not measured", or are numbers in another unit.
    pub fn has_numbers_among_text(&self) -> bool {
        let has_few_words = self.labels <= 3 && self.numbers >= 2 * self.texts;
        self.numbers >= 10 && (has_few_words || (self.in_other_units == self.texts && !self.unit.is_empty()))
    }

    /// Whether removing marks would turn this column's text into numbers. Among whole numbers, a letter may instead
    /// be part of a name, as in the house number 12b, so most of those must be bare.
    pub fn gains_from_stripping(&self, stripped: &Self) -> bool {
        let has_bare_numbers = self.unit.is_empty() && 2 * self.numbers >= stripped.numbers;
        let is_plain =
            self.first_limit.is_some() || self.is_guarded || stripped.fractional || has_bare_numbers;
        stripped.texts < self.texts && stripped.numbers > stripped.texts && is_plain
    }

    fn count_qualified(&mut self, row: usize, cell: &str) {
        self.in_other_units += usize::from(Cell::of(cell).is_number());
        // If most numbers have the same flag, the flag was taken for their unit, and a bare number for text.
        let is_flag_as_unit = !self.unit.is_empty() && unqualified(&format!("1{}", self.unit)) == "1";
        if (unqualified(cell) != cell || is_flag_as_unit) && Cell::of(unqualified(cell)).is_number() {
            self.qualified += 1;
            self.is_guarded |= unguarded(cell) != cell;
            self.first_limit = self.first_limit.or(is_a_limit(cell).then_some(row));
        }
    }

    /// Adds a cell to the column's counts, and returns its [`Self::value`].
    #[inline(always)]
    pub(super) fn add(&mut self, row: usize, entry: Entry) -> Option<f64> {
        // Nearly every cell of a large table takes this shorter way, on which its number stays in registers.
        if let Some(number) = short_decimal(entry.word())
            && !self.strips_qualifiers
            && !self.is_code(number)
            && let Some(value) = self.reading(number)
        {
            self.add_number(row, value, number);
            return Some(value);
        }
        self.add_any_cell(row, entry)
    }

    #[inline(never)]
    fn add_any_cell(&mut self, row: usize, entry: Entry) -> Option<f64> {
        let cell = entry.word();
        let number = match self.cell(entry) {
            Cell::Number(number) if !self.is_code(number) => {
                self.reading(number).map(|value| (value, number))
            }
            Cell::Text if !self.codes.has_word(cell) => None,
            _ => {
                self.missing += 1;
                self.nones += usize::from(says_none(cell));
                return None;
            }
        };
        let Some((value, number)) = number else {
            self.add_text(row, cell);
            return None;
        };
        self.add_number(row, value, number);
        Some(value)
    }

    #[inline(always)]
    fn add_number(&mut self, row: usize, value: f64, Number { point, comma, .. }: Number) {
        self.sum += value;
        self.largest = higher(self.largest, value.abs());
        self.fractional |= value.fract() != 0.0;
        if self.numbers > 0 {
            self.irregular |= value != self.last + 1.0;
            self.falls |= value < self.last;
            self.rises += usize::from(value > self.last);
        }
        self.numbers += 1;
        self.last = value;
        match (point, comma) {
            (Some(point), Some(comma)) if point != comma => {
                let written = if point.abs() > comma.abs() { Mark::Comma } else { Mark::Point };
                self.ambiguous.get_or_insert(Ambiguous { row, written });
            }
            _ => {
                self.marks.point |= comma.is_none();
                self.marks.comma |= point.is_none();
            }
        }
    }

    fn add_text(&mut self, row: usize, cell: &str) {
        self.texts += 1;
        self.count_qualified(row, cell);
        self.answers += usize::from(yes_or_no(cell).is_some());
        self.first_text.get_or_insert(row);
        self.first_total = self.first_total.or_else(|| totaled_name(cell).map(|_| row));
    }
}

/// Gives each column the unit that most of its first numbers have.
pub fn find_units(rows: &Rows, columns: &mut [Column]) {
    // This is Boyer and Moore's majority vote.
    let mut leads = vec![0; columns.len()];
    for row in 0..rows.len().min(15) {
        for ((entry, column), lead) in rows.entries(row).zip(&mut *columns).zip(&mut leads) {
            if let Cell::Number(Number { unit, .. }) = column.cell(entry) {
                if *lead == 0 {
                    column.unit = unit.into();
                }
                *lead += if unit == column.unit { 1 } else { -1 };
            }
        }
    }
}
