//! A trained map: the value that analyses, pictures, exports and saved files are made from. Code that takes a
//! trained map cannot train it.

pub mod merge_tree;
pub mod options;
pub mod usual;

use crate::data::Dataset;
use crate::embedding::merged::Merged;
use crate::map::merge_tree::MergeTree;
use crate::model::{Measure, Model};
use crate::numeric::matrix::Matrix;
use crate::numeric::mixture::Mixture;
use crate::numeric::packed::Match;
use crate::params::Values;
use options::{Cut, Options};
use std::cell::OnceCell;
use std::rc::Rc;
use usual::Usual;

/// The state of a run at one step. The map does not change while the run goes on.
#[derive(Clone)]
pub struct TrainedMap {
    pub data: Rc<Dataset>,
    pub model: Rc<Model>,
    pub step: u64,
    /// Where the user's pointer was at that step, for a distribution that follows it.
    pub pointer: [f64; 2],
    pub seed: u64,
    pub options: Options,
    pub cut: Cut,
    pub analyses: Rc<Analyses>,
}

/// A cache of the analyses that need the rows. A saved map stores these results, and so can be used without
/// its table.
#[derive(Default)]
pub struct Analyses {
    pub measures: OnceCell<Vec<Measure>>,
    pub density: OnceCell<Option<Mixture>>,
    pub labeling: OnceCell<Option<Labeling>>,
    pub merge_tree: OnceCell<Option<Rc<MergeTree>>>,
    pub usual: OnceCell<Option<Usual>>,
    /// The two nearest units of each training point. This result is not saved.
    pub winners: OnceCell<Rc<Vec<[Match; 2]>>>,
    /// The height of each unit for hill-climbing. This result is not saved.
    pub heights: OnceCell<Vec<f64>>,
    /// The distinct rows of a saved embedding, whose model does not store them.
    pub merged: OnceCell<Rc<Merged>>,
}

/// What a map uses to predict the label of a new row.
#[derive(Clone)]
pub enum Labeling {
    /// The commonest class among each unit's rows.
    Units(Vec<Option<usize>>),
    /// The mean of each class's rows.
    ClassMeans(Vec<Option<Vec<f64>>>),
    /// The map embeds the rows themselves, so a new row takes the label of its neighbors.
    Rows,
}

impl TrainedMap {
    /// The `values` must come from a preset whose defaults are filled in.
    pub fn new(data: Rc<Dataset>, model: Model, step: u64, pointer: [f64; 2], values: &Values) -> Self {
        Self {
            data,
            model: Rc::new(model),
            step,
            pointer,
            seed: values.number("seed") as u64,
            options: Options::read(&values.or_defaults(Options::TABLE)),
            cut: Cut::read(&values.or_defaults(Cut::TABLE)),
            analyses: Rc::default(),
        }
    }

    /// At most `most` of the training points. If the data moves, they are where it was at the map's step.
    pub fn points(&self, most: usize) -> Matrix {
        self.data.points_at(self.step, self.pointer, most)
    }

    /// The centers in the data's own units.
    pub fn own_centers(&self) -> Option<Vec<Vec<f64>>> {
        Some(self.model.centers.as_ref()?.iter().map(|center| self.data.scaling.to_own(center)).collect())
    }

    /// Applies the analysis options in `values`, and drops the cached analyses that the change makes stale.
    pub fn set_options(&mut self, values: &Values) {
        let options = Options::read(&values.or_defaults(Options::TABLE));
        let density_of = |options: &Options| (options.common_radius, options.refit);
        if density_of(&options) != density_of(&self.options) && self.data.has_rows() {
            self.analyses = Rc::default();
        }
        self.options = options;
        self.cut = Cut::read(&values.or_defaults(Cut::TABLE));
    }
}

/// Returns the value in `cell`. If the cell is empty, this runs `analysis` and stores its result there first.
pub async fn cached<T: Clone>(cell: &OnceCell<T>, analysis: impl Future<Output = T>) -> T {
    if let Some(known) = cell.get() {
        return known.clone();
    }
    let result = analysis.await;
    cell.get_or_init(|| result).clone()
}
