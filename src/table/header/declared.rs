//! The headers that declare their columns: SOM_PAK's `.dat` and `.cod`, ESOM's `.lrn`,
//! TSPLIB's `.tsp`, Eurostat's TSV and scikit-learn's CSV.

use super::layout::{Dialect, Layout};
use crate::table::cell::Cell;
use crate::table::findings::Findings;
use crate::table::options::{Header, ReadOptions, Separator};
use crate::table::roles::role::Role;
use crate::table::split::records::{Delimiter, Record};

/// A line's number and its trimmed text.
type Line<'a> = (usize, &'a str);

pub fn find(text: &str, options: &ReadOptions, findings: &mut Findings) -> Option<Layout> {
    let head = &text[..text.floor_char_boundary(200_000)];
    let end = if head.contains('\n') { '\n' } else { '\r' };
    let raw: Vec<&str> = head.split(end).take(2000).collect();
    let lines = (1..).zip(raw.iter().map(|line| line.trim())).filter(|line| !line.1.is_empty());
    let (comments, lines): (Vec<Line>, Vec<Line>) = lines.take(500).partition(|line| line.1.starts_with('#'));
    let allows = |separator: Separator| [Separator::Auto, separator].contains(&options.separator);
    let mut layout = None;
    if allows(Separator::Spaces) {
        layout = esom(&lines, findings).or_else(|| som_pak(&lines, &comments));
    }
    if let Some(layout) = &mut layout
        && layout.dialect == Dialect::Esom
        && has_a_tab_per_cell(&raw[layout.first_line - 1..], layout.width)
    {
        layout.separator = Delimiter::Tab;
    }
    if allows(Separator::Spaces) && options.header == Header::Auto {
        layout = layout.or_else(|| tsplib(&lines, findings));
    }
    if allows(Separator::Tab) && options.header != Header::No {
        layout = layout.or_else(|| eurostat(&lines));
    }
    layout
}

/// Whether exactly one tab separates the cells, so that a cell can be empty or contain a space. Files with
/// more tabs use them only to align the columns.
fn has_a_tab_per_cell(rows: &[&str], width: usize) -> bool {
    let rows = rows.iter().filter(|row| !row.trim().is_empty() && !row.starts_with('#'));
    let widths: Vec<_> = rows.map(|row| row.trim_end().split('\t').count()).collect();
    let full = widths.iter().filter(|&&cells| cells == width).count();
    widths.iter().all(|&cells| cells <= width) && 2 * full > widths.len()
}

fn tabbed(line: &str) -> Vec<&str> {
    line.split('\t').map(str::trim).collect()
}

fn words(line: &str) -> Vec<&str> {
    line.split_ascii_whitespace().collect()
}

/// An ESOM file starts with four `%` lines: the number of rows, the number of columns, a type for each
/// column, and the columns' names.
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
    // If tabs separate the names, a name may contain spaces.
    let names = if tabbed(names).len() == roles.len() { tabbed(names) } else { words(names) };
    Some(Layout {
        names: names.into_iter().take(roles.len()).map(Into::into).collect(),
        first_line: lines[2 + usize::from(field(3).is_some())].0 + 1,
        width: roles.len(),
        roles,
        claimed_rows: Some(rows),
        ..Layout::new(Dialect::Esom, Delimiter::Spaces)
    })
}

/// A SOM_PAK file starts with the dimension. Each later line has that many numbers, and then any labels. A
/// `#n` comment gives the names.
fn som_pak(lines: &[Line], comments: &[Line]) -> Option<Layout> {
    let ((line, head), rows) = lines.split_first()?;
    let head = words(head);
    let dimension: usize = head.first()?.parse().ok().filter(|&dimension| dimension > 0)?;
    let names = comments.iter().find_map(|comment| comment.1.strip_prefix("#n")?.strip_prefix([' ', '\t']));
    let rows: Vec<_> = rows.iter().take(5).map(|row| words(row.1)).collect();
    let is_value = |word: &&str| word.eq_ignore_ascii_case("x") || Cell::of(word) != Cell::Text;
    let fitting = rows.iter().filter(|row| row.len() >= dimension && row[..dimension].iter().all(is_value));
    // A plain column of numbers can also start with 1, so a dimension of 1 needs further evidence.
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

/// A TSPLIB file has lines of keywords, and then the number and the coordinates of each city.
fn tsplib(lines: &[Line], findings: &mut Findings) -> Option<Layout> {
    let is_section = |line: &Line| ["NODE_COORD_SECTION", "DISPLAY_DATA_SECTION"].contains(&line.1);
    let section = lines.iter().position(is_section)?;
    let width = Some(words(lines.get(section + 1)?.1).len()).filter(|width| (3..=4).contains(width))?;
    let dimension =
        |line: &Line| line.1.strip_prefix("DIMENSION")?.trim_start_matches([' ', ':']).parse().ok();
    let says_geo = |line: &Line| {
        line.1
            .strip_prefix("EDGE_WEIGHT_TYPE")
            .is_some_and(|kind| kind.trim_start_matches([' ', '\t', ':']) == "GEO")
    };
    let (dialect, names) = if lines.iter().any(says_geo) && width == 3 {
        findings
            .note("Converted the GEO coordinates from degrees and minutes to decimal degrees.".to_string());
        (Dialect::TsplibGeo, &["city", "latitude", "longitude"][..])
    } else {
        (Dialect::Tsplib, &["city", "x", "y", "z"][..width])
    };
    Some(Layout {
        names: names.iter().map(|&name| name.into()).collect(),
        first_line: lines[section].0 + 1,
        width,
        roles: [vec![Role::Ignored], vec![Role::Feature; width - 1]].concat(),
        claimed_rows: lines.iter().find_map(dimension),
        ..Layout::new(dialect, Delimiter::Spaces)
    })
}

/// In a Eurostat file, the first cell names what varies down the rows and, after a backslash, what varies
/// across them: `unit,geo\time`.
fn eurostat(lines: &[Line]) -> Option<Layout> {
    let (line, header) = lines.first()?;
    let names = tabbed(header);
    let (_, across) = names[0].split_once('\\')?;
    let is_dimension = ["time", "time_period", "geo"].iter().any(|name| name.eq_ignore_ascii_case(across));
    (is_dimension && names.len() > 1).then(|| Layout {
        width: names.len(),
        names: names.into_iter().map(Into::into).collect(),
        first_line: line + 1,
        ..Layout::new(Dialect::Eurostat, Delimiter::Tab)
    })
}

/// A scikit-learn file starts with the number of rows, the number of features and the names of the classes.
/// Each row ends with the index of its class.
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
