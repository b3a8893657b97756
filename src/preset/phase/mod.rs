//! The phase diagram: a grid of runs over two numeric keys, in which each cell counts the seeds that meet a
//! goal. `keys` declares the axes, `diagram` checks them and gives each cell's preset, `goals` holds the default
//! goals, and `suggestion` proposes a diagram for any run.

pub mod diagram;
pub mod goals;
pub mod keys;
pub mod suggestion;
