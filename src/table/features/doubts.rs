//! Warns about numbers that may not be measurements, such as years, ids and codes for missing values. The
//! reader cannot be sure, so each warning offers the other reading as a fix.

use super::tally::{Extreme, Tally};
use crate::error::{counted, quoted};
use crate::note::Note;
use crate::numeric::rounded;
use crate::params::escaped;
use crate::table::columns::names::{is_placeholder, names_a_code, names_a_year, totaled_name};
use crate::table::findings::listed;
use crate::table::options::extended;
use crate::table::roles::Assigned;
use crate::table::roles::role::Role;

/// With fewer rows than this, any of these patterns could arise by chance.
const LEAST_ROWS: usize = 10;
const MOST_CLASS_CODES: f64 = 30.0;

/// `tallies` describe the numeric features. `codes` is the value of the `missing_codes` option.
pub fn doubts(table: &Assigned, tallies: &[Tally], codes: &str) -> Vec<Note> {
    let mut notes = Vec::new();
    notes.extend(missing_code(table, tallies, codes).or_else(|| outlier(table, tallies)));
    notes.extend(possible_totals(table));
    let guessed: Vec<_> = tallies.iter().filter(|it| !table.chosen.has(it.source) && it.is_whole).collect();
    for (kind, what) in [(Kind::Year, "years"), (Kind::Code, "codes"), (Kind::Id, "ids")] {
        let suspects = guessed.iter().filter(|it| kind_of(table, it) == Some(kind));
        let columns: Vec<_> = suspects.map(|it| it.source).collect();
        if let Some(list) = listed(&table.typed.names, &|at| columns.contains(&at)) {
            let text = format!(
                "The numbers in {list} look like {what}, but the map learns from them as if they were measurements."
            );
            let label = if columns.len() == 1 { "Ignore the column" } else { "Ignore the columns" };
            let note = Note::warning(text).with_fix(label, table.chosen.with(&columns, Role::Ignored));
            notes.push(note.with_fix("Keep", table.chosen.with(&columns, Role::Feature)));
        }
    }
    notes.extend(guessed.last().and_then(|last| class_codes(table, last)));
    notes
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Year,
    Code,
    Id,
}

fn kind_of(Assigned { typed, .. }: &Assigned, tally: &Tally) -> Option<Kind> {
    let name = &typed.names[tally.source];
    let is_long = tally.count >= LEAST_ROWS;
    let is_in_years = tally.low.value >= 1800.0 && tally.high.value <= 2100.0;
    // Sample numbers stand in the first column, have many digits and are nearly all different. They need not
    // be in order.
    let could_number_samples = tally.source == 0
        && is_placeholder(name)
        && tally.low.value >= 1000.0
        && tally.range() >= 0.9 * tally.count as f64;
    if tally.range() == 0.0 {
        None
    } else if names_a_year(name) || (is_long && is_in_years) {
        Some(Kind::Year)
    } else if names_a_code(name) {
        Some(Kind::Code)
    } else {
        (is_long && (tally.rises == tally.count || could_number_samples)).then_some(Kind::Id)
    }
}

/// Warns about an unnamed last column that may hold class codes. The column is kept, because counts and
/// ratings look the same.
fn class_codes(table: &Assigned, tally: &Tally) -> Option<Note> {
    let at = tally.source;
    let name = &table.typed.names[at];
    let is_last = at > 0 && at + 1 == table.roles.len() && !table.typed.layout.declares_roles();
    let repeats = tally.range() > 0.0 && tally.range() < MOST_CLASS_CODES.min(tally.count as f64 / 2.0);
    (is_last && repeats && is_placeholder(name) && !table.roles.contains(&Role::Label)).then(|| {
        let text = format!(
            "Kept column {} as a feature, though it holds only the whole numbers from {} to {}, which may be classes.",
            quoted(name),
            tally.low.value,
            tally.high.value
        );
        Note::warning(text).with_fix("Make it the label", table.chosen.with(&[at], Role::Label))
    })
}

/// A column's lowest or highest value, compared with the other values.
struct Outermost<'a> {
    tally: &'a Tally,
    extreme: Extreme,
    /// The lowest and the highest of the other values.
    rest: [f64; 2],
    /// Whether most of the other values are equal, as in a column of mostly zeros.
    is_sparse: bool,
}

impl Outermost<'_> {
    fn of(tally: &Tally) -> [Outermost<'_>; 2] {
        let Tally { low, high, count, .. } = *tally;
        [
            Outermost {
                tally,
                extreme: low,
                rest: [low.next, high.value],
                is_sparse: 2 * high.count > count,
            },
            Outermost {
                tally,
                extreme: high,
                rest: [low.value, high.next],
                is_sparse: 2 * low.count > count,
            },
        ]
    }

    /// Whether the gap to the other values is more than `ranges` times their range.
    fn is_beyond(&self, ranges: f64) -> bool {
        let range = self.rest[1] - self.rest[0];
        range > 0.0 && (self.extreme.value - self.extreme.next).abs() > ranges * range
    }

    /// Whether the value looks like a code for a missing value, such as -9999, 999 or -99.9.
    fn looks_like_a_code(&self) -> bool {
        let value = self.extreme.value;
        let is_nines = value.abs() >= 9.0 && value.to_string().chars().all(|c| "-9.".contains(c));
        let is_only_negative = value < 0.0 && self.rest[0] >= 0.0 && self.rest[0].is_finite();
        is_nines && (is_only_negative || (value.abs() >= 99.0 && self.is_beyond(1.0)))
    }

    /// The value's share of the column's variance.
    fn weight(&self) -> f64 {
        let deviation = self.extreme.value - self.tally.mean;
        deviation * deviation / self.tally.scatter
    }

    fn in_words(&self, table: &Assigned) -> String {
        let cell = table.typed.cite(self.extreme.row, self.tally.source);
        let [low, high] = self.rest.map(|value| rounded(value, 4));
        format!("{cell} is far from the rest of its column, {low} to {high}")
    }
}

fn missing_code(table: &Assigned, tallies: &[Tally], codes: &str) -> Option<Note> {
    let suspects: Vec<_> =
        tallies.iter().flat_map(Outermost::of).filter(Outermost::looks_like_a_code).collect();
    let first = suspects.first()?;
    let code = first.extreme.value;
    let alike: Vec<_> = suspects.iter().filter(|it| it.extreme.value == code).collect();
    // 99 can mean "missing" in a column of ratings and be a real age in the next column.
    let could_be_real = |tally: &Tally| {
        (tally.low.value..=tally.high.value).contains(&code)
            && alike.iter().all(|it| it.tally.source != tally.source)
    };
    let mut addition = code.to_string();
    if tallies.iter().any(could_be_real) {
        let in_column = |it: &&Outermost| format!("{}:{code}", it.tally.source + 1);
        addition = alike.iter().map(in_column).collect::<Vec<_>>().join(";");
    }
    let cells = counted(alike.iter().map(|it| it.extreme.count).sum(), "cell");
    let note = Note::warning(format!(
        "{}, and may stand for a missing value. The same value is in {cells}.",
        first.in_words(table)
    ));
    Some(note.with_fix(
        format!("Count {code} as missing"),
        format!("missing_codes={}", escaped(&extended(codes, &addition))),
    ))
}

fn outlier(table: &Assigned, tallies: &[Tally]) -> Option<Note> {
    let rules = |it: &Outermost| {
        it.tally.count >= LEAST_ROWS
            && it.extreme.count == 1
            && !it.is_sparse
            && it.is_beyond(4.0)
            && it.weight() > 0.5
    };
    let suspects = tallies.iter().flat_map(Outermost::of).filter(rules);
    let worst = suspects.reduce(|worst, next| if next.weight() > worst.weight() { next } else { worst })?;
    let text = format!(
        "{}. This single outlier dominates the scale of the column, and squeezes the other values together.",
        worst.in_words(table)
    );
    let line = table.typed.rows.line(worst.extreme.row);
    Some(Note::warning(text).with_fix("Leave the row out", table.typed.skipping(&[line])))
}

/// Warns about the rows that are named as totals, but that do not add up. One fix leaves them all out.
fn possible_totals(Assigned { typed, .. }: &Assigned) -> Option<Note> {
    let (first, at) = (0..typed.columns.len()).find_map(|at| Some((typed.columns[at].first_total?, at)))?;
    let is_named = |&row: &usize| totaled_name(typed.rows.entry(row, at).word()).is_some();
    let rows: Vec<_> =
        (first..typed.rows.len()).filter(|row| is_named(row) && !typed.leaves_out(*row)).collect();
    let text = format!("The row of {} was kept, though it may be a total.", typed.cite(*rows.first()?, at));
    let lines: Vec<_> = rows.iter().map(|&row| typed.rows.line(row)).collect();
    let label = if lines.len() == 1 {
        "Leave it out".into()
    } else {
        format!("Leave out all {} such rows", lines.len())
    };
    Some(Note::warning(text).with_fix(label, typed.skipping(&lines)))
}
