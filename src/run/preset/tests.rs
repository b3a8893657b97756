use super::Preset;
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
        assert!(once.starts_with("v=1&algorithm=") && once.contains("&steps="));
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
    assert!(refusal("v=2").message.contains("v=1"));
    assert!(refusal("algorithm=sum").message.contains("som"));
    assert!(refusal("rows=2000&cols=2000").message.contains("40,000"));
    assert!(refusal("rho=NaN").message.contains("rho"));
    assert!(refusal("rows=3&rows=4").message.contains("twice"));
    assert!(refusal("edits=5:rows:3").message.contains("live key"));
    assert!(refusal("edits=5:drag:100:0:0").message.contains("100"));
}

#[test]
fn defaults_follow_a_change_and_choices_stay() {
    let changed =
        |from: &str, changes: &str| spelled(&open(from).preset.changed(changes).unwrap().to_string());
    assert_eq!(changed("rho=0.2", "rows=24"), spelled("rho=0.2&rows=24&width=12"));
    assert_eq!(changed("rho=0.2&rows=7&seed=4", "algorithm=som"), spelled("algorithm=som&rows=7&seed=4"));
    assert_eq!(changed("rho=0.2&radius=0.1", "data=ring"), spelled("rho=0.2&data=ring"));
    assert_eq!(changed("radius=0.1", "seed=2"), spelled("radius=0.1&seed=2"));
    assert_eq!(changed("rho=0.2", "data=iris"), spelled("data=iris"));
    assert_eq!(changed("b.algorithm=som&b.rate=0.3", "b.algorithm="), spelled(""));
}

#[test]
fn compared_runs_share_their_data_lattice_and_start() {
    let members =
        open("data=ring&seed=5&rows=6&start=tangled&b.algorithm=som&c.rho=0.2").preset.members().unwrap();
    let labels: Vec<_> = members.iter().map(|member| member.label.as_str()).collect();
    assert_eq!(labels, ["LDE, rho = 0.4", "SOM", "LDE, rho = 0.2"]);
    assert_eq!(members[1].preset.to_string(), spelled("algorithm=som&data=ring&seed=5&rows=6&start=tangled"));
    let swept = open("sweep=seed:3,4").preset.members().unwrap();
    assert_eq!(swept[1].preset.to_string(), spelled("seed=4"));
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
