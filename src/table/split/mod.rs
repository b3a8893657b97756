//! The first stage: finds the separator between the cells.

pub mod records;
mod scan;

use super::grid::Grid;
use super::options::Separator;
use records::{Delimiter, Record, Records, sample};

pub struct Split<'a> {
    pub text: &'a str,
    pub separator: Delimiter,
    /// Whether the first line names the separator, as Excel's `sep=;` does.
    pub announced: bool,
    /// The first records, not counting a line that names the separator.
    pub sample: Vec<Record>,
}

pub async fn split(text: &str, option: Separator) -> Split<'_> {
    let announced = announced_separator(text);
    let separator = match option.chosen().or(announced) {
        Some(separator) => separator,
        None => guess_separator(text).await,
    };
    let mut sample = sample_of(text, separator).await;
    if announced.is_some() {
        sample.retain(|record| record.line > 1);
    }
    Split { text, separator, announced: announced.is_some(), sample }
}

/// A grid needs no splitting, but the search for its header looks at the same kind of sample.
pub async fn of_grid(grid: &Grid) -> Split<'static> {
    let sample = sample(grid.records().map(|record| record.in_text())).await;
    Split { text: "", separator: Delimiter::Tab, announced: false, sample }
}

async fn sample_of(text: &str, separator: Delimiter) -> Vec<Record> {
    sample(Records::new(&text[..text.floor_char_boundary(2_000_000)], separator)).await
}

fn announced_separator(text: &str) -> Option<Delimiter> {
    let rest = text.strip_prefix("sep=").or(text.strip_prefix("\"sep="))?;
    let byte = rest.bytes().next()?;
    Delimiter::ALL.into_iter().find(|separator| separator.byte() == Some(byte))
}

/// The separator that makes the best table of the first records.
async fn guess_separator(text: &str) -> Delimiter {
    let mut best = Delimiter::Comma;
    let mut best_score = 0;
    let mut best_is_tidy = false;
    for separator in Delimiter::ALL {
        let mut records = sample_of(text, separator).await;
        records.retain(|record| !record.comment);
        let split = records.iter().filter(|record| record.padded_width > 1).count();
        let lone_numbers =
            records.iter().filter(|record| record.padded_width == 1).flat_map(Record::numbers).count();
        let fitness = fitness(&records);
        // Spaces also occur inside dates and labels such as "Group 1", so they must score much better to win.
        let score = match separator {
            Delimiter::Spaces if best_is_tidy => 0,
            Delimiter::Spaces => 120 * fitness.score,
            _ => 200 * fitness.score + split,
        };
        if score > best_score && (split > lone_numbers || separator == Delimiter::Comma) {
            best = separator;
            best_score = score;
            best_is_tidy = fitness.tidy;
        }
    }
    best
}

#[derive(Default)]
struct Fitness {
    score: usize,
    /// Whether the rows with numbers, and the line above them, are all equally wide.
    tidy: bool,
}

/// Scores a separator by the total length of the cells that are numbers, which tells `1,5;2,5` from
/// `1,5,2,5`. The score is higher if those rows are equally wide, and higher again if the line above them is
/// too.
fn fitness(records: &[Record]) -> Fitness {
    let digits =
        |record: &Record| if record.padded_width > 1 { record.numbers().map(str::len).sum() } else { 0 };
    let digits: Vec<usize> = records.iter().map(digits).collect();
    let Some(first) = digits.iter().position(|&digits| digits > 0) else { return Fitness::default() };
    let fits = |at: usize| records[at].padded_width == records[first].padded_width;
    let even = (first..records.len()).all(|at| digits[at] == 0 || fits(at));
    let headed = first > 0 && fits(first - 1);
    let mut score = digits.iter().sum();
    if even {
        score *= 2;
    }
    if headed {
        score *= 3;
    }
    Fitness { score, tidy: even && headed }
}
