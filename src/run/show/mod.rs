//! What crosses to the page: plain copies, in the stage's coordinates.
//! A [`scene::Scene`] is sent once per run, a [`frame::Frame`] per animation frame, and an
//! [`answer::Answer`] when a view asks for one.

pub mod answer;
pub mod frame;
pub mod scene;
mod terms;

use super::projection::project;
use crate::data::Dataset;
use crate::numeric::matrix::Matrix;
use serde::{Serialize, Serializer};

/// How many points of a moving distribution a frame shows.
const MOVING_POINTS: usize = 2000;

/// Numbers that reach JavaScript as one `Float32Array`. Indices fit too, being below 2^24.
#[derive(Default)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "Float32Array"))]
pub struct Floats(Vec<u8>);

impl Floats {
    fn push(&mut self, value: f64) {
        self.0.extend((value as f32).to_le_bytes());
    }

    fn of(values: &[f64]) -> Self {
        let mut floats = Self::default();
        values.iter().for_each(|&value| floats.push(value));
        floats
    }

    fn indices(indices: &[usize]) -> Self {
        let mut floats = Self::default();
        indices.iter().for_each(|&index| floats.push(index as f64));
        floats
    }

    /// x, y and z of each point.
    fn projected(data: &Dataset, points: &Matrix) -> Self {
        let mut floats = Self::default();
        points.iter().flat_map(|point| project(data, point)).for_each(|value| floats.push(value));
        floats
    }
}

/// As bytes, which cross in one copy. www/engine/core.ts views them as floats.
impl Serialize for Floats {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use crate::{data::table, error, numeric::task, params, parts::lattice, run};
    use ts_rs::TS;

    #[test]
    fn the_page_has_the_current_types() {
        macro_rules! declare {
            ($($type:ty),*) => { [$(format!("export {}\n", <$type>::decl())),*].concat() };
        }
        use super::{answer::*, frame::*, scene::*};
        let types = declare!(
            super::Floats,
            error::Error,
            error::Fix,
            task::Busy,
            params::Value,
            params::Choice,
            params::Kind,
            lattice::Shape,
            lattice::Lattice,
            run::declared::Section,
            run::catalog::Parameter,
            run::catalog::Entry,
            run::catalog::Catalog,
            run::outcome::Outcome,
            run::table1::Row,
            run::table1::Score,
            table::Format,
            table::Preview,
            table::ColumnPreview,
            table::Role,
            run::saved::SavedMap,
            Axis,
            Scene,
            Description,
            Relative,
            Frame,
            Curve,
            Move,
            Answer,
            Measure,
            Plane
        );
        let head = "// Written from the Rust types by `UPDATE=1 cargo test`.\n\n";
        crate::testing::assert_file(
            "www/engine/types.ts",
            &format!("{head}{}", types.replace("bigint", "number")),
        );
    }
}
