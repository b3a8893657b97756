//! Where a table's header and its rows are in the text.

use crate::table::roles::role::Role;
use crate::table::split::records::Delimiter;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    Delimited,
    Scikit,
    Esom,
    Orange,
    Tsplib,
    /// A value may have letters after it, such as `p` for provisional.
    Eurostat,
    /// Holds the count of numbers in a row. The words after them are one label.
    SomPak(usize),
}

pub struct Layout {
    pub dialect: Dialect,
    pub separator: Delimiter,
    /// As they are written. Empty if the table has no header.
    pub names: Vec<String>,
    /// The header was guessed from numbers that count off the columns.
    pub names_are_numbers: bool,
    /// The line on which the rows start.
    pub first_line: usize,
    /// The cells that a row should have.
    pub width: usize,
    /// The roles that the file itself gives its columns, if it does.
    pub roles: Vec<Role>,
    /// The number of rows that the file says it has.
    pub claimed_rows: Option<usize>,
}

impl Layout {
    pub fn new(dialect: Dialect, separator: Delimiter) -> Self {
        Self {
            dialect,
            separator,
            names: Vec::new(),
            names_are_numbers: false,
            first_line: 1,
            width: 0,
            roles: Vec::new(),
            claimed_rows: None,
        }
    }

    pub fn declares_roles(&self) -> bool {
        !self.roles.is_empty()
    }

    pub fn has_header(&self) -> bool {
        self.dialect != Dialect::Scikit && self.names.iter().any(|name| !name.is_empty())
    }

    /// In words.
    pub fn format(&self) -> &'static str {
        match self.dialect {
            Dialect::Delimited => self.separator.format(),
            Dialect::Scikit => "scikit-learn CSV",
            Dialect::Esom => "ESOM .lrn",
            Dialect::Orange => "Orange .tab",
            Dialect::Tsplib => "TSPLIB",
            Dialect::Eurostat => "Eurostat",
            Dialect::SomPak(_) => "SOM_PAK",
        }
    }
}
