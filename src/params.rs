//! The declarations of parameters. [`params!`] turns one declaration into a typed struct and a table of
//! [`Param`]s. The page's controls, links, validation, `topodrape list` and the reference page all read that
//! table.

use crate::error::{Error, Result, quoted, with_commas};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Value {
    Number(f64),
    Word(String),
}

impl Value {
    pub fn number(&self) -> f64 {
        if let Self::Number(number) = self { *number } else { 0.0 }
    }

    pub fn word(&self) -> &str {
        if let Self::Word(word) = self { word } else { "" }
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for Value {
    fn from(word: &str) -> Self {
        Self::Word(word.into())
    }
}

impl std::fmt::Display for Value {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Number(number) => number.fmt(out),
            Self::Word(word) => word.fmt(out),
        }
    }
}

/// Percent-encodes a value for a link. The characters that stay unencoded are safe in a URL, an HTML
/// attribute, Markdown and a quoted shell argument.
pub fn escaped(text: &str) -> String {
    const UNSAFE: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b',').remove(b':');
    utf8_percent_encode(text, UNSAFE).to_string()
}

/// Values by key, in the order in which they were first set.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Values(Vec<(String, Value)>);

impl Values {
    pub fn pairs(&self) -> Vec<(String, Value)> {
        self.iter().map(|(key, value)| (key.into(), value.clone())).collect()
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.iter().find(|(held, _)| *held == key).map(|(_, value)| value)
    }

    /// Returns the value of a key that the preset must have declared. Reading an undeclared key panics in
    /// tests. Outside tests it gives 0, so that the mistake cannot crash a user's run.
    #[track_caller]
    pub fn declared(&self, key: &str) -> &Value {
        let value = self.get(key);
        assert!(value.is_some() || !cfg!(test), "{key} is read, but not declared here");
        value.unwrap_or(&Value::Number(0.0))
    }

    #[track_caller]
    pub fn number(&self, key: &str) -> f64 {
        self.declared(key).number()
    }

    #[track_caller]
    pub fn word(&self, key: &str) -> &str {
        self.declared(key).word()
    }

    /// Returns these values, plus the default of every parameter in `table` that has no value yet.
    pub fn or_defaults(&self, table: &[Param]) -> Self {
        let mut complete = self.clone();
        for param in table.iter().filter(|param| self.get(param.key).is_none()) {
            complete.set(param.key, param.default.resolve(&Facts::default(), self));
        }
        complete
    }

    pub fn set(&mut self, key: &str, value: Value) {
        match self.0.iter_mut().find(|(held, _)| held == key) {
            Some(pair) => pair.1 = value,
            None => self.0.push((key.into(), value)),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value))
    }
}

/// The facts about the data that an automatic default may depend on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Facts {
    pub dims: usize,
    pub rows: usize,
    /// The number of distinct rows. Counting stops at a hundred.
    pub distinct: usize,
    /// Whether the data is a 2-D distribution, as opposed to a table or a 3-D shape.
    pub planar: bool,
    /// Whether the data is a distribution that changes during the run.
    pub moves: bool,
    /// The RMS distance of the points from their mean, in the length unit that presets use. A table's length
    /// unit is its spread, so this is 1 for a table.
    pub spread: f64,
}

/// The default of a parameter.
#[derive(Clone, Copy)]
pub enum Initial {
    Number(f64),
    Word(&'static str),
    /// A computed default: its description for users, and the function that computes it. The function
    /// receives the facts about the data and the parameters that are declared before this one.
    Auto(&'static str, fn(&Facts, &Values) -> Value),
}

impl Initial {
    pub fn resolve(&self, facts: &Facts, earlier: &Values) -> Value {
        match *self {
            Self::Number(number) => number.into(),
            Self::Word(word) => word.into(),
            Self::Auto(_, rule) => rule(facts, earlier),
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Choice {
    pub id: &'static str,
    pub label: &'static str,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", content = "choices", rename_all = "lowercase")]
pub enum Kind {
    Whole,
    Real,
    Choice(&'static [Choice]),
    /// A comma-separated list of any of the choices.
    Several(&'static [Choice]),
    /// Text of letters, digits and `-_.,:`. The parameter's upper limit is the maximum length.
    Text,
    /// Free text, which links percent-encode. The parameter's upper limit is the maximum length.
    Prose,
    /// Like `Prose`, but the text is an arithmetic formula.
    Formula,
}

/// Whether a value that the user chose is kept when a change to another key starts a new run.
#[derive(Clone, Copy, PartialEq)]
pub enum Carry {
    /// The value is kept as long as its owner stays: the data for a data key, or the method and the kind of
    /// data for a method's key.
    Usual,
    /// Like `Usual`, but the value is dropped whenever the data changes, because it is a length in that data.
    Length,
    /// Like `Usual`, but the value is dropped whenever the data changes, because it is a goal for that
    /// data.
    Words,
    Always,
    Never,
}

/// What the value 0 of a numeric parameter stands for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "means", content = "rule", rename_all = "lowercase")]
pub enum Zero {
    Literal,
    /// The run computes the value by this rule.
    Automatic(&'static str),
    /// The setting has no effect.
    Off,
}

#[derive(Clone, Copy)]
pub struct Param {
    pub key: &'static str,
    pub label: &'static str,
    /// The mathematical symbol from the method's paper. An underscore starts a subscript.
    pub symbol: &'static str,
    pub help: &'static str,
    pub kind: Kind,
    pub default: Initial,
    /// The lowest and highest allowed values, inclusive.
    pub limits: (f64, f64),
    /// The range of the slider, if the useful range is narrower than the limits.
    pub slider: Option<(f64, f64)>,
    pub zero: Zero,
    /// Whether the value can change in the middle of a run.
    pub live: bool,
    /// Whether the control is visible before the user unfolds "More".
    pub main: bool,
    /// Whether the label says all that `help` does, so that the page shows no help text.
    pub label_suffices: bool,
    /// Whether the value is kept when the user switches to another method.
    pub shared: bool,
    pub carry: Carry,
    /// Whether the value names the method that runs as a first stage, such as a quantizer.
    pub chooses_stage: bool,
    /// Whether the value is a list of other keys of the same preset.
    pub lists_keys: bool,
    /// Whether the value is the number of steps in the run.
    pub counts_steps: bool,
    /// Whether this key controls an analysis that is fitted to the rows, and so needs the table.
    pub needs_rows: bool,
    /// A choice's key and some of its options. The parameter applies only while one of those options is
    /// selected.
    pub when: Option<(&'static str, &'static [&'static str])>,
    /// Whether the key has any effect on this data. The page shows no control for a key that has none.
    pub matters_for: fn(&Facts) -> bool,
    /// Whether setting this key also selects the option in `when`, unless the preset makes that choice
    /// itself. For example, `climb_k=8` implies `grouping=climb`.
    pub selects: bool,
    /// Validates a value that has its own syntax. The arguments are the key and the value's text.
    pub check: fn(&str, &str) -> Result<()>,
}

impl Param {
    pub const BLANK: Self = Self {
        key: "",
        label: "",
        symbol: "",
        help: "",
        kind: Kind::Text,
        default: Initial::Word(""),
        limits: (0.0, 4000.0),
        slider: None,
        zero: Zero::Literal,
        live: false,
        main: false,
        label_suffices: false,
        shared: false,
        carry: Carry::Usual,
        chooses_stage: false,
        lists_keys: false,
        counts_steps: false,
        needs_rows: false,
        when: None,
        matters_for: |_| true,
        selects: false,
        check: |_, _| Ok(()),
    };

    /// Parses and validates the text of a value. An error names `key`, which may carry a prefix that
    /// `self.key` lacks.
    pub fn parse(&self, key: &str, text: &str) -> Result<Value> {
        let (low, high) = self.limits;
        let number = text.parse::<f64>().ok().filter(|number| (low..=high).contains(number));
        let offered = |choices: &[Choice], word: &str| choices.iter().any(|choice| choice.id == word);
        let plain = |c: char| c.is_ascii_alphanumeric() || "-_.,:".contains(c);
        let printable = |c: char| !c.is_control() || "\n\t".contains(c);
        let value = match self.kind {
            // Adding zero turns -0 into 0.
            Kind::Real => number.map(|number| Value::Number(number + 0.0)),
            Kind::Whole => {
                number.filter(|number| number.fract() == 0.0).map(|number| Value::Number(number + 0.0))
            }
            Kind::Choice(choices) => offered(choices, text).then(|| text.into()),
            Kind::Several(choices) => {
                (text.is_empty() || text.split(',').all(|word| offered(choices, word))).then(|| text.into())
            }
            Kind::Text => (text.len() <= high as usize && text.chars().all(plain)).then(|| text.into()),
            Kind::Prose | Kind::Formula => {
                (text.chars().count() <= high as usize && text.chars().all(printable)).then(|| text.into())
            }
        };
        let refusal = || Error::at(key, format!("{key} cannot be {}. Use {}.", quoted(text), self.allowed()));
        let value = value.ok_or_else(refusal)?;
        (self.check)(key, text)?;
        Ok(value)
    }

    /// Describes the allowed values, for messages and the reference page.
    pub fn allowed(&self) -> String {
        let (low, high) = self.limits;
        let ids = |choices: &[Choice]| choices.iter().map(|choice| choice.id).collect::<Vec<_>>().join(", ");
        match self.kind {
            Kind::Whole => format!("a whole number from {low} to {high}"),
            Kind::Real => format!("a number from {low} to {high}"),
            Kind::Choice(choices) => format!("one of {}", ids(choices)),
            Kind::Several(choices) => format!("a comma-separated list of {}", ids(choices)),
            Kind::Text => format!("up to {high} letters, digits and - _ . , :"),
            Kind::Prose => format!("a text of up to {} characters", with_commas(high as usize)),
            Kind::Formula => format!("a formula of up to {high} characters"),
        }
    }
}

/// A type that a parameter can have.
pub trait Field {
    const KIND: Kind;
    fn from_value(value: &Value) -> Self;
}

macro_rules! numeric_fields {
    ($($type:ty => $kind:ident),*) => {$(
        impl Field for $type {
            const KIND: Kind = Kind::$kind;
            fn from_value(value: &Value) -> Self {
                value.number() as Self
            }
        }
    )*};
}
numeric_fields!(f64 => Real, u64 => Whole, usize => Whole);

impl Field for String {
    const KIND: Kind = Kind::Text;
    fn from_value(value: &Value) -> Self {
        value.word().into()
    }
}

impl Field for bool {
    const KIND: Kind = Kind::Choice(&[Choice { id: "yes", label: "Yes" }, Choice { id: "no", label: "No" }]);
    fn from_value(value: &Value) -> Self {
        value.word() == "yes"
    }
}

/// Declares a struct of parameters and its `TABLE`. Each field's name is the preset key, and its doc comment
/// is the help text that users see. The braces set any other fields of [`Param`].
macro_rules! params {
    ($(#[$meta:meta])* $visibility:vis struct $name:ident {$(
        $(#[doc = $help:literal])+
        $key:ident: $type:ty = $default:expr => { $($field:ident: $setting:expr),* $(,)? }
    )*}) => {
        $(#[$meta])*
        #[derive(Clone, Debug)]
        $visibility struct $name { $(pub $key: $type),* }

        impl $name {
            pub const TABLE: &'static [$crate::params::Param] = {
                #[allow(unused_imports, reason = "few tables set them")]
                use $crate::params::{Carry, Zero};
                use $crate::params::{Field, Initial::*, Param};
                &[$({
                    let declared = Param {
                        key: stringify!($key),
                        help: concat!($($help),+).trim_ascii(),
                        kind: <$type as Field>::KIND,
                        default: $default,
                        ..Param::BLANK
                    };
                    Param { $($field: $setting,)* ..declared }
                }),*]
            };

            /// Builds the struct from values that a preset has already validated and completed.
            #[allow(dead_code, reason = "some tables are declared only to be checked")]
            pub fn read(values: &$crate::params::Values) -> Self {
                Self { $($key: $crate::params::Field::from_value(values.declared(stringify!($key)))),* }
            }
        }
    };
}

/// Declares an enum that can be a parameter: `Variant = "id", "Label";`.
macro_rules! choices {
    ($(#[$meta:meta])* $visibility:vis enum $name:ident { $($variant:ident = $id:literal, $label:literal;)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $visibility enum $name { $($variant),+ }

        impl $crate::params::Field for $name {
            const KIND: $crate::params::Kind =
                $crate::params::Kind::Choice(&[$($crate::params::Choice { id: $id, label: $label }),+]);

            fn from_value(value: &$crate::params::Value) -> Self {
                let place = [$($id),+].iter().position(|id| *id == value.word());
                [$(Self::$variant),+][place.unwrap_or(0)]
            }
        }
    };
}

pub(crate) use {choices, params};
