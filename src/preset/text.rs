//! Splits the text of a preset into key-value pairs.

pub use super::link_text::Pairs;
use super::link_text::{MOST_CHARACTERS, parts};
use crate::data::catalog::TABLE_KEY;
use crate::error::{Error, Result, quoted};
use percent_encoding::percent_decode_str;

const MOST_KEYS: usize = 300;

/// The prefixes of the keys of compared runs.
pub const COMPARED_PREFIXES: [&str; 5] = ["b.", "c.", "d.", "e.", "f."];
/// The prefixes of the keys of a sweep's runs.
pub const SWEPT_PREFIXES: [&str; 12] =
    ["s1.", "s2.", "s3.", "s4.", "s5.", "s6.", "s7.", "s8.", "s9.", "s10.", "s11.", "s12."];

/// Splits a preset, or a whole link, into its keys and values.
pub fn split(text: &str) -> Result<Pairs> {
    if text.len() > MOST_CHARACTERS {
        return Err(Error::new(format!("A preset can be at most {MOST_CHARACTERS} characters long.")));
    }
    let text = text.trim().rsplit('#').next().unwrap_or_default().replace("&amp;", "&");
    let decode = |part: &str| percent_decode_str(part).decode_utf8_lossy().into_owned();
    let mut pairs = Pairs::new();
    for part in parts(&text)?.iter().filter(|part| !part.trim().is_empty()) {
        let malformed =
            || Error::new(format!("{} is not of the form key=value, as in algorithm=som.", quoted(part)));
        let (key, value) = part.split_once('=').ok_or_else(malformed)?;
        let key = decode(key).trim().to_string();
        if lookup(&pairs, &key).is_some() {
            return Err(Error::at(&key, format!("{} is given twice. Keep one.", quoted(&key))));
        }
        if pairs.len() > MOST_KEYS {
            return Err(Error::new(format!("A preset can hold at most {MOST_KEYS} keys.")));
        }
        // A table is not trimmed, because it may begin or end with an empty cell.
        let value = if key == TABLE_KEY { decode(value) } else { decode(value).trim().into() };
        pairs.push((key, value));
    }
    Ok(pairs)
}

pub fn lookup<'a>(pairs: &'a Pairs, key: &str) -> Option<&'a str> {
    pairs.iter().find(|(held, _)| held == key).map(|(_, value)| value.as_str())
}

/// Returns the pairs whose keys begin with `prefix`, with the prefix removed.
pub fn under(pairs: &Pairs, prefix: &str) -> Pairs {
    pairs.iter().filter_map(|(key, value)| Some((key.strip_prefix(prefix)?.into(), value.clone()))).collect()
}

/// Whether the key defines a sweep, or belongs to a compared or swept run.
pub fn is_comparison_key(key: &str) -> bool {
    key == "sweep" || COMPARED_PREFIXES.iter().chain(&SWEPT_PREFIXES).any(|prefix| key.starts_with(prefix))
}
