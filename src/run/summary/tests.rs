use super::twist::has_same_twist;
use super::{Offer, Summary, summary};
use crate::algorithms;
use crate::numeric::task::finish;
use crate::run::Driver;
use crate::testing::{joining, open, small};

fn ended(preset: &str) -> (Driver, Summary) {
    let mut run = open(preset);
    let summary = finish(summary(&run.complete().snapshot())).unwrap_or_else(|| panic!("{preset}"));
    (run, summary)
}

/// Returns a measure before and after taking the offer with this label.
#[track_caller]
fn effect(preset: &str, label: &str, measure: &str) -> (f64, f64) {
    let (mut run, summary) = ended(preset);
    let changes = summary.offers.iter().find_map(|offer| match offer {
        Offer::Change { label: own, changes } if own == label => Some(changes),
        _ => None,
    });
    let changes = changes.unwrap_or_else(|| panic!("{preset} does not offer {label}: {summary:?}"));
    let mut next = open(&run.change(changes).unwrap().unwrap().to_string());
    let read = |run: &mut Driver| run.complete().outcome().measures[measure];
    (read(&mut run), read(&mut next))
}

fn on_each(keys: &str, data: &[&str]) -> Vec<String> {
    let seeded = |data| (1..=3).map(move |seed| format!("{keys}&data={data}&samples=200&seed={seed}"));
    data.iter().flat_map(seeded).collect()
}

const TWISTED: &str = "algorithm=som&rows=8&cols=8&steps=4000&start=tangled&width=0.5";

#[test]
fn every_method_ends_with_a_sentence_and_offers_that_open() {
    for algorithm in algorithms::all() {
        let preset = small(algorithm.id, "two-classes").replace("=300&", "=80&") + joining(algorithm);
        let (run, summary) = ended(&preset);
        assert!(summary.text.ends_with('.') && !summary.text.contains("NaN"), "{preset}: {summary:?}");
        assert!((2..=3).contains(&summary.offers.len()), "{preset}: {summary:?}");
        for offer in summary.offers {
            let Offer::Change { changes, .. } = offer else { continue };
            let next = open(&run.preset.changed(&changes).unwrap().to_string()).preset;
            assert_ne!(next.to_string(), run.preset.to_string(), "{preset}: {changes}");
            for shown in next.shown_runs().unwrap() {
                open(&shown.preset.to_string());
            }
        }
    }
}

#[test]
fn an_unfinished_run_has_no_summary() {
    assert!(finish(summary(&open(TWISTED).go_to(10).snapshot())).is_none());
}

#[test]
fn a_wider_neighborhood_opens_a_twist_and_a_narrow_one_leaves_folds() {
    for preset in on_each(TWISTED, &["square", "disc"]) {
        let (before, after) = effect(&preset, "Start with a wider neighborhood", "folded_share");
        assert!(before > 0.2 && after < 0.02, "{preset}: {before} to {after}");
    }
    for preset in on_each("algorithm=som&rows=8&cols=8&steps=4000", &["square", "disc"]) {
        let (before, after) = effect(&preset, "Start with a narrow neighborhood", "folded_share");
        assert!(before < 0.02 && after > 0.1, "{preset}: {before} to {after}");
    }
}

#[test]
fn the_twist_is_there_at_the_offered_step_and_not_long_before() {
    for preset in on_each(&TWISTED.replace("tangled", "random"), &["square", "disc"]) {
        let (mut run, summary) = ended(&preset);
        assert!(summary.is_warning && summary.text.contains("twisted"), "{preset}: {summary:?}");
        let Offer::Seek { step, .. } = summary.offers[1] else { panic!("{preset}: {summary:?}") };
        let last = run.model();
        assert!(has_same_twist(&open(&preset).go_to(step).model(), &last), "{preset}");
        assert!(!has_same_twist(&open(&preset).go_to(step / 4).model(), &last), "{preset}");
    }
    let from_the_start = Offer::Seek { label: "See the twist at the start".into(), step: 0 };
    assert_eq!(ended(&format!("{TWISTED}&rate=0.001&samples=200")).1.offers[1], from_the_start);
}

#[test]
fn an_ordered_lattice_names_a_step_from_which_it_has_no_fold() {
    let preset = "algorithm=som&rows=4&cols=4&steps=600&samples=30";
    let mut run = open(preset);
    run.watch(1);
    let text = finish(summary(&run.complete().snapshot())).unwrap().text;
    let step: String = text.chars().filter(char::is_ascii_digit).collect();
    assert!(text.contains("disentangled"), "{text}");
    assert_eq!(open(preset).go_to(step.parse().unwrap()).outcome().measures["folded_share"], 0.0);
}

#[test]
fn more_units_lower_the_error() {
    for (keys, label) in [
        ("algorithm=som&rows=4&cols=4&steps=3000", "Use four times the units"),
        ("algorithm=kmeans&units=8", "Use twice the units"),
        ("algorithm=gng&units=8&steps=3000", "Use twice the units"),
    ] {
        for preset in on_each(keys, &["square", "moons"]) {
            let (before, after) = effect(&preset, label, "quantization_error");
            assert!(after < 0.85 * before, "{preset}: {before} to {after}");
        }
    }
}

#[test]
fn starting_on_the_data_revives_dead_units() {
    for preset in on_each("algorithm=wta&units=12&steps=1000&start=outside", &["square", "moons"]) {
        let (before, after) = effect(&preset, "Start on the data", "dead_units");
        assert!(before > 0.0 && after == 0.0, "{preset}: {before} to {after}");
    }
}

#[test]
fn fewer_neighbors_leave_fewer_short_circuits() {
    for preset in on_each("algorithm=isomap&neighbors=24", &["swiss-roll", "swiss-hole"]) {
        let (before, after) = effect(&preset, "Link fewer neighbors", "shortcuts");
        assert!(after < before / 4.0, "{preset}: {before} to {after}");
    }
}

#[test]
fn a_map_that_only_rotates_the_data_keeps_all_neighbors() {
    assert!(ended("algorithm=pca&samples=100").1.text.contains("10 of a point's 10 nearest"));
}

#[test]
fn a_map_that_keeps_hardly_any_neighbors_does_not_claim_to_keep_about_none() {
    let (_, summary) = ended("algorithm=tsne&data=square&samples=1000&start=random&steps=1&rate=0.001");
    assert!(summary.text.contains("keeps fewer than 1 of a"), "{}", summary.text);
}
