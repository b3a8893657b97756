//! Identifies a file's format from its name and its first bytes, so that a wrong or oversized file is refused
//! before it is read.

use super::limits::MOST_BYTES;
use crate::error::{Error, Result, quoted};
use serde::Serialize;

const MOST_XLSX_BYTES: usize = 50_000_000;
/// A saved map holds its table and its model, so it may be a little larger than a table.
const MOST_MAP_BYTES: usize = 300_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Text,
    Xlsx,
    Npy,
    SavedMap,
}

/// The formats that Topodrape does not read. Each has a description, its extensions, and the bytes that it
/// starts with.
const FOREIGN: &[(&str, &str, &[&[u8]])] = &[
    ("an old or password-protected Office file", "", &[b"\xd0\xcf\x11\xe0"]),
    ("an OpenDocument spreadsheet", "ods fods", &[]),
    ("a binary Excel workbook", "xlsb", &[]),
    ("a Numbers spreadsheet", "numbers", &[]),
    ("a text document", "docx odt rtf", &[b"{\\rtf"]),
    ("a PDF", "pdf", &[b"%PDF-"]),
    ("a Parquet file", "parquet", &[]),
    ("an Arrow file", "arrow feather", &[b"ARROW1\0"]),
    ("an archive of several NumPy arrays", "npz", &[]),
    ("a Python pickle", "pkl pickle", &[]),
    ("an R data file", "rds rda rdata", &[]),
    ("a MATLAB file", "", &[b"MATLAB 5.0", b"MATLAB 7.3"]),
    ("an HDF5 file", "h5 hdf5", &[b"\x89HDF"]),
    ("an SPSS, Stata or SAS file", "sav dta sas7bdat", &[]),
    ("an SQLite database", "", &[b"SQLite format"]),
    ("an ARFF file", "arff", &[b"@relation", b"@RELATION"]),
    ("a picture", "", &[b"\x89PNG", b"\xff\xd8\xff", b"GIF8"]),
    ("HTML or XML", "html htm xml", &[b"<?xml", b"<!DOCTYPE", b"<!doctype", b"<html", b"<table"]),
    ("JSON, but not a saved map", "jsonl ndjson", &[b"[{", b"[[", b"[\n", b"[\r"]),
    ("a compressed archive", "zip 7z rar bz2 xz zst", &[b"\x1f\x8b"]),
];

pub fn identify(name: &str, head: &[u8], size: u64) -> Result<Format> {
    let extension = name.rsplit_once('.').map_or("", |parts| parts.1);
    let head = head.strip_prefix(b"\xef\xbb\xbf").unwrap_or(head).trim_ascii_start();
    let foreign = FOREIGN.iter().find(|(_, extensions, starts)| {
        extensions.split_ascii_whitespace().any(|known| known.eq_ignore_ascii_case(extension))
            || starts.iter().any(|start| head.starts_with(start))
    });
    if let Some((what, ..)) = foreign {
        let name = quoted(name);
        return Err(Error::new(format!(
            "{name} is {what}, which Topodrape does not read. Save the table as CSV, xlsx or npy."
        )));
    }
    let (format, most, what) = match head {
        [b'P', b'K', 3, 4, ..] => (Format::Xlsx, MOST_XLSX_BYTES, "An xlsx file"),
        _ if head.starts_with(b"\x93NUMPY") || extension.eq_ignore_ascii_case("npy") => {
            (Format::Npy, MOST_BYTES, "A .npy file")
        }
        [b'{', ..] => (Format::SavedMap, MOST_MAP_BYTES, "A saved map"),
        _ => (Format::Text, MOST_BYTES, "A table"),
    };
    check_size(size, most, what).map(|()| format)
}

pub fn check_size(size: u64, most: usize, what: &str) -> Result<()> {
    let way_out = if most == MOST_XLSX_BYTES { "Save it as CSV" } else { "Keep fewer rows or columns" };
    if size > most as u64 {
        return Err(Error::new(format!("{what} can be at most {} MB. {way_out}.", most / 1_000_000)));
    }
    Ok(())
}
