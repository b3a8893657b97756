//! Measures the agreement between two groupings of the same rows.

use std::collections::BTreeMap;

/// The adjusted Rand index of Hubert and Arabie (1985). It is 1 for identical groupings, and about 0 for
/// unrelated ones.
pub fn adjusted_rand_index(first: &[usize], second: &[usize]) -> f64 {
    weighted_rand_index(first, second, &vec![1; first.len()])
}

/// The adjusted Rand index of two groupings of units, in which each unit stands for its `hits` rows.
pub fn weighted_rand_index(first: &[usize], second: &[usize], hits: &[usize]) -> f64 {
    let in_both = pairs_alike(first.iter().zip(second).map(|(&a, &b)| (a, b)), hits);
    let in_first = pairs_alike(first.iter().map(|&a| (a, 0)), hits);
    let in_second = pairs_alike(second.iter().map(|&b| (0, b)), hits);
    let by_chance = in_first * in_second / pairs(hits.iter().sum());
    let most = (in_first + in_second) / 2.0;
    if in_both == most { 1.0 } else { (in_both - by_chance) / (most - by_chance) }
}

fn pairs(count: usize) -> f64 {
    count as f64 * (count as f64 - 1.0) / 2.0
}

fn pairs_alike(labels: impl Iterator<Item = (usize, usize)>, hits: &[usize]) -> f64 {
    let mut counts = BTreeMap::new();
    for (label, hits) in labels.zip(hits) {
        *counts.entry(label).or_insert(0usize) += hits;
    }
    counts.into_values().map(pairs).sum()
}
