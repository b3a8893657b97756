//! Finds the groups (clusters) among a map's rows. docs/groups.md describes the method and its weaknesses.
//!
//! Each unit starts as its own group (`start`), and each row is linked to its nearest rows (`sample`). Groups
//! that are close and have many links between them join first (`joining`), unless the rows thin out between
//! them (`apart`). The top of the tree gives the number of groups (`count`). The joining is repeated on
//! resamples of the rows (`resampling`), which also tell how sure the number is (`verdict`). If everything
//! joins into one group, `silhouette` picks the best split.

pub mod agreement;
mod apart;
pub mod climb;
mod count;
mod discrete;
mod group;
mod joining;
mod resampling;
mod sample;
mod silhouette;
mod start;
#[cfg(test)]
mod tests;
mod verdict;

use super::winners::{placed_points, placed_units};
use crate::map::merge_tree::MergeTree;
use crate::map::options::Grouping;
use crate::map::{TrainedMap, cached};
use sample::Sample;
use std::rc::Rc;

pub struct Groups {
    /// The group of each unit, numbered from 0.
    pub labels: Vec<usize>,
    pub count: usize,
    /// The merge tree that the groups were cut from. It is `None` for hill-climbing.
    pub tree: Option<Rc<MergeTree>>,
}

/// Finds the groups by the method that the map's options select. Returns `None` if the map has no units.
pub async fn groups(map: &TrainedMap) -> Option<Groups> {
    if map.options.grouping == Grouping::Climb {
        let found = climb::clusters(map).await?;
        return Some(Groups { count: found.tops.len(), labels: found.labels, tree: None });
    }
    let tree = merge_tree(map).await?;
    let count = match map.cut.groups {
        0 => tree.found,
        chosen => chosen.min(tree.most_groups()),
    };
    Some(Groups { labels: tree.cut(count), count, tree: Some(tree) })
}

pub async fn merge_tree(map: &TrainedMap) -> Option<Rc<MergeTree>> {
    cached(&map.analyses.merge_tree, grow(map)).await
}

async fn grow(map: &TrainedMap) -> Option<Rc<MergeTree>> {
    let centers = map.model.centers.as_ref().filter(|centers| centers.rows() > 0)?;
    let points = placed_points(map).await;
    let units = placed_units(map, centers, &points).await;
    let start = start::from_units(centers, &points, &units).await;
    let leaves: Vec<usize> = units.iter().map(|&unit| start.leaves[unit]).collect();
    let sample = Sample::of(&points, &leaves).await;
    let mut tree = resampling::typical_tree(&sample, start).await;
    if tree.found == 1 {
        tree.best_split = silhouette::best_split(&tree, &points, &units).await;
    }
    Some(Rc::new(tree))
}
