//! The third stage: collects the rows, and finds what each column holds and how it writes numbers.

pub mod body;
pub mod codes;
pub mod column;
pub mod footer;
pub mod labels;
pub mod names;
pub mod qualifiers;
pub mod rows;
pub mod survey;
pub mod transposition;

use super::cell::{Cell, Mark};
use super::file::{Content, TableFile};
use super::findings::Findings;
use super::grid::Grid;
use super::header::layout::{Dialect, Layout};
use super::limits::MOST_BYTES;
use super::options::{Footer, Header, ReadOptions, Separator, Transpose};
use super::split::records;
use super::{header, identify, split};
use crate::error::{Error, Result, quoted};
use body::Input;
use codes::{Codes, declared_codes};
use column::{Column, Marks, find_units};
use names::unique_names;
use rows::Rows;
use survey::{Surveyed, survey};
use transposition::Transposition;

pub struct Typed {
    pub layout: Layout,
    /// Whether each line of the file was one quoted cell, with a line of the table inside.
    pub quoted_lines: bool,
    pub names: Vec<String>,
    pub rows: Rows,
    pub columns: Vec<Column>,
    /// The stage that first needs the numbers takes them out, and uses their memory for the features.
    pub surveyed: std::cell::Cell<Option<Surveyed>>,
    /// The table's decimal mark, if it was chosen or the columns agree on one.
    pub decimal: Option<Mark>,
    /// The lines whose rows the user leaves out.
    pub skipped_lines: Vec<usize>,
    /// The lines whose rows were found to be subtotals.
    pub total_lines: Vec<usize>,
    /// Set if the file's rows and columns were swapped.
    pub transposition: Option<Transposition>,
    pub findings: Findings,
}

impl Typed {
    /// Runs the first three stages of the reader.
    pub async fn read(file: &TableFile, options: &ReadOptions) -> Result<Self> {
        match &file.content {
            Content::Text(text) => Self::read_text(text, options).await,
            Content::Grid(grid) => Self::read_grid(grid, options).await,
        }
    }

    async fn read_grid(grid: &Grid, options: &ReadOptions) -> Result<Self> {
        let mut findings = Findings::default();
        let layout = match grid {
            Grid::Matrix(matrix) => matrix.layout(),
            Grid::Sheet(_) => header::find(&split::of_grid(grid).await, options, &mut findings),
        };
        read_rows(Input::Grid(grid), layout, options, findings).await
    }

    async fn read_text(text: &str, options: &ReadOptions) -> Result<Self> {
        let mut findings = Findings::default();
        let text = checked_text(text, &mut findings)?;
        let typed = Self::parse(text, options, findings.clone()).await?;
        // A spreadsheet that expects another separator puts each whole line of a CSV file into one cell.
        let one_text_column = matches!(typed.columns[..], [Column { numbers: 0, .. }]);
        if one_text_column && options.separator == Separator::Auto {
            findings.note("Each line was a single cell, which was split into columns.".to_string());
            let inner = records::unquoted(text).await;
            if let Ok(inner) = Self::parse(&inner, options, findings).await
                && inner.columns.iter().any(Column::is_numeric)
            {
                return Ok(Self { quoted_lines: true, ..inner });
            }
        }
        Ok(typed)
    }

    async fn parse(text: &str, options: &ReadOptions, mut findings: Findings) -> Result<Self> {
        let split = split::split(text, options.separator).await;
        let layout = header::find(&split, options, &mut findings);
        read_rows(Input::Text(text), layout, options, findings).await
    }

    /// The `skip=` pair that also leaves out these lines.
    pub fn skipping(&self, lines: &[usize]) -> String {
        let lines: Vec<_> = self.skipped_lines.iter().chain(lines).map(usize::to_string).collect();
        format!("skip={}", lines.join(","))
    }

    pub fn leaves_out(&self, row: usize) -> bool {
        let line = self.rows.line(row);
        self.skipped_lines.contains(&line) || self.total_lines.binary_search(&line).is_ok()
    }

    /// Names a cell for a message, as in `"abc" (line 3, column "x")`.
    pub fn cite(&self, row: usize, column: usize) -> String {
        let text = self.rows.entry(row, column).shown();
        let cell = if text.is_empty() { "an empty cell".into() } else { quoted(&text) };
        format!("{cell} (line {}, column {})", self.rows.line(row), quoted(&self.names[column]))
    }
}

/// Reads the rows as they stand, or with the rows and columns swapped if the `options` say so.
async fn read_rows(
    input: Input<'_>,
    layout: Layout,
    options: &ReadOptions,
    mut findings: Findings,
) -> Result<Typed> {
    if options.transpose != Transpose::Yes || layout.declares_roles() || layout.label_column.is_some() {
        if options.transpose == Transpose::Auto && !layout.declares_roles() {
            findings.notes.extend(transposition::suggestion(&layout.names));
        }
        return type_columns(input, layout, options, findings).await;
    }
    let transposition = Transposition::of(&layout);
    let grid = Grid::Sheet(transposition.apply(input).await?);
    let split = split::of_grid(&grid).await;
    let has_names =
        split.sample.first().is_some_and(|first| first.cells().skip(1).any(|it| Cell::of(it) == Cell::Text));
    let (header, first_row) = if has_names { (Header::Yes, "2") } else { (Header::No, "1") };
    let options =
        ReadOptions { header, names_line: "1".into(), first_row: first_row.into(), ..options.clone() };
    findings.note(
        "Swapped the rows and the columns, so a line number below counts the file's columns.".to_string(),
    );
    let swapped = header::find(&split, &options, &mut findings);
    // The preview's choice of lines refers to the file, so the swapped lines are not offered.
    let swapped = Layout { separator: layout.separator, first_lines: Vec::new(), ..swapped };
    let typed = type_columns(Input::Grid(&grid), swapped, &options, findings).await?;
    Ok(Typed { transposition: Some(transposition), ..typed })
}

async fn type_columns(
    input: Input<'_>,
    layout: Layout,
    options: &ReadOptions,
    mut findings: Findings,
) -> Result<Typed> {
    let (mut rows, odd_lines) = body::collect(input, &layout, &mut findings).await?;
    let seeks_footer = options.footer == Footer::Auto && layout.dialect != Dialect::Matrix;
    if seeks_footer {
        footer::drop_named(&mut rows, &mut findings).await;
    }
    odd_lines.note(&rows, &layout, &mut findings);
    if rows.width == 0 {
        return Err(Error::new("The table is empty."));
    }
    if rows.len() == 0 {
        findings.refuse(Error::at("header", "The table has a header but no rows."));
    }
    let is_text = matches!(input, Input::Text(_));
    let names = unique_names(&layout.names, rows.width);
    let (mut columns, mut surveyed) = guess_columns(&rows, &names, options, is_text).await;
    if seeks_footer && !layout.declares_roles() && footer::drop_sums(&mut rows, &columns, &mut findings) {
        drop(surveyed);
        (columns, surveyed) = guess_columns(&rows, &names, options, is_text).await;
    }
    let decimal = options.decimal.chosen().or(shared_mark(&columns));
    let skipped_lines = options.skipped_lines()?;
    Ok(Typed {
        layout,
        quoted_lines: false,
        names,
        rows,
        columns,
        surveyed: Some(surveyed).into(),
        decimal,
        skipped_lines,
        total_lines: Vec::new(),
        transposition: None,
        findings,
    })
}

/// In a text file, a number that lacks the chosen decimal mark counts as text. A grid is exempt, because a saved
/// map stores its numbers with decimal points, whatever mark its text cells have.
async fn guess_columns(
    rows: &Rows,
    names: &[String],
    options: &ReadOptions,
    is_text: bool,
) -> (Vec<Column>, Surveyed) {
    let chosen = options.decimal.chosen();
    let declared = declared_codes(&options.missing_codes, Some(rows));
    let look = async |strips_qualifiers: bool| {
        let blank =
            |at: usize| Column::new(chosen, chosen.is_some() && is_text, Codes::of_column(at, &declared));
        let mut columns: Vec<_> = (0..rows.width).map(blank).collect();
        columns.iter_mut().for_each(|column| column.strips_qualifiers = strips_qualifiers);
        find_units(rows, &mut columns);
        let surveyed = survey(rows, names, &mut columns).await;
        (columns, surveyed)
    };
    let (mut columns, mut surveyed) = look(false).await;
    if columns.iter().any(|column| column.qualified > 0) {
        // A large table's numbers should not be in memory twice.
        drop(surveyed);
        let stripped;
        (stripped, surveyed) = look(true).await;
        for (column, mut stripped) in columns.iter_mut().zip(stripped) {
            if column.gains_from_stripping(&stripped) {
                stripped.first_limit = column.first_limit;
                *column = stripped;
            }
        }
    }
    if chosen.is_none() {
        let shared = shared_mark(&columns);
        for column in &mut columns {
            column.decimal = if column.marks.any() { column.marks.only() } else { shared };
        }
    }
    (columns, surveyed)
}

fn shared_mark(columns: &[Column]) -> Option<Mark> {
    Marks::of(columns.iter().filter(|column| column.is_numeric())).only()
}

fn find_replacement_character(text: &str) -> Option<usize> {
    // This is the character's first byte in UTF-8.
    memchr::memchr_iter(0xef, text.as_bytes()).find(|&at| text[at..].starts_with(char::REPLACEMENT_CHARACTER))
}

/// Returns the text without its byte-order mark. Fails if the file is too large, or is not text.
pub fn checked_text<'a>(text: &'a str, findings: &mut Findings) -> Result<&'a str> {
    let text = text.trim_start_matches('\u{feff}');
    identify::check_size(text.len() as u64, MOST_BYTES, "A table")?;
    let head = &text.as_bytes()[..text.len().min(1000)];
    if 4 * head.iter().filter(|&&byte| byte == 0).count() > head.len() {
        let message =
            "This file is not text, or it is in another encoding, such as utf-16le. Choose its encoding.";
        return Err(Error::at("encoding", message));
    }
    // Digits are the same in every common encoding, so a table with garbled letters can still be used.
    if let Some(at) = find_replacement_character(text) {
        let line = 1 + text.as_bytes()[..at].iter().filter(|&&byte| byte == b'\n').count();
        findings.note(format!(
            "Some letters, from line {line}, could not be read and show as \u{fffd}. Choose the file's encoding, such as windows-1252."
        ));
    }
    Ok(text)
}
