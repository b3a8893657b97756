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

pub fn read_table(path: &Path, encoding: Option<&str>) -> Result<String> {
    match read_text(path, encoding)? {
        (Format::SavedMap, _) => Err(Error::new(format!(
            "{} is JSON, not a table. Open a saved map with topodrape resume, and save a table as CSV or xlsx.",
            path.display()
        ))),
        (_, text) => Ok(text),
    }
}

/// Refuses, before any training, outputs that have no folder or would overwrite the input or each other.
pub fn check_outputs<const N: usize>(input: Option<&Path>, outputs: [Option<&Path>; N]) -> Result<()> {
    let mut taken: Vec<_> = input.and_then(|path| path.canonicalize().ok()).into_iter().collect();
    for path in outputs.into_iter().flatten() {
        let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        let in_folder =
            |_| folder.canonicalize().map(|folder| folder.join(path.file_name().unwrap_or_default()));
        let real = path.canonicalize().or_else(in_folder).map_err(|error| unwritable(path, error))?;
        if real.is_dir() {
            return Err(unwritable(path, "it is a folder."));
        }
        if taken.contains(&real) {
            return Err(unwritable(path, "this command already uses that file. Choose another name."));
        }
        taken.push(real);
    }
    Ok(())
}

pub fn write(path: &Path, text: &str) -> Result<()> {
    std::fs::write(path, text).map_err(|error| unwritable(path, error))
}

fn unwritable(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::new(format!("Cannot write {}: {cause}", path.display()))
}
