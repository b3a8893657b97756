//! A header of several lines: names, with further lines that describe the columns above or below them.
//!
//! Surveys, statistics offices and instruments all write such headers. No format has a rule of its own here. A
//! line belongs to the header if it is unlike the rows further down.

use crate::table::cell::{Cell, is_whole};
use crate::table::columns::codes::Codes;
use crate::table::split::records::Record;

/// With fewer rows to compare with, any line could be unlike them by chance.
const LEAST_ROWS: usize = 10;
/// A header has at most this many lines, so the lines after them are certainly rows.
const MOST_LINES: usize = 6;
const MOST_CATEGORIES: usize = 12;

#[derive(Clone, Copy, PartialEq)]
pub enum Likeness {
    Row,
    /// The line has words where the rows have numbers, or answers that no row gives.
    Description,
    /// The line has only whole numbers, where the rows have decimals.
    WholeNumbers,
}

enum Content<'a> {
    Decimals,
    WholeNumbers,
    Categories(Vec<&'a str>),
    Other,
}

/// What the rows below any header look like.
pub struct Body<'a> {
    rows: Vec<&'a Record>,
    columns: Vec<Content<'a>>,
}

impl<'a> Body<'a> {
    /// `records` start where the rows were first thought to. Returns `None` if they are too few to judge by.
    pub fn of(records: &'a [Record]) -> Option<Self> {
        let rows: Vec<_> = records.iter().skip(MOST_LINES).filter(|record| !record.comment).collect();
        let mut cells = vec![Vec::new(); rows.iter().map(|row| row.width).max()?];
        for row in &rows {
            cells.iter_mut().zip(row.cells()).for_each(|(column, cell)| column.push(cell));
        }
        (rows.len() >= LEAST_ROWS).then(|| Self { columns: cells.into_iter().map(content).collect(), rows })
    }

    pub fn likeness(&self, record: &Record, codes: &Codes) -> Likeness {
        let mut foreign = 0;
        let mut usual = 0;
        for (cell, content) in record.cells().zip(&self.columns) {
            match (content, Cell::of(cell)) {
                (Content::Other, _) | (_, Cell::Missing) => {}
                _ if codes.has_word(cell) => usual += 1,
                (Content::Categories(known), _) if !known.contains(&cell) => foreign += 1,
                (Content::Decimals | Content::WholeNumbers, Cell::Text) => foreign += 1,
                _ => usual += 1,
            }
        }
        if foreign >= 2 && usual == 0 {
            Likeness::Description
        } else if self.lacks_decimals(record) && !self.rows.iter().any(|row| self.lacks_decimals(row)) {
            Likeness::WholeNumbers
        } else {
            Likeness::Row
        }
    }

    fn lacks_decimals(&self, record: &Record) -> bool {
        let cells =
            record.cells().zip(&self.columns).filter(|(_, content)| matches!(content, Content::Decimals));
        cells.clone().count() >= 3 && cells.map(|(cell, _)| cell).all(is_whole)
    }

    /// Whether every row's name has a digit, as `g1` and `g2` do, and the name of this line has none.
    pub fn has_odd_name(&self, record: &Record) -> bool {
        let name = |record: &Record| {
            let first = record.cells().next().filter(|cell| Cell::of(cell) == Cell::Text);
            first.map(|name| name.contains(|c: char| c.is_ascii_digit()))
        };
        name(record) == Some(false) && self.rows.iter().all(|row| name(row) == Some(true))
    }
}

fn content(mut cells: Vec<&str>) -> Content<'_> {
    cells.retain(|cell| Cell::of(cell) != Cell::Missing);
    let count = cells.len();
    if 2 * cells.iter().filter(|cell| Cell::of(cell).is_number()).count() > count {
        let whole = cells.iter().filter(|cell| is_whole(cell)).count();
        return if 2 * whole > count { Content::WholeNumbers } else { Content::Decimals };
    }
    cells.sort_unstable();
    cells.dedup();
    let repeats = (1..=MOST_CATEGORIES).contains(&cells.len()) && 4 * cells.len() <= count;
    if repeats { Content::Categories(cells) } else { Content::Other }
}

/// If the `names` repeat, joins them with another line of the header that tells them apart, as in `2019 births`.
pub fn joined_names(names: &Record, others: &[&Record]) -> Option<Vec<String>> {
    let joined = |other: &&Record| {
        let [upper, lower] = if other.line < names.line { [*other, names] } else { [names, *other] };
        // A heading that spans several columns is often written only above the first.
        let mut heading = "";
        let headings = upper.cells().chain(std::iter::repeat("")).map(|cell| {
            heading = if cell.is_empty() { heading } else { cell };
            heading
        });
        headings.zip(lower.cells()).map(|(heading, name)| format!("{heading} {name}").trim().into()).collect()
    };
    let own: Vec<String> = names.cells().map(Into::into).collect();
    let fits = |joined: &Vec<String>| joined.len() >= own.len() && are_distinct(joined);
    if are_distinct(&own) { None } else { others.iter().map(joined).find(fits) }
}

fn are_distinct(names: &[String]) -> bool {
    let mut sorted: Vec<_> = names.iter().collect();
    sorted.sort_unstable();
    sorted.windows(2).all(|pair| pair[0] != pair[1])
}
