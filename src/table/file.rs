//! A table as the reader is given it.

/// Stands for the encoding of a workbook, whose cells arrive as tab-separated text with decimal points.
pub const WORKBOOK: &str = "xlsx";
pub const USUAL_ENCODING: &str = "utf-8";

#[derive(Clone)]
pub struct TableFile {
    pub text: String,
    /// What the text was decoded from, or [`WORKBOOK`].
    pub encoding: String,
}

impl From<&str> for TableFile {
    fn from(text: &str) -> Self {
        Self { text: text.into(), encoding: USUAL_ENCODING.into() }
    }
}
