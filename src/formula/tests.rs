use super::expression::{Expression, Operation, VARIABLES};
use super::mathml::mathml;
use super::parse::parse;
use super::program::{Columns, Program};
use crate::numeric::random::{Purpose, Stream};
use crate::preset::Preset;
use crate::testing::cases;
use proptest::prelude::*;
use wide::f32x4;

/// Gives each variable a fixed test value: d is 0.5, r is 1, rank is 1.5, and so on.
fn value_of(variable: usize) -> f32 {
    0.5 * (variable + 1) as f32
}

fn run(expression: &Expression) -> f32 {
    let mut columns = Columns::new(1);
    let program = Program::compile(expression, &mut columns);
    VARIABLES.iter().for_each(|&(_, it)| columns.variable_mut(it).fill(f32x4::splat(value_of(it as usize))));
    program.prepare(&mut columns);
    program.run(&mut columns);
    program.result(&columns)[0].as_array()[0]
}

#[test]
fn formulas_mean_what_they_do_in_print() {
    for (text, expected) in [
        ("1 + 2 * 3 - 4 - 5", -2.0),
        ("-3^2 + 2^3^2 / 8 / 2", 23.0),
        ("2^-1 * (1 + 1) + (-2)^3 + (-2)^4 + 0^0 + 0^3", 10.0),
        ("(r <= 1) + (r < 1) + (d != r) + (d == .5) + (1 + 1 > 1.5) + (d >= r)", 4.0),
        ("min(d, r) + max(rank, radius) + abs(-wins) + sqrt(t + 1) + 1e1 + 5e-1", 17.5),
        ("ln(exp(width)) * rate + exp(-1/0) + exp(ln(0))", 14.0),
    ] {
        let value = run(&parse("pull", text).unwrap());
        assert!((value - expected).abs() < 1e-4, "{text} gives {value}");
    }
    for text in ["ln(-1)", "(-2)^0.5", "exp(0/0)", "sqrt(-1)"] {
        assert!(run(&parse("pull", text).unwrap()).is_nan(), "{text}");
    }
}

#[test]
fn a_mistake_is_pointed_at_and_its_fix_mends_it() {
    for (text, marked, mended) in [
        ("rate * exp(-r / widht)", "▶widht", "rate * exp(-r / width)"),
        ("Rate", "▶Rate", "rate"),
        ("r ** 2", "▶**", "r ^ 2"),
        ("2r", "2▶r", "2* r"),
        ("0,5 * r", "0▶,5", "0.5 * r"),
        ("exp(-r", "-r▶", "exp(-r)"),
        ("r² / 2", "r▶²", "r^2 / 2"),
        ("r = 0", "▶=", "r == 0"),
        ("1 / sigma", "▶sigma", "1 / width"),
    ] {
        let error = parse("pull", text).unwrap_err();
        assert!(error.message.contains(marked), "{error}");
        let preset = Preset::parse(&format!("algorithm=own-rule&{}", error.fixes[0].changes)).unwrap();
        assert_eq!(preset.values.word("pull"), mended);
    }
    assert!(parse("score", "d + r").unwrap_err().message.contains("cannot use r"));
    assert!(parse("pull", &"(".repeat(200)).unwrap_err().message.contains("nested"));
    assert!(Preset::parse(&format!("algorithm=own-rule&pull={}1", "1%2B".repeat(200))).is_err());
}

#[test]
fn typesetting_keeps_the_parentheses_that_matter() {
    let count = |text: &str| mathml(&parse("pull", text).unwrap()).matches("<mo>(</mo>").count();
    assert_eq!(
        ["((d)) + (r * t)", "(d + r) / (t + 1)", "d - (r - t)", "(-d)^2", "(d / r)^2"].map(count),
        [0, 0, 1, 1, 1]
    );
}

fn plain(expression: &Expression) -> f32 {
    let (operation, operands) = match expression {
        Expression::Number(number) => return *number,
        Expression::Variable(variable) => return value_of(*variable as usize),
        Expression::Apply(operation, operands) => (operation, operands),
    };
    let (a, b) = (plain(&operands[0]), operands.get(1).map_or(0.0, plain));
    match operation {
        Operation::Negate => -a,
        Operation::Add => a + b,
        Operation::Subtract => a - b,
        Operation::Multiply => a * b,
        Operation::Divide => a / b,
        Operation::Less => f32::from(a < b),
        _ => unreachable!("the test writes no other"),
    }
}

#[test]
fn random_formulas_give_what_a_plain_walk_of_their_tree_does() {
    fn write(random: &mut Stream, depth: usize) -> String {
        match random.below(if depth == 0 { 2 } else { 6 }) {
            0 => random.below(9).to_string(),
            1 => VARIABLES[random.below(8)].0.into(),
            2 => format!("-({})", write(random, depth - 1)),
            _ => format!(
                "{} {} {}",
                write(random, depth - 1),
                ["+", "-", "*", "/", "<"][random.below(5)],
                write(random, depth - 1)
            ),
        }
    }
    let mut random = Stream::new(1, Purpose::Data);
    for _ in 0..2000 {
        let text = write(&mut random, 5);
        let expression = parse("pull", &text).unwrap();
        let (ours, expected) = (run(&expression), plain(&expression));
        assert!(ours == expected || (ours.is_nan() && expected.is_nan()), "{text}");
    }
}

proptest! {
    #![proptest_config(cases(20_000))]

    #[test]
    fn any_text_is_read_or_refused(text in r"(exp|min|ln|rate|[dretσ²−,.()^*/<=!+ -]|[0-9]|\PC){0,14}") {
        match parse("pull", &text) {
            Ok(expression) => {
                run(&expression);
                prop_assert!(mathml(&expression).starts_with("<math>"));
            }
            Err(error) => prop_assert!(error.message.contains('▶')),
        }
    }
}
