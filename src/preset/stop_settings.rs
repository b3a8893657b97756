//! The settings that the stops of a story change, such as `width=4`.
//!
//! Going to a stop writes the stop's settings into the preset, which overwrites the values that the story began
//! with. The first stop therefore names every setting that any stop changes, and so keeps those values.

use super::declared::{Declared, Section};
use super::single::Preset;
use super::story::{Stop, StopKey, StopSetting, is_setting, stops};
use crate::error::{Error, Result};
use crate::params::{Values, escaped};

fn value_in<'a>(stop: &'a Stop, wanted: &str) -> Option<&'a str> {
    stop.keys.iter().rfind(|StopKey { key, .. }| key == wanted)?.value.as_deref()
}

/// A value as a stop holds it, without the spaces that separate a stop's keys. Empty text selects the default.
fn written(values: &Values, key: &str) -> String {
    values.get(key).map(|value| value.to_string().split_whitespace().collect()).unwrap_or_default()
}

impl Preset {
    /// The stops of this preset's story. A setting that this run lacks is left out of their changes.
    pub fn stops(&self) -> Result<Vec<Stop>> {
        let mut stops = stops(self.stops_text())?;
        for Declared { key, param, .. } in self.settings_of(&stops) {
            let mut held = String::new();
            for (number, stop) in (1..).zip(&mut stops) {
                if let Some(value) = value_in(stop, &key) {
                    held = value.into();
                }
                if !held.is_empty() {
                    let blame =
                        |error: Error| Error::at("stops", format!("In stop {number}: {}", error.message));
                    param.parse(&key, &held).map_err(blame)?;
                }
                let separator = if stop.changes.is_empty() { "" } else { "&" };
                stop.changes += &format!("{separator}{key}={}", escaped(&held));
            }
        }
        Ok(stops)
    }

    /// Writes this preset's own value into the first stop, for each setting that only later stops name.
    pub(super) fn pin_first_stop(&mut self) -> Result<()> {
        let stops = self.stops()?;
        let mut unpinned = self.settings_of(&stops);
        unpinned.retain(|it| value_in(&stops[0], &it.key).is_none());
        if unpinned.is_empty() {
            return Ok(());
        }
        let pins: Vec<_> =
            unpinned.iter().map(|it| format!("{}={}", it.key, written(&self.values, &it.key))).collect();
        let text = self.stops_text().trim_start();
        let has_keys = text.lines().next().is_some_and(|line| line.contains('|'));
        let pinned = format!("{} {}{text}", pins.join(" "), if has_keys { "" } else { "| " });
        self.values.set("stops", pinned.as_str().into());
        Ok(())
    }

    /// The settings that a new stop must record to show this completed preset, if the author came from a stop
    /// that showed `before`. A story has a single method and a single data set, so a change of either records nothing.
    pub fn settings_since(&self, before: &Self) -> Result<Vec<StopSetting>> {
        if (self.algorithm.id, self.data.id) != (before.algorithm.id, before.data.id) {
            return Ok(Vec::new());
        }
        let in_use = self.settings_of(&self.stops()?);
        let mut settings = Vec::new();
        for it in
            self.declared().iter().filter(|it| it.section != Section::Display && it.applies(&self.values))
        {
            let setting = StopSetting {
                key: it.key.clone(),
                before: written(&before.values, &it.key),
                now: written(&self.values, &it.key),
            };
            if setting.before != setting.now || in_use.iter().any(|used| used.key == it.key) {
                settings.push(setting);
            }
        }
        Ok(settings)
    }

    fn stops_text(&self) -> &str {
        self.values.get("stops").map_or("", |stops| stops.word())
    }

    /// The declarations of the settings of this run that some stop names.
    fn settings_of(&self, stops: &[Stop]) -> Vec<Declared> {
        let is_named = |key: &str| stops.iter().any(|stop| value_in(stop, key).is_some());
        let mut declared = if stops.is_empty() { Vec::new() } else { self.declared() };
        declared.retain(|it| it.section != Section::Display && is_named(&it.key) && is_setting(&it.key));
        declared
    }
}

#[cfg(test)]
mod tests {
    use crate::params::escaped;
    use crate::run::Driver;
    use crate::testing::{bits, open};

    const SOM: &str = "algorithm=som&rows=4&cols=4&steps=300";

    fn story(keys: &str, stops: &str) -> Driver {
        open(&format!("{SOM}&{keys}&stops={}", escaped(stops)))
    }

    /// Goes to a stop as the page does, and says whether that took a new run.
    fn go(run: &mut Driver, stop: usize) -> bool {
        let changes = format!("stop={stop}&{}", run.preset.stops().unwrap()[stop - 1].changes);
        let replacement = run.change(&changes).unwrap();
        if let Some(preset) = &replacement {
            *run = open(&preset.to_string());
        }
        replacement.is_some()
    }

    #[test]
    fn each_stop_shows_the_run_with_its_settings_in_any_order() {
        let mut run = story("width=1", "One.\nwidth=3 | Two.\nrows=2 | Three.\nFour.");
        let expected = ["rows=4&width=1", "rows=4&width=3", "rows=2&width=3", "rows=2&width=3"];
        for stop in [3, 1, 4, 2, 1] {
            go(&mut run, stop);
            let plain = format!("algorithm=som&cols=4&steps=300&{}", expected[stop - 1]);
            assert_eq!(bits(run.complete()), bits(open(&plain).complete()), "stop {stop}");
        }
    }

    #[test]
    fn a_stop_keeps_the_run_that_has_its_settings() {
        let mut run = story("", "One.\nlayers=samples | Two.\nwidth=3 | Three.\nFour.");
        assert_eq!(
            [1, 2, 3, 4, 3, 1].map(|stop| go(&mut run, stop)),
            [false, false, true, false, false, true]
        );
    }

    #[test]
    fn a_stop_undoes_what_the_reader_did_to_its_settings() {
        let mut run = story("", "width=3 | One.\nTwo.");
        go(&mut run, 1);
        assert!(run.go_to(50).change("width=1").unwrap().is_none());
        assert!(go(&mut run, 2));
        assert_eq!(bits(run.complete()), bits(open(&format!("{SOM}&width=3")).complete()));
    }

    #[test]
    fn a_method_that_lacks_a_setting_skips_it() {
        let run = story("", "width=3 layers=samples | One.");
        let other = run.preset.changed("algorithm=kmeans").unwrap();
        assert_eq!(other.stops().unwrap()[0].changes, "layers=samples");
    }

    #[test]
    fn a_new_stop_records_what_changed_since_the_last() {
        let before = story("width=1", "One.").preset;
        let settings = before.with("rate=0.5").unwrap().settings_since(&before).unwrap();
        let recorded: Vec<_> = settings.iter().map(|it| [&it.key, &it.before, &it.now]).collect();
        assert_eq!(recorded, [["rate", "0.1", "0.5"]]);
    }
}
