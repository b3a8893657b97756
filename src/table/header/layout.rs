//! Where a table's header and its rows are in the text.

use crate::table::roles::role::Role;
use crate::table::split::records::{Delimiter, Record};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    Delimited,
    /// A matrix of numbers, in which every line below the names is a row.
    Matrix,
    Scikit,
    Esom,
    Orange,
    Tsplib,
    /// TSPLIB with `GEO` coordinates, in which 16.47 means 16 degrees and 47 minutes.
    TsplibGeo,
    /// A value may have letters after it, such as `p` for provisional.
    Eurostat,
    /// The field is the count of numbers in each row. The words after those numbers form one label.
    SomPak(usize),
}

pub struct Layout {
    pub dialect: Dialect,
    pub separator: Delimiter,
    /// The column names as they are written. The list is empty if the table has no header.
    pub names: Vec<String>,
    /// Whether the header consists of numbers that the reader took for names.
    pub names_are_numbers: bool,
    /// The line that the names were taken from, in a file that declares no format.
    pub names_line: Option<usize>,
    /// The first records of such a file, for the preview.
    pub first_lines: Vec<Record>,
    /// Whether a row may start with `#`. Otherwise, in a format that declares its columns, such a line is a comment.
    pub allows_hash_rows: bool,
    /// The line on which the rows start.
    pub first_line: usize,
    /// How many cells a row should have.
    pub width: usize,
    /// The roles that the file itself gives its columns, if it does.
    pub roles: Vec<Role>,
    /// The column that holds the labels which a program gave with its matrix.
    pub label_column: Option<usize>,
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
            names_line: None,
            first_lines: Vec::new(),
            allows_hash_rows: dialect == Dialect::Orange,
            first_line: 1,
            width: 0,
            roles: Vec::new(),
            label_column: None,
            claimed_rows: None,
        }
    }

    pub fn declares_roles(&self) -> bool {
        !self.roles.is_empty()
    }

    /// Whether totals and repeats of the header can stand among the rows.
    pub fn may_hold_other_lines(&self) -> bool {
        !self.declares_roles() && self.dialect != Dialect::Matrix
    }

    pub fn has_header(&self) -> bool {
        self.dialect != Dialect::Scikit && self.names.iter().any(|name| !name.is_empty())
    }

    /// The name of the format, for the preview.
    pub fn format(&self) -> &'static str {
        match self.dialect {
            Dialect::Delimited => self.separator.format(),
            Dialect::Matrix => "Matrix of numbers",
            Dialect::Scikit => "scikit-learn CSV",
            Dialect::Esom => "ESOM .lrn",
            Dialect::Orange => "Orange",
            Dialect::Tsplib | Dialect::TsplibGeo => "TSPLIB",
            Dialect::Eurostat => "Eurostat",
            Dialect::SomPak(_) => "SOM_PAK",
        }
    }
}
