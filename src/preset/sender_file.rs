//! What a link says about the sender's file, when the link does not carry the table itself.

use super::text::Pairs;
use crate::data::{Dataset, picture};
use crate::note::Note;
use crate::params::{Kind, Value, Values, params};
use crate::table::{Reading, USUAL_ENCODING, text_encoding};
use serde::Serialize;

params! {
    /// These keys let the recipient open the same file in the same way. A run that has opened drops them.
    #[derive(Default, Serialize)]
    #[cfg_attr(test, derive(ts_rs::TS))]
    pub struct SenderFile {
        /// A hash of the file's content, from which the content cannot be recovered.
        fingerprint: String = Word("") => { limits: (0.0, 16.0) }
        /// The text encoding, if it is not UTF-8.
        encoding: String = Word("") => { limits: (0.0, 40.0) }
        /// The sheet, if the file is a workbook with several sheets.
        sheet: String = Word("") => { kind: Kind::Prose, limits: (0.0, 200.0) }
        /// The side of the square pieces, in pixels, if the file is a photo.
        piece_side: usize = Number(0.0) => { limits: (0.0, picture::PATCH_SIDE as f64) }
    }
}

const ANOTHER_FILE: &str =
    "This is not the file that the link was made with, so this run differs from the sender's.";

impl SenderFile {
    pub fn among(values: &Values) -> Self {
        Self::read(&values.or_defaults(Self::TABLE))
    }

    /// Describes the file that `data` was read from.
    pub fn of(data: &Dataset) -> Self {
        let file = data.reading.as_ref().map(Self::of_reading).unwrap_or_default();
        Self { piece_side: picture::piece_side(data).unwrap_or(0), ..file }
    }

    pub fn of_reading(reading: &Reading) -> Self {
        let encoding = Some(text_encoding(&reading.encoding)).filter(|&name| name != USUAL_ENCODING);
        Self {
            fingerprint: reading.fingerprint.clone(),
            encoding: encoding.unwrap_or_default().into(),
            sheet: reading.sheet.clone(),
            piece_side: 0,
        }
    }

    /// The keys that have something to say.
    pub fn pairs(&self) -> Pairs {
        let values: [Value; 4] = [
            self.fingerprint.as_str().into(),
            self.encoding.as_str().into(),
            self.sheet.as_str().into(),
            (self.piece_side as f64).into(),
        ];
        let pairs = Self::TABLE.iter().zip(values);
        let said = pairs.filter(|(_, value)| !value.word().is_empty() || value.number() > 0.0);
        said.map(|(param, value)| (param.key.into(), value.to_string())).collect()
    }

    /// A warning if `data` comes from a file other than the sender's.
    pub fn warning(&self, data: &Dataset) -> Option<Note> {
        let differs = !self.fingerprint.is_empty() && self.fingerprint != data.reading.as_ref()?.fingerprint;
        differs.then(|| Note::warning(ANOTHER_FILE))
    }
}
