//! What is refused, and that nothing else goes wrong.

use super::{problem, read, table};
use crate::numeric::task::finish;
use crate::table::{Format, identify};
use proptest::prelude::*;

#[test]
fn a_file_is_told_by_its_content_and_refused_by_name() {
    assert_eq!(identify("a.XLS", b"a\tb\n", 4), Ok(Format::Text));
    assert_eq!(identify("a.csv", b"PK\x03\x04", 4), Ok(Format::Xlsx));
    assert_eq!(identify("a.map.json", b"\xef\xbb\xbf {\"format\"", 4), Ok(Format::SavedMap));
    let refused: [(&str, &[u8], u64, &str); 8] = [
        ("a.xls", b"\xd0\xcf\x11\xe0", 9, "Office"),
        ("a.ODS", b"PK\x03\x04", 9, "OpenDocument"),
        ("a.parquet", b"PAR1", 9, "Parquet"),
        ("a.csv.gz", b"\x1f\x8b", 9, "compressed"),
        ("a.csv", b"<!DOCTYPE html>", 9, "HTML"),
        ("a.json", b"[{\"a\":1}]", 9, "JSON"),
        ("a.csv", b"a,b", 250_000_001, "at most 250 MB"),
        ("a.xlsx", b"PK\x03\x04", 50_000_001, "at most 50 MB. Save it as CSV"),
    ];
    for (name, head, size, words) in refused {
        assert!(identify(name, head, size).unwrap_err().message.contains(words), "{name}");
    }
    assert_eq!(table("a\0,\0b\0\n\0", "").err().unwrap().key.unwrap(), "encoding");
}

#[test]
fn each_limit_is_named() {
    let refusal = |text: String| table(&text, "").err().unwrap().message;
    let wide = |columns: usize| vec!["1"; columns].join(",") + "\n";
    assert_eq!(read(&wide(2000).repeat(2), "").values.cols(), 2000);
    assert!(refusal(wide(2001).repeat(2)).contains("at most 2,000 columns"));
    assert!(refusal("1\n".repeat(1_000_001)).contains("at most 1,000,000 rows"));
    assert!(refusal(wide(2000).repeat(20) + &"1,2\n".repeat(15_000)).contains("at most 30,000,000 cells"));
    assert!(refusal(" \n,,\n".into()).contains("empty"));
    let named: String = (0..1001).map(|row| format!("{row}.5,row {row}\n")).collect();
    assert!(read(&named, "").classes.is_empty());
    assert!(problem(&named, "columns=fl").message.contains("at most 1,000 different values"));
}

const PIECES: [&str; 36] = [
    ",", ",", ";", "\t", " ", "|", "\n", "\n", "\n", "\r", "\"", "1", "2", "0", "1.5", "1,250", "1e308", "-",
    ".", "x", "NA", "é", "# ", "#n ", "% ", "% 2\n", "2\n", "1,2\n", "3 4\n", "sep=;", "Total", "id", "cm",
    "\u{feff}", "\u{1f}", "\0",
];
const OPTIONS: [&str; 8] = [
    "",
    "",
    "header=yes",
    "header=no",
    "separator=spaces",
    "decimal=comma",
    "missing=mean",
    "columns=fl&missing=mean",
];

fn gives_a_value_or_an_error(text: &str, options: &str) {
    let Ok(mut table) = table(text, options) else { return };
    let preview = table.preview();
    assert!((0..preview.rows).all(|row| table.row(row).count() == preview.columns.len()));
    let Ok(features) = finish(table.features()) else { return };
    assert!(features.values.rows() > 0 && features.values.rows() == features.kept.len());
    // A row that is kept in spite of its gaps has NaN there.
    assert!(features.values.values().iter().all(|value| !value.is_infinite()));
    assert!(features.values.iter().all(|row| row.iter().any(|value| value.is_finite())));
    assert!(features.classes.iter().all(|&class| class < features.class_names.len()));
}

proptest! {
    #![proptest_config(crate::testing::cases(3000))]

    #[test]
    fn any_bytes_give_a_table_or_an_error(bytes: Vec<u8>, pieces in prop::collection::vec(0..PIECES.len(), 0..30), options in 0..OPTIONS.len()) {
        gives_a_value_or_an_error(&String::from_utf8_lossy(&bytes), OPTIONS[options]);
        gives_a_value_or_an_error(&pieces.iter().map(|&at| PIECES[at]).collect::<String>(), OPTIONS[options]);
    }

    #[test]
    fn any_numbers_come_back_exactly(
        rows in prop::collection::vec([-1e4..1e4, 0.0..1.0, -1e12..1e12], 1..6),
        form in prop::sample::select(&[(",", "."), (";", "."), (";", ","), ("\t", ","), (" ", "."), (" ", ",")]),
        header: bool,
    ) {
        let line = |row: &[f64; 3]| row.map(|value| value.to_string().replace('.', form.1)).join(form.0) + "\n";
        let head = if header { ["a", "b", "c\n"].join(form.0) } else { String::new() };
        let features = read(&(head + &rows.iter().map(line).collect::<String>()), "");
        prop_assert_eq!(features.values.values(), rows.as_flattened());
    }
}
