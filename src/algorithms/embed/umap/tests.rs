use super::*;
use crate::embedding::umap::curve::Frequency;
use crate::numeric::task::finish;
use crate::testing::reference::{indices, neighbor_reference, number, numbers};
use crate::testing::{EXACT, assert_close, open, refusal};
use wide::f32x4;

#[test]
fn the_fuzzy_graph_matches_umap_learn() {
    let file = neighbor_reference("umap");
    let merged = finish(Merged::new(&open("data=wine").data.points, 1.0));
    let graph = finish(merged.affinities(Kernel::Fuzzy { neighbors: 15 }, EXACT));
    for row in [0, 59, 100, 177] {
        let mut ours: Vec<_> = graph.row(row).collect();
        ours.sort_by_key(|&(other, _)| other);
        let (columns, weights): (Vec<_>, Vec<_>) = ours.into_iter().unzip();
        let theirs = &file["rows"][row.to_string()];
        assert_eq!(columns, indices(&theirs["columns"]));
        assert_close(&weights, &numbers(&theirs["weights"]), 1e-4);
    }
    let weights: Vec<f64> = (0..178).flat_map(|row| graph.row(row)).map(|(_, weight)| weight).collect();
    assert_eq!(weights.len() as f64, number(&file["nonzero"]));
    assert_close(&[weights.iter().sum::<f64>() / number(&file["sum"])], &[1.0], 1e-4);
    assert_close(
        &[weights.iter().map(|it| it * it).sum::<f64>() / number(&file["sum_squares"])],
        &[1.0],
        1e-4,
    );
}

#[test]
fn the_curve_matches_umap_learn_and_stays_sound_over_its_range() {
    for theirs in neighbor_reference("umap")["curves"].as_array().unwrap() {
        let Curve { a, b } = Curve::fit(number(&theirs["min_dist"]));
        assert_close(&[a.into(), b.into()], &[number(&theirs["a"]), number(&theirs["b"])], 1e-3);
    }
    for tenths in 0..=10 {
        assert!(
            Objective::Umap {
                neighbors: 5,
                curve: Curve::fit(f64::from(tenths) / 10.0),
                random_ties: true,
                search: EXACT.search
            }
            .suits(9)
        );
    }
}

#[test]
fn the_moves_are_the_slopes_of_the_log_similarity_and_of_its_complement() {
    let curve = Curve::fit(0.1);
    let similarity = |d: f64| 1.0 / (1.0 + f64::from(curve.a) * libm::pow(d, 2.0 * f64::from(curve.b)));
    let slope = |of: &dyn Fn(f64) -> f64, d: f64| (libm::log(of(d + 1e-6)) - libm::log(of(d - 1e-6))) / 2e-6;
    for d in [0.5, 1.0, 3.0, 20.0] {
        let delta = [f32x4::splat(d as f32), f32x4::ZERO];
        let [pull, push] = [curve.pull(delta), curve.push(delta)].map(|it| f64::from(it[0].as_array()[0]));
        assert_close(&[pull / slope(&similarity, d)], &[1.0], 1e-4);
        assert_close(&[push / slope(&|d| 1.0 - similarity(d), d)], &[d * d / (0.001 + d * d)], 1e-4);
    }
    assert_eq!([curve.pull([f32x4::ZERO; 2]), curve.push([f32x4::ZERO; 2])], [[f32x4::ZERO; 2]; 2]);
}

#[test]
fn an_edge_fires_in_its_share_of_the_epochs() {
    for (weight, firings) in [(1.0, 500), (0.25, 125), (0.0101, 5)] {
        assert_eq!((0..500).filter(|&epoch| Frequency::of(weight).fires_in(epoch)).count(), firings);
    }
}

/// The mean distance from a point to its nearest other point in the map.
fn mean_gap(keys: &str) -> f64 {
    let map = open(&format!("algorithm=umap&{keys}")).complete().model().embedding.clone().unwrap();
    let nearest = finish(finish(Merged::new(&map, 1.0)).nodes.nearest(1));
    let gaps: Vec<f64> = (0..nearest.rows()).flat_map(|row| nearest.row(row)).map(|(_, gap)| gap).collect();
    crate::numeric::mean(&gaps)
}

#[test]
fn a_larger_least_distance_packs_points_less_closely() {
    let gap = |keys: &str| mean_gap(&format!("data=wine&{keys}"));
    assert!(gap("edits=100:min_dist:0.8") > 2.0 * gap("min_dist=0"));
}

#[test]
fn too_many_neighbors_are_refused_with_a_number_that_works() {
    assert!(refusal("algorithm=umap&data=wine&neighbors=179").message.contains("at most 178"));
    open("algorithm=umap&data=wine&neighbors=178&steps=3").complete();
}

#[test]
fn shared_negative_samples_spread_the_map_as_far_as_separate_ones() {
    let gap = |shared| mean_gap(&format!("data=digits&steps=100&shared_negatives={shared}"));
    assert_close(&[gap("yes") / gap("no")], &[1.0], 0.1);
}

#[test]
fn a_large_table_takes_the_shortcuts_unless_its_link_is_older_than_they_are() {
    let keys = |preset: &str| open(&format!("data=blobs&{preset}")).preset.to_string();
    for (method, exact, fast) in
        [("umap", "shared_negatives=no", "shared_negatives=yes"), ("tsne", "softening=0&", "softening=0.3")]
    {
        let large = keys(&format!("algorithm={method}&samples=5001"));
        assert!(large.contains("search=approximate") && large.contains(fast), "{large}");
        for plain in ["samples=5000", "samples=5001&v=2", "samples=5001&v=1"] {
            let preset = keys(&format!("algorithm={method}&{plain}"));
            assert!(preset.contains("search=exact") && preset.contains(exact), "{preset}");
        }
    }
}
