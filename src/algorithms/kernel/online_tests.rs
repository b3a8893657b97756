//! Tests of the online kernel maps, and of the claims in Figs. 1 and 2 of Van Hulle (2002).

use crate::analysis::quality::folds::folds;
use crate::lattice::Lattice;
use crate::lattice::neighborhood::CUTOFF;
use crate::model::Update;
use crate::numeric::matrix::squared_distance;
use crate::numeric::mean;
use crate::testing::{assert_close, open, trained};

/// The inputs of one step, for a naive implementation of a rule.
struct Step<'a> {
    update: &'a Update,
    radii: &'a [f64],
    distances: Vec<f64>,
    lattice: Lattice,
    width: f64,
    rate: f64,
}

impl Step<'_> {
    fn closeness(&self, a: usize, b: usize) -> f64 {
        let ([ax, ay], [bx, by]) = (self.lattice.position(a), self.lattice.position(b));
        let cut = (ax - bx).abs().max((ay - by).abs()) > CUTOFF * self.width;
        if cut {
            0.0
        } else {
            libm::exp(-self.lattice.squared_distance(a, b) / (2.0 * self.width * self.width))
        }
    }

    fn lowest(&self, score: impl Fn(usize) -> f64) -> usize {
        (0..self.radii.len()).min_by(|&a, &b| score(a).total_cmp(&score(b))).unwrap()
    }

    /// The center of `unit` after each coordinate moves by `change(v - w)`.
    fn moved(&self, unit: usize, change: impl Fn(f64) -> f64) -> Vec<f64> {
        self.update.centers_before[unit]
            .iter()
            .zip(&self.update.sample)
            .map(|(w, v)| w + change(v - w))
            .collect()
    }
}

/// `rule` gives a unit's new center and radius.
fn assert_rule(preset: &str, rule: impl Fn(&Step, usize) -> (Vec<f64>, f64)) {
    for rest in ["data=square", "data=iris&lattice=hexagonal"] {
        let mut run = open(&format!("{preset}&{rest}&rows=5&cols=7&steps=300"));
        for step in 1..=300 {
            let model = run.go_to(step).model();
            let (update, lattice) = (model.update.as_ref().unwrap(), model.lattice.unwrap());
            let [width, rate] = ["width", "rate"].map(|name| update.scheduled_value(name));
            let distances =
                update.centers_before.iter().map(|it| squared_distance(it, &update.sample)).collect();
            let step = Step {
                update,
                radii: update.radii_before.as_ref().unwrap(),
                distances,
                lattice,
                width,
                rate,
            };
            for unit in 0..35 {
                let (center, radius) = rule(&step, unit);
                assert_close(&model.centers.as_ref().unwrap()[unit], &center, 1e-6);
                assert_close(
                    &[model.radii.as_ref().unwrap()[unit]],
                    &[radius.max(0.001 * run.data.spread)],
                    1e-6,
                );
            }
        }
    }
}

#[test]
fn each_step_of_kmer_equals_a_plain_one() {
    assert_rule("algorithm=kmer&overlap=2&radius=0.3", |step, unit| {
        let inside = |it: &usize| step.distances[*it] < step.radii[*it] * step.radii[*it];
        let mut active: Vec<_> = (0..35).filter(inside).collect();
        if active.is_empty() {
            active.push(step.lowest(|it| step.distances[it]));
        }
        let pull = mean(&active.iter().map(|&it| step.closeness(unit, it)).collect::<Vec<_>>());
        let growth = if inside(&unit) { -1.0 } else { 2.0 / 33.0 };
        (step.moved(unit, |gap| step.rate * pull * gap.signum()), step.radii[unit] + step.rate * growth)
    });
}

#[test]
fn each_step_of_the_mixture_network_equals_a_plain_one() {
    assert_rule("algorithm=somn", |step, unit| {
        let (dims, variance) = (step.update.sample.len() as f64, |it: usize| step.radii[it] * step.radii[it]);
        let winner = step.lowest(|it| step.distances[it] / variance(it) + dims * libm::log(variance(it)));
        let gain = step.rate * step.closeness(unit, winner);
        let variance = variance(unit) + gain * (step.distances[unit] / dims - variance(unit));
        (step.moved(unit, |gap| gain * gap), variance.sqrt())
    });
}

#[test]
fn with_equal_radii_the_kernel_kohonen_map_is_lde_with_either_winner() {
    let schedule = "data=two-classes&start=random&steps=2000&cooling=2&rate=0.1&rate_decay=0";
    let ours = trained(&format!("algorithm=kernel-kohonen&radius_rate=0&{schedule}")).centers.unwrap();
    for winner in ["activity", "euclidean"] {
        let lde = trained(&format!("algorithm=lde&radii=fixed&winner={winner}&{schedule}")).centers.unwrap();
        assert_close(&ours.concat(), &lde.concat(), 1e-5);
    }
}

#[test]
fn tuned_radii_classify_held_out_points_better_than_equal_ones() {
    for data in ["two-classes", "three-classes"] {
        let gain = |seed: u64| {
            let preset = format!("algorithm=kernel-kohonen&data={data}&rows=3&cols=3&seed={seed}");
            let [tuned, equal] = ["", "&radius_rate=0"]
                .map(|rest| trained(&(preset.clone() + rest)).measures["held_out_accuracy"]);
            tuned - equal
        };
        let gains = [1, 2, 3, 4].map(gain);
        assert!(mean(&gains) > 0.015 && gains.iter().all(|&gain| gain > 0.0), "{data}: {gains:?}");
    }
}

#[test]
fn the_neurons_of_kmer_become_active_equally_often_where_the_density_is_uneven() {
    for overlap in [1.0, 3.0] {
        let mut run = open(&format!(
            "algorithm=kmer&data=product&samples=50000&rows=6&cols=6&rate=0.01&rate_decay=4&overlap={overlap}"
        ));
        let end = run.complete().outcome();
        let (centers, radii) = (end.centers.unwrap(), end.radii.unwrap());
        for (center, radius) in centers.iter().zip(&radii) {
            let inside =
                run.data.points.iter().filter(|point| squared_distance(point, center) < radius * radius);
            assert_close(&[inside.count() as f64 / 50_000.0 * 36.0 / overlap], &[1.0], 0.2);
        }
        assert!(radii.iter().any(|wide| radii.iter().any(|narrow| *wide > 2.0 * narrow)));
    }
}

const OPENING: &str =
    "algorithm=lde&data=square&rows=16&cols=16&radius=0.1&radius_rate=0.02&steps=60000&cooling=3";

#[test]
fn in_the_opening_run_the_radii_grow_before_they_shrink_and_the_lattice_ends_ordered() {
    for seed in 1..=3 {
        let mut run = open(&format!("{OPENING}&seed={seed}"));
        let [start, early, end] =
            [0, 3000, 60_000].map(|step| mean(run.go_to(step).model().radii.as_ref().unwrap()));
        assert!(early > 3.0 * start && early > 3.0 * end, "{start}, {early}, {end}");
        assert!(folds(&run.model()).unwrap().share <= 0.01);
    }
}

#[test]
fn with_small_fixed_radii_order_comes_later() {
    const LESSON: &str =
        "winner=activity&rate=0.05&rate_decay=0&rows=16&cols=16&radius=0.1&rho=0.2&steps=60000&cooling=3";
    for seed in 1..=3 {
        let [adaptive, fixed] = ["adaptive", "fixed"].map(|radii| {
            let mut run = open(&format!("{LESSON}&seed={seed}&radii={radii}"));
            let ordered = |step: &u64| folds(&run.go_to(*step).model()).unwrap().share <= 0.01;
            (0..=60_000).step_by(500).find(ordered).unwrap_or(u64::MAX)
        });
        assert!(adaptive < 20_000 && fixed > 2 * adaptive, "{adaptive} against {fixed}");
    }
}

/// The run in the test above ends before its fixed kernels become ordered. With large, noisy steps they get
/// there.
#[test]
fn small_fixed_radii_do_reach_order_in_the_end() {
    let end =
        trained("winner=activity&radii=fixed&radius=0.1&steps=2000000&cooling=2.3&rate=1&rate_decay=2.3");
    assert_eq!(end.measures["folded_share"], 0.0);
}
