//! Answers that explain an embedding: its weights and forces, its faults, and its distances.

use super::floats::Floats;
use super::question::Answer;
use crate::analysis::{self, forces::forces};
use crate::map::TrainedMap;

pub async fn weights(map: &TrainedMap, node: usize) -> Option<Answer> {
    let model = &map.model;
    let (neighbors, forces) = match &model.weights {
        Some(weights) if node < model.graph.as_ref()?.nodes => (weights.of(node), None),
        _ => forces(map, node).await.map(|it| (it.neighbors, Some([it.pull, it.push])))?,
    };
    let (neighbors, weights): (Vec<_>, Vec<_>) = neighbors.into_iter().unzip();
    Some(Answer::Weights {
        node,
        neighbors: Floats::indices(&neighbors),
        weights: Floats::of(&weights),
        forces,
    })
}

pub async fn faults(map: &TrainedMap) -> Option<Answer> {
    let faults = analysis::quality::faults::faults(map).await?;
    Some(Answer::Faults {
        judged: faults.judged,
        false_neighbors: Floats::indices(&faults.false_neighbors),
        missing_neighbors: Floats::indices(&faults.missing_neighbors),
    })
}

pub async fn shepard(map: &TrainedMap) -> Option<Answer> {
    let shepard = analysis::quality::shepard::shepard(map).await?;
    Some(Answer::Shepard {
        in_data: Floats::of(&shepard.in_data),
        in_map: Floats::of(&shepard.in_map),
        correlation: shepard.rank_correlation,
    })
}
