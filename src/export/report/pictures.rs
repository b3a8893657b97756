//! Two pictures of the groups: a scatter plot of the rows, and the lattice.

use super::html::{color_class, group_name};
use super::rows::Rows;
use crate::analysis::groups::Groups;
use crate::data::projection::{is_principal, project};
use crate::lattice::Lattice;
use crate::map::TrainedMap;
use crate::numeric::matrix::spread_over;
use maud::{Markup, html};

const MOST_POINTS: usize = 2000;
const MOST_UNITS: usize = 2500;
const MOST_KEYS: usize = 12;
/// The side length of the square that a picture is drawn in.
const SIDE: f64 = 300.0;

struct Dot {
    at: [f64; 2],
    radius: f64,
    group: usize,
}

pub fn pictures(map: &TrainedMap, groups: &Groups, rows: &Rows) -> Markup {
    let lattice = map.model.lattice.filter(|it| it.units() <= MOST_UNITS && it.rows.min(it.cols) > 1);
    html! {
        div.pictures {
            (scatter(rows))
            @if let Some(lattice) = lattice { (on_lattice(lattice, groups, rows)) }
        }
        p.keys {
            @if (2..=MOST_KEYS).contains(&groups.count) {
                @for group in 0..groups.count { (group_name(group)) " " }
            }
        }
    }
}

fn scatter(rows: &Rows) -> Markup {
    let data = rows.data;
    let shown = spread_over(rows.count(), MOST_POINTS);
    let radius = (40.0 / (shown.len() as f64).sqrt()).clamp(1.2, 3.0);
    let dot = |&point: &usize| {
        let [x, y, _] = project(data, &rows.filled[point]);
        Dot { at: [x, y], radius, group: rows.groups[point] }
    };
    let caption = match &data.names[..] {
        _ if is_principal(data) => {
            "The rows in their principal plane. Groups that overlap here may be separate in other directions."
                .into()
        }
        [x, y, ..] => format!("The rows, with {x} on the horizontal axis and {y} on the vertical axis."),
        _ => "The rows along their only column.".into(),
    };
    figure(&shown.iter().map(dot).collect::<Vec<_>>(), &caption)
}

fn on_lattice(lattice: Lattice, groups: &Groups, rows: &Rows) -> Markup {
    let mut hits = vec![0.0; lattice.units()];
    for &unit in &rows.units {
        hits[unit] += 1.0;
    }
    let most = hits.iter().copied().fold(1.0, f64::max);
    let largest = 0.55 * SIDE / lattice.side() as f64;
    let dot = |unit: usize| {
        let radius = largest * (hits[unit] / most).sqrt();
        Dot { at: lattice.position(unit), radius: radius.max(0.7), group: groups.labels[unit] }
    };
    let dots: Vec<_> = (0..lattice.units()).map(dot).collect();
    figure(&dots, "The lattice. The area of each unit shows how many rows it holds.")
}

/// Draws the dots in a square, with the same scale on both axes.
fn figure(dots: &[Dot], caption: &str) -> Markup {
    let range = |axis: usize| {
        let values = || dots.iter().map(|dot| dot.at[axis]);
        [values().fold(f64::INFINITY, f64::min), values().fold(f64::NEG_INFINITY, f64::max)]
    };
    let [left, right] = range(0);
    let [bottom, top] = range(1);
    let margin = 6.0 + dots.iter().map(|dot| dot.radius).fold(0.0, f64::max);
    let scale = (SIDE - 2.0 * margin) / (right - left).max(top - bottom).max(1e-12);
    let circle = |Dot { at: [x, y], radius, group }: &Dot| {
        let across = SIDE / 2.0 + scale * (x - (left + right) / 2.0);
        let down = SIDE / 2.0 - scale * (y - (bottom + top) / 2.0);
        let [cx, cy, r] = [across, down, *radius].map(|length| format!("{length:.1}"));
        html! { circle.(color_class(*group)) cx=(cx) cy=(cy) r=(r) {} }
    };
    html! {
        figure {
            svg viewBox=(format!("0 0 {SIDE} {SIDE}")) aria-hidden="true" { @for dot in dots { (circle(dot)) } }
            figcaption { (caption) }
        }
    }
}
