//! Repeats the clustering on resamples of the rows, so that the result does not hang on a few of them.

use super::agreement::weighted_rand_index;
use super::joining::join_all;
use super::sample::Sample;
use super::start::Start;
use crate::map::merge_tree::MergeTree;
use crate::numeric::order::largest;
use crate::numeric::random::{Purpose, Stream};
use crate::numeric::task::{report, work};

const RESAMPLES: usize = 20;
/// Each resample leaves out one row in this many.
const ONE_IN: usize = 10;

/// Grows one tree from the whole sample, and one from each resample. Among the trees that find the median
/// number of groups, returns the one whose groups agree best with those of all the trees.
pub async fn typical_tree(sample: &Sample, start: Start) -> MergeTree {
    let rows = sample.leaves.len();
    let mut hits = vec![0; start.means.rows()];
    for &leaf in &sample.leaves {
        hits[leaf] += 1;
    }
    let mut random = Stream::new(2, Purpose::Measurement);
    let mut trees = Vec::new();
    for round in 0..=RESAMPLES {
        let left_out = if round == 0 { 0 } else { rows / ONE_IN };
        let is_kept: Vec<bool> = random.permutation(rows).iter().map(|&rank| rank >= left_out).collect();
        let (joins, found) = join_all(sample, &is_kept, &start.means).await;
        let leaves = (0..hits.len()).collect();
        trees.push(MergeTree {
            leaves,
            hits: hits.clone(),
            joins,
            found,
            best_split: None,
            resampled: Vec::new(),
        });
        report("Joining groups", round, RESAMPLES);
    }
    let resampled = trees[1..].iter().map(|tree| tree.found).collect();
    let typical = most_typical(&trees).await;
    MergeTree { leaves: start.leaves, hits: start.hits, resampled, ..trees.swap_remove(typical) }
}

async fn most_typical(trees: &[MergeTree]) -> usize {
    let mut counts: Vec<usize> = trees.iter().map(|tree| tree.found).collect();
    counts.sort_unstable();
    let median = counts[counts.len() / 2];
    let cuts: Vec<Vec<usize>> = trees.iter().map(|tree| tree.cut(tree.found)).collect();
    let mut scores = Vec::new();
    for (at, tree) in trees.iter().enumerate().filter(|(_, tree)| tree.found == median) {
        scores.push((at, cuts.iter().map(|other| weighted_rand_index(&cuts[at], other, &tree.hits)).sum()));
        work(100 * cuts.len() * tree.hits.len()).await;
    }
    largest(scores.into_iter()).unwrap_or(0)
}
