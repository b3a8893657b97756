//! `topodrape table1`.

use super::console::{json, progress_bar};
use crate::error::{Error, Result, quoted};
use crate::numeric::mean;
use crate::numeric::task::finish;
use crate::run::table1::{Row, Score, rows, score};
use rayon::prelude::*;
use serde::Serialize;

#[derive(clap::Args)]
pub struct Arguments {
    /// Run the seeds from 1 to this number
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u64).range(1..=1000))]
    seeds: u64,
    /// Only the rows with these ids, joined by commas [default: all]
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    rows: Vec<String>,
    /// Print each row with its preset and every seed's score
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Scored {
    #[serde(flatten)]
    row: Row,
    scores: Vec<Score>,
}

pub fn table1(arguments: &Arguments) -> Result<String> {
    let mut chosen: Vec<_> = rows().into_iter().enumerate().collect();
    if let Some(stray) = arguments.rows.iter().find(|id| chosen.iter().all(|(_, row)| row.id != *id)) {
        let ids = chosen.iter().map(|(_, row)| row.id).collect::<Vec<_>>().join(", ");
        return Err(Error::new(format!("{} is not a row of Table 1. Use some of {ids}.", quoted(stray))));
    }
    chosen.retain(|(_, row)| arguments.rows.is_empty() || arguments.rows.iter().any(|id| id == row.id));
    let jobs = chosen.iter().flat_map(|(row, _)| (1..=arguments.seeds).map(move |seed| (*row, seed)));
    let scores = score_on_all_cores(&jobs.collect::<Vec<_>>())?;
    let by_row = chosen.into_iter().zip(scores.chunks(arguments.seeds as usize));
    let table: Vec<_> = by_row.map(|((_, row), scores)| Scored { row, scores: scores.to_vec() }).collect();
    if arguments.json { json(&table) } else { Ok(text(&table, arguments.seeds)) }
}

fn score_on_all_cores(jobs: &[(usize, u64)]) -> Result<Vec<Score>> {
    let bar = progress_bar(jobs.len() as u64);
    let scores =
        jobs.par_iter().map(|&(row, seed)| finish(score(row, seed))).inspect(|_| bar.inc(1)).collect();
    bar.finish_and_clear();
    scores
}

/// The mean, and the sample standard deviation if there are several values.
fn summary(values: &[f64], decimals: usize) -> String {
    let middle = mean(values);
    let squares: f64 = values.iter().map(|value| (value - middle) * (value - middle)).sum();
    match values.len() {
        0 => String::new(),
        1 => format!("{middle:.decimals$}"),
        count => format!("{middle:.decimals$} ± {:.decimals$}", (squares / (count - 1) as f64).sqrt()),
    }
}

fn text(table: &[Scored], seeds: u64) -> String {
    let line = |[label, paper, ours, paper_radius, radius, likelihood]: [&str; 6]| {
        let line = format!("{label:<40}{paper:<8}{ours:<19}{paper_radius:<9}{radius:<15}{likelihood}");
        format!("{}\n", line.trim_end())
    };
    let mut text = format!(
        "Density error (MSE on an 80 × 80 grid) on the product distribution. Seeds: {seeds}; mean ± standard deviation.\n"
    );
    for group in table.chunk_by(|a, b| a.row.group == b.row.group) {
        text += "\n";
        text += &line([group[0].row.group, "Paper", "Ours", "Paper σ", "Our σ", "Held-out log-likelihood"]);
        for Scored { row, scores } in group {
            let of = |pick: fn(&Score) -> Option<f64>, decimals| {
                summary(&scores.iter().filter_map(pick).collect::<Vec<_>>(), decimals)
            };
            let given = |value: Option<f64>| value.map_or(String::new(), |value| value.to_string());
            text += &line([
                &format!("  {}", row.label),
                &given(row.paper_mse),
                &of(|score| Some(score.mse), 4),
                &given(row.paper_radius),
                &of(|score| score.radius, 3),
                &of(|score| Some(score.log_likelihood), 2),
            ]);
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn printed(ids: &str, seeds: u64, json: bool) -> Result<String> {
        table1(&Arguments { seeds, rows: ids.split(',').map(Into::into).collect(), json })
    }

    #[test]
    fn scores_come_in_the_order_of_rows_and_seeds() {
        let table: serde_json::Value =
            serde_json::from_str(&printed("kde-best,lde-default", 2, true).unwrap()).unwrap();
        let row = rows().iter().position(|row| row.id == "lde-default").unwrap();
        assert_eq!((&table[0]["id"], &table[1]["id"]), (&"lde-default".into(), &"kde-best".into()));
        assert_eq!(table[0]["scores"][1]["mse"], finish(score(row, 2)).unwrap().mse);
    }

    #[test]
    fn an_unknown_row_is_named_beside_the_known_ones() {
        assert!(printed("lde,sum", 1, false).unwrap_err().message.starts_with("\"sum\" is not a row"));
    }

    #[test]
    fn the_spread_is_the_sample_standard_deviation() {
        assert_eq!([summary(&[1.0, 2.0, 6.0], 2), summary(&[1.0], 1)], ["3.00 ± 2.65", "1.0"]);
    }
}
