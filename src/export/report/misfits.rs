//! The rows that fit the map worst, each with the column that is most to blame.

use super::html::{group_name, section, table};
use super::rows::Rows;
use crate::error::percent;
use crate::numeric::matrix::Matrix;
use crate::numeric::mean;
use crate::numeric::order::{ascending, largest};

const MOST_ROWS: usize = 10;

pub fn misfits(rows: &Rows, centers: &Matrix) -> String {
    let usual = mean(&rows.distances);
    let line = |point: usize| {
        let center = &centers[rows.units[point]];
        let squares = rows.filled[point].iter().zip(center).map(|(value, own)| (value - own) * (value - own));
        let feature = largest(squares.enumerate()).unwrap_or(0);
        let share = (rows.filled[point][feature] - center[feature]) / rows.distances[point];
        vec![
            rows.name(point),
            group_name(rows.groups[point]),
            format!("{:.1} ×", rows.distances[point] / usual),
            format!(
                "{} <span class=\"muted\">({})</span>",
                rows.feature_name(feature),
                percent(share * share)
            ),
            rows.written(point, feature),
            rows.value(feature, center[feature]),
        ]
    };
    let worst = ascending(&rows.distances).into_iter().rev().filter(|&point| rows.distances[point] > usual);
    let lines: Vec<_> = worst.take(MOST_ROWS).map(line).collect();
    if lines.is_empty() {
        return String::new();
    }
    let head = ["Row", "Group", "Misfit", "Mostly in", "Its value", "Its unit's"].map(String::from);
    let guide = "Misfit is a row's distance from its unit on the map, against the mean of all rows. \
        Beside it is the column with the largest share of that squared distance.";
    section("The rows that fit worst", &format!("<p class=\"muted\">{guide}</p>{}", table(&head, &lines)))
}
