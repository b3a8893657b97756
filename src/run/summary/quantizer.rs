//! The summary of a vector quantizer.

use super::ending::Ending;
use super::offers::Summary;
use crate::error::{counted, with_commas};
use crate::numeric::rounded;

/// More units are offered up to this number.
const MOST_UNITS: f64 = 1000.0;

pub(super) fn summary(ending: &Ending) -> Option<Summary> {
    let count = ending.run.map.model.centers.as_ref()?.rows();
    let error = rounded(ending.measure("quantization_error")?, 2);
    let dead = ending.measure("dead_units")? as usize;
    let item = ending.item();
    let idle = match dead {
        0 => String::new(),
        1 => format!(", and one unit wins no {item}"),
        _ => format!(", and {} units win no {item}", with_commas(dead)),
    };
    let mut summary = Summary::new(format!(
        "With {}, a {item} lies on average {error} from its nearest unit{idle}.",
        counted(count, "unit")
    ));
    let start = ending.word("start");
    if dead > 0 && start.is_some_and(|start| start != "spread") {
        summary.offer("Start on the data", "start=spread");
    }
    let units = ending.number("units")?;
    if 2.0 * units <= MOST_UNITS.min(ending.rows() as f64 / 2.0) {
        summary.offer("Use twice the units", format!("units={}", 2.0 * units));
    } else if units >= 4.0 {
        summary.offer("Use half the units", format!("units={}", (units / 2.0).floor()));
    }
    if start.is_some_and(|start| start != "outside") {
        summary.offer("Start outside the data", "start=outside");
    }
    ending.offer_comparison(&mut summary, [("neural-gas", "neural gas"), ("kmeans", "k-means")]);
    Some(summary)
}
