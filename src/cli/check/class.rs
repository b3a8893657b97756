//! Reads a class file: a table with a header, or plain lines with a name and a link.

use super::links::{has_link, is_gap, links_in, split_at_link, without_entities, without_tags};
use crate::error::{Error, Result};
use crate::table::{Delimiter, Record, Records};

#[derive(Debug, Default, PartialEq)]
pub struct Student {
    pub name: String,
    /// One cell for each of the class's `id_headings`.
    pub ids: Vec<String>,
    pub links: Vec<String>,
}

#[derive(Default)]
pub struct Class {
    /// The headings of the columns by which a gradebook finds a student, such as an id or an email address.
    pub id_headings: Vec<String>,
    pub students: Vec<Student>,
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    FirstName,
    LastName,
    Name,
    Id,
    Link,
}

/// Says what a column holds, if its heading is a usual one.
fn role_of(heading: &str) -> Option<Role> {
    let lower = heading.to_lowercase();
    let words: Vec<_> = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(word));
    let is_name = has(&["name", "names"]);
    let is_first = has(&["firstname", "forename"]) || (is_name && has(&["first", "given"]));
    let is_last = has(&["lastname", "surname"]) || (is_name && has(&["last", "family"]));
    if has(&["section", "course", "group", "file", "assignment", "quiz"]) {
        None
    } else if has(&["id", "email", "mail", "username", "user", "login", "identifier", "number"]) {
        Some(Role::Id)
    } else if is_first != is_last {
        Some(if is_first { Role::FirstName } else { Role::LastName })
    } else if is_name || words == ["student"] {
        Some(Role::Name)
    } else {
        has(&["link", "links", "url"]).then_some(Role::Link)
    }
}

/// Joins the cells that look like parts of a name, and not like an id, a time or an address.
fn name_among<'a>(cells: impl Iterator<Item = &'a str>) -> String {
    let filled: Vec<_> = cells.filter(|cell| !cell.is_empty()).collect();
    let is_wordy = |cell: &&str| !cell.contains(|c: char| c.is_ascii_digit() || c == '@');
    let wordy: Vec<_> = filled.iter().copied().filter(is_wordy).collect();
    if wordy.is_empty() { filled.join(" ") } else { wordy.join(" ") }
}

/// A gradebook also has rows that describe its assignments, as Canvas's do, or that sum up the class.
fn is_a_student(name: &str) -> bool {
    let is_summary =
        ["points possible", "total", "average", "overall average"].contains(&name.to_lowercase().as_str());
    name.contains(char::is_alphanumeric) && !is_summary
}

fn shown_name(name: &str, line: usize) -> String {
    if name.is_empty() { format!("line {line}") } else { name.replace(char::is_control, " ") }
}

impl Class {
    pub fn of_one_link(link: &str) -> Self {
        Self { students: vec![Student { links: vec![link.into()], ..Student::default() }], ..Self::default() }
    }

    pub fn read(text: &str) -> Result<Self> {
        let text = without_entities(text.trim_start_matches('\u{feff}'));
        let separators = Delimiter::ALL.into_iter().filter(|separator| separator.byte().is_some());
        let tables = separators.rev().filter_map(|separator| HeadedTable::find(&text, separator));
        let mut class = match tables.max_by_key(|table| fitness(&table.header)) {
            Some(table) => table.class()?,
            None => Self { students: plain_lines(&text), ..Self::default() },
        };
        if text.contains(char::REPLACEMENT_CHARACTER) {
            class.notes.push("Some letters could not be read. Try --encoding windows-1252.".into());
        }
        Ok(class)
    }
}

/// How well a record serves as the header: by its usual headings, and then by its filled cells.
fn fitness(record: &Record) -> (usize, usize) {
    (record.cells().filter_map(role_of).count(), record.filled())
}

struct HeadedTable {
    separator: Delimiter,
    header: Record,
    rows: Vec<Record>,
}

impl HeadedTable {
    /// The header is above the first link, and has a heading over that link or two usual headings.
    fn find(text: &str, separator: Delimiter) -> Option<Self> {
        let mut records: Vec<_> = Records::new(text, separator).filter(|it| !it.is_blank()).collect();
        let first_link = records.iter().position(|it| has_link(&it.joined))?;
        let link_column = records[first_link].cells().position(has_link)?;
        let is_table_row = records[first_link].padded_width > 1;
        // In the plain line `Li, Zoë LINK`, the comma belongs to the name.
        let link_cell = without_tags(records[first_link].cells().nth(link_column)?);
        let is_link_apart = link_column > 0 && split_at_link(&link_cell).0.trim().is_empty();
        let can_be_header = |&at: &usize| {
            let (usual, filled) = fitness(&records[at]);
            let heads_link = records[at].cells().nth(link_column).is_some_and(|cell| !cell.is_empty());
            is_table_row && filled > 1 && (usual > 1 || (heads_link && (usual > 0 || is_link_apart)))
        };
        let header_at =
            (0..first_link).rev().filter(can_be_header).max_by_key(|&at| fitness(&records[at]))?;
        let rows = records.split_off(header_at + 1);
        Some(Self { separator, header: records.pop()?, rows })
    }

    /// In a file that was typed by hand, the commas of a link are not quoted. Its pieces are joined again here.
    fn cells_of(&self, row: &Record) -> Vec<String> {
        let mut surplus = row.padded_width.saturating_sub(self.header.padded_width);
        let mut cells: Vec<String> = Vec::new();
        for cell in row.cells() {
            let may_be_piece = self.separator == Delimiter::Comma && surplus > 0 && !has_link(cell);
            match cells.last_mut() {
                Some(link) if may_be_piece && has_link(link) => {
                    *link += &format!(",{cell}");
                    surplus -= 1;
                }
                _ => cells.push(cell.into()),
            }
        }
        cells.resize(cells.len().max(self.header.width), String::new());
        cells.iter().map(|cell| without_tags(cell).trim().into()).collect()
    }

    fn class(&self) -> Result<Class> {
        if let Some(Record { line, .. }) = self.rows.iter().find(|row| row.unclosed) {
            return Err(Error::new(format!("Line {line} opens a quotation that is never closed.")));
        }
        let headings: Vec<String> = self.header.cells().map(String::from).collect();
        let rows = self.rows.iter().filter(|row| !row.repeats(&headings));
        let rows: Vec<_> = rows.map(|row| (row.line, self.cells_of(row))).collect();
        let holds_links = |column: usize| rows.iter().any(|(_, cells)| has_link(&cells[column]));
        let others: Vec<_> = (0..headings.len()).filter(|&column| !holds_links(column)).collect();
        let columns = |role| -> Vec<usize> {
            others.iter().copied().filter(|&at| role_of(&headings[at]) == Some(role)).collect()
        };
        let name_columns =
            match [Role::FirstName, Role::LastName, Role::Name].map(|role| columns(role).first().copied()) {
                [Some(first), Some(last), _] => vec![first, last],
                [_, _, Some(whole)] => vec![whole],
                [first, last, None] => first.into_iter().chain(last).collect(),
            };
        let id_columns = columns(Role::Id);

        let mut class = Class::default();
        for (line, cells) in &rows {
            let filled = |columns: &[usize]| -> Vec<&str> {
                columns.iter().map(|&at| cells[at].as_str()).filter(|cell| !cell.is_empty()).collect()
            };
            let name = match (filled(&name_columns), filled(&id_columns).first()) {
                (parts, _) if !parts.is_empty() => parts.join(" "),
                (_, Some(id)) => id.to_string(),
                _ if name_columns.is_empty() => name_among(filled(&others).into_iter()),
                _ => String::new(),
            };
            let links = links_in(&cells.join(" "));
            if links.is_empty() && !is_a_student(&name) {
                continue;
            }
            let ids = id_columns.iter().map(|&at| cells[at].clone()).collect();
            class.students.push(Student { name: shown_name(&name, *line), ids, links });
        }
        class.id_headings = id_columns.iter().map(|&at| headings[at].clone()).collect();
        if fitness(&self.header).0 == 0 {
            class
                .notes
                .push(format!("Line {} is read as the header, and not as a student.", self.header.line));
        }
        Ok(class)
    }
}

/// The separator that stands between a name and its link, unless that is only a space.
fn separator_after(name: &str) -> Option<Delimiter> {
    let last = name.trim_end_matches([' ', '"']).bytes().last()?;
    Delimiter::ALL.into_iter().find(|separator| separator.byte() == Some(last))
}

/// Reads lines on which the name is the text before the link. Each line may have its own separator.
fn plain_lines(text: &str) -> Vec<Student> {
    let lines: Vec<_> =
        text.split_terminator('\n').flat_map(|it| it.trim_end().split('\r')).map(without_tags).collect();
    let first_link = lines.iter().position(|line| has_link(line)).unwrap_or_default();
    let is_header =
        |line: &String| role_of(line).is_some() && line.split_whitespace().all(|it| role_of(it).is_some());
    let first_student = lines[..first_link].iter().position(is_header).map_or(0, |header| header + 1);
    let usual_separator = lines.get(first_link).and_then(|line| separator_after(split_at_link(line).0));
    let mut students = Vec::new();
    for (number, line) in (1..).zip(&lines).skip(first_student) {
        let (before, rest) = split_at_link(line);
        let separator = if rest.is_empty() { usual_separator } else { separator_after(before) };
        let name = match separator.and_then(|separator| Records::new(before, separator).next()) {
            Some(record) => name_among(record.cells()),
            None => before.into(),
        };
        let name = name.trim_matches(|c| is_gap(c) || c == ',');
        if !name.is_empty() || !rest.is_empty() {
            students.push(Student { name: shown_name(name, number), ids: Vec::new(), links: links_in(rest) });
        }
    }
    students
}
