//! Numbers that may be no measurements.

use super::{fix_of, read, warnings};
use crate::data::catalog::bundled;
use crate::numeric::random::{Purpose, Stream};
use crate::testing::table_of;

/// Two columns of noise from 0 to 1, but where `odd` has a value for the first.
fn with_first(odd: impl Fn(usize) -> Option<f64>) -> String {
    let mut random = Stream::new(1, Purpose::Data);
    table_of(30, 2, |row, column| odd(row).filter(|_| column == 0).unwrap_or(random.uniform()))
}

#[test]
fn a_code_for_missing_values_that_is_learned_is_offered_as_one() {
    for code in [-9999.0, -99.9, 999.0, -9.0] {
        let text = with_first(|row| [3, 8].contains(&row).then_some(code));
        let features = read(&text, "wild_values=keep");
        let fix = fix_of(&features, "may stand for a missing value. The same value is in 2 cells");
        assert_eq!(fix, format!("missing_codes={code}"));
        let mended = read(&text, fix);
        assert!(mended.kept.len() == 28 && warnings(&mended).is_empty());
    }
    let ages = "rating,age\n1,98\n2,99\n99,100\n3,40\n";
    assert_eq!(fix_of(&read(ages, ""), "missing value"), "missing_codes=1:99");
}

#[test]
fn one_outlier_that_rules_a_column_can_be_left_out() {
    let text = with_first(|row| (row == 4).then_some(512.0));
    assert_eq!(
        fix_of(&read(&text, "wild_values=keep"), "\"512.0000\" (line 6, column \"v0\") is far"),
        "skip=6"
    );
    let mended = read(&text, "skip=6");
    assert!(mended.total_rows == 30 && !mended.kept.contains(&4) && warnings(&mended).is_empty());
}

#[test]
fn years_codes_and_ids_get_a_warning_until_the_user_decides() {
    let years = with_first(|row| Some(2007.0 + (row % 3) as f64));
    let codes = with_first(|row| Some((10115 + row * 7919 % 500) as f64)).replace("v0", "zip_code");
    let ids = with_first(|row| Some((500 + row * row) as f64));
    let unnamed = with_first(|row| Some((1_000_000 + row * 7919 % 5000) as f64)).replace("v0,v1\n", "");
    for (text, what) in [(years, "years"), (codes, "codes"), (ids, "ids"), (unnamed, "ids")] {
        assert_eq!(fix_of(&read(&text, ""), &format!("look like {what}")), "columns=1i");
        assert!(warnings(&read(&text, "columns=1f")).is_empty());
    }
    let penguins = read(include_str!("../../../tests/fixtures/penguins.csv"), "");
    assert_eq!(fix_of(&penguins, "\"year\" look like years"), "columns=8i");
}

#[test]
fn ordinary_tables_get_no_warning() {
    let mut random = Stream::new(1, Purpose::Data);
    let skewed = table_of(200, 30, |_, _| libm::exp(0.7 * random.normal()));
    let sparse = table_of(200, 30, |_, _| (-libm::log(random.uniform()) - 3.0).max(0.0).round());
    let ratings = table_of(200, 30, |_, _| random.below(10) as f64);
    for text in ["iris", "wine", "digits"]
        .map(|id| bundled(id).unwrap())
        .into_iter()
        .chain([&*skewed, &sparse, &ratings])
    {
        assert_eq!(warnings(&read(text, "")), [""; 0]);
    }
}
