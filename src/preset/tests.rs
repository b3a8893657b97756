use super::Preset;
use super::migration::{OldDefault, Version, Versions};
use super::text::split;
use crate::params::Initial;
use crate::testing::{open, refusal};
use proptest::prelude::*;

fn spelled(text: &str) -> String {
    open(text).preset.to_string()
}

#[test]
fn a_spelled_out_preset_reads_back_as_itself() {
    let texts = [
        "",
        "algorithm=som&data=wine&layers=lattice,samples",
        "edits=9:drag:3:0.5:-1,4:rho:0.3",
        "b.algorithm=som&c.rho=0.2",
    ];
    for text in texts {
        let once = spelled(text);
        assert!(once.starts_with("v=3&algorithm=") && once.contains("&steps="));
        assert_eq!(spelled(&once), once);
    }
}

#[test]
fn a_whole_link_reads_like_its_fragment() {
    assert_eq!(
        spelled(" https://example.org/lab/#rows=4&amp;layers=lattice%2Csamples\n"),
        spelled("rows=4&layers=lattice,samples")
    );
}

#[test]
fn each_refused_value_is_named_with_what_is_allowed() {
    let message = refusal("rate=5&radius=0&rows=9999&cols=9999&winner=best&colour=red").message;
    for part in [
        "rate cannot be \"5\". Use a number from",
        "radius cannot",
        "rows cannot",
        "cols cannot",
        "one of activity, euclidean",
        "\"colour\" is not a key",
    ] {
        assert!(message.contains(part), "{message}");
    }
    assert!(refusal("v=4").message.contains("v=1 to v=3"));
    assert!(refusal("algorithm=sum").message.contains("som"));
    assert!(refusal("rows=2000&cols=2000").message.contains("40,000"));
    assert!(refusal("rho=NaN").message.contains("rho"));
    assert!(refusal("rows=3&rows=4").message.contains("twice"));
    assert!(refusal("edits=5:rows:3").message.contains("change during a run"));
    assert!(refusal("edits=5:drag:100:0:0").message.contains("100"));
}

#[test]
fn defaults_follow_a_change_and_choices_stay() {
    let changed =
        |from: &str, changes: &str| spelled(&open(from).preset.changed(changes).unwrap().to_string());
    assert_eq!(changed("rho=0.25", "rows=24"), spelled("rho=0.25&rows=24&width=12"));
    assert_eq!(changed("rho=0.25&rows=7&seed=4", "algorithm=som"), spelled("algorithm=som&rows=7&seed=4"));
    assert_eq!(changed("rho=0.25&radius=0.1", "data=ring"), spelled("rho=0.25&data=ring"));
    assert_eq!(changed("radius=0.1", "seed=2"), spelled("radius=0.1&seed=2"));
    assert_eq!(changed("rho=0.25", "data=iris"), spelled("data=iris"));
    assert_eq!(changed("b.algorithm=som&b.rate=0.4", "b.algorithm="), spelled(""));
}

#[test]
fn compared_runs_share_their_data_lattice_and_start() {
    let runs =
        open("data=ring&seed=5&rows=6&start=tangled&b.algorithm=som&c.rho=0.3").preset.shown_runs().unwrap();
    let labels: Vec<_> = runs.iter().map(|run| run.label.as_str()).collect();
    assert_eq!(labels, ["LDE, rho = 0.2", "SOM", "LDE, rho = 0.3"]);
    assert_eq!(runs[1].preset.to_string(), spelled("algorithm=som&data=ring&seed=5&rows=6&start=tangled"));
    let swept = open("sweep=seed:3,4").preset.shown_runs().unwrap();
    assert_eq!(swept[1].preset.to_string(), spelled("seed=4"));
}

#[test]
fn a_compared_run_trains_as_long_unless_it_is_told_otherwise_or_of_version_1() {
    let steps_of_b = |text: &str| open(text).preset.shown_runs().unwrap()[1].preset.scheduled_steps();
    assert_eq!(steps_of_b("steps=60000&b.algorithm=som"), Some(60_000));
    assert_eq!(steps_of_b("steps=60000&b.algorithm=som&b.steps=7"), Some(7));
    assert_eq!(steps_of_b("steps=60000&b.algorithm=batch-map"), Some(50));
    assert_eq!(steps_of_b("v=1&steps=60000&b.algorithm=som"), Some(200_000));
    assert_eq!(steps_of_b(&spelled("v=1&steps=60000&b.algorithm=som")), Some(200_000));
}

#[test]
fn a_change_to_the_first_run_leaves_a_compared_one_alone_except_in_what_is_common() {
    let b_after = |changes: &str| {
        let changed = open("rho=0.25&b.algorithm=lde").preset.changed(changes).unwrap();
        open(&changed.to_string()).preset.shown_runs().unwrap()[1].preset.to_string()
    };
    assert_eq!(b_after("rate=0.4"), spelled("rho=0.25"));
    assert_eq!(b_after("rho=0.7"), spelled("rho=0.25"));
    assert_eq!(b_after("algorithm=som"), spelled("rho=0.25"));
    assert_eq!(b_after("steps=500"), spelled("rho=0.25&steps=500"));
    assert_eq!(b_after("rows=24"), spelled("rho=0.25&rows=24"));
}

#[test]
fn the_defaults_of_a_compared_run_follow_a_change_and_its_choices_stay() {
    let b_after = |text: &str, changes: &[&str]| {
        let change = |run: Preset, changes: &&str| open(&run.changed(changes).unwrap().to_string()).preset;
        changes.iter().fold(open(text).preset, change).shown_runs().unwrap()[1].preset.to_string()
    };
    let larger = ["rows=40", "cols=40"];
    assert_eq!(b_after("b.algorithm=som", &larger), spelled("algorithm=som&rows=40&cols=40"));
    assert_eq!(
        b_after("b.algorithm=som&b.width=3", &larger),
        spelled("algorithm=som&rows=40&cols=40&width=3")
    );
    assert_eq!(b_after("b.algorithm=lde", &["width=2"]), spelled(""));
    assert_eq!(b_after("b.algorithm=lde", &["width=2", "rows=40"]), spelled("rows=40"));
    assert_eq!(b_after("b.algorithm=lde", &["b.rows=40"]), spelled("rows=40"));
    let gas = b_after("algorithm=wta&b.algorithm=neural-gas", &["units=300", "start=outside"]);
    assert_eq!(gas, spelled("algorithm=neural-gas&units=300&start=outside&steps=60000"));
}

#[test]
fn a_compared_quantizer_takes_the_first_runs_start_from_version_3_on() {
    let start_of_b =
        |text: &str| open(text).preset.shown_runs().unwrap()[1].preset.values.word("start").to_string();
    let dead_units = "algorithm=wta&start=outside&b.algorithm=neural-gas";
    assert_eq!(start_of_b(dead_units), "outside");
    assert_eq!(start_of_b(&format!("v=2&{dead_units}")), "random");
    assert_eq!(start_of_b(&spelled(&format!("v=2&{dead_units}"))), "random");
    assert_eq!(start_of_b("algorithm=wta&samples=100&b.algorithm=tsne"), "pca");
}

#[test]
fn a_run_that_is_added_after_a_removal_goes_last() {
    assert_eq!(open("c.algorithm=som").preset.free_prefix(), Some("d."));
    assert_eq!(open("f.algorithm=som").preset.free_prefix(), Some("b."));
}

#[test]
fn a_written_sweep_spells_out_the_keys_that_only_its_runs_have() {
    let text = spelled("algorithm=isomap&data=s-curve&samples=80&sweep=quantizer:none,kmeans");
    assert!(text.contains("&s2.units=") && text.contains("&s2.vq_steps="), "{text}");
    assert_eq!(spelled(&text), text);
}

#[test]
fn an_old_version_keeps_a_default_that_has_changed() {
    const OLD: OldDefault = OldDefault { owners: &["lde"], key: "rho", default: Initial::Number(0.123) };
    const VERSIONS: &[Version] = &[
        Version { id: "1", defaults: &[OLD], shares_steps: false, shares_start: false },
        Version { id: "2", defaults: &[], shares_steps: true, shares_start: false },
    ];
    let rho = |text: &str, versions| {
        let preset = Preset { versions: Versions(versions), ..Preset::parse(text).unwrap() };
        preset.completed(open("").data.facts()).unwrap().values.number("rho")
    };
    assert_eq!(rho("", VERSIONS), 0.123);
    assert_eq!(rho("rho=0.3", VERSIONS), 0.3);
    assert_eq!(rho("", &VERSIONS[1..]), 0.2);
}

#[test]
fn an_old_link_whose_column_lies_past_the_features_still_shows_the_last_feature() {
    let column =
        |keys: &str| open(&format!("data=iris&cell=column&{keys}")).preset.values.number("cell_column");
    assert_eq!(["v=1&cell_column=5", "v=2&cell_column=5", "v=2&cell_column=3"].map(column), [4.0, 4.0, 3.0]);
    assert_eq!(column("v=3&cell_column=5"), 5.0);
}

fn released(name: &str) -> Vec<serde_json::Value> {
    let path = format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

/// A later release may spell out more keys than the released link has.
#[track_caller]
fn assert_spells(now: &str, released: &serde_json::Value) {
    let pairs = split(now).unwrap();
    for pair in split(released.as_str().unwrap()).unwrap().iter().filter(|(key, _)| key != "v") {
        assert!(pairs.contains(pair), "{now} lacks {pair:?}");
    }
}

#[test]
fn version_1_means_what_it_meant_by_the_keys_that_it_leaves_out() {
    for case in released("v1/defaults.json") {
        assert_spells(&spelled(case["short"].as_str().unwrap()), &case["spelled"]);
    }
}

#[test]
fn released_comparisons_and_sweeps_give_their_runs_also_once_they_are_written_again() {
    for comparison in [released("v1/groups.json"), released("v2/comparisons.json")].concat() {
        let link = comparison["link"].as_str().unwrap();
        let then = comparison["runs"].as_array().unwrap();
        for text in [link, &spelled(link)] {
            let now = open(text).preset.shown_runs().unwrap();
            assert_eq!(now.len(), then.len(), "{text}");
            for (now, then) in now.iter().zip(then) {
                assert_spells(&now.preset.to_string(), &then["preset"]);
                let outcome = crate::testing::trained(&now.preset.to_string());
                assert_eq!(outcome.step, then["step"], "{text}");
                for (key, value) in then["measures"].as_object().unwrap() {
                    assert_eq!(outcome.measures[key.as_str()], *value, "{text}: {key}");
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(crate::testing::cases(500))]

    #[test]
    fn any_text_gives_a_preset_or_an_error(text in r"((v|rows|edits|sweep|b\.rho|b\.b\.c|data|sliders|\PC{0,3})=?[-0-9a-z:,.%é]{0,12}&){0,4}", bytes: Vec<u8>) {
        for text in [&text, &*String::from_utf8_lossy(&bytes)] {
            match Preset::parse(text) {
                Ok(preset) => prop_assert!(Preset::parse(&preset.to_string()).is_ok()),
                Err(error) => prop_assert!(!error.message.is_empty()),
            }
        }
    }
}
