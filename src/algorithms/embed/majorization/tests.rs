use crate::numeric::random::{Purpose, Stream};
use crate::run::Driver;
use crate::testing::reference::{neighbor_reference, number, numbers};
use crate::testing::{assert_close, open, open_table};

fn stress(run: &mut Driver) -> f64 {
    run.model().measures[0].value
}

#[test]
fn smacof_matches_scikit_learn_step_by_step_and_stops_where_it_does() {
    let file = neighbor_reference("smacof");
    let mut run = open("algorithm=mds&data=wine&tolerance=0");
    assert_close(&[stress(&mut run) / number(&file["start"]["normalized"])], &[1.0], 1e-9);
    for step in [1, 10, 100] {
        let theirs = &file[step.to_string()];
        assert_close(&[stress(run.go_to(step)) / number(&theirs["normalized"])], &[1.0], 1e-9);
        let map = run.model().embedding.clone().unwrap();
        assert_close(&map.values()[..6], &numbers(&theirs["first_points"]), 1e-7);
    }
    assert_eq!(
        open("algorithm=mds&data=wine").complete().step as f64,
        number(&file["default_stop"]["iterations"])
    );
}

#[test]
fn sammon_comes_within_a_hundredth_of_the_best_known_stress() {
    let file = neighbor_reference("sammon");
    let mut run = open("algorithm=sammon&data=wine");
    assert_close(&[stress(&mut run) / number(&file["start"])], &[1.0], 1e-9);
    assert_close(&[stress(run.go_to(10)) / number(&file["own_damped_majorization"]["10"])], &[1.0], 1e-9);
    assert!(stress(run.complete()) < 1.01 * number(&file["scipy_lbfgs_from_pca"]));
}

#[test]
fn the_stress_never_rises() {
    for algorithm in ["mds", "sammon"] {
        for (seed, data) in
            (1..).zip(["iris", "sphere&samples=150", "noise&samples=60", "blobs&arrangement=nested"])
        {
            let mut run =
                open(&format!("algorithm={algorithm}&data={data}&start=random&tolerance=0&seed={seed}"));
            let stresses: Vec<f64> = (0..80).map(|step| stress(run.go_to(step))).collect();
            assert!(
                stresses.is_sorted_by(|before, after| *after <= before * (1.0 + 1e-12)),
                "{algorithm} on {data}"
            );
        }
    }
}

/// Sixty random rows, of which the first `repeated` get `copies` more copies, each about `gap` away.
fn with_near_duplicates(repeated: usize, copies: usize, gap: f64) -> String {
    let mut random = Stream::new(1, Purpose::Data);
    let mut rows: Vec<[f64; 5]> = (0..60).map(|_| [(); 5].map(|_| random.normal())).collect();
    for row in 0..repeated * copies {
        rows.push(rows[row % repeated].map(|value| value + gap * random.normal()));
    }
    let lines = rows.iter().map(|row| row.map(|value| value.to_string()).join(",") + "\n");
    format!("a,b,c,d,e\n{}", lines.collect::<String>())
}

#[test]
fn near_duplicates_do_not_hold_sammon_back() {
    for (repeated, copies) in [(30, 1), (10, 6)] {
        let end = |keys: &str, gap: f64| {
            let table = with_near_duplicates(repeated, copies, gap);
            stress(open_table(&format!("algorithm=sammon&{keys}"), &table).complete())
        };
        // At this gap the plain step does not stall, and the best stress is almost the same.
        let reachable = end("clumps=no&tolerance=0&steps=3000", 0.03);
        for gap in [1e-15, 1e-8, 1e-4, 1e-2] {
            assert!(
                end("", gap) < 1.1 * reachable,
                "{copies} copies at {gap}: {}, {reachable}",
                end("", gap)
            );
        }
        assert!(end("clumps=no", 1e-8) > 1.3 * reachable);
    }
}

#[test]
fn the_stress_never_rises_while_near_duplicates_move_together() {
    for start in ["pca", "random"] {
        for gap in [1e-9, 1e-3] {
            let preset = format!("algorithm=sammon&start={start}&tolerance=0");
            let mut run = open_table(&preset, &with_near_duplicates(20, 2, gap));
            let stresses: Vec<f64> = (0..80).map(|step| stress(run.go_to(step))).collect();
            assert!(stresses.is_sorted_by(|before, after| *after <= before * (1.0 + 1e-9)), "{start}, {gap}");
        }
    }
}
