//! The syntax tree of a formula.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variable {
    Distance,
    LatticeDistance,
    Rank,
    Radius,
    Wins,
    Time,
    Width,
    Rate,
}

pub const VARIABLES: [(&str, Variable); 8] = [
    ("d", Variable::Distance),
    ("r", Variable::LatticeDistance),
    ("rank", Variable::Rank),
    ("radius", Variable::Radius),
    ("wins", Variable::Wins),
    ("t", Variable::Time),
    ("width", Variable::Width),
    ("rate", Variable::Rate),
];

impl Variable {
    pub fn name(self) -> &'static str {
        VARIABLES[self as usize].0
    }

    /// Returns whether the variable is the same for all units, and changes only with the schedule.
    pub fn is_scheduled(self) -> bool {
        matches!(self, Self::Time | Self::Width | Self::Rate)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operation {
    Negate,
    Exp,
    Ln,
    Sqrt,
    Abs,
    Min,
    Max,
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
}

/// The functions that a formula can call, each with its number of arguments.
pub const FUNCTIONS: [(&str, Operation, usize); 6] = [
    ("exp", Operation::Exp, 1),
    ("ln", Operation::Ln, 1),
    ("sqrt", Operation::Sqrt, 1),
    ("abs", Operation::Abs, 1),
    ("min", Operation::Min, 2),
    ("max", Operation::Max, 2),
];

impl Operation {
    /// An operation with a higher precedence binds its operands more tightly.
    pub fn precedence(self) -> u8 {
        match self {
            Self::Less | Self::AtMost | Self::Greater | Self::AtLeast | Self::Equal | Self::Unequal => 1,
            Self::Add | Self::Subtract => 2,
            Self::Multiply | Self::Divide => 3,
            Self::Negate => 4,
            Self::Power => 5,
            Self::Exp | Self::Ln | Self::Sqrt | Self::Abs | Self::Min | Self::Max => 6,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Number(f32),
    Variable(Variable),
    Apply(Operation, Vec<Expression>),
}

impl Expression {
    pub fn uses(&self, wanted: Variable) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Variable(variable) => *variable == wanted,
            Self::Apply(_, operands) => operands.iter().any(|operand| operand.uses(wanted)),
        }
    }
}
