use super::*;
use crate::embedding::tsne::affinity::joint_probabilities;
use crate::embedding::tsne::divergence::divergence;
use crate::numeric::matrix::{Matrix, squared_distance};
use crate::numeric::task::finish;
use crate::preset::edit::Change;
use crate::testing::reference::{matrix, neighbor_reference, number, numbers};
use crate::testing::{assert_close, open, open_table, refusal, table_of};

/// The affinities of the wine data at perplexity 30, over the given number of `neighbors`.
fn wine_affinities(neighbors: usize) -> Affinities {
    let merged = finish(Merged::new(&open("data=wine").data.points, 1.0));
    finish(joint_probabilities(&finish(merged.nodes.nearest(neighbors)), 30.0))
}

fn largest(values: &[f64]) -> f64 {
    values.iter().fold(0.0, |most, it| it.abs().max(most))
}

#[test]
fn the_affinities_match_scikit_learn() {
    for (field, neighbors) in [("dense", 177), ("sparse_90", 90)] {
        let (p, theirs) = (wine_affinities(neighbors), &neighbor_reference("tsne")[field]);
        for row in [0, 59, 100, 177] {
            let mut ours = vec![0.0; 178];
            p.row(row).for_each(|(other, weight)| ours[other] = weight);
            let expected = numbers(&theirs["rows"][row.to_string()]);
            assert_close(&ours, &expected, 1e-4 * largest(&expected));
        }
        let sum = |term: &dyn Fn(usize, usize, f64) -> f64| -> f64 {
            (0..178).map(|i| p.row(i).map(|(j, p)| term(i, j, p)).sum::<f64>()).sum()
        };
        for (key, ours) in [
            ("sum", sum(&|_, _, p| p)),
            ("sum_squares", sum(&|_, _, p| p * p)),
            ("entropy", sum(&|_, _, p| -p * libm::log(p))),
            ("weighted_sum", sum(&|i, j, p| p * ((i + 1) * (j + 1)) as f64)),
        ] {
            assert_close(&[ours / number(&theirs[key])], &[1.0], 1e-5);
        }
    }
}

#[test]
fn the_divergence_and_its_gradient_match_scikit_learn() {
    let (file, pca) = (neighbor_reference("tsne"), matrix(&neighbor_reference("start")["pca"]));
    let start_factor = number(&file["start_factor"]);
    for (field, neighbors, factor) in
        [("dense_at_start", 177, start_factor), ("dense_at_pca", 177, 1.0), ("sparse_90_at_pca", 90, 1.0)]
    {
        let (p, map) = (wine_affinities(neighbors), to_single(&pca, factor));
        assert_close(&[finish(divergence(&p, &map)) / number(&file[field]["kl"])], &[1.0], 1e-5);
        let theirs = numbers(&file[field]["gradient_with_factor_4"]);
        let ours = to_double(&finish(gradient(&p, &map, &Cells::new(&map, 0.0), 1.0)), 4.0);
        assert_close(ours.values(), &theirs, 1e-4 * largest(&theirs));
    }
}

#[test]
fn the_gradient_is_the_slope_of_a_plain_divergence() {
    let p = wine_affinities(90);
    let plain = |map: &Matrix| -> f64 {
        let w = |i: usize, j: usize| 1.0 / (1.0 + squared_distance(&map[i], &map[j]));
        let total: f64 = (0..178).map(|i| (0..178).map(|j| w(i, j)).sum::<f64>() - 1.0).sum();
        (0..178).map(|i| p.row(i).map(|(j, p)| p * libm::log(p * total / w(i, j))).sum::<f64>()).sum()
    };
    let mut random = Stream::new(3, Purpose::Data);
    let map = Matrix::from_fn(178, 2, |_, _| 3.0 * random.normal());
    let single = to_single(&map, 1.0);
    let ours = to_double(&finish(gradient(&p, &single, &Cells::new(&single, 0.0), 1.0)), 4.0);
    for at in (0..356).step_by(17) {
        let shifted = |by: f64| {
            let mut map = map.clone();
            map.values_mut()[at] += by;
            plain(&map)
        };
        assert_close(
            &[ours.values()[at]],
            &[(shifted(1e-4) - shifted(-1e-4)) / 2e-4],
            1e-4 * largest(ours.values()),
        );
    }
}

#[test]
fn clusters_that_exaggeration_pulls_into_a_point_open_again() {
    for seed in 1..4 {
        let mut run = open(&format!(
            "algorithm=tsne&data=blobs&samples=60&perplexity=9&early_steps=1000&steps=1500&seed={seed}"
        ));
        let trust = run.complete().outcome().measures["trustworthiness"];
        assert!(trust > 0.95, "{trust}");
    }
}

#[test]
fn a_perplexity_that_is_too_large_is_refused_with_one_that_works() {
    let error = refusal("algorithm=tsne&data=iris&perplexity=148");
    assert!(error.message.contains("149 distinct points") && error.message.contains("Use 49"), "{error}");
    open("algorithm=tsne&data=iris&perplexity=49&steps=5").complete();
    let mut run = open("algorithm=tsne&data=iris&steps=20");
    assert!(run.go_to(5).change("perplexity=500").is_err());
    assert!(run.change("perplexity=10").unwrap().is_none());
    run.complete();
    assert!(refusal("algorithm=tsne&data=iris&edits=3:perplexity:500").message.contains("Use 49"));
}

#[test]
fn the_default_perplexity_counts_distinct_rows() {
    let mut run =
        open_table("algorithm=tsne", &table_of(200, 2, |row, col| (row % [5, 2][col]) as f64 + 0.5));
    assert_eq!(run.complete().values().number("perplexity"), 3.0);
    assert!(run.told().contains("190 repeated points"));
}

#[test]
fn a_live_exaggeration_draws_the_map_together() {
    let width = |edits: &str| {
        let map =
            open(&format!("algorithm=tsne&data=wine&edits={edits}")).complete().model().embedding.clone();
        let (low, high) = map.unwrap().column_range(0);
        high - low
    };
    assert!(width("400:exaggeration:3") < width("") / 2.0);
    let mut run = open("algorithm=tsne&data=wine&steps=3");
    assert!(run.complete().edit(Change::Drag { unit: 178, to: [0.0; 2] }).is_err());
}

#[test]
fn a_new_row_joins_its_own_clump_however_small_the_clumps_are() {
    for (clumps, size) in [(3, 4), (3, 3), (4, 5), (6, 4), (10, 6), (3, 30)] {
        let mut random = Stream::new(size as u64, Purpose::Data);
        let mut cell = |row: usize, col: usize| 12.0 * f64::from(row % clumps == col) + random.normal();
        let mut run = open_table("algorithm=tsne", &table_of(clumps * size, clumps, &mut cell));
        let map = run.complete().map();
        let mut new_rows = Matrix::from_fn(30, clumps, cell);
        new_rows.iter_mut().for_each(|row| map.data.scaling.to_working(row));
        let placed = finish(crate::analysis::placement::embed(&map, &new_rows)).unwrap().positions;
        for (row, position) in placed.iter().enumerate() {
            let trained = map.model.embedding.as_ref().unwrap().iter();
            let squares: Vec<_> = trained.map(|it| squared_distance(it, position)).collect();
            let nearest = crate::numeric::order::ascending(&squares)[0];
            assert_eq!(nearest % clumps, row % clumps, "{clumps} clumps of {size}");
        }
    }
}
