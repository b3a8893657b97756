//! Analyses that a view asks for. Each works on a snapshot, so the run can go on meanwhile.

use super::Floats;
use super::scene::bounds;
use super::terms::terms;
use crate::analysis::density::{self, Grid, Mixture};
use crate::analysis::measures::{measure, two_nearest};
use crate::analysis::{Effort, Snapshot, clusters, quality, umatrix};
use crate::data::Origin;
use crate::numeric::matrix::Matrix;
use crate::numeric::task::work;
use crate::run::projection::project;
use serde::Serialize;

const DENSITY_SIDE: usize = 112;
const MOST_PLANES: usize = 100;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Answer {
    /// Values at the midpoints of `side` × `side` cells, row by row from the bottom, per unit area of the axes' ticks.
    Density {
        side: usize,
        bounds: [[f64; 2]; 2],
        estimate: Floats,
    },
    Truth {
        side: usize,
        bounds: [[f64; 2]; 2],
        values: Floats,
    },
    Measures {
        measures: Vec<Measure>,
    },
    Radius {
        radii: Floats,
        scores: Floats,
        best: f64,
        by_mse: bool,
    },
    /// `curve` holds pairs of k and the number of clusters.
    Clusters {
        labels: Floats,
        pointers: Floats,
        tops: Floats,
        k: usize,
        curve: Floats,
        plateau: (usize, usize),
    },
    Umatrix {
        values: Floats,
    },
    /// The unit of each point, out of `count` units.
    Winners {
        units: Floats,
        count: usize,
    },
    Planes {
        planes: Vec<Plane>,
    },
    Quality {
        trustworthiness: f64,
        continuity: f64,
        auc: f64,
        sampled: bool,
        rnx: Floats,
    },
    /// `center` is in the data's own units.
    Unit {
        unit: usize,
        center: Vec<f64>,
        terms: Vec<(&'static str, Vec<f64>)>,
    },
    /// `row` counts the table's data rows from 0.
    Point {
        point: usize,
        row: usize,
        values: Vec<f64>,
    },
    Weights {
        node: usize,
        neighbors: Floats,
        weights: Floats,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Measure {
    pub key: &'static str,
    pub label: &'static str,
    pub value: f64,
}

/// One column over the lattice: `shares` run from 0 at `low` to 1 at `high`, which are in its own units.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Plane {
    pub low: f64,
    pub high: f64,
    pub shares: Floats,
}

/// `kind` names an [`Answer`]; `index` is the unit, point or node in question. `None` if the model
/// lacks the parts for it.
pub async fn answer(snapshot: Snapshot, kind: String, index: usize) -> Option<Answer> {
    let Snapshot { data, model, .. } = &snapshot;
    let zoom = data.scaling.zoom;
    let zoomed =
        |lengths: &[f64]| Floats::of(&lengths.iter().map(|length| length * zoom).collect::<Vec<_>>());
    Some(match kind.as_str() {
        "density" => estimate(&snapshot).await?,
        "truth" => {
            let grid = grid(&snapshot).await;
            Answer::Truth {
                side: grid.side,
                bounds: grid.bounds,
                values: Floats::of(&density::truth(data, &grid).await?),
            }
        }
        "measures" => {
            let figures = measure(&snapshot, Effort::Full).await;
            Answer::Measures {
                measures: figures
                    .iter()
                    .map(|it| Measure { key: it.key, label: it.label, value: it.value })
                    .collect(),
            }
        }
        "radius" => {
            let it = density::best_radius(&snapshot).await?;
            Answer::Radius {
                radii: zoomed(&it.radii),
                scores: Floats::of(&it.scores),
                best: it.best * zoom,
                by_mse: it.by_mse,
            }
        }
        "clusters" => {
            let it = clusters::clusters(&snapshot).await?;
            let curve: Vec<usize> = it.curve.iter().flat_map(|&(k, count)| [k, count]).collect();
            let [labels, pointers, tops, curve] =
                [&it.labels, &it.pointers, &it.tops, &curve].map(|list| Floats::indices(list));
            Answer::Clusters { labels, pointers, tops, k: it.k, curve, plateau: it.plateau }
        }
        "umatrix" => Answer::Umatrix { values: zoomed(&umatrix::umatrix(model)?) },
        "winners" => {
            let centers = model.centers.as_ref()?;
            let moved = data.moves().then(|| data.points_at(snapshot.step, super::MOVING_POINTS));
            let winners = two_nearest(centers, moved.as_ref().unwrap_or(&data.points)).await;
            let units: Vec<usize> = winners.iter().map(|[first, _]| first.index).collect();
            Answer::Winners { units: Floats::indices(&units), count: centers.rows() }
        }
        "planes" => Answer::Planes { planes: planes(&snapshot).await? },
        "quality" => {
            let it =
                quality::quality(&snapshot, if index == 0 { Effort::Live } else { Effort::Full }).await?;
            let (trustworthiness, continuity) = (it.trustworthiness, it.continuity);
            Answer::Quality {
                trustworthiness,
                continuity,
                auc: it.auc,
                sampled: it.sampled,
                rnx: Floats::of(&it.rnx),
            }
        }
        "unit" => {
            let center = data.scaling.to_own(model.centers.as_ref()?.iter().nth(index)?);
            Answer::Unit { unit: index, center, terms: terms(model, index) }
        }
        "point" => {
            let values = data.scaling.to_own(data.points.iter().nth(index)?);
            Answer::Point {
                point: index,
                row: if let Origin::Table { rows, .. } = &data.origin { rows[index] } else { index },
                values,
            }
        }
        "weights" if index < model.graph.as_ref()?.nodes => {
            let (neighbors, weights): (Vec<_>, Vec<_>) =
                model.weights.as_ref()?.of(index).into_iter().unzip();
            Answer::Weights {
                node: index,
                neighbors: Floats::indices(&neighbors),
                weights: Floats::of(&weights),
            }
        }
        _ => return None,
    })
}

/// A square around the stage's box, with room for the kernels' tails.
async fn grid(snapshot: &Snapshot) -> Grid {
    let bounds = bounds(&snapshot.data).await;
    let half = 0.56 * (bounds[0][1] - bounds[0][0]).max(bounds[1][1] - bounds[1][0]);
    let around = |[low, high]: [f64; 2]| [(low + high) / 2.0 - half, (low + high) / 2.0 + half];
    Grid { bounds: [around(bounds[0]), around(bounds[1])], side: DENSITY_SIDE }
}

/// The density in the stage's plane. A round Gaussian's marginal there has the same radius.
async fn estimate(snapshot: &Snapshot) -> Option<Answer> {
    let data = &snapshot.data;
    let mixture = density::mixture(snapshot).await?;
    let centers = Matrix::from_values(
        2,
        mixture.centers.iter().flat_map(|center| project(data, center).into_iter().take(2)).collect(),
    );
    let grid = grid(snapshot).await;
    let area = if data.dims() > 2 {
        data.scaling.zoom * data.scaling.zoom
    } else {
        data.scaling.factors.iter().product()
    };
    let values: Vec<f64> =
        Mixture { centers, ..mixture }.on_grid(&grid).await.iter().map(|value| value / area).collect();
    Some(Answer::Density { side: grid.side, bounds: grid.bounds, estimate: Floats::of(&values) })
}

async fn planes(Snapshot { data, model, .. }: &Snapshot) -> Option<Vec<Plane>> {
    let centers = model.centers.as_ref()?;
    let mut planes = Vec::new();
    for column in 0..data.dims().min(MOST_PLANES) {
        let values: Vec<f64> = centers.iter().map(|center| center[column]).collect();
        let (low, high) = values
            .iter()
            .fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), &it| (low.min(it), high.max(it)));
        let shares: Vec<f64> =
            values.iter().map(|value| if high > low { (value - low) / (high - low) } else { 0.0 }).collect();
        let own = |value: f64| data.scaling.offsets[column] + data.scaling.factors[column] * value;
        planes.push(Plane { low: own(low), high: own(high), shares: Floats::of(&shares) });
        work(20 * values.len()).await;
    }
    Some(planes)
}
