//! What each version of the preset means by the keys that it leaves out. Nothing else names an old default.
//!
//! A default can depend on the data, so a preset keeps its version until it is completed. Then every key
//! is spelled out, and it is of the newest version.

use crate::error::{Error, Result, quoted};
use crate::params::Initial;

pub struct Version {
    pub id: &'static str,
    /// The defaults that the next version changed.
    pub defaults: &'static [OldDefault],
    /// A compared run of another method trains for as many steps as the preset's own.
    pub shares_steps: bool,
}

pub struct OldDefault {
    /// The ids of the methods, or of the data sets, whose key it is.
    pub owners: &'static [&'static str],
    pub key: &'static str,
    pub default: Initial,
}

/// To change a default, list the old one under the last released version.
const VERSIONS: &[Version] = &[
    Version { id: "1", defaults: &[], shares_steps: false },
    Version { id: "2", defaults: &[], shares_steps: true },
];

/// A preset's own version, then each later one.
#[derive(Clone, Copy)]
pub struct Versions(pub &'static [Version]);

impl Versions {
    pub const NEWEST: Self = Self(VERSIONS.split_at(VERSIONS.len() - 1).1);

    /// From the value of `v`. A preset without one is of the newest version.
    pub fn since(id: Option<&str>) -> Result<Self> {
        let Some(id) = id else { return Ok(Self::NEWEST) };
        let at = VERSIONS.iter().position(|version| version.id == id).ok_or_else(|| {
            let newest = Self::NEWEST.own().id;
            Error::at(
                "v",
                format!("v cannot be {}. This release reads presets of v=1 to v={newest}.", quoted(id)),
            )
        })?;
        Ok(Self(&VERSIONS[at..]))
    }

    pub fn own(self) -> &'static Version {
        &self.0[0]
    }

    /// The default that `key` of `owner` had in the preset's own version, if it has changed since.
    pub fn old_default(self, owner: &str, key: &str) -> Option<Initial> {
        let mut changed = self.0.iter().flat_map(|version| version.defaults);
        changed.find(|old| old.key == key && old.owners.contains(&owner)).map(|old| old.default)
    }
}
