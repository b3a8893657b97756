//! Reads tables and saved maps from files.

use super::formats::{read_npy, read_xlsx};
use crate::api::{Data, SavedMap};
use crate::error::{Error, Result, quoted};
use crate::preset::sender_file::SenderFile;
use crate::table::{Format, MOST_BYTES, TableFile, USUAL_ENCODING, identify};
use encoding_rs::Encoding;
use std::fs::File;
use std::io::Read;
use std::path::Path;

pub const STANDARD_INPUT: &str = "-";

fn read_bytes(path: &Path) -> Result<(Format, Vec<u8>)> {
    let failed = |error: std::io::Error| Error::new(format!("Cannot read {}: {error}", path.display()));
    let mut input: Box<dyn Read> = Box::new(std::io::stdin());
    let mut size = 0;
    if path != STANDARD_INPUT {
        let file = File::open(path).map_err(failed)?;
        size = file.metadata().map_err(failed)?.len();
        input = Box::new(file);
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let mut bytes = Vec::new();
    input.by_ref().take(512).read_to_end(&mut bytes).map_err(failed)?;
    identify(&name, &bytes, size)?;
    // A pipe has no size until it has been read.
    input.take(2 * MOST_BYTES as u64).read_to_end(&mut bytes).map_err(failed)?;
    Ok((identify(&name, &bytes, bytes.len() as u64)?, bytes))
}

pub fn read_table(path: &Path, encoding: &str, sheet: Option<&str>) -> Result<Data> {
    read_file(path, encoding, sheet, None).map(Data::from_file)
}

/// Reads a table as the sender of a link did, except where the user has chosen an `encoding` or a `sheet`.
pub fn read_table_like(
    sender: &SenderFile,
    path: &Path,
    encoding: Option<&str>,
    sheet: Option<&str>,
) -> Result<Data> {
    let senders_encoding = Some(sender.encoding.as_str()).filter(|name| !name.is_empty());
    let encoding = encoding.or(senders_encoding).unwrap_or(USUAL_ENCODING);
    let senders_sheet = Some(sender.sheet.as_str()).filter(|name| !name.is_empty());
    read_file(path, encoding, sheet, senders_sheet).map(Data::from_file)
}

/// `usual_sheet` applies only if the file is a workbook and the user has chosen no `sheet`.
fn read_file(
    path: &Path,
    encoding: &str,
    sheet: Option<&str>,
    usual_sheet: Option<&str>,
) -> Result<TableFile> {
    let encoding = Encoding::for_label_no_replacement(encoding.as_bytes()).ok_or_else(|| {
        let examples = "utf-8, windows-1252 or utf-16le";
        Error::at("encoding", format!("{} is not an encoding. Use one such as {examples}.", quoted(encoding)))
    })?;
    match read_bytes(path)? {
        (Format::Text | Format::Npy, _) if sheet.is_some() => Err(Error::new(format!(
            "{} is not a workbook, so it has no sheets. Leave out --sheet.",
            path.display()
        ))),
        (Format::Text, bytes) => {
            let text = encoding.decode(&bytes).0.into_owned();
            Ok(TableFile::of_text(text, encoding.name().to_lowercase()))
        }
        (Format::Xlsx, bytes) => read_xlsx(&bytes, sheet.or(usual_sheet)),
        (Format::Npy, bytes) => read_npy(&bytes),
        (Format::SavedMap, _) => Err(Error::new(format!(
            "{} is JSON, not a table. Open a saved map with topodrape resume, and save a table as CSV or xlsx.",
            path.display()
        ))),
    }
}

pub fn read_text(path: &Path, encoding: &str) -> Result<String> {
    Ok(read_file(path, encoding, None, None)?.to_text().into())
}

pub fn read_map(path: &Path) -> Result<SavedMap> {
    match read_bytes(path)? {
        (Format::SavedMap, bytes) => SavedMap::from_json(&encoding_rs::UTF_8.decode(&bytes).0),
        _ => Err(Error::new(format!(
            "{} is not a saved map. Save a map with topodrape run --save.",
            path.display()
        ))),
    }
}
