//! Headers of several lines, and tables whose samples are their columns.

use super::{fix_of, problem, read};
use crate::numeric::random::{Purpose, Stream};

/// Twenty rows below the `header`. Each `#` in `row` becomes the row's number, and each `_` a random `cell`.
fn below(header: &str, row: &str, cell: fn(&mut Stream) -> String) -> String {
    let mut random = Stream::new(1, Purpose::Data);
    let mut text = format!("{header}\n");
    for number in 0..20 {
        let pattern = row.replace('#', &number.to_string());
        text.extend(pattern.chars().map(|c| if c == '_' { cell(&mut random) } else { c.into() }));
        text.push('\n');
    }
    text
}

fn decimal(random: &mut Stream) -> String {
    format!("{:.2}", random.between(2.0, 12.0))
}

fn rating(random: &mut Stream) -> String {
    (1 + random.below(5)).to_string()
}

fn answer(random: &mut Stream) -> String {
    ["Yes", "No"][random.below(2)].into()
}

#[test]
fn the_lines_of_a_header_are_never_rows() {
    let cases = [
        (below("Q1,Q2,Q3\nHow calm?,How busy?,How rested?\nid1,id2,id3", "_,_,_", rating), "Q1,Q2,Q3"),
        (below("cycle,swim,cook\nResponse,Response,Response", "_,_,_", answer), "cycle,swim,cook"),
        (below("gene,3,7,8,12", "g#,_,_,_,_", decimal), "3,7,8,12"),
        (
            below(",2019,2019,2020,2020\nregion,in,out,in,out", "R#,_,_,_,_", decimal),
            "2019 in,2019 out,2020 in,2020 out",
        ),
        (
            below(",men,,women,\nregion,in,out,in,out", "R#,_,_,_,_", decimal),
            "men in,men out,women in,women out",
        ),
        (below("w,h,kind\nn,numeric,categorical\n,,class", "_,_,a", decimal), "w,h"),
        (below("C#w,C#h,cD#kind", "_,_,a", decimal), "w,h"),
    ];
    for (text, names) in cases {
        for separator in [",", ";", "\t"] {
            let features = read(&text.replace(',', separator), "");
            assert_eq!((features.names.join(","), features.kept.len()), (names.into(), 20), "{text}");
        }
    }
}

#[test]
fn a_row_of_an_orange_file_may_start_with_a_hash() {
    let text =
        below("color\thue\tlight\nstring\tc\tc\nmeta\t\t", "c#\t_\t_", decimal).replace("\nc1", "\n#1");
    assert_eq!(read(&text, "").kept.len(), 20);
}

#[test]
fn a_line_that_could_be_a_row_is_asked_about_and_the_samples_can_become_rows() {
    let text = below("gene,s1,s2,s3,s4\ntissue,leaf,leaf,root,root\nbatch,1,2,1,2", "g#,_,_,_,_", decimal);
    let question = problem(&text, "");
    assert_eq!(read(&text, &question.fixes[1].changes).kept.len(), 21);
    let described = &question.fixes[0].changes;
    let features = read(&text, described);
    assert_eq!(features.kept.len(), 20);
    let swapped = read(&text, &format!("{described}&{}", fix_of(&features, "seem to be its columns")));
    assert_eq!((swapped.kept.len(), swapped.names.len()), (4, 20));
    assert_eq!(swapped.class_names, ["leaf", "root"]);
    assert_eq!(swapped.values[2][5], features.values[5][2]);
}

#[test]
fn the_user_can_choose_the_names_and_the_first_row() {
    let text = below("a,b,c\nx,y,z", "_,_,_", decimal);
    let features = read(&text, "names_line=2&first_row=5");
    assert_eq!((features.names.join(","), features.kept.len()), ("x,y,z".into(), 18));
    assert_eq!(problem(&text, "names_line=5&first_row=3").key.as_deref(), Some("first_row"));
}
