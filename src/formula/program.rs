//! Evaluates a formula for all units at once.
//!
//! Each node of the syntax tree has a column with a number for every unit, so an operation is dispatched once
//! per column. Nodes that depend only on the schedule are evaluated only when the schedule changes.

use super::expression::{Expression, Operation, VARIABLES, Variable};
use crate::numeric::simd::{exp32, ln32};
use wide::f32x4;

/// A number for each unit, in SIMD blocks of four.
pub type Column = Vec<f32x4>;

/// The columns of the variables, followed by the columns of the programs that were compiled into this
/// storage.
pub struct Columns(Vec<Column>);

impl Columns {
    pub fn new(blocks: usize) -> Self {
        Self(vec![vec![f32x4::ZERO; blocks]; VARIABLES.len()])
    }

    #[inline]
    pub fn variable(&self, variable: Variable) -> &[f32x4] {
        &self.0[variable as usize]
    }

    #[inline]
    pub fn variable_mut(&mut self, variable: Variable) -> &mut [f32x4] {
        &mut self.0[variable as usize]
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    fn add(&mut self, value: f32) -> usize {
        self.0.push(vec![f32x4::splat(value); self.0[0].len()]);
        self.0.len() - 1
    }

    fn apply(&mut self, Instruction { operation, operands: [a, b], result }: Instruction) {
        let (earlier, later) = self.0.split_at_mut(result);
        let lanes = Lanes { a: &earlier[a], b: &earlier[b], result: &mut later[0] };
        let truth = |mask: f32x4| mask & f32x4::ONE;
        match operation {
            Operation::Negate => lanes.fill(|a, _| -a),
            Operation::Exp => lanes.fill(|a, _| exp(a)),
            Operation::Ln => lanes.fill(|a, _| ln(a)),
            Operation::Sqrt => lanes.fill(|a, _| a.sqrt()),
            Operation::Abs => lanes.fill(|a, _| a.abs()),
            // We compare and select, because the processors' own minimum instructions differ in how they
            // treat NaN.
            Operation::Min => lanes.fill(|a, b| b.simd_lt(a).select(b, a)),
            Operation::Max => lanes.fill(|a, b| b.simd_gt(a).select(b, a)),
            Operation::Add => lanes.fill(|a, b| a + b),
            Operation::Subtract => lanes.fill(|a, b| a - b),
            Operation::Multiply => lanes.fill(|a, b| a * b),
            Operation::Divide => lanes.fill(|a, b| a / b),
            Operation::Power => lanes.fill(power),
            Operation::Less => lanes.fill(|a, b| truth(a.simd_lt(b))),
            Operation::AtMost => lanes.fill(|a, b| truth(a.simd_le(b))),
            Operation::Greater => lanes.fill(|a, b| truth(a.simd_gt(b))),
            Operation::AtLeast => lanes.fill(|a, b| truth(a.simd_ge(b))),
            Operation::Equal => lanes.fill(|a, b| truth(a.simd_eq(b))),
            Operation::Unequal => lanes.fill(|a, b| truth(!a.simd_eq(b))),
        }
    }
}

struct Lanes<'a> {
    a: &'a [f32x4],
    b: &'a [f32x4],
    result: &'a mut [f32x4],
}

impl Lanes<'_> {
    #[inline(always)]
    fn fill(self, operation: impl Fn(f32x4, f32x4) -> f32x4) {
        for ((result, &a), &b) in self.result.iter_mut().zip(self.a).zip(self.b) {
            *result = operation(a, b);
        }
    }
}

/// Returns e^x. The result is infinite from x = 80 on, and NaN if x is NaN.
#[inline(always)]
fn exp(x: f32x4) -> f32x4 {
    x.simd_lt(f32x4::splat(80.0)).select(exp32(x), x + f32::INFINITY)
}

fn ln(x: f32x4) -> f32x4 {
    let is_usual = x.simd_ge(f32x4::splat(f32::MIN_POSITIVE)) & x.simd_le(f32x4::splat(f32::MAX));
    // The square root gives the right special values: NaN below zero, and infinity at infinity.
    let unusual =
        x.abs().simd_lt(f32x4::splat(f32::MIN_POSITIVE)).select(f32x4::splat(f32::NEG_INFINITY), x.sqrt());
    is_usual.select(ln32(x), unusual)
}

/// Raises `base` to `exponent`. A negative base gives NaN unless the exponent is an integer.
fn power(base: f32x4, exponent: f32x4) -> f32x4 {
    let size = exponent.simd_eq(f32x4::ZERO).select(f32x4::ONE, exp(exponent * ln(base.abs())));
    let is_negative = base.simd_lt(f32x4::ZERO);
    if is_negative.none() {
        return size;
    }
    let sign = |exponent: f32| match (exponent % 2.0).abs() {
        0.0 => 1.0,
        1.0 => -1.0,
        _ => f32::NAN,
    };
    is_negative.select(f32x4::from(exponent.to_array().map(sign)) * size, size)
}

#[derive(Clone, Copy)]
struct Instruction {
    operation: Operation,
    operands: [usize; 2],
    result: usize,
}

#[derive(Default)]
pub struct Program {
    for_each_schedule: Vec<Instruction>,
    for_each_sample: Vec<Instruction>,
    result: usize,
}

impl Program {
    pub fn compile(expression: &Expression, columns: &mut Columns) -> Self {
        let mut program = Self::default();
        program.result = program.add(expression, columns).0;
        program
    }

    /// Compiles `expression`. Returns the column of its result, and whether the result differs between units.
    fn add(&mut self, expression: &Expression, columns: &mut Columns) -> (usize, bool) {
        let (operation, operands) = match expression {
            Expression::Number(number) => return (columns.add(*number), false),
            Expression::Variable(variable) => return (*variable as usize, !variable.is_scheduled()),
            // A square is the most common power. As a product it is exact, and much faster.
            Expression::Apply(Operation::Power, operands) if operands[1] == Expression::Number(2.0) => {
                (Operation::Multiply, &operands[..1])
            }
            Expression::Apply(operation, operands) => (*operation, &operands[..]),
        };
        let first = self.add(&operands[0], columns);
        let second = operands.get(1).map_or(first, |operand| self.add(operand, columns));
        let varies = first.1 || second.1;
        let instruction = Instruction { operation, operands: [first.0, second.0], result: columns.add(0.0) };
        let instructions = if varies { &mut self.for_each_sample } else { &mut self.for_each_schedule };
        instructions.push(instruction);
        (instruction.result, varies)
    }

    /// Evaluates the nodes that depend only on the schedule. Call this whenever a scheduled variable has
    /// changed.
    pub fn prepare(&self, columns: &mut Columns) {
        self.for_each_schedule.iter().for_each(|&instruction| columns.apply(instruction));
    }

    pub fn run(&self, columns: &mut Columns) {
        self.for_each_sample.iter().for_each(|&instruction| columns.apply(instruction));
    }

    #[inline]
    pub fn result<'a>(&self, columns: &'a Columns) -> &'a [f32x4] {
        &columns.0[self.result]
    }
}
