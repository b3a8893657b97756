//! The keys `phase_x` and `phase_y`, as in `phase_x=width:0.5,1,2,4`.

use crate::error::{Error, Result, quoted};
use crate::params::{Kind, Values, params};

pub const AXIS_KEYS: [&str; 2] = ["phase_x", "phase_y"];
pub const MOST_VALUES: usize = 12;

params! {
    #[allow(dead_code, reason = "callers read the axes directly from the values")]
    pub struct Phase {
        /// Turns the figure into a phase diagram, together with `phase_y`. The value names the numeric key of
        /// the horizontal axis and up to 12 values, as in `width:0.5,1,2,4`. Each cell shows the share of the
        /// seeds that meet `goal`.
        phase_x: String = Word("") => { label: "Horizontal axis", kind: Kind::Prose, limits: (0.0, 400.0), check: check_form }
        /// The vertical axis of a phase diagram, as in `rate:0.05,0.2,0.8`.
        phase_y: String = Word("") => { label: "Vertical axis", kind: Kind::Prose, limits: (0.0, 400.0), check: check_form }
    }
}

/// The text of an axis, which is empty if the axis is not set.
pub fn axis_text<'a>(values: &'a Values, axis: &str) -> &'a str {
    values.get(axis).map_or("", |value| value.word())
}

pub fn has_axes(values: &Values) -> bool {
    AXIS_KEYS.iter().any(|axis| !axis_text(values, axis).is_empty())
}

/// Splits the text of an axis into its key and the texts of its values.
pub fn split_axis<'a>(axis: &str, text: &'a str) -> Result<(&'a str, Vec<&'a str>)> {
    let Some((key, list)) = text.split_once(':').filter(|(_, list)| !list.trim().is_empty()) else {
        let form = format!("a numeric key and 1 to {MOST_VALUES} values, as in {axis}=width:0.5,1,2,4");
        return Err(Error::at(axis, format!("{axis} cannot be {}. Use {form}.", quoted(text))));
    };
    let values: Vec<_> = list.split(',').map(str::trim).collect();
    if values.len() > MOST_VALUES {
        let message =
            format!("{axis} has {} values, but an axis can have at most {MOST_VALUES}.", values.len());
        return Err(Error::at(axis, message));
    }
    Ok((key.trim(), values))
}

fn check_form(axis: &str, text: &str) -> Result<()> {
    if text.is_empty() { Ok(()) } else { split_axis(axis, text).map(|_| ()) }
}
