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
    let last_word = name.rsplit([' ', '_', '.', '-']).next().unwrap_or_default();
    is_one_of(name, &["#", "index", "key", "row", "rownames", "no.", "nr"])
        || is_one_of(last_word, &["id"])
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
