//! Parses a formula by precedence climbing. A power binds tighter than a leading minus, so -r^2 means -(r^2).

use super::expression::{Expression, FUNCTIONS, Operation, VARIABLES, Variable};
use super::tokens::Text;
use crate::error::{Error, Result, quoted};
use std::ops::Range;

const DEEPEST: usize = 24;

const SIGNS: [(&str, Operation); 11] = [
    ("+", Operation::Add),
    ("-", Operation::Subtract),
    ("*", Operation::Multiply),
    ("/", Operation::Divide),
    ("^", Operation::Power),
    ("<", Operation::Less),
    ("<=", Operation::AtMost),
    (">", Operation::Greater),
    (">=", Operation::AtLeast),
    ("==", Operation::Equal),
    ("!=", Operation::Unequal),
];

/// Notation from textbooks and other languages, each with the spelling that an error suggests instead.
#[rustfmt::skip]
const SYNONYMS: [(&str, &str); 21] = [
    ("**", "^"), ("=", "=="), ("−", "-"), ("×", "*"), ("·", "*"), ("²", "^2"), ("≤", "<="), ("≥", ">="), ("[", "("), ("]", ")"),
    ("log", "ln"), ("sigma", "width"), ("σ", "width"), ("lambda", "width"), ("eta", "rate"), ("η", "rate"), ("alpha", "rate"),
    ("distance", "d"), ("dist", "d"), ("time", "t"), ("e", "2.718"),
];

/// Parses `text`, which is the value of the preset key `key`. Errors name that key. The `score` formula picks
/// the winner, so it may not use variables that depend on the winner.
pub fn parse(key: &str, text: &str) -> Result<Expression> {
    let text = Text { key, text };
    let mut parser = Parser { text, tokens: text.tokens(), next: 0 };
    let expression = parser.expression(1, 0)?;
    if parser.peek().is_empty() { Ok(expression) } else { Err(parser.unexpected_after_operand()) }
}

struct Parser<'a> {
    text: Text<'a>,
    tokens: Vec<Range<usize>>,
    next: usize,
}

impl<'a> Parser<'a> {
    fn place(&self) -> &Range<usize> {
        &self.tokens[self.next]
    }

    /// Returns the next token, which is empty at the end of the formula.
    fn peek(&self) -> &'a str {
        &self.text.text[self.place().clone()]
    }

    fn take(&mut self, token: &str) -> bool {
        let is_next = self.peek() == token;
        self.next += usize::from(is_next);
        is_next
    }

    /// Parses an expression, for as long as its operators have a precedence of at least `loosest`.
    fn expression(&mut self, loosest: u8, depth: usize) -> Result<Expression> {
        if depth > DEEPEST {
            return Err(self
                .text
                .mistake(self.place(), &format!("The formula is nested more than {DEEPEST} levels deep.")));
        }
        let mut left = self.operand(depth)?;
        while let Some(&(_, operation)) =
            SIGNS.iter().find(|it| it.0 == self.peek() && it.1.precedence() >= loosest)
        {
            self.next += 1;
            // Powers associate to the right, and all other operators to the left.
            let right =
                self.expression(operation.precedence() + u8::from(operation != Operation::Power), depth + 1)?;
            left = Expression::Apply(operation, vec![left, right]);
        }
        Ok(left)
    }

    fn operand(&mut self, depth: usize) -> Result<Expression> {
        if self.take("-") {
            let operand = self.expression(Operation::Negate.precedence(), depth + 1)?;
            return Ok(Expression::Apply(Operation::Negate, vec![operand]));
        }
        if self.take("(") {
            let inner = self.expression(1, depth + 1)?;
            return self.close().map(|()| inner);
        }
        let token = self.peek();
        if let Some(&(name, operation, count)) = FUNCTIONS.iter().find(|it| it.0 == token) {
            return Ok(Expression::Apply(operation, self.arguments(name, count, depth)?));
        }
        let operand = match VARIABLES.iter().find(|it| it.0 == token) {
            Some((_, Variable::LatticeDistance | Variable::Rank)) if self.text.key == "score" => {
                let why = format!(
                    "The score picks the winner, so it cannot use {token}, which is measured from the winner."
                );
                return Err(self.text.mistake(self.place(), &why));
            }
            Some(&(_, variable)) => Expression::Variable(variable),
            None => Expression::Number(self.number().ok_or_else(|| self.unexpected_operand())?),
        };
        self.next += 1;
        Ok(operand)
    }

    fn number(&self) -> Option<f32> {
        let token = Some(self.peek()).filter(|token| !token.starts_with(char::is_alphabetic))?;
        token.parse::<f64>().ok().map(|number| number as f32).filter(|number| number.is_finite())
    }

    fn arguments(&mut self, name: &str, count: usize, depth: usize) -> Result<Vec<Expression>> {
        let usage = format!("Write it as {name}({}).", ["x", "x, y"][count - 1]);
        let mut arguments = Vec::new();
        self.next += 1;
        for separator in &["(", ","][..count] {
            if !self.take(separator) {
                return Err(self.text.mistake(self.place(), &usage));
            }
            arguments.push(self.expression(1, depth + 1)?);
        }
        self.close().map(|()| arguments)
    }

    fn close(&mut self) -> Result<()> {
        if self.take(")") {
            return Ok(());
        }
        match self.peek() {
            "" => Err(self.text.mistake_for(self.place(), "A parenthesis is still open.", ")")),
            _ => Err(self.unexpected_after_operand()),
        }
    }

    fn synonym(&self) -> Option<Error> {
        let (token, right) = SYNONYMS.iter().find(|it| it.0 == self.peek())?;
        Some(self.text.mistake_for(
            self.place(),
            &format!("In a formula, {token} is written {right}."),
            right,
        ))
    }

    fn unexpected_operand(&self) -> Error {
        let token = self.peek();
        if let Some(error) = self.synonym() {
            return error;
        }
        if !token.starts_with(char::is_alphabetic) {
            return self.text.mistake(self.place(), "A number, a name or a parenthesis must come here.");
        }
        let names: Vec<&str> =
            VARIABLES.iter().map(|it| it.0).chain(FUNCTIONS.iter().map(|it| it.0)).collect();
        let slips = |name: &str| edit_distance(&token.to_ascii_lowercase(), name);
        match names.iter().min_by_key(|name| slips(name)).filter(|name| 2 * slips(name) <= name.len()) {
            Some(name) => self.text.mistake_for(
                self.place(),
                &format!("{} is unknown. Did you mean {name}?", quoted(token)),
                name,
            ),
            None => self
                .text
                .mistake(self.place(), &format!("{} is unknown. Use {}.", quoted(token), names.join(", "))),
        }
    }

    fn unexpected_after_operand(&self) -> Error {
        let place = self.place();
        let token = self.peek();
        let is_digit = |at: usize| self.text.text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
        match token {
            "," if is_digit(place.start - 1) && is_digit(place.end) => {
                self.text.mistake_for(place, "Write decimals with a point, not a comma.", ".")
            }
            ")" => self.text.mistake(place, "This closing parenthesis has no opening one."),
            _ if token.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '(') => {
                self.text.mistake_for(&(place.start..place.start), "An operator is missing here.", "* ")
            }
            _ => self.synonym().unwrap_or_else(|| {
                self.text.mistake(place, "One of + - * / ^ < <= > >= == != must come here.")
            }),
        }
    }
}

/// The Levenshtein distance between two names.
fn edit_distance(a: &str, b: &str) -> usize {
    let mut row: Vec<usize> = (0..=b.len()).collect();
    for (done, first) in a.bytes().enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], done + 1);
        for (at, second) in b.bytes().enumerate() {
            let least = (diagonal + usize::from(first != second)).min(row[at] + 1).min(row[at + 1] + 1);
            diagonal = std::mem::replace(&mut row[at + 1], least);
        }
    }
    row[b.len()]
}
