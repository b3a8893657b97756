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
