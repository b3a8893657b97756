//! The headers that declare their columns: SOM_PAK's `.dat` and `.cod`, ESOM's `.lrn` and scikit-learn's CSV.

use super::cell::Cell;
use super::findings::Findings;
use super::layout::{Dialect, Layout};
use super::records::{Delimiter, Record};
use super::role::Role;

/// A line's number and its trimmed text.
type Line<'a> = (usize, &'a str);

pub fn som_format(text: &str, findings: &mut Findings) -> Option<Layout> {
    let head = &text[..text.floor_char_boundary(200_000)];
    let end = if head.contains('\n') { '\n' } else { '\r' };
    let lines = (1..).zip(head.split(end).map(str::trim)).filter(|line| !line.1.is_empty());
    let (comments, lines): (Vec<Line>, Vec<Line>) = lines.take(500).partition(|line| line.1.starts_with('#'));
    esom(&lines, findings).or_else(|| som_pak(&lines, &comments))
}

fn words(line: &str) -> Vec<&str> {
    line.split_ascii_whitespace().collect()
}

/// Four lines that start with `%`: the rows, the columns, a type for each column, and their names.
fn esom(lines: &[Line], findings: &mut Findings) -> Option<Layout> {
    let field = |at: usize| lines.get(at)?.1.strip_prefix('%').map(str::trim);
    let rows: usize = field(0)?.parse().ok()?;
    let columns: usize = field(1)?.parse().ok()?;
    let role = |kind: &str| match kind {
        "1" => Role::Feature,
        "3" => Role::Label,
        _ => Role::Ignored,
    };
    let roles: Vec<_> = words(field(2)?).into_iter().map(role).collect();
    if roles.len() != columns {
        findings.note(format!(
            "The header claims {columns} columns but gives the types of {}, which were read.",
            roles.len()
        ));
    }
    let names = field(3).unwrap_or_default();
    // Names may have spaces in them where tabs separate them.
    let tabbed: Vec<_> = names.split('\t').map(str::trim).collect();
    let names = if tabbed.len() == roles.len() { tabbed } else { words(names) };
    Some(Layout {
        names: names.into_iter().take(roles.len()).map(Into::into).collect(),
        first_line: lines[2 + usize::from(field(3).is_some())].0 + 1,
        width: roles.len(),
        roles,
        claimed_rows: Some(rows),
        ..Layout::new(Dialect::Esom, Delimiter::Spaces)
    })
}

/// The dimension, then that many numbers on each line and any labels. `#n` gives the names.
fn som_pak(lines: &[Line], comments: &[Line]) -> Option<Layout> {
    let ((line, head), rows) = lines.split_first()?;
    let head = words(head);
    let dimension: usize = head.first()?.parse().ok().filter(|&dimension| dimension > 0)?;
    let names = comments.iter().find_map(|comment| comment.1.strip_prefix("#n")?.strip_prefix([' ', '\t']));
    let rows: Vec<_> = rows.iter().take(5).map(|row| words(row.1)).collect();
    let is_value = |word: &&str| word.eq_ignore_ascii_case("x") || Cell::of(word) != Cell::Text;
    let fitting = rows.iter().filter(|row| row.len() >= dimension && row[..dimension].iter().all(is_value));
    // A plain column of numbers can start with 1 too.
    let marked = dimension > 1 || names.is_some() || rows.iter().any(|row| row.len() > 1);
    if !matches!(head[1..], [] | ["rect" | "hexa", ..]) || !marked || 2 * fitting.count() <= rows.len() {
        return None;
    }
    let mut names: Vec<String> = words(names.unwrap_or_default()).into_iter().map(Into::into).collect();
    names.resize(dimension, String::new());
    Some(Layout {
        names,
        first_line: line + 1,
        width: dimension,
        roles: [vec![Role::Feature; dimension], vec![Role::Label]].concat(),
        ..Layout::new(Dialect::SomPak(dimension), Delimiter::Spaces)
    })
}

/// scikit-learn's files start with the number of rows, the number of features and the classes' names.
/// A row ends in its class's place among those.
pub fn scikit_learn(records: &[Record], findings: &mut Findings) -> Option<Layout> {
    let (head, rows) = records.split_first()?;
    let cells: Vec<_> = head.cells().collect();
    let [claimed, features, classes @ ..] = &cells[..] else { return None };
    let claimed: usize = claimed.parse().ok()?;
    let features: usize = features.parse().ok()?;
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
        ..Layout::new(Dialect::Scikit, Delimiter::Comma)
    })
}
