//! What leaves without the table must hold none of it.

use super::{Purpose, REVEALS_ROWS, SavedMap, TableChoice, open, save};
use crate::error::Result;
use crate::export::csv::Dialect;
use crate::export::place::place;
use crate::numeric::random::{self, Stream};
use crate::numeric::task::finish;
use crate::run::source::Source;
use crate::table::{Missing, ReadOptions};
use crate::testing::open_table;

/// Each patient has three rows.
fn visits(rows: usize) -> String {
    let mut random = Stream::new(1, random::Purpose::Data);
    let row = |row: usize| {
        let [age, weight, pulse] = [0; 3].map(|_| 20 + random.below(60));
        format!("Case {}q,{age},{weight},{pulse}\n", row / 3)
    };
    format!("patient,age,weight,pulse\n{}", (0..rows).map(row).collect::<String>())
}

fn saved(preset: &str, table: &str, choice: TableChoice) -> Result<String> {
    let run = open_table(preset, table).complete().snapshot();
    let saving = finish(save(&run, &Source::new(Some(table.into())), choice))?;
    Ok(serde_json::to_string(&saving.map).unwrap())
}

#[test]
fn names_of_few_rows_are_left_out_and_the_map_still_works() {
    let table = visits(90);
    for columns in ["1l", "1c"] {
        let preset = format!("algorithm=som&rows=2&cols=2&steps=500&columns={columns}");
        let text = saved(&preset, &table, TableChoice::LeaveOut).unwrap();
        assert!(!text.contains("Case"), "{columns}");
        let map = SavedMap::from_json(&text).unwrap();
        assert!(map.left_out_its_table());
        let mut bare = finish(open(&map, &Source::default(), Purpose::Results)).unwrap();
        let options = ReadOptions { missing: Some(Missing::Keep), ..ReadOptions::default() };
        let placed = finish(place(&bare.map(), &table.as_str().into(), &options)).unwrap();
        assert_eq!(finish(placed.csv(Dialect::Plain)).lines().count(), 91);
        assert!(finish(open(&map, &Source::new(Some(table.as_str().into())), Purpose::Watching)).is_ok());
    }
}

#[test]
fn centers_that_give_rows_away_are_saved_only_knowingly() {
    let table = visits(12);
    for preset in ["algorithm=som", "algorithm=kmeans&units=10"] {
        let refusal = saved(preset, &table, TableChoice::LeaveOut).unwrap_err();
        assert_eq!(refusal.key.as_deref(), Some(REVEALS_ROWS));
        assert!(saved(preset, &table, TableChoice::LeaveOutKnowingly).is_ok());
        let method = preset.split('&').next().unwrap();
        let smaller = format!("{method}&{}", refusal.fixes[0].changes);
        assert!(saved(&smaller, &table, TableChoice::LeaveOut).is_ok(), "{smaller}");
    }
}
