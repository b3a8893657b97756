//! Does the core's work without the GIL, and turns every way in which that work can end into a Python exception.

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};
use topodrape::{Error, Job};

/// A slice takes about a millisecond. Taking the GIL can take five if another thread holds it, so we do so rarely.
pub const SLICES_BETWEEN_CHECKS: usize = 100;

pub fn refusal(error: Error) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// Releases the GIL for `work`. PyO3's own exception for a panic would pass through `except Exception`.
pub fn detached<R: Send>(py: Python<'_>, work: impl FnOnce() -> PyResult<R> + Send) -> PyResult<R> {
    py.detach(|| catch_unwind(AssertUnwindSafe(work))).unwrap_or_else(|panic| {
        let text =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        let reason = text.unwrap_or("no reason was given");
        Err(PyRuntimeError::new_err(format!("Topodrape has a fault, which is worth reporting: {reason}")))
    })
}

/// Finishes a job, unless the user presses Ctrl-C first.
pub fn finish<T: 'static>(mut job: Job<T>) -> PyResult<T> {
    loop {
        if let Some(result) = (0..SLICES_BETWEEN_CHECKS).find_map(|_| job.resume()) {
            return result.map_err(refusal);
        }
        Python::attach(|py| py.check_signals())?;
    }
}
