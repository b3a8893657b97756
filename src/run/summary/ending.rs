//! What the summaries of all families of methods read from a finished run.

use super::offers::Summary;
use crate::model::Measure;
use crate::params::Value;
use crate::run::snapshot::Snapshot;

/// With more rows than this, a second run would keep the user waiting, so no comparison is offered.
const MOST_ROWS_TO_COMPARE: usize = 20_000;

/// A finished run with its measures.
pub(super) struct Ending<'a> {
    pub run: &'a Snapshot,
    pub measures: Vec<Measure>,
}

impl Ending<'_> {
    pub fn measure(&self, key: &str) -> Option<f64> {
        self.measures.iter().find(|it| it.key == key).map(|it| it.value)
    }

    /// The value that a key had at the end of the run, if the method has that key and the key applies.
    pub fn setting(&self, key: &str) -> Option<&Value> {
        let Snapshot { preset, values, .. } = self.run;
        let applies = preset.declared().iter().any(|it| it.key == key && it.applies(values));
        values.get(key).filter(|_| applies)
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        self.setting(key).map(Value::number)
    }

    pub fn word(&self, key: &str) -> Option<&str> {
        self.setting(key).map(Value::word)
    }

    pub fn rows(&self) -> usize {
        self.run.map.data.points.rows()
    }

    /// The word for one item of the data.
    pub fn item(&self) -> &'static str {
        if self.run.map.data.table().is_some() { "row" } else { "point" }
    }

    /// Offers to train the first of the two `methods` beside this run, or the second if this run is the first.
    pub fn offer_comparison(&self, summary: &mut Summary, methods: [(&str, &str); 2]) {
        let (id, name) = methods[usize::from(methods[0].0 == self.run.preset.algorithm.id)];
        if self.rows() <= MOST_ROWS_TO_COMPARE {
            summary.offer(format!("Compare with {name}"), format!("b.algorithm={id}"));
        }
    }
}
