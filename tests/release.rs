//! Saved maps and links of the first release must go on giving what they gave then.
//!
//! `UPDATE=1` leaves these fixtures alone on purpose. `REMAKE_V1=1 cargo test --test release` runs
//! their presets afresh, which is right only while no user holds a map or link of version 1.

use serde_json::{Value, json};
use std::io::Write;
use std::process::{Command, Stdio};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1");

fn remaking() -> bool {
    std::env::var_os("REMAKE_V1").is_some()
}

fn fixture(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(format!("{FOLDER}/{name}")).unwrap()).unwrap()
}

fn topodrape(arguments: &[&str], input: &str) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_topodrape"));
    command.args(arguments).current_dir(FOLDER);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// Runs the map's own preset on its own table, without looking at its centers.
fn run_afresh(map: &Value, options: &[&str]) -> Value {
    let table = map["table"].as_str();
    let file: &[&str] = if table.is_some() { &["--file", "-"] } else { &[] };
    topodrape(&[&["run", map["preset"].as_str().unwrap()], file, options].concat(), table.unwrap_or_default())
}

#[test]
fn its_maps_open_where_they_were_saved_and_resume() {
    for name in ["table.map.json", "moons.map.json", "iris.map.json"] {
        let step = fixture(name)["step"].to_string();
        if remaking() {
            run_afresh(&fixture(name), &["--until", &step, "--save", name]);
        }
        let map = fixture(name);
        assert_eq!(topodrape(&["resume", name, "--until", &step], "")["centers"], map["centers"], "{name}");
        let resumed = topodrape(&["resume", name], "");
        assert!(resumed["step"].as_u64() > map["step"].as_u64(), "{name}");
        assert_eq!(resumed, run_afresh(&map, &[]), "{name}");
    }
}

/// The step that a link's run ends at, and the first numbers of what it learned.
fn ending(link: &str) -> Value {
    let result = topodrape(&["run", link], "");
    let link = format!("https://example.org/lab/#{}", result["preset"].as_str().unwrap());
    json!({ "link": link, "step": result["step"], "center": result["centers"][0], "position": result["embedding"][0] })
}

#[test]
fn its_links_give_the_same_results() {
    let mut held = fixture("links.json");
    for held in held.as_array_mut().unwrap() {
        let now = ending(held["link"].as_str().unwrap());
        if remaking() {
            *held = now.clone();
        }
        assert!(held["center"].is_array() || held["position"].is_array(), "{held}");
        for part in ["step", "center", "position"] {
            assert_eq!(now[part], held[part], "{}", held["link"]);
        }
    }
    if remaking() {
        let lines: Vec<_> = held.as_array().unwrap().iter().map(Value::to_string).collect();
        std::fs::write(format!("{FOLDER}/links.json"), format!("[\n{}\n]\n", lines.join(",\n"))).unwrap();
    }
}
