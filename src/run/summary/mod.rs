//! Says in a sentence how a run ended, and offers things to try next. Each family of methods has a file that
//! writes the sentence from the map's measures, and lists its offers with the most useful first.

mod embedding;
mod ending;
mod lattice;
mod offers;
mod quantizer;
#[cfg(test)]
mod tests;
mod twist;

use super::snapshot::Snapshot;
use crate::analysis::diagnosis::diagnose;
use crate::analysis::measures::full_measures;
use crate::error::Fix;
use ending::Ending;
pub use offers::{Offer, Summary};

const MOST_OFFERS: usize = 3;

/// Returns `None` for a run that has not finished, or whose map was saved without its rows.
pub async fn summary(run: &Snapshot) -> Option<Summary> {
    let Snapshot { map, preset, values, .. } = run;
    if !run.is_finished || !map.data.has_rows() {
        return None;
    }
    let ending = Ending { run, measures: full_measures(map).await };
    let mut faults = diagnose(map, values).await;
    let mut summary = if preset.algorithm.capabilities.embeds() {
        embedding::summary(&ending).await?
    } else if let Some(twisted) = twist::summary(&ending).await {
        // The diagnosis names a folded lattice first, and this summary has said that already.
        faults = faults.split_off(faults.len().min(1));
        twisted
    } else if map.model.lattice.is_some() {
        lattice::summary(&ending)?
    } else {
        quantizer::summary(&ending)?
    };

    let mut remedies = Vec::new();
    for fault in faults {
        summary.text = format!("{} {}", summary.text, fault.text);
        summary.is_warning = true;
        remedies
            .extend(fault.fixes.into_iter().map(|Fix { label, changes }| Offer::Change { label, changes }));
    }
    summary.offer("Try another seed", format!("seed={}", map.seed + 1));
    for offer in remedies.into_iter().chain(std::mem::take(&mut summary.offers)) {
        let is_valid = match &offer {
            Offer::Change { changes, .. } => preset.changed(changes).is_ok(),
            Offer::Seek { .. } => true,
        };
        if is_valid && summary.offers.len() < MOST_OFFERS && !summary.offers.contains(&offer) {
            summary.offers.push(offer);
        }
    }
    Some(summary)
}
