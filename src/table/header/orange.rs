//! The headers of Orange's files, which give each column a type and a role.

use super::layout::{Dialect, Layout};
use crate::table::roles::role::Role;
use crate::table::split::Split;

pub fn find(split: &Split) -> Option<Layout> {
    let line = |number: usize| split.sample.iter().find(|record| record.line == number);
    let cells = |number: usize| line(number).map(|record| record.cells().collect()).unwrap_or_default();
    let [names, types, flags]: [Vec<&str>; 3] = [1, 2, 3].map(cells);
    let (columns, first_line) = match in_three_lines(&names, &types, &flags) {
        Some(columns) => (columns, 4),
        None => (in_one_line(&names)?, 2),
    };
    let (names, mut roles): (Vec<_>, Vec<_>) =
        columns.into_iter().map(|(name, role)| (name.into(), role)).unzip();
    for later_class in roles.iter_mut().filter(|role| **role == Role::Label).skip(1) {
        *later_class = Role::Ignored;
    }
    let layout = Layout::new(Dialect::Orange, split.separator);
    Some(Layout { width: names.len(), names, first_line, roles, ..layout })
}

/// The lines hold the names, a type for each column, and flags such as `class`.
fn in_three_lines<'a>(names: &[&'a str], types: &[&str], flags: &[&str]) -> Option<Vec<(&'a str, Role)>> {
    let column = |at: usize| {
        let by_type = match *types.get(at)? {
            "c" | "continuous" | "n" | "numeric" => Role::Feature,
            "d" | "discrete" | "categorical" => Role::Categories,
            "s" | "string" | "text" | "t" | "time" => Role::Ignored,
            // A discrete column may list its values.
            values if values.contains(' ') => Role::Categories,
            _ => return None,
        };
        let role =
            match flags.get(at).unwrap_or(&"").split_ascii_whitespace().find(|flag| !flag.contains('=')) {
                None => by_type,
                Some("c" | "class") => Role::Label,
                Some("m" | "meta" | "i" | "ignore" | "w" | "weight") => Role::Ignored,
                Some(_) => return None,
            };
        Some((names[at], role))
    };
    let columns: Vec<_> = (0..names.len()).map(column).collect::<Option<_>>()?;
    // In a table of one-letter categories, two rows could pass for types and flags. Such rows have no empty cell.
    let is_spelled_out = types.iter().any(|kind| kind.len() > 1 && !kind.contains(' '));
    let lacks_a_flag = flags.len() < names.len() || flags.contains(&"");
    let names_a_type = types.iter().any(|kind| !kind.contains(' '));
    (names.len() > 1 && names_a_type && (is_spelled_out || lacks_a_flag)).then_some(columns)
}

/// A name such as `cD#kind` has a lowercase letter for its role and a capital for its type.
fn in_one_line<'a>(names: &[&'a str]) -> Option<Vec<(&'a str, Role)>> {
    let declared = |name: &'a str| {
        let (flags, name) = name.split_once('#').filter(|(_, name)| !name.is_empty())?;
        let role = match flags {
            "C" | "N" => Role::Feature,
            "D" => Role::Categories,
            "S" | "T" => Role::Ignored,
            _ => match flags.strip_suffix(['C', 'N', 'D', 'S', 'T']).unwrap_or(flags) {
                "c" => Role::Label,
                "m" | "i" | "w" => Role::Ignored,
                _ => return None,
            },
        };
        Some((name, role))
    };
    let columns = names.iter().map(|&name| declared(name).unwrap_or((name, Role::Feature)));
    names.iter().any(|name| declared(name).is_some()).then(|| columns.collect())
}
