//! The names of columns, and what a name suggests.

use super::labels::composed;

/// With its number after it, the name of a column that has none.
const UNNAMED: &str = "Column ";

/// A name for each column, all different.
pub fn unique_names(given: &[String], width: usize) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for at in 0..width {
        let given = given.get(at).filter(|name| !name.is_empty());
        let mut name = given.map_or_else(|| format!("{UNNAMED}{}", at + 1), |name| composed(name));
        while names.contains(&name) {
            name = format!("{name} ({})", at + 1);
        }
        names.push(name);
    }
    names
}

/// The reader made this name up.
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

/// Such a name could be a measurement's too, so the column must also count the rows.
pub fn could_name_an_id(name: &str) -> bool {
    is_one_of(
        name,
        &["", "no", "num", "number", "s/n", "obs", "observation", "sample", "case", "record", "subject"],
    )
}

/// "Total", or "Grand total" and "North Total", as pivot tables write.
pub fn names_a_total(cell: &str) -> bool {
    is_one_of(
        cell.trim_end_matches(':').rsplit(' ').next().unwrap_or_default(),
        &["total", "totals", "subtotal"],
    )
}

/// Unlike "Colgate Total", it can be nothing else.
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
const EXPORTED: [&str; 11] = [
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
];
/// A user's own table can have a `unit` or a `distance`, but hardly these in a row.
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
