//! Tries each shape that a matrix of distances can have. An ordinary table fails every shape within its first rows.

use super::checks::{Verdict, judge};
use super::matrix::Distances;
use super::shape::{Alignment, OmittedRow, Shape};
use crate::error::{Error, Result};
use crate::numeric::task::work;
use crate::table::cell::{Cell, Mark};
use crate::table::columns::body::Input;
use crate::table::file::{Content, TableFile};
use crate::table::findings::Findings;
use crate::table::grid::Grid;
use crate::table::limits::{MOST_BYTES, MOST_COLUMNS};
use crate::table::options::{DistanceMatrix, ReadOptions};
use crate::table::split::records::{Delimiter, Record};

/// A title, a count of the items and a header can stand above the rows.
const MOST_LINES_ABOVE: usize = 3;

pub enum Recognized {
    Distances(Distances),
    /// An ordinary table, with what the user should know if it comes close to a matrix of distances.
    Table(Findings),
}

pub async fn recognize(file: &TableFile, options: &ReadOptions) -> Recognized {
    let mut near_miss = None;
    for separator in separators(file, options) {
        let Some(records) = records(file, separator).await else { continue };
        for shape in shapes(file, &records, separator) {
            match with_likelier_mark(shape, &records, options).await {
                Some(Verdict::Distances(distances)) => return Recognized::Distances(distances),
                verdict => near_miss = near_miss.or(verdict),
            }
        }
    }
    let mut findings = Findings::default();
    match near_miss {
        Some(Verdict::Incomplete(problem)) => findings.refuse(problem),
        Some(Verdict::Asymmetric(warning)) => findings.note(warning),
        _ => {}
    }
    Recognized::Table(findings)
}

/// Reads a matrix again by its recorded `shape`.
pub async fn read_as(file: &TableFile, shape: Shape) -> Result<Distances> {
    let records = records(file, shape.separator).await.unwrap_or_default();
    match read(shape, &records).await {
        Some(Verdict::Distances(distances)) => Ok(distances),
        _ => Err(Error::new("The map was trained on a distance matrix, and this table is not that matrix.")),
    }
}

fn separators(file: &TableFile, options: &ReadOptions) -> Vec<Delimiter> {
    match &file.content {
        _ if options.distance_matrix == DistanceMatrix::No => Vec::new(),
        Content::Grid(_) => vec![Delimiter::Tab],
        Content::Text(text) if text.len() > MOST_BYTES => Vec::new(),
        Content::Text(_) => options.separator.chosen().map_or(Delimiter::ALL.into(), |chosen| vec![chosen]),
    }
}

/// The lines that have content, or `None` if they are too many or too short to be a square or a triangle.
async fn records(file: &TableFile, separator: Delimiter) -> Option<Vec<Record>> {
    let input = match &file.content {
        Content::Text(text) => Input::Text(text.trim_start_matches('\u{feff}')),
        Content::Grid(grid) => Input::Grid(grid),
    };
    let mut records = Vec::new();
    let mut widest = 0;
    for record in input.records(separator) {
        work(200 + 12 * record.joined.len()).await;
        if record.comment || record.is_blank() {
            continue;
        }
        widest = widest.max(record.width);
        records.push(record);
        // Even the rows of a lower triangle grow by one cell with each line.
        if records.len() > widest + MOST_LINES_ABOVE + 1 || widest > MOST_COLUMNS + 2 {
            return None;
        }
    }
    Some(records)
}

/// The shapes in the order in which they are tried. Those that assume less come first.
fn shapes(file: &TableFile, records: &[Record], separator: Delimiter) -> Vec<Shape> {
    let ends_with_text =
        |record: &Record| record.entries().last().is_some_and(|last| last.cell() == Cell::Text);
    let has_labels = match &file.content {
        Content::Grid(Grid::Matrix(matrix)) => !matrix.labels.is_empty(),
        _ => records.iter().all(|record| record.width > 2 && ends_with_text(record)),
    };
    let mut shapes = Vec::new();
    for omitted_row in [OmittedRow::None, OmittedRow::First, OmittedRow::Last] {
        for lines_above in 0..=MOST_LINES_ABOVE {
            for has_names in [false, true] {
                let decimal = Mark::Point;
                let aligned = |alignment| Shape {
                    separator,
                    decimal,
                    lines_above,
                    has_names,
                    has_labels,
                    omitted_row,
                    alignment,
                };
                shapes.extend(Alignment::ALL.map(aligned));
            }
        }
    }
    shapes.retain(|shape| shape.alignment != Alignment::AroundDiagonal || separator == Delimiter::Spaces);
    shapes
}

/// A number such as 1,250 can be read with either decimal mark. The wrong mark makes some distances a thousand times
/// too large or too small, so the mark that gives the narrower range wins, and then the mark that gives smaller values.
async fn with_likelier_mark(shape: Shape, records: &[Record], options: &ReadOptions) -> Option<Verdict> {
    let with = async |decimal| read(Shape { decimal, ..shape }, records).await;
    if let Some(chosen) = options.decimal.chosen() {
        return with(chosen).await;
    }
    match (with(Mark::Point).await, with(Mark::Comma).await) {
        (Some(Verdict::Distances(point)), Some(Verdict::Distances(comma))) => {
            let [(point_ratio, point_largest), (comma_ratio, comma_largest)] = [&point, &comma].map(range);
            let is_tie = (comma_ratio / point_ratio - 1.0).abs() < 1e-9;
            let prefers_comma =
                if is_tie { comma_largest < point_largest } else { comma_ratio < point_ratio };
            Some(Verdict::Distances(if prefers_comma { comma } else { point }))
        }
        (_, Some(Verdict::Distances(comma))) => Some(Verdict::Distances(comma)),
        (point, comma) => point.or(comma),
    }
}

/// The ratio of the largest distance to the smallest positive one, and the largest distance.
fn range(distances: &Distances) -> (f64, f64) {
    let positive = || distances.values.values().iter().copied().filter(|&value| value > 0.0);
    let largest = positive().fold(0.0, f64::max);
    (largest / positive().fold(largest, f64::min), largest)
}

async fn read(shape: Shape, records: &[Record]) -> Option<Verdict> {
    let cells = shape.cells(records).await?;
    judge(shape, cells, shape.names(records)?, shape.labels(records)).await
}
