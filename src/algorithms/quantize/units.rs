//! The number of units in a quantizer, and its limits.

use crate::error::{Error, Result, with_commas};
use crate::lattice::MOST_WEIGHTS;
use crate::learner::Setup;
use crate::numeric::distinct::Distinct;
use crate::params::params;

params! {
    pub struct Units {
        /// The number of units. A growing method stops adding units when it has this many.
        units: usize = Auto("25, or half the rows if that is fewer", |facts, _| ((facts.rows / 2).clamp(2, 25) as f64).into()) => {
            label: "Units", label_suffices: true, symbol: "M", limits: (1.0, 5000.0), slider: Some((2.0, 400.0)), main: true, shared: true
        }
    }
}

/// Checks that the data allows the requested number of units. Returns that number, and the rows of the data's
/// distinct points.
pub async fn checked_units(setup: &Setup) -> Result<(usize, Vec<usize>)> {
    let units = Units::read(&setup.values).units;
    let dims = setup.data.dims();
    let distinct = Distinct::of(&setup.data.points).await.firsts;
    let most = distinct.len().min(MOST_WEIGHTS / dims);
    if units <= most {
        return Ok((units, distinct));
    }
    let cause = if most == distinct.len() {
        format!("there are only {} distinct points", with_commas(most))
    } else {
        format!("the limit for {dims}-dimensional data is {}", with_commas(most))
    };
    let error = Error::at("units", format!("You asked for {} units, but {cause}.", with_commas(units)));
    Err(error.with_fix(format!("Use {}", with_commas(most)), format!("units={most}")))
}
