//! Chooses the separator and the header of new rows. A few rows often give too little evidence for either.

use super::matching::{Sources, sources};
use crate::error::Result;
use crate::note::Note;
use crate::table::cell::{Cell, Mark};
use crate::table::columns::Typed;
use crate::table::file::TableFile;
use crate::table::header::layout::Dialect;
use crate::table::header::one_number_or_two;
use crate::table::options::{Header, ReadOptions, Separator, Transpose};
use crate::table::reading::Reading;
use crate::table::split::records::Delimiter;

/// New rows, and what is known of the map that they are for.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub file: &'a TableFile,
    /// The names of the columns that the map learned from.
    pub features: &'a [String],
    pub training: Option<&'a Reading>,
    /// Whether the training table's separator and decimal marks count as evidence for those of the new rows.
    pub shares_notation: bool,
}

/// One way to cut the text into rows and columns.
pub struct Shape {
    pub typed: Typed,
    pub sources: Result<Sources>,
    /// Whether there is a column for each feature, and no column that should hold numbers is all text.
    fits: bool,
}

impl Shape {
    fn new(typed: Typed, request: Request) -> Self {
        let sources = match &typed.findings.problem {
            Some(problem) => Err(problem.clone()),
            None => sources(&typed, request.features, request.training),
        };
        let could_hold = |(&at, name): (&usize, &String)| {
            let has_numbers =
                typed.columns.get(at).is_none_or(|column| column.numbers > 0 || column.is_empty());
            has_numbers || request.training.is_some_and(|training| training.takes_words(name))
        };
        let fits = sources.as_ref().is_ok_and(|it| it.columns.iter().zip(request.features).all(could_hold));
        Self { typed, sources, fits }
    }

    fn fits_by_name(&self) -> bool {
        self.fits && self.sources.as_ref().is_ok_and(|sources| !sources.by_order)
    }

    /// Whether the file itself shows its separator. Commas and spaces are weak evidence, because they also
    /// occur inside numbers.
    fn shows_its_separator(&self) -> bool {
        let layout = &self.typed.layout;
        let could_be_in_a_number = matches!(layout.separator, Delimiter::Comma | Delimiter::Spaces);
        layout.dialect != Dialect::Delimited || layout.names.len() > 1 || !could_be_in_a_number
    }
}

pub async fn find(request: Request<'_>, options: &ReadOptions) -> Result<Shape> {
    // New rows for a table whose samples were its columns may come in either form.
    if request.training.is_some_and(|training| training.transposition.is_some())
        && let Ok(swapped) =
            with_header_settled(request, &ReadOptions { transpose: Transpose::Yes, ..options.clone() }).await
        && swapped.fits_by_name()
    {
        return Ok(swapped);
    }
    let guessed = with_header_settled(request, options).await?;
    if options.separator != Separator::Auto || guessed.fits_by_name() {
        return Ok(guessed);
    }
    let trained = request.training.map(|training| training.separator);
    // Any separator other than the comma leaves `1,5` in one piece.
    let unsplit = (request.features.len() == 1).then_some(Delimiter::Semicolon);
    let mut by_order = None;
    for separator in trained.into_iter().chain(unsplit) {
        let options = ReadOptions { separator: separator.into(), ..options.clone() };
        let Ok(other) = with_header_settled(request, &options).await else { continue };
        if other.fits_by_name() {
            return Ok(other);
        }
        if by_order.is_none() && other.fits {
            by_order = Some(other);
        }
    }
    let Some(other) = by_order.filter(|_| !guessed.shows_its_separator()) else { return Ok(guessed) };
    let splits_at_commas =
        guessed.typed.layout.separator == Delimiter::Comma && guessed.typed.rows.width == 2;
    if splits_at_commas && other.typed.rows.width == 1 && !trained_on_decimal_commas(request) {
        let is_settled =
            !guessed.fits && request.training.is_some_and(|training| training.columns.len() == 1);
        if !is_settled {
            return Err(one_number_or_two(other.typed.rows.line(0)));
        }
    }
    Ok(other)
}

fn trained_on_decimal_commas(request: Request) -> bool {
    let mut columns = request.features.iter().filter_map(|name| request.training?.column(name));
    columns.any(|column| column.decimal == Some(Mark::Comma))
}

async fn with_header_settled(request: Request<'_>, options: &ReadOptions) -> Result<Shape> {
    let guessed = Shape::new(Typed::read(request.file, options).await?, request);
    if options.header != Header::Auto || guessed.fits_by_name() {
        return Ok(guessed);
    }
    let Some(header) = likelier_header(&guessed.typed, request) else { return Ok(guessed) };
    let options = ReadOptions { header, ..options.clone() };
    let mut other = Shape::new(Typed::read(request.file, &options).await?, request);
    if header == Header::Yes {
        return Ok(other);
    }
    if !other.fits {
        return Ok(guessed);
    }
    let line = other.typed.rows.line(0);
    let note = Note::new(format!("Line {line} was read as a row."));
    other.typed.findings.note(note.with_fix("It names the columns", "header=yes"));
    Ok(other)
}

/// Uses the map's feature names to decide whether a first line of numbers is a header. Returns `None` if the
/// reader's guess stands.
fn likelier_header(typed: &Typed, request: Request) -> Option<Header> {
    let layout = &typed.layout;
    if layout.dialect != Dialect::Delimited || typed.rows.len() == 0 {
        return None;
    }
    if !layout.has_header() {
        let is_in_first_row = |name: &String| typed.rows.entries(0).any(|entry| entry.spells(name));
        return request.features.iter().all(is_in_first_row).then_some(Header::Yes);
    }
    let training = request.training?;
    let trained_under_numbers = request.features.iter().any(|name| Cell::of(name).is_number());
    // pandas writes 0, 1, 2 above columns that have lost their names.
    let from_pandas = layout.names.iter().enumerate().all(|(at, name)| name.parse() == Ok(at));
    let could_be_names = training.header && (trained_under_numbers || from_pandas);
    (layout.names_are_numbers && !could_be_names).then_some(Header::No)
}
