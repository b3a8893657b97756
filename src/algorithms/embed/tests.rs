//! Compares the maps with scikit-learn's and with closed forms. The pipeline has its own tests in `pipeline`.

use crate::analysis::quality::compare;
use crate::numeric::matrix::{Matrix, dot, squared_distance};
use crate::numeric::random::{Purpose, Stream};
use crate::numeric::task::finish;
use crate::run::Driver;
use crate::testing::reference::{MANIFOLDS, indices, matrix, number, numbers, reference, table};
use crate::testing::{assert_close, open, open_table};
use std::f64::consts::TAU;

fn run_on(points: &Matrix, keys: &str) -> Driver {
    let mut run = open_table(&format!("scale=none&algorithm={keys}"), &table(points));
    run.complete();
    run
}

fn column(map: &Matrix, axis: usize) -> Vec<f64> {
    map.iter().map(|point| point[axis]).collect()
}

fn map(run: &mut Driver) -> Matrix {
    run.model().embedding.clone().unwrap()
}

/// The larger of the two columns' relative errors, after matching signs.
fn disparity(ours: &Matrix, theirs: &Matrix) -> f64 {
    let error = |axis| {
        let (ours, theirs) = (column(ours, axis), column(theirs, axis));
        let sign = dot(&ours, &theirs).signum();
        let ours: Vec<f64> = ours.iter().map(|value| sign * value).collect();
        (squared_distance(&ours, &theirs) / dot(&theirs, &theirs)).sqrt()
    };
    error(0).max(error(1))
}

#[test]
fn maps_eigenvalues_and_quality_match_scikit_learn() {
    for name in MANIFOLDS {
        let file = reference(name);
        let points = matrix(&file["points"]);
        for (field, keys, map_tolerance, value_tolerance) in [
            ("pca", "pca", 1e-6, 1e-6),
            ("isomap", "isomap", 1e-4, 1e-6),
            ("lle", "lle", 1e-4, 1e-4),
            ("lle", "lle&slow_motion=no&seed=2", 1e-4, 1e-4),
            ("le_binary", "eigenmaps", 1e-4, 1e-6),
            ("le_binary", "eigenmaps&solver=polynomial", 1e-4, 1e-6),
            ("le_heat", "eigenmaps&weights=heat&slow_motion=no", 1e-4, 1e-6),
        ] {
            let (theirs, mut run) = (&file[field], run_on(&points, keys));
            let error = disparity(&map(&mut run), &matrix(&theirs["map"]));
            assert!(error < map_tolerance, "{name} {keys}: {error}");
            assert_eq!(run.model().notes, [""; 0]);
            let measures = run.outcome().measures;
            for (axis, key) in ["eigenvalue_1", "eigenvalue_2"].into_iter().enumerate() {
                assert_close(
                    &[measures[key] / number(&theirs["eigenvalues"][axis])],
                    &[1.0],
                    value_tolerance,
                );
            }
            let ours = ["trustworthiness", "continuity", "rnx_auc"].map(|key| measures[key]);
            let quality =
                ["trustworthiness_10", "continuity_10", "rnx_auc"].map(|key| number(&theirs["quality"][key]));
            assert_close(
                &ours,
                &quality,
                if number(&theirs["coincident_points"]) > 0.0 { 5e-3 } else { 1e-3 },
            );
        }
    }
}

#[test]
fn quality_of_a_stored_map_matches_scikit_learn() {
    for name in MANIFOLDS {
        let file = reference(name);
        let (points, map, theirs) =
            (matrix(&file["points"]), matrix(&file["pca"]["map"]), &file["pca"]["quality"]);
        let rows: Vec<usize> = (0..points.rows()).collect();
        for k in [5, 10] {
            let ours = finish(compare(&points, &map, &rows, k));
            let scores = ["trustworthiness", "continuity"].map(|key| number(&theirs[format!("{key}_{k}")]));
            assert_close(&[ours.trustworthiness, ours.continuity], &scores, 1e-9);
            assert_close(&[ours.auc], &[number(&theirs["rnx_auc"])], 1e-7);
            assert_close(&ours.rnx, &numbers(&file["pca"]["rnx"]), 1e-7);
        }
        // We take every second row, because the wines are sorted by class.
        let alternate: Vec<usize> = rows.into_iter().step_by(2).collect();
        let some = finish(compare(&points, &map, &alternate, 10));
        assert!(some.sampled && (some.trustworthiness - number(&theirs["trustworthiness_10"])).abs() < 0.02);
    }
}

#[test]
fn lle_weights_match_scikit_learn() {
    for name in MANIFOLDS {
        let file = reference(name);
        let weights = run_on(&matrix(&file["points"]), "lle&steps=1").model().weights.clone().unwrap();
        let (neighbors, ours): (Vec<usize>, Vec<f64>) = (0..5).flat_map(|node| weights.of(node)).unzip();
        assert_eq!(neighbors, indices(&file["lle"]["neighbors_first_5_rows"]));
        assert_close(&ours, &numbers(&file["lle"]["weights_first_5_rows"]), 1e-8);
    }
}

#[test]
fn pca_of_the_bundled_tables_matches_scikit_learn() {
    for name in ["iris", "digits"] {
        let ours = map(open(&format!("algorithm=pca&data={name}&scale=none")).complete());
        let theirs = matrix(&reference(name)["pca"]["first_10_scores"]);
        assert!(disparity(&ours.select(&(0..10).collect::<Vec<_>>()), &theirs) < 1e-6);
    }
}

#[test]
fn pca_of_flat_data_keeps_every_neighborhood() {
    let measures = open("algorithm=pca&data=moons&samples=200").complete().outcome().measures;
    assert_close(&["trustworthiness", "continuity", "rnx_auc"].map(|key| measures[key]), &[1.0; 3], 1e-12);
}

#[test]
fn isomap_on_the_complete_graph_is_pca() {
    let points = matrix(&reference("wine_z")["points"]);
    assert!(
        disparity(&map(&mut run_on(&points, "isomap&neighbors=177")), &map(&mut run_on(&points, "pca")))
            < 1e-5
    );
}

#[test]
fn landmarks_recover_the_lengths_along_a_large_roll() {
    let mut run = open("algorithm=isomap&data=swiss-roll&samples=4000");
    let (map, sheet) = (map(run.complete()), run.data.sheet.clone().unwrap());
    let stretch = |row: usize| {
        (squared_distance(&map[row], &map[row + 1]) / squared_distance(&sheet[row], &sheet[row + 1])).sqrt()
    };
    assert!((0..1000).filter(|&row| (0.95..1.15).contains(&stretch(row))).count() > 900);
    assert!(run.notes()[0].text.contains("landmarks"));
}

#[test]
fn eigenmaps_of_a_ring_is_a_circle() {
    let ring = Matrix::from_fn(40, 2, |row, axis| libm::cos(TAU * (row as f64 / 40.0 - axis as f64 / 4.0)));
    let mut run = run_on(&ring, "eigenmaps&neighbors=2");
    let measures = run.outcome().measures;
    assert_close(
        &[measures["eigenvalue_1"], measures["eigenvalue_2"]],
        &[1.0 - libm::cos(TAU / 40.0); 2],
        1e-10,
    );
    // Each degree is 2, and xᵀ D x = 1 on both axes.
    map(&mut run).iter().for_each(|point| assert_close(&[dot(point, point)], &[1.0 / 40.0], 1e-7));
}

#[test]
fn lle_ignores_rotation_shift_and_scale() {
    let points = matrix(&reference("s_curve")["points"]);
    let moved = Matrix::from_fn(points.rows(), 3, |row, col| {
        let turn = [[0.6, 0.8, 0.0], [0.0, 0.0, 1.0], [-0.8, 0.6, 0.0]][col];
        1e3 + 37.0 * dot(&turn, &points[row])
    });
    assert!(disparity(&map(&mut run_on(&moved, "lle")), &map(&mut run_on(&points, "lle"))) < 1e-6);
}

#[test]
fn eigenmaps_matches_a_dense_solver_on_shapeless_data() {
    let mut random = Stream::new(5, Purpose::Data);
    for (count, dims, neighbors) in [(4, 2, 2), (9, 3, 4), (60, 6, 5), (130, 20, 12)] {
        let points = Matrix::from_fn(count, dims, |_, _| random.normal());
        let mut run = run_on(&points, &format!("eigenmaps&weights=heat&join=yes&neighbors={neighbors}"));
        let weights = run.model().weights.clone().unwrap();
        let root = |node: usize| weights.of(node).iter().map(|it| it.1).sum::<f64>().sqrt();
        let mut dense = nalgebra::DMatrix::<f64>::identity(count, count);
        for node in 0..count {
            weights
                .of(node)
                .iter()
                .for_each(|&(other, weight)| dense[(node, other)] = -weight / root(node) / root(other));
        }
        let eigen = dense.symmetric_eigen();
        let mut order: Vec<usize> = (0..count).collect();
        order.sort_by(|&a, &b| eigen.eigenvalues[a].total_cmp(&eigen.eigenvalues[b]));
        let theirs =
            Matrix::from_fn(count, 2, |node, axis| eigen.eigenvectors[(node, order[axis + 1])] / root(node));
        assert!(disparity(&map(&mut run), &theirs) < 1e-4, "{count} points");
    }
}

#[test]
fn slow_motion_takes_more_steps_and_no_axis_ever_flips() {
    for id in ["lle", "eigenmaps"] {
        let preset = format!("algorithm={id}&data=s-curve&samples=600");
        let (mut run, mut frames) = (open(&preset), Vec::new());
        while !run.finished() {
            frames.extend(run.go_to(run.step + 1).model().embedding.clone());
        }
        assert!(run.step >= open(&format!("{preset}&slow_motion=no")).complete().step + 3, "{id}");
        for pair in frames.windows(2) {
            assert!((0..2).all(|axis| dot(&column(&pair[0], axis), &column(&pair[1], axis)) >= 0.0));
        }
    }
}

#[test]
fn polynomials_find_the_map_that_the_factor_does_on_a_cloud() {
    for seed in 1..4 {
        let mut random = Stream::new(seed, Purpose::Data);
        let cloud = Matrix::from_fn(600, 10, |_, axis| random.normal() / (1.0 + 0.2 * axis as f64));
        for method in ["lle&neighbors=8&regularization=0.1", "eigenmaps"] {
            let [mut factored, mut filtered] =
                ["auto", "polynomial"].map(|it| run_on(&cloud, &format!("{method}&join=yes&solver={it}")));
            assert_eq!(filtered.model().phase, "Settled");
            assert!(disparity(&map(&mut filtered), &map(&mut factored)) < 1e-4, "{method}");
        }
    }
}

#[test]
fn polynomials_stop_and_say_so_where_they_cannot_part_the_eigenvalues() {
    let mut run = open("algorithm=lle&data=swiss-roll&samples=1000&regularization=0.00001&solver=polynomial");
    assert!(run.complete().told().contains("too close to zero") && run.step < 40);
}
