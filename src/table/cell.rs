//! What the text of one cell can mean.

use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// A decimal mark.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    Point,
    Comma,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell<'a> {
    Missing,
    Number(Number<'a>),
    Text,
}

/// A number's value under each decimal mark. `1,5` can be read in one way, and `1,500` in two different ways.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number<'a> {
    pub point: Option<f64>,
    pub comma: Option<f64>,
    /// The unit that was typed beside the number, such as `cm`, `%` or `$`.
    pub unit: &'a str,
}

const MISSING: [&str; 22] = [
    "",
    "na",
    "n/a",
    "n.a.",
    "<na>",
    "nan",
    "-nan",
    "null",
    "\\N",
    "none",
    "missing",
    "?",
    ".",
    "-",
    "--",
    "–",
    "—",
    "inf",
    "+inf",
    "-inf",
    "infinity",
    "-infinity",
];
const CURRENCIES: [char; 5] = ['$', '€', '£', '¥', '₹'];

impl<'a> Cell<'a> {
    pub fn of(text: &'a str) -> Self {
        match short_decimal(text) {
            Some(number) => Self::Number(number),
            None => Self::of_any_form(text),
        }
    }

    fn of_any_form(text: &'a str) -> Self {
        if let Some(value) = finite(text) {
            let comma = match text.bytes().rposition(|byte| byte == b'.') {
                None => Some(value),
                Some(at) if at <= 4 && digits_from(text, at + 1) == 3 => with_mark(text, ','),
                Some(_) => None,
            };
            return Self::Number(Number { point: Some(value), comma, unit: "" });
        }
        let spreadsheet_error = text.starts_with('#') && (text.ends_with(['!', '?']) || text == "#N/A");
        if spreadsheet_error || MISSING.iter().any(|word| word.eq_ignore_ascii_case(text)) {
            return Self::Missing;
        }
        let after_minus = text.strip_prefix(['-', '−']);
        let sign = if after_minus.is_some() { -1.0 } else { 1.0 };
        let unsigned = after_minus.unwrap_or(text);
        let (digits, unit) = match unsigned.strip_prefix(CURRENCIES) {
            Some(digits) => (digits, &unsigned[..unsigned.len() - digits.len()]),
            None => unsigned.split_at(unsigned.trim_end_matches(belongs_to_unit).len()),
        };
        let bare = digits.trim_matches([' ', '\u{a0}', '\u{202f}']);
        let point = with_mark(bare, '.').map(|value| sign * value);
        let comma = with_mark(bare, ',').map(|value| sign * value);
        let two_signs = after_minus.is_some() && digits.starts_with('-');
        if point.or(comma).is_none() || unit.len() > 8 || two_signs {
            return Self::Text;
        }
        Self::Number(Number { point, comma, unit })
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Number(_))
    }
}

/// Reads the commonest form of a cell, such as `-12.375`, in one pass. Returns `None` for any other form.
///
/// Up to 15 digits and their power of ten are both exact in double precision, so their quotient is correctly rounded.
#[inline(always)]
pub fn short_decimal(text: &str) -> Option<Number<'static>> {
    const POWERS_OF_TEN: [f64; 15] =
        [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14];
    let is_negative = *text.as_bytes().first()? == b'-';
    let unsigned = &text.as_bytes()[usize::from(is_negative)..];
    if unsigned.len() > POWERS_OF_TEN.len() {
        return None;
    }
    let mut digits = 0;
    let whole = append_digits(&mut digits, unsigned);
    let decimals = match &unsigned[whole..] {
        _ if whole == 0 => return None,
        [] => 0,
        [b'.', rest @ ..] if !rest.is_empty() && append_digits(&mut digits, rest) == rest.len() => rest.len(),
        _ => return None,
    };
    // Signs come in no order, so a branch on the sign would often be mispredicted.
    let without_point = f64::from_bits((digits as f64).to_bits() | u64::from(is_negative) << 63);
    let could_group_thousands = decimals == 3 && whole <= 3 && unsigned[0] != b'0';
    Some(Number {
        point: Some(without_point / POWERS_OF_TEN[decimals]),
        comma: (decimals == 0 || could_group_thousands).then_some(without_point),
        unit: "",
    })
}

/// Appends the digits at the start of `text` to `number`, and returns how many there are.
#[inline(always)]
fn append_digits(number: &mut i64, text: &[u8]) -> usize {
    let mut count = 0;
    while let Some(digit @ b'0'..=b'9') = text.get(count) {
        *number = 10 * *number + i64::from(digit - b'0');
        count += 1;
    }
    count
}

/// The words for yes and no that spreadsheets and forms write in English, German, French, Spanish, Italian
/// and Dutch.
const YES: [&str; 12] =
    ["true", "t", "yes", "y", "wahr", "ja", "vrai", "oui", "verdadero", "sí", "vero", "waar"];
const NO: [&str; 11] = ["false", "f", "no", "n", "falsch", "nein", "faux", "non", "falso", "onwaar", "nee"];

pub fn yes_or_no(cell: &str) -> Option<bool> {
    let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(cell));
    if is_among(&YES) { Some(true) } else { is_among(&NO).then_some(false) }
}

/// Whether the cell says "none". In a column of categories, that word is a category and not a missing value.
pub fn says_none(cell: &str) -> bool {
    cell.eq_ignore_ascii_case("none")
}

pub fn is_whole(cell: &str) -> bool {
    let digits = cell.strip_prefix('-').unwrap_or(cell);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn belongs_to_unit(c: char) -> bool {
    c.is_ascii_alphabetic() || "%‰°µμΩ℃/²³".contains(c) || CURRENCIES.contains(&c)
}

/// The ASCII form of a full-width character, as East Asian keyboards type them.
pub fn narrow(c: char) -> char {
    if ('！'..='～').contains(&c) { char::from((u32::from(c) - 0xfee0) as u8) } else { c }
}

fn digits_from(text: &str, start: usize) -> usize {
    text.bytes().skip(start).take_while(u8::is_ascii_digit).count()
}

fn finite(text: &str) -> Option<f64> {
    text.parse().ok().filter(|value: &f64| value.is_finite())
}

/// Reads a number whose decimal mark is `mark`. The whole part may have thousands separators.
fn with_mark(text: &str, mark: char) -> Option<f64> {
    let mut plain = [0; 64];
    let mut length = 0;
    let mut digits = 0;
    let mut grouped = false;
    let mut whole = true;
    for c in text.chars().map(narrow) {
        if whole && c != mark && matches!(c, '.' | ',' | ' ' | '\u{a0}' | '\u{202f}' | '\'' | '’') {
            let opens = (1..=3).contains(&digits) && plain[length - digits] != b'0';
            let ends_a_group = if grouped { digits == 3 } else { opens };
            if !ends_a_group {
                return None;
            }
            digits = 0;
            grouped = true;
            continue;
        }
        match c {
            '0'..='9' => digits += usize::from(whole),
            '+' | '-' if length == 0 || !whole => {}
            'e' | 'E' => whole = false,
            _ if c == mark => whole = false,
            _ => return None,
        }
        if grouped && (digits > 3 || (!whole && digits < 3)) {
            return None;
        }
        *plain.get_mut(length)? = if c == mark { b'.' } else { c as u8 };
        length += 1;
    }
    if (grouped && digits != 3) || text.ends_with(mark) {
        return None;
    }
    finite(str::from_utf8(&plain[..length]).ok()?)
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
pub fn spreadsheet_safe(text: &str) -> Cow<'_, str> {
    let runs = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if runs && !matches!(Cell::of(text), Cell::Number(Number { unit: "" | "%", .. })) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::cases;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(cases(5000))]

        /// The general reader gets its value from the standard library. Debug output tells -0 from 0.
        #[test]
        fn a_short_decimal_has_the_value_that_the_general_reader_gives(
            text in "-?[0-9]{0,5}(\\.[0-9]{0,4})?|-?[0-9]{0,9}\\.?[0-9]{0,12}|[-+.,e0-2 ]{0,6}",
        ) {
            prop_assert_eq!(format!("{:?}", Cell::of(&text)), format!("{:?}", Cell::of_any_form(&text)));
        }
    }
}
