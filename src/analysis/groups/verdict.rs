//! Tells the user whether the groups were found in the data, and how sure their number is.

use super::Groups;
use crate::error::counted;
use crate::map::TrainedMap;
use crate::map::merge_tree::MergeTree;
use crate::note::Note;

impl Groups {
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
        let found = match (tree.found, rivals(tree).is_empty()) {
            (_, false) => probably(tree),
            (1, true) => "There are no clear groups, so this is a split and not a finding.".into(),
            (found, true) => format!("The rows fall into {found} clear groups."),
        };
        Note::new(format!("Cut into {shown}{limit}. {found}")).with_fix("Find the count", "groups=0")
    }
}

fn finding(tree: &MergeTree, dims: usize) -> Note {
    let rivals = rivals(tree);
    if !rivals.is_empty() {
        let note = Note::new(probably(tree) + &support(tree));
        let offer = |note: Note, &count: &usize| {
            note.with_fix(format!("Show {}", counted(count, "group")), format!("groups={count}"))
        };
        return rivals.iter().filter(|&&count| count > 1 && rivals.len() <= 2).fold(note, offer);
    }
    match (tree.found, tree.best_split) {
        (1, Some(count)) => Note::new("No clear groups: the rows do not thin out between any two parts.")
            .with_fix(format!("Show the best split, into {count}"), format!("groups={count}")),
        (1, None) => Note::new("No clear groups."),
        (count, _) if dims == 1 => {
            Note::new(format!("Found {count} groups. In a single column, such gaps often arise by chance."))
        }
        (count, _) => {
            Note::new(format!("Found {count} groups, with few rows between them.{}", support(tree)))
        }
    }
}

/// Returns the other plausible numbers of groups, in ascending order. A single dissenting resample is ignored.
fn rivals(tree: &MergeTree) -> Vec<usize> {
    let mut others: Vec<usize> =
        tree.resampled.iter().copied().filter(|&count| count != tree.found).collect();
    if others.len() < 2 {
        return Vec::new();
    }
    others.sort_unstable();
    let repeated: Vec<usize> =
        others.chunk_by(|a, b| a == b).filter(|run| run.len() > 1).map(|run| run[0]).collect();
    if repeated.is_empty() { others } else { repeated }
}

fn probably(tree: &MergeTree) -> String {
    let others = match rivals(tree)[..] {
        [] => String::new(),
        [only] => format!("; {only} is also plausible"),
        [first, second] => format!("; {first} and {second} are also plausible"),
        [first, .., last] => {
            format!("; any number from {} to {} is plausible", first.min(tree.found), last.max(tree.found))
        }
    };
    format!("Probably {}{others}.", counted(tree.found, "group"))
}

/// A sentence to append, which says how often the resamples gave the number that was found.
fn support(tree: &MergeTree) -> String {
    let same = tree.resampled.iter().filter(|&&count| count == tree.found).count();
    match tree.resampled.len() {
        0 => String::new(),
        all => format!(" Of {all} resamples of the rows, {same} gave {}.", counted(tree.found, "group")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(found: usize, resampled: &[usize]) -> Note {
        let resampled = resampled.to_vec();
        finding(
            &MergeTree { leaves: vec![], hits: vec![], joins: vec![], found, best_split: None, resampled },
            4,
        )
    }

    #[test]
    fn a_count_is_only_probable_if_several_resamples_differ() {
        assert!(verdict(3, &[3, 3, 3, 2]).text.starts_with("Found 3 groups"));
        assert_eq!(verdict(3, &[]).text, "Found 3 groups, with few rows between them.");
        let unsure = verdict(3, &[3, 3, 2, 3, 2, 5]);
        assert_eq!(
            unsure.text,
            "Probably 3 groups; 2 is also plausible. Of 6 resamples of the rows, 3 gave 3 groups."
        );
        assert_eq!(unsure.fixes[0].changes, "groups=2");
        assert!(verdict(9, &[9, 9, 7, 8, 12]).text.contains("any number from 7 to 12"));
    }
}
