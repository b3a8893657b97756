//! Tables and saved maps from files. Whatever a file's format, the core is given text.

use super::workbook;
use crate::data::catalog::{OWN_TABLE, bundled};
use crate::error::{Error, Result, quoted};
use crate::run::source::Source;
use crate::saved::SavedMap;
use crate::table::{Format, MOST_BYTES, TableFile, USUAL_ENCODING, WORKBOOK, identify};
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

pub fn read_table(path: &Path, encoding: &str, sheet: Option<&str>) -> Result<TableFile> {
    let encoding = Encoding::for_label_no_replacement(encoding.as_bytes()).ok_or_else(|| {
        let examples = "utf-8, windows-1252 or utf-16le";
        Error::at("encoding", format!("{} is not an encoding. Use one such as {examples}.", quoted(encoding)))
    })?;
    match read_bytes(path)? {
        (Format::Text, _) if sheet.is_some() => Err(Error::new(format!(
            "{} is no workbook, so it has no sheets. Leave out --sheet.",
            path.display()
        ))),
        (Format::Text, bytes) => {
            let text = encoding.decode(&bytes).0.into_owned();
            Ok(TableFile { text, encoding: encoding.name().to_lowercase() })
        }
        (Format::Xlsx, bytes) => {
            Ok(TableFile { text: workbook::to_text(&bytes, sheet)?, encoding: WORKBOOK.into() })
        }
        (Format::SavedMap, _) => Err(Error::new(format!(
            "{} is JSON, not a table. Open a saved map with topodrape resume, and save a table as CSV or xlsx.",
            path.display()
        ))),
    }
}

pub fn read_text(path: &Path) -> Result<String> {
    Ok(read_table(path, USUAL_ENCODING, None)?.text)
}

pub fn read_map(path: &Path) -> Result<SavedMap> {
    match read_bytes(path)? {
        (Format::SavedMap, bytes) => SavedMap::from_json(&encoding_rs::UTF_8.decode(&bytes).0),
        _ => Err(Error::new(format!(
            "{} is not a saved map. Make one with topodrape run --save.",
            path.display()
        ))),
    }
}

/// Takes the table out of a saved map, or finds the bundled one that it names.
pub fn source_of(map: &mut SavedMap) -> Result<Source> {
    let data = map.preset()?.data.id;
    if data != OWN_TABLE {
        return Ok(Source::new(bundled(data).map(Into::into)));
    }
    let encoding = map.encoding().to_string();
    Ok(Source::new(map.table.take().map(|text| TableFile { text, encoding })))
}

/// The encoding of text files that are like the map's own table.
pub fn text_encoding(map: &SavedMap) -> &str {
    if map.encoding() == WORKBOOK { USUAL_ENCODING } else { map.encoding() }
}
