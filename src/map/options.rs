//! Options for the analysis of a trained map. They never affect training.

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
    /// The options of a method that has a lattice.
    pub struct Options {
        /// The kernel radius for the density estimate of a method that learns no radii. With 0, the best
        /// radius is searched for. For a table, the radius is a multiple of the data's spread.
        common_radius: f64 = Number(0.0) => { label: "Common radius", symbol: "σ", zero: Zero::Automatic("the radius that fits best"), limits: (0.0, 1000.0), slider: Some((0.0, 0.5)), needs_rows: true }
        /// Fits the density estimate to the data by expectation-maximization. The centers do not move, so the
        /// map stays ordered.
        refit: Refit = Word("none") => { label: "Refit the density", needs_rows: true }
        /// How units are put into groups. Valleys separates two groups only where few rows lie between them.
        /// Hill-climbing makes a group of every peak of the density, even a peak that arose by chance.
        grouping: Grouping = Word("valleys") => { label: "Grouping" }
        /// Which neighbor a unit follows in hill-climbing. Both rules find the same peaks, but the paper's
        /// rule can jump across a valley.
        climb: Climb = Word("nearest-higher") => { label: "Hill-climbing rule", when: WHILE_CLIMBING, selects: true }
        /// How many lattice neighbors each unit compares itself with in hill-climbing. With 0, the value
        /// comes from the longest range over which the number of groups stays the same.
        climb_k: usize = Number(0.0) => { label: "Hill-climbing reach", symbol: "k", zero: Zero::Automatic("from the longest range with the same number of groups"), limits: (0.0, 2000.0), slider: Some((0.0, 400.0)), when: WHILE_CLIMBING, selects: true }
    }
}

params! {
    /// The options of any method that has units.
    pub struct Cut {
        /// The number of groups to cut the merge tree into. With 0, the number is found from the data.
        groups: usize = Number(0.0) => {
            label: "Groups", zero: Zero::Automatic("found from the data"), limits: (0.0, 600.0), slider: Some((0.0, 20.0)), when: Some(("grouping", &["valleys"])), selects: true
        }
    }
}
