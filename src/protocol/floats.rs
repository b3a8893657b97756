use crate::data::Dataset;
use crate::data::projection::project;
use crate::numeric::matrix::Matrix;
use serde::{Serialize, Serializer};

/// Numbers that reach JavaScript as one `Float32Array`. Indices are exact too, as they stay below 2^24.
#[derive(Default)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "Float32Array"))]
pub struct Floats(Vec<u8>);

impl Floats {
    pub fn of(values: &[f64]) -> Self {
        values.iter().copied().collect()
    }

    pub fn indices(indices: &[usize]) -> Self {
        indices.iter().map(|&index| index as f64).collect()
    }

    /// Projects the points onto the stage, and lists x, y and z of each.
    pub fn projected(data: &Dataset, points: &Matrix) -> Self {
        points.iter().flat_map(|point| project(data, point)).collect()
    }
}

impl Extend<f64> for Floats {
    fn extend<I: IntoIterator<Item = f64>>(&mut self, values: I) {
        for value in values {
            self.0.extend((value as f32).to_le_bytes());
        }
    }
}

impl FromIterator<f64> for Floats {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut floats = Self::default();
        floats.extend(values);
        floats
    }
}

/// Serializes as bytes, which reach JavaScript in one copy. www/engine/host/jobs.ts views them as floats.
impl Serialize for Floats {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}
