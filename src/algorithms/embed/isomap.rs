//! Isomap (Tenenbaum, de Silva and Langford 2000): classical scaling of the geodesic distances δ, which are
//! measured along the graph.
//!
//! Let B = -½ J δ² J, where J is the centering matrix. Each axis is √λ v for one of the two largest
//! eigenpairs of B. We compute it as B v / √λ, which also places nodes that have a column in δ but no row. A
//! large graph therefore needs rows for only a few landmarks.

use super::axes::{Iterate, Patience};
use super::pipeline::Pipeline;
use super::stages::{Demands, Input, Linked, Method, Quantizing, SOLVED_GRAPH};
use crate::algorithms::{Algorithm, Capabilities};
use crate::embedding::graph::paths::{PHASE, all_distances, distances_from};
use crate::embedding::graph::rules::Linking;
use crate::error::Result;
use crate::learner::{Learner, Setup, boxed};
use crate::model::Model;
use crate::numeric::eigen::subspace::Subspace;
use crate::numeric::matrix::{Matrix, add_scaled, dot};
use crate::numeric::mean;
use crate::numeric::order::largest;
use crate::numeric::random::Purpose;
use crate::numeric::sparse::Sparse;
use crate::numeric::task::{report, work};
use std::ops::Range;
use std::rc::Rc;

pub const ALGORITHM: Algorithm = Algorithm {
    id: "isomap",
    name: "Isomap",
    summary: "Makes distances in the map match distances along the graph of neighbors, as closely as a plane allows.",
    essentials: &["graph", "neighbors"],
    step_name: "step",
    params: &[Quantizing::TABLE, Linking::TABLE, Patience::TABLE],
    defaults: &[],
    capabilities: Capabilities {
        working_memory: |points| {
            if points <= MOST_EXACT { 4 * points * points } else { (4 * LANDMARKS + 700) * points }
        },
        ..SOLVED_GRAPH
    },
    start: |setup| boxed(Pipeline::start(setup, &ALGORITHM, &METHOD)),
};

const METHOD: Method = Method {
    name: "Isomap",
    input: Input::Graph {
        start: |setup, linked| boxed(Isomap::start(setup, linked)),
        demands: Demands { most_nodes: 50_000, linking: Linking::read, directed: false, connected: true },
    },
    steps: |_| USUAL_STEPS,
};

const USUAL_STEPS: u64 = 7;
/// In a graph of up to this many nodes, every node is a landmark.
const MOST_EXACT: usize = 3000;
const LANDMARKS: usize = 100;
/// An eigenvalue below this share of the largest is only noise from rounding δ to single precision.
const NOISE: f64 = 1e-6;

struct Distances {
    landmarks: Vec<usize>,
    /// The distances from each landmark to each node.
    rows: Rc<Vec<Vec<f32>>>,
    nodes: usize,
}

impl Distances {
    fn among_all(rows: Rc<Vec<Vec<f32>>>) -> Self {
        Self { landmarks: (0..rows.len()).collect(), nodes: rows.len(), rows }
    }

    async fn new(adjacency: &Sparse) -> Self {
        let nodes = adjacency.rows();
        if nodes <= MOST_EXACT {
            return Self::among_all(all_distances(adjacency).await.into());
        }
        // Each new landmark is the node farthest from the earlier landmarks.
        let mut landmarks = Vec::new();
        let mut rows = Vec::new();
        let mut gaps = vec![f64::INFINITY; nodes];
        for done in 0..LANDMARKS {
            report(PHASE, done, LANDMARKS);
            landmarks.push(largest(gaps.iter().copied().enumerate()).unwrap_or(0));
            rows.push(distances_from(adjacency, landmarks[done]).await);
            gaps.iter_mut().zip(&rows[done]).for_each(|(gap, &distance)| *gap = gap.min(distance.into()));
        }
        Self { landmarks, rows: rows.into(), nodes }
    }

    /// Computes B v at every node, for each row v of `vectors`. Each v must sum to zero.
    async fn times(&self, vectors: &Matrix) -> Matrix {
        let mut images = Matrix::zeros(vectors.rows(), self.nodes);
        let mut squares = vec![0.0; self.nodes];
        for (landmark, row) in self.rows.iter().enumerate() {
            squares.iter_mut().zip(row).for_each(|(square, &it)| *square = f64::from(it) * f64::from(it));
            for (image, vector) in images.iter_mut().zip(vectors.iter()) {
                add_scaled(image, -0.5 * vector[landmark], &squares);
            }
            work(10 * self.nodes).await;
        }
        for image in images.iter_mut() {
            let middle = mean(&self.landmarks.iter().map(|&node| image[node]).collect::<Vec<_>>());
            image.iter_mut().for_each(|value| *value -= middle);
        }
        images
    }
}

#[derive(Clone)]
struct Isomap {
    distances: Rc<Distances>,
    subspace: Subspace,
    iterate: Iterate,
    /// The factor that converts a length in the working space to the data's units.
    zoom: f64,
    flat: bool,
}

impl Isomap {
    async fn start(setup: Setup, linked: Rc<Linked>) -> Result<Self> {
        let distances = Distances::new(&linked.adjacency).await;
        Ok(Self::new(distances, &setup, Patience::read(&setup.values), setup.data.scaling.zoom).await)
    }

    async fn new(distances: Distances, setup: &Setup, patience: Patience, zoom: f64) -> Self {
        Self {
            subspace: Subspace::new(vec![1.0; distances.landmarks.len()], setup.stream(Purpose::Start)).await,
            iterate: Iterate::new(Matrix::zeros(distances.nodes, 2), patience),
            distances: distances.into(),
            zoom,
            flat: false,
        }
    }
}

/// Runs classical scaling on a `table` of all distances, and returns a map in the table's units. The map is
/// accurate enough to be another method's starting point.
pub async fn classical_scaling(table: Rc<Vec<Vec<f32>>>, setup: &Setup) -> Result<Matrix> {
    let mut isomap = Isomap::new(Distances::among_all(table), setup, Patience { steps: 20 }, 1.0).await;
    while isomap.advance(0..1).await? < isomap.end() {}
    Ok(isomap.iterate.model().embedding.unwrap_or_default())
}

impl Learner for Isomap {
    async fn advance(&mut self, _: Range<u64>) -> Result<u64> {
        let basis = self.subspace.vectors.clone();
        let landmarks = &self.distances.landmarks;
        let everywhere = self.distances.times(&basis).await;
        let images =
            Matrix::from_fn(basis.rows(), landmarks.len(), |vector, at| everywhere[vector][landmarks[at]]);
        self.subspace.rotate(&images).await;
        let values = self.subspace.values.clone();
        let axes = values[..2].iter().filter(|&&value| value > NOISE * values[0].abs()).count();
        let mut columns = Matrix::zeros(2, self.distances.nodes);
        for axis in 0..axes {
            for (vector, image) in basis.iter().zip(everywhere.iter()) {
                let share = dot(&self.subspace.vectors[axis], vector);
                add_scaled(&mut columns[axis], share * self.zoom / values[axis].sqrt(), image);
            }
        }
        let settled = self.subspace.settled(axes.max(1));
        self.flat = settled && axes < 2;
        self.subspace.span(&images).await;
        let map = Matrix::from_fn(self.distances.nodes, 2, |node, axis| columns[axis][node]);
        let spectrum = values.iter().map(|value| value.max(0.0) * self.zoom * self.zoom).collect();
        Ok(self.iterate.follow(map, spectrum, settled))
    }

    fn end(&self) -> u64 {
        self.iterate.end(USUAL_STEPS)
    }

    fn model(&self) -> Model {
        let mut model = self.iterate.model();
        if self.flat {
            model
                .notes
                .push("The distances along the graph fit on a line, so the second axis is empty.".into());
        }
        if self.distances.nodes > MOST_EXACT {
            model.notes.push(format!(
                "Because there are so many points, distances were measured from only {LANDMARKS} landmarks."
            ));
        }
        model
    }
}
