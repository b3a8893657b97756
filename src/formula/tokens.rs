//! Splits a formula into numbers, names and operators, and builds the errors that point at a token.

use crate::error::Error;
use crate::params::escaped;
use std::ops::Range;

/// A formula, and the preset key whose value it is.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub key: &'a str,
    pub text: &'a str,
}

impl Text<'_> {
    /// Returns the byte range of each token, followed by an empty range that marks the end.
    pub fn tokens(self) -> Vec<Range<usize>> {
        let mut tokens = Vec::new();
        let mut rest = self.text.trim_start();
        while !rest.is_empty() {
            let start = self.text.len() - rest.len();
            let length = token_length(rest);
            tokens.push(start..start + length);
            rest = rest[length..].trim_start();
        }
        tokens.push(self.text.len()..self.text.len());
        tokens
    }

    /// Builds an error that shows the formula with a mark before the token at `place`.
    pub fn mistake(self, place: &Range<usize>, what: &str) -> Error {
        let (before, after) = self.text.split_at(place.start);
        Error::at(self.key, format!("{what}\n{} = {before}▶{after}", self.key))
    }

    /// Like [`Self::mistake`], with a fix that replaces the token by `right`.
    pub fn mistake_for(self, place: &Range<usize>, what: &str, right: &str) -> Error {
        let mended = format!("{}{right}{}", &self.text[..place.start], &self.text[place.end..]);
        let verb = if place.is_empty() { "Add" } else { "Use" };
        let changes = format!("{}={}", self.key, escaped(&mended));
        self.mistake(place, what).with_fix(format!("{verb} {}", right.trim()), changes)
    }
}

fn token_length(text: &str) -> usize {
    let run =
        |from: usize, belongs: fn(char) -> bool| text.len() - text[from..].trim_start_matches(belongs).len();
    let first = text.chars().next().unwrap_or(' ');
    if first.is_ascii_digit() || first == '.' {
        let mantissa = run(0, |c| c.is_ascii_digit() || c == '.');
        let rest = &text[mantissa..];
        let exponent = ["e-", "e+", "e"].into_iter().find_map(|mark| rest.strip_prefix(mark));
        return match exponent.filter(|digits| digits.starts_with(|c: char| c.is_ascii_digit())) {
            Some(digits) => run(text.len() - digits.len(), |c| c.is_ascii_digit()),
            None => mantissa,
        };
    }
    if first.is_alphabetic() {
        return run(0, |c| c.is_alphabetic() || c.is_ascii_digit() || c == '_');
    }
    if ["<=", ">=", "==", "!=", "**"].iter().any(|sign| text.starts_with(sign)) {
        2
    } else {
        first.len_utf8()
    }
}
