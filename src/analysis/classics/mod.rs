//! Measures that belong to the classic demonstrations, such as the traveling salesman.

pub mod compression;
pub mod magnification;
pub mod pinwheels;
pub mod tour;
