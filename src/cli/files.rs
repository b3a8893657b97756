//! Files in and out. Whatever a file's format, the core is given text.

use crate::data::table::{Format, MOST_BYTES, identify};
use crate::error::{Error, Result, quoted};
use encoding_rs::Encoding;
use std::io::Read;
use std::path::Path;

/// Reads a file, or standard input for `-`. A workbook comes back as tab-separated text.
pub fn read_text(path: &Path, encoding: Option<&str>) -> Result<(Format, String)> {
    let label = encoding.unwrap_or("utf-8");
    let encoding = Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        Error::at(
            "encoding",
            format!("{} is not an encoding. Use one such as utf-8, windows-1252 or utf-16le.", quoted(label)),
        )
    })?;
    let failed = |error: std::io::Error| Error::new(format!("Cannot read {}: {error}", path.display()));
    let (mut input, size): (Box<dyn Read>, u64) = match path == "-" {
        true => (Box::new(std::io::stdin()), 0),
        false => {
            let file = std::fs::File::open(path).map_err(failed)?;
            let size = file.metadata().map_err(failed)?.len();
            (Box::new(file), size)
        }
    };
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let mut bytes = Vec::new();
    input.by_ref().take(512).read_to_end(&mut bytes).map_err(failed)?;
    identify(&name, &bytes, size)?;
    // A pipe has no size until it has been read.
    input.take(2 * MOST_BYTES as u64).read_to_end(&mut bytes).map_err(failed)?;
    match identify(&name, &bytes, bytes.len() as u64)? {
        Format::Xlsx => Ok((Format::Xlsx, super::workbook::to_text(&bytes)?)),
        format => Ok((format, encoding.decode(&bytes).0.into_owned())),
    }
}
