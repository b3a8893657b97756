use super::{Subject, report};
use crate::numeric::task::finish;
use crate::run::Driver;
use crate::testing::{open, open_table};

fn html_of(run: &mut Driver) -> String {
    let map = run.map();
    finish(report(
        &map,
        &Subject { title: "<i>fruit</i>", preset: &run.preset, end: run.end, agreement: None },
    ))
    .unwrap()
}

/// 40 melons of 2,000 ± 20 g and 20 plums of 50 ± 20 g, of which one is oddly sweet.
fn fruit() -> String {
    let line = |row: usize| {
        let (kind, mass, stone) = if row < 40 { ("melon", 2000, "no") } else { ("plum", 50, "yes") };
        let sugar = if row == 45 { 14.0 } else { 10.0 + (row * 7 % 20) as f64 / 10.0 };
        format!("<b>{kind} {row},{kind},{} g,{sugar},{stone}\n", mass - 20 + 10 * (row % 5))
    };
    format!("name,kind,<mass>,sugar,stone\n{}", (0..60).map(line).collect::<String>())
}

#[test]
fn a_report_speaks_of_the_groups_in_the_tables_own_terms() {
    let html = html_of(open_table("algorithm=kmeans&units=4&start=spread&groups=2", &fruit()).complete());
    for expected in [
        "Group 1</span> <small>40 rows, 67%</small>",
        "<b>&lt;mass&gt;</b> is much higher: 2000 g, against 50 g.",
        "<b>stone</b> is much more common: 100% of its rows, against 0%.",
        "<th scope=\"row\">plum</th><td><span class=\"muted\">·</span></td><td><b>20</b></td>",
        "groups and labels is 1.00",
        "&lt;b&gt;plum 59\tGroup 2\tplum\t",
    ] {
        assert!(html.contains(expected), "no {expected} in {html}");
    }
    assert!(!html.contains("<b>sugar</b>"));
    for markup in ["<i>fruit", "<mass>", "<b>plum ", "<b>melon "] {
        assert!(!html.contains(markup), "{markup}");
    }
}

#[test]
fn the_worst_row_comes_with_its_column() {
    let html = html_of(open_table("algorithm=kmeans&units=2&start=spread", &fruit()).complete());
    let worst = html.split("fit worst").nth(1).unwrap().split("<tr>").nth(2).unwrap();
    assert!(
        worst.contains("plum 45") && worst.contains("<td>sugar ") && worst.contains("<td>14</td>"),
        "{worst}"
    );
}

#[test]
fn a_report_says_what_makes_it_doubtful() {
    let penguins = include_str!("../../../tests/fixtures/penguins.csv");
    let html = html_of(open_table("algorithm=som", penguins).go_to(100));
    assert!(html.contains("look like years") && html.contains("had not finished"));
    let html = html_of(open("algorithm=som&samples=300&steps=3000").complete());
    assert!(html.contains("No clear groups") && !html.contains("<article"));
}

#[test]
fn odd_tables_give_no_nan() {
    for (preset, table) in [
        ("groups=2", "a\n1\n2\n"),
        ("groups=3&missing=keep&holdout=0.3", "a,b,c\n1,,7\n2,5,7\n3,4,7\n,9,7\n8,8,7\n"),
    ] {
        let html = html_of(open_table(&format!("algorithm=som&steps=500&{preset}"), table).complete());
        assert!(!html.contains("NaN") && !html.contains("inf"), "{html}");
    }
}

#[test]
fn a_name_cannot_break_out_of_the_search_index_or_its_placeholder() {
    let table = fruit().replace("<b>melon 0,", "\"a\"\" b\tc\nd\",");
    let html = html_of(open_table("algorithm=kmeans&units=2&start=spread", &table).complete());
    assert!(html.contains("placeholder=\"a&quot; b"), "{html}");
    let index = html.split("id=\"rows\" hidden>").nth(1).unwrap().split("</div>").next().unwrap();
    let widths: Vec<_> = index.lines().map(|line| line.split('\t').count()).collect();
    assert_eq!(widths, [5; 60]);
}
