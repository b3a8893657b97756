//! A search for rows by name. The rows are stored in the page as hidden lines of text, which `search.js`
//! searches.

use super::html::{section, table};
use super::rows::Rows;
use crate::error::with_commas;
use crate::numeric::mean;
use crate::numeric::task::work;
use maud::{Markup, PreEscaped, html};

/// More rows would make the page too large to send.
const MOST_ROWS: usize = 100_000;

pub async fn search(rows: &Rows<'_>) -> Markup {
    let usual = mean(&rows.distances).max(f64::MIN_POSITIVE);
    let mut lines = String::new();
    for point in rows.data.by_table_row(0..rows.count()).into_iter().flatten().take(MOST_ROWS) {
        let is_held_out = point >= rows.data.points.rows();
        let cells = [
            Some(rows.name(point)),
            Some(format!("Group {}", rows.groups[point] + 1)),
            rows.label(point),
            Some(rows.units[point].to_string()),
            Some(format!(
                "{:.1} ×{}",
                rows.distances[point] / usual,
                if is_held_out { ", held out" } else { "" }
            )),
        ];
        // Tabs and line breaks separate the cells and rows here, so no cell may contain one.
        let cells: Vec<_> = cells.iter().flatten().map(|cell| cell.replace(char::is_control, " ")).collect();
        lines += &cells.join("\t");
        lines.push('\n');
        work(2000).await;
    }
    let head = [Some("Row"), Some("Group"), rows.class(0).map(|_| "Label"), Some("Unit"), Some("Misfit")];
    let head: Vec<_> = head.into_iter().flatten().collect();
    let content = html! {
        label {
            "Part of the row's name"
            @if rows.count() > MOST_ROWS { ", among the first " (with_commas(MOST_ROWS)) " rows" }
            " "
            input type="search" id="query" placeholder=(rows.name(0));
        }
        p.muted id="count" role="status" {}
        div id="found" hidden { (table(&head, &[])) }
        div id="rows" hidden { (lines) }
        script { (PreEscaped(include_str!("search.js"))) }
    };
    section("Find a row", content)
}
