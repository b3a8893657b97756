//! Reports t-SNE's cost as a measure of the map.

use crate::analysis::nodes::EmbeddedNodes;
use crate::embedding::merged::Kernel;
use crate::embedding::neighborhoods::Neighborhoods;
use crate::embedding::objective::Objective;
use crate::embedding::tsne::divergence::divergence;
use crate::map::TrainedMap;
use crate::model::Measure;

pub const KEY: &str = "divergence";

pub async fn measure(map: &TrainedMap) -> Option<Measure> {
    let Some(Objective::Tsne { perplexity, random_ties, search, .. }) = map.model.objective else {
        return None;
    };
    // We skip step 0, where the search for neighbors would delay the first picture.
    let nodes = EmbeddedNodes::of(map).await.filter(|_| map.step > 0)?;
    let p =
        nodes.merged.affinities(Kernel::Gaussian { perplexity }, Neighborhoods { search, random_ties }).await;
    Some(Measure::new(KEY, "Divergence (KL)", divergence(&p, &nodes.single_positions()).await))
}
