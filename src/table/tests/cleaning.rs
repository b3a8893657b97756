//! A few cells must not decide the map.

use super::{assert_noted, fix_of, read, warnings};
use crate::data::catalog::bundled;
use crate::numeric::random::{Purpose, Stream};
use crate::table::Features;
use crate::testing::table_of;

/// The lines of three labels with 40 rows each. `length` can replace the first number of a row.
fn lines(length: impl Fn(usize) -> Option<String>) -> Vec<String> {
    let mut random = Stream::new(1, Purpose::Data);
    let line = |row: usize| {
        let [own, width] = [0; 2].map(|_| format!("{:.2}", (20 + row / 40 * 5) as f64 + random.normal()));
        format!("{},{},{width}", ["A", "B", "C"][row / 40], length(row).unwrap_or(own))
    };
    (0..120).map(line).collect()
}

fn with_lengths(odd: &[(usize, &str)]) -> String {
    let length = |row| odd.iter().find(|it| it.0 == row).map(|it| it.1.to_string());
    format!("species,length,width\n{}\n", lines(length).join("\n"))
}

fn left_out(features: &Features) -> Vec<usize> {
    (0..features.total_rows).filter(|row| !features.kept.contains(row)).collect()
}

#[test]
fn codes_and_wild_values_count_as_missing_until_the_user_keeps_them() {
    for odd in [
        [(3, "-32768"), (50, "-32768")],
        [(3, "-9999"), (50, "9999")],
        [(3, "-200"), (50, "-200")],
        [(3, "1971"), (50, "2534")],
        [(3, "1971"), (50, "-2534")],
        [(3, "9.96921e36"), (50, "1e20")],
    ] {
        let text = with_lengths(&odd);
        let features = read(&text, "");
        assert_eq!(left_out(&features), [3, 50], "{odd:?}");
        assert!(left_out(&read(&text, fix_of(&features, "as missing"))).is_empty(), "{odd:?}");
    }
}

#[test]
fn honest_tails_and_rare_flags_are_learned() {
    let shapes: [fn(&mut Stream) -> f64; 5] = [
        |random| random.normal(),
        |random| libm::exp(1.5 * random.normal()),
        |random| -libm::log(1.0 - random.uniform()),
        |random| f64::from(u8::from(random.below(50) == 0)),
        |random| (random.normal() - 1.0).max(0.0),
    ];
    for (shape, draw) in shapes.iter().enumerate() {
        for seed in 1..=10 {
            let mut random = Stream::new(seed, Purpose::Data);
            let features = read(&table_of(200, 4, |_, _| draw(&mut random)), "");
            assert_eq!(features.kept.len(), 200, "shape {shape}, seed {seed}");
        }
    }
    for name in ["iris", "wine", "digits"] {
        assert!(left_out(&read(bundled(name).unwrap(), "")).is_empty(), "{name}");
    }
}

#[test]
fn every_subtotal_is_left_out() {
    let clean = read(&with_lengths(&[]), "");
    for name in ["Total _", "_ total", "Subtotal", ""] {
        let mut text = "species,length,width\n".to_string();
        for (block, label) in ["A", "B", "C"].iter().enumerate() {
            let rows = block * 40..block * 40 + 40;
            let sum = |column: usize| rows.clone().map(|row| clean.values[row][column]).sum::<f64>();
            text += &lines(|_| None)[rows.clone()].join("\n");
            text += &format!("\n{},{:.2},{:.2}\n", name.replace('_', label), sum(0), sum(1));
        }
        let features = read(&text, "");
        assert_eq!(features.values.values(), clean.values.values(), "{name}");
        assert_eq!(features.class_names, ["A", "B", "C"], "{name}");
    }
}

#[test]
fn a_limit_or_a_flag_does_not_turn_numbers_into_text() {
    for cell in ["<19.2", "< 19.2", "≥19.2", "19.2e", "19.2ep", "19.2*"] {
        let odd: Vec<_> = (0..120).step_by(3).map(|row| (row, cell)).collect();
        let features = read(&with_lengths(&odd), "");
        assert_eq!(features.names, ["length", "width"], "{cell}");
        assert_eq!((features.kept.len(), features.values[3][0]), (120, 19.2), "{cell}");
    }
}

#[test]
fn a_time_that_only_rises_is_ignored() {
    let mut random = Stream::new(1, Purpose::Data);
    let rising = table_of(50, 3, |row, column| (row * usize::from(column == 0)) as f64 + random.uniform());
    assert_eq!(read(&rising.replace("v0", "Time (s)"), "").names, ["v1", "v2"]);
    assert_eq!(read(&rising.replace("v0", "height"), "").names.len(), 3);
    assert_eq!(read(&rising.replace("v1", "Time"), "").names.len(), 3);
}

#[test]
fn a_code_can_hold_a_decimal_comma_a_slash_or_a_space() {
    let text = "a;b\n1,5;9\n-99,9;2,5\n3,5;n/d\nnot measured;1,5\n2,5;-99\n";
    let options = "missing=drop&missing_codes=-99,9;n/d;not%20measured";
    assert_eq!(read(text, options).kept, [0, 4]);
}

#[test]
fn gaps_do_not_cost_a_whole_label() {
    let lines = lines(|row| (100..120).contains(&row).then(String::new));
    let rare: Vec<_> = lines[100..].iter().map(|line| line.replace('C', "D")).collect();
    let text = format!("species,length,width\n{}\n{}\n", lines[..100].join("\n"), rare.join("\n"));
    let features = read(&text, "");
    assert_eq!(features.kept.len(), 120);
    assert_noted(&features, "20 of the 20 rows labeled \"D\"");
    assert_eq!(warnings(&read(&text, "missing=drop")).len(), 1);
}
