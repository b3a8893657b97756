use super::Isotop;
use crate::embedding::graph::{Edge, Graph};
use crate::learner::{Learner, Setup};
use crate::numeric::matrix::Matrix;
use crate::numeric::mean;
use crate::numeric::task::finish;
use crate::testing::reference::{indices, matrix, number, numbers, reference, table};
use crate::testing::{assert_close, open, open_table, refusal, trained};

#[test]
fn three_sweeps_follow_the_reference_trace() {
    let file = reference("isotop_trace");
    let (ends, lengths) = (indices(&file["edges"]), numbers(&file["lengths"]));
    let edges =
        ends.chunks(2).zip(&lengths).map(|(ends, &length)| Edge { from: ends[0], to: ends[1], length });
    let adjacency = Graph { nodes: 8, edges: edges.collect(), bridges: 0 }.adjacency();
    for yardstick in ["global", "local"] {
        let run = open(&format!("algorithm=isotop&yardstick={yardstick}"));
        let setup = Setup {
            data: run.data,
            values: run.preset.values,
            seed: 1,
            pointer: [0.0; 2],
            continuation: None,
        };
        let (mut isotop, mut winners) = (finish(Isotop::new(&adjacency, mean(&lengths), &setup)), Vec::new());
        for sweep in 0..3 {
            let [rate, width] = ["alpha", "lambda"].map(|key| number(&file[key][sweep]));
            for (node, noise) in matrix(&file["noise"][sweep]).iter().enumerate() {
                winners.push(isotop.visit(node, [noise[0], noise[1]], rate, width));
            }
            isotop.center();
            let theirs = numbers(&file[yardstick]["after_each_sweep"][sweep]);
            assert_close(isotop.model().embedding.unwrap().values(), &theirs, 1e-6);
        }
        assert_eq!(winners, indices(&file[yardstick]["winners"]));
    }
}

#[test]
fn it_unfolds_each_sheet_from_zero_and_neither_collapses_nor_disperses() {
    for (name, seeds) in [("swiss_roll", 5), ("s_curve", 2), ("open_box", 2)] {
        let points = table(&matrix(&reference(name)["points"]));
        for seed in 1..=seeds {
            let mut run = open_table(&format!("algorithm=isotop&scale=none&seed={seed}"), &points);
            while run.model().embedding.is_none() {
                run.go_to(run.step + 1);
            }
            assert!(run.model().embedding.as_ref().unwrap().values().iter().all(|&value| value == 0.0));
            let measures = run.complete().outcome().measures;
            assert!(measures["trustworthiness"].min(measures["continuity"]) >= 0.995, "{name}: {measures:?}");
            assert!((1.0..10.0).contains(&measures["map_radius"]), "{name}: {measures:?}");
        }
    }
}

#[test]
fn the_scale_of_the_data_changes_nothing() {
    let points = matrix(&reference("s_curve")["points"]);
    let larger = Matrix::from_fn(points.rows(), 3, |row, col| 1024.0 * points[row][col]);
    let map = |points| {
        open_table("algorithm=isotop&scale=none&steps=5", &table(points)).complete().outcome().embedding
    };
    assert_eq!(map(&points), map(&larger));
}

#[test]
fn the_printed_sign_flies_apart_and_a_huge_neighborhood_collapses() {
    const SMALL: &str = "algorithm=isotop&data=s-curve&samples=300";
    assert!(refusal(&format!("{SMALL}&rule=printed&steps=1")).message.contains("flying apart"));
    let wide = format!("{SMALL}&width=300&final_width=300&steps=20");
    assert!(trained(&wide).measures["map_radius"] < 0.02);
    assert!(open(&wide).complete().notes()[0].text.contains("shrunk to a dot"));
}

#[test]
fn single_draws_follow_the_rule_and_end_in_the_map_that_sweeps_give() {
    const PRESET: &str = "algorithm=isotop&data=iris&join=yes&steps=5";
    let mut run = open(&format!("{PRESET}&stepping=draws"));
    for step in [7, 8, 200, 500] {
        let model = run.go_to(step).model();
        let update = model.update.as_ref().unwrap();
        for (node, before) in update.centers_before.iter().enumerate() {
            let gain = update.scheduled_value("rate") * update.neighborhood[node];
            let moved = [0, 1].map(|axis| before[axis] + gain * (update.sample[axis] - before[axis]));
            assert_close(&model.embedding.as_ref().unwrap()[node], &moved, 1e-5);
        }
    }
    assert_eq!(run.complete().outcome().embedding, trained(PRESET).embedding);
}
