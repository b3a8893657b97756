//! Table 1 of Van Hulle (2002), recomputed: density errors on the product distribution.
//! docs/reproduction.md explains the readings.

use super::source::Source;
use super::trainer::Trainer;
use crate::analysis::Effort;
use crate::analysis::density::{self, Benchmark, Judge};
use crate::data::Dataset;
use crate::error::{Error, Result};
use crate::map::TrainedMap;
use crate::parts::mixture::Mixture;
use crate::preset::Preset;
use serde::Serialize;

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Table1Row"))]
pub struct Row {
    pub id: &'static str,
    pub label: &'static str,
    pub group: &'static str,
    pub paper_mse: Option<f64>,
    pub paper_radius: Option<f64>,
    pub note: &'static str,
    /// Without a seed. A plain kernel density estimate is not a run, and has none.
    pub preset: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Table1Score"))]
pub struct Score {
    pub mse: f64,
    /// Per held-out point.
    pub log_likelihood: f64,
    /// The common radius, where one was worked out.
    pub radius: Option<f64>,
}

const PAPER: &str = "The paper's rows";
const SCALE_FREE: &str = "LDE in scale-free form";
const BEYOND: &str = "Beyond the paper";

const DATA: &str = "data=product";
const POINTS: &str = "samples=20000";
const ONLINE: &str = "start=random&steps=1000000&width=5&cooling=10&rate_decay=0";
const LDE: &str = "algorithm=lde&rate=0.01&radius_rate=0.001&rho=0.4";
const PRINTED: &str = "rule=printed&radius=1&radius_start=random";
const FIXED: &str = "radii=fixed&radius=0.195";
/// After 150 epochs the error has all but stopped falling.
const BATCH: &str = "samples=10000&start=random&steps=150&width=0.5&cooling=0&beta=100&anneal=no";
const OURS: &str = "algorithm=lde&start=pca&winner=euclidean";

/// Group, id, label, the paper's error and radius (0 for none), note, and the parts of the preset.
type Entry = (&'static str, &'static str, &'static str, f64, f64, &'static str, &'static [&'static str]);

#[rustfmt::skip]
const ENTRIES: &[Entry] = &[
    (PAPER, "lde-printed", "LDE, as printed", 0.0623, 0.0, "The step grows as the radii shrink, until the lattice scrambles.", &[LDE, ONLINE, PRINTED]),
    (PAPER, "lde-euclidean-printed", "LDE, nearest center, as printed", 0.0677, 0.0, "The same rule, with the Euclidean winner.", &[LDE, ONLINE, PRINTED, "winner=euclidean"]),
    (PAPER, "lde-fixed-printed", "LDE, fixed radii, as printed", 0.0978, 0.195, "Trained and scored at the paper's radius.", &[LDE, ONLINE, FIXED, "rule=printed"]),
    (PAPER, "kmer", "kMER", 0.0671, 0.0, "The center rule is our reading.", &["algorithm=kmer&rate=0.001&overlap=1&density_scale=2&radius=0.1", ONLINE]),
    (PAPER, "somn", "Yin and Allinson", 0.0716, 0.0, "The rule is our reading, chosen among three for its match.", &["algorithm=somn&rate=0.01&radius=1", ONLINE]),
    (PAPER, "stvq", "STVQ", 0.0748, 0.0905, "At the best common radius.", &["algorithm=stvq", BATCH]),
    (PAPER, "ssom", "Soft-SOM", 0.0728, 0.0925, "At the best common radius.", &["algorithm=ssom", BATCH]),
    (PAPER, "som", "SOM, at the paper's radius", 0.121, 0.15, "The paper calls this radius optimal.", &["algorithm=som&rate=0.015&common_radius=0.15", ONLINE]),
    (SCALE_FREE, "lde", "LDE", 0.0623, 0.0, "The paper's rates and schedule, with equal starting radii.", &[LDE, ONLINE, "radius=0.8"]),
    (SCALE_FREE, "lde-euclidean", "LDE, nearest center", 0.0677, 0.0, "The same, with the Euclidean winner.", &[LDE, ONLINE, "radius=0.8&winner=euclidean"]),
    (SCALE_FREE, "lde-fixed", "LDE, fixed radii", 0.0978, 0.195, "Trained and scored at the paper's radius.", &[LDE, ONLINE, FIXED]),
    (BEYOND, "som-best", "SOM, at the best radius", 0.0, 0.0, "The paper's SOM, with the radius searched for.", &["algorithm=som&rate=0.015", ONLINE]),
    (BEYOND, "lde-default", "LDE, our schedule", 0.0, 0.0, "Nearest center, a principal start and 200,000 samples.", &[OURS]),
    (BEYOND, "refit-weights", "LDE, weights refitted", 0.0, 0.0, "That map, with mixing weights fitted to 20,000 points.", &[OURS, POINTS, "refit=weights"]),
    (BEYOND, "refit-radii", "LDE, weights and radii refitted", 0.0, 0.0, "The same, with the radii fitted too.", &[OURS, POINTS, "refit=radii"]),
    (BEYOND, SCOTT, "Kernel density estimate, Scott's rule", 0.0, 0.0, "A kernel on each of the 20,000 points.", &[]),
    (BEYOND, "kde-best", "Kernel density estimate, best radius", 0.0, 0.0, "Its radius is tuned on the true density, which a user would not have.", &[]),
];
const SCOTT: &str = "kde-scott";

pub fn rows() -> Vec<Row> {
    let given = |value: f64| (value > 0.0).then_some(value);
    let row = |&(group, id, label, mse, radius, note, parts): &Entry| {
        let preset = (!parts.is_empty()).then(|| format!("{}&{DATA}&rows=24&cols=24", parts.join("&")));
        Row { id, label, group, paper_mse: given(mse), paper_radius: given(radius), note, preset }
    };
    ENTRIES.iter().map(row).collect()
}

/// Trains one of the [`rows`] and scores it. The result equals that of its preset with this seed.
pub async fn score(row: usize, seed: u64) -> Result<Score> {
    let row = rows().into_iter().nth(row).ok_or_else(|| Error::new("Table 1 has no such row."))?;
    let preset =
        Preset::parse(&format!("{}&seed={seed}", row.preset.clone().unwrap_or(format!("{DATA}&{POINTS}"))))?;
    let data = Source::default().load(&preset).await?;
    if row.preset.is_none() {
        return kernel_estimate(&data, row.id == SCOTT).await;
    }
    let preset = preset.completed(data.facts())?;
    let mut trainer = Trainer::start(&preset, data.clone()).await?;
    trainer.run_to(&[], u64::MAX, "Training").await;
    let map = TrainedMap::new(data, trainer.model(), trainer.step(), &preset.values);
    let measures = density::measures(&map, Effort::Full).await;
    // The refitted measures come last.
    let value = |key: &str| measures.iter().rfind(|it| it.key.ends_with(key)).map(|it| it.value);
    Ok(Score {
        mse: value("mse").ok_or_else(unscored)?,
        log_likelihood: value("held_out_log_likelihood").ok_or_else(unscored)?,
        radius: value("best_radius"),
    })
}

fn unscored() -> Error {
    Error::new("This row of Table 1 has no density to score.")
}

async fn kernel_estimate(data: &Dataset, by_scott: bool) -> Result<Score> {
    let benchmark = Benchmark::of(data).await.ok_or_else(unscored)?;
    let count = data.points.rows();
    let radius = match by_scott {
        // The deviation per axis, times M^(-1 / (d + 4)).
        true => data.spread / 2f64.sqrt() * libm::pow(count as f64, -1.0 / 6.0),
        false => Judge::Error(&benchmark).best(&data.points, data.spread).await,
    };
    let mixture = Mixture::even(data.points.clone(), vec![radius; count]);
    let (mse, log_likelihood) =
        (benchmark.error(&mixture).await, mixture.log_likelihood(&data.held_out).await);
    Ok(Score { mse, log_likelihood, radius: Some(radius) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::task::finish;
    use crate::testing::trained;

    fn scored(id: &str) -> Score {
        finish(score(rows().iter().position(|row| row.id == id).unwrap(), 1)).unwrap()
    }

    /// The ranges come from separate implementations in C and NumPy, with other random numbers.
    fn assert_errors(expected: &[(&str, f64, f64)]) {
        for &(id, low, high) in expected {
            let Score { mse, radius, .. } = scored(id);
            assert!((low..high).contains(&mse), "{id}: {mse}");
            assert!(id != "stvq" || (0.083..0.097).contains(&radius.unwrap()));
        }
    }

    #[test]
    fn four_rows_come_out_as_in_the_paper() {
        assert_errors(&[
            ("stvq", 0.070, 0.082),
            ("ssom", 0.070, 0.080),
            ("som", 0.115, 0.127),
            ("somn", 0.05, 0.09),
        ]);
    }

    #[test]
    fn lde_as_printed_does_worse_than_in_the_paper() {
        assert_errors(&[
            ("lde-printed", 0.2, 1e3),
            ("lde-euclidean-printed", 0.17, 0.6),
            ("lde-fixed-printed", 0.14, 0.15),
        ]);
    }

    #[test]
    fn scale_free_lde_and_kmer_do_better_unless_the_radii_are_fixed() {
        assert_errors(&[
            ("lde", 0.018, 0.05),
            ("lde-euclidean", 0.018, 0.032),
            ("kmer", 0.024, 0.045),
            ("lde-fixed", 0.13, 0.145),
        ]);
    }

    #[test]
    fn a_refit_comes_close_to_a_tuned_kernel_density_estimate() {
        assert_errors(&[
            ("refit-weights", 0.011, 0.018),
            ("kde-best", 0.009, 0.013),
            ("kde-scott", 0.077, 0.081),
            ("som-best", 0.06, 0.076),
        ]);
    }

    #[test]
    fn a_row_opens_as_a_run_with_the_same_score() {
        let row = rows().into_iter().find(|row| row.id == "refit-radii").unwrap();
        let (measures, score) = (trained(&row.preset.unwrap()).measures, scored(row.id));
        assert_eq!(measures["refit_mse"], score.mse);
        assert_eq!(measures["refit_held_out_log_likelihood"], score.log_likelihood);
    }
}
