//! Writes output files atomically, so that an interrupted command leaves either the old content or the new.

use super::input::STANDARD_INPUT;
use crate::error::{Error, Result};
use atomic_write_file::AtomicWriteFile;
use same_file::Handle;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Refuses, before any training, an output that cannot be created, or that would overwrite an input or
/// another output.
pub fn check_outputs(inputs: &[&Path], outputs: &[PathBuf]) -> Result<()> {
    let mut taken_files: Vec<Handle> = inputs.iter().filter_map(|input| handle_of_input(input)).collect();
    let mut taken_paths = Vec::new();
    for output in outputs {
        if output.is_dir() {
            return Err(unwritable(output, "it is a folder."));
        }
        if is_device(output) || open_stream(output).is_some() {
            continue;
        }
        let target = target_of(output).map_err(|error| unwritable(output, error))?;
        let existing = Handle::from_path(&target).ok();
        if taken_paths.contains(&target) || existing.as_ref().is_some_and(|file| taken_files.contains(file)) {
            return Err(unwritable(output, "this command already uses that file. Choose another name."));
        }
        if target.metadata().is_ok_and(|metadata| metadata.permissions().readonly()) {
            return Err(unwritable(output, "it is read-only."));
        }
        AtomicWriteFile::open(&target)
            .and_then(AtomicWriteFile::discard)
            .map_err(|error| unwritable(output, error))?;
        taken_files.extend(existing);
        taken_paths.push(target);
    }
    Ok(())
}

fn handle_of_input(path: &Path) -> Option<Handle> {
    if path == STANDARD_INPUT {
        return Handle::stdin().ok();
    }
    // Opening a named pipe would wait for its writer.
    if is_device(path) { None } else { Handle::from_path(path).ok() }
}

/// Whether the path names something like /dev/null or a pipe, which must not be replaced by a renamed file.
fn is_device(path: &Path) -> bool {
    path.exists() && !path.is_file() && !path.is_dir()
}

/// The stream that the shell has already opened on the file at `path`, as in `--codebook /dev/stdout >> log`.
/// Replacing that file would destroy what it holds, and whatever else is written to the stream.
fn open_stream(path: &Path) -> Option<Handle> {
    if !path.is_file() {
        return None;
    }
    let file = Handle::from_path(path).ok()?;
    let standard = [Handle::stdout(), Handle::stderr()].into_iter().flatten().find(|stream| *stream == file);
    if standard.is_some() || !path.starts_with("/dev/fd") {
        return standard;
    }
    File::options().append(true).open(path).and_then(Handle::from_file).ok()
}

/// The file that `path` leads to, whether that file exists or not. A symbolic link is followed, and not
/// replaced.
fn target_of(path: &Path) -> io::Result<PathBuf> {
    let error = match path.canonicalize() {
        Ok(target) => return Ok(target),
        Err(error) => error,
    };
    let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    let ends_like_a_folder = path.as_os_str().to_string_lossy().ends_with(std::path::is_separator);
    match (path.read_link(), path.file_name()) {
        _ if error.kind() != io::ErrorKind::NotFound || ends_like_a_folder => Err(error),
        (Ok(next), _) => target_of(&folder.join(next)),
        (Err(_), Some(name)) => Ok(folder.canonicalize()?.join(name)),
        (Err(_), None) => Err(error),
    }
}

pub fn write(path: &Path, text: &str) -> Result<()> {
    try_write(path, text).map_err(|error| unwritable(path, error))
}

fn try_write(path: &Path, text: &str) -> io::Result<()> {
    if is_device(path) {
        return std::fs::write(path, text);
    }
    if let Some(mut stream) = open_stream(path) {
        return stream.as_file_mut().write_all(text.as_bytes());
    }
    let mut file = AtomicWriteFile::open(target_of(path)?)?;
    file.write_all(text.as_bytes())?;
    file.commit()
}

pub fn unwritable(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::new(format!("Cannot write {}: {cause}", path.display()))
}
