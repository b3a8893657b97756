//! Finds the rows and columns that a sheet hides. calamine reads them like any others, and does not say which.

use super::cells::Cells;
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use std::io::{BufReader, Cursor};

type Archive<'a> = zip::ZipArchive<Cursor<&'a [u8]>>;

pub fn note(bytes: &[u8], sheet: &str, cells: &Cells) -> Option<String> {
    let width = cells.width();
    let mut archive = Archive::new(Cursor::new(bytes)).ok()?;
    let path = path_of(&mut archive, sheet)?;
    let mut rows = 0;
    let mut columns = Vec::new();
    let mut row = 0;
    each_element(&mut archive, &path, |element| {
        let number = |name: &str| attribute(element, name)?.parse::<usize>().ok();
        let is_hidden = || matches!(attribute(element, "hidden").as_deref(), Some("1" | "true"));
        match element.local_name().as_ref() {
            "row" => {
                row = number("r").unwrap_or(row + 1);
                rows += usize::from(is_hidden() && cells.has_row(row.wrapping_sub(1)));
            }
            "col" if is_hidden() && columns.len() < width => {
                let last = number("max").unwrap_or(0).min(width);
                columns.extend((number("min").unwrap_or(1).max(1)..=last).map(letters));
            }
            _ => {}
        }
    })?;
    let plural = |count: usize| if count == 1 { "" } else { "s" };
    let shown = columns[..columns.len().min(8)].join(", ") + if columns.len() > 8 { " and more" } else { "" };
    let parts = [
        (rows > 0).then(|| format!("{rows} row{}", plural(rows))),
        (!columns.is_empty()).then(|| format!("column{} {shown}", plural(columns.len()))),
    ];
    let hidden = parts.into_iter().flatten().collect::<Vec<_>>().join(" and ");
    (!hidden.is_empty())
        .then(|| format!("The sheet hides {hidden}. The hidden cells were read like the others."))
}

/// The letters that name a column in a spreadsheet. Column 1 is A.
fn letters(number: usize) -> String {
    match number {
        0 => String::new(),
        _ => format!("{}{}", letters((number - 1) / 26), char::from(b'A' + ((number - 1) % 26) as u8)),
    }
}

fn path_of(archive: &mut Archive, sheet: &str) -> Option<String> {
    let id = look_up(archive, "xl/workbook.xml", ("name", sheet), "id")?;
    let target = look_up(archive, "xl/_rels/workbook.xml.rels", ("Id", &id), "Target")?;
    Some(target.strip_prefix('/').map_or(format!("xl/{target}"), Into::into))
}

/// Finds the first element with the `known` attribute and value, and gives its `wanted` attribute.
fn look_up(archive: &mut Archive, path: &str, known: (&str, &str), wanted: &str) -> Option<String> {
    let mut found = None;
    each_element(archive, path, |element| {
        if found.is_none() && attribute(element, known.0).as_deref() == Some(known.1) {
            found = attribute(element, wanted);
        }
    })?;
    found
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let found = element.attributes().flatten().find(|it| it.key.local_name().as_ref() == name)?;
    Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}

fn each_element(archive: &mut Archive, path: &str, mut visit: impl FnMut(&BytesStart)) -> Option<()> {
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(archive.by_name(path).ok()?));
    let mut buffer = Vec::new();
    loop {
        match reader.read_event_into(&mut buffer).ok()? {
            Event::Start(element) | Event::Empty(element) => visit(&element),
            Event::Eof => return Some(()),
            _ => {}
        }
        buffer.clear();
    }
}
