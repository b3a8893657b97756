//! The rows that fit the map worst, each with the column that contributes most to its distance.

use super::html::{group_name, section, table};
use super::rows::Rows;
use crate::error::percent;
use crate::numeric::matrix::Matrix;
use crate::numeric::mean;
use crate::numeric::order::{ascending, largest};
use maud::{Markup, Render, html};

const MOST_ROWS: usize = 10;

pub fn misfits(rows: &Rows, centers: &Matrix) -> Markup {
    let usual = mean(&rows.distances);
    let line = |point: usize| {
        let center = &centers[rows.units[point]];
        let squares = rows.filled[point].iter().zip(center).map(|(value, own)| (value - own) * (value - own));
        let feature = largest(squares.enumerate()).unwrap_or(0);
        let share = (rows.filled[point][feature] - center[feature]) / rows.distances[point];
        vec![
            rows.name(point).render(),
            group_name(rows.groups[point]),
            format!("{:.1} ×", rows.distances[point] / usual).render(),
            html! { (rows.feature_name(feature)) " " span.muted { "(" (percent(share * share)) ")" } },
            rows.written(point, feature).render(),
            rows.value(feature, center[feature]).render(),
        ]
    };
    let worst = ascending(&rows.distances).into_iter().rev().filter(|&point| rows.distances[point] > usual);
    let lines: Vec<_> = worst.take(MOST_ROWS).map(line).collect();
    if lines.is_empty() {
        return html! {};
    }
    let head = ["Row", "Group", "Misfit", "Mostly in", "Row's value", "Unit's value"];
    let guide = "The misfit is a row's distance from its unit on the map, as a multiple of the mean over all rows. \
        Next to it is the column that contributes the largest share of the squared distance.";
    section("The rows that fit worst", html! { p.muted { (guide) } (table(&head, &lines)) })
}
