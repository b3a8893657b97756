//! A faster winner search in two dimensions, by bounding boxes.
//!
//! In an ordered lattice, the centers of each tile of 4 × 4 units lie in a small box. The distance to that
//! box is a lower bound on the scores of the tile's units. The bound also holds after rounding, so the winner
//! is exactly the one that a full search finds.

use super::chunks::{CHUNK, FAR, Units, first_equal, least, lowest_lane};
use crate::lattice::Lattice;
use crate::lattice::neighborhood::Window;
use crate::numeric::simd::LANES;
use wide::f32x4;

// Costs, in units of the time that a full search spends on 16 scores.
const SEARCH_COST: isize = 10;
const REFIT_COST: isize = 3;
const SCORE_COST: isize = 3;
/// The boxes of a tangled lattice overlap and save no time. The tiles then stay off for this many attempts to
/// turn them on.
const REST: usize = 16;

#[derive(Clone)]
pub struct Tiles {
    /// Whether the boxes are up to date.
    pub current: bool,
    /// The tiles, row by row. A tile is one block wide.
    tiles: Vec<Tile>,
    per_row: usize,
    /// The bounding boxes of four tiles per entry: the minima of x, y, -x, -y and 1 / σ² over each tile's
    /// units.
    boxes: Vec<[f32x4; 5]>,
    /// A score that nearly all winners stay below. It affects the cost of a search, but never its result.
    guess: f32,
    /// The time that the boxes have saved since they were turned on, in the unit of `SEARCH_COST`.
    saved: isize,
    /// The time that a search saves before it scores any tile.
    head_start: isize,
    /// The number of attempts to turn the tiles on that will still be refused.
    resting: usize,
}

#[derive(Clone)]
struct Tile {
    /// The block in each of the tile's rows. A tile at the lower edge of the lattice repeats its last block.
    blocks: [usize; CHUNK],
    first_unit: usize,
    /// +∞ in the lanes that hold no unit, and -∞ in the others.
    spare: f32x4,
}

impl Tiles {
    pub fn new(Lattice { rows, cols, .. }: Lattice) -> Self {
        let per_row = cols.div_ceil(LANES);
        let tile = |at: usize| {
            let top = at / per_row * CHUNK;
            let left = at % per_row * LANES;
            let spare = |lane: usize| if left + lane < cols { f32::NEG_INFINITY } else { f32::INFINITY };
            Tile {
                blocks: std::array::from_fn(|row| (top + row).min(rows - 1) * per_row + left / LANES),
                first_unit: top * cols + left,
                spare: f32x4::from(std::array::from_fn(spare)),
            }
        };
        let tiles: Vec<_> = (0..rows.div_ceil(CHUNK) * per_row).map(tile).collect();
        let boxes = vec![[f32x4::splat(FAR); 5]; tiles.len().div_ceil(LANES)];
        Self { current: false, tiles, per_row, boxes, guess: 0.01, saved: 0, head_start: 0, resting: 0 }
    }

    /// Returns whether the boxes would save time over `steps` steps that each change about one `window`.
    /// `chunks` is the number of chunks that a full search scores.
    pub fn would_pay(&mut self, window: &Window, steps: usize, chunks: usize) -> bool {
        let touched = (window.rows.len() + CHUNK - 1) * window.blocks.len() / CHUNK;
        self.head_start = chunks as isize - SEARCH_COST - REFIT_COST * touched as isize;
        self.resting =
            if std::mem::take(&mut self.saved) < 0 { REST } else { self.resting.saturating_sub(1) };
        self.head_start > SCORE_COST && steps >= 16 && self.resting == 0
    }

    /// Fits the boxes of the tiles that `window` touches.
    #[inline(never)]
    pub fn refit(&mut self, Units { centers, precisions, .. }: Units, window: Window) {
        let Self { tiles, boxes, per_row, .. } = self;
        let (centers, _) = centers.as_chunks::<2>();
        for band in window.rows.start / CHUNK..window.rows.end.div_ceil(CHUNK) {
            for at in band * *per_row + window.blocks.start..band * *per_row + window.blocks.end {
                let Tile { blocks: [a, b, c, d], spare, .. } = tiles[at];
                let xs = [centers[a][0], centers[b][0], centers[c][0], centers[d][0]];
                let ys = [centers[a][1], centers[b][1], centers[c][1], centers[d][1]];
                let held = |lanes: f32x4| lanes.fast_max(spare);
                let sides = [held(least(xs)), held(least(ys)), held(-most(xs)), held(-most(ys))];
                let sides = least(f32x4::transpose(sides)).to_array();
                let precisions = [precisions[a], precisions[b], precisions[c], precisions[d]];
                let precision = lowest_lane(held(least(precisions)));
                let fitted = [sides[0], sides[1], sides[2], sides[3], precision.to_array()[0]];
                for (lanes, value) in boxes[at / LANES].iter_mut().zip(fitted) {
                    lanes.as_mut_array()[at % LANES] = value;
                }
            }
        }
    }

    /// Returns the unit that minimizes |v - w|², or |v - w|² / σ² if `WEIGHED` is set.
    #[inline(never)]
    pub fn search<const WEIGHED: bool>(&mut self, units: Units, x: f32x4, y: f32x4) -> usize {
        let Units { lattice, centers, precisions } = units;
        let Self { tiles, boxes, guess, saved, head_start, .. } = self;
        *saved += *head_start;
        let (centers, _) = centers.as_chunks::<2>();
        let score = |dx: f32x4, dy: f32x4, precision: &dyn Fn() -> f32x4| {
            let distance = dx * dx + dy * dy;
            if WEIGHED { distance * precision() } else { distance }
        };
        // The score is in the high bits and the unit in the low bits, so these integers sort by score and
        // then by unit.
        let mut best = u64::from(f32::INFINITY.to_bits()) << 32;
        let mut limit = *guess;
        loop {
            for (word, boxes) in boxes.chunks(64 / LANES).enumerate() {
                let mut near = 0u64;
                for &[left, low, right, high, precision] in boxes.iter().rev() {
                    let dx = (left - x).fast_max(x + right).fast_max(f32x4::ZERO);
                    let dy = (low - y).fast_max(y + high).fast_max(f32x4::ZERO);
                    let reached = score(dx, dy, &|| precision).simd_le(f32x4::splat(limit));
                    near = near << LANES | u64::from(reached.to_bitmask());
                }
                while let Some(tile) =
                    tiles.get(64 * word + near.trailing_zeros() as usize).filter(|_| near != 0)
                {
                    near &= near - 1;
                    *saved -= SCORE_COST;
                    let scored = |row: usize| {
                        let block = tile.blocks[row];
                        score(centers[block][0] - x, centers[block][1] - y, &|| precisions[block])
                    };
                    let scores = [scored(0), scored(1), scored(2), scored(3)];
                    let lowest = lowest_lane(least(scores));
                    let first = first_equal(scores, lowest);
                    let unit = tile.first_unit + first / LANES * lattice.cols + first % LANES;
                    best = best.min(u64::from(lowest.to_array()[0].to_bits()) << 32 | unit as u64);
                }
            }
            let found = f32::from_bits((best >> 32) as u32);
            if found <= limit {
                break;
            }
            // A guess that is too low costs a second round. The guess adapts until that happens in one search
            // of 40.
            limit = found;
            *guess *= 1.5;
        }
        *guess = (*guess * 0.99).clamp(1e-20, 1e20);
        (best as u32 as usize).min(lattice.units() - 1)
    }
}

#[inline(always)]
fn most([a, b, c, d]: [f32x4; CHUNK]) -> f32x4 {
    a.fast_max(b).fast_max(c.fast_max(d))
}
