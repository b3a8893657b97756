//! Files that would give a wrong map without a word, if they were read as they look.

use super::{assert_noted, fix_of, read};
use crate::testing::{open_table, table_of};

fn body(rows: usize) -> String {
    (0..rows).map(|row| format!("0.{},0.{},0.{}\n", row + 1, row * 7 % 10, row * row % 9)).collect()
}

#[test]
fn a_first_line_far_outside_every_column_names_the_columns() {
    let text = format!("402.7,409.1,417.3\n{}", body(8));
    let spectra = read(&text, "");
    assert_eq!((&spectra.names[0][..], spectra.total_rows), ("402.7", 8));
    assert_eq!(read(&text, fix_of(&spectra, "read as column names")).total_rows, 9);
    for first in ["402.7,409.1,0.5", "-999,-999,-999"] {
        assert_eq!(read(&format!("{first}\n{}", body(8)), "").total_rows, 9);
    }
}

#[test]
fn the_columns_of_our_own_export_are_ignored() {
    let table =
        table_of(30, 2, |row, column| (row * (3 + column) % 11) as f64 + 0.5).replace("v1", "distance");
    for algorithm in ["som&steps=100&holdout=0.1", "kmeans&units=3", "pca"] {
        let export = open_table(&format!("algorithm={algorithm}"), &table).complete().rows_csv().unwrap();
        let features = read(&export, "");
        assert_eq!(features.names, ["v0", "distance"], "{export}");
        assert!(features.classes.is_empty());
        assert_noted(&features, "an earlier export");
    }
    assert_eq!(read("unit,distance,cluster\n1,2.5,1.5\n2,3,4\n", "").names.len(), 3);
}

#[test]
fn rounding_noise_is_no_feature() {
    let features = read("a,b\n1,0.6\n2,0.6000000000000001\n3,0.5999999999999999\n", "");
    assert!(features.values.iter().all(|row| row[1] == features.values[0][1]));
    assert_noted(&features, "only by rounding");
    assert_ne!(read("a,b\n1,0.6\n2,0.600000001\n", "").values[1][1], 0.6);
}

#[test]
fn a_column_of_names_is_no_label() {
    let rows: String = (0..9).map(|row| format!("p{row},{}.5\n", row % 4)).collect();
    let features = read(&format!("patient,a\n{rows}"), "");
    assert!(features.classes.is_empty());
    assert_noted(&features, "Column \"patient\" gives the rows' names");
}

#[test]
fn a_second_column_of_distinct_texts_is_not_said_to_give_the_names() {
    let rows: String = (0..9).map(|row| format!("p{row},remark {row},{}.5\n", row % 4)).collect();
    let features = read(&format!("patient,remark,a\n{rows}"), "");
    assert_noted(&features, "Column \"patient\" gives the rows' names");
    assert_noted(&features, "Ignored column \"remark\": a different text in nearly every row");
}

#[test]
fn oranges_header_gives_the_roles() {
    let features = read(
        "w\thue\tnote\tok\nc\tred blue\tstring\td\n\t\tmeta\tclass\n1.5\tred\tx\t0\n2\tblue\ty\t1\n",
        "",
    );
    assert_eq!(features.names, ["w", "hue=red", "hue=blue"]);
    assert_eq!((features.values.rows(), features.class_names), (2, vec!["0".into(), "1".into()]));
    assert_eq!(
        read("a\tb\ncontinuous\tcontinuous\n\t\n1\t2\n3\t4\n", "").values.values(),
        [1.0, 2.0, 3.0, 4.0]
    );
}

#[test]
fn eurostats_flags_and_colons_are_read() {
    let text = "freq,geo\\TIME_PERIOD\t2022 \t2020 \nA,BE\t1.5 ep\t2 \nA,DK\t: c\t3 b\nA,EL\t4 \t5 \n";
    let features = read(text, "");
    assert_eq!(features.names, ["2022", "2020"]);
    assert_eq!((features.values.values(), &features.kept[..]), (&[1.5, 2.0, 4.0, 5.0][..], &[0, 2][..]));
    assert_noted(&features, "Removed the flags");
    assert_eq!(read("a,b\n1,:\n2,3\n4,5\n", "").kept, [1, 2]);
}

#[test]
fn tsplibs_cities_are_rows_of_x_and_y() {
    let head = "NAME: three\nTYPE: TSP\nDIMENSION: 3\nNODE_COORD_SECTION\n 1 0.5 2e1\n 2 3 4\n 3 5 6\n";
    for end in ["", "EOF\n", "DEMAND_SECTION\n1 0\n2 5\n"] {
        let features = read(&format!("{head}{end}"), "");
        assert_eq!(features.names, ["x", "y"]);
        assert_eq!(features.values.values(), [0.5, 20.0, 3.0, 4.0, 5.0, 6.0]);
    }
}

#[test]
fn tabs_separate_an_lrn_file_that_has_them() {
    let head = "% 3\n% 5\n% 9\t0\t1\t1\t3\n% Key\tName\tA\tB\tC\n";
    let features = read(&format!("{head}1\tLa Paz\t5\t6\t1\n2\tRiga\t\t7\t2\n3\tBern\t8\t9\t2\n"), "");
    assert_eq!((features.values.values(), &features.kept[..]), (&[5.0, 6.0, 8.0, 9.0][..], &[0, 2][..]));
    assert_eq!(read(&format!("{head}1\t\tRiga\t5\t6\t1\n2\t\tBern 7\t8\t2\n"), "").values[1], [7.0, 8.0]);
}

#[test]
fn som_paks_qualifiers_are_no_part_of_the_label() {
    let features = read("2\n1 2 oak weight=2\n3 4 oak\n5 6 fixed=1,3 elm\n", "");
    assert_eq!(features.class_names, ["oak", "elm"]);
    assert_noted(&features, "qualifiers");
}

#[test]
fn a_last_row_that_only_resembles_a_footer_is_kept() {
    let table = |last: &str| format!("name,a,b\n{}{last}\n", body(8).replace("0.", "r").replace(",r", ",0."));
    assert_eq!(read(&table("Sensodyne Total,0.4,0.2"), "").kept.len(), 9);
    assert_eq!(read(&table("r9,,"), "").total_rows, 9);
    for footer in ["Total,4,5", "Source: a survey,,", "Mean,0.4,0.2"] {
        let features = read(&table(footer), "");
        assert_eq!(features.total_rows, 8);
        assert_eq!(read(&table(footer), fix_of(&features, "below the rows")).total_rows, 9);
    }
}
