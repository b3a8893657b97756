//! Finds the groups (clusters) among a map's rows. docs/groups.md describes the method and its weaknesses.
//!
//! Each unit starts as its own group (`start`). Groups that are close and have many links between them join
//! first (`joining`), unless the rows thin out between them (`apart`). If everything joins into one group,
//! `silhouette` picks the best split.

pub mod agreement;
mod apart;
pub mod climb;
mod group;
mod joining;
mod silhouette;
mod start;
#[cfg(test)]
mod tests;

use super::winners::{placed_points, placed_units};
use crate::error::counted;
use crate::map::merge_tree::MergeTree;
use crate::map::options::Grouping;
use crate::map::{TrainedMap, cached};
use crate::note::Note;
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
    let spread = start::spread_few_values(&points).await;
    let start::Start { leaves, hits, groups, links } = start::start(centers, &spread, &units).await;
    let (joins, found) = joining::join_all(&spread, groups, links).await;
    let mut tree = MergeTree { leaves, hits, joins, found, best_split: None };
    if found == 1 {
        tree.best_split = silhouette::best_split(&tree, &points, &units).await;
    }
    Some(Rc::new(tree))
}

impl Groups {
    /// Tells the user whether these groups were found in the data, or are only a split of it.
    pub fn verdict(&self, map: &TrainedMap) -> Note {
        let shown = counted(self.count, "group");
        let Some(tree) = &self.tree else {
            let text = format!(
                "Hill-climbing gives {shown}. This method finds several groups even in data that has none."
            );
            return Note::new(text).with_fix("Test for real groups", "grouping=valleys");
        };
        if map.cut.groups == 0 || (self.count == tree.found && self.count > 1) {
            return finding(tree, map.data.dims());
        }
        let limit = if self.count < map.cut.groups { ", the most that this map allows" } else { "" };
        let found = match tree.found {
            1 => "There are no clear groups, so this is a split and not a finding.".into(),
            found => format!("The rows fall into {found} clear groups."),
        };
        Note::new(format!("Cut into {shown}{limit}. {found}")).with_fix("Find the count", "groups=0")
    }
}

fn finding(tree: &MergeTree, dims: usize) -> Note {
    match (tree.found, tree.best_split) {
        (1, Some(count)) => Note::new("No clear groups: the rows do not thin out between any two parts.")
            .with_fix(format!("Show the best split, into {count}"), format!("groups={count}")),
        (1, None) => Note::new("No clear groups."),
        (count, _) if dims == 1 => {
            Note::new(format!("Found {count} groups. In a single column, such gaps often arise by chance."))
        }
        (count, _) => Note::new(format!("Found {count} groups, with few rows between them.")),
    }
}
