//! Typesets a formula as MathML. The markup is built from the syntax tree, so none of the user's text gets
//! into it.

use super::expression::{Expression, Operation};

pub fn mathml(expression: &Expression) -> String {
    format!("<math>{}</math>", typeset(expression, 0))
}

/// Typesets `expression`, and puts it in parentheses if its precedence is below `loosest`.
fn typeset(expression: &Expression, loosest: u8) -> String {
    let (operation, operands) = match expression {
        Expression::Number(number) => return format!("<mn>{number}</mn>"),
        Expression::Variable(variable) => return format!("<mi>{}</mi>", variable.name()),
        Expression::Apply(operation, operands) => (*operation, operands),
    };
    let precedence = operation.precedence();
    let operand = |at: usize, loosest: u8| typeset(&operands[at], loosest);
    let infix =
        |sign: &str| format!("{}<mo>{sign}</mo>{}", operand(0, precedence), operand(1, precedence + 1));
    let call = |name: &str| {
        let arguments: Vec<_> = operands.iter().map(|argument| typeset(argument, 0)).collect();
        format!("<mi>{name}</mi>{}", fenced(&arguments.join("<mo>,</mo>")))
    };
    let inner = match operation {
        // A fraction needs no parentheses, unless it is the base of a power.
        Operation::Divide if loosest <= Operation::Power.precedence() => {
            return format!("<mfrac>{}{}</mfrac>", operand(0, 0), operand(1, 0));
        }
        Operation::Divide => infix("/"),
        Operation::Negate => format!("<mo>−</mo>{}", operand(0, precedence)),
        Operation::Power => format!("<msup>{}{}</msup>", operand(0, precedence + 1), operand(1, 0)),
        Operation::Sqrt => format!("<msqrt>{}</msqrt>", operand(0, 0)),
        Operation::Abs => format!("<mo>|</mo>{}<mo>|</mo>", operand(0, 0)),
        Operation::Exp => call("exp"),
        Operation::Ln => call("ln"),
        Operation::Min => call("min"),
        Operation::Max => call("max"),
        Operation::Add => infix("+"),
        Operation::Subtract => infix("−"),
        Operation::Multiply => infix("·"),
        Operation::Less => infix("&lt;"),
        Operation::AtMost => infix("≤"),
        Operation::Greater => infix("&gt;"),
        Operation::AtLeast => infix("≥"),
        Operation::Equal => infix("="),
        Operation::Unequal => infix("≠"),
    };
    if precedence < loosest { fenced(&inner) } else { format!("<mrow>{inner}</mrow>") }
}

fn fenced(inner: &str) -> String {
    format!("<mrow><mo>(</mo>{inner}<mo>)</mo></mrow>")
}
