//! The order in which a map's units join into groups, until one group is left. The tree can be cut at any
//! number of groups.

use crate::numeric::order::{ascending, places};
use serde::{Deserialize, Serialize};

/// Saved maps store this tree, so its fields are part of the file format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MergeTree {
    /// The starting group of each unit.
    pub leaves: Vec<usize>,
    /// The number of rows that each unit wins.
    pub hits: Vec<usize>,
    /// The joins in order. In each pair, the second group joins the first, which keeps its number.
    pub joins: Vec<[usize; 2]>,
    /// The number of groups that tested as separate. 1 means that there are no clear groups.
    pub found: usize,
    /// If there are no clear groups, the number of groups that splits the rows best.
    pub best_split: Option<usize>,
    /// The number of groups that each resample of the rows gave. It is empty in maps that earlier releases saved.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub resampled: Vec<usize>,
}

/// A branch of the tree, which is one group over a range of cuts.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Branch {
    /// The smallest and the largest number of groups at which this branch is a group.
    pub counts: (usize, usize),
    /// The number of rows in the branches that are laid out before this one.
    pub offset: usize,
    pub rows: usize,
    /// One of the branch's units.
    pub unit: usize,
}

impl MergeTree {
    pub fn most_groups(&self) -> usize {
        self.joins.len() + 1
    }

    /// For each starting group, returns the group that it has joined when `count` groups are left.
    fn roots(&self, count: usize) -> Vec<usize> {
        let mut roots: Vec<usize> = (0..self.most_groups()).collect();
        let made = &self.joins[..self.most_groups().saturating_sub(count.max(1))];
        for &[first, second] in made.iter().rev() {
            roots[second] = roots[first];
        }
        roots
    }

    fn rows_under(&self, roots: &[usize]) -> Vec<usize> {
        let mut rows = vec![0; roots.len()];
        for (&leaf, hits) in self.leaves.iter().zip(&self.hits) {
            rows[roots[leaf]] += hits;
        }
        rows
    }

    /// Returns the group of each unit when `count` groups are left. Groups are numbered from 0, largest
    /// first.
    pub fn cut(&self, count: usize) -> Vec<usize> {
        let roots = self.roots(count);
        let falling: Vec<f64> = self.rows_under(&roots).iter().map(|&rows| -(rows as f64)).collect();
        let numbers = places(&ascending(&falling));
        self.leaves.iter().map(|&leaf| numbers[roots[leaf]]).collect()
    }

    /// Returns the branches at the top of the tree, down to `most` groups. The larger part of each split
    /// comes first.
    pub fn branches(&self, most: usize) -> Vec<Branch> {
        let most = most.min(self.most_groups());
        let branch = |root: usize, first: usize, offset: usize, rows: usize| {
            let unit = self.leaves.iter().position(|&leaf| leaf == root).unwrap_or(0);
            Branch { counts: (first, most), offset, rows, unit }
        };
        let mut branches = vec![branch(self.roots(1)[0], 1, 0, self.hits.iter().sum())];
        let mut branch_of_root = vec![0; self.most_groups()];
        for (count, &[first, second]) in (2..=most).zip(self.joins.iter().rev()) {
            let parent = &mut branches[branch_of_root[first]];
            parent.counts.1 = count - 1;
            let mut offset = parent.offset;
            let rows = self.rows_under(&self.roots(count));
            for root in if rows[first] >= rows[second] { [first, second] } else { [second, first] } {
                branch_of_root[root] = branches.len();
                branches.push(branch(root, count, offset, rows[root]));
                offset += rows[root];
            }
        }
        branches
    }

    /// Returns whether this is a valid tree over `units` units, in which every starting group has rows.
    pub fn is_sound(&self, units: usize) -> bool {
        let count = self.most_groups();
        let mut is_left = vec![true; count];
        for &[first, second] in &self.joins {
            if first == second || first.max(second) >= count || !is_left[first] || !is_left[second] {
                return false;
            }
            is_left[second] = false;
        }
        self.leaves.len() == units
            && self.hits.len() == units
            && self.leaves.iter().all(|&leaf| leaf < count)
            && self.hits.iter().try_fold(0usize, |sum, &hits| sum.checked_add(hits)).is_some()
            && !self.rows_under(&self.roots(count)).contains(&0)
            && self
                .best_split
                .iter()
                .chain([&self.found])
                .chain(&self.resampled)
                .all(|cut| (1..=count).contains(cut))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tree() -> MergeTree {
        let joins = vec![[2, 3], [0, 1], [0, 2]];
        MergeTree {
            leaves: vec![0, 1, 2, 3, 3],
            hits: vec![1, 2, 3, 4, 0],
            joins,
            found: 2,
            best_split: None,
            resampled: Vec::new(),
        }
    }

    #[test]
    fn a_cut_undoes_the_last_joins_and_numbers_the_groups_by_size() {
        assert_eq!(tree().cut(1), [0, 0, 0, 0, 0]);
        assert_eq!(tree().cut(2), [1, 1, 0, 0, 0]);
        assert_eq!(tree().cut(3), [2, 1, 0, 0, 0]);
        assert_eq!(tree().cut(9), [3, 2, 1, 0, 0]);
    }

    #[test]
    fn each_branch_lies_within_its_parent() {
        let laid_out: Vec<_> = tree().branches(3).iter().map(|it| (it.counts, it.offset, it.rows)).collect();
        assert_eq!(
            laid_out,
            [((1, 1), 0, 10), ((2, 3), 0, 7), ((2, 2), 7, 3), ((3, 3), 7, 2), ((3, 3), 9, 1)]
        );
    }

    #[test]
    fn a_group_cannot_join_twice() {
        assert!(tree().is_sound(5));
        assert!(!tree().is_sound(6));
        assert!(!MergeTree { joins: vec![[2, 3], [0, 3], [0, 2]], ..tree() }.is_sound(5));
        assert!(!MergeTree { found: 5, ..tree() }.is_sound(5));
    }
}
