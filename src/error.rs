//! The crate's error type: a message for the user, and changes to the preset that would fix the problem.

use serde::Serialize;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Problem"))]
pub struct Error {
    pub message: String,
    /// The preset key at fault, so that the page can show the message beside its control.
    pub key: Option<String>,
    pub fixes: Vec<Fix>,
}

/// A fix that the page offers as a button. `changes` holds preset pairs such as `neighbors=25`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Fix {
    pub label: String,
    pub changes: String,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), key: None, fixes: Vec::new() }
    }

    pub(crate) fn at(key: &str, message: impl Into<String>) -> Self {
        Self { key: Some(key.into()), ..Self::new(message) }
    }

    pub(crate) fn with_fix(mut self, label: impl Into<String>, changes: impl Into<String>) -> Self {
        self.fixes.push(Fix { label: label.into(), changes: changes.into() });
        self
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.message)?;
        self.fixes.iter().try_for_each(|fix| write!(out, " {fix}"))
    }
}

impl std::error::Error for Error {}

impl std::fmt::Display for Fix {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "[{}: {}]", self.label, self.changes)
    }
}

/// Quotes a user's text for a message. Long text is truncated, so that a huge value cannot flood the message.
pub fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(40).map(|c| if c.is_control() { ' ' } else { c }).collect();
    let cut = if text.chars().nth(40).is_some() { "…" } else { "" };
    format!("\"{shown}{cut}\"")
}

/// Formats a count with thousands separators, as in "1,200".
pub fn with_commas(count: usize) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", with_commas(count / 1000), count % 1000),
    }
}

/// Formats a count with its noun, as in "1 row" or "1,200 rows".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", with_commas(count), if count == 1 { "" } else { "s" })
}

/// Formats a share from 0 to 1 as a whole percentage, as in "35%".
pub fn percent(share: f64) -> String {
    format!("{}%", (100.0 * share).round())
}
