//! Parameters, declared once. Controls, links, validation, `list` and the reference page all read
//! the table that [`params!`] writes beside the typed struct.

use crate::error::{Error, Result, grouped, quoted};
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

/// A value as a link spells it. What is left alone is safe in an address, an attribute, Markdown and a shell's quotes.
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

    /// The value of a key that the preset must have declared. A slip fails its test, and never a user's run.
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

    /// These values, and the default of each of `table` that is not among them.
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

/// What an automatic default may know of the data.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Facts {
    pub dims: usize,
    pub rows: usize,
    /// The distinct rows, counted only as far as a hundred.
    pub distinct: usize,
    /// A distribution in the plane, as opposed to a table or a shape in space.
    pub planar: bool,
    /// A distribution that changes as the run goes on.
    pub moves: bool,
    /// The RMS distance from the mean, in the unit of lengths in a preset: 1 for a table.
    pub spread: f64,
}

/// The default of a parameter.
#[derive(Clone, Copy)]
pub enum Initial {
    Number(f64),
    Word(&'static str),
    /// A rule in words, and in code. It sees the data and the parameters declared before this one.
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
    /// Any of the choices, joined by commas.
    Several(&'static [Choice]),
    /// Letters, digits and `-_.,:`, up to the upper limit in length.
    Text,
    /// Any text, up to the upper limit in length. It is escaped in a link.
    Prose,
    /// The same, and it is arithmetic.
    Formula,
}

/// What becomes of a value that the user chose, when another key starts a new run.
#[derive(Clone, Copy, PartialEq)]
pub enum Carry {
    /// It lasts as long as what it belongs to: the data, or the method on that kind of data.
    Usual,
    /// As usual, but never to other data, because it is a length in this data.
    Length,
    /// The same, because it speaks of this data.
    Words,
    Always,
    Never,
}

#[derive(Clone, Copy)]
pub struct Param {
    pub key: &'static str,
    pub label: &'static str,
    /// The paper's symbol. What follows an underscore is a subscript.
    pub symbol: &'static str,
    pub help: &'static str,
    pub kind: Kind,
    pub default: Initial,
    /// Hard limits, both allowed.
    pub limits: (f64, f64),
    /// The useful range, if it is narrower than the limits.
    pub slider: Option<(f64, f64)>,
    /// Can change in the middle of a run.
    pub live: bool,
    /// Shown without unfolding "More".
    pub main: bool,
    /// Carries over when the method changes.
    pub shared: bool,
    pub carry: Carry,
    /// Its value is the method that runs as a first stage.
    pub chooses_stage: bool,
    /// Its value is a list of other keys of the same preset.
    pub lists_keys: bool,
    /// Its value is the length of the run.
    pub counts_steps: bool,
    /// An analysis that it steers is fitted to the rows.
    pub needs_rows: bool,
    /// Applies only while the choice with this key has one of these values.
    pub when: Option<(&'static str, &'static [&'static str])>,
    /// A preset that names it, and leaves that choice open, makes the choice for which it applies.
    pub selects: bool,
    /// Refuses a text, given with its key, that does not follow a syntax of its own.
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
        live: false,
        main: false,
        shared: false,
        carry: Carry::Usual,
        chooses_stage: false,
        lists_keys: false,
        counts_steps: false,
        needs_rows: false,
        when: None,
        selects: false,
        check: |_, _| Ok(()),
    };

    /// Reads a value as a link spells it. `key` is the name to blame.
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

    /// The allowed values, in words.
    pub fn allowed(&self) -> String {
        let (low, high) = self.limits;
        let ids = |choices: &[Choice]| choices.iter().map(|choice| choice.id).collect::<Vec<_>>().join(", ");
        match self.kind {
            Kind::Whole => format!("a whole number from {low} to {high}"),
            Kind::Real => format!("a number from {low} to {high}"),
            Kind::Choice(choices) => format!("one of {}", ids(choices)),
            Kind::Several(choices) => format!("a comma-separated list of {}", ids(choices)),
            Kind::Text => format!("up to {high} letters, digits and - _ . , :"),
            Kind::Prose => format!("a text of up to {} characters", grouped(high as usize)),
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

/// Declares a struct of parameters and its `TABLE`. A field's name is its key, its doc comment is
/// its help, and the braces hold any other fields of [`Param`].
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
                #[allow(unused_imports, reason = "few tables set it")]
                use $crate::params::Carry;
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

            /// Reads values that a preset has checked and completed.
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
