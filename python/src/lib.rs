//! The Python binding. It translates the crate's public interface, and python/topodrape builds the estimators on it.
//! Arrays cross as the bytes of 64-bit floats, row by row.

mod confined;
mod model;
mod work;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::model::Model;

    #[pyfunction]
    fn catalog_json() -> String {
        topodrape::catalog_json()
    }

    #[pyfunction]
    fn check_preset(py: Python<'_>, preset: &str, has_data: bool) -> PyResult<()> {
        super::work::detached(py, || topodrape::check_preset(preset, has_data).map_err(super::work::refusal))
    }

    /// Lets the tests see what a fault in the core does to the interpreter.
    #[pyfunction]
    fn panic_for_tests(py: Python<'_>) -> PyResult<()> {
        super::work::detached(py, || panic!("a test asked for this panic"))
    }
}
