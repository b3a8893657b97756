//! Builds a preset from one of the editor's example rules, which the tests compare with the built-in methods.

use crate::algorithms;
use crate::learner::{Continuation, Setup, Stepper};
use crate::numeric::task::finish;
use crate::params::escaped;
use crate::testing::{assert_close, numbers, open, refusal};

fn typed(name: &str, keys: &str) -> String {
    let rules: Vec<serde_json::Value> =
        serde_json::from_str(include_str!("../../../../www/content/rules.json")).unwrap();
    let rule = rules.iter().find(|rule| rule["name"] == name).unwrap();
    let formula = |key: &str| format!("&{key}={}", escaped(rule[key].as_str().unwrap()));
    format!("algorithm=own-rule&{keys}{}", ["score", "pull", "growth"].map(formula).concat())
}

/// The built-in neighborhood is cut off at four widths, so these settings keep it wide enough to cover the
/// lattice.
const WIDE: &str = "rows=5&cols=6&width=4.1&cooling=0.9&rate=0.2&rate_decay=1&steps=400&start=random";

#[test]
fn the_typed_som_box_and_lde_follow_the_built_in_ones() {
    for (name, built_in) in [("SOM", "som"), ("Box", "som&neighborhood=box"), ("LDE", "lde")] {
        for setting in ["data=ring", "data=iris&lattice=hexagonal", "data=moons&lattice=torus&seed=4"] {
            let keys = format!("{WIDE}&{setting}");
            // The typed LDE has ρd = 0.4, which is the default only in the plane.
            let rho = if name == "LDE" && setting.contains("iris") { "&rho=0.1" } else { "" };
            let theirs = numbers(open(&format!("algorithm={built_in}&{keys}{rho}")).complete());
            assert_close(&numbers(open(&typed(name, &keys)).complete()), &theirs, 1e-4);
        }
    }
}

#[test]
fn the_typed_neural_gas_follows_the_built_in_one_from_the_same_start() {
    let mut ours =
        open(&typed("Neural gas", "rows=4&cols=5&width=3&cooling=0&rate=0.1&rate_decay=0&steps=500"));
    let built_in = open("algorithm=neural-gas&units=20&width=3&final_width=3&rate=0.1&final_rate=0.1");
    let continuation = Some(Continuation { model: ours.model(), steps: 0..500 });
    let setup = Setup {
        data: built_in.data.clone(),
        values: built_in.preset.values.clone(),
        seed: 1,
        pointer: [0.0; 2],
        continuation,
    };
    let gas = algorithms::all().find(|it| it.id == "neural-gas").unwrap();
    let mut theirs = Stepper { learner: finish((gas.start)(setup)).unwrap(), step: 0 };
    finish(theirs.run_to(500)).unwrap();
    assert_close(&numbers(ours.complete()), theirs.learner.model_any().centers.unwrap().values(), 1e-4);
}

#[test]
fn a_conscience_evens_out_the_wins() {
    let spread_of_wins = |name: &str| {
        let mut run = open(&typed(name, "data=clusters&rows=6&cols=6&steps=20000"));
        let update = run.go_to(19_999).go_to(20_000).model().update.clone().unwrap();
        let (_, wins) = update.columns.into_iter().find(|it| it.0 == "wins").unwrap();
        assert_close(&[wins.iter().sum()], &[1.0], 1e-5);
        wins.iter().map(|share| (share - 1.0 / 36.0).abs()).sum::<f64>()
    };
    assert!(spread_of_wins("Conscience") < spread_of_wins("SOM") / 2.0);
}

#[test]
fn a_rule_that_diverges_stops_on_a_finite_map_and_names_its_formula() {
    for (key, formula) in [
        ("pull", "-0.5"),
        ("pull", "3"),
        ("pull", "r/r"),
        ("pull", "1/r"),
        ("growth", "1.1"),
        ("growth", "ln(-d)"),
        ("score", "sqrt(-d)"),
    ] {
        let preset = format!("algorithm=own-rule&{key}={formula}");
        assert_eq!(refusal(&preset).key.as_deref(), Some(key));
        assert!(numbers(open(&preset).go_to(u64::MAX)).iter().all(|it| it.is_finite()), "{preset}");
    }
}

#[test]
fn the_default_rule_follows_the_som_down_to_the_narrowest_neighborhood() {
    let keys = "rows=3&cols=3&width=0.01&cooling=100&steps=400&start=random";
    let theirs = numbers(open(&format!("algorithm=som&{keys}")).complete());
    assert_close(&numbers(open(&format!("algorithm=own-rule&{keys}")).complete()), &theirs, 1e-4);
}
