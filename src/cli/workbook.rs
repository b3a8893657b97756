//! Reads an xlsx workbook with the crate that the page uses too, and says which sheet it took.

use super::console::{print_notes, tell};
use crate::error::{Error, Result, quoted};
use crate::table::{MOST_BYTES, MOST_CELLS};
use topodrape_workbook as workbook;

// The core's wasm must not link that crate, so the two cannot share these limits.
const _: () = assert!(workbook::MOST_CELLS == MOST_CELLS && workbook::MOST_BYTES == MOST_BYTES);

pub fn to_text(bytes: &[u8], chosen: Option<&str>) -> Result<String> {
    let workbook::Sheet { name, text, among, notes } = workbook::read(bytes, chosen).map_err(Error::new)?;
    if among.len() > 1 && chosen.is_none() {
        let most = format!("holds the most numbers of the {}", among.len());
        tell("note", &format!("Read sheet {}, which {most}. Choose another with --sheet.", quoted(&name)));
    }
    print_notes(&notes);
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::to_text;
    use proptest::prelude::*;

    const IRIS: &[u8] = include_bytes!("../../tests/fixtures/iris.xlsx");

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
        let read = topodrape_workbook::read(&workbook(&[("A", sheet)]), None).unwrap();
        assert_eq!(read.text, "\"oak\"\t1\n\"oak\"\t2\n\t3\n");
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
