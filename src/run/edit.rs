//! What the user did in the middle of a run. Edits are part of the preset, so a link replays them.

use super::declared::Declared;
use crate::error::{Error, Result, quoted};
use crate::numeric::order::sorted_by;
use crate::params::Value;

pub const MOST_EDITS: usize = 5000;

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// `STEP:KEY:VALUE`, for a live parameter.
    Set { key: String, value: Value },
    /// `STEP:drag:UNIT:X:Y`, in the stage's coordinates.
    Drag { unit: usize, to: [f64; 2] },
    /// `STEP:pointer:X:Y`, for a distribution that follows the pointer.
    Pointer([f64; 2]),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    /// The number of steps taken before it.
    pub step: u64,
    pub change: Change,
}

impl Edit {
    /// Reads edits joined by commas, and puts them in order of their steps.
    pub fn parse_all(text: &str, declared: &[Declared]) -> Result<Vec<Self>> {
        if text.split(',').count() > MOST_EDITS {
            return Err(Error::at("edits", format!("A run can hold at most {MOST_EDITS} edits.")));
        }
        let parts = text.split(',').filter(|part| !part.is_empty());
        let edits = parts.map(|part| Self::parse(part, declared)).collect::<Result<Vec<_>>>()?;
        Ok(sorted_by(&edits, |edit| edit.step as f64))
    }

    fn parse(text: &str, declared: &[Declared]) -> Result<Self> {
        let live = || declared.iter().filter(|it| it.param.live && it.section.trains());
        let malformed = || {
            let keys = live().map(|it| it.key.as_str()).collect::<Vec<_>>().join(", ");
            let forms =
                format!("STEP:drag:UNIT:X:Y, STEP:pointer:X:Y, or STEP:KEY:VALUE with a live key ({keys})");
            Error::at("edits", format!("edits cannot hold {}. Use {forms}.", quoted(text)))
        };
        let coordinate =
            |text: &str| text.parse().ok().filter(|x: &f64| x.abs() <= 1000.0).ok_or_else(malformed);
        let parts: Vec<&str> = text.split(':').collect();
        let change = match parts[1..] {
            ["drag", unit, x, y] => Change::Drag {
                unit: unit.parse().map_err(|_| malformed())?,
                to: [coordinate(x)?, coordinate(y)?],
            },
            ["pointer", x, y] => Change::Pointer([coordinate(x)?, coordinate(y)?]),
            [key, value] => {
                let param = live().find(|it| it.key == key).ok_or_else(malformed)?.param;
                Change::Set { key: key.into(), value: param.parse(key, value)? }
            }
            _ => return Err(malformed()),
        };
        Ok(Self { step: parts[0].parse().map_err(|_| malformed())?, change })
    }
}

impl std::fmt::Display for Edit {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let step = self.step;
        match &self.change {
            Change::Set { key, value } => write!(out, "{step}:{key}:{value}"),
            Change::Drag { unit, to: [x, y] } => write!(out, "{step}:drag:{unit}:{x}:{y}"),
            Change::Pointer([x, y]) => write!(out, "{step}:pointer:{x}:{y}"),
        }
    }
}
