//! Turns the label column into classes.

use super::cell::narrow;
use super::{MOST_LABELS, Role, Table, counted};
use crate::error::{Error, Result, grouped, quoted};
use crate::numeric::task::work;

const NO_LABEL: &str = "(none)";

/// Different labels in sorted order, each with its place in the order of appearance.
#[derive(Default)]
pub struct Labels<'a>(Vec<(&'a str, usize)>);

impl<'a> Labels<'a> {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Stops telling labels apart once it is past the limit.
    pub fn index(&mut self, label: &'a str) -> usize {
        let count = self.0.len();
        if count > MOST_LABELS {
            return count;
        }
        match self.0.binary_search_by(|held| held.0.cmp(label)) {
            Ok(at) => self.0[at].1,
            Err(at) => {
                self.0.insert(at, (label, count));
                count
            }
        }
    }
}

impl Table {
    /// The class of each of the `kept` rows, and the classes' names in their order of appearance.
    pub(super) async fn classes(&self, kept: &[usize]) -> Result<(Vec<usize>, Vec<String>)> {
        let (mut classes, mut names) = (Vec::new(), Vec::new());
        let Some(&at) = self.having(Role::Label).first() else { return Ok((classes, names)) };
        let (mut spellings, mut class_of_spelling) = (Labels::default(), Vec::new());
        for &row in kept {
            let cell = self.row(row).nth(at).unwrap_or_default();
            let spelling = spellings.index(cell);
            if spelling == MOST_LABELS {
                let (name, most) = (quoted(&self.names[at]), grouped(MOST_LABELS));
                let message =
                    format!("A label can have at most {most} different values, and column {name} has more.");
                return Err(self.ignoring(Error::at("columns", message), at));
            }
            if spelling == class_of_spelling.len() {
                let name = match cell {
                    "" => NO_LABEL.into(),
                    // pandas writes whole numbers like this once their column has a gap.
                    _ if self.columns[at].texts == 0 => cell.strip_suffix(".0").unwrap_or(cell).into(),
                    _ => composed(cell),
                };
                let known = names.iter().position(|held| *held == name);
                class_of_spelling.push(known.unwrap_or(names.len()));
                names.extend(known.is_none().then_some(name));
            }
            classes.push(class_of_spelling[spelling]);
            work(100 + 20 * at).await;
        }
        Ok((classes, names))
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

/// One spelling for Latin text that looks the same. Unicode's full tables would outweigh the reader.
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

/// Letter case is kept, since `AA` and `Aa` can be two genotypes. A likely slip gets a note.
pub fn look_alikes(names: &[String]) -> Option<String> {
    let plain: Vec<_> = names.iter().map(|name| name.trim_end_matches('.').to_lowercase()).collect();
    let mut labels = Labels::default();
    let (second, first) =
        plain.iter().map(|name| labels.index(name)).enumerate().find(|(at, index)| at != index)?;
    let (first, second) = (quoted(&names[first]), quoted(&names[second]));
    Some(format!("The labels {first} and {second} count as two. Spell them alike if they are one."))
}

/// Merged cells, for one, leave all rows of a group but the first without a label.
pub fn unlabeled(classes: &[usize], names: &[String]) -> Option<String> {
    let none = names.iter().position(|name| name == NO_LABEL)?;
    let rows = counted(classes.iter().filter(|&&class| class == none).count(), "row");
    Some(format!("Gave the label {NO_LABEL} to {rows} without one."))
}
