use super::{Purpose, SavedMap, TableChoice, open, save};
use crate::algorithms::{self, Output};
use crate::data::catalog::bundled;
use crate::error::Result;
use crate::export::csv::Dialect;
use crate::export::place::place;
use crate::numeric::random::{self, Stream};
use crate::numeric::task::{Task, finish};
use crate::preset::edit::Change;
use crate::protocol::frame::frame;
use crate::run::Driver;
use crate::run::source::Source;
use crate::table::ReadOptions;
use crate::testing::{self, assert_close, bits, numbers, open_table, small};
use serde_json::{Value, json};

const NEW_WINE: &str =
    "13.1,2,2.4,17,100,2.5,2.6,0.3,1.7,5,1,3,900\n12,3,2.3,21,90,1.6,0.8,0.5,1,7,0.7,1.7,600\n";

fn wine() -> &'static str {
    bundled("wine").unwrap()
}

/// A quick run on wine, as the user's own table.
fn own_run(algorithm: &str, more_keys: &str) -> Driver {
    open_table(&(small(algorithm, "wine").replace("&data=wine", "") + more_keys), wine())
}

fn saved(run: &mut Driver, with_table: bool) -> Value {
    let choice = if with_table { TableChoice::Include } else { TableChoice::LeaveOutKnowingly };
    let saving = finish(save(&run.snapshot(), &Source::new(Some(wine().into())), choice)).unwrap();
    serde_json::to_value(saving.map).unwrap()
}

fn try_reopen(file: &Value, purpose: Purpose) -> Result<Driver> {
    let map = SavedMap::from_json(&file.to_string())?;
    finish(open(&map, &Source::new(map.table.as_deref().map(Into::into)), purpose))
}

fn reopen(file: &Value) -> Driver {
    try_reopen(file, Purpose::Results).unwrap()
}

fn placed(run: &mut Driver) -> String {
    let placed = finish(place(&run.map(), &NEW_WINE.into(), &ReadOptions::default())).unwrap();
    finish(placed.csv(Dialect::Plain))
}

fn outcome(run: &mut Driver) -> Value {
    serde_json::to_value(run.outcome()).unwrap()
}

fn released(name: &str) -> Value {
    let path = format!("{}/tests/fixtures/v1/{name}", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

#[test]
fn every_method_opens_as_it_was_saved_and_resumes_exactly() {
    for algorithm in algorithms::all() {
        let id = algorithm.id;
        let mut straight = own_run(id, "");
        let end = straight.complete().step;
        for step in [0, end / 2, end] {
            let mut run = own_run(id, "");
            let file = saved(run.go_to(step), true);
            let mut opened = reopen(&file);
            assert_eq!(outcome(&mut opened), outcome(&mut run), "{id} at {step}");
            assert_eq!(opened.rows_csv(), run.rows_csv(), "{id} at {step}");
            assert_eq!(
                placed(&mut try_reopen(&file, Purpose::Placing).unwrap()),
                placed(&mut run),
                "{id} at {step}"
            );
            assert_eq!(saved(&mut opened, true), file, "{id} at {step}");
            assert_eq!(bits(opened.complete()), bits(&mut straight), "{id} from {step}");
            assert_eq!(opened.note_on_divergence(), None, "{id} from {step}");
        }
    }
}

#[test]
fn opening_and_placing_take_the_same_work_however_long_the_training_was() {
    let slices = |steps: u64| {
        let file = saved(open_table(&format!("rows=4&cols=4&steps={steps}"), wine()).complete(), true);
        let mut task = Task::new(async move {
            let map = SavedMap::from_json(&file.to_string()).unwrap();
            let mut run = open(&map, &Source::new(Some(wine().into())), Purpose::Watching).await.unwrap();
            place(&run.map(), &NEW_WINE.into(), &ReadOptions::default()).await.is_ok()
        });
        (1..).find(|_| task.resume() == Some(true))
    };
    assert_eq!(slices(500_000), slices(10));
}

#[test]
fn a_map_without_its_table_holds_no_row_and_still_shows_and_places() {
    for algorithm in algorithms::all() {
        let id = algorithm.id;
        let is_graph = algorithm.capabilities.output == Output::GraphEmbedding;
        let mut run = own_run(id, if is_graph { "&quantizer=kmeans" } else { "" });
        let file = saved(run.complete(), false);
        assert!(file["table"].is_null() && longest_list(&file) < wine().lines().count() - 1, "{id}");
        let mut opened = reopen(&file);
        assert_eq!(placed(&mut opened), placed(&mut run), "{id}");
        assert_eq!(outcome(&mut opened)["measures"], outcome(&mut run)["measures"], "{id}");
        assert_eq!(frame(&mut opened).centers.is_some(), id != "pca");
        assert!(opened.edit(Change::More(5)).unwrap_err().message.contains("without its table"), "{id}");
    }
}

/// A graph's edges may outnumber the rows.
#[test]
fn a_map_without_its_table_keeps_its_groups_and_can_be_cut_anew() {
    let mut run = own_run("som", "");
    let mut opened = reopen(&saved(run.complete(), false));
    for change in ["groups=0", "groups=5"] {
        run.change(change).unwrap();
        opened.change(change).unwrap();
        assert_eq!(opened.outcome().clusters.unwrap(), run.outcome().clusters.unwrap(), "{change}");
    }
}

fn longest_list(value: &Value) -> usize {
    match value {
        Value::Array(items) => items.iter().map(longest_list).fold(items.len(), usize::max),
        Value::Object(fields) => fields
            .iter()
            .filter(|(name, _)| *name != "edges")
            .map(|(_, field)| longest_list(field))
            .fold(0, usize::max),
        _ => 0,
    }
}

#[test]
fn a_map_of_the_rows_themselves_says_that_it_needs_them() {
    let error = finish(save(&own_run("isomap", "").complete().snapshot(), &Source::default(), false.into()))
        .err()
        .unwrap();
    assert!(error.message.contains("needs the table"), "{error}");
    assert_eq!(error.fixes[0].changes, "quantizer=kmeans");
}

#[test]
fn a_map_without_its_table_takes_the_right_one_back_and_no_other() {
    let mut run = own_run("som", "");
    let map = SavedMap::from_json(&saved(run.go_to(900), false).to_string()).unwrap();
    let with = |table: &str| finish(open(&map, &Source::new(Some(table.into())), Purpose::Results));
    assert_eq!(bits(with(wine()).unwrap().complete()), bits(run.complete()));
    let other = wine().replacen("14.23", "19.23", 1);
    assert!(with(&other).err().unwrap().message.contains("not the one"));
}

#[test]
fn a_finished_map_trains_on_from_where_it_stands_as_its_link_does() {
    for algorithm in algorithms::all().filter(|algorithm| algorithm.capabilities.trains_on) {
        let id = algorithm.id;
        let mut run = own_run(id, "");
        let mut opened = reopen(&saved(run.complete(), true));
        opened.edit(Change::More(3)).unwrap();
        assert_close(&numbers(opened.go_to(run.step)), &numbers(&mut run), 1e-6);
        assert!(opened.complete().step > run.step, "{id}");
        assert_eq!(
            bits(&mut opened),
            bits(open_table(&opened.preset.to_string(), wine()).complete()),
            "{id}"
        );
    }
}

#[test]
fn a_version_1_map_whose_replay_differs_opens_with_its_stored_centers() {
    let mut file = released("tables/year.map.json");
    assert_eq!(reopen(&file).note_on_divergence(), None);
    file["centers"][0][0] = json!(file["centers"][0][0].as_f64().unwrap() + 1.0);
    let mut run = reopen(&file);
    let stored: Vec<Vec<f64>> = serde_json::from_value(file["centers"].clone()).unwrap();
    assert_close(&run.map().own_centers().unwrap().concat(), &stored.concat(), 1e-9);
    assert!(run.told().contains("stored centers"));
    assert!(run.complete().step > file["step"].as_u64().unwrap());
}

#[test]
fn a_version_1_map_keeps_its_features_when_it_is_saved_again() {
    for name in ["yes-no", "unnamed-id", "year", "code-999"] {
        let file = released(&format!("tables/{name}.map.json"));
        let source = Source::new(file["table"].as_str().map(Into::into));
        let again =
            serde_json::to_value(finish(save(&reopen(&file).snapshot(), &source, true.into())).unwrap().map)
                .unwrap();
        assert_eq!(again["version"], 2);
        assert_eq!(again["features"], file["features"], "{name}");
        assert_eq!(bits(reopen(&again).complete()), bits(reopen(&file).complete()), "{name}");
    }
}

#[test]
fn a_damaged_map_is_refused_with_the_part_at_fault() {
    let whole = saved(own_run("lde", "").go_to(100), true);
    for (pointer, value, cause) in [
        ("/version", json!(3), "has version 3"),
        ("/format", json!("table"), "not a saved map"),
        ("/preset", json!(""), "lacks its preset"),
        ("/model", json!(null), "lacks its model"),
        ("/model/radii/0", json!(-1.0), "radii do not fit"),
        ("/model/centers/0", json!([1.0]), "centers do not fit"),
        ("/centers/0/0", json!(1.0), "changed after it was saved"),
        ("/data/scaling/zoom", json!(0.0), "scaling factors do not fit"),
        ("/step", json!(u64::MAX), "steps do not fit"),
    ] {
        let mut file = whole.clone();
        *file.pointer_mut(pointer).expect(pointer) = value;
        let error = try_reopen(&file, Purpose::Results).err().expect(pointer);
        assert!(error.message.contains(cause), "{pointer}: {error}");
    }
}

/// Walks down to a random part of `value`, and replaces or shortens it.
fn damage(value: &mut Value, random: &mut Stream) {
    let descends = random.below(8) > 0;
    match value {
        Value::Object(fields) if descends && !fields.is_empty() => {
            let at = random.below(fields.len());
            damage(fields.values_mut().nth(at).unwrap(), random);
        }
        Value::Array(items) if descends && !items.is_empty() => {
            let at = random.below(items.len());
            damage(&mut items[at], random);
        }
        Value::Array(items) => items.truncate(items.len() / 2),
        _ => {
            *value = [json!(null), json!(0), json!(-1), json!(5000), json!(1e300), json!("")][random.below(6)]
                .clone()
        }
    }
}

#[test]
fn random_damage_is_refused_or_gives_a_finite_map() {
    let mut random = Stream::new(1, random::Purpose::Data);
    for (id, keys) in [("lde", ""), ("ssom", ""), ("gng", ""), ("pca", ""), ("lle", "&quantizer=kmeans")] {
        for with_table in [true, false] {
            let whole = saved(own_run(id, keys).complete(), with_table);
            let mut opened = 0;
            for _ in 0..150 {
                let mut file = whole.clone();
                let part = ["model", "data", "analyses", "features", "end"][random.below(5)];
                damage(&mut file[part], &mut random);
                let Ok(mut run) = try_reopen(&file, Purpose::Results) else { continue };
                opened += 1;
                frame(&mut run);
                run.outcome();
                if let Ok(placed) = finish(place(&run.map(), &NEW_WINE.into(), &ReadOptions::default())) {
                    assert!(!finish(placed.csv(Dialect::Plain)).contains("NaN"), "{id}: {}", file[part]);
                }
            }
            assert!((1..150).contains(&opened), "{id}: {opened} opened");
        }
    }
}

#[test]
fn built_in_data_is_never_stored() {
    let file = saved(testing::open("data=wine&steps=10").complete(), true);
    assert!(file["table"].is_null());
}
