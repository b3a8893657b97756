//! Stories: a figure's title, caption and stops. Each stop is a line such as this:
//!
//! ```text
//! at=500 layers=samples,lattice units=3,4 | By now the knot is open.
//! at=end width=0.5 | With a narrower neighborhood, a fold remains.
//! ```

use super::display::{Display, VIEWS};
use crate::algorithms::{self, STAGE_PREFIX};
use crate::data::catalog::DATA;
use crate::error::{Error, Result, quoted};
use crate::map::options::{Cut, Options};
use crate::params::{Kind, params};
use serde::Serialize;

const MOST_STOPS: usize = 50;
const MOST_ZOOM: f64 = 40.0;
/// The display keys that a stop can set. Each keeps its value until a later stop sets it again.
pub const STOP_KEYS: [&str; 11] = [
    "layers",
    "views",
    "plate",
    "cell",
    "cell_column",
    "borders",
    "color",
    "color_column",
    "curves",
    "turn",
    "tilt",
];
/// The step that stands for `at=end`. It is later than the end of any run.
pub const END: u64 = 1_000_000_000_000_000;

params! {
    #[allow(dead_code, reason = "the page reads the others")]
    pub struct Story {
        /// The figure's heading.
        title: String = Word("") => { carry: Carry::Always, label: "Title", kind: Kind::Prose, limits: (0.0, 200.0) }
        /// A few sentences about the figure as a whole.
        caption: String = Word("") => { carry: Carry::Always, label: "Caption", kind: Kind::Prose, limits: (0.0, 2000.0) }
        /// The stops of a story, one per line. Each line has the stop's settings, a vertical bar, and the
        /// text to show.
        stops: String = Word("") => { carry: Carry::Always, label: "Stops", kind: Kind::Prose, limits: (0.0, 100_000.0), check: |_, text| stops(text).map(|_| ()) }
        /// The stop that is shown, counted from 1. 0 also means the first stop.
        stop: usize = Number(0.0) => { carry: Carry::Always, label: "Stop", limits: (0.0, MOST_STOPS as f64) }
    }
}

#[derive(Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Stop {
    pub step: u64,
    /// The changes that lead to this stop. They cover every key that any stop sets, so the stop looks the same
    /// no matter which stop the reader came from.
    pub changes: String,
    /// The part of `changes` that concerns only how the run is shown.
    pub display_changes: String,
    pub units: Vec<usize>,
    pub points: Vec<usize>,
    /// The run in which the units or points are selected, counted from 0.
    pub run: usize,
    pub zooms: Vec<StopZoom>,
    /// Whether to mark the sample and the winner of the last step.
    pub shows_move: bool,
    pub sentence: String,
    /// The keys as the author wrote them on this line, for an editor to write back.
    pub keys: Vec<StopKey>,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StopKey {
    pub key: String,
    /// `None` for a word without `=`, such as `move`.
    pub value: Option<String>,
}

/// A setting that the story editor records in a stop. `before` is the value that earlier stops showed.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StopSetting {
    pub key: String,
    pub before: String,
    pub now: String,
}

/// A view is scaled about its top left corner, and then shifted by `x` and `y`, in fractions of its size.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StopZoom {
    pub view: &'static str,
    pub scale: f64,
    pub x: f64,
    pub y: f64,
}

impl StopZoom {
    /// Parses `VIEW:SCALE:X:Y`.
    fn parse(text: &str) -> Option<Self> {
        let [view, scale, x, y] = text.split(':').collect::<Vec<_>>()[..] else { return None };
        let view = VIEWS.iter().find(|it| it.id == view)?.id;
        let within = |text: &str, low, high| text.parse().ok().filter(|it: &f64| (low..=high).contains(it));
        let scale = within(scale, 1.0, MOST_ZOOM)?;
        Some(Self { view, scale, x: within(x, -scale, 0.0)?, y: within(y, -scale, 0.0)? })
    }
}

/// Whether some method, data set or analysis has this key. A story can outlive its method, so a stop may set
/// a key that the current run lacks.
pub fn is_setting(key: &str) -> bool {
    let key = key.strip_prefix(STAGE_PREFIX).unwrap_or(key);
    let of_methods = algorithms::all().flat_map(|algorithm| algorithm.params);
    let of_data = DATA.iter().flat_map(|data| data.params);
    let tables = of_methods.chain(of_data).copied().chain([Options::TABLE, Cut::TABLE]);
    key == "seed" || tables.flatten().any(|param| param.key == key)
}

/// Parses the stops. Their `changes` lack the settings, which `Preset::stops` adds.
pub fn stops(text: &str) -> Result<Vec<Stop>> {
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    if lines.len() > MOST_STOPS {
        return Err(Error::at("stops", format!("A story can have at most {MOST_STOPS} stops.")));
    }
    let mut stops = Vec::new();
    let mut settings = Vec::new();
    let mut held = [None; STOP_KEYS.len()];
    for (number, line) in (1..).zip(lines) {
        let step = stops.last().map_or(0, |stop: &Stop| stop.step);
        let blame = |error: Error| Error::at("stops", format!("In stop {number}: {}", error.message));
        stops.push(read_stop(line, step, &mut held).map_err(blame)?);
        settings.push(held);
    }
    for (stop, values) in stops.iter_mut().zip(settings) {
        let named = (0..STOP_KEYS.len()).filter(|&at| held[at].is_some());
        let pairs: Vec<_> =
            named.map(|at| format!("{}={}", STOP_KEYS[at], values[at].unwrap_or(""))).collect();
        stop.display_changes = pairs.join("&");
        stop.changes = stop.display_changes.clone();
    }
    Ok(stops)
}

/// Parses one stop, and records its display keys in `held`. A stop without `at` stays at `step`.
fn read_stop<'a>(line: &'a str, step: u64, held: &mut [Option<&'a str>]) -> Result<Stop> {
    let (keys, sentence) = line.split_once('|').unwrap_or(("", line));
    let mut stop = Stop { step, sentence: sentence.trim().into(), ..Stop::default() };
    for pair in keys.split_whitespace() {
        let unknown = || {
            let keys = STOP_KEYS.join(", ");
            Error::new(format!(
                "{} is not at=STEP, at=end, units=3,4, points=3,4, run=b, zoom=map:2:-0.5:-0.5, move, a setting such as rate=0.5, or one of {keys}.",
                quoted(pair)
            ))
        };
        let numbers = |list: &str| -> Result<Vec<usize>> {
            list.split(',').map(|it| it.parse().map_err(|_| unknown())).collect()
        };
        let (key, value) = pair.split_once('=').map_or((pair, None), |(key, value)| (key, Some(value)));
        stop.keys.push(StopKey { key: key.into(), value: value.map(Into::into) });
        match (key, value.unwrap_or("")) {
            ("at", "end") => stop.step = END,
            ("at", step) => stop.step = step.parse::<u64>().map_err(|_| unknown())?.min(END),
            ("units", list) => stop.units = numbers(list)?,
            ("points", list) => stop.points = numbers(list)?,
            ("run", letter) => {
                stop.run = ('a'..='z').position(|it| letter.parse() == Ok(it)).ok_or_else(unknown)?
            }
            ("zoom", zoom) => stop.zooms.push(StopZoom::parse(zoom).ok_or_else(unknown)?),
            ("move", "") => stop.shows_move = true,
            (key, _) if value.is_some() && is_setting(key) => {}
            (key, value) => {
                let place = STOP_KEYS.iter().position(|it| *it == key).ok_or_else(unknown)?;
                let param = Display::TABLE.iter().find(|param| param.key == key).ok_or_else(unknown)?;
                if !value.is_empty() {
                    param.parse(key, value)?;
                }
                held[place] = Some(value);
            }
        }
    }
    Ok(stop)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::params::escaped;
    use crate::preset::Preset;

    #[test]
    fn a_key_holds_from_its_stop_on_and_is_at_its_default_before() {
        let read =
            stops("layers=samples | One.\n\nat=9 views=map move | Two | more.\nThree.\nat=end units=1,2 |")
                .unwrap();
        let changes: Vec<_> = read.iter().map(|stop| (stop.step, stop.changes.as_str())).collect();
        let both = "layers=samples&views=map";
        assert_eq!(changes, [(0, "layers=samples&views="), (9, both), (9, both), (END, both)]);
        assert!(read[1].shows_move && !read[2].shows_move);
        let written: Vec<_> = read[1].keys.iter().map(|it| (it.key.as_str(), it.value.as_deref())).collect();
        assert_eq!(written, [("at", Some("9")), ("views", Some("map")), ("move", None)]);
        assert_eq!((read[1].sentence.as_str(), &read[3].units), ("Two | more.", &vec![1, 2]));
    }

    #[test]
    fn a_zoom_and_a_run_belong_to_one_stop() {
        let read = stops("run=c units=1 zoom=map:2:-0.5:0 | One.\nTwo.").unwrap();
        assert_eq!(read[0].zooms, [StopZoom { view: "map", scale: 2.0, x: -0.5, y: 0.0 }]);
        assert_eq!((read[0].run, read[1].run, read[1].zooms.len()), (2, 0, 0));
    }

    #[test]
    fn a_story_survives_other_data_and_another_method() {
        let preset = Preset::parse("title=Mine&caption=Look&stops=One").unwrap();
        for change in ["data=ring", "data=iris", "algorithm=kmeans"] {
            let values = preset.changed(change).unwrap().values;
            assert_eq!(
                ["title", "caption", "stops"].map(|key| values.word(key)),
                ["Mine", "Look", "One"],
                "{change}"
            );
        }
    }

    #[test]
    fn a_faulty_stop_is_named() {
        for line in [
            "at=soon | a",
            "layers=smoke | a",
            "rate=7 | a",
            "rat=0.5 | a",
            "title=Mine | a",
            "units=a | b",
            "run=2 | a",
            "zoom=map:0:0:0 | a",
        ] {
            let error = Preset::parse(&format!("stops={}", escaped(&format!("fine\n{line}")))).err().unwrap();
            assert!(error.message.starts_with("In stop 2"), "{error}");
        }
    }

    #[test]
    fn any_caption_survives_its_link() {
        let caption = "50% <b>&amp; #1 + \"ünï\" = (it's)\nnext";
        let link = Preset::parse(&format!("caption={}&b.seed=2", escaped(caption))).unwrap().to_string();
        assert!(link.chars().all(|c| c.is_ascii_alphanumeric() || "-_.,:%&=".contains(c)), "{link}");
        assert_eq!(Preset::parse(&link).unwrap().values.word("caption"), caption);
    }
}
