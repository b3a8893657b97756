//! Recomputes Table 1 of Van Hulle (2002), which compares density errors on the product distribution.
//! docs/reproduction.md explains how we interpret the details that the paper leaves open.

use super::source::Source;
use super::trainer::Trainer;
use crate::analysis::Effort;
use crate::analysis::density::{self, Benchmark, Judge};
use crate::data::Dataset;
use crate::error::{Error, Result};
use crate::numeric::mixture::Mixture;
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
    /// The row's preset, without a seed. It is `None` for a plain kernel density estimate, which is not a
    /// run.
    pub preset: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Table1Score"))]
pub struct Score {
    pub mse: f64,
    /// The mean log-likelihood of a held-out point.
    pub log_likelihood: f64,
    /// The radius that all kernels share, if the row computes one.
    pub radius: Option<f64>,
}

const PAPER: &str = "The paper's rows";
const SCALE_FREE: &str = "LDE in scale-free form";
const BEYOND: &str = "Beyond the paper";

const DATA: &str = "data=product";
const POINTS: &str = "samples=20000";
const ONLINE: &str = "start=random&steps=1000000&width=5&cooling=10&rate_decay=0";
const LDE: &str = "algorithm=lde&rate=0.01&radius_rate=0.001&rho=0.4&density_scale=1";
const PRINTED: &str = "rule=printed&radius=1&radius_start=random";
const FIXED: &str = "radii=fixed&radius=0.195";
/// After 150 epochs, the error has almost stopped falling.
const BATCH: &str = "samples=10000&start=random&steps=150&width=0.5&cooling=0&beta=100&anneal=no";
const TUNED: &str = "algorithm=lde&start=pca&cooling=10&rate=0.05&rate_decay=0&rho=0.4&density_scale=1";

/// The section's heading, id, label, the paper's error and radius (0 for none), note, and the parts of the
/// preset.
type Entry = (&'static str, &'static str, &'static str, f64, f64, &'static str, &'static [&'static str]);

#[rustfmt::skip]
const ENTRIES: &[Entry] = &[
    (PAPER, "lde-printed", "LDE, as printed", 0.0623, 0.0, "The step grows as the radii shrink, until the lattice scrambles.", &[LDE, ONLINE, PRINTED, "winner=activity"]),
    (PAPER, "lde-euclidean-printed", "LDE, nearest center, as printed", 0.0677, 0.0, "The printed rule, with the Euclidean winner.", &[LDE, ONLINE, PRINTED, "winner=euclidean"]),
    (PAPER, "lde-fixed-printed", "LDE, fixed radii, as printed", 0.0978, 0.195, "Trained and scored at the paper's radius.", &[LDE, ONLINE, FIXED, "rule=printed&winner=activity"]),
    (PAPER, "kmer", "kMER", 0.0671, 0.0, "The rule for the centers is our interpretation.", &["algorithm=kmer&rate=0.001&overlap=1&density_scale=2&radius=0.1", ONLINE]),
    (PAPER, "somn", "Yin and Allinson", 0.0716, 0.0, "The rule is our interpretation. Of three that we tried, it matches the paper best.", &["algorithm=somn&rate=0.01&radius=1", ONLINE]),
    (PAPER, "stvq", "STVQ", 0.0748, 0.0905, "Scored at the best common radius.", &["algorithm=stvq", BATCH]),
    (PAPER, "ssom", "Soft-SOM", 0.0728, 0.0925, "Scored at the best common radius.", &["algorithm=ssom", BATCH]),
    (PAPER, "som", "SOM, at the paper's radius", 0.121, 0.15, "The paper calls this radius optimal.", &["algorithm=som&rate=0.015&common_radius=0.15", ONLINE]),
    (SCALE_FREE, "lde", "LDE", 0.0623, 0.0, "The paper's rates and schedule, with equal starting radii.", &[LDE, ONLINE, "radius=0.8&winner=activity"]),
    (SCALE_FREE, "lde-euclidean", "LDE, nearest center", 0.0677, 0.0, "Scale-free LDE, with the Euclidean winner.", &[LDE, ONLINE, "radius=0.8&winner=euclidean"]),
    (SCALE_FREE, "lde-fixed", "LDE, fixed radii", 0.0978, 0.195, "Trained and scored at the paper's radius.", &[LDE, ONLINE, FIXED, "winner=activity"]),
    (BEYOND, "som-best", "SOM, at the best radius", 0.0, 0.0, "The paper's SOM, scored at the radius that gives the lowest error.", &["algorithm=som&rate=0.015", ONLINE]),
    (BEYOND, "lde-default", "LDE, default settings", 0.0, 0.0, "Every key has its default, except for the lattice size.", &["algorithm=lde"]),
    (BEYOND, "refit-weights", "LDE, weights refitted", 0.0, 0.0, "LDE tuned for this density, with mixing weights fitted to 20,000 points.", &[TUNED, POINTS, "refit=weights"]),
    (BEYOND, "refit-radii", "LDE, weights and radii refitted", 0.0, 0.0, "The same tuned map, with the radii fitted too.", &[TUNED, POINTS, "refit=radii"]),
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
    let map = preset.trained_map(data, trainer.model(), trainer.step());
    let measures = density::measures(&map, Effort::Full).await;
    // Take the last match, because the measures of a refitted density follow the plain ones.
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
    let radius = if by_scott {
        // Scott's rule: the standard deviation per axis, times M^(-1 / (d + 4)).
        data.spread / 2f64.sqrt() * libm::pow(count as f64, -1.0 / 6.0)
    } else {
        Judge::Error(&benchmark).best(&data.points, data.spread).await
    };
    let mixture = Mixture::even(data.points.clone(), vec![radius; count]);
    let mse = benchmark.error(&mixture).await;
    let log_likelihood = mixture.log_likelihood(&data.held_out).await;
    Ok(Score { mse, log_likelihood, radius: Some(radius) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::mean;
    use crate::numeric::task::finish;
    use crate::testing::{assert_close, trained};

    const SEEDS: u64 = 3;

    fn scored(id: &str, seed: u64) -> Score {
        finish(score(rows().iter().position(|row| row.id == id).unwrap(), seed)).unwrap()
    }

    fn errors(id: &str) -> Vec<f64> {
        (1..=SEEDS).map(|seed| scored(id, seed).mse).collect()
    }

    /// `expected` is a mean with its standard error, from separate implementations in C, NumPy and
    /// scikit-learn. `spread` is the standard deviation of our error over twelve seeds. The margin is four
    /// standard errors of the difference.
    #[track_caller]
    fn assert_mean_error(id: &str, (expected, standard_error): (f64, f64), spread: f64) {
        let margin = 4.0 * libm::hypot(standard_error, spread / (SEEDS as f64).sqrt());
        assert_close(&[mean(&errors(id))], &[expected], margin);
    }

    #[test]
    fn four_rows_come_out_as_in_the_paper() {
        assert_mean_error("stvq", (0.0762, 0.0007), 0.0026);
        assert_mean_error("ssom", (0.0744, 0.0004), 0.0013);
        assert_mean_error("som", (0.1210, 0.0006), 0.0014);
        // This compares with the paper's figure, because the separate implementation varies too much to catch
        // a fault.
        assert_mean_error("somn", (0.0716, 0.0), 0.0041);
    }

    #[test]
    fn lde_as_printed_does_worse_than_a_flat_estimate() {
        const FLAT: f64 = 0.1649;
        for id in ["lde-printed", "lde-euclidean-printed"] {
            assert!(errors(id).iter().all(|&error| error > FLAT), "{id}");
        }
        assert_mean_error("lde-fixed-printed", (0.1462, 0.0004), 0.0019);
    }

    #[test]
    fn scale_free_lde_and_kmer_do_better_unless_the_radii_are_fixed() {
        assert_mean_error("lde", (0.0297, 0.0039), 0.0052);
        assert_mean_error("lde-euclidean", (0.0243, 0.0013), 0.0054);
        assert_mean_error("kmer", (0.0309, 0.0010), 0.0033);
        assert_mean_error("lde-fixed", (0.1351, 0.0009), 0.0035);
    }

    #[test]
    fn a_refit_comes_close_to_a_tuned_kernel_density_estimate() {
        assert_mean_error("refit-weights", (0.0147, 0.0008), 0.0006);
        assert_mean_error("kde-best", (0.0113, 0.0003), 0.0004);
        assert_mean_error("kde-scott", (0.0791, 0.0002), 0.0004);
        assert_mean_error("som-best", (0.0681, 0.0011), 0.0027);
    }

    #[test]
    fn no_row_names_a_version_and_the_default_row_sets_no_learning_parameter() {
        for row in rows() {
            let preset = row.preset.unwrap_or_default();
            assert!(preset.split('&').all(|pair| !pair.starts_with("v=")), "{preset}");
            if row.id == "lde-default" {
                assert_eq!(preset, "algorithm=lde&data=product&rows=24&cols=24");
            }
        }
    }

    #[test]
    fn the_curves_of_a_rows_link_end_at_the_rows_score() {
        let row = rows().into_iter().find(|row| row.id == "lde-default").unwrap();
        let mut run = crate::testing::open(&row.preset.unwrap());
        run.watch(1);
        let curves = &run.complete().curves().unwrap().all;
        let last = |key: &str| curves.iter().find(|curve| curve.key == key).unwrap().points.last().unwrap().1;
        let score = scored(row.id, 1);
        assert_eq!([last("mse"), last("held_out_log_likelihood")], [score.mse, score.log_likelihood]);
    }

    #[test]
    fn a_row_opens_as_a_run_with_the_same_score() {
        let row = rows().into_iter().find(|row| row.id == "refit-radii").unwrap();
        let measures = trained(&row.preset.unwrap()).measures;
        let score = scored(row.id, 1);
        assert_eq!(measures["refit_mse"], score.mse);
        assert_eq!(measures["refit_held_out_log_likelihood"], score.log_likelihood);
    }
}
