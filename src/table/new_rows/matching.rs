//! Finds the map's features among the columns of new rows.

use crate::error::{Error, Result, quoted};
use crate::table::columns::Typed;
use crate::table::columns::names::is_placeholder;
use crate::table::header::layout::Dialect;
use crate::table::reading::Reading;
use crate::table::roles::likely_features;

pub struct Sources {
    /// The column of each feature. A column can lie past the last column that has any content.
    pub columns: Vec<usize>,
    /// Whether the columns were matched by their order, because their names did not match.
    pub by_order: bool,
}

pub fn sources(typed: &Typed, features: &[String], training: Option<&Reading>) -> Result<Sources> {
    // A matrix with exactly the map's columns needs no matching, even if the reader made up the columns' names.
    if typed.layout.dialect == Dialect::Matrix && typed.names == features {
        return Ok(Sources { columns: (0..features.len()).collect(), by_order: false });
    }
    let found = by_name(features, &typed.names);
    let shares_a_name = features.iter().zip(&found).any(|(name, at)| at.is_some() && !is_placeholder(name));
    if !shares_a_name && let Some(columns) = by_order(typed, features, training) {
        return Ok(Sources { columns, by_order: true });
    }
    let columns = features.iter().zip(found).map(|(name, at)| at.ok_or_else(|| lacking(name, &typed.names)));
    Ok(Sources { columns: columns.collect::<Result<_>>()?, by_order: !shares_a_name })
}

/// Finds the column for each of the `wanted` names. An exact match comes first, and then one that ignores
/// case and punctuation.
fn by_name(wanted: &[String], names: &[String]) -> Vec<Option<usize>> {
    let loose = |name: &String| name.to_lowercase().replace([' ', '_', '.', '-', '(', ')'], "");
    let loose_names: Vec<_> = names.iter().map(loose).collect();
    let find = |name: &String| {
        let loose_name = loose(name);
        let spare = |&at: &usize| loose_names[at] == loose_name && !wanted.contains(&names[at]);
        names.iter().position(|held| held == name).or_else(|| (0..names.len()).find(spare))
    };
    wanted.iter().map(find).collect()
}

fn by_order(typed: &Typed, features: &[String], training: Option<&Reading>) -> Option<Vec<usize>> {
    let likely = Some(likely_features(typed)).filter(|columns| columns.len() == features.len());
    // With a header or declared columns, the ids and labels can be recognized by name.
    if typed.layout.has_header() || typed.layout.declares_roles() {
        return likely;
    }
    // Empty cells at the rows' ends may or may not be columns.
    let widths = typed.rows.width..=typed.layout.width.max(typed.rows.width);
    let could_be_features = |columns: &Vec<usize>| {
        columns.iter().zip(features).all(|(&at, name)| {
            let has_numbers = typed.columns.get(at).is_none_or(|column| column.numbers >= column.texts);
            has_numbers || training.is_some_and(|training| training.takes_words(name))
        })
    };
    let as_in_training = training
        .filter(|training| widths.contains(&training.columns.len()))
        .and_then(|training| features.iter().map(|name| training.position(name)).collect());
    let all = widths.contains(&features.len()).then(|| (0..features.len()).collect());
    as_in_training.filter(could_be_features).or(likely).or(all.filter(could_be_features))
}

fn lacking(name: &str, names: &[String]) -> Error {
    let message = format!("The map was trained on a column {}, which the new rows lack.", quoted(name));
    if is_garbled(name) {
        let advice = "That name looks garbled: choose the training table's encoding and train again, or read the new rows in the same encoding.";
        return Error::at("encoding", format!("{message} {advice}"));
    }
    match names.iter().find(|name| is_garbled(name)) {
        Some(garbled) => {
            let advice = "Choose their encoding, such as utf-8 or windows-1252.";
            Error::at(
                "encoding",
                format!("{message} Their column {} looks garbled. {advice}", quoted(garbled)),
            )
        }
        None => Error::new(message),
    }
}

/// Whether the name lost letters in decoding, or is UTF-8 that was decoded as Windows-1252, as `GrÃ¶ÃŸe` is.
fn is_garbled(name: &str) -> bool {
    let starts_a_sequence = |c: char| matches!(c, 'Â'..='Å' | 'Î' | 'Ï' | 'Ð' | 'Ñ' | 'â'..='é');
    let continues_one = |c: char| matches!(c, '\u{80}'..='¿' | 'Œ'..='˜' | '–'..='™');
    let mut pairs = name.chars().zip(name.chars().skip(1));
    name.contains(char::REPLACEMENT_CHARACTER)
        || pairs.any(|(first, second)| starts_a_sequence(first) && continues_one(second))
}
