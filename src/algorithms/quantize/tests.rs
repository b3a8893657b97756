use super::competitive::Competitive;
use super::growing::Growing;
use super::lloyd;
use crate::algorithms::stream::QuantizerRule;
use crate::numeric::matrix::Matrix;
use crate::numeric::task::finish;
use crate::params::Values;
use crate::testing::reference::{indices, matrix, number, numbers, reference, table};
use crate::testing::{assert_close, cases, open, open_table, refusal, trained};
use proptest::prelude::*;

fn values(preset: &str) -> Values {
    open(preset).preset.values
}

fn measure(preset: &str, key: &str) -> f64 {
    trained(preset).measures[key]
}

#[test]
fn lloyd_matches_scikit_learn_from_the_same_start() {
    for name in ["blobs", "iris", "digits"] {
        let file = reference(name);
        let points = file.get("points").map(matrix).unwrap_or_else(|| {
            let data = open(&format!("algorithm=wta&data={name}&scale=none")).data;
            Matrix::from_rows(&data.points.iter().map(|point| data.scaling.to_own(point)).collect::<Vec<_>>())
        });
        let theirs = &file["kmeans"];
        let mut last = finish(lloyd::iterate(&points, &points.select(&indices(&theirs["start_rows"]))));
        assert_close(last.centers.values(), &numbers(&theirs["centres_after_1"]), 1e-9);
        for _ in 0..60 {
            last = finish(lloyd::iterate(&points, &last.centers));
        }
        assert_close(last.centers.values(), &numbers(&theirs["centres"]), 1e-9);
        assert_close(&[last.distortion], &[number(&theirs["distortion"])], 1e-9);
        let labels: Vec<usize> =
            finish(lloyd::assign(&points, &last.centers)).iter().map(|it| it.index).collect();
        assert_eq!(labels, indices(&theirs["labels"]));
    }
}

#[test]
fn the_default_start_comes_near_the_best_of_a_hundred() {
    for (name, units) in [("iris", 3), ("digits", 10)] {
        let best = number(&reference(name)["kmeans"]["best_distortion_of_100_starts"]);
        let ours = measure(&format!("algorithm=kmeans&data={name}&scale=none&units={units}"), "distortion");
        assert!((0.999..1.06).contains(&(ours / best)), "{name}: {ours} against {best}");
    }
}

proptest! {
    #![proptest_config(cases(30))]

    #[test]
    fn kmeans_never_raises_the_distortion_and_leaves_no_unit_dead(
        seed in 0..1000, units in 1..30, start in 0..3usize, data in 0..3usize,
    ) {
        let (start, data) = (["spread", "random", "outside"][start], ["clusters&samples=300", "helix&samples=200", "iris"][data]);
        let mut run = open(&format!("algorithm=kmeans&data={data}&seed={seed}&units={units}&start={start}"));
        let mut before = run.outcome().measures["distortion"];
        while !run.finished() {
            let after = run.go_to(run.step + 1).outcome().measures["distortion"];
            prop_assert!(after <= before * (1.0 + 1e-12));
            before = after;
        }
        prop_assert_eq!(run.outcome().measures["dead_units"], 0.0);
    }

    #[test]
    fn a_growing_graph_keeps_its_size_and_has_no_loops(seed in 0..1000, units in 2..20usize, age in 1..30) {
        let mut run = open(&format!("algorithm=gng-u&data=drift&period=500&seed={seed}&units={units}&edge_age={age}&interval=7"));
        for step in (0..2000).step_by(97) {
            let graph = run.go_to(step).model().graph.clone().unwrap();
            prop_assert!((2..=units).contains(&graph.nodes));
            prop_assert!(graph.edges.iter().all(|edge| edge.from < edge.to && edge.to < graph.nodes));
        }
    }
}

#[test]
fn one_prototype_is_the_mean_and_its_distortion_the_variance() {
    let points = table(&Matrix::from_rows(&[[0.0, 1.0], [3.0, 1.0], [9.0, 4.0]]));
    for id in ["kmeans", "lbg"] {
        let outcome = open_table(&format!("algorithm={id}&units=1&scale=none"), &points).complete().outcome();
        assert_close(&outcome.centers.unwrap()[0], &[4.0, 2.0], 1e-12);
        assert_close(&[outcome.measures["distortion"]], &[16.0], 1e-12);
    }
}

#[test]
fn splitting_needs_no_seed_and_gives_any_number_of_prototypes() {
    let mut coarser = f64::INFINITY;
    for units in [2, 3, 8, 13, 149] {
        let [one, other] =
            [1, 2].map(|seed| trained(&format!("algorithm=lbg&data=iris&units={units}&seed={seed}")));
        assert_eq!(one.centers, other.centers);
        assert_eq!((one.centers.unwrap().len(), one.measures["dead_units"]), (units, 0.0));
        assert!(one.measures["distortion"] < coarser);
        coarser = one.measures["distortion"];
    }
    assert!(coarser < 1e-20);
}

#[test]
fn more_prototypes_than_distinct_points_are_refused() {
    let error = refusal("algorithm=kmeans&data=iris&units=150");
    assert_eq!(error.message, "You asked for 150 units, but there are only 149 distinct points.");
    assert_eq!(error.fixes[0].changes, "units=149");
}

#[test]
fn competitive_learning_follows_the_reference_traces() {
    let file = reference("blobs");
    let points = matrix(&file["points"]);
    for (id, field) in [("wta", "wta"), ("neural-gas", "neural_gas")] {
        let start = points.select(&indices(&file["kmeans"]["start_rows"]));
        let mut rule =
            Competitive::new(start, &values(&format!("algorithm={id}&units=8&steps=900")), id != "wta");
        (0..900).zip(points.iter().cycle()).for_each(|(step, sample)| rule.learn(step, sample, &mut None));
        assert_close(rule.centers.values(), &numbers(&file[field]), 1e-9);
    }
}

#[test]
fn growing_gas_follows_the_reference_traces() {
    let file = reference("blobs");
    let points = matrix(&file["points"]);
    for (id, field) in [("gng", "gng"), ("gng-u", "gng_u")] {
        let mut rule =
            Growing::new(&points.select(&[0, 1]), &values(&format!("algorithm={id}&units=12")), id != "gng");
        for (step, sample) in (0..6000).zip(points.iter().cycle()) {
            let shift = if step < 3000 { 0.0 } else { 30.0 };
            rule.learn(step, &[sample[0] + shift, sample[1] + shift], &mut None);
        }
        let (model, ids) = (rule.model(6000), indices(&file[field]["ids"]));
        assert_close(model.centers.unwrap().values(), &numbers(&file[field]["units"]), 1e-9);
        let ends: Vec<usize> =
            model.graph.unwrap().edges.iter().flat_map(|edge| [ids[edge.from], ids[edge.to]]).collect();
        assert_eq!(ends, indices(&file[field]["edges"]));
    }
}

#[test]
fn neural_gas_without_a_neighborhood_is_winner_takes_all() {
    let gas = trained("algorithm=neural-gas&steps=2000&width=0.01&final_width=0.001");
    assert_eq!(gas.centers, trained("algorithm=wta&steps=2000").centers);
}

#[test]
fn a_start_outside_the_data_kills_units_unless_all_ranks_move() {
    let mut alone = open("algorithm=wta&start=outside");
    assert!(alone.complete().outcome().measures["dead_units"] >= 10.0);
    assert!(alone.notes()[0].text.contains("no longer win"));
    assert_eq!(measure("algorithm=neural-gas&start=outside", "dead_units"), 0.0);
}

#[test]
fn utility_follows_a_jump_that_strands_plain_growing_gas() {
    for seed in 1..=3 {
        let growth = |id: &str| {
            let mut run = open(&format!("algorithm={id}&data=jump&units=30&seed={seed}"));
            let before = run.go_to(20_000).outcome().measures["distortion"];
            let after = run.complete().outcome().measures;
            (after["distortion"] / before, after["dead_units"])
        };
        let (plain, recycling) = (growth("gng"), growth("gng-u"));
        assert!(plain.0 > 3.0 && plain.1 >= 15.0, "{plain:?}");
        assert!(recycling.0 < 1.2 && recycling.1 == 0.0, "{recycling:?}");
    }
}

#[test]
fn utility_keeps_up_better_with_data_that_drifts_or_turns() {
    for data in ["drift", "rotate"] {
        let over_the_run = |id: &str, key: &str| -> f64 {
            let mut run = open(&format!("algorithm={id}&data={data}"));
            (2..=8).map(|eighth| run.go_to(5000 * eighth).outcome().measures[key]).sum()
        };
        for key in ["distortion", "dead_units"] {
            assert!(over_the_run("gng-u", key) < over_the_run("gng", key), "{data}: {key}");
        }
    }
}

#[test]
fn a_single_step_shows_the_numbers_that_moved_each_unit() {
    for id in ["wta", "neural-gas", "gng", "gng-u"] {
        let model = open(&format!("algorithm={id}")).go_to(1234).go_to(1235).model();
        let (update, centers) = (model.update.as_ref().unwrap(), model.centers.as_ref().unwrap());
        let moved = Matrix::from_fn(centers.rows(), 2, |unit, axis| {
            let before = update.centers_before[unit][axis];
            before + update.scheduled[0].1 * update.neighborhood[unit] * (update.sample[axis] - before)
        });
        assert_close(centers.values(), moved.values(), 1e-14);
        assert_eq!(update.neighborhood[update.winner], 1.0);
    }
}
