//! A last column of class codes that no header names, which would be learned from like a measurement.

use super::cell::Cell;
use super::labels::Labels;
use super::layout::Layout;
use super::records::Record;
use super::roles::spelled;
use super::{Findings, Role, Separator, Table};
use crate::error::quoted;
use crate::numeric::task::work;

const MOST_CODES: usize = 30;

/// scikit-learn's files start with the number of rows, the number of features and the classes' names.
/// A row ends in its class's place among those.
pub fn scikit_learn(records: &[Record], findings: &mut Findings) -> Option<Layout> {
    let (head, rows) = records.split_first()?;
    let cells: Vec<_> = head.cells().collect();
    let [claimed, features, classes @ ..] = &cells[..] else { return None };
    let (claimed, features): (usize, usize) = (claimed.parse().ok()?, features.parse().ok()?);
    let is_code = |cell: &str| cell.parse().is_ok_and(|code: usize| code < classes.len());
    let fits = |row: &Record| row.cells().last().is_some_and(is_code) && row.width - 1 == features;
    let named = classes.len() > 1 && classes.iter().all(|name| Cell::of(name) == Cell::Text);
    if !named || rows.is_empty() || !rows.iter().take(5).all(fits) {
        return None;
    }
    findings.note(format!(
        "Line {} gives the table's size and classes, as in scikit-learn's files, so the last column is the label.",
        head.line
    ));
    Some(Layout {
        names: [vec![String::new(); features], vec!["class".into()]].concat(),
        first_line: head.line + 1,
        width: features + 1,
        roles: [vec![Role::Feature; features], vec![Role::Label]].concat(),
        claimed_rows: Some(claimed),
        ..Layout::new("scikit-learn CSV", Separator::Comma)
    })
}

impl Table {
    /// Only a note, since counts and ratings look the same.
    pub(super) async fn note_class_codes(&mut self, layout: &Layout) {
        let last = self.roles.len() - 1;
        let guessed = self.options.columns == "auto" && layout.roles.is_empty();
        let unnamed = layout.names.get(last).is_none_or(String::is_empty);
        let could_label = last > 0 && self.roles[last] == Role::Feature && !self.roles.contains(&Role::Label);
        if !guessed || !unnamed || !could_label || self.columns[last].fractional {
            return;
        }
        let mut codes = Labels::default();
        for row in 0..self.rows.len() {
            codes.index(self.rows.cells(row).nth(last).unwrap_or_default());
            // Codes repeat.
            if codes.len() > MOST_CODES.min(self.rows.len() / 2) {
                return;
            }
            work(20 * self.roles.len()).await;
        }
        if codes.len() > 1 {
            self.findings.note(format!(
                "Kept column {} as a feature, though it holds only {} different whole numbers. If they are classes, make it the label ({}).",
                quoted(&self.names[last]),
                codes.len(),
                spelled(&[&self.roles[..last], &[Role::Label]].concat())
            ));
        }
    }
}
