//! The headers of SOM_PAK's `.dat` and `.cod` files and of ESOM's `.lrn` files.

use super::cell::Cell;
use super::layout::Layout;
use super::{Findings, Role, Separator};

/// A line's number and its trimmed text.
type Line<'a> = (usize, &'a str);

pub fn layout(text: &str, findings: &mut Findings) -> Option<Layout> {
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
    let (rows, columns): (usize, usize) = (field(0)?.parse().ok()?, field(1)?.parse().ok()?);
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
        ..Layout::new("ESOM .lrn", Separator::Spaces)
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
        dimension: Some(dimension),
        ..Layout::new("SOM_PAK", Separator::Spaces)
    })
}
