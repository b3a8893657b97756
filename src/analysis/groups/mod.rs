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

use super::winners::{placed_points, placed_units, units_of};
use crate::map::merge_tree::MergeTree;
use crate::map::options::Grouping;
use crate::map::{TrainedMap, cached};
use crate::numeric::matrix::Matrix;
use sample::Sample;
use std::rc::Rc;

pub struct Groups {
    /// The group of each unit, numbered from 0. If the map has no units, this is the group of each training row.
    pub labels: Vec<usize>,
    pub count: usize,
    /// The merge tree that the groups were cut from. It is `None` for hill-climbing.
    pub tree: Option<Rc<MergeTree>>,
}

/// Finds the groups by the method that the map's options select. Returns `None` if the map has neither units
/// nor the rows of a table.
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

/// Whether the map is an embedding of a table without units, so that its groups come from the rows alone.
pub fn groups_rows(map: &TrainedMap) -> bool {
    map.model.centers.is_none() && map.data.has_rows() && map.data.distribution().is_none()
}

/// For a map that [`groups_rows`], returns the training row that stands for each of the `points`. The first
/// `known` points must be the training points, and the others take their nearest training row.
pub async fn nearest_rows(map: &TrainedMap, points: &Matrix, known: usize) -> Vec<usize> {
    let new = points.select(&(known..points.rows()).collect::<Vec<_>>());
    let nearest = if new.rows() > 0 { units_of(&map.data.points, &new).await } else { Vec::new() };
    (0..known).chain(nearest).collect()
}

async fn grow(map: &TrainedMap) -> Option<Rc<MergeTree>> {
    let centers = map.model.centers.as_ref().filter(|centers| centers.rows() > 0);
    if centers.is_none() && !groups_rows(map) {
        return None;
    }
    let points = placed_points(map).await;
    let (start, units) = if let Some(centers) = centers {
        let units = placed_units(map, centers, &points).await;
        (start::from_units(centers, &points, &units).await, units)
    } else {
        (start::from_rows(&points).await, (0..points.rows()).collect())
    };
    let leaves: Vec<usize> = units.iter().map(|&unit| start.leaves[unit]).collect();
    let sample = Sample::of(&points, &leaves, &map.data.scaling).await;
    let mut tree = resampling::typical_tree(&sample, start).await;
    if tree.found == 1 {
        tree.best_split = silhouette::best_split(&tree, &points, &units).await;
    }
    Some(Rc::new(tree))
}
