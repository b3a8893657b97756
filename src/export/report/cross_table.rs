//! A cross-table of the groups against the table's labels.

use super::html::{group_name, section, table};
use super::rows::Rows;
use crate::analysis::groups::agreement::adjusted_rand_index;
use crate::error::with_commas;
use crate::numeric::order::sorted_by;
use maud::{Markup, Render, html};

const MOST_LABELS: usize = 40;
const MOST_GROUPS: usize = 40;

/// The section is empty if the rows have no labels or form a single group.
pub fn cross_table(rows: &Rows) -> Markup {
    let names = &rows.data.class_names;
    let classes: Vec<usize> = (0..rows.count()).filter_map(|point| rows.class(point)).collect();
    if classes.is_empty() || rows.group_count < 2 {
        return html! {};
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
            0 => html! { span.muted { "·" } },
            _ if 2 * count > total(class) => html! { b { (with_commas(count)) } },
            _ => with_commas(count).render(),
        };
        [names[class].render()].into_iter().chain(counts[class].iter().take(MOST_GROUPS).map(cell)).collect()
    };
    let label = rows.data.table().and_then(|table| Some(table.names()[table.label_column()?].as_str()));
    let groups = (0..rows.group_count.min(MOST_GROUPS)).map(group_name);
    let head: Vec<_> = [label.unwrap_or("Label").render()].into_iter().chain(groups).collect();

    let index = adjusted_rand_index(&classes, &rows.groups);
    let lines: Vec<_> = shown.iter().map(line).collect();
    let content = html! {
        p.muted {
            "The adjusted Rand index of groups and labels is " (format!("{index:.2}"))
            ": 1 would be a perfect match, and 0 is chance."
            @if names.len() > MOST_LABELS || rows.group_count > MOST_GROUPS {
                " The table shows at most " (MOST_LABELS) " labels and " (MOST_GROUPS) " groups."
            }
        }
        (table(&head, &lines))
    };
    section("Against the label", content)
}
