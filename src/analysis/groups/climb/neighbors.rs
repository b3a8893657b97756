//! Lists the lattice neighbors of a unit, nearest first. They come in shells of equal distance.

use crate::lattice::Lattice;
use crate::numeric::order::sorted_by;

/// The way from a unit to another place on the lattice.
#[derive(Clone, Copy)]
struct Offset {
    rows: i32,
    cols: i32,
    /// Four times the squared lattice distance, which is an integer on every lattice.
    shell: u64,
}

pub struct Neighbor {
    pub unit: usize,
    /// The number of neighbors in the shells before this neighbor's shell.
    pub nearer: usize,
}

pub struct Neighbors {
    lattice: Lattice,
    /// Every offset that some unit has, nearest first. A hexagonal lattice shifts every second row, so even and odd rows
    /// have a list each.
    offsets: [Vec<Offset>; 2],
}

impl Neighbors {
    pub fn on(lattice: Lattice) -> Self {
        Self { lattice, offsets: [0, 1].map(|row| offsets_from(lattice, row)) }
    }

    /// The k nearest other units, along with any units that tie with the last of them.
    pub fn of(&self, unit: usize, k: usize) -> impl Iterator<Item = Neighbor> {
        let Lattice { rows, cols, .. } = self.lattice;
        let (row, col) = (unit / cols, unit % cols);
        let wraps = self.lattice.wraps();
        let moved = move |from: usize, by: i32, size: usize| {
            let to = from.wrapping_add_signed(by as isize);
            if to < size { Some(to) } else { wraps.then(|| to - size) }
        };
        let mut offsets = self.offsets[row % 2].iter();
        let mut shell = 0;
        let mut nearer = 0;
        let mut count = 0;
        std::iter::from_fn(move || {
            for offset in offsets.by_ref() {
                if offset.shell > shell {
                    shell = offset.shell;
                    nearer = count;
                }
                if nearer >= k {
                    break;
                }
                if let (Some(row), Some(col)) = (moved(row, offset.rows, rows), moved(col, offset.cols, cols))
                {
                    count += 1;
                    return Some(Neighbor { unit: row * cols + col, nearer });
                }
            }
            None
        })
    }
}

/// On a lattice that wraps, the offsets only go down and to the right, so that each unit is reached once.
fn offsets_from(lattice: Lattice, row: usize) -> Vec<Offset> {
    let range = |size: usize| if lattice.wraps() { 0 } else { 1 - size as i32 }..size as i32;
    let mut offsets = Vec::new();
    for rows in range(lattice.rows) {
        let apart = rows.unsigned_abs() as usize;
        let shift = lattice.shift(row + apart) - lattice.shift(row);
        let y = lattice.down(apart);
        for cols in range(lattice.cols).filter(|&cols| (rows, cols) != (0, 0)) {
            let x = lattice.across(f64::from(cols) + shift);
            offsets.push(Offset { rows, cols, shell: (4.0 * (x * x + y * y) + 0.5) as u64 });
        }
    }
    sorted_by(&offsets, |offset| offset.shell as f64)
}
