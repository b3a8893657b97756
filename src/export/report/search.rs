//! Finds a row by its name. The rows are in the page as lines of text, and `search.js` looks through them.

use super::html::{section, table};
use super::rows::Rows;
use crate::error::grouped;
use crate::numeric::mean;
use crate::numeric::task::work;

/// More would make the page too large to send.
const MOST_ROWS: usize = 100_000;

pub async fn search(rows: &Rows<'_>) -> String {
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
        lines += &cells.into_iter().flatten().collect::<Vec<_>>().join("\t");
        lines.push('\n');
        work(2000).await;
    }
    let head = [Some("Row"), Some("Group"), rows.class(0).map(|_| "Label"), Some("Unit"), Some("Misfit")];
    let head: Vec<_> = head.into_iter().flatten().map(String::from).collect();
    let limit = if rows.count() > MOST_ROWS {
        format!(", among the first {}", grouped(MOST_ROWS))
    } else {
        String::new()
    };
    let content = format!(
        "<label>Part of its name{limit} <input type=\"search\" id=\"query\" placeholder=\"{}\"></label>\
         <p class=\"muted\" id=\"count\" role=\"status\"></p><div id=\"found\" hidden>{}</div>\
         <div id=\"rows\" hidden>{lines}</div><script>\n{}</script>",
        rows.name(0),
        table(&head, &[]),
        include_str!("search.js")
    );
    section("Find a row", &content)
}
