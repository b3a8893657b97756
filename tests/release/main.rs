//! What users stored with a release must give the same results in every later release.
//!
//! Each release wrote its own folder in tests/fixtures. Nothing remakes those files.

mod fixtures;
mod version_1;
mod version_2;
