//! Class codes in a last column that has no name.

use super::{assert_noted, fix_of, read, warnings};
use crate::data::catalog::bundled;

/// The rows of a bundled table, with each label replaced by its class's number.
fn coded(name: &str) -> String {
    let text = bundled(name).unwrap();
    let rows = text.lines().skip(1).zip(read(text, "").classes);
    rows.map(|(line, class)| format!("{},{class}\n", line.rsplit_once(',').unwrap().0)).collect()
}

#[test]
fn scikit_learns_files_give_the_same_features_and_classes() {
    for (name, head) in
        [("iris", "150,4,setosa,versicolor,virginica"), ("wine", "178,13,class_0,class_1,class_2")]
    {
        let (raw, clean) = (read(&format!("{head}\n{}", coded(name)), ""), read(bundled(name).unwrap(), ""));
        assert_eq!((raw.values.values(), &raw.classes), (clean.values.values(), &clean.classes));
        assert_noted(&raw, "the last column is the label");
    }
    let text = format!("150,4,setosa,versicolor,virginica\n{}", coded("iris"));
    assert_eq!(read(&text, "header=yes").names[4], "virginica");
    assert_eq!(read(&text.replacen(",4,", ",5,", 1), "").names[4], "virginica");
}

#[test]
fn codes_without_a_header_are_kept_with_a_note_that_says_how_to_label_by_them() {
    let iris = coded("iris");
    let kept = read(&iris, "");
    assert_eq!(kept.values.cols(), 5);
    assert_eq!(fix_of(&kept, "only the whole numbers from 0 to 2"), "columns=5l");
    assert_eq!(read(&iris, "columns=5l").class_names, ["0", "1", "2"]);

    let counts: String = (0..100).map(|row| format!("0.{row},{}\n", row * row)).collect();
    let named = format!("a,b,c,d,doors\n{iris}");
    for (text, options) in
        [(&iris, "columns=fffff"), (&named, ""), (&counts, ""), (&iris.replace('\n', ".5\n"), "")]
    {
        assert!(!warnings(&read(text, options)).concat().contains("whole numbers"), "{text}");
    }
}
