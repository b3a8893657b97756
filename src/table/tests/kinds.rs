//! Features that are no plain numbers, and the ways to scale and fill them.

use super::{assert_noted, fix_of, problem, read, warnings};
use crate::testing::{assert_close, open_table};

#[test]
fn yes_and_no_are_features_however_they_are_spelled() {
    for [yes, no] in [["yes", "no"], ["TRUE", "FALSE"], ["True", "false"], ["Y", "N"], ["WAHR", "FALSCH"]] {
        let features = read(&format!("ok,age\n{yes},30\n{no},41\n{yes},52\n"), "");
        assert_eq!(features.values.values(), [1.0, 30.0, 0.0, 41.0, 1.0, 52.0], "{yes}");
    }
    assert_eq!(read("age,ok\n30,0\n41,yes\n", "").values.values(), [30.0, 0.0, 41.0, 1.0]);
    assert_eq!(read("```csv\nok,age\nyes,30\nno,41\n```\n", "").values.values(), [1.0, 30.0, 0.0, 41.0]);
    assert_eq!(read("a;b\nyes;no\nno;no\nyes;yes\n", "").values.values(), [1.0, 0.0, 0.0, 0.0, 1.0, 1.0]);
    assert_eq!(read("age,target\n30,yes\n41,no\n", "").class_names, ["yes", "no"]);
    assert_eq!(read("age,sex\n30,F\n41,M\n", "").class_names, ["F", "M"]);
    assert_eq!(read("ok,age\nyes,30\nno,41\n", "reader=1").names, ["ok", "age"]);
}

const HATS: &str = "hue,brim,class\nred,wide,a\nblue,none,b\nred,none,a\ngreen,wide,b\nred,?,a\n";

#[test]
fn categories_are_features_by_default_only_where_there_are_no_numbers() {
    let hats = read(HATS, "");
    assert_eq!(hats.names, ["hue=red", "hue=blue", "hue=green", "brim=wide", "brim=none"]);
    assert_eq!((&hats.values[1], &hats.kept[..]), (&[0.0, 1.0, 0.0, 0.0, 1.0][..], &[0, 1, 2, 3][..]));
    assert_eq!(hats.class_names, ["a", "b"]);

    let mixed = "size,hue,kind\n1,red,a\n2,blue,a\n3,red,a\n";
    assert_eq!(read(mixed, "").names, ["size"]);
    let offered = &problem(mixed, "columns=2f").fixes[0].changes;
    assert_eq!(read(mixed, offered).names, ["size", "hue=red", "hue=blue"]);
    let many: String = (0..60).map(|row| format!("{row}.5,w{row}\n")).collect();
    assert!(problem(&format!("a,b\n{many}"), "columns=2c").message.contains("1 to 50"));
}

#[test]
fn a_first_line_of_categories_is_a_row() {
    let features = read("x,s,n\nb,s,y\nx,f,w\nb,f,n\nx,s,w\n", "");
    assert_eq!(features.total_rows, 5);
    assert_noted(&features, "No header was found");
}

#[test]
fn a_column_of_categories_weighs_as_much_as_a_column_of_numbers() {
    let data = open_table("columns=2c", "size,hue\n1,a\n2,b\n3,c\n4,d\n9,a\n7,b\n").data;
    let variance = |feature: usize| {
        let squares =
            data.points.iter().map(|point| point[feature] - data.principal.mean[feature]).map(|it| it * it);
        squares.sum::<f64>()
    };
    assert_close(&[(1..5).map(variance).sum()], &[variance(0)], 1e-9);
}

#[test]
fn rows_of_length_1_differ_only_in_direction() {
    let data = open_table("scale=unit", "a,b\n3,4\n300,400\n-5,12\n0,0\n").data;
    let own: Vec<f64> = data.points.iter().flat_map(|point| data.scaling.to_own(point)).collect();
    assert_close(&own, &[0.6, 0.8, 0.6, 0.8, -5.0 / 13.0, 12.0 / 13.0, 0.0, 0.0], 1e-12);
}

#[test]
fn declared_codes_are_missing_in_any_column_or_in_one() {
    let text = "a,b\n1,99\n99,2\nrefused,3\n4,-999.0\n5,6\n";
    assert_eq!(read(text, "missing=drop&missing_codes=99,Refused,-999").kept, [4]);
    assert_eq!(read("a,b\nrefused,1\n2,3\n4,5\n", "missing_codes=refused").kept, [1, 2]);
    assert_eq!(read(text, "missing=drop&missing_codes=2:99,refused").kept, [1, 3, 4]);
}

#[test]
fn rows_with_gaps_are_kept_if_they_are_over_a_fifth_of_the_table() {
    let text = |gaps: usize| {
        let rows =
            (0..10).map(|row| if row < gaps { format!("{row}.5,\n") } else { format!("{row}.5,0.{row}\n") });
        format!("a,b\n{}", rows.collect::<String>())
    };
    assert_eq!([2, 3].map(|gaps| read(&text(gaps), "").kept.len()), [8, 10]);
    assert!(warnings(&read(&text(2), "missing=drop")).is_empty());
    assert_eq!(fix_of(&read(&text(3), "missing=drop"), "loses 30% of all rows"), "missing=keep");
}

#[test]
fn a_row_trains_with_the_value_of_the_most_similar_row_in_its_gap() {
    let data = open_table("missing=keep", "a,b\n1,10\n9,90\n8.5,\n5,50\n").data;
    assert_close(&data.scaling.to_own(&data.points[2]), &[8.5, 90.0], 1e-9);
    assert_eq!(data.gaps, [(2, 1)]);
}

#[test]
fn a_chosen_role_leaves_the_others_guessed() {
    let text = "id,a,site,kind\n1,1.5,north,x\n2,2.5,north,y\n3,4,south,z\n";
    assert_eq!(read(text, "").class_names, ["north", "south"]);
    let relabeled = read(text, "columns=4l");
    assert_eq!((relabeled.names, relabeled.class_names.len()), (vec!["a".into()], 3));
    assert!(read(text, "columns=3i").class_names.is_empty());
    assert_eq!(read(text, "columns=1f&header=yes").names, ["id", "a"]);
    for bad in ["9i", "0f", "3l,4l", "2x", "2"] {
        assert!(problem(text, &format!("columns={bad}")).message.contains("has 4 columns"), "{bad}");
    }
}
