use crate::params::{choices, params};

choices! {
    pub enum Yardstick {
        Global = "global", "Mean of all edges";
        Local = "local", "Mean of the winner's edges";
    }
}

choices! {
    pub enum Sign {
        Corrected = "corrected", "Attract (ours)";
        Printed = "printed", "As printed: repel";
    }
}

choices! {
    pub enum Stepping {
        Sweeps = "sweeps", "A sweep";
        Draws = "draws", "One draw";
    }
}

params! {
    pub struct Params {
        /// What one step does. A single draw shows the rule at work, with its numbers. Both choices end in
        /// the same map.
        stepping: Stepping = Word("sweeps") => { label: "One step is", main: true }
        /// The number of sweeps. A sweep visits each node once.
        steps: u64 = Number(100.0) => { label: "Sweeps", counts_steps: true, symbol: "Q", limits: (1.0, 100_000.0), slider: Some((10.0, 1000.0)) }
        /// How far the winner moves toward the drawn point in the first sweep, as a share of the distance.
        rate: f64 = Number(0.5) => { label: "Learning rate", symbol: "α_0", limits: (1e-6, 1.0), slider: Some((0.01, 1.0)), live: true }
        /// The learning rate in the last sweep.
        final_rate: f64 = Number(0.01) => { label: "Final rate", label_suffices: true, symbol: "α_Q", limits: (1e-6, 1.0), slider: Some((0.001, 1.0)), live: true }
        /// The starting width of the neighborhood, in edge lengths. 0 uses 0.3 of the graph's diameter, but
        /// at least 1.5.
        width: f64 = Number(0.0) => { label: "Neighborhood", symbol: "λ_0", zero: Zero::Automatic("0.3 of the graph's diameter, but at least 1.5"), limits: (0.0, 10_000.0), slider: Some((0.0, 40.0)), live: true }
        /// The width of the neighborhood in the last sweep.
        final_width: f64 = Number(1.5) => {
            label: "Final neighborhood", label_suffices: true, symbol: "λ_Q", limits: (0.01, 10_000.0), slider: Some((0.1, 30.0)), live: true, main: true
        }
        /// The edge length that the neighborhood's width is measured in.
        yardstick: Yardstick = Word("global") => { label: "Edge length", symbol: "μ", live: true }
        /// The sign of the update. Sorjamaa and Miche's slides print a minus sign, which pushes the nodes
        /// apart without limit.
        rule: Sign = Word("corrected") => { label: "Rule", live: true }
    }
}
