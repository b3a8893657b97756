//! A picture as a table. A row is a square piece: its `left` and `top` in pixels, which are not learned
//! from, and then the red, green and blue of each of its pixels, from 0 to 255.

use super::Dataset;
use crate::table::Matrix;

pub const PATCH_SIDE: usize = 4;
/// The value of the `columns` key for such a table.
pub const ROLES: &str = "1i,2i";
const PLACE: [&str; 2] = ["left", "top"];
const CHANNELS: [&str; 3] = ["red", "green", "blue"];
const MOST_SIDE: usize = 1024;

/// Cuts a picture into pieces of `side` pixels a side. What is left over at its edges is dropped.
pub fn table_of_pieces(
    [width, height]: [usize; 2],
    side: usize,
    pixel: impl Fn(usize, usize) -> [u8; 3],
) -> Matrix {
    let mut names = PLACE.map(String::from).to_vec();
    for at in 1..=side * side {
        let number = if side > 1 { format!("_{at}") } else { String::new() };
        names.extend(CHANNELS.map(|channel| format!("{channel}{number}")));
    }
    let mut values = Vec::new();
    let across = width / side;
    for piece in 0..across * (height / side) {
        let left = piece % across * side;
        let top = piece / across * side;
        values.extend([left as f64, top as f64]);
        for at in 0..side * side {
            values.extend(pixel(left + at % side, top + at / side).map(f64::from));
        }
    }
    Matrix { values, columns: names.len(), names, labels: Vec::new() }
}

/// Where the points of a data set lie in the picture that they were cut from.
pub struct Layout {
    pub width: usize,
    pub height: usize,
    side: usize,
    /// The left and top of each point.
    places: Vec<[usize; 2]>,
}

/// The side of a piece, if the data is a picture.
pub fn piece_side(data: &Dataset) -> Option<usize> {
    let has_places = data.table()?.names().starts_with(&PLACE.map(String::from));
    let has_colors = data.names.iter().zip(CHANNELS).all(|(name, channel)| name.starts_with(channel));
    [1, PATCH_SIDE].into_iter().find(|side| has_places && has_colors && data.dims() == 3 * side * side)
}

impl Layout {
    pub fn of(data: &Dataset) -> Option<Self> {
        let side = piece_side(data)?;
        let table = data.table()?;
        let mut layout = Self { width: 0, height: 0, side, places: Vec::new() };
        for point in 0..data.points.rows() {
            let mut cells = table.row(data.row_of(point));
            let mut next = || cells.next()?.parse().ok().filter(|&at: &usize| at < MOST_SIDE);
            let [left, top] = [next()?, next()?];
            layout.width = layout.width.max(left + side);
            layout.height = layout.height.max(top + side);
            layout.places.push([left, top]);
        }
        Some(layout)
    }

    /// Red, green and blue, row by row from the top, with `piece(point)` in the place of each point.
    pub fn assemble<'a>(&self, piece: impl Fn(usize) -> &'a [f64]) -> Vec<f64> {
        let mut levels = vec![0.0; 3 * self.width * self.height];
        for (point, &[left, top]) in self.places.iter().enumerate() {
            for (row, line) in piece(point).chunks(3 * self.side).enumerate() {
                levels[3 * ((top + row) * self.width + left)..][..line.len()].copy_from_slice(line);
            }
        }
        levels
    }
}
