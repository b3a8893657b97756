//! Tests of the batch kernel maps. The online maps are tested in `online_tests.rs`.

use crate::algorithms::batch::plain::*;
use crate::numeric::matrix::{Matrix, squared_distance};
use crate::numeric::random::{Purpose, Stream};
use crate::run::Driver;
use crate::testing::{assert_close, open, refusal, trained};

const SMALL: &str = "samples=150&rows=4&cols=5";
const ONE_RADIUS: &str = "radius=0.15&final_radius=0.15";

/// The activities K of the kernels, with a row for each point.
fn activities(run: &mut Driver, step: u64) -> Matrix {
    let (centers, radii) = (centers(run, step), run.model().radii.clone().unwrap());
    let q = |row: usize, unit: usize| {
        squared_distance(&run.data.points[row], &centers[unit]) / (radii[unit] * radii[unit])
    };
    Matrix::from_fn(run.data.points.rows(), centers.rows(), |row, unit| libm::exp(-q(row, unit) / 2.0))
}

fn adjacency(run: &mut Driver) -> Matrix {
    let lattice = run.model().lattice.unwrap();
    Matrix::from_fn(20, 20, |a, b| f64::from((lattice.squared_distance(a, b) - 1.0).abs() < 1e-9))
}

#[test]
fn an_epoch_of_batch_lde_equals_equations_5_and_9() {
    for (shape, winner) in LATTICES.into_iter().zip(["activity", "euclidean"].repeat(2)) {
        let mut run = open(&format!(
            "algorithm=lde-batch&{SMALL}&lattice={shape}&winner={winner}&rho=0.4&width=1&cooling=0"
        ));
        let (k, before, points) = (activities(&mut run, 2), centers(&mut run, 2), run.data.points.clone());
        let loss = |row: usize, unit: usize| match winner {
            "activity" => -k[row][unit],
            _ => squared_distance(&points[row], &before[unit]),
        };
        let best = |row| (0..20).min_by(|&a, &b| loss(row, a).total_cmp(&loss(row, b))).unwrap();
        let lattice = run.model().lattice.unwrap();
        let h = Matrix::from_fn(150, 20, |row, unit| closeness(lattice, 1.0, unit, best(row)) * k[row][unit]);
        let after = weighted_means(&h, &points);
        let squares = Matrix::from_fn(150, 20, |row, unit| squared_distance(&points[row], &after[unit]));
        let radii: Vec<_> =
            (0..20).map(|unit| (weighted_means(&h, &squares)[unit][unit] / 0.8).sqrt()).collect();
        assert_close(centers(&mut run, 3).values(), after.values(), 1e-10);
        assert_close(run.model().radii.as_ref().unwrap(), &radii, 1e-10);
    }
}

/// σ = τ √((1 - ρ) / ρ) for a Gaussian with the standard deviation τ.
#[test]
fn one_batch_neuron_on_a_gaussian_settles_at_the_closed_form() {
    let preset =
        "algorithm=lde-batch&data=clusters&clusters=1&cluster_width=0.1&samples=100000&rows=1&cols=1";
    for (rho, radius) in [(0.2, 0.2), (0.4, 0.1225), (0.5, 0.1)] {
        assert_close(&trained(&format!("{preset}&rho={rho}")).radii.unwrap(), &[radius], 0.001);
    }
}

#[test]
fn an_epoch_of_the_correlation_map_equals_its_equation() {
    for shape in LATTICES {
        let mut run = open(&format!("algorithm=correlation-map&{SMALL}&{ONE_RADIUS}&lattice={shape}"));
        let k = activities(&mut run, 2);
        let around = product(&k, &adjacency(&mut run));
        let shares = normalized(Matrix::from_fn(150, 20, |row, unit| k[row][unit] * around[row][unit]));
        assert_close(centers(&mut run, 3).values(), weighted_means(&shares, &run.data.points).values(), 1e-9);
    }
    assert_eq!(refusal("algorithm=correlation-map&rows=1&cols=1").key.unwrap(), "rows");
}

#[test]
fn an_epoch_of_the_elastic_net_solves_its_linear_system() {
    for shape in LATTICES {
        let mut run = open(&format!("algorithm=elastic-net&{SMALL}&{ONE_RADIUS}&lattice={shape}&tension=2"));
        let (shares, links) = (transposed(&normalized(activities(&mut run, 2))), adjacency(&mut run));
        let stiffness = 0.15 * 2.0 * 150.0 / (20.0 * run.data.principal.variances[0].sqrt());
        let system = Matrix::from_fn(20, 20, |a, b| match a == b {
            true => shares[a].iter().sum::<f64>() + stiffness * links[a].iter().sum::<f64>(),
            false => -stiffness * links[a][b],
        });
        assert_close(
            product(&system, &centers(&mut run, 3)).values(),
            product(&shares, &run.data.points).values(),
            1e-7,
        );
    }
}

#[test]
fn the_elastic_net_finds_a_tour_close_to_the_best_that_local_search_does() {
    let mut run = open(
        "algorithm=elastic-net&samples=20&lattice=ring&rows=1&cols=60&start=pca&steps=400&radius=0.2&final_radius=0.001&tension=20",
    );
    let (end, cities) = (run.complete().outcome().measures, &run.data.points);
    let length = |tour: &[usize]| {
        (0..20)
            .map(|at| squared_distance(&cities[tour[at]], &cities[tour[(at + 1) % 20]]).sqrt())
            .sum::<f64>()
    };
    let (mut random, mut shortest) = (Stream::new(1, Purpose::Start), f64::MAX);
    for _ in 0..30 {
        let mut tour = random.permutation(20);
        for _ in 0..3000 {
            let (mut other, a, b) = (tour.clone(), random.below(20), random.below(20));
            other[a.min(b)..=a.max(b)].reverse();
            tour = if length(&other) < length(&tour) { other } else { tour };
        }
        shortest = shortest.min(length(&tour));
    }
    assert!(
        end["quantization_error"] < 0.005 && end["net_length"] < 1.08 * shortest,
        "{end:?} against {shortest}"
    );
}

#[test]
fn each_objective_moves_one_way_only() {
    for shape in LATTICES {
        let rest = format!("data=moons&{SMALL}&lattice={shape}");
        assert_monotone(&format!("algorithm=elastic-net&{rest}&{ONE_RADIUS}"), "energy", -1.0);
        assert_monotone(&format!("algorithm=correlation-map&{rest}&{ONE_RADIUS}"), "log_correlation", 1.0);
        for penalty in [0.0, 0.1, 10.0] {
            assert_monotone(
                &format!("algorithm=gtm&{rest}&bases=3&penalty={penalty}"),
                "penalized_log_likelihood",
                1.0,
            );
        }
    }
}

#[test]
fn without_a_penalty_the_objective_of_gtm_is_the_likelihood_of_its_density() {
    let mut run = open("algorithm=gtm&data=wine&penalty=0");
    let likelihood = run.go_to(7).outcome().measures["training_log_likelihood"];
    assert_close(&[run.go_to(8).outcome().measures["penalized_log_likelihood"]], &[likelihood], 1e-9);
}

#[test]
fn with_its_defaults_each_lattice_orders_itself_and_maps_a_table_well() {
    for id in "lde-batch kmer somn kernel-kohonen elastic-net gtm correlation-map batch-map ssom stvq stmk"
        .split(' ')
    {
        let ends = (1..=4).map(|seed| trained(&format!("algorithm={id}&samples=600&seed={seed}")).measures);
        let ordered = ends.filter(|end| end["folded_share"] <= 0.01 && end["quantization_error"] < 0.045);
        assert!(ordered.count() >= 3, "{id}");
        assert!(trained(&format!("algorithm={id}&data=iris")).measures["purity"] > 0.94, "{id}");
    }
}
