//! Saved maps and links of the first release must go on giving what they gave then.
//!
//! That release wrote every file in tests/fixtures/v1. Nothing remakes them.

use serde_json::Value;
use std::process::Command;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1");

fn fixture(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(format!("{FOLDER}/{name}")).unwrap()).unwrap()
}

fn topodrape(arguments: &[&str]) -> Value {
    let output =
        Command::new(env!("CARGO_BIN_EXE_topodrape")).args(arguments).current_dir(FOLDER).output().unwrap();
    let notes = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && !notes.contains("stored centers"), "{arguments:?}: {notes}");
    serde_json::from_slice(&output.stdout).unwrap()
}

/// A later release may add fields, but every number of the released result must be there, to the bit.
#[track_caller]
fn assert_holds(now: &Value, released: &Value, context: &str) {
    match released {
        Value::Object(fields) => {
            for (name, value) in fields {
                assert_holds(&now[name], value, &format!("{context}, {name}"));
            }
        }
        Value::Array(items) => {
            assert_eq!(now.as_array().map(Vec::len), Some(items.len()), "{context}");
            for (at, item) in items.iter().enumerate() {
                assert_holds(&now[at], item, context);
            }
        }
        // JSON spells a whole number either way.
        Value::Number(number) => assert_eq!(now.as_f64(), number.as_f64(), "{context}"),
        _ => assert_eq!(now, released, "{context}"),
    }
}

fn assert_opens_where_it_was_saved(name: &str) {
    let map = fixture(name);
    let opened = topodrape(&["resume", name, "--until", &map["step"].to_string()]);
    assert_eq!(opened["step"], map["step"], "{name}");
    assert_eq!(opened.get("centers").unwrap_or(&Value::Array(Vec::new())), &map["centers"], "{name}");
}

#[test]
fn its_maps_open_where_they_were_saved() {
    let runs = fixture("runs.json");
    let names = runs.as_array().unwrap().iter().map(|run| run["map"].as_str().unwrap());
    for name in names.chain(["table.map.json", "moons.map.json", "iris.map.json"]) {
        assert_opens_where_it_was_saved(name);
    }
}

#[test]
fn its_maps_resume_to_the_released_result() {
    for run in fixture("runs.json").as_array().unwrap() {
        let name = run["map"].as_str().unwrap();
        assert_holds(&topodrape(&["resume", name]), &run["result"], name);
    }
}

#[test]
fn a_link_to_each_method_gives_the_released_result_with_or_without_its_defaults() {
    let runs = fixture("runs.json");
    let linked: Vec<_> = runs.as_array().unwrap().iter().filter(|run| run["link"].is_string()).collect();
    assert_eq!(linked.len(), 24);
    for run in linked {
        for form in ["link", "short"] {
            let link = run[form].as_str().unwrap();
            assert_holds(&topodrape(&["run", link]), &run["result"], link);
        }
    }
}

#[test]
fn its_links_with_edits_end_where_they_did() {
    for released in fixture("links.json").as_array().unwrap() {
        let link = released["link"].as_str().unwrap();
        let now = topodrape(&["run", link]);
        assert!(released["center"].is_array() || released["position"].is_array(), "{link}");
        assert_eq!(now["step"], released["step"], "{link}");
        assert_eq!(now["centers"][0], released["center"], "{link}");
        assert_eq!(now["embedding"][0], released["position"], "{link}");
    }
}
