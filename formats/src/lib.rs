//! Decodes the binary file formats that can hold a table: xlsx workbooks and NumPy's `.npy` files.
//!
//! These decoders are a crate of their own so that the page can fetch them as a second WebAssembly module,
//! and only when the user opens such a file. The command line links the same crate.

pub mod npy;
#[cfg(target_arch = "wasm32")]
mod wasm;
pub mod xlsx;

/// The table reader's limit on cells. Checking it here stops a small file from unpacking into a huge table.
pub const MOST_CELLS: usize = 30_000_000;
/// The table reader's limit on the bytes of text.
pub const MOST_BYTES: usize = 250_000_000;

/// An error is a sentence for the user.
type Result<T> = std::result::Result<T, String>;
