//! Kohonen's self-organizing map and its relatives.

mod batch_map;
mod growing_grid;
mod kohonen;
mod own_rule;
mod profile;
mod stmk;
mod stvq;
#[cfg(test)]
mod tests;

pub const ALGORITHMS: &[super::Algorithm] = &[
    kohonen::ALGORITHM,
    batch_map::ALGORITHM,
    growing_grid::ALGORITHM,
    stvq::SOFT_SOM,
    stvq::STVQ,
    stmk::ALGORITHM,
    own_rule::ALGORITHM,
];
