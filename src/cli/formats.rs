//! Decodes binary files with the crate that the page uses too.

use super::console::tell;
use crate::error::{Error, Result, quoted};
use crate::table::{MOST_BYTES, MOST_CELLS, Matrix, Sheet, TableFile};
use topodrape_formats::{self as formats, npy, xlsx};

// The core's WebAssembly module must not link that crate, so the two cannot share these constants.
const _: () = assert!(formats::MOST_CELLS == MOST_CELLS && formats::MOST_BYTES == MOST_BYTES);

pub fn read_xlsx(bytes: &[u8], chosen_sheet: Option<&str>) -> Result<TableFile> {
    let xlsx::Sheet { name, cells, among, notes } = xlsx::read(bytes, chosen_sheet).map_err(Error::new)?;
    if among.len() > 1 && chosen_sheet.is_none() {
        let most = format!("holds the most numbers of the {} sheets", among.len());
        tell("note", &format!("Read sheet {}, which {most}. Choose another with --sheet.", quoted(&name)));
    }
    notes.iter().for_each(|note| tell("warning", note));
    let xlsx::Cells { rows, columns, numbers, texts } = cells;
    Ok(TableFile::of_sheet(
        Sheet { rows, columns, numbers, texts },
        if among.len() > 1 { name } else { String::new() },
    ))
}

pub fn read_npy(bytes: &[u8]) -> Result<TableFile> {
    let npy::Matrix { values, columns } = npy::read(bytes).map_err(Error::new)?;
    TableFile::of_matrix(Matrix { values, columns, ..Matrix::default() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    const IRIS: &[u8] = include_bytes!("../../tests/fixtures/iris.xlsx");

    fn to_text(bytes: &[u8], sheet: Option<&str>) -> Result<String> {
        read_xlsx(bytes, sheet).map(|file| file.to_text().into())
    }

    fn npy_fixture(name: &str) -> Vec<u8> {
        std::fs::read(format!("{}/tests/fixtures/npy/{name}.npy", env!("CARGO_MANIFEST_DIR"))).unwrap()
    }

    #[test]
    fn floats_and_integers_read_alike_in_either_memory_order() {
        for name in ["f2", "f4", "f8-fortran", "f8-big-endian", "i1", "i8-fortran", "u2"] {
            assert_eq!(read_npy(&npy_fixture(name)).unwrap().to_text(), "1\t2\t3\n4\t5\t60\n", "{name}");
        }
        assert_eq!(read_npy(&npy_fixture("vector")).unwrap().to_text(), "1.5\nNaN\n-2\n");
    }

    #[test]
    fn any_other_array_is_refused_with_the_cause() {
        for (name, cause) in [
            ("bool", "true and false"),
            ("complex", "complex"),
            ("text", "text"),
            ("objects", "Python objects"),
            ("records", "named fields"),
            ("dates", "dates"),
            ("cube", "3 dimensions"),
            ("scalar", "0 dimensions"),
            ("empty", "empty"),
        ] {
            assert!(read_npy(&npy_fixture(name)).err().unwrap().message.contains(cause), "{name}");
        }
        let whole = npy_fixture("f4");
        for length in 0..whole.len() {
            assert!(read_npy(&whole[..length]).err().unwrap().message.contains("not a whole .npy"));
        }
    }

    #[test]
    fn a_stray_cell_on_another_sheet_does_not_matter() {
        let stray = r#"<sheetData><row r="900000"><c r="XFD900000" t="s"><v>0</v></c></row></sheetData>"#;
        let book =
            workbook(&[("Notes", stray), ("Data", "<sheetData><row><c><v>7</v></c></row></sheetData>")]);
        assert_eq!(to_text(&book, None).unwrap(), "7\n");
        assert!(to_text(&book, Some("Notes")).unwrap_err().message.contains("past the limit"));
    }

    /// A workbook of named sheets, each given as its XML. Style 1 is a duration, and style 2 a time of day.
    fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
        let each = |line: &dyn Fn(usize, &str) -> String| {
            (1..).zip(sheets).map(|(at, it)| line(at, it.0)).collect::<String>()
        };
        let listed = each(&|at, name| format!(r#"<sheet name="{name}" sheetId="{at}" rel:id="s{at}"/>"#));
        let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        let link = |id: &str, kind: &str, target: &str| {
            format!(r#"<Relationship Id="{id}" Type="{kinds}/{kind}" Target="{target}"/>"#)
        };
        let links = each(&|at, _| link(&format!("s{at}"), "worksheet", &format!("worksheets/{at}.xml")));
        let styles = r#"<cellXfs><xf numFmtId="0"/><xf numFmtId="46"/><xf numFmtId="21"/></cellXfs>"#;
        let mut parts = vec![
            (
                "_rels/.rels".into(),
                format!("<Relationships>{}</Relationships>", link("w", "officeDocument", "xl/workbook.xml")),
            ),
            (
                "xl/workbook.xml".into(),
                format!(r#"<workbook xmlns:rel="{kinds}"><sheets>{listed}</sheets></workbook>"#),
            ),
            ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
            ("xl/styles.xml".into(), format!("<styleSheet>{styles}</styleSheet>")),
            ("xl/sharedStrings.xml".into(), "<sst><si><t>oak</t></si></sst>".into()),
        ];
        parts.extend(
            (1..).zip(sheets).map(|(at, it)| {
                (format!("xl/worksheets/{at}.xml"), format!("<worksheet>{}</worksheet>", it.1))
            }),
        );
        let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        for (path, xml) in parts {
            archive.start_file(path, zip::write::SimpleFileOptions::default()).unwrap();
            std::io::Write::write_all(&mut archive, xml.as_bytes()).unwrap();
        }
        archive.finish().unwrap().into_inner()
    }

    #[test]
    fn odd_cells_read_as_a_spreadsheet_shows_them() {
        let cells = r#"<c t="s"><v></v></c><c t="e"><v>#SPILL!</v></c><c s="1"><v>1.0625</v></c><c s="2"><v>0.25</v></c>"#;
        let book = workbook(&[("A", &format!("<sheetData><row>{cells}</row></sheetData>"))]);
        assert_eq!(to_text(&book, None).unwrap().replace('"', ""), "\t#SPILL!\t25:30:00\t6:00:00\n");
    }

    #[test]
    fn a_merged_label_covers_its_rows_and_what_is_hidden_gets_a_note() {
        let sheet = r#"<cols><col min="2" max="9" hidden="1"/></cols><sheetData>
            <row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1"><v>1</v></c></row>
            <row r="2" hidden="1"><c r="B2"><v>2</v></c></row>
            <row r="3"><c r="B3"><v>3</v></c></row><row r="4" hidden="1"/>
            </sheetData><mergeCells><mergeCell ref="A1:A2"/></mergeCells>"#;
        let book = workbook(&[("A", sheet)]);
        let read = xlsx::read(&book, None).unwrap();
        assert_eq!(to_text(&book, None).unwrap(), "\"oak\"\t1\n\"oak\"\t2\n\t3\n");
        assert!(read.notes[0].starts_with("The sheet hides 1 row and column B."), "{:?}", read.notes);
    }

    #[test]
    fn a_sheet_can_be_chosen_by_name() {
        let sheet =
            |cells: usize| format!("<sheetData><row>{}</row></sheetData>", "<c><v>7</v></c>".repeat(cells));
        let book = workbook(&[("Few", &sheet(1)), ("Many", &sheet(2))]);
        assert_eq!(to_text(&book, None).unwrap(), "7\t7\n");
        assert_eq!(to_text(&book, Some("few")).unwrap(), "7\n");
        assert!(to_text(&book, Some("All")).unwrap_err().message.contains("one of \"Few\", \"Many\""));
    }

    proptest! {
        #![proptest_config(crate::testing::cases(1000))]

        #[test]
        fn a_damaged_workbook_gives_the_same_cells_or_an_error(at in 0..IRIS.len(), byte: u8) {
            let mut bytes = IRIS.to_vec();
            bytes[at] = byte;
            if let Ok(text) = to_text(&bytes, None) {
                prop_assert!(text == to_text(IRIS, None).unwrap());
            }
            prop_assert!(to_text(&IRIS[..at.min(IRIS.len() - 30)], None).is_err());
        }
    }
}
