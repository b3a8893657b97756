//! Runs today's command line on the fixtures of a release, and compares the results.

use serde_json::Value;
use std::path::PathBuf;
use std::process::Command;

pub struct Release {
    pub folder: &'static str,
    /// The recorded results keep this many items of each list.
    pub recorded_items: usize,
}

impl Release {
    fn path(&self) -> PathBuf {
        [env!("CARGO_MANIFEST_DIR"), "tests/fixtures", self.folder].iter().collect()
    }

    pub fn fixture(&self, name: &str) -> Value {
        serde_json::from_slice(&std::fs::read(self.path().join(name)).unwrap()).unwrap()
    }

    pub fn cases(&self, name: &str) -> Vec<Value> {
        serde_json::from_value(self.fixture(name)).unwrap()
    }

    /// What the command prints. The test fails if a map's replay no longer gives its stored centers.
    pub fn output(&self, arguments: &[&str]) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_topodrape"));
        let output = command.args(arguments).current_dir(self.path()).output().unwrap();
        let notes = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && !notes.contains("stored centers"), "{arguments:?}: {notes}");
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn result(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.output(arguments)).unwrap()
    }

    /// A later release may add fields, but every recorded number must be there, to the bit.
    #[track_caller]
    pub fn assert_holds(&self, now: &Value, released: &Value, context: &str) {
        match released {
            Value::Object(fields) => {
                for (name, value) in fields {
                    self.assert_holds(&now[name], value, &format!("{context}, {name}"));
                }
            }
            Value::Array(items) => {
                let recorded = |items: &Vec<Value>| items.len().min(self.recorded_items);
                assert_eq!(now.as_array().map(recorded), Some(recorded(items)), "{context}");
                for (at, item) in items.iter().enumerate() {
                    self.assert_holds(&now[at], item, context);
                }
            }
            // JSON can spell a whole number with or without a decimal point.
            Value::Number(number) => assert_eq!(now.as_f64(), number.as_f64(), "{context}"),
            _ => assert_eq!(now, released, "{context}"),
        }
    }

    /// Gives the result at the step at which the map was saved.
    pub fn assert_opens_where_it_was_saved(&self, name: &str) -> Value {
        let map = self.fixture(name);
        let opened = self.result(&["resume", name, "--until", &map["step"].to_string()]);
        assert_eq!(opened["step"], map["step"], "{name}");
        assert_eq!(opened.get("centers").unwrap_or(&Value::Array(Vec::new())), &map["centers"], "{name}");
        opened
    }
}
