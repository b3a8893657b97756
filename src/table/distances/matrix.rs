//! A matrix of distances that has been read, and the table of coordinates that stands in for it.

use super::shape::Shape;
use crate::error::{Result, counted, with_commas};
use crate::note::Note;
use crate::numeric::classical_scaling::{Coordinates, classical_scaling};
use crate::numeric::matrix::Matrix;
use crate::table::columns::Typed;
use crate::table::entry::Entry;
use crate::table::file::TableFile;
use crate::table::findings::Findings;
use crate::table::grid::Sheet;
use crate::table::limits::MOST_LABELS;
use crate::table::options::{Footer, Header, ReadOptions, Transpose};
use crate::table::roles::{self, Assigned};

/// The label and the changes of the fix that turns recognition off.
pub const AS_TABLE: (&str, &str) = ("Read it as an ordinary table", "distance_matrix=no");

pub struct Distances {
    pub shape: Shape,
    /// The distance between each two rows, in the file's unit.
    pub values: Matrix,
    pub(super) names: Vec<String>,
    /// A label for each row, or nothing.
    pub(super) labels: Vec<String>,
    /// What the user should know about the values.
    pub(super) notes: Vec<Note>,
}

impl Distances {
    /// A table with the name, the classical MDS coordinates and any label of each row. Of the `options`, only `skip`
    /// applies.
    pub async fn coordinates(&self, options: &ReadOptions) -> Result<Assigned> {
        let coordinates = classical_scaling(&self.values).await;
        let file = TableFile::of_sheet(self.sheet(&coordinates.points), String::new());
        let options = ReadOptions {
            header: Header::Yes,
            names_line: "1".into(),
            first_row: "2".into(),
            transpose: Transpose::No,
            footer: Footer::Keep,
            skip: options.skip.clone(),
            ..ReadOptions::default()
        };
        let mut typed = Typed::read(&file, &options).await?;
        typed.layout.first_lines.clear();
        typed.layout.separator = self.shape.separator;
        typed.decimal = Some(self.shape.decimal);
        let label_role = match self.labels.len() {
            0 => "",
            _ if typed.columns.last().is_some_and(|column| column.labels > MOST_LABELS) => "i",
            _ => "l",
        };
        let letters = format!("i{}{label_role}", "f".repeat(coordinates.points.cols()));
        let mut assigned = roles::choose(typed, &letters, None).await;
        assigned.typed.findings = Findings { notes: self.all_notes(&coordinates), problem: None };
        Ok(assigned)
    }

    fn sheet(&self, points: &Matrix) -> Sheet {
        let mut headings = vec!["name".to_string()];
        headings.extend((1..=points.cols()).map(|axis| format!("mds_{axis}")));
        headings.extend(self.labels.first().map(|_| "label".into()));
        let mut sheet = Sheet::default();
        for (column, heading) in headings.iter().enumerate() {
            sheet.push(0, column, Entry::Text(heading));
        }
        for (row, point) in points.iter().enumerate() {
            let name = [Entry::Text(&self.names[row])].into_iter();
            let label = self.labels.get(row).map(|label| Entry::Text(label));
            for (column, entry) in
                name.chain(point.iter().map(|&it| Entry::Number(it))).chain(label).enumerate()
            {
                sheet.push(row + 1, column, entry);
            }
        }
        sheet
    }

    fn all_notes(&self, Coordinates { points, kept_share }: &Coordinates) -> Vec<Note> {
        let recognized = Note::new(format!(
            "This is a distance matrix of {} items. MDS, Sammon mapping, CCA, Isomap, eigenmaps, Isotop, t-SNE and UMAP use \
             the distances directly. The other methods, and any quantizer, work on {} from classical MDS, keeping {:.1}% \
             of the squared distances.",
            with_commas(points.rows()),
            counted(points.cols(), "coordinate"),
            100.0 * kept_share
        ));
        [&[recognized.with_fix(AS_TABLE.0, AS_TABLE.1)], &self.notes[..]].concat()
    }
}
