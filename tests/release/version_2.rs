//! The links and saved maps of release 0.2.0.

use crate::fixtures::Release;
use serde_json::Value;

const RELEASE: Release = Release { folder: "v2", recorded_items: 24 };

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[test]
fn links_give_the_released_result_with_or_without_their_defaults() {
    let cases = RELEASE.cases("links.json");
    assert_eq!(cases.len(), 92);
    for case in cases {
        for form in ["link", "short"] {
            let now = RELEASE.result(&["run", text(&case[form])]);
            RELEASE.assert_holds(&now, &case["result"], text(&case["what"]));
            assert_keeps_every_key(text(&now["preset"]), text(&case["link"]));
        }
    }
}

/// This also covers the keys that change no number, such as a story's.
fn assert_keeps_every_key(preset: &str, released_link: &str) {
    let pairs: Vec<_> = preset.split('&').collect();
    let is_retired = |pair: &&str| pair.starts_with("v=") || pair.starts_with("reader=");
    let (_, released) = released_link.split_once('#').unwrap();
    for pair in released.split('&').filter(|pair| !is_retired(pair)) {
        assert!(pairs.contains(&pair), "{preset} lacks {pair}");
    }
}

#[test]
fn maps_open_where_they_were_saved_and_resume_to_the_released_result() {
    for case in [RELEASE.cases("maps.json"), RELEASE.cases("page-maps.json")].concat() {
        let name = text(&case["map"]);
        RELEASE.assert_opens_where_it_was_saved(name);
        RELEASE.assert_holds(&RELEASE.result(&["resume", name]), &case["result"], name);
    }
}

#[test]
fn maps_without_their_table_open_place_rows_and_take_the_table_back() {
    for case in RELEASE.cases("without-table.json") {
        let name = text(&case["map"]);
        RELEASE.assert_holds(&RELEASE.assert_opens_where_it_was_saved(name), &case["opened"], name);
        let placed = RELEASE.output(&["place", name, "tables/new-birds.csv"]);
        RELEASE.assert_holds(&records(&placed), &case["placed"], name);
        let resumed = RELEASE.result(&["resume", name, "--file", "tables/birds.csv"]);
        RELEASE.assert_holds(&resumed, &case["with_table"], name);
    }
}

#[test]
fn a_map_of_a_workbook_takes_that_workbook_back() {
    let name = "tables/workbook.map.json";
    let with_workbook = RELEASE.result(&["resume", name, "--file", "../iris-report.xlsx"]);
    assert_eq!(with_workbook, RELEASE.result(&["resume", name]));
}

fn records(csv: &str) -> Value {
    let (header, rows) = csv.split_once('\n').unwrap();
    let record = |row: &str| header.split(',').zip(row.split(',')).collect::<Value>();
    rows.lines().map(record).collect()
}

#[test]
fn students_answers_get_the_released_verdicts() {
    for case in RELEASE.cases("exercises.json") {
        let answer = text(&case["answer"]);
        let verdicts = RELEASE.result(&["check", text(&case["task"]), answer, "--json"]);
        assert_eq!(verdicts[0]["passed"], case["passed"], "{answer}");
        RELEASE.assert_holds(&verdicts[0]["seeds"], &case["seeds"], answer);
    }
}
