//! Edits: the changes that the user made in the middle of a run. They are part of the preset, so a link
//! replays them.

use super::declared::Declared;
use crate::error::{Error, Result, quoted};
use crate::numeric::order::sorted_by;
use crate::params::{Value, Values};

pub const MOST_EDITS: usize = 5000;
const MOST_MORE_STEPS: u64 = 1_000_000_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// `STEP:KEY:VALUE` sets a live parameter.
    Set { key: String, value: Value },
    /// `STEP:drag:UNIT:X:Y` moves a unit, or a point if the method has no units. X and Y are stage
    /// coordinates. In an embedding, they are measured from its middle, as fractions of its longer side.
    Drag { unit: usize, to: [f64; 2] },
    /// `STEP:pointer:X:Y` moves the distribution that follows the pointer.
    Pointer([f64; 2]),
    /// `STEP:sample:X:Y` makes this position on the stage the next training sample of an online lattice.
    Sample([f64; 2]),
    /// `STEP:more:STEPS` restarts the method from its current model, and extends the run by that many steps.
    More(u64),
}

impl Change {
    pub fn more(steps: u64) -> Result<Self> {
        if (1..=MOST_MORE_STEPS).contains(&steps) {
            return Ok(Self::More(steps));
        }
        Err(Error::at(
            "edits",
            format!("Further training must add from 1 to {MOST_MORE_STEPS} steps at a time."),
        ))
    }

    pub fn sets(&self, wanted: &str) -> bool {
        matches!(self, Self::Set { key, .. } if key == wanted)
    }

    pub fn undoes(&self, earlier: &Self) -> bool {
        match earlier {
            Self::Set { key, .. } => self.sets(key),
            Self::Pointer(_) => matches!(self, Self::Pointer(_)),
            Self::Drag { .. } | Self::Sample(_) | Self::More(_) => false,
        }
    }

    pub fn update(&self, values: &mut Values) {
        if let Self::Set { key, value } = self {
            values.set(key, value.clone());
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    /// The number of steps that were taken before the edit.
    pub step: u64,
    pub change: Change,
}

impl Edit {
    /// Parses a comma-separated list of edits, and sorts them by step.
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
            let forms = format!(
                "STEP:drag:UNIT:X:Y, STEP:pointer:X:Y, STEP:sample:X:Y, STEP:more:STEPS, or STEP:KEY:VALUE with a key that can change during a run ({keys})"
            );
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
            ["sample", x, y] => Change::Sample([coordinate(x)?, coordinate(y)?]),
            ["more", steps] => Change::more(steps.parse().map_err(|_| malformed())?)?,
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
            Change::Sample([x, y]) => write!(out, "{step}:sample:{x}:{y}"),
            Change::More(steps) => write!(out, "{step}:more:{steps}"),
        }
    }
}
