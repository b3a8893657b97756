//! The eigen-solver of LLE and Laplacian Eigenmaps. It finds the two lowest eigenvectors of a sparse matrix A
//! after its null vector, by subspace iteration on (A + sI)⁻¹.
//!
//! With a tiny shift s, the iteration converges in too few steps to watch. In slow motion, s starts at the
//! size of A's diagonal and falls with each step, so the map emerges gradually from noise. In both modes
//! every frame is a true iterate, and the result is the same.
//!
//! If the Cholesky factor of A would be too large, a polynomial in A replaces the inverse.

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
/// The limit on the entries of the Cholesky factor, which then takes 160 MB.
const MOST_ENTRIES: f64 = 2e7;
/// Slow motion factors the matrix at every step, so it is limited to this many nodes and multiplications.
const SLOW_MOTION_LIMITS: (usize, f64) = (5000, 4e8);
/// The final shift, as a share of the mean diagonal entry.
const LEAST_SHIFT: f64 = 1e-12;
const TOO_CLOSE: &str = "Many eigenvalues are too close to zero for the polynomial solver to tell apart, so this map mixes their axes. A quantizer gives an exact map. For LLE, more regularization may also help.";
pub const USUAL_STEPS: u64 = 16;

choices! {
    pub enum Approach {
        Auto = "auto", "Factorization, if it fits";
        Polynomial = "polynomial", "Polynomials";
    }
}

params! {
    pub struct Pace {
        /// On small data, lets the map emerge over more steps of the solver. The result is the same, except
        /// that an axis may be mirrored.
        slow_motion: bool = Word("yes") => { label: "Slow motion", shared: true }
        /// Factoring the matrix is fastest when the data is a thin sheet. Polynomials need little memory, and
        /// are faster when the data fills many dimensions.
        solver: Approach = Word("auto") => { label: "Solver", shared: true }
    }
}

/// The eigenproblem that a method gives to the solver.
pub struct Problem {
    /// The matrix A, which must be symmetric and positive semidefinite.
    pub matrix: Sparse,
    /// The null vector of A. The map's axes are the eigenvectors divided by this vector, entry by entry.
    pub null: Vec<f64>,
    /// A sparser matrix R with A = Rᵀ R, if there is one.
    pub root: Option<Sparse>,
    pub weights: Rc<Weights>,
    pub note: Option<&'static str>,
}

/// The operator that amplifies the lowest eigenvectors in each step.
#[derive(Clone)]
enum Solver {
    Inverse(Inverse),
    Polynomial(Rc<Operator>),
}

#[derive(Clone)]
struct Inverse {
    skyline: Rc<Skyline>,
    mean_diagonal: f64,
    /// The shift for the next step, or `None` once slow motion is over.
    slow_shift: Option<f64>,
    /// The factor for the final shift, which is reused by all later steps.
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
        Err(Error::at(
            "graph",
            "The graph's matrix is too ill-conditioned to solve. Try a different number of neighbors.",
        ))
    }

    /// Lowers the shift. Slow motion ends when the shift is well below the wanted `eigenvalue`, because
    /// smaller shifts show nothing new.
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
        // Vectors that stop moving prove convergence only if the step was strong enough to move them.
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
        // The subspace sorts the largest eigenvalues first, so we give it the images under -A.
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
