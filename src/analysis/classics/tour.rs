//! The traveling salesman's tour that a ring gives. It visits all points in the order in which the ring
//! passes them.

use crate::analysis::winners::units_of;
use crate::lattice::Shape;
use crate::map::TrainedMap;
use crate::model::Measure;
use crate::numeric::matrix::{Matrix, squared_distance};
use crate::numeric::order::{ascending, largest};
use crate::numeric::task::work;

/// The number of cities is limited because the 2-opt tour takes quadratic time, and is computed at every
/// measurement.
const MOST_CITIES: usize = 300;

/// The lengths of the ring's tour and of a 2-opt tour, in the data's own units.
pub async fn measures(TrainedMap { data, model, .. }: &TrainedMap) -> Vec<Measure> {
    let is_ring = model.lattice.is_some_and(|lattice| lattice.shape == Shape::Ring);
    let has_cities = data.dims() == 2 && !data.moves() && (3..=MOST_CITIES).contains(&data.points.rows());
    let Some(centers) = model.centers.as_ref().filter(|_| is_ring && has_cities) else { return Vec::new() };
    let cities = Matrix::from_rows(&data.points.iter().map(|it| data.scaling.to_own(it)).collect::<Vec<_>>());
    vec![
        Measure::new("tour_length", "Tour length", length(&cities, &along_ring(centers, &data.points).await)),
        Measure::new("two_opt_length", "Length of a 2-opt tour", length(&cities, &two_opt(&cities).await)),
    ]
}

/// Sorts the points by their nearest unit. Points that share a unit are sorted by how much closer they are to
/// the next unit than to the previous one.
async fn along_ring(centers: &Matrix, points: &Matrix) -> Vec<usize> {
    let count = centers.rows();
    let place = |(point, &unit): (&[f64], &usize)| {
        let [behind, ahead] =
            [unit + count - 1, unit + 1].map(|it| squared_distance(point, &centers[it % count]));
        unit as f64 + behind / (behind + ahead + f64::MIN_POSITIVE)
    };
    let units = units_of(centers, points).await;
    ascending(&points.iter().zip(&units).map(place).collect::<Vec<_>>())
}

pub fn length(cities: &Matrix, tour: &[usize]) -> f64 {
    let leg = |at: usize| squared_distance(&cities[tour[at]], &cities[tour[(at + 1) % tour.len()]]).sqrt();
    (0..tour.len()).map(leg).sum()
}

/// Builds a nearest-neighbor tour, and then reverses segments for as long as that shortens it (Croes 1958).
pub async fn two_opt(cities: &Matrix) -> Vec<usize> {
    let count = cities.rows();
    let distance = |a: usize, b: usize| squared_distance(&cities[a], &cities[b]).sqrt();
    let mut tour: Vec<usize> = (0..count).collect();
    for at in 1..count {
        let nearest = largest((at..count).map(|other| (other, -distance(tour[at - 1], tour[other]))));
        tour.swap(at, nearest.unwrap_or(at));
    }
    let mut has_improved = true;
    while has_improved {
        has_improved = false;
        for first in 1..count {
            for last in first + 1..count {
                let [a, b, c, d] = [first - 1, first, last, (last + 1) % count].map(|at| tour[at]);
                // The margin keeps rounding errors from reversing a segment back and forth.
                if distance(a, c) + distance(b, d) < (1.0 - 1e-12) * (distance(a, b) + distance(c, d)) {
                    tour[first..=last].reverse();
                    has_improved = true;
                }
            }
            work(20 * count).await;
        }
    }
    tour
}
