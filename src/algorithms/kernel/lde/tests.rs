use super::Lde;
use crate::algorithms::online::{LatticeRule, Sample};
use crate::lattice::codebook::Codebook;
use crate::lattice::neighborhood::Neighborhood;
use crate::lattice::{Lattice, Shape};
use crate::numeric::matrix::{Matrix, squared_distance};
use crate::numeric::mean;
use crate::numeric::random::{Purpose, Stream};
use crate::testing::{assert_close, open, trained};
use wide::f32x4;

/// Presents `samples`, multiplied by `scale`, to two units. Returns the last winner, the centers and the
/// radii.
fn two_neurons(preset: &str, rate: f32, scale: f64, samples: &[[f64; 2]]) -> (usize, Vec<f64>) {
    let run = open(preset);
    let mut rule = Lde::read(&run.preset.values, &run.data);
    rule.step.floor *= scale as f32;
    let lattice = Lattice { shape: Shape::Rectangular, rows: 1, cols: 2 };
    let mut map =
        Codebook::new(lattice, &Matrix::from_rows(&[[0.2 * scale, 0.2 * scale], [0.5 * scale, 0.4 * scale]]));
    map.set_radius(0, 0.5 * scale);
    map.set_radius(1, 0.1 * scale);
    let mut neighborhood = Neighborhood::new(lattice);
    neighborhood.set_width(1.0);
    let mut winner = 0;
    for sample in samples {
        let sample = &sample.map(|value| f32x4::splat((value * scale) as f32));
        winner =
            rule.learn(&mut map, Sample { point: sample, class: None, neighborhood: &neighborhood, rate });
    }
    (winner, [map.centers().values(), &map.radii()].concat())
}

#[test]
fn one_printed_step_gives_the_values_worked_out_in_double_precision() {
    let (winner, state) =
        two_neurons("rule=printed&winner=activity&rho=0.4&radius_rate=0.0002", 0.01, 1.0, &[[0.4, 0.3]]);
    assert_eq!(winner, 0);
    assert_close(
        &state,
        &[0.207238699344, 0.203619349672, 0.477686983985, 0.377686983985, 0.499782839020, 0.100535512384],
        1e-7,
    );
}

#[test]
fn one_scale_free_step_gives_the_values_worked_out_in_double_precision() {
    let (winner, state) = two_neurons("winner=activity&rho=0.4", 0.05, 1.0, &[[0.4, 0.3]]);
    assert_eq!(winner, 0);
    assert_close(
        &state,
        &[0.209048374180, 0.204524187090, 0.498884349199, 0.398884349199, 0.498303429841, 0.100167347620],
        1e-7,
    );
    assert_eq!(two_neurons("winner=euclidean", 0.05, 1.0, &[[0.4, 0.3]]).0, 1);
}

#[test]
fn the_scale_free_rule_is_exactly_scale_free() {
    let mut random = Stream::new(1, Purpose::Data);
    let samples: Vec<_> = (0..5000).map(|_| [random.uniform(), random.uniform()]).collect();
    let small: Vec<_> = two_neurons("", 0.05, 1.0, &samples).1.iter().map(|value| value * 1024.0).collect();
    assert_eq!(two_neurons("", 0.05, 1024.0, &samples).1, small);
}

/// The reference uses no SIMD and no cutoff, and takes its exponential from libm.
#[test]
fn each_step_equals_a_plain_scalar_one_on_every_lattice() {
    for shape in ["rectangular", "hexagonal", "chain", "ring", "torus"] {
        for (algorithm, data) in
            [("lde&winner=activity", "square"), ("lde&winner=euclidean", "wine"), ("som", "iris")]
        {
            let mut run = open(&format!(
                "algorithm={algorithm}&data={data}&lattice={shape}&rows=5&cols=7&steps=300&cooling=5"
            ));
            let dims = run.data.dims() as f64;
            for step in 1..=300 {
                let model = run.go_to(step).model();
                let (update, lattice) = (model.update.as_ref().unwrap(), model.lattice.unwrap());
                let [(_, width), (_, rate)] = update.scheduled[..] else { panic!() };
                let distance = |unit: usize| squared_distance(&update.sample, &update.centers_before[unit]);
                let q = |unit: usize| {
                    update
                        .radii_before
                        .as_ref()
                        .map_or(0.0, |radii| distance(unit) / (radii[unit] * radii[unit]))
                };
                let score =
                    |unit: usize| if algorithm.ends_with("activity") { q(unit) } else { distance(unit) };
                assert!((0..35).all(|unit| score(update.winner) <= score(unit) * 1.00001));
                for unit in 0..35 {
                    let closeness =
                        libm::exp(-lattice.squared_distance(unit, update.winner) / (2.0 * width * width));
                    let cut = update.neighborhood[unit] == 0.0;
                    assert!(!cut || closeness < 3.4e-4);
                    let activity = if cut { 0.0 } else { closeness * libm::exp(-q(unit) / 2.0) };
                    let moved = update.centers_before[unit]
                        .iter()
                        .zip(&update.sample)
                        .map(|(w, v)| w + rate * activity * (v - w));
                    assert_close(&model.centers.as_ref().unwrap()[unit], &moved.collect::<Vec<_>>(), 1e-6);
                    if let (Some(before), Some(after)) = (&update.radii_before, &model.radii) {
                        let rho = run.preset.values.number("rho");
                        assert_close(
                            &[after[unit]],
                            &[before[unit] * (1.0 + 0.005 * activity * (q(unit) / (rho * dims) - 1.0))],
                            1e-6,
                        );
                    }
                }
            }
        }
    }
}

/// A twist folds a quarter of the lattice or more. The gaps of `product` fold a few cells of any lattice.
#[test]
fn by_default_nineteen_of_twenty_seeds_end_without_a_twist() {
    for run in ["data=product", "data=square&rows=20&cols=20"] {
        let is_twisted =
            |seed: &u64| trained(&format!("{run}&samples=100&seed={seed}")).measures["folded_share"] > 0.1;
        let twisted: Vec<_> = (1..=20).filter(is_twisted).collect();
        assert!(twisted.len() <= 1 && !twisted.contains(&1), "{run}: {twisted:?}");
    }
}

/// The SOM ends with a twist for about one seed in twenty, which folds up to half of the lattice: the folded
/// share has a mean near 0.02 and a spread near 0.08. A lattice that does not order has 0.35 or more.
#[test]
fn by_default_a_random_start_ends_ordered() {
    const SEEDS: u64 = 10;
    let most_folded = 0.02 + 4.0 * 0.08 / (SEEDS as f64).sqrt();
    for (algorithm, side) in [("lde", 10), ("lde", 24), ("som", 10), ("som", 24)] {
        let folded_share = |seed: u64| {
            let preset = format!("algorithm={algorithm}&rows={side}&cols={side}&seed={seed}");
            trained(&preset).measures["folded_share"]
        };
        let shares: Vec<_> = (1..=SEEDS).map(folded_share).collect();
        assert!(mean(&shares) < most_folded, "{algorithm} {side}");
    }
}

#[test]
fn by_default_it_quantizes_plane_data_as_well_as_the_som_and_fits_its_density_better() {
    for data in ["square", "ring", "clusters", "product", "two-classes", "three-classes"] {
        let [lde, som] = ["lde", "som"].map(|id| trained(&format!("algorithm={id}&data={data}")).measures);
        assert!(lde["quantization_error"] < 1.15 * som["quantization_error"], "{data}");
        assert!(lde["held_out_log_likelihood"] >= som["held_out_log_likelihood"], "{data}");
    }
}

#[test]
fn the_printed_rule_ends_scrambled() {
    for seed in 1..=3 {
        let end = trained(&format!(
            "rule=printed&winner=activity&rho=0.4&steps=500000&cooling=10&rate=0.01&rate_decay=0\
             &radius_rate=0.0002&radius=1&radius_start=random&seed={seed}"
        ));
        assert!(end.measures["folded_share"] > 0.35);
    }
}
