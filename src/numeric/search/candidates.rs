//! For each of some points, the other points that may be among its nearest neighbors, judged by distances in single
//! precision.

use super::shrinking::with_margin;

pub struct Candidates {
    count: usize,
    capacity: usize,
    dims: usize,
    squared_norms: Vec<f32>,
    /// Each entry holds a squared distance in its high bits and a point's index in its low bits, so the
    /// entries sort by distance.
    entries: Vec<u64>,
    lengths: Vec<usize>,
    /// For each point, the squared distance beyond which no neighbor can lie. It is negative if too many
    /// candidates are at about the same distance.
    pub reaches: Vec<f32>,
}

impl Candidates {
    /// Starts a search for `count` neighbors of each of the points that have these norms.
    pub fn new(squared_norms: Vec<f32>, dims: usize, count: usize) -> Self {
        let size = squared_norms.len();
        let capacity = count + count / 2 + 16;
        let entries = vec![0; size * capacity];
        let reaches = vec![f32::INFINITY; size];
        Self { count, capacity, dims, squared_norms, entries, lengths: vec![0; size], reaches }
    }

    #[inline(always)]
    pub fn offer(&mut self, point: usize, other: usize, square: f32) {
        let square = if square > 0.0 { square } else { 0.0 };
        if square > self.reaches[point] {
            return;
        }
        let entry = u64::from(square.to_bits()) << 32 | other as u64;
        self.entries[point * self.capacity + self.lengths[point]] = entry;
        self.lengths[point] += 1;
        if self.lengths[point] == self.capacity {
            self.narrow(point);
        }
    }

    /// Drops the candidates that are certainly farther away than `count` other candidates.
    fn narrow(&mut self, point: usize) {
        const LEAST_ROOM: usize = 4;
        let entries = &mut self.entries[point * self.capacity..][..self.lengths[point]];
        if entries.len() <= self.count {
            return;
        }
        let square_of = |entry: u64| f32::from_bits((entry >> 32) as u32);
        let farthest = square_of(*entries.select_nth_unstable(self.count - 1).1);
        let reach = with_margin(farthest, self.squared_norms[point], self.dims);
        let mut kept = self.count;
        for at in self.count..entries.len() {
            entries[kept] = entries[at];
            kept += usize::from(square_of(entries[at]) <= reach);
        }
        let is_crowded = kept + LEAST_ROOM > self.capacity;
        self.lengths[point] = if is_crowded { 0 } else { kept };
        self.reaches[point] = if is_crowded { -1.0 } else { reach };
    }

    /// Returns the candidates of `point` in rising order of index. Returns `None` if there are too few, or if single
    /// precision could not tell their distances apart.
    pub fn of(&mut self, point: usize) -> Option<Vec<usize>> {
        self.narrow(point);
        let entries = &self.entries[point * self.capacity..][..self.lengths[point]];
        let mut others: Vec<usize> = entries.iter().map(|&entry| entry as u32 as usize).collect();
        others.sort_unstable();
        (others.len() >= self.count).then_some(others)
    }
}
