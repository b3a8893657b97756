//! A card for each group: its size, the columns that set it apart, and its typical rows.

use super::html::{color_class, group_name, section, table};
use super::rows::{Moments, Rows, moments};
use crate::error::{counted, percent};
use crate::numeric::matrix::squared_distance;
use crate::numeric::order::{ascending, sorted_by};
use crate::numeric::task::work;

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
    /// Cohen's d: the gap between the two means, in pooled standard deviations.
    fn effect(&self) -> f64 {
        let Self { inside, outside, .. } = self;
        let pooled = ((inside.scatter() + outside.scatter()) / (inside.count + outside.count)).sqrt();
        let gap = inside.mean() - outside.mean();
        // A constant column differs by rounding alone.
        if gap.abs() < 1e-9 { 0.0 } else { gap / pooled }
    }

    /// The gap is half a standard deviation, and two standard errors.
    fn is_clear(&self) -> bool {
        let standard_error = (1.0 / self.inside.count + 1.0 / self.outside.count).sqrt();
        self.effect().abs() >= f64::max(0.5, 2.0 * standard_error)
    }

    fn in_words(&self, rows: &Rows) -> String {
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
            return format!("<b>{name}</b> is {degree}{direction}: {own} of its rows, against {other}.");
        }
        let direction = if is_higher { "higher" } else { "lower" };
        let [own, other] = [inside, outside].map(|it| rows.value(*feature, it.mean()));
        format!("<b>{name}</b> is {degree}{direction}: {own}, against {other}.")
    }

    fn bars(&self, all: &Moments) -> String {
        let place =
            |value: f64| (50.0 + 50.0 * (value - all.mean()) / all.deviation() / BAR_REACH).clamp(0.0, 100.0);
        let bar = |part: &Moments| {
            let left = place(part.mean() - part.deviation());
            let width = place(part.mean() + part.deviation()) - left;
            format!("<i style=\"left:{left:.0}%;width:{width:.0}%\"></i>")
        };
        format!("<span class=\"bars\">{}{}</span>", bar(&self.inside), bar(&self.outside))
    }
}

pub async fn cards(rows: &Rows<'_>) -> String {
    if rows.group_count < 2 {
        return String::new();
    }
    let mut cards = String::new();
    for group in 0..rows.group_count.min(MOST_CARDS) {
        cards += &card(rows, group).await;
    }
    let mut guide =
        "Each mean is set against that of all other rows. The bars reach one standard deviation to \
        either side: the group's in color, the others' in gray."
            .to_string();
    if rows.data.scaling.unit_rows {
        guide += " Values are those of rows scaled to length 1.";
    }
    if rows.group_count > MOST_CARDS {
        guide += &format!(" Only the first {MOST_CARDS} groups have a card.");
    }
    section("The groups", &format!("<p class=\"muted\">{guide}</p><div class=\"cards\">{cards}</div>"))
}

async fn card(rows: &Rows<'_>, group: usize) -> String {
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

    let item = |it: &Trait| {
        format!("<li><span>{}</span>{}</li>", it.in_words(rows), it.bars(&rows.moments[it.feature]))
    };
    let mut content = format!("<ul>{}</ul>", traits.iter().map(item).collect::<String>());
    if traits.is_empty() {
        content = "<p>No single column sets it apart.</p>".into();
    }
    if !members.is_empty() {
        content += &typical_rows(rows, &members, &traits).await;
    }
    let size =
        format!("{}, {}", counted(members.len(), "row"), percent(members.len() as f64 / rows.count() as f64));
    format!(
        "<article class=\"{}\"><h3>{} <small>{size}</small></h3>{content}</article>",
        color_class(group),
        group_name(group)
    )
}

/// The rows nearest to the group's mean, with their values of its first `traits`.
async fn typical_rows(rows: &Rows<'_>, members: &[usize], traits: &[Trait]) -> String {
    let points = rows.filled.select(members);
    let mean = points.column_means();
    let distances: Vec<f64> = points.iter().map(|point| squared_distance(point, &mean)).collect();
    work(6 * points.values().len()).await;
    let features = || traits.iter().take(2).map(|it| it.feature);
    let line = |&at: &usize| {
        let values = features().map(|feature| rows.written(members[at], feature));
        [rows.name(members[at])].into_iter().chain(values).collect()
    };
    let lines: Vec<_> = ascending(&distances).iter().take(TYPICAL_ROWS).map(line).collect();
    let names = features().map(|feature| rows.feature_name(feature));
    table(&["Typical rows".into()].into_iter().chain(names).collect::<Vec<_>>(), &lines)
}
