//! Numbers the different labels of a column, and notes likely slips in their spelling.

use crate::error::{counted, quoted};
use crate::table::cell::narrow;
use crate::table::limits::MOST_LABELS;
use std::borrow::Cow;

pub const NO_LABEL: &str = "(none)";

/// The different labels in sorted order, each with its number in the order of first appearance.
#[derive(Default)]
pub struct Labels<'a>(Vec<(Cow<'a, str>, usize)>);

impl<'a> Labels<'a> {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Returns the label's number. Once there are more labels than the limit, all further labels get the same
    /// number.
    pub fn index(&mut self, label: Cow<'a, str>) -> usize {
        let count = self.0.len();
        if count > MOST_LABELS {
            return count;
        }
        match self.0.binary_search_by(|held| held.0.cmp(&label)) {
            Ok(at) => self.0[at].1,
            Err(at) => {
                self.0.insert(at, (label, count));
                count
            }
        }
    }
}

/// A combining accent, the letters that take it, and those letters with it.
const ACCENTS: [(char, &str, &str); 8] = [
    ('\u{300}', "aeiouAEIOU", "àèìòùÀÈÌÒÙ"),
    ('\u{301}', "aeiouycnszAEIOUYCNSZ", "áéíóúýćńśźÁÉÍÓÚÝĆŃŚŹ"),
    ('\u{302}', "aeiouAEIOU", "âêîôûÂÊÎÔÛ"),
    ('\u{303}', "anoANO", "ãñõÃÑÕ"),
    ('\u{308}', "aeiouyAEIOU", "äëïöüÿÄËÏÖÜ"),
    ('\u{30a}', "auAU", "åůÅŮ"),
    ('\u{30c}', "cenrszCENRSZ", "čěňřšžČĚŇŘŠŽ"),
    ('\u{327}', "csCS", "çşÇŞ"),
];

/// Gives Latin text that looks the same a single spelling. Unicode's full normalization tables would be
/// larger than the whole reader.
pub fn composed(text: &str) -> String {
    let mut plain = String::new();
    for c in text.chars().map(narrow) {
        let joined = ACCENTS.iter().find(|accent| accent.0 == c).and_then(|(_, letters, accented)| {
            accented.chars().nth(letters.chars().position(|letter| plain.ends_with(letter))?)
        });
        if joined.is_some() {
            plain.pop();
        }
        plain.push(joined.unwrap_or(c));
    }
    plain
}

/// Notes two labels that differ only in letter case or a final period. They stay apart, because `AA` and `Aa`
/// can be two genotypes.
pub fn look_alikes(names: &[String]) -> Option<String> {
    let plain: Vec<_> = names.iter().map(|name| name.trim_end_matches('.').to_lowercase()).collect();
    let mut labels = Labels::default();
    let (second, first) =
        plain.iter().map(|name| labels.index(name.into())).enumerate().find(|(at, index)| at != index)?;
    let first = quoted(&names[first]);
    let second = quoted(&names[second]);
    Some(format!(
        "The labels {first} and {second} count as two different labels. If they mean the same, spell them alike."
    ))
}

/// Notes the rows without a label. Merged cells can cause this, since only their first row keeps the text.
pub fn unlabeled(classes: &[usize], names: &[String]) -> Option<String> {
    let none = names.iter().position(|name| name == NO_LABEL)?;
    let rows = counted(classes.iter().filter(|&&class| class == none).count(), "row");
    Some(format!("Gave the label {NO_LABEL} to {rows} without one."))
}
