//! Reads the reference results in tests/reference.

use crate::numeric::matrix::Matrix;
use serde_json::Value;

pub const MANIFOLDS: [&str; 4] = ["swiss_roll", "s_curve", "open_box", "wine_z"];

pub fn reference(name: &str) -> Value {
    read("manifolds", name)
}

/// Reads a reference result of the neighbor embeddings. All of them use the wine data.
pub fn neighbor_reference(name: &str) -> Value {
    read("neighbors", name)
}

fn read(folder: &str, name: &str) -> Value {
    let path = format!("{}/tests/reference/{folder}/{name}.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

/// Flattens nested lists into their numbers.
pub fn numbers(value: &Value) -> Vec<f64> {
    value
        .as_array()
        .map_or_else(|| vec![value.as_f64().unwrap()], |list| list.iter().flat_map(numbers).collect())
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

pub fn indices(value: &Value) -> Vec<usize> {
    numbers(value).iter().map(|&number| number as usize).collect()
}

pub fn matrix(value: &Value) -> Matrix {
    Matrix::from_values(numbers(&value[0]).len(), numbers(value))
}

/// The points as a table with a header and a label column.
pub fn table(points: &Matrix) -> String {
    let header: String = (0..points.cols()).map(|col| format!("y{col},")).collect();
    let line =
        |point: &[f64]| point.iter().map(|value| format!("{value:?},")).collect::<String>() + "point\n";
    header + "kind\n" + &points.iter().map(line).collect::<String>()
}
