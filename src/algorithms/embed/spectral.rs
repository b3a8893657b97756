//! The two eigenvectors above the null vector of a sparse matrix A, by subspace iteration on (A + sI)⁻¹.
//!
//! With a tiny shift s this takes a few steps, too few to watch. In slow motion s starts at the size of
//! A's diagonal and falls step by step, so that the map emerges from noise, ever smoother. Either way
//! each frame is a true iterate, and the end is the same.
//!
//! Where the factor of A would be too large, a polynomial in A takes the place of the inverse.

use super::axes::{Iterate, Patience};
use crate::embedding::graph::Weights;
use crate::error::{Error, Result};
use crate::learner::{Learner, Setup};
use crate::model::Model;
use crate::numeric::eigen::chebyshev::Operator;
use crate::numeric::eigen::skyline::{Factor, Skyline};
use crate::numeric::eigen::subspace::Subspace;
use crate::numeric::matrix::Matrix;
use crate::numeric::random::Purpose;
use crate::numeric::sparse::Sparse;
use crate::params::{choices, params};
use std::ops::Range;
use std::rc::Rc;

pub const MOST_NODES: usize = 50_000;
/// The most numbers in the factor: 160 MB.
const MOST_ENTRIES: f64 = 2e7;
/// Slow motion factors at every step, so it is for at most this many nodes and products.
const SLOW_MOTION_LIMITS: (usize, f64) = (5000, 4e8);
/// The last shift, as a share of the mean diagonal entry.
const LEAST_SHIFT: f64 = 1e-12;
const TOO_CLOSE: &str = "Many eigenvalues lie too close to zero to be told apart without a factor, so this map \
    mixes their axes. A quantizer gives an exact map, and for LLE more regularization may.";
pub const USUAL_STEPS: u64 = 16;

choices! {
    pub enum Approach {
        Auto = "auto", "A factor, if it fits";
        Polynomial = "polynomial", "Polynomials";
    }
}

params! {
    pub struct Pace {
        /// On small inputs, lets the map emerge over more of the solver's steps. It ends the same, but for the signs of its axes.
        slow_motion: bool = Word("yes") => { label: "Slow motion", shared: true }
        /// A factor is quickest on a thin sheet. Polynomials need little memory, and are quicker on data that fills many dimensions.
        solver: Approach = Word("auto") => { label: "Solver", shared: true }
    }
}

/// What a method hands to the solver.
pub struct Problem {
    /// Symmetric and positive semidefinite.
    pub matrix: Sparse,
    /// Its null vector. The map is the eigenvectors divided by this, entry by entry.
    pub null: Vec<f64>,
    /// A sparser matrix R with A = Rᵀ R, if there is one.
    pub root: Option<Sparse>,
    pub weights: Rc<Weights>,
    pub note: Option<&'static str>,
}

/// What brings out the lowest eigenvectors.
#[derive(Clone)]
enum Solver {
    Inverse(Inverse),
    Polynomial(Rc<Operator>),
}

#[derive(Clone)]
struct Inverse {
    skyline: Rc<Skyline>,
    mean_diagonal: f64,
    /// The next step's shift, while in slow motion.
    slow_shift: Option<f64>,
    /// For the last shift.
    factor: Option<Rc<Factor>>,
}

impl Inverse {
    async fn factor(&mut self) -> Result<Rc<Factor>> {
        if let Some(factor) = &self.factor {
            return Ok(factor.clone());
        }
        let mut shift = self.slow_shift.unwrap_or(LEAST_SHIFT * self.mean_diagonal);
        // Rounding can leave the matrix slightly indefinite; a larger shift covers that.
        for _ in 0..4 {
            if let Some(factor) = self.skyline.factor(shift).await.map(Rc::new) {
                self.factor = self.slow_shift.is_none().then(|| factor.clone());
                return Ok(factor);
            }
            shift *= 100.0;
        }
        Err(Error::at("graph", "The graph's matrix is too ill-conditioned to solve. Try other neighbors."))
    }

    /// A shift well below the `eigenvalue` that is sought has nothing more to show.
    fn lower_shift(&mut self, eigenvalue: f64) {
        let floor = (eigenvalue / 4.0).max(LEAST_SHIFT * self.mean_diagonal);
        self.slow_shift = self.slow_shift.map(|shift| shift / 10f64.sqrt()).filter(|&shift| shift > floor);
    }
}

#[derive(Clone)]
pub struct Spectral {
    solver: Solver,
    subspace: Subspace,
    null: Rc<[f64]>,
    iterate: Iterate,
    expected_steps: u64,
    weights: Rc<Weights>,
    note: Option<&'static str>,
}

impl Spectral {
    pub async fn start(setup: &Setup, problem: Problem) -> Result<Self> {
        let Problem { matrix, null, root, weights, note } = problem;
        let skyline = Skyline::new(&matrix).await;
        let nodes = matrix.rows();
        let (entries, products) = skyline.size();
        let Pace { slow_motion, solver } = Pace::read(&setup.values);
        let is_slow = slow_motion && nodes <= SLOW_MOTION_LIMITS.0 && products <= SLOW_MOTION_LIMITS.1;
        let solver = if entries > MOST_ENTRIES || solver == Approach::Polynomial {
            Solver::Polynomial(Rc::new(Operator::new(matrix, root).await))
        } else {
            let diagonal = (0..nodes).filter_map(|node| matrix.row(node).find(|entry| entry.0 == node));
            let mean_diagonal = diagonal.map(|entry| entry.1).sum::<f64>() / nodes as f64;
            let slow_shift = is_slow.then_some(mean_diagonal);
            Solver::Inverse(Inverse { skyline: skyline.into(), mean_diagonal, slow_shift, factor: None })
        };
        let subspace = Subspace::new(null.clone(), setup.stream(Purpose::Start)).await;
        Ok(Self {
            expected_steps: if is_slow || matches!(solver, Solver::Polynomial(_)) { USUAL_STEPS } else { 5 },
            solver,
            iterate: Iterate::new(map(&subspace, &null), Patience::read(&setup.values)),
            subspace,
            null: null.into(),
            weights,
            note,
        })
    }
}

fn map(subspace: &Subspace, null: &[f64]) -> Matrix {
    Matrix::from_fn(null.len(), 2, |node, axis| subspace.vectors[axis][node] / null[node])
}

impl Learner for Spectral {
    async fn advance(&mut self, _: Range<u64>) -> Result<u64> {
        let mut vectors = std::mem::take(&mut self.subspace.vectors);
        // Vectors that stand still prove nothing unless the step could have moved them.
        let is_decisive = match &mut self.solver {
            Solver::Inverse(inverse) => {
                inverse.factor().await?.solve(&mut vectors).await;
                inverse.slow_shift.is_none()
            }
            Solver::Polynomial(operator) => {
                let highest = self.subspace.values.last().map(|value| -value).filter(|&value| value > 0.0);
                operator.filter(&mut vectors, highest.unwrap_or(operator.bound)).await
            }
        };
        self.subspace.span(&vectors).await;
        let mut images = match &self.solver {
            Solver::Inverse(inverse) => inverse.skyline.times(&self.subspace.vectors).await,
            Solver::Polynomial(operator) => operator.times(&self.subspace.vectors).await,
        };
        // The subspace puts the largest eigenvalues first, so it is given those of -A.
        images.values_mut().iter_mut().for_each(|value| *value = -*value);
        self.subspace.rotate(&images).await;
        let eigenvalues: Vec<f64> = self.subspace.values.iter().map(|value| 0f64.max(-value)).collect();
        if let Solver::Inverse(inverse) = &mut self.solver {
            inverse.lower_shift(eigenvalues[1]);
        }
        let settled = is_decisive && self.subspace.settled(2);
        let step = self.iterate.follow(map(&self.subspace, &self.null), eigenvalues, settled);
        if !is_decisive && matches!(self.solver, Solver::Polynomial(_)) {
            self.iterate.give_up(TOO_CLOSE);
        }
        Ok(step)
    }

    fn end(&self) -> u64 {
        self.iterate.end(self.expected_steps)
    }

    fn model(&self) -> Model {
        let mut model = Model { weights: Some(self.weights.clone()), ..self.iterate.model() };
        model.notes.extend(self.note.map(Into::into));
        model
    }
}
