//! Writes a preset in the short form that links use. `link_text` describes that form.

use super::link_text;
use super::sender_file::SenderFile;
use super::single::Preset;
use super::text::{Pairs, is_comparison_key};
use crate::data::Dataset;
use crate::data::catalog::{OWN_TABLE, READING_KEY};
use crate::params::Values;
use crate::table::recorded;

/// These keys are always written, so that a reader can tell from the link what it opens.
const ALWAYS_WRITTEN: [&str; 3] = ["v", "algorithm", "data"];

impl Preset {
    /// The text for a link to this run. The preset must be completed on `data`.
    pub fn link(&self, data: &Dataset) -> String {
        let mut pairs = self.needed_pairs();
        pairs.retain(|(key, _)| key != READING_KEY);
        match (&data.reading, self.carried_table()) {
            (Some(reading), Some(_)) => {
                pairs.push((READING_KEY.into(), recorded::record(reading, &self.values)))
            }
            _ if self.data.id == OWN_TABLE => pairs.extend(SenderFile::of(data).pairs()),
            _ => {}
        }
        link_text::write(pairs)
    }

    /// Leaves out each key that the preset's version would give the same value anyway.
    fn needed_pairs(&self) -> Pairs {
        let all = self.pairs();
        let Some(facts) = self.facts else { return all };
        let gives_this_run = |pairs: &Pairs| {
            let reopened =
                Self::from_pairs(pairs, &Values::default()).and_then(|preset| preset.completed(facts));
            reopened.is_ok_and(|preset| preset.pairs() == all)
        };
        let declared = self.declared();
        let is_at_default = |key: &str| {
            let is_default = |default| self.values.get(key) == Some(&default);
            declared.iter().any(|it| it.key == key && is_default(it.default_value(&facts, &self.values)))
        };

        // Nearly always, the keys that are at their defaults can all be left out at once.
        let mut needed: Pairs = all.iter().filter(|(key, _)| !is_at_default(key)).cloned().collect();
        if !gives_this_run(&needed) {
            needed = all.clone();
        }
        // A compared run takes some values from the first run, so its keys are tried one at a time.
        let may_be_implied = |key: &str| is_at_default(key) || is_comparison_key(key);
        for at in (ALWAYS_WRITTEN.len()..needed.len()).rev() {
            if may_be_implied(&needed[at].0) {
                let pair = needed.remove(at);
                if !gives_this_run(&needed) {
                    needed.insert(at, pair);
                }
            }
        }
        needed
    }
}

#[cfg(test)]
mod tests {
    use crate::params::escaped;
    use crate::preset::Preset;
    use crate::testing::{joining, open, open_table};

    const IRIS: &str = include_str!("../../data/iris.csv");

    fn link(preset: &str) -> String {
        let run = open(preset);
        run.preset.link(&run.data)
    }

    fn with_iris() -> String {
        format!("algorithm=som&data=table&table={}", escaped(IRIS))
    }

    #[test]
    fn a_plain_run_of_any_method_names_only_its_method_and_data() {
        for algorithm in crate::algorithms::all() {
            let keys = format!("algorithm={}&data=iris{}", algorithm.id, joining(algorithm));
            assert_eq!(link(&keys), format!("begin=1&v=3&{keys}&end=1"));
        }
    }

    #[test]
    fn a_link_opens_the_same_run() {
        for preset in [
            "v=1&algorithm=lde&data=ring&b.algorithm=som&c.rho=0.2",
            "algorithm=som&rows=20&width=5&edits=10:rate:0.3,20:drag:1:0.5:0.5",
            "algorithm=som&sweep=rows:4,8,12",
            "algorithm=som&sliders=climb_k&grouping=valleys",
            "algorithm=isomap&data=s-curve&samples=200&quantizer=kmeans",
            &format!("caption={}", escaped(&"50% & more + #1 = \"ünï\"\n".repeat(30))),
            &with_iris(),
        ] {
            let link = link(preset);
            let reopened = open(&link).preset;
            let reopened = reopened.with("reading=").unwrap_or(reopened);
            assert_eq!(reopened.to_string(), open(preset).preset.to_string(), "{link}");
        }
        assert_eq!(
            link("algorithm=lde&b.algorithm=som"),
            "begin=1&v=3&algorithm=lde&data=square&b.algorithm=som&end=1"
        );
    }

    #[test]
    fn a_link_that_carries_its_table_is_read_as_it_records_until_an_option_changes() {
        let recorded = open(&link(&with_iris())).preset.to_string();
        // This stands for a release whose reader ignored the first column.
        let from_another_reader = recorded.replacen("feature", "ignored", 1);
        assert_eq!([open(&recorded).data.dims(), open(&from_another_reader).data.dims()], [4, 3]);
        assert_eq!(open(&link(&from_another_reader)).data.dims(), 3);
        assert_eq!(open(&from_another_reader.replace("columns=auto", "columns=5l")).data.dims(), 4);
    }

    #[test]
    fn a_table_is_compressed_enough_for_a_course_platform() {
        assert!(link(&with_iris()).len() < 2000);
    }

    #[test]
    fn a_link_that_is_cut_anywhere_says_so() {
        for preset in ["algorithm=som&rows=12&steps=30000", &with_iris()] {
            let link = link(preset);
            for length in 1..link.len() {
                let cut = format!("https://example.org/#{}", &link[..length]);
                assert!(Preset::parse(&cut).err().unwrap().message.contains("cut short"), "{cut}");
            }
        }
    }

    #[test]
    fn a_link_still_opens_after_it_was_edited_or_ended_a_sentence() {
        let link = link("algorithm=som&rows=12");
        for (text, rows) in
            [(link.replace("12", "7"), 7.0), (format!("{link}&seed=2"), 12.0), (format!("{link})."), 12.0)]
        {
            assert_eq!(Preset::parse(&text).unwrap().values.number("rows"), rows);
        }
    }

    #[test]
    fn a_link_to_a_private_table_notices_another_file() {
        let run = open_table("algorithm=som", IRIS);
        let link = run.preset.link(&run.data);
        assert!(!open_table(&link, &IRIS.replace('\n', "\r\n")).told().contains("not the file"));
        assert!(open_table(&link, &IRIS.replace("5.1,", "5.2,")).told().contains("not the file"));
    }
}
