//! A map's groups as one HTML page that needs nothing else. `rows` is what its sections share.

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
use crate::error::{Error, Result, counted, grouped};
use crate::map::TrainedMap;
use crate::note::Note;
use crate::preset::Preset;
use html::{escaped, section};
use rows::Rows;

pub const NO_GROUPS: &str =
    "A report is about groups of units, and this run has no units. Give it a quantizer.";
/// The page may ask no host for anything.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// What a report says besides the map.
pub struct Subject<'a> {
    /// The name of the data.
    pub title: &'a str,
    pub preset: &'a Preset,
    /// The step at which the run finishes.
    pub end: u64,
    /// How well other seeds agree, if that was asked.
    pub agreement: Option<&'a str>,
}

pub async fn report(map: &TrainedMap, subject: &Subject<'_>) -> Result<String> {
    check_rows(&map.data)?;
    let (Some(centers), Some(groups)) = (&map.model.centers, groups(map).await) else {
        return Err(Error::new(NO_GROUPS));
    };
    let rows = Rows::of(map, centers, &groups).await;
    let title = format!("Groups in {}", escaped(subject.title));
    let body = [
        format!("<h1>{title}</h1>"),
        summary(map, subject, &rows, groups.verdict(map)).await,
        pictures::pictures(map, &groups, &rows),
        cards::cards(&rows).await,
        cross_table::cross_table(&rows),
        misfits::misfits(&rows, centers),
        search::search(&rows).await,
        provenance(map, subject.preset),
    ];
    let style = include_str!("report.css");
    Ok(format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
         <title>{title}</title>\n<style>\n{style}</style>\n<main>\n{}\n</main>\n</html>\n",
        body.join("\n")
    ))
}

async fn summary(map: &TrainedMap, subject: &Subject<'_>, rows: &Rows<'_>, verdict: Note) -> String {
    let size = format!("{} and {}", counted(rows.count(), "row"), counted(map.data.dims(), "feature"));
    let mut html = format!("<p class=\"muted\">{size}, mapped by: {}.</p>", subject.preset.algorithm.name);
    html += &format!("<p class=\"verdict\">{}</p>", escaped(&verdict.text));
    if let Some(agreement) = subject.agreement {
        html += &format!("<p>{}</p>", escaped(agreement));
    }
    let mut warnings = map.data.notes.clone();
    warnings.retain(|note| note.is_warning);
    if map.step < subject.end {
        let step = format!(
            "{} {} of {}",
            subject.preset.algorithm.step_name,
            grouped(map.step as usize),
            grouped(subject.end as usize)
        );
        warnings.push(Note::new(format!("The map had not finished: it was at {step}.")));
    } else {
        warnings.extend(diagnose(map, &subject.preset.values_at(map.step)).await);
    }
    for warning in warnings {
        html += &format!("<p class=\"warning\">{}</p>", escaped(&warning.text));
    }
    html
}

fn provenance(map: &TrainedMap, preset: &Preset) -> String {
    let notes = map.data.notes.iter().filter(|note| !note.is_warning);
    let items: String = notes.map(|note| format!("<li>{}</li>", escaped(&note.text))).collect();
    let preset = escaped(&preset.alone().to_string());
    let made = format!(
        "<p>Made with Topodrape. On the same data, this preset gives the same map:</p><p><code>{preset}</code></p>"
    );
    section("How it was made", &format!("<ul>{items}</ul>{made}"))
}
