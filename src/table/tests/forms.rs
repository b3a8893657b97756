//! One table, in the forms in which programs and people save it.

use super::{assert_noted, fix_of, problem, read, table};
use crate::table::Content;
use crate::table::{Features, Role};

const CLEAN: &str = "mass,span,kind\n1.5,20,wren\n2.25,-31,great tit\n3,42.5,wren\n";

#[track_caller]
fn same_as_clean(text: &str) -> Features {
    let features = read(text, "");
    assert_eq!(features.values.values(), [1.5, 20.0, 2.25, -31.0, 3.0, 42.5], "{text:?}");
    assert_eq!((&features.classes[..], features.total_rows), (&[0, 1, 0][..], 3), "{text:?}");
    assert_eq!(features.class_names, ["wren", "great tit"], "{text:?}");
    features
}

fn each_line(change: impl Fn(usize, &str) -> String) -> String {
    CLEAN.lines().enumerate().map(|(at, line)| change(at, line) + "\n").collect()
}

#[test]
fn separators_quotes_and_line_ends_make_no_difference() {
    let quoted = |separator: &str| {
        each_line(|_, line| format!("\"{}\"", line.replace(',', &format!("\"{separator}\""))))
    };
    let german = CLEAN.replace(',', ";").replace('.', ",");
    for text in [
        CLEAN.into(),
        CLEAN.trim_end().into(),
        CLEAN.replace('\n', "\r"),
        format!("\u{feff}{}", CLEAN.replace('\n', ",,\r\n")),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', " , "),
        format!("sep=;\r\n{german}"),
        german.replace(';', "\t"),
        german,
        quoted(","),
        quoted(", "),
        quoted(",").replace('.', ","),
        quoted(" \t "),
        quoted(" ").replace('.', ","),
        format!("{CLEAN},,\n,,\n  \n"),
        each_line(|at, line| format!("{line}{}", if at > 0 { "," } else { "" })),
        each_line(|at, line| {
            format!("| {} |{}", line.replace(',', " | "), if at == 0 { "\n|---|--:|---|" } else { "" })
        }),
    ] {
        assert_eq!(same_as_clean(&text).names, ["mass", "span"], "{text:?}");
    }
}

#[test]
fn spaces_separate_only_where_nothing_else_does_better() {
    assert_eq!(read("1.5\t2\t3\n4\t\t5\t6\n7\t8\t9.5\n", "").values[1], [4.0, 5.0, 6.0]);
    assert_eq!(read("1.5\t2\t3\n4\t\t6\n7\t8\t9.5\n", "").kept, [0, 2]);
    assert_eq!(
        read("a,when\n1,4 May 1981\n2,20 June 1980\n", "").class_names,
        ["4 May 1981", "20 June 1980"]
    );
    assert_eq!(read("a\tb\n1\tGroup 12\n2\tGroup 14\n", "").class_names, ["Group 12", "Group 14"]);
}

#[test]
fn row_names_from_r_and_pandas_are_no_feature() {
    let numbered =
        |corner: &'static str, from: usize| {
            each_line(move |at, line| {
                if at == 0 { format!("{corner}{line}") } else { format!("\"{}\",{line}", 3 * at - from) }
            })
        };
    let write_table = numbered("", 1).replace("great tit", "\"great tit\"").replace(',', " ");
    let write_csv2 = numbered("\"\",", 1).replace(',', ";").replace('.', ",");
    for text in [
        numbered("\"\",", 1),
        numbered(",", 3),
        numbered("Unnamed: 0,", 3),
        numbered("Bird ID,", 0),
        write_table,
        write_csv2,
    ] {
        let features = same_as_clean(&text);
        assert_eq!(features.names, ["mass", "span"]);
        assert_noted(&features, "row numbers or ids");
    }
    assert_noted(
        &read(",a,b\n1,north,5,6\n2,south,7,9\n", ""),
        "3 names for 4 columns, so the names may not line up",
    );
    assert_eq!(same_as_clean(&CLEAN.replace(",kind", "")).names, ["mass", "span"]);
}

#[test]
fn what_stands_around_the_rows_is_skipped_and_noted() {
    let below_header = |extra: &str| CLEAN.replacen('\n', &format!("\n{extra}\n"), 1);
    for (text, note) in [
        (format!("Birds, spring 2024\n\n{CLEAN}"), "1 line above the rows, from line 1: \"Birds\""),
        (format!("\nBirds,,\r\nRows:,3,\r\nBy:,me,\r\n,,\r\n{CLEAN}"), "3 lines above the rows, from line 2"),
        (format!("Size,,Name\n{CLEAN}"), "\"Size\""),
        (format!("{}{CLEAN}", "# it's \"made, by hand\n".repeat(300)), "above the rows"),
        (below_header("(g),(mm),"), "from line 2: \"(g)\""),
        (below_header("# checked"), "\"checked\""),
        (CLEAN.replace("\n3,", "\n,,\n\n3,"), "2 empty rows, from line 4"),
        (CLEAN.replace("\n3,", "\n# again\n3,"), "1 comment, from line 4"),
        (CLEAN.replace("\n3,", "\nmass,span,kind\n3,"), "1 repeat of the header, from line 4"),
        (format!("```csv\n{CLEAN}```\n"), "1 line below the rows, from line 6"),
        (format!("{CLEAN}\nSource: my garden\n"), "\"Source: my garden\""),
    ] {
        let features = same_as_clean(&text);
        assert_eq!(features.names, ["mass", "span"], "{text:?}");
        assert_noted(&features, note);
    }
    let totals = read("site,a,b\nx,1,2\ny,3,4\nTotal,4,6\n", "");
    assert_eq!(totals.values.rows(), 2);
    assert_noted(&totals, "\"Total\"");
    assert_eq!(same_as_clean(&format!("# {CLEAN}")).names, ["mass", "span"]);
}

#[test]
fn summaries_below_the_rows_are_no_rows() {
    let twice = CLEAN.to_string() + CLEAN.split_once('\n').unwrap().1;
    for (footer, note) in [
        ("13.5,63,Grand Total\n", "1 line below the rows, from line 8: \"Grand Total\""),
        ("2.25,10.5,Mean:\n0.6,30.8,SD\n3,42.5,max\n", "3 lines below the rows, from line 8"),
        ("\n13.5,63,\n", "line 9: it holds the sums"),
        ("13.5,63,all birds\nSource: my garden\n", "line 8: it holds the sums"),
    ] {
        let features = read(&format!("{twice}{footer}"), "");
        assert_eq!((features.total_rows, features.class_names.len()), (6, 2), "{footer}");
        assert_noted(&features, note);
    }
    for (rows, count) in
        [("1,2,Max\n", 7), ("1,2,average\n3,4,wren\n5,6,average\n", 9), ("13.5,64,swan\n", 7)]
    {
        assert_eq!(read(&format!("{twice}{rows}"), "").total_rows, count, "{rows}");
    }
    let subtotal = read(&CLEAN.replace("great tit", "Wren Total"), "");
    assert_noted(&subtotal, "Skipped 1 subtotal");
    let product = read(&CLEAN.replace("great tit", "Colgate Total"), "");
    assert_eq!(fix_of(&product, "\"Colgate Total\" (line 3, column \"kind\") was kept"), "skip=3");
}

#[test]
fn lines_that_a_spreadsheet_left_in_one_cell_are_split() {
    for inner in [CLEAN.replace("wren", "\"\"wren\"\""), CLEAN.replace(',', ";").replace('.', ",")] {
        let features =
            same_as_clean(&inner.lines().map(|line| format!("\"{line}\"\r\n")).collect::<String>());
        assert_eq!(features.names, ["mass", "span"]);
        assert_noted(&features, "Each line was a single cell");
    }
    assert!(problem("name\n\"tit, great\"\nwren\n", "").message.contains("no column of numbers"));
}

#[test]
fn a_header_is_found_guessed_or_chosen() {
    let bare = CLEAN.split_once('\n').unwrap().1;
    assert_noted(&same_as_clean(bare), "No header was found, so line 1 is a row");
    assert_eq!(same_as_clean(&format!("Birds,,\n{bare}")).names, ["Column 1", "Column 2"]);
    assert_eq!(read(bare, "header=yes").names, ["1.5", "20"]);
    assert_eq!(read("1,2,3\n4,5,6\n7,8,0\n", "").values.rows(), 3);
    assert_eq!(read("NA,NA,1\n4,5,6\n7,8,0\n", "").kept, [1, 2]);
    assert_eq!(read("#ff0000,255,0\n#00ff00,0,255\n", "").class_names, ["#ff0000", "#00ff00"]);
    assert_eq!(read("Na,x,x\n1,2,3\n4,5,7\n", "").names, ["Na", "x", "x (3)"]);
    assert_eq!(read("400nm,450nm\n1,2\n4,5\n", "").names, ["400nm", "450nm"]);
    for text in
        ["land,2019,2020,2021\na,5,7,6\nb,1,9,2\n", ",0,1,2\n0,5,7,6\n1,1,9,2\n", "0,1,2\n5.5,7,6\n1,9.5,2\n"]
    {
        let features = read(text, "");
        assert_eq!((features.values.rows(), features.values.cols()), (2, 3), "{text}");
        assert_noted(&features, "were read as column names");
    }
    assert_eq!(read("0,1,2\n5.5,7,6\n1,9.5,2\n", "header=no").values.rows(), 3);
}

#[test]
fn one_column_is_a_table_too() {
    assert_eq!(read("1\n2.5\n4\n", "").values.values(), [1.0, 2.5, 4.0]);
    assert_eq!(read("body mass\n1\n2.5\n", "").names, ["body mass"]);
    assert_eq!(read("1,5\n2,5\n", "").values.cols(), 2);
    let unclear = "mass\n1,5\n2,25\n";
    let fixes = problem(unclear, "").fixes;
    assert_eq!(read(unclear, &fixes[0].changes).values.values(), [1.0, 5.0, 2.0, 25.0]);
    assert_eq!(read(unclear, &fixes[1].changes).values.values(), [1.5, 2.25]);
    assert_eq!(read("mass\n1,5\n2\n3\n", "separator=tab").values.values(), [1.5, 2.0, 3.0]);
}

#[test]
fn rows_that_do_not_fit_are_named() {
    assert!(
        problem("a,b\n1,5,2,5\n3,5,4,5\n", "").message.starts_with("Line 2 has 4 cells, but the table has 2")
    );
    assert!(problem(&CLEAN.replace("great tit", "tit, great"), "").message.starts_with("Line 3 has 4 cells"));
    assert!(problem(&CLEAN.replace("great", "\"great"), "").message.contains("line 3 is never closed"));
    assert!(problem("a,b\n", "").message.contains("no rows"));
    assert!(problem("a,b\nx,y\nz,w\n", "").message.contains("no column of numbers"));
    let short = read("a,b,c\r\n1,2,\"x\r\ny\"\r\n3\r\n5,6,z\r\n", "");
    assert_eq!(short.kept, [0, 2]);
    assert_noted(&short, "1 row with too few cells, which were taken to fill the first columns, from line 4");
    assert_noted(&short, "line break inside quotation marks, from line 2");
}

#[test]
fn som_pak_files_give_names_labels_and_gaps() {
    let text = "# birds\n2\n#n mass span\n1.5 20 wren\n#aside\n2.25\t-31 great tit\n3 42.5 wren\n";
    assert_eq!(same_as_clean(text).names, ["mass", "span"]);
    let features = read("2 hexa 2 2 bubble\n1 x\n2 3\nNaN 4\n5 6 7\n", "missing=drop");
    assert_eq!((features.values.values(), &features.kept[..]), (&[2.0, 3.0, 5.0, 6.0][..], &[1, 3][..]));
    assert_eq!(features.class_names, ["(none)", "7"]);
    assert!(read("2\n1 2\n3 4\n", "").classes.is_empty());
}

#[test]
fn esom_files_give_their_own_roles() {
    let text = "# birds\r\n% 4\r\n% 3\r\n% 9\t1\t0\t1\t\r\n% Key\tbody mass\tday\tspan\t\r\n\
                1\t1.5E+000 7 2.0E+001\r\n2\t2.5E-001\t8\tNaN\r\n3 3 9 42.5\r\n";
    let features = read(text, "");
    assert_eq!(features.values.values(), [1.5, 20.0, 3.0, 42.5]);
    assert_eq!(features.names, ["body mass", "span"]);
    assert_noted(&features, "claims 3 columns but gives the types of 4");
    assert_noted(&features, "claims 4 rows, but the file has 3");
    assert_noted(&features, "Ignored columns \"Key\", \"day\"");
}

#[test]
fn the_preview_shows_what_was_understood_even_if_it_cannot_be_trained_on() {
    let preview = table("id;a;b;kind\n1;2,5;;x\n2;3;4;y\n", "columns=ff").unwrap().preview();
    assert_eq!((preview.format, preview.rows), ("Semicolon-separated", 2));
    assert_eq!(preview.first_rows[0], ["1", "2,5", "", "x"]);
    let columns: Vec<_> =
        preview.columns.iter().map(|it| (it.role, it.content == Content::Numbers, it.missing)).collect();
    assert_eq!(
        columns,
        [
            (Role::Ignored, true, 0),
            (Role::Feature, true, 0),
            (Role::Feature, true, 1),
            (Role::Label, false, 0)
        ]
    );
}
