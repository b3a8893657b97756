use super::*;
use crate::analysis::groups::agreement::adjusted_rand_index;
use crate::analysis::winners::two_nearest;
use crate::lattice::Shape;
use crate::numeric::random::{Purpose, Stream};
use crate::numeric::task::finish;
use crate::testing::{PAPER_LDE, cases, open, trained};
use proptest::prelude::*;

/// A naive version of the procedure in the caption of Fig. 3, which compares all pairs.
fn plain_pointers(lattice: Lattice, centers: &Matrix, heights: &[f64], rule: Climb, k: usize) -> Vec<usize> {
    let above = |a: usize, b: usize| heights[a] > heights[b] || (heights[a] == heights[b] && a < b);
    let point = |unit: usize| {
        let mut distances: Vec<_> = (0..heights.len()).map(|it| lattice.squared_distance(unit, it)).collect();
        distances.sort_by(f64::total_cmp);
        let reach = distances[k.min(heights.len() - 1)] + 1e-9;
        let apart = |other: usize| squared_distance(&centers[unit], &centers[other]);
        let better = |a: usize, b: usize| match rule {
            Climb::NearestHigher if apart(a) != apart(b) => apart(a) < apart(b),
            _ => above(a, b),
        };
        (0..heights.len())
            .filter(|&other| lattice.squared_distance(unit, other) <= reach && above(other, unit))
            .reduce(|best, other| if better(other, best) { other } else { best })
            .unwrap_or(unit)
    };
    (0..heights.len()).map(point).collect()
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn climbing_equals_a_brute_force_version_ties_included(
        rows in 1..10usize, cols in 1..14usize, shape in 0..3usize, k in 1..60usize, levels in 1..40usize, seed: u32,
    ) {
        let lattice = Lattice { shape: [Shape::Rectangular, Shape::Hexagonal, Shape::Torus][shape], rows, cols };
        let mut random = Stream::new(seed.into(), Purpose::Data);
        let centers = Matrix::from_fn(rows * cols, 2, |_, _| random.below(4) as f64);
        let heights: Vec<_> = (0..rows * cols).map(|_| random.below(levels) as f64).collect();
        for rule in [Climb::NearestHigher, Climb::Highest] {
            let ours = finish(climb(lattice, &centers, heights.clone(), rule, k));
            let pointers = plain_pointers(lattice, &centers, &ours.heights, rule, k);
            prop_assert_eq!(&ours.pointers, &pointers);
            for unit in 0..rows * cols {
                prop_assert_eq!(ours.tops[ours.labels[unit]], (0..rows * cols).fold(unit, |at, _| pointers[at]));
            }
            for &(k, count) in ours.curve.iter().step_by(11) {
                let pointers = plain_pointers(lattice, &centers, &heights, rule, k);
                prop_assert_eq!(count, (0..rows * cols).filter(|&unit| pointers[unit] == unit).count());
            }
        }
    }
}

fn longest_of(curve: &[(usize, usize)], with_ties: impl Fn(usize) -> usize) -> (usize, usize) {
    longest_plateau(&super::plateaus(curve, with_ties))
}

#[test]
fn the_plateau_is_the_longest_on_a_logarithmic_axis_and_has_several_clusters() {
    let curve = |count: fn(usize) -> usize| (1..=400).map(|k| (k, count(k))).collect::<Vec<_>>();
    assert_eq!(
        longest_of(
            &curve(|k| if k < 8 {
                9
            } else if k < 90 {
                4
            } else {
                2
            }),
            |k| k
        ),
        (8, 89)
    );
    assert_eq!(longest_of(&curve(|k| if k < 6 { 2 } else { 1 }), |k| k), (4, 5));
    assert_eq!(longest_of(&curve(|_| 1), |k| k), (4, 400));
}

#[test]
fn one_shell_of_tied_neighbors_is_no_plateau() {
    let counts = [(4, 40), (8, 27), (12, 16), (20, 9), (28, 6), (48, 5), (400, 1)];
    let curve: Vec<_> = (1..=400).map(|k| (k, counts.iter().find(|it| k <= it.0).unwrap().1)).collect();
    let shells = [4, 8, 12, 20, 24, 28, 36, 44, 48, 400];
    assert_eq!(longest_of(&curve, |k| shells.into_iter().find(|&size| k <= size).unwrap()), (29, 48));
}

#[test]
fn the_product_distribution_has_four_clusters_and_only_our_pointers_find_their_borders() {
    for (winner, seed) in [("activity", 1), ("activity", 2), ("euclidean", 1), ("euclidean", 2)] {
        let mut run = open(&format!(
            "{PAPER_LDE}&data=product&rows=24&cols=24&start=pca&winner={winner}&grouping=climb&seed={seed}"
        ));
        let mut map = run.complete().map();
        let found = finish(clusters(&map)).unwrap();
        assert!(
            found.tops.len() == 4 && (found.plateau.0..=found.plateau.1).contains(&100),
            "{winner} {seed}"
        );
        let units = finish(two_nearest(map.model.centers.as_ref().unwrap(), &run.data.points));
        let [ours, printed] = [Climb::NearestHigher, Climb::Highest].map(|rule| {
            (map.options.climb, map.options.climb_k) = (rule, 100);
            let found = finish(clusters(&map)).unwrap();
            assert_eq!(found.tops.len(), 4);
            let labels: Vec<_> = units.iter().map(|[first, _]| found.labels[first.index]).collect();
            adjusted_rand_index(&labels, &run.data.classes)
        });
        assert!(ours > 0.9 && printed < 0.6, "{winner} {seed}: {ours} and {printed}");
    }
}

#[test]
fn a_result_numbers_the_cluster_of_each_unit() {
    let labels = trained("data=clusters&clusters=3&winner=euclidean&start=pca&climb_k=8").clusters.unwrap();
    assert_eq!((labels.len(), labels.iter().max()), (100, Some(&2)));
}
