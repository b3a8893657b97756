use super::diagnose;
use crate::note::Note;
use crate::numeric::task::finish;
use crate::run::Driver;
use crate::testing::{PAPER_LDE, open, open_table, table_of};

fn diagnosis(mut run: Driver) -> Vec<Note> {
    let map = run.complete().map();
    finish(diagnose(&map, &run.values()))
}

/// Checks that the run of `preset` gets a warning with these `words`, and that the warning's fix removes it.
#[track_caller]
fn assert_mended(preset: &str, words: &str, open: impl Fn(&str) -> Driver) {
    let find = |preset: &str| diagnosis(open(preset)).into_iter().find(|note| note.text.contains(words));
    let note = find(preset).unwrap_or_else(|| panic!("{preset} is not called {words}"));
    assert!(note.is_warning);
    let fixed = open(preset).preset.changed(&note.fixes[0].changes).unwrap().to_string();
    assert_eq!(find(&fixed), None, "{preset}");
}

#[test]
fn a_folded_lattice_is_named_and_its_fix_unfolds_it() {
    assert_mended("algorithm=som&width=0.3&steps=20000", "folded", open);
    assert_mended("algorithm=som&data=digits&start=random&width=0.1&steps=9000", "crumpled", open);
    assert_mended(&format!("{PAPER_LDE}&winner=activity&rule=printed&start=pca"), "folded", open);
}

#[test]
fn dead_units_are_named_and_their_fix_brings_most_to_life() {
    assert_mended("algorithm=wta&start=outside&data=two-classes&steps=1000", "dead", open);
    assert_mended("algorithm=som&data=iris&rows=30&cols=30", "dead", open);
}

#[test]
fn collapsed_radii_are_named() {
    let repeats = table_of(400, 3, |row, column| (row % 8 * (column + 2) % 11) as f64);
    assert_mended("algorithm=lde&rho=0.6", "collapsed", |preset| open_table(preset, &repeats));
}

#[test]
fn a_run_that_ends_well_gets_no_warning() {
    for algorithm in ["lde", "som", "batch-map", "kmeans", "gng", "pca"] {
        for data in ["square", "ring", "two-classes", "iris"] {
            let preset = format!("algorithm={algorithm}&data={data}");
            assert_eq!(diagnosis(open(&preset)), [], "{preset}");
        }
    }
    let few_rows = table_of(12, 2, |row, column| (row * (column + 3) % 13) as f64);
    assert_eq!(diagnosis(open_table("algorithm=som", &few_rows)), []);
}
