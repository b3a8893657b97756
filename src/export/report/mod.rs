//! The report: a self-contained HTML page about a map's groups. Each section has its own file, and `rows`
//! computes what the sections share. The `html!` templates escape all text that is put into them.

mod cards;
mod cross_table;
mod html;
mod misfits;
mod pictures;
mod rows;
mod search;
#[cfg(test)]
mod tests;

use super::rows::check_rows;
use crate::analysis::diagnosis::diagnose;
use crate::analysis::groups::groups;
use crate::error::{Error, Result, counted, with_commas};
use crate::map::TrainedMap;
use crate::note::Note;
use crate::preset::Preset;
use html::section;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use rows::Rows;

pub const NO_GROUPS: &str =
    "A report is about groups of units, and this run has no units. Give it a quantizer.";
/// The content security policy, which forbids the report to load anything from the network.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// The information that a report needs besides the map.
pub struct Subject<'a> {
    /// The name of the data.
    pub title: &'a str,
    pub preset: &'a Preset,
    /// The step at which the run finishes.
    pub end: u64,
    /// The verdict on how well other seeds agree, if the user asked for it.
    pub agreement: Option<&'a str>,
}

pub async fn report(map: &TrainedMap, subject: &Subject<'_>) -> Result<String> {
    check_rows(&map.data)?;
    let (Some(centers), Some(groups)) = (&map.model.centers, groups(map).await) else {
        return Err(Error::new(NO_GROUPS));
    };
    let rows = Rows::of(map, centers, &groups).await;
    let title = format!("Groups in {}", subject.title);
    let body = [
        html! { h1 { (title) } },
        summary(map, subject, &rows, groups.verdict(map)).await,
        pictures::pictures(map, &groups, &rows),
        cards::cards(&rows).await,
        cross_table::cross_table(&rows),
        misfits::misfits(&rows, centers),
        search::search(&rows).await,
        provenance(map, subject.preset),
    ];
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta http-equiv="Content-Security-Policy" content=(POLICY);
            title { (title) }
            style { (PreEscaped(include_str!("report.css"))) }
            main { @for part in body { (part) } }
        }
    };
    Ok(page.into_string())
}

async fn summary(map: &TrainedMap, subject: &Subject<'_>, rows: &Rows<'_>, verdict: Note) -> Markup {
    let size = format!("{} and {}", counted(rows.count(), "row"), counted(map.data.dims(), "feature"));
    let mut warnings = map.data.notes.clone();
    warnings.retain(|note| note.is_warning);
    if map.step < subject.end {
        let step = format!(
            "{} {} of {}",
            subject.preset.algorithm.step_name,
            with_commas(map.step as usize),
            with_commas(subject.end as usize)
        );
        warnings.push(Note::new(format!("The map had not finished: it was at {step}.")));
    } else {
        warnings.extend(diagnose(map, &subject.preset.values_at(map.step)).await);
    }
    html! {
        p.muted { (size) ", mapped by: " (subject.preset.algorithm.name) "." }
        p.verdict { (verdict.text) }
        @if let Some(agreement) = subject.agreement { p { (agreement) } }
        @for warning in warnings { p.warning { (warning.text) } }
    }
}

/// The text of the preset, without any table that it carries.
fn without_table(preset: &Preset) -> String {
    let alone = preset.alone();
    let emptied = alone.carried_table().and_then(|_| alone.with("table=&reading=").ok());
    emptied.unwrap_or(alone).to_string()
}

fn provenance(map: &TrainedMap, preset: &Preset) -> Markup {
    let notes = map.data.notes.iter().filter(|note| !note.is_warning);
    let content = html! {
        ul { @for note in notes { li { (note.text) } } }
        p { "Made with Topodrape. On the same data, this preset gives the same map:" }
        p { code { (without_table(preset)) } }
    };
    section("How it was made", content)
}
