//! Reads an xlsx workbook with the crate that the page uses too, and says which sheet it took.

use super::console::tell;
use crate::data::table::{MOST_BYTES, MOST_CELLS};
use crate::error::{Error, Result, quoted};
use topodrape_workbook as workbook;

// The core's wasm must not link that crate, so the two cannot share these limits.
const _: () = assert!(workbook::MOST_CELLS == MOST_CELLS && workbook::MOST_BYTES == MOST_BYTES);

pub fn to_text(bytes: &[u8]) -> Result<String> {
    let workbook::Sheet { name, text, among } = workbook::read(bytes).map_err(Error::new)?;
    if among > 1 {
        tell("note", &format!("Read sheet {}, which holds the most numbers of the {among}.", quoted(&name)));
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::to_text;
    use proptest::prelude::*;

    const IRIS: &[u8] = include_bytes!("../../tests/fixtures/iris.xlsx");

    proptest! {
        #![proptest_config(crate::testing::cases(1000))]

        #[test]
        fn a_damaged_workbook_gives_the_same_cells_or_an_error(at in 0..IRIS.len(), byte: u8) {
            let mut bytes = IRIS.to_vec();
            bytes[at] = byte;
            if let Ok(text) = to_text(&bytes) {
                prop_assert!(text == to_text(IRIS).unwrap());
            }
            prop_assert!(to_text(&IRIS[..at.min(IRIS.len() - 30)]).is_err());
        }
    }
}
