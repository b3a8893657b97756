use super::*;
use crate::algorithms;
use crate::numeric::matrix::squared_distance;
use crate::numeric::random::{Purpose, Stream};
use crate::numeric::task::finish;
use crate::numeric::{geometric, mean};
use crate::testing::{PAPER_LDE, assert_close, cases, open, open_table, trained};
use proptest::prelude::*;
use std::f64::consts::TAU;

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn the_grid_and_the_logarithms_equal_a_plain_sum(count in 1..12usize, side in 1..20usize, seed: u32) {
        let mut random = Stream::new(seed.into(), Purpose::Data);
        let centers = Matrix::from_fn(count, 2, |_, _| random.between(-2.0, 3.0));
        let mixture = Mixture::even(centers, (0..count).map(|_| random.between(0.1, 1.0)).collect());
        let share = |at: usize| (at as f64 + 0.5) / side as f64;
        let points = Matrix::from_fn(side * side, 2, |at, axis| [3.0 * share(at % side) - 1.0, share(at / side)][axis]);
        let plain: Vec<f64> = points.iter().map(|point| {
            let kernel = |(center, radius): (&[f64], &f64)| {
                libm::exp(-squared_distance(point, center) / (2.0 * radius * radius)) / (TAU * radius * radius)
            };
            mixture.centers.iter().zip(&mixture.radii).map(kernel).sum::<f64>() / count as f64
        }).collect();
        let grid = Grid { bounds: [[-1.0, 2.0], [0.0, 1.0]], side };
        assert_close(&finish(mixture.on_grid(&grid)), &plain, 4e-6 / (TAU * 0.01));
        let logs = finish(mixture.log_densities(&points));
        assert_close(&logs.into_iter().map(libm::exp).collect::<Vec<_>>(), &plain, 1e-10);
    }
}

#[test]
fn every_lattice_gives_a_density_that_integrates_to_one() {
    let grid = Grid { bounds: [[-2.0, 3.0]; 2], side: 700 };
    for algorithm in algorithms::all() {
        let mut run = open(&format!("algorithm={}&data=moons&samples=300", algorithm.id));
        if run.model().lattice.is_none() {
            continue;
        }
        let mut map = run.complete().map();
        for refit in [Refit::None, Refit::Weights, Refit::Radii] {
            map.options.refit = refit;
            let values = finish(finish(mixture(&map)).unwrap().on_grid(&grid));
            assert!((25.0 * mean(&values) - 1.0).abs() < 0.002, "{} {refit:?}", algorithm.id);
        }
    }
}

#[test]
fn the_benchmark_grid_has_its_known_mass_and_flat_error() {
    let truth = finish(Benchmark::of(&open("data=product").data)).unwrap().truth;
    let flat = squared_distance(&truth, &[0.25; 6400]) / 6400.0;
    assert_close(&[4.0 * mean(&truth), flat], &[0.9828, 0.1649], 1e-4);
}

#[test]
fn the_search_finds_the_radius_that_a_fine_scan_does() {
    for data in ["product", "ring", "clusters", "wine", "swiss-roll&samples=300"] {
        for step in [300, 20_000] {
            let map = open(&format!("algorithm=som&data={data}&steps=20000")).go_to(step).map();
            let found = finish(best_radius(&map)).unwrap();
            let (mut mixture, benchmark) = (finish(mixture(&map)).unwrap(), finish(Benchmark::of(&map.data)));
            assert_eq!(mixture.radii[0], found.best);
            let mut loss = |radius: f64| {
                mixture.radii.fill(radius);
                match &benchmark {
                    Some(benchmark) => libm::log(finish(benchmark.error(&mixture))),
                    None => -finish(mixture.log_likelihood(&map.data.points)),
                }
            };
            let scan = (0..150).map(|at| loss(map.data.spread * geometric(0.02, 2.0, f64::from(at) / 150.0)));
            let lowest = scan.fold(f64::MAX, f64::min);
            assert!(loss(found.best) < lowest + 0.002, "{data} at {step}");
        }
    }
}

#[test]
fn a_table_is_scored_in_its_own_units() {
    // For a single kernel at the mean, the maximum-likelihood variance is the mean squared deviation per
    // column, which is 250.
    let table = "a,b,kind\n70,5,x\n130,5,x\n100,-5,y\n100,15,y\n";
    let end = open_table("algorithm=som&rows=1&cols=1&scale=none", table).outcome().measures;
    assert_close(&[end["best_radius"]], &[250f64.sqrt()], 0.3);
    assert_close(&[end["training_log_likelihood"]], &[-libm::log(TAU * 250.0) - 1.0], 1e-3);
    assert!(!end.contains_key("held_out_log_likelihood") && !end.contains_key("mse"));
    let end = trained("data=digits&holdout=0.3&steps=5000").measures;
    assert!(end["held_out_log_likelihood"] < end["training_log_likelihood"]);
}

#[test]
fn a_refit_never_lowers_the_likelihood() {
    let map = open("data=iris&steps=3000").complete().map();
    for floor in [None, Some(0.01)] {
        let (mut mixture, mut last) = (finish(mixture(&map)).unwrap(), f64::MIN);
        for _ in 0..10 {
            let likelihood = finish(mixture.log_likelihood(&map.data.points));
            assert!(likelihood > last);
            last = likelihood;
            finish(mixture.refit(&map.data.points, floor));
        }
    }
}

#[test]
fn lde_beats_the_best_of_table_1_and_a_refit_improves_on_it() {
    for (winner, most) in [("activity", 0.045), ("euclidean", 0.028)] {
        let preset = format!(
            "{PAPER_LDE}&data=product&samples=20000&rows=24&cols=24&start=pca&winner={winner}&refit=weights"
        );
        let end = trained(&preset).measures;
        assert!(end["mse"] < most && end["refit_mse"] < end["mse"].min(0.025), "{end:?}");
        assert!(end["refit_held_out_log_likelihood"] > end["held_out_log_likelihood"]);
    }
}

#[test]
fn a_large_run_says_that_its_density_is_scored_on_a_sample() {
    assert!(open("rows=100&cols=100&samples=20000").notes()[0].text.contains("12,493 of the 20,000"));
    assert!(open("rows=24&cols=24&samples=20000&refit=radii").notes().is_empty());
}
