//! Cells, roles and gaps.

use super::{assert_noted, problem, read};
use crate::table::spreadsheet_safe;

#[track_caller]
fn column(cells: &[&str], options: &str) -> Vec<f64> {
    let text: String = cells.iter().map(|cell| format!("{cell}\tx\n")).collect();
    read(&format!("a\tb\n{text}"), options).values.values().to_vec()
}

#[test]
fn numbers_are_read_as_they_are_typed() {
    assert_eq!(
        column(&["1e3", "-4.5E-001", "+2", ".5", "−3", "５．１"], ""),
        [1e3, -0.45, 2.0, 0.5, -3.0, 5.1]
    );
    assert_eq!(column(&["1,234.5", "1,234", "2,000,000", "1'000"], ""), [1234.5, 1234.0, 2e6, 1e3]);
    assert_eq!(column(&["1.234,5", "1.234", "1\u{a0}234,5", "1,5e2"], ""), [1234.5, 1234.0, 1234.5, 150.0]);
    assert_eq!(column(&["0,125", "1,125"], ""), [0.125, 1.125]);
    assert_eq!(column(&["1.125", "2.250"], ""), [1.125, 2.25]);
    assert_eq!(column(&["5.1", "4,9"], ""), [5.1, 4.9]);
    assert_eq!(column(&["$1,200.50", "-$3"], ""), [1200.5, -3.0]);
    assert_eq!(column(&["5.1 cm", "4cm"], ""), [5.1, 4.0]);
    assert_noted(&read("a,b\n12%,1\n15%,2\n", ""), "Removed the unit beside the numbers in column \"a\"");
    assert_noted(&read("a;b\n1,5;1.200\n2,5;900\n", ""), "a thousands separator in column \"b\"");
}

#[test]
fn dates_and_codes_are_not_numbers() {
    for cell in ["2024-01-31", "31.01.2024", "1/2/2024", "12:30", "1,2,3", "10.0.0.1", "1-2", "--5", "A1"] {
        assert_eq!(read(&format!("a\tb\n{cell}\t1\n{cell}\t2\n"), "").names, ["b"], "{cell}");
    }
}

#[test]
fn a_mark_that_could_mean_two_things_is_asked_about() {
    let text = "a;b\n1,250;7\n2,500;8\n";
    let error = problem(text, "");
    assert!(error.message.contains("\"1,250\" (line 2, column \"a\")"), "{error}");
    assert_eq!(read(text, &error.fixes[0].changes).values[0], [1250.0, 7.0]);
    assert_eq!(read(text, &error.fixes[1].changes).values[0], [1.25, 7.0]);
    let with_points = text.replace(',', ".");
    assert_noted(&read(&with_points, ""), "in column \"a\". [It separates thousands: decimal=comma]");
    assert_eq!(read(&with_points, "decimal=comma").values[0], [1250.0, 7.0]);
    assert!(read(&with_points.replace('7', "7.5"), "").notes.is_empty());
}

#[test]
fn a_slip_in_a_column_of_numbers_is_named_and_can_be_mended() {
    for slip in ["about 3", "3 kg"] {
        let text = format!("a,b\n1,5\n2,6\n{slip},7\n4,8\n");
        let error = problem(&text, "");
        assert!(error.message.contains(&format!("\"{slip}\" (line 4, column \"a\")")), "{error}");
        let mended = read(&text, &error.fixes[0].changes);
        assert_eq!(mended.kept, [0, 1, 3]);
        assert_noted(&mended, "Counted text as missing in column \"a\"");
        assert_eq!(read(&text, &error.fixes[1].changes).names, ["b"]);
    }
}

#[test]
fn a_missing_value_never_spreads() {
    for gap in ["", "NA", "NaN", "n/a", "#N/A", "#DIV/0!", "?", "-Inf", "\\N"] {
        let text = format!("a,b\n0,100\n1,{gap}\n5,0\n");
        let dropped = read(&text, "");
        assert_eq!((dropped.values.values(), &dropped.kept[..]), (&[0.0, 100.0, 5.0, 0.0][..], &[0, 2][..]));
        let cell = if gap.is_empty() { "an empty cell".into() } else { format!("\"{gap}\"") };
        assert_noted(
            &dropped,
            &format!(
                "Left out 1 row of 3 for missing values. The first gap is {cell} (line 3, column \"b\")"
            ),
        );
        let filled = read(&text, "missing=mean");
        assert_eq!(filled.values[1], [1.0, 50.0]);
        assert_noted(&filled, "Filled the gaps in 1 row");
    }
    assert_eq!(read("a,b\n1,2\nNA,NA\n3,4\n", "missing=mean").kept, [0, 2]);
    assert_eq!(problem("a,b\n1,\n,2\n", "missing=drop").fixes[0].changes, "missing=mean");
    assert_noted(&read("a,b\n1,\n2,\n3,4\n", ""), "Ignored column \"b\": more than half is missing");
}

#[test]
fn penguins_are_read_whole() {
    let features = read(include_str!("../../../tests/fixtures/penguins.csv"), "");
    assert_eq!((features.total_rows, features.values.rows()), (344, 342));
    assert_eq!(features.values[3], [36.7, 19.3, 193.0, 3450.0, 2007.0]);
    assert_eq!(features.class_names, ["Adelie", "Gentoo", "Chinstrap"]);
    assert_noted(&features, "Left out 2 rows of 344");
    assert_noted(&features, "Ignored columns \"island\", \"sex\"");
}

#[test]
fn roles_are_guessed_and_can_be_chosen() {
    let text = "name,a,site,Class\nx,1.5,north,1\ny,2.5,north,2.0\nz,4,south,2\n";
    let guessed = read(text, "");
    assert_eq!((guessed.names, guessed.classes), (vec!["a".into()], vec![0, 1, 1]));
    assert_eq!(read(&text.replace("Class", "b"), "").class_names, ["north", "south"]);
    assert_eq!(read(text, "columns=lfif").class_names, ["x", "y", "z"]);
    assert!(problem(text, "columns=ffii").message.contains("\"name\" holds no numbers"));
    for letters in ["ff", "lfli", "ifix"] {
        assert!(problem(text, &format!("columns={letters}")).message.contains("has 4 columns"));
    }
}

#[test]
fn a_column_that_counts_the_rows_is_an_id_only_under_a_name_that_could_be_one() {
    let names = |name: &str, step: usize| {
        let rows: String = (0..30).map(|row| format!("{},{}\n", row % 7, row * step)).collect();
        read(&format!("a,{name}\n{rows}"), "").names.len()
    };
    assert_eq!([names("Sample", 1), names("No", 1), names("birdID", 3)], [1; 3]);
    assert_eq!([names("day", 1), names("No", 3), names("LIPID", 3)], [2; 3]);
    let offset: String = (0..30).map(|row| format!(",{row},{}\n", row % 7)).collect();
    assert_eq!(read(&format!(",,a\n{offset}"), "").names, ["a"]);
}

#[test]
fn labels_that_look_the_same_are_one_and_near_misses_are_noted() {
    let features = read("a,b\n1,café\n2, cafe\u{301}\n3,ｃａｆé\n4,Café\n", "");
    assert_eq!(features.classes, [0, 0, 0, 1]);
    assert_noted(&features, "\"café\" and \"Café\" count as two");
    assert_noted(&read("a,class\n1,x\n2,\n3,y\n4,\n", ""), "label (none) to 2 rows");
    assert_noted(&read("a,b\n1,x\n2,Jo\u{fffd}o\n", ""), "from line 3, could not be read");
}

#[test]
fn formulas_stay_text_and_numbers_stay_numbers() {
    for formula in ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1", "-1+cmd|' /C calc'!A0"] {
        assert_eq!(spreadsheet_safe(formula), format!("'{formula}"));
    }
    for plain in ["-1.5", "-1,5", "+3", "-2e-7", "-5%", "a=b", ""] {
        assert_eq!(spreadsheet_safe(plain), plain);
    }
}
