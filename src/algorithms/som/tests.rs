use crate::algorithms::batch::plain::*;
use crate::numeric::matrix::{Matrix, squared_distance};
use crate::numeric::packed::Packed;
use crate::testing::{assert_close, open, trained};

const SMALL: &str = "samples=150&rows=4&cols=5&width=0.8&cooling=0";

/// Eqs. 10 and 11 as printed: computes the weight of each point (row) for each unit, from their distances.
fn soft_weights(distances: &Matrix, h: &Matrix, own_energy: bool) -> Matrix {
    let energies = if own_energy { distances.clone() } else { product(distances, &transposed(h)) };
    let terms =
        Matrix::from_fn(distances.rows(), h.rows(), |row, j| libm::exp(-40.0 * energies[row][j] / 2.0));
    product(&normalized(terms), h)
}

fn distances(points: &Matrix, centers: &Matrix) -> Matrix {
    Matrix::from_fn(points.rows(), centers.rows(), |row, unit| squared_distance(&points[row], &centers[unit]))
}

#[test]
fn an_epoch_equals_its_equations_on_every_lattice() {
    for shape in LATTICES {
        for id in ["stvq", "ssom", "batch-map"] {
            let soft = if id == "batch-map" { "" } else { "&beta=40&anneal=no" };
            let mut run = open(&format!("algorithm={id}&lattice={shape}&{SMALL}{soft}"));
            let (before, lattice, points) =
                (centers(&mut run, 2), run.model().lattice.unwrap(), run.data.points.clone());
            let lambda = Matrix::from_fn(20, 20, |a, b| closeness(lattice, 0.8, a, b));
            let weights = match id {
                "batch-map" => Matrix::from_fn(150, 20, |row, unit| {
                    lambda[Packed::new(&before).nearest(&points[row]).index][unit]
                }),
                _ => soft_weights(&distances(&points, &before), &normalized(lambda), id == "ssom"),
            };
            assert_close(centers(&mut run, 3).values(), weighted_means(&weights, &points).values(), 1e-10);
        }
    }
}

#[test]
fn stmk_equals_the_version_that_keeps_the_whole_gram_matrix() {
    let mut run = open(&format!("algorithm=stmk&{SMALL}&beta=40&anneal=no&kernel_width=0.3"));
    let (start, lattice, points) =
        (centers(&mut run, 0), run.model().lattice.unwrap(), run.data.points.clone());
    let kernel = |a: &Matrix, b: &Matrix| {
        Matrix::from_fn(a.rows(), b.rows(), |i, j| 0.09 * libm::exp(-squared_distance(&a[i], &b[j]) / 0.18))
    };
    let (gram, h) =
        (kernel(&points, &points), normalized(Matrix::from_fn(20, 20, |a, b| closeness(lattice, 0.8, a, b))));
    // Inner products of points with centers, and of centers with each other.
    let (mut mixed, mut own) = (kernel(&points, &start), kernel(&start, &start));
    for step in 1..=10 {
        let distances =
            Matrix::from_fn(150, 20, |row, unit| gram[row][row] - 2.0 * mixed[row][unit] + own[unit][unit]);
        let coefficients = normalized(transposed(&soft_weights(&distances, &h, false)));
        mixed = product(&gram, &transposed(&coefficients));
        own = product(&coefficients, &mixed);
        assert_close(centers(&mut run, step).values(), product(&coefficients, &points).values(), 1e-5);
    }
}

fn assert_same_map(a: &str, b: &str) {
    let [a, b] = [a, b].map(|preset| trained(&format!("{preset}&steps=20")).centers.unwrap().concat());
    assert_close(&a, &b, 1e-8);
}

#[test]
fn stmk_with_a_linear_kernel_is_stvq() {
    for data in ["moons&samples=300&anneal=no", "wine"] {
        let rest = format!("data={data}&width=1");
        assert_same_map(&format!("algorithm=stmk&kernel=linear&{rest}"), &format!("algorithm=stvq&{rest}"));
    }
}

/// The Soft-SOM leaves the neighborhood out of the energy, so it should equal STVQ with a very narrow
/// neighborhood.
#[test]
fn stvq_becomes_the_soft_som_as_the_neighborhood_narrows() {
    assert_same_map("algorithm=stvq&width=0.1&anneal=no", "algorithm=ssom&width=0.1&anneal=no");
}

/// On a torus all rows of Λ have the same sum, so normalizing them changes nothing.
#[test]
fn the_soft_som_becomes_the_batch_map_as_beta_grows() {
    assert_same_map(
        "algorithm=ssom&lattice=torus&width=1.5&beta=1e12&anneal=no",
        "algorithm=batch-map&lattice=torus&width=1.5",
    );
}

/// At a border the rows of Λ have unequal sums, so the limit is a Batch Map whose weights are h.
#[test]
fn a_hard_soft_som_takes_a_batch_map_step_on_every_lattice() {
    for shape in LATTICES {
        let mut run = open(&format!("algorithm=ssom&lattice={shape}&{SMALL}&beta=1e12&anneal=no"));
        let (before, lattice, points) =
            (Packed::new(&centers(&mut run, 2)), run.model().lattice.unwrap(), run.data.points.clone());
        let h = normalized(Matrix::from_fn(20, 20, |a, b| closeness(lattice, 0.8, a, b)));
        let weights = Matrix::from_fn(150, 20, |row, unit| h[before.nearest(&points[row]).index][unit]);
        assert_close(centers(&mut run, 3).values(), weighted_means(&weights, &points).values(), 1e-10);
    }
}

#[test]
fn the_batch_map_without_a_neighborhood_takes_a_step_of_k_means() {
    let mut run = open("algorithm=batch-map&rows=3&cols=3&width=0.01&start=pca");
    let (packed, points) = (Packed::new(&centers(&mut run, 0)), run.data.points.clone());
    let members = Matrix::from_fn(2000, 9, |row, unit| f64::from(packed.nearest(&points[row]).index == unit));
    assert_close(centers(&mut run, 1).values(), weighted_means(&members, &points).values(), 1e-12);
}

#[test]
fn the_free_energy_never_rises_at_a_fixed_temperature() {
    for id in ["stvq", "stmk"] {
        assert_monotone(&format!("algorithm={id}&data=moons&{SMALL}&anneal=no"), "free_energy", -1.0);
    }
}

#[test]
fn the_centers_merge_below_the_critical_beta_and_spread_above_it() {
    let variance = open("data=square").data.principal.variances[0];
    let [merged, spread] = [0.8, 1.3].map(|share| {
        let preset = format!("algorithm=stvq&start=pca&width=0.5&anneal=no&beta={}", share / variance);
        let centers = trained(&preset).centers.unwrap();
        squared_distance(&centers[0], &centers[99]).sqrt()
    });
    assert!(merged < 1e-6 && spread > 0.1, "{merged} and {spread}");
}

#[test]
fn stmk_says_when_it_leaves_rows_or_features_out() {
    assert!(open("algorithm=stmk&samples=6000&kernel=linear").notes()[0].text.contains("5,000"));
    assert!(open("algorithm=stmk&samples=400&kernel_width=0.01").notes()[0].text.contains("256 features"));
    assert!(open("algorithm=stmk&samples=400").notes().is_empty());
}

#[test]
fn each_step_of_a_box_and_of_a_mexican_hat_follows_its_formula() {
    for shape in ["box", "mexican-hat"] {
        let mut run =
            open(&format!("algorithm=som&neighborhood={shape}&rows=6&cols=7&start=pca&width=2&cooling=0"));
        for step in 1..=50 {
            let model = run.go_to(step).model();
            let update = model.update.as_ref().unwrap();
            for (unit, before) in update.centers_before.iter().enumerate() {
                let u = model.lattice.unwrap().squared_distance(unit, update.winner) / 8.0;
                let mut closeness =
                    if shape == "box" { f64::from(u <= 0.5) } else { (1.0 - 0.5 * u) * libm::exp(-u) };
                if crate::numeric::matrix::squared_distance(before, &update.sample).sqrt()
                    > 2.0 * run.data.spread
                {
                    closeness = closeness.max(0.0);
                }
                assert_close(&[update.neighborhood[unit]], &[closeness], 1e-4);
                let gain = update.scheduled_value("rate") * closeness;
                let moved: Vec<_> =
                    before.iter().zip(&update.sample).map(|(w, v)| w + gain * (v - w)).collect();
                assert_close(&model.centers.as_ref().unwrap()[unit], &moved, 1e-5);
            }
        }
    }
}

#[test]
fn the_deepest_mexican_hat_keeps_its_units_near_the_data() {
    let centers =
        trained("algorithm=som&neighborhood=mexican-hat&inhibition=1&rate=1&rate_decay=0").centers.unwrap();
    assert!(centers.concat().iter().all(|value| value.abs() < 3.0));
}

#[test]
fn a_run_that_stops_early_is_the_whole_run_at_that_step() {
    let mut stopped = open("algorithm=som&steps=9000&until=700");
    assert_eq!(stopped.complete().step, 700);
    assert_eq!(
        crate::testing::bits(&mut stopped),
        crate::testing::bits(open("algorithm=som&steps=9000").go_to(700))
    );
}

#[test]
fn a_growing_grid_takes_the_proportions_of_a_rectangle_and_ends_ordered() {
    let mut random = crate::numeric::random::Stream::new(1, crate::numeric::random::Purpose::Data);
    let strip = crate::testing::table_of(2000, 2, |_, column| [4.0, 1.0][column] * random.uniform());
    for seed in 1..=4 {
        let mut run =
            crate::testing::open_table(&format!("algorithm=growing-grid&scale=none&seed={seed}"), &strip);
        let lattice = run.complete().model().lattice.unwrap();
        let ratio = lattice.side() as f64 / lattice.rows.min(lattice.cols) as f64;
        assert!((2.0..8.0).contains(&ratio) && (90..=120).contains(&lattice.units()), "{lattice:?}");
        assert!(run.outcome().measures["folded_share"] < 0.01);
    }
}

#[test]
fn a_new_line_of_a_growing_grid_lies_midway_and_leaves_the_others_in_place() {
    // With such a small rate, the first four units stay where they are.
    let mut run = open("algorithm=growing-grid&rate=0.000001&interval=1");
    let [before, after] = [3, 4].map(|step| run.go_to(step).model());
    let [old, new] = [&before, &after].map(|model| model.centers.clone().unwrap());
    let lines =
        if after.lattice.unwrap().rows == 3 { [[0, 2, 4], [1, 3, 5]] } else { [[0, 1, 2], [3, 4, 5]] };
    for [first, middle, last] in lines {
        assert_close(&new[middle], &[0, 1].map(|axis| (new[first][axis] + new[last][axis]) / 2.0), 1e-12);
    }
    assert_close(&[&new[0], &new[5]].concat(), &[&old[0], &old[3]].concat(), 1e-5);
}
