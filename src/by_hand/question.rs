//! A step by hand as the page sees it: an instance to draw, and a mark for an answer.

use super::generate::{SIDE, TOLERANCE, generate};
use super::situation::{Ask, Method, Point, Settings, Situation, distance};
use super::wording::{self, name};
use crate::error::{Error, Result, quoted};
use crate::preset::Preset;
use serde::Serialize;

/// What the page draws. It holds nothing of the solution.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ByHandInstance"))]
pub struct Instance {
    pub ask: Ask,
    pub prompt: String,
    /// The grid runs from 0 to this number along both axes.
    pub side: usize,
    pub names: Vec<char>,
    pub centers: Vec<Point>,
    pub radii: Vec<f64>,
    pub is_chain: bool,
    pub points: Vec<Point>,
    pub sample: Option<Point>,
    /// The unit that the question is about, unless the question asks for the winner.
    pub asked: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ByHandMark"))]
pub struct Mark {
    pub is_right: bool,
    /// What went wrong, if anything did, and then the worked solution.
    pub explanation: String,
    pub winner: Option<usize>,
    /// The true place of the unit that was to be moved.
    pub target: Option<Point>,
}

pub struct Question {
    pub(super) situation: Situation,
    ask: Ask,
}

/// Reads the settings from a preset. A key that the preset leaves out gets a value that is easy to calculate with.
fn settings_of(preset: &Preset, ask: Ask) -> Result<Settings> {
    let method = match preset.algorithm.id {
        "som" => Method::Som,
        "lde" => Method::Lde,
        "kmeans" => Method::KMeans,
        "neural-gas" => Method::NeuralGas,
        _ => {
            return Err(Error::at(
                "algorithm",
                "A step by hand needs algorithm=som, lde, kmeans or neural-gas.",
            ));
        }
    };
    if ask == Ask::Radius && method != Method::Lde {
        return Err(Error::new("Only algorithm=lde has radii to ask about."));
    }
    let number = |key: &str, usual: f64| preset.values.get(key).map_or(usual, |value| value.number());
    let by_activity =
        preset.values.get("winner").map_or(ask == Ask::Winner, |rule| rule.word() == "activity");
    Ok(Settings {
        method,
        rate: number("rate", if method == Method::Lde { 0.8 } else { 0.5 }),
        width: number("width", 1.0),
        rho: number("rho", 0.25),
        wins_by_activity: method == Method::Lde && by_activity,
    })
}

impl Question {
    /// `ask` is `winner`, `move` or `radius`. The same seed always gives the same instance.
    pub fn new(preset: &str, ask: &str, seed: u64) -> Result<Self> {
        let ask = match ask {
            "winner" => Ask::Winner,
            "move" => Ask::Move,
            "radius" => Ask::Radius,
            _ => {
                return Err(Error::new(format!(
                    "ask cannot be {}. Use winner, move or radius.",
                    quoted(ask)
                )));
            }
        };
        let settings = settings_of(&Preset::parse(preset)?, ask)?;
        Ok(Self { situation: generate(settings, ask, seed)?, ask })
    }

    pub fn instance(&self) -> Instance {
        let Situation { settings, centers, radii, points, sample, asked } = self.situation.clone();
        Instance {
            ask: self.ask,
            prompt: wording::prompt(&self.situation, self.ask),
            side: SIDE,
            names: (0..centers.len()).map(name).collect(),
            centers,
            radii,
            is_chain: matches!(settings.method, Method::Som | Method::Lde),
            sample: points.is_empty().then_some(sample),
            points,
            asked: (self.ask != Ask::Winner).then_some(asked),
        }
    }

    /// Marks an answer: a unit's letter, a place such as `3.5,4`, or `grows` or `shrinks`.
    pub fn mark(&self, answer: &str) -> Result<Mark> {
        let situation = &self.situation;
        let miss = self
            .miss(answer)
            .ok_or_else(|| Error::new(format!("{} does not answer this question.", quoted(answer))))?;
        let solution = wording::solution(situation, self.ask);
        Ok(Mark {
            is_right: miss.is_none(),
            explanation: format!("{} {solution}", miss.unwrap_or_default()).trim().into(),
            winner: (situation.points.is_empty() && self.ask != Ask::Radius).then(|| situation.winner()),
            target: (self.ask == Ask::Move).then(|| situation.moved(situation.asked)),
        })
    }

    /// What is wrong with an answer, if anything is. The outer `None` means that the answer has the wrong form.
    fn miss(&self, answer: &str) -> Option<Option<String>> {
        let situation = &self.situation;
        Some(match self.ask {
            Ask::Winner => {
                let unit = (0..situation.centers.len()).find(|&unit| answer.parse() == Ok(name(unit)))?;
                (unit != situation.winner()).then(|| wording::wrong_winner(situation, unit))
            }
            Ask::Move => {
                let (x, y) = answer.split_once(',')?;
                let coordinate = |text: &str| text.trim().parse().ok().filter(|it: &f64| it.is_finite());
                let place = [coordinate(x)?, coordinate(y)?];
                let is_off = distance(place, situation.moved(situation.asked)) > TOLERANCE;
                is_off.then(|| wording::wrong_move(situation, place).into())
            }
            Ask::Radius => {
                let says_growth = ["shrinks", "grows"].iter().position(|word| *word == answer)? == 1;
                (says_growth != situation.radius_grows(situation.asked)).then(String::new)
            }
        })
    }
}
