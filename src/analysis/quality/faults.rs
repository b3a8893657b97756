//! Finds where a map misleads, by counting each point's false and missing neighbors.
//!
//! A false neighbor is among a point's 10 nearest in the map, but not among its 30 nearest in the data. A
//! missing neighbor is the reverse. The margin between 10 and 30 keeps a mere reordering of nearby points
//! from counting as an error.

use super::positions;
use crate::embedding::given;
use crate::map::{TrainedMap, cached};
use crate::numeric::matrix::{Matrix, squared_distance};
use crate::numeric::search::neighbors;
use crate::numeric::search::tree::Tree;
use crate::numeric::sparse::Sparse;
use crate::numeric::task::work;
use std::rc::Rc;

const NEAR: usize = 10;
const MARGIN: usize = 3;
const MOST_POINTS: usize = 50_000;

pub struct Faults {
    /// The number of neighbors that were checked for each point. It is less than 10 if there are few points.
    pub judged: usize,
    pub false_neighbors: Vec<usize>,
    pub missing_neighbors: Vec<usize>,
}

pub async fn faults(map: &TrainedMap) -> Option<Faults> {
    let points = &map.data.points;
    if !(3..=MOST_POINTS).contains(&points.rows()) {
        return None;
    }
    let positions = positions(map, &(0..points.rows()).collect::<Vec<_>>()).await?;
    let judged = (points.rows() / (2 * MARGIN)).clamp(1, NEAR);
    let count = (MARGIN * judged).min(points.rows() - 1);
    let in_data = cached(&map.data.nearest, async {
        Rc::new(match &map.data.distances {
            Some(distances) => given::nearest(distances, count).await,
            None => nearest(points, count).await,
        })
    })
    .await;
    let in_map = nearest(&positions, count).await;
    let data_distance = |a, b| map.data.distance(a, b);
    let map_distance = |a: usize, b: usize| squared_distance(&positions[a], &positions[b]).sqrt();
    Some(Faults {
        judged,
        false_neighbors: count_strangers(&in_map, judged, &in_data, data_distance, points.cols()).await,
        missing_neighbors: count_strangers(&in_data, judged, &in_map, map_distance, 2).await,
    })
}

async fn nearest(points: &Matrix, count: usize) -> Sparse {
    neighbors::nearest(points, &Tree::new(points).await, count).await
}

/// For each point, counts how many of its first `judged` neighbors in `here` are farther away than all its
/// neighbors in `there`. `distance` measures in the space of `there`, which has `dims` dimensions.
///
/// We compare distances instead of looking up the list, so that points which tie for its last place are
/// treated equally.
async fn count_strangers(
    here: &Sparse,
    judged: usize,
    there: &Sparse,
    distance: impl Fn(usize, usize) -> f64,
    dims: usize,
) -> Vec<usize> {
    let mut counts = Vec::new();
    for point in 0..here.rows() {
        let reach = there.row(point).last().map_or(0.0, |(_, distance)| distance);
        counts
            .push(here.row(point).take(judged).filter(|&(other, _)| distance(other, point) > reach).count());
        work(judged * (2 * dims + 20)).await;
    }
    counts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::task::finish;
    use crate::testing::open;

    fn shares(preset: &str) -> [f64; 2] {
        let faults = finish(faults(&open(preset).complete().map())).unwrap();
        let share =
            |counts: &[usize]| counts.iter().sum::<usize>() as f64 / (counts.len() * faults.judged) as f64;
        [share(&faults.false_neighbors), share(&faults.missing_neighbors)]
    }

    #[test]
    fn a_turned_plane_has_no_faults_and_a_flattened_sphere_has_false_neighbors() {
        assert_eq!(shares("algorithm=pca&data=square&samples=300"), [0.0; 2]);
        // In a flat projection of a sphere, half of a point's neighbors come from the far side, except near
        // the rim.
        let [false_share, missing_share] = shares("algorithm=pca&data=sphere&samples=1500");
        assert!((0.3..0.5).contains(&false_share), "{false_share}");
        assert!(missing_share < false_share / 3.0, "{missing_share}");
    }
}
