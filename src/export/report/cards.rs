//! A card for each group: its size, the columns that set it apart, and its typical rows.

use super::html::{color_class, group_name, section, table};
use super::rows::{Rows, moments};
use crate::error::{counted, percent};
use crate::numeric::matrix::squared_distance;
use crate::numeric::moments::Moments;
use crate::numeric::order::{ascending, sorted_by};
use crate::numeric::task::work;
use maud::{Markup, Render, html};

const MOST_CARDS: usize = 40;
const MOST_TRAITS: usize = 4;
const TYPICAL_ROWS: usize = 3;
/// The bars span this many standard deviations on either side of the table's mean.
const BAR_REACH: f64 = 3.0;

/// A feature in which a group differs from the other rows.
#[derive(Clone)]
struct Trait {
    feature: usize,
    inside: Moments,
    outside: Moments,
}

impl Trait {
    fn effect(&self) -> f64 {
        let Self { inside, outside, .. } = self;
        let gap = inside.mean() - outside.mean();
        // The means of a constant column differ only by rounding error.
        if gap.abs() < 1e-9 { 0.0 } else { inside.cohens_d(outside) }
    }

    /// Whether the means differ by at least half a standard deviation and at least two standard errors.
    fn is_clear(&self) -> bool {
        let standard_error = (1.0 / self.inside.count + 1.0 / self.outside.count).sqrt();
        self.effect().abs() >= f64::max(0.5, 2.0 * standard_error)
    }

    fn in_words(&self, rows: &Rows) -> Markup {
        let Self { feature, inside, outside } = self;
        let name = rows.feature_name(*feature);
        let degree = match self.effect().abs() {
            2.0.. => "much ",
            1.0.. => "",
            _ => "a little ",
        };
        let is_higher = self.effect() > 0.0;
        if rows.is_share(*feature) {
            let direction = if is_higher { "more common" } else { "rarer" };
            let [own, other] =
                [inside, outside].map(|it| percent(rows.in_own_units(*feature, it.mean()).abs()));
            return html! { b { (name) } " is " (degree) (direction) ": " (own) " of its rows, against " (other) "." };
        }
        let direction = if is_higher { "higher" } else { "lower" };
        let [own, other] = [inside, outside].map(|it| rows.value(*feature, it.mean()));
        html! { b { (name) } " is " (degree) (direction) ": " (own) ", against " (other) "." }
    }

    fn bars(&self, all: &Moments) -> Markup {
        let place =
            |value: f64| (50.0 + 50.0 * (value - all.mean()) / all.deviation() / BAR_REACH).clamp(0.0, 100.0);
        let bar = |part: &Moments| {
            let left = place(part.mean() - part.deviation());
            let width = place(part.mean() + part.deviation()) - left;
            html! { i style=(format!("left:{left:.0}%;width:{width:.0}%")) {} }
        };
        html! { span.bars { (bar(&self.inside)) (bar(&self.outside)) } }
    }
}

pub async fn cards(rows: &Rows<'_>) -> Markup {
    if rows.group_count < 2 {
        return html! {};
    }
    let mut cards = Vec::new();
    for group in 0..rows.group_count.min(MOST_CARDS) {
        cards.push(card(rows, group).await);
    }
    let content = html! {
        p.muted {
            "Each card compares a group's means with the means of all other rows. The bars extend one "
            "standard deviation to either side of the mean, in color for the group and in gray for the other rows."
            @if rows.data.scaling.unit_rows { " The values refer to rows that were scaled to length 1." }
            @if rows.group_count > MOST_CARDS { " Only the first " (MOST_CARDS) " groups have a card." }
        }
        div.cards { @for card in cards { (card) } }
    };
    section("The groups", content)
}

async fn card(rows: &Rows<'_>, group: usize) -> Markup {
    let members: Vec<usize> = (0..rows.count()).filter(|&point| rows.groups[point] == group).collect();
    let inside = moments(&rows.as_read, members.iter().copied()).await;
    let of_feature = |(feature, inside): (usize, &Moments)| Trait {
        feature,
        inside: *inside,
        outside: rows.moments[feature].without(inside),
    };
    let clear: Vec<_> = inside.iter().enumerate().map(of_feature).filter(Trait::is_clear).collect();
    let mut traits = sorted_by(&clear, |it| -it.effect().abs());
    traits.truncate(MOST_TRAITS);

    let typical = if members.is_empty() {
        html! {}
    } else {
        typical_rows(rows, &members, &traits).await
    };
    let share = members.len() as f64 / rows.count() as f64;
    html! {
        article.(color_class(group)) {
            h3 { (group_name(group)) " " small { (counted(members.len(), "row")) ", " (percent(share)) } }
            @if traits.is_empty() {
                p { "No single column sets this group apart." }
            } @else {
                ul {
                    @for it in &traits {
                        li { span { (it.in_words(rows)) } (it.bars(&rows.moments[it.feature])) }
                    }
                }
            }
            (typical)
        }
    }
}

/// A table of the rows nearest to the group's mean, with their values in the first two `traits`.
async fn typical_rows(rows: &Rows<'_>, members: &[usize], traits: &[Trait]) -> Markup {
    let points = rows.filled.select(members);
    let mean = points.column_means();
    let distances: Vec<f64> = points.iter().map(|point| squared_distance(point, &mean)).collect();
    work(6 * points.values().len()).await;
    let features = || traits.iter().take(2).map(|it| it.feature);
    let line = |&at: &usize| {
        let values = features().map(|feature| rows.written(members[at], feature));
        [rows.name(members[at])].into_iter().chain(values).map(|text| text.render()).collect()
    };
    let lines: Vec<_> = ascending(&distances).iter().take(TYPICAL_ROWS).map(line).collect();
    let names = features().map(|feature| rows.feature_name(feature));
    table(&["Typical rows".into()].into_iter().chain(names).collect::<Vec<_>>(), &lines)
}
