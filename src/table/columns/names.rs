//! The names of columns, and what a name suggests.

use super::labels::composed;
use super::qualifiers::unguarded;

/// A column without a name is called this, followed by its number.
const UNNAMED: &str = "Column ";

/// Gives each column a name that no other column has.
pub fn unique_names(given: &[String], width: usize) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for at in 0..width {
        let given = given.get(at).filter(|name| !name.is_empty());
        let mut name = given.map_or_else(|| placeholder(at), |name| composed(unguarded(name)));
        while names.contains(&name) {
            name = format!("{name} ({})", at + 1);
        }
        names.push(name);
    }
    names
}

pub fn placeholder(column: usize) -> String {
    format!("{UNNAMED}{}", column + 1)
}

/// Whether the reader made this name up for an unnamed column.
pub fn is_placeholder(name: &str) -> bool {
    name.strip_prefix(UNNAMED).is_some_and(|rest| rest.parse::<u32>().is_ok())
}

pub fn is_one_of(name: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(name))
}

pub fn names_a_label(name: &str) -> bool {
    is_one_of(
        name,
        &["label", "labels", "class", "target", "species", "category", "group", "cluster", "type"],
    )
}

pub fn names_an_id(name: &str) -> bool {
    is_one_of(name, &["#", "index", "key", "row", "rownames", "no.", "nr"])
        || is_one_of(last_word(name), &["id"])
        || name.ends_with("Id")
        || name.strip_suffix("ID").is_some_and(|rest| rest.ends_with(char::is_lowercase))
        || name.starts_with("Unnamed: 0")
}

/// Whether the name could be that of an id. It could also name a measurement, so the caller must check that
/// the column counts the rows.
pub fn could_name_an_id(name: &str) -> bool {
    is_one_of(
        name,
        &["", "no", "num", "number", "s/n", "obs", "observation", "sample", "case", "record", "subject"],
    )
}

/// Whether the cell ends in a word such as "Total", as in the "Grand total" and "North Total" of pivot
/// tables.
pub fn names_a_total(cell: &str) -> bool {
    is_one_of(
        cell.trim_end_matches(':').rsplit(' ').next().unwrap_or_default(),
        &["total", "totals", "subtotal"],
    )
}

/// For "Total A", "A total" or "Subtotal", returns what is totaled: "A", or an empty text.
pub fn totaled_name(cell: &str) -> Option<&str> {
    let words = ["total", "totals", "subtotal", "sum", "summe", "gesamt", "zwischensumme"];
    let is_total = |word: &str| is_one_of(word.trim_end_matches(':'), &words);
    let before = cell.rsplit_once(' ').filter(|(_, last)| is_total(last)).map(|(name, _)| name);
    let after = cell.split_once(' ').filter(|(first, _)| is_total(first)).map(|(_, name)| name);
    before.or(after).or(is_total(cell).then_some("")).map(str::trim)
}

/// Whether the name is that of a clock or a counter of events, such as "Time (s)" or "elapsed_ms".
pub fn names_a_time(name: &str) -> bool {
    let words =
        ["time", "timestamp", "t", "elapsed", "seconds", "date", "event", "frame", "zeit", "temps", "tiempo"];
    name.split(|c: char| !c.is_alphabetic()).any(|word| is_one_of(word, &words))
}

/// Whether the cell can only mean a total. "Colgate Total", for example, could be the name of a row.
pub fn is_a_total(cell: &str) -> bool {
    is_one_of(cell, &["total", "totals", "subtotal", "grand total"])
}

fn last_word(name: &str) -> &str {
    name.rsplit([' ', '_', '.', '-']).next().unwrap_or_default()
}

pub fn names_a_year(name: &str) -> bool {
    is_one_of(last_word(name), &["year", "yr", "jahr", "année", "año"])
}

pub fn names_a_code(name: &str) -> bool {
    let words = ["code", "zip", "zipcode", "postcode", "plz", "fips", "sku", "phone", "isbn", "serial"];
    is_one_of(last_word(name), &words) || name.ends_with("Code")
}

/// The columns that a map adds to the rows that it exports.
const EXPORTED: [&str; 12] = [
    "unit",
    "unit_row",
    "unit_col",
    "distance",
    "cluster",
    "log_density",
    "embedding_x",
    "embedding_y",
    "predicted_label",
    "held_out",
    "filled_cells",
    "unusual",
];
/// An export is recognized by these sequences of names. A user's own table may have a `unit` or a `distance`,
/// but hardly one of these sequences.
const EXPORTS_START: [&[&str]; 3] = [
    &["unit", "unit_row", "unit_col"],
    &["unit", "distance", "log_density"],
    &["embedding_x", "embedding_y"],
];

pub fn exported_columns(names: &[String]) -> Vec<usize> {
    let plain: Vec<_> = names.iter().map(|name| name.trim_start_matches("map_")).collect();
    let mut exported = Vec::new();
    let mut is_within = false;
    for at in 0..plain.len() {
        let starts_here = EXPORTS_START.iter().any(|start| plain[at..].starts_with(start));
        is_within = starts_here || (is_within && EXPORTED.contains(&plain[at]));
        if is_within {
            exported.push(at);
        }
    }
    exported
}
