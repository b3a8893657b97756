//! A cell as the text that a spreadsheet would save for it.

use calamine::{DataRef, ExcelDateTime};

pub fn text(value: &DataRef) -> Option<String> {
    let quote = |text: &str| format!("\"{}\"", text.replace('"', "\"\""));
    Some(match value {
        DataRef::Empty => return None,
        DataRef::Int(number) => number.to_string(),
        // The trailing zero keeps 1.234 from being read as 1234 beside text cells with decimal commas.
        DataRef::Float(number) => match number.to_string() {
            text if text.split_once('.').is_some_and(|parts| parts.1.len() == 3) => text + "0",
            text => text,
        },
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::Error(error) => error.to_string(),
        DataRef::SharedString(text) => quote(text),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => quote(text),
        DataRef::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => clock(time.as_f64()),
        DataRef::DateTime(time) => date(time),
    })
}

/// A duration or a time of day, which are both kept in days.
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
