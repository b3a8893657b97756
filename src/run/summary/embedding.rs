//! The summary of an embedding.

use super::ending::Ending;
use super::offers::Summary;
use crate::analysis::Effort;
use crate::analysis::quality::quality;
use crate::error::counted;

/// The number of nearest neighbors that the sentence speaks of. It is smaller if there are few points.
const NEIGHBORS: usize = 10;
const FEW_NEIGHBORS: f64 = 5.0;
const LOW_PERPLEXITY: f64 = 2.0;

pub(super) async fn summary(ending: &Ending<'_>) -> Option<Summary> {
    let rnx = quality(&ending.run.map, Effort::Live).await?.rnx;
    let k = NEIGHBORS.min(rnx.len().div_ceil(2));
    // This solves the definition of R_NX(K) for Q(K), the share of the K nearest neighbors that are kept.
    let others = (rnx.len() + 1) as f64;
    let share = (rnx.get(k.checked_sub(1)?)? * (others - k as f64) + k as f64) / others;
    let mut summary = Summary::new(format!(
        "On average, the map keeps {} of a {}'s {} beside it.",
        roughly(share * k as f64),
        ending.item(),
        counted(k, "nearest neighbor")
    ));

    let shortcuts = ending.measure("shortcuts").unwrap_or(0.0) as usize;
    if shortcuts > 0 {
        summary.text += &format!(" The graph has {} across the sheet.", counted(shortcuts, "short circuit"));
    }
    match ending.number("neighbors") {
        Some(neighbors) if shortcuts > 0 && neighbors > FEW_NEIGHBORS => {
            let fewer = (neighbors / 4.0).round().max(FEW_NEIGHBORS);
            let join = if ending.setting("join").is_some() { "&join=yes" } else { "" };
            summary.offer("Link fewer neighbors", format!("neighbors={fewer}{join}"));
        }
        Some(neighbors)
            if 8.0 * neighbors <= ending.run.map.model.embedded_nodes() as f64 && neighbors < 30.0 =>
        {
            summary.offer("Link four times the neighbors", format!("neighbors={}", 4.0 * neighbors));
        }
        _ => {}
    }
    if ending.number("perplexity").is_some_and(|perplexity| perplexity > 2.0 * LOW_PERPLEXITY) {
        summary.offer("Use a very low perplexity", format!("perplexity={LOW_PERPLEXITY}"));
    }
    if ending.word("color") != Some("false") {
        summary.offer("Color the false neighbors", "color=false");
    }
    ending.offer_comparison(&mut summary, [("pca", "PCA"), ("tsne", "t-SNE")]);
    Some(summary)
}

fn roughly(count: f64) -> String {
    if count <= 0.5 { "fewer than 1".into() } else { format!("about {count:.0}") }
}
