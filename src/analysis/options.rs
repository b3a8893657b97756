//! Choices about how a trained lattice is read. They never affect its training.

use crate::params::params;

params! {
    pub struct Options {
        /// How many lattice neighbors each neuron looks at when hill-climbing. 0 picks the longest plateau.
        climb_k: usize = Number(0.0) => { label: "Hill-climbing reach", symbol: "k", limits: (0.0, 2000.0), slider: Some((0.0, 400.0)) }
    }
}
