//! The links and saved maps of release 0.1.0.

use crate::fixtures::Release;

const RELEASE: Release = Release { folder: "v1", recorded_items: usize::MAX };

#[test]
fn its_maps_open_where_they_were_saved() {
    let runs = RELEASE.fixture("runs.json");
    let names = runs.as_array().unwrap().iter().map(|run| run["map"].as_str().unwrap());
    for name in names.chain(["table.map.json", "moons.map.json", "iris.map.json"]) {
        RELEASE.assert_opens_where_it_was_saved(name);
    }
}

#[test]
fn its_maps_resume_to_the_released_result() {
    for run in RELEASE.fixture("runs.json").as_array().unwrap() {
        let name = run["map"].as_str().unwrap();
        RELEASE.assert_holds(&RELEASE.result(&["resume", name]), &run["result"], name);
    }
}

#[test]
fn a_link_to_each_method_gives_the_released_result_with_or_without_its_defaults() {
    let runs = RELEASE.fixture("runs.json");
    let linked: Vec<_> = runs.as_array().unwrap().iter().filter(|run| run["link"].is_string()).collect();
    assert_eq!(linked.len(), 24);
    for run in linked {
        for form in ["link", "short"] {
            let link = run[form].as_str().unwrap();
            RELEASE.assert_holds(&RELEASE.result(&["run", link]), &run["result"], link);
        }
    }
}

#[test]
fn its_links_with_edits_end_where_they_did() {
    for released in RELEASE.fixture("links.json").as_array().unwrap() {
        let link = released["link"].as_str().unwrap();
        let now = RELEASE.result(&["run", link]);
        assert!(released["center"].is_array() || released["position"].is_array(), "{link}");
        assert_eq!(now["step"], released["step"], "{link}");
        assert_eq!(now["centers"][0], released["center"], "{link}");
        assert_eq!(now["embedding"][0], released["position"], "{link}");
    }
}
