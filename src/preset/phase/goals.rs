//! The goal of a phase diagram whose preset sets none, and goals in words.

use crate::algorithms::Output;
use crate::lattice::Lattice;
use crate::preset::goal::Condition;
use crate::preset::single::Preset;

pub const FOLDED_SHARE: &str = "folded_share";
pub const NO_FOLDS: &str = "folded_share=0";
/// The goal of embeddings, and the last resort when methods of different kinds are compared.
pub const TRUSTWORTHY: &str = "trustworthiness>=0.95";

fn is_lattice(run: &Preset) -> bool {
    run.algorithm.capabilities.output == Output::Lattice
}

/// Whether a completed run can fold, which takes a lattice with cells on two-dimensional data.
pub fn can_fold(run: &Preset) -> bool {
    let has_cells = || !run.has_fixed_lattice() || Lattice::read(&run.values).triangles().next().is_some();
    is_lattice(run) && run.facts.is_some_and(|facts| facts.dims == 2) && has_cells()
}

/// The usual goals that suit all of the completed `runs`. The first is the default.
pub fn usual_goals(runs: &[Preset]) -> Vec<&'static str> {
    let has_own_units = runs.iter().all(|run| !run.algorithm.capabilities.embeds());
    let goals = [
        (NO_FOLDS, runs.iter().all(can_fold)),
        ("topographic_error<=0.05", runs.iter().all(is_lattice)),
        ("dead_units=0", has_own_units),
        (TRUSTWORTHY, !has_own_units),
    ];
    goals.into_iter().filter(|(_, suits)| *suits).map(|(goal, _)| goal).collect()
}

/// Says what a passing run has, as in "no folds" or "distortion below 0.01".
pub fn in_words(conditions: &[Condition]) -> String {
    let phrase = |Condition { key, relation, bound }: &Condition| {
        let measure = key.replace('_', " ");
        match (key.as_str(), *relation) {
            (FOLDED_SHARE, "=" | "<=") if *bound == 0.0 => "no folds".into(),
            ("dead_units" | "shortcuts", "=" | "<=") if *bound == 0.0 => format!("no {measure}"),
            (_, "<=") => format!("{measure} at most {bound}"),
            (_, ">=") => format!("{measure} at least {bound}"),
            (_, "<") => format!("{measure} below {bound}"),
            (_, ">") => format!("{measure} above {bound}"),
            _ => format!("{measure} exactly {bound}"),
        }
    };
    conditions.iter().map(phrase).collect::<Vec<_>>().join(" and ")
}
