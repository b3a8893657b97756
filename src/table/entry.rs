//! One cell as the reader stores it: text from a file, or a number that was never text.

use super::cell::{Cell, Number};
use std::borrow::Cow;

#[derive(Clone, Copy)]
pub enum Entry<'a> {
    Text(&'a str),
    /// A number from a workbook or a matrix. It has no decimal mark or unit that could be misread.
    Number(f64),
}

impl<'a> Entry<'a> {
    pub fn cell(self) -> Cell<'a> {
        match self {
            Self::Text(text) => Cell::of(text),
            Self::Number(value) if value.is_finite() => {
                Cell::Number(Number { point: Some(value), comma: Some(value), unit: "" })
            }
            Self::Number(_) => Cell::Missing,
        }
    }

    pub fn is_empty(self) -> bool {
        matches!(self, Self::Text(""))
    }

    /// The text to look for words in. A stored number has none.
    #[inline]
    pub fn word(self) -> &'a str {
        if let Self::Text(text) = self { text } else { "" }
    }

    /// The text to show to the user.
    pub fn shown(self) -> Cow<'a, str> {
        match self {
            Self::Text(text) => text.into(),
            Self::Number(value) => value.to_string().into(),
        }
    }

    /// Text that reads back as the same value under either decimal mark. A number with three decimals gets a
    /// trailing zero, because 1.234 could otherwise be taken for 1234.
    pub fn text(self) -> Cow<'a, str> {
        let shown = self.shown();
        let has_three_decimals = || shown.split_once('.').is_some_and(|(_, decimals)| decimals.len() == 3);
        if matches!(self, Self::Number(_)) && has_three_decimals() { shown + "0" } else { shown }
    }

    /// Whether the entry repeats a column's heading.
    pub fn spells(self, heading: &str) -> bool {
        match self {
            Self::Text(text) => text == heading,
            Self::Number(value) => heading.parse() == Ok(value),
        }
    }
}
