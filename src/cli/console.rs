//! Results go to standard output. Notes, progress and errors go to standard error.

use crate::error::{Error, Result};
use crate::note::Note;
use std::io::{ErrorKind, Write};

pub fn print(text: &str) -> Result<()> {
    match writeln!(std::io::stdout(), "{}", text.trim_end()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::new(format!("Cannot print the result: {error}")))
        }
        _ => Ok(()),
    }
}

/// Unlike `eprintln!`, this does not panic when the reader of standard error has closed it.
pub fn tell(kind: &str, message: &dyn std::fmt::Display) {
    _ = writeln!(std::io::stderr(), "{kind}: {message}");
}

pub fn json(value: &impl serde::Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|error| Error::new(error.to_string()))
}

/// A progress bar on standard error. The bar is hidden unless standard error is a terminal.
pub fn progress_bar(length: u64) -> indicatif::ProgressBar {
    let style = indicatif::ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}");
    indicatif::ProgressBar::new(length).with_style(style.expect("the template is valid"))
}

pub fn print_notes(notes: &[Note]) {
    for note in notes {
        tell(if note.is_warning { "warning" } else { "note" }, note);
    }
}

pub fn print_remarks(remarks: &[impl std::fmt::Display]) {
    for remark in remarks {
        tell("note", remark);
    }
}
