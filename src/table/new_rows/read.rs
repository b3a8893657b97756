//! Turns new rows into the map's features, or into a question that the user can answer.

use super::marks;
use super::matching::Sources;
use super::shape::{self, Request, Shape};
use crate::error::{Error, Fix, Result, quoted};
use crate::note::Note;
use crate::numeric::matrix::Matrix;
use crate::table::columns::Typed;
use crate::table::columns::column::Column;
use crate::table::columns::names::unique_names;
use crate::table::features::coding::Coding;
use crate::table::features::doubts::doubts;
use crate::table::features::numbers::{Numbers, numbers};
use crate::table::features::tally::tally;
use crate::table::file::{TableFile, was_text};
use crate::table::options::{Decimal, Header, Missing, ReadOptions, Separator, Transpose};
use crate::table::reader::Table;
use crate::table::reading::Reading;
use crate::table::roles::Assigned;
use crate::table::roles::checks::{EmptyFeature, check_numbers};
use crate::table::roles::role::{Chosen, Role};

pub struct NewRows {
    pub table: Table,
    /// The values in the table's own units, in the order of the map's features. A missing value is NaN.
    pub values: Matrix,
    /// How the caller should handle the missing values.
    pub missing: Missing,
    /// The index of each row in `values`, or `None` for a row that was left out.
    pub order: Vec<Option<usize>>,
    pub notes: Vec<Note>,
}

impl NewRows {
    /// For each choice, `options` come first, then the evidence in the file, and then the `training` table's
    /// reading. The `columns` option is not used. The fixes of an error set only `decimal`, `separator`,
    /// `header` and `missing`.
    pub async fn read(
        file: &TableFile,
        features: &[String],
        training: Option<&Reading>,
        options: &ReadOptions,
    ) -> Result<Self> {
        if training.is_some_and(|training| training.distance_matrix.is_some()) {
            return Err(Error::new(
                "This map was trained on a distance matrix, so it has no columns by which to place new rows. Add the new \
                 items to the matrix, and train again.",
            ));
        }
        // A workbook or a matrix has no separator or decimal mark, so it neither follows those of another
        // table nor sets them.
        let shares_notation = was_text(&file.encoding) && training.is_some_and(Reading::was_text);
        let mut columns = features.to_vec();
        let mut options = ReadOptions { transpose: Transpose::No, ..options.clone() };
        if let Some(training) = training {
            columns = training.learned_columns().map(|column| column.name.clone()).collect();
            options.missing = options.missing.or(Some(training.missing));
        }
        let request = Request { file, features: &columns, training, shares_notation };
        match attempt(request, &options).await {
            Ok(rows) => Ok(rows),
            Err(error) => Err(with_working_fixes(error, request, &options).await),
        }
    }
}

async fn attempt(request: Request<'_>, options: &ReadOptions) -> Result<NewRows> {
    let Shape { mut typed, sources, .. } = shape::find(request, options).await?;
    let Sources { columns: sources, by_order } = sources?;
    widen(&mut typed, sources.iter().max().map_or(0, |last| last + 1));
    if let Some(training) = request.training {
        if request.shares_notation && options.decimal == Decimal::Auto {
            marks::settle(&mut typed, &sources, request.features, training);
        }
        if request.shares_notation && options.separator == Separator::Auto {
            note_separator(&mut typed, training);
        }
        note_units(&mut typed, &sources, request.features, training);
    }
    let assigned = check_numbers(assign(typed, &sources, request.training), EmptyFeature::Allowed);
    let missing = options.missing.unwrap_or(Missing::Drop);
    let means = if request.training.is_some() { "the training table's means" } else { "the data's means" };
    let Numbers { values, kept, mut notes } = numbers(&assigned, &sources, missing, means).await?;
    let mut tallies = tally(&values, &kept, &assigned.sources(&sources)).await;
    tallies.retain(|it| it.count > 0 && assigned.codings[it.source] == Coding::Numbers);
    notes.extend(doubts(&assigned, &tallies, ""));
    if by_order {
        notes.push(Note::new("The columns were matched to the map's by their order, not by name."));
    }
    for note in &mut notes {
        note.fixes.retain(|fix| answered(options, fix).is_some());
    }
    let mut order = vec![None; assigned.typed.rows.len()];
    for (at, &row) in kept.iter().enumerate() {
        order[row] = Some(at);
    }
    Ok(NewRows { table: Table::new(assigned, options), values, missing, order, notes })
}

/// Makes the columns in `sources` features, each coded like the matching column of the training table.
fn assign(mut typed: Typed, sources: &[usize], training: Option<&Reading>) -> Assigned {
    let mut roles = vec![Role::Ignored; typed.names.len()];
    let mut codings = vec![Coding::Numbers; typed.names.len()];
    for &at in sources {
        roles[at] = Role::Feature;
    }
    for (&at, trained) in sources.iter().zip(training.into_iter().flat_map(Reading::learned_columns)) {
        codings[at] = trained.coding.clone();
        typed.columns[at].codes = trained.missing_codes.clone();
        // A wild value cannot spoil a map that is already trained. Its row is placed, and marked as unusual.
        typed.columns[at].codes.limits = [None; 2];
    }
    Assigned { typed, chosen: Chosen::all(&roles), roles, codings }
}

/// Adds any last columns that every row leaves empty, up to `width`.
fn widen(typed: &mut Typed, width: usize) {
    if width > typed.rows.width {
        let mut empty = Column::default();
        empty.missing = typed.rows.len();
        typed.columns.resize(width, empty);
        typed.names = unique_names(&typed.layout.names, width);
        typed.rows.width = width;
    }
}

fn note_separator(typed: &mut Typed, training: &Reading) {
    if training.columns.len() > 1
        && let Some(separator) = marks::differing_separator(typed, training)
    {
        let format = separator.format().to_lowercase();
        typed.findings.note(format!("Unlike the training table, the new rows are {format}."));
    }
}

fn note_units(typed: &mut Typed, sources: &[usize], features: &[String], training: &Reading) {
    for (&at, name) in sources.iter().zip(features) {
        let unit = &typed.columns[at].unit;
        let trained = training.column(name).map_or("", |column| &column.unit);
        if !unit.is_empty() && !trained.is_empty() && unit != trained {
            typed.findings.note(format!(
                "Column {} is in {}, but the training table's was in {}. The numbers were not converted.",
                quoted(&typed.names[at]),
                quoted(unit),
                quoted(trained)
            ));
        }
    }
}

struct Answer {
    fix: Fix,
    options: ReadOptions,
}

/// The options after `fix` is applied, or `None` if the fix does not apply to new rows.
fn answered(options: &ReadOptions, fix: &Fix) -> Option<ReadOptions> {
    let mut options = options.clone();
    let (key, word) = fix.changes.split_once('=')?;
    options.answer(key, word).ok()?;
    Some(options)
}

/// The fixes to try: those of the error that apply to new rows, and undoing any option that may have caused
/// the error.
fn answers(error: &Error, options: &ReadOptions) -> Vec<Answer> {
    let mut offered = error.clone();
    if error.key.as_deref() == Some("header") {
        offered = offered.with_fix("The first line is a row", "header=no");
    } else if options.header != Header::Auto {
        offered = offered.with_fix("Detect the header", "header=auto");
    }
    if options.separator != Separator::Auto {
        offered = offered.with_fix("Detect the separator", "separator=auto");
    }
    if options.decimal != Decimal::Auto {
        offered = offered.with_fix("Detect the decimal mark", "decimal=auto");
    }
    let answer = |fix: Fix| Some(Answer { options: answered(options, &fix)?, fix });
    offered.fixes.into_iter().filter_map(answer).collect()
}

/// Keeps only the fixes with which the rows can be read, or which lead to a further question about their
/// values.
async fn with_working_fixes(error: Error, request: Request<'_>, options: &ReadOptions) -> Error {
    let mut fixes = Vec::new();
    for answer in answers(&error, options) {
        let works = match attempt(request, &answer.options).await {
            Ok(_) => true,
            Err(next) if next.key == error.key => false,
            Err(next) if next.key.as_deref() == Some("missing") => {
                attempt(request, &ReadOptions { missing: Some(Missing::Mean), ..answer.options })
                    .await
                    .is_ok()
            }
            Err(next) => next.key.as_deref() == Some("decimal"),
        };
        if works {
            fixes.push(answer.fix);
        }
    }
    Error { key: error.key.filter(|key| key != "columns"), fixes, ..error }
}
