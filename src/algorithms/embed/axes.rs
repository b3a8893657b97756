//! Code shared by the methods whose axes are eigenvectors.

use crate::model::{Measure, Model};
use crate::numeric::eigen::Principal;
use crate::numeric::matrix::Matrix;
use crate::params::params;

params! {
    pub struct Patience {
        /// The eigen-solver stops after this many iterations if it has not converged sooner.
        steps: u64 = Number(200.0) => { label: "Maximum iterations", counts_steps: true, limits: (1.0, 1e9), slider: Some((1.0, 500.0)) }
    }
}

pub fn on_a_line(principal: &Principal) -> bool {
    principal.variances[1] <= 1e-12 * principal.variances[0]
}

pub fn eigenvalues([first, second]: [f64; 2]) -> Vec<Measure> {
    vec![
        Measure::new("eigenvalue_1", "First eigenvalue", first),
        Measure::new("eigenvalue_2", "Second eigenvalue", second),
    ]
}

const UNSETTLED: &str = "The solver has not settled. If more iterations do not help, several choices of axes are almost equally good, and this map is one of many.";

/// The latest map of an iterative eigen-solver.
#[derive(Clone)]
pub struct Iterate {
    map: Matrix,
    spectrum: Vec<f64>,
    settled: bool,
    step: u64,
    most_steps: u64,
    /// The note to show if the solver ends without converging.
    why_unsettled: &'static str,
}

impl Iterate {
    /// `map` is shown before the first step.
    pub fn new(map: Matrix, patience: Patience) -> Self {
        Self {
            map,
            spectrum: Vec::new(),
            settled: false,
            step: 0,
            most_steps: patience.steps,
            why_unsettled: UNSETTLED,
        }
    }

    /// Stores the solver's next map and returns its step number. An eigenvector's sign is arbitrary, so each
    /// axis gets the sign that agrees with the previous map.
    pub fn follow(&mut self, mut map: Matrix, spectrum: Vec<f64>, settled: bool) -> u64 {
        for axis in 0..2 {
            if map.iter().zip(self.map.iter()).map(|(new, old)| new[axis] * old[axis]).sum::<f64>() < 0.0 {
                map.iter_mut().for_each(|point| point[axis] = 0.0 - point[axis]);
            }
        }
        *self = Self { map, spectrum, settled, step: self.step + 1, ..*self };
        self.step
    }

    pub fn give_up(&mut self, why: &'static str) {
        self.most_steps = self.step;
        self.why_unsettled = why;
    }

    pub fn end(&self, expected: u64) -> u64 {
        if self.settled { self.step } else { expected.max(self.step + 2).min(self.most_steps) }
    }

    pub fn model(&self) -> Model {
        let mut model = Model { embedding: Some(self.map.clone()), ..Model::default() };
        model.phase = if self.settled { "Settled" } else { "Solving for the axes" }.into();
        if self.step > 0 {
            model.measures = eigenvalues([self.spectrum[0], self.spectrum[1]]);
            model.spectrum.clone_from(&self.spectrum);
        }
        if !self.settled && self.step == self.most_steps {
            model.notes.push(self.why_unsettled.into());
        }
        model
    }
}
