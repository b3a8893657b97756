//! Choices about how a trained map is read. They never affect its training.

use crate::params::{choices, params};

choices! {
    pub enum Refit {
        None = "none", "None";
        Weights = "weights", "Mixing weights";
        Radii = "radii", "Weights and radii";
    }
}

choices! {
    pub enum Grouping {
        Valleys = "valleys", "Valleys in the rows (ours)";
        Climb = "climb", "Hill-climbing (the paper's)";
    }
}

choices! {
    pub enum Climb {
        NearestHigher = "nearest-higher", "Nearest higher neighbor (ours)";
        Highest = "highest", "Highest neighbor (the paper's)";
    }
}

const WHILE_CLIMBING: Option<(&str, &[&str])> = Some(("grouping", &["climb"]));

params! {
    /// For a lattice.
    pub struct Options {
        /// The kernel radius in the density of a method that has none of its own. 0 searches for the best. For a table, in multiples of its spread.
        common_radius: f64 = Number(0.0) => { label: "Common radius", symbol: "σ", limits: (0.0, 1000.0), slider: Some((0.0, 0.5)), needs_rows: true }
        /// Fits the density to the data by expectation-maximization. The centers stay put, so the map keeps its order.
        refit: Refit = Word("none") => { label: "Refit the density", needs_rows: true }
        /// Valleys keeps groups apart only where the rows thin out. Hill-climbing gives a group for each peak of the density, real or not.
        grouping: Grouping = Word("valleys") => { label: "Grouping" }
        /// Where a unit points when hill-climbing. Both rules find the same tops; the paper's can leap a valley.
        climb: Climb = Word("nearest-higher") => { label: "Hill-climbing rule", when: WHILE_CLIMBING, selects: true }
        /// How many lattice neighbors each unit looks at when hill-climbing. 0 picks the longest plateau.
        climb_k: usize = Number(0.0) => { label: "Hill-climbing reach", symbol: "k", limits: (0.0, 2000.0), slider: Some((0.0, 400.0)), when: WHILE_CLIMBING, selects: true }
    }
}

params! {
    /// For any method with units.
    pub struct Cut {
        /// Cuts the merge tree into this many groups. 0 finds the count.
        groups: usize = Number(0.0) => {
            label: "Groups", limits: (0.0, 600.0), slider: Some((0.0, 20.0)), when: Some(("grouping", &["valleys"])), selects: true
        }
    }
}
