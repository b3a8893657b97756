//! One memory budget for all the runs of a figure. The limits on single runs would allow a sweep twelve times
//! as much.

use crate::data::Dataset;
use crate::error::{Error, Result, with_commas};
use crate::preset::Preset;

const MEGABYTE: f64 = 1e6;
/// The budget for the runs themselves. Their timelines share a separate budget.
const BUDGET: f64 = 400.0 * MEGABYTE;

/// Refuses a comparison or sweep whose runs would not fit. `data` is that of the preset's own run.
pub fn check_group(preset: &Preset, data: &Dataset) -> Result<()> {
    let runs = preset.shown_runs()?;
    let needed: f64 = runs.iter().map(|run| bytes(&run.preset, data)).sum();
    if needed <= BUDGET {
        return Ok(());
    }
    let [needed, budget] = [needed, BUDGET].map(|bytes| with_commas((bytes / MEGABYTE).ceil() as usize));
    let error = Error::new(format!(
        "These {} runs would take about {needed} MB together, and a figure may take {budget} MB. \
         Show fewer runs, or make them smaller.",
        runs.len()
    ));
    Err(match preset.sweep() {
        Some(_) => error.with_fix("Run without the sweep", "sweep="),
        None => error,
    })
}

/// Estimates the memory of one run, including the page's copies of its points and units. The factors come
/// from the measured peak memory of single runs.
fn bytes(preset: &Preset, data: &Dataset) -> f64 {
    let number = |key: &str| preset.values.get(key).map(|value| value.number());
    let capabilities = preset.algorithm.capabilities;
    let dims = data.dims() as f64;
    let rows = number("samples").unwrap_or(data.points.rows() as f64);
    // Runs on the same table share its rows.
    let per_row = if data.distribution().is_some() { 16.0 * dims + 80.0 } else { 80.0 };
    let lattice = number("rows").zip(number("cols")).map(|(rows, cols)| rows * cols);
    let units = lattice.or(number("units")).filter(|_| capabilities.has_units(&preset.values));
    let per_unit = 40.0 * dims + 300.0;
    let learned_from = units.filter(|_| capabilities.embeds()).unwrap_or(rows);
    rows * per_row
        + units.unwrap_or(0.0) * per_unit
        + (capabilities.working_memory)(learned_from as usize) as f64
}

#[cfg(test)]
mod tests {
    use super::check_group;
    use crate::testing::open;

    #[test]
    fn large_runs_fit_alone_or_in_pairs_but_not_by_the_dozen() {
        let check = |preset: &str| {
            let run = open(preset);
            check_group(&run.preset, &run.data)
        };
        let dozen = "sweep=seed:1,2,3,4,5,6,7,8,9,10,11,12";
        for large in [
            "algorithm=lle&data=swiss-roll&samples=30000",
            "algorithm=isotop&data=swiss-roll&samples=5000",
            "algorithm=som&data=digits&rows=170&cols=170&steps=10",
        ] {
            assert_eq!(check(large), Ok(()));
            assert_eq!(check(&format!("{large}&b.seed=2")), Ok(()));
            assert!(check(&format!("{large}&{dozen}")).unwrap_err().message.contains("400 MB"));
        }
        for algorithm in crate::algorithms::all() {
            assert_eq!(check(&format!("algorithm={}&data=two-classes&{dozen}", algorithm.id)), Ok(()));
        }
    }
}
