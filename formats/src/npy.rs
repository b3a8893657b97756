//! Reads a matrix of floats or integers from a NumPy `.npy` file.

use crate::{MOST_CELLS, Result};
use npyz::{DType, Deserialize, NpyFile, Order, TypeChar};

pub struct Matrix {
    /// Row by row, whichever memory order the file had.
    pub values: Vec<f64>,
    pub columns: usize,
}

type File<'a> = NpyFile<&'a [u8]>;

/// An array with one dimension is read as one column.
pub fn read(bytes: &[u8]) -> Result<Matrix> {
    let file = File::new(bytes).map_err(unreadable)?;
    let [rows, columns] = size_of(file.shape())?;
    let order = file.order();
    let mut values = values_of(file)?;
    if order == Order::Fortran {
        values = (0..rows * columns).map(|at| values[at % columns * rows + at / columns]).collect();
    }
    Ok(Matrix { values, columns })
}

fn unreadable(error: std::io::Error) -> String {
    format!("This is not a whole .npy file ({error}). Save it again with numpy.save.")
}

/// The number of rows and of columns.
fn size_of(shape: &[u64]) -> Result<[usize; 2]> {
    let [rows, columns] = match *shape {
        [rows] => [rows, 1],
        [rows, columns] => [rows, columns],
        _ => {
            return Err(format!(
                "This .npy file holds an array with {} dimensions, and a table has 2. \
                 Reshape the array so that each sample is one row.",
                shape.len()
            ));
        }
    };
    match rows.saturating_mul(columns) {
        0 => Err("This .npy file holds an empty array.".into()),
        cells if cells > MOST_CELLS as u64 => Err(format!(
            "A table can have at most {} million cells, and this array has {rows} × {columns}. \
             Keep fewer rows or columns.",
            MOST_CELLS / 1_000_000
        )),
        _ => Ok([rows as usize, columns as usize]),
    }
}

/// The values in the file's own order.
fn values_of(file: File) -> Result<Vec<f64>> {
    let DType::Plain(kind) = file.dtype() else { return Err(not_numbers("records with named fields")) };
    match (kind.type_char(), kind.size_field()) {
        (TypeChar::Float, 2) => converted(file, npyz::half::f16::to_f64),
        (TypeChar::Float, 4) => converted(file, <f32 as Into<f64>>::into),
        (TypeChar::Float, 8) => converted(file, |value: f64| value),
        (TypeChar::Int, 1) => converted(file, <i8 as Into<f64>>::into),
        (TypeChar::Int, 2) => converted(file, <i16 as Into<f64>>::into),
        (TypeChar::Int, 4) => converted(file, <i32 as Into<f64>>::into),
        (TypeChar::Int, 8) => converted(file, |value: i64| value as f64),
        (TypeChar::Uint, 1) => converted(file, <u8 as Into<f64>>::into),
        (TypeChar::Uint, 2) => converted(file, <u16 as Into<f64>>::into),
        (TypeChar::Uint, 4) => converted(file, <u32 as Into<f64>>::into),
        (TypeChar::Uint, 8) => converted(file, |value: u64| value as f64),
        (TypeChar::Float, _) => Err(not_numbers("floats of extended precision")),
        (TypeChar::Bool, _) => Err(not_numbers("true and false values")),
        (TypeChar::Complex, _) => Err(not_numbers("complex numbers")),
        (TypeChar::DateTime | TypeChar::TimeDelta, _) => Err(not_numbers("dates or durations")),
        (TypeChar::Object, _) => Err(not_numbers("Python objects")),
        _ => Err(not_numbers("text or raw bytes")),
    }
}

fn converted<T: Deserialize>(file: File, to_float: impl Fn(T) -> f64) -> Result<Vec<f64>> {
    Ok(file.into_vec().map_err(unreadable)?.into_iter().map(to_float).collect())
}

fn not_numbers(content: &str) -> String {
    format!(
        "This .npy file holds {content}, and Topodrape reads only integers and floats of up to 64 bits. \
         Convert the array with astype(float), or save the table as CSV."
    )
}
