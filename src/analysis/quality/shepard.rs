//! A Shepard plot, which shows the distances of random pairs in the map against their distances in the data.

use super::positions;
use crate::map::TrainedMap;
use crate::numeric::matrix::{dot, squared_distance};
use crate::numeric::order::ascending;
use crate::numeric::random::{Purpose, Stream};
use crate::numeric::task::work;

const PAIRS: usize = 3000;

pub struct Shepard {
    pub in_data: Vec<f64>,
    pub in_map: Vec<f64>,
    /// Spearman's rank correlation of the two lists of distances.
    pub rank_correlation: f64,
}

pub async fn shepard(map: &TrainedMap) -> Option<Shepard> {
    let data = &map.data;
    let pairs = pairs(data.points.rows(), map.seed);
    let positions = positions(map, pairs.as_flattened()).await.filter(|_| pairs.len() > 1)?;
    let between = |&[a, b]: &[usize; 2]| data.scaling.zoom * data.distance(a, b);
    let in_data: Vec<f64> = pairs.iter().map(between).collect();
    let in_map: Vec<f64> = (0..pairs.len())
        .map(|pair| squared_distance(&positions[2 * pair], &positions[2 * pair + 1]).sqrt())
        .collect();
    work(pairs.len() * (2 * data.dims() + 200)).await;
    Some(Shepard { rank_correlation: rank_correlation(&in_data, &in_map), in_data, in_map })
}

/// Draws random pairs of points, or lists all pairs if there are few.
fn pairs(points: usize, seed: u64) -> Vec<[usize; 2]> {
    if points.saturating_mul(points) <= 2 * PAIRS {
        return (0..points).flat_map(|a| (0..a).map(move |b| [a, b])).collect();
    }
    let mut random = Stream::new(seed, Purpose::Measurement);
    let pair = |_| {
        let first = random.below(points);
        [first, (first + 1 + random.below(points - 1)) % points]
    };
    (0..PAIRS).map(pair).collect()
}

/// Spearman's rank correlation. It is 0 if either list is constant.
fn rank_correlation(a: &[f64], b: &[f64]) -> f64 {
    let [a, b] = [a, b].map(centered_ranks);
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt().max(f64::MIN_POSITIVE)
}

/// Equal values share the mean of their ranks.
fn centered_ranks(values: &[f64]) -> Vec<f64> {
    let mut ranks = vec![0.0; values.len()];
    let mut below = 0;
    for equals in ascending(values).chunk_by(|&a, &b| values[a] == values[b]) {
        let rank = below as f64 + (equals.len() as f64 - values.len() as f64) / 2.0;
        equals.iter().for_each(|&at| ranks[at] = rank);
        below += equals.len();
    }
    ranks
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::task::finish;
    use crate::testing::{assert_close, open};

    #[test]
    fn the_correlation_is_spearmans_with_ties() {
        // Without ties, the correlation is 1 - 6 Σ (rank differences)² / (n³ - n).
        assert_close(&[rank_correlation(&[1.0, 2.0, 3.0, 40.0], &[2.0, 1.0, 9.0, 8.0])], &[0.6], 1e-12);
        assert_close(&[rank_correlation(&[1.0, 2.0, 3.0], &[5.0, 5.0, 7.0])], &[0.75f64.sqrt()], 1e-12);
        assert_eq!(rank_correlation(&[1.0, 2.0], &[3.0, 3.0]), 0.0);
    }

    #[test]
    fn a_projection_shortens_distances_and_keeps_those_of_a_plane() {
        let of =
            |data| finish(shepard(&open(&format!("algorithm=pca&data={data}")).complete().map())).unwrap();
        let flat = of("square");
        assert_close(&flat.in_map, &flat.in_data, 1e-12);
        let wine = of("wine");
        assert!(wine.in_map.iter().zip(&wine.in_data).all(|(map, data)| map < data));
    }
}
