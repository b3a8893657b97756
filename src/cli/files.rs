use crate::error::{Error, Result};
pub fn read_text(path: &std::path::Path, _encoding: Option<&str>) -> Result<((), String)> {
    Ok(((), std::fs::read_to_string(path).map_err(|error| Error::new(error.to_string()))?))
}
