//! A matrix or a sheet must give what the same table gives as text.

use super::read;
use crate::numeric::task::finish;
use crate::table::{Features, Matrix, ReadOptions, Sheet, Table, TableFile};
use proptest::prelude::*;

fn table(file: &TableFile) -> Table {
    finish(Table::read(file, &ReadOptions::default())).unwrap()
}

fn features(table: &mut Table) -> Features {
    finish(table.features()).unwrap()
}

fn words(list: &[&str]) -> Vec<String> {
    list.iter().map(|&word| word.into()).collect()
}

/// A saved map stores the text of a grid, and reads that text by the grid's reading.
#[track_caller]
fn assert_survives_saving(file: &TableFile) {
    let mut table = table(file);
    let direct = features(&mut table);
    let again =
        features(&mut finish(Table::read_as(&file.to_text().as_ref().into(), &table.reading())).unwrap());
    assert_eq!(again.values.values(), direct.values.values());
    assert_eq!((again.kept, again.class_names), (direct.kept, direct.class_names));
}

#[test]
fn no_row_of_a_matrix_is_taken_for_a_header_or_a_total() {
    let mut values = vec![0.0, 1.0, 2.0];
    values.extend([1.5, 1.5, 1.5].repeat(6));
    values.extend([9.0, 10.0, 11.0]);
    for names in [words(&[]), words(&["0", "1", "2"])] {
        let file = TableFile::of_matrix(Matrix { values: values.clone(), columns: 3, names, labels: vec![] })
            .unwrap();
        assert_eq!(features(&mut table(&file)).values.values(), values);
        assert_survives_saving(&file);
    }
}

#[test]
fn labels_are_never_learned_from_and_a_row_of_gaps_keeps_its_number() {
    let mut values: Vec<f64> = (0..300).map(|at| f64::from(at * 7 % 31)).collect();
    values[2..4].fill(f64::NAN);
    let labels = (0..150).map(|row| format!("{row}.5")).collect();
    let file = TableFile::of_matrix(Matrix { values, columns: 2, names: vec![], labels }).unwrap();
    let read = features(&mut table(&file));
    assert_eq!(read.names, ["Column 1", "Column 2"]);
    assert_eq!((&read.kept[..2], read.total_rows, read.class_names.len()), (&[0, 2][..], 150, 149));
    assert_survives_saving(&file);
}

#[test]
fn a_matrix_whose_parts_do_not_fit_is_refused_with_the_cause() {
    let whole = || Matrix { values: vec![1.0; 6], columns: 2, ..Matrix::default() };
    for (matrix, cause) in [
        (Matrix::default(), "empty"),
        (Matrix { columns: 4, ..whole() }, "6 numbers"),
        (Matrix { names: words(&["a"]), ..whole() }, "2 columns but 1 name"),
        (Matrix { labels: words(&["a"]), ..whole() }, "3 rows but 1 label"),
        (Matrix { values: vec![1.0; 2001], columns: 2001, ..whole() }, "2,000 columns"),
    ] {
        assert!(TableFile::of_matrix(matrix).err().unwrap().message.contains(cause), "{cause}");
    }
}

#[test]
fn a_sheets_numbers_stay_as_they_are_beside_text_with_decimal_commas() {
    let text = f64::NAN;
    let file = TableFile::of_sheet(
        Sheet {
            rows: vec![0, 2, 2, 3, 3, 4, 4, 5, 5],
            columns: vec![0, 1, 2, 1, 2, 1, 2, 1, 2],
            numbers: vec![text, text, text, 1.234, text, 2.5, text, text, 7.0],
            texts: words(&["# Title", "mass\n(kg)", "size", "1,5", "2,25", "3,5"]),
        },
        String::new(),
    );
    let read = features(&mut table(&file));
    assert_eq!(read.names, ["mass\n(kg)", "size"]);
    assert_eq!(read.values.values(), [1.234, 1.5, 2.5, 2.25, 3.5, 7.0]);
    assert_survives_saving(&file);
}

proptest! {
    #![proptest_config(crate::testing::cases(100))]

    #[test]
    fn a_matrix_gives_the_bits_of_its_csv(rows in prop::collection::vec([-1e6..1e6f64, -1e-9..1e-9], 3..30)) {
        let lines: String = rows.iter().map(|[a, b]| format!("{a},{b}\n")).collect();
        let matrix = Matrix { values: rows.concat(), columns: 2, names: words(&["a", "b"]), labels: vec![] };
        let file = TableFile::of_matrix(matrix).unwrap();
        let [ours, from_text] = [features(&mut table(&file)), read(&format!("a,b\n{lines}"), "")];
        prop_assert_eq!(ours.values.values(), from_text.values.values());
        assert_survives_saving(&file);
    }
}
