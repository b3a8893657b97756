//! What one cell of a sheet holds: a number, or the text that a spreadsheet would show.

use calamine::{DataRef, ExcelDateTime};

#[derive(Clone)]
pub enum Cell {
    Number(f64),
    Text(String),
}

impl Cell {
    /// `None` for an empty cell.
    pub fn of(value: &DataRef) -> Option<Self> {
        let text = match value {
            DataRef::Empty => return None,
            DataRef::Int(number) => return Some(Self::Number(*number as f64)),
            DataRef::Float(number) if number.is_finite() => return Some(Self::Number(*number)),
            DataRef::Float(number) => number.to_string(),
            DataRef::Bool(truth) => truth.to_string(),
            DataRef::Error(error) => error.to_string(),
            DataRef::SharedString(text) => text.to_string(),
            DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.clone(),
            DataRef::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => clock(time.as_f64()),
            DataRef::DateTime(time) => date(time),
        };
        Some(Self::Text(text))
    }

    /// Numbers that were typed as text count too.
    pub fn looks_like_a_number(&self) -> bool {
        match self {
            Self::Number(_) => true,
            Self::Text(text) => text.replace(',', ".").parse::<f64>().is_ok(),
        }
    }
}

/// Formats a duration or a time of day. A workbook stores both as a number of days.
fn clock(days: f64) -> String {
    let milliseconds = (days.abs() * 86_400_000.0).round() as u64;
    let seconds = milliseconds / 1000;
    let sign = if days < 0.0 { "-" } else { "" };
    let whole = format!("{sign}{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    match milliseconds % 1000 {
        0 => whole,
        rest => format!("{whole}.{rest:03}"),
    }
}

fn date(time: &ExcelDateTime) -> String {
    let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
    format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}").replace(" 00:00:00", "")
}
