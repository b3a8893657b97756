//! The map between a table's own units and the working space, where values are near 1 whatever
//! the units were.

use crate::error::{Error, Result, quoted};
use crate::numeric::matrix::Matrix;
use crate::numeric::order::sorted_by;
use crate::numeric::task::work;
use crate::params::{choices, params};
use serde::{Deserialize, Serialize};

choices! {
    pub enum Scale {
        Standard = "standard", "Equal variance";
        Range = "range", "Equal range";
        None = "none", "As they are";
    }
}

params! {
    pub struct Preparation {
        /// How the columns are weighed. Equal variance suits columns whose units differ.
        scale: Scale = Word("standard") => { label: "Column scaling" }
        /// The share of rows kept out of training, to score the density on unseen rows.
        holdout: f64 = Number(0.0) => { label: "Held-out share", limits: (0.0, 0.5) }
    }
}

/// own = offset + factor × working, column by column.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scaling {
    pub offsets: Vec<f64>,
    pub factors: Vec<f64>,
    /// Turns a working length into one between the weighed columns. A power of two, so that it is exact.
    pub zoom: f64,
}

impl Scaling {
    pub fn identity(dims: usize) -> Self {
        Self { offsets: vec![0.0; dims], factors: vec![1.0; dims], zoom: 1.0 }
    }

    pub async fn fit(
        values: &Matrix,
        scale: Scale,
        names: &[String],
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let columns = summarize(values).await;
        let unusable = |column: &Column| {
            column.low.abs().max(column.high.abs()) > 1e100 || (column.varies() && column.deviation < 1e-100)
        };
        if let Some(at) = columns.iter().position(unusable) {
            let name = quoted(&names[at]);
            return Err(Error::new(format!(
                "Column {name} is outside the scale of 1e-100 to 1e100. Change its unit."
            )));
        }
        let varying: Vec<usize> = (0..columns.len()).filter(|&at| columns[at].varies()).collect();
        let varying = sorted_by(&varying, |&at| columns[at].deviation);
        let Some(&widest) = varying.last() else {
            return Err(Error::new("All points are identical, so there is nothing to map."));
        };
        if scale == Scale::None
            && columns[widest].deviation > 100.0 * columns[varying[(varying.len() - 1) / 2]].deviation
        {
            let name = quoted(&names[widest]);
            notes.push(format!(
                "Column {name} dominates the distances. With scale=standard all columns weigh the same."
            ));
        }
        let weight = |column: &Column| match scale {
            Scale::Standard if column.varies() => column.deviation,
            Scale::Range if column.varies() => column.high - column.low,
            _ => 1.0,
        };
        let weighed = columns.iter().map(|column| column.deviation / weight(column));
        let zoom = power_of_two_near(weighed.map(|deviation| deviation * deviation).sum::<f64>().sqrt());
        // A round offset keeps whole numbers exact, and with them the ties between distances.
        let offset = |column: &Column| {
            if !column.varies() {
                return column.low;
            }
            let grain = power_of_two_near(column.deviation) / 16.0;
            (column.mean / grain).round() * grain
        };
        let factors = columns.iter().map(|column| weight(column) * zoom).collect();
        Ok(Self { offsets: columns.iter().map(offset).collect(), factors, zoom })
    }

    /// The logarithm of a working cell's volume in the data's own units.
    pub fn log_volume(&self) -> f64 {
        self.factors.iter().map(|&factor| libm::log(factor)).sum()
    }

    pub fn to_working(&self, point: &mut [f64]) {
        for ((value, offset), factor) in point.iter_mut().zip(&self.offsets).zip(&self.factors) {
            *value = (*value - offset) / factor;
        }
    }

    pub fn to_own(&self, point: &[f64]) -> Vec<f64> {
        point
            .iter()
            .zip(&self.offsets)
            .zip(&self.factors)
            .map(|((x, offset), factor)| offset + factor * x)
            .collect()
    }
}

fn power_of_two_near(value: f64) -> f64 {
    libm::scalbn(1.0, libm::ilogb(value * std::f64::consts::SQRT_2))
}

struct Column {
    low: f64,
    high: f64,
    mean: f64,
    /// With divisor n.
    deviation: f64,
}

impl Column {
    fn varies(&self) -> bool {
        self.high > self.low
    }
}

/// Welford's running mean and variance, which a large offset cannot cancel away.
async fn summarize(values: &Matrix) -> Vec<Column> {
    let start = |&value: &f64| Column { low: value, high: value, mean: value, deviation: 0.0 };
    let mut columns: Vec<Column> = values[0].iter().map(start).collect();
    for (seen, row) in values.iter().enumerate() {
        for (column, &value) in columns.iter_mut().zip(row) {
            let gap = value - column.mean;
            column.mean += gap / (seen + 1) as f64;
            column.deviation += gap * (value - column.mean);
            column.low = column.low.min(value);
            column.high = column.high.max(value);
        }
        work(12 * row.len()).await;
    }
    columns.iter_mut().for_each(|column| column.deviation = (column.deviation / values.rows() as f64).sqrt());
    columns
}
