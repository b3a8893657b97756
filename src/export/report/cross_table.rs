//! The groups against the table's label.

use super::html::{escaped, group_name, section, table};
use super::rows::Rows;
use crate::analysis::groups::agreement::adjusted_rand_index;
use crate::error::grouped;
use crate::numeric::order::sorted_by;

const MOST_LABELS: usize = 40;
const MOST_GROUPS: usize = 40;

/// Empty without a label, or with one group.
pub fn cross_table(rows: &Rows) -> String {
    let names = &rows.data.class_names;
    let classes: Vec<usize> = (0..rows.count()).filter_map(|point| rows.class(point)).collect();
    if classes.is_empty() || rows.group_count < 2 {
        return String::new();
    }
    let mut counts = vec![vec![0; rows.group_count]; names.len()];
    for (&class, &group) in classes.iter().zip(&rows.groups) {
        counts[class][group] += 1;
    }
    let total = |class: usize| counts[class].iter().sum::<usize>();
    let mut shown = sorted_by(&(0..names.len()).collect::<Vec<_>>(), |&class| -(total(class) as f64));
    shown.truncate(MOST_LABELS);
    shown.sort_unstable();
    let line = |&class: &usize| {
        let cell = |&count: &usize| match count {
            0 => "<span class=\"muted\">·</span>".into(),
            _ if 2 * count > total(class) => format!("<b>{}</b>", grouped(count)),
            _ => grouped(count),
        };
        [escaped(&names[class])].into_iter().chain(counts[class].iter().take(MOST_GROUPS).map(cell)).collect()
    };
    let label = rows.data.table().and_then(|table| Some(escaped(&table.names()[table.label_column()?])));
    let groups = (0..rows.group_count.min(MOST_GROUPS)).map(group_name);
    let head: Vec<_> = [label.unwrap_or("Label".into())].into_iter().chain(groups).collect();

    let index = adjusted_rand_index(&classes, &rows.groups);
    let mut guide = format!(
        "The adjusted Rand index of groups and labels is {index:.2}: 1 would be a perfect match, and 0 is chance."
    );
    if names.len() > MOST_LABELS || rows.group_count > MOST_GROUPS {
        guide += &format!(" The table shows at most {MOST_LABELS} labels and {MOST_GROUPS} groups.");
    }
    let table = table(&head, &shown.iter().map(line).collect::<Vec<_>>());
    section("Against the label", &format!("<p class=\"muted\">{guide}</p>{table}"))
}
