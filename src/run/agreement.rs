//! Measures how much a map's groups depend on its seed, by training two more maps with other seeds.

use super::trainer::Trainer;
use crate::analysis::groups::agreement::adjusted_rand_index;
use crate::analysis::groups::groups;
use crate::analysis::winners::{placed_points, units_of};
use crate::error::{Error, Result};
use crate::map::TrainedMap;
use crate::preset::Preset;
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Agreement {
    /// The map's own seed, and the two others.
    pub seeds: Vec<u64>,
    /// The number of groups that each seed gives.
    pub counts: Vec<usize>,
    /// The mean adjusted Rand index over the three pairs of maps.
    pub index: f64,
    pub in_words: String,
}

/// The other two maps learn from the same rows as `map`, and for the same number of steps.
pub async fn agreement(preset: &Preset, map: &TrainedMap, is_finished: bool) -> Result<Agreement> {
    if !map.data.has_rows() || map.data.moves() {
        return Err(Error::new("Comparing seeds needs the map's rows, and data that does not move."));
    }
    // Flipping bits keeps a seed within its limits.
    let seeds = vec![map.seed, map.seed ^ 2, map.seed ^ 4];
    let mut maps = vec![map.clone()];
    for seed in &seeds[1..] {
        let mut other = preset.alone();
        other.values.set("seed", (*seed as f64).into());
        let mut trainer = Trainer::start(&other, map.data.clone()).await?;
        trainer
            .run_to(&other.edits, if is_finished { u64::MAX } else { map.step }, "Training with another seed")
            .await;
        trainer.failure.clone().map_or(Ok(()), Err)?;
        maps.push(other.trained_map(map.data.clone(), trainer.model(), trainer.step()));
    }
    let mut counts = Vec::new();
    let mut labels = Vec::new();
    for map in &maps {
        let (Some(centers), Some(groups)) = (&map.model.centers, groups(map).await) else {
            return Err(Error::new("This run has no units, and so no groups to compare."));
        };
        let units = units_of(centers, &*placed_points(map).await).await;
        labels.push(units.iter().map(|&unit| groups.labels[unit]).collect::<Vec<_>>());
        counts.push(groups.count);
    }
    let pairs = [(0, 1), (0, 2), (1, 2)];
    let index = pairs.iter().map(|&(a, b)| adjusted_rand_index(&labels[a], &labels[b])).sum::<f64>() / 3.0;
    let ignores_seed = maps.iter().all(|other| other.model.matches(&map.model));
    let in_words = if ignores_seed { SEED_UNUSED.into() } else { in_words(&counts, index) };
    Ok(Agreement { seeds, counts, index, in_words })
}

const SEED_UNUSED: &str =
    "With these settings the seed does not affect the map, so other seeds cannot confirm the groups.";

fn in_words(counts: &[usize], index: f64) -> String {
    if counts == [1, 1, 1] {
        return "All three seeds give one group.".into();
    }
    let judgment = match index {
        0.9.. => "They agree closely",
        0.7.. => "They mostly agree",
        _ => "They disagree, so do not rely on these groups",
    };
    format!(
        "Three seeds give {}, {} and {} groups. {judgment}: the adjusted Rand index is {index:.2}, where 1 means identical groups.",
        counts[0], counts[1], counts[2]
    )
}
