//! A faster winner search in many dimensions, by partial distances.
//!
//! The search starts with the coordinates in which the sample is far from the data's mean, and drops a chunk
//! of units as soon as none of them can win. The remaining chunks are scored in the usual coordinate order,
//! so the winner is exactly the one that a full search finds.

use super::chunks::{CHUNK, chunk_blocks, chunk_distances, first_equal, least, lowest_lane};
use crate::numeric::simd::LANES;
use wide::f32x4;

/// With fewer dimensions or fewer chunks than these, a full search is just as fast.
const FEWEST_DIMS: usize = 32;
const FEWEST_CHUNKS: usize = 8;
/// The number of coordinate pairs that are added between two checks of the partial sums.
const STRIDE: usize = 4;
const CLASSES: usize = 12;

#[derive(Clone)]
pub struct Sieve {
    /// The order in which to visit the coordinates. They are taken in pairs, which halves the bookkeeping. If
    /// their number is odd, the last coordinate counts only in the full score.
    pairs: Vec<usize>,
    /// The partial sums of each chunk over the first quarter of `pairs`.
    heads: Vec<[f32x4; CHUNK]>,
}

impl Sieve {
    pub fn new(dims: usize, chunks: usize) -> Option<Self> {
        (dims >= FEWEST_DIMS && chunks >= FEWEST_CHUNKS)
            .then(|| Self { pairs: vec![0; dims / 2], heads: vec![[f32x4::ZERO; CHUNK]; chunks] })
    }

    /// Puts the sample's largest coordinates first. A table is centered, so these separate the units best.
    fn order_pairs(&mut self, sample: &[f32x4]) {
        let sizes = sample.as_chunks().0.iter().map(|&[a, b]| (a * a + b * b).to_array()[0]);
        let average = sizes.clone().sum::<f32>() / self.pairs.len() as f32;
        // This is a counting sort into a few size classes, which has no branch to mispredict.
        let scale = (CLASSES / 3) as f32 / average;
        let classes = sizes.map(|size| (CLASSES - 1).saturating_sub((size * scale) as usize));
        let mut places = [0; CLASSES + 1];
        classes.clone().for_each(|class| places[class + 1] += 1);
        (1..CLASSES).for_each(|class| places[class] += places[class - 1]);
        for (pair, class) in classes.enumerate() {
            self.pairs[places[class]] = pair;
            places[class] += 1;
        }
    }

    /// Returns the nearest unit, as an index into all the lanes of `centers`, padding included.
    #[inline(never)]
    pub fn search(&mut self, centers: &[f32x4], sample: &[f32x4]) -> usize {
        let dims = sample.len();
        self.order_pairs(sample);
        let (head, tail) = self.pairs.split_at(dims / 8);
        let chunk = |at: usize| &centers[at * CHUNK * dims..][..CHUNK * dims];
        let mut likeliest = (f32::INFINITY, 0);
        for (at, sums) in self.heads.iter_mut().enumerate() {
            *sums = add_pairs([f32x4::ZERO; CHUNK], chunk(at), sample, head);
            let lowest = lowest_lane(least(*sums)).to_array()[0];
            likeliest = if lowest < likeliest.0 { (lowest, at) } else { likeliest };
        }
        let exact = |at: usize| {
            let distances = chunk_distances(chunk(at), sample);
            let lowest = lowest_lane(least(distances));
            (lowest.to_array()[0], at * CHUNK * LANES + first_equal(distances, lowest))
        };
        let mut best = exact(likeliest.1);
        // In any order of summation, a sum of d squares has a relative error of at most d ε / 2. Two orders
        // can thus differ by d ε, and the slack is twice that.
        let slack = 1.0 + 2.0 * dims as f32 * f32::EPSILON;
        for (at, &(mut sums)) in self.heads.iter().enumerate().filter(|(at, _)| *at != likeliest.1) {
            let mut rest = tail.chunks(STRIDE);
            while least(sums).simd_le(f32x4::splat(best.0 * slack)).any() {
                let Some(pairs) = rest.next() else {
                    let found = exact(at);
                    best = if found < best { found } else { best };
                    break;
                };
                sums = add_pairs(sums, chunk(at), sample, pairs);
            }
        }
        best.1
    }
}

#[inline(always)]
fn add_pairs(
    mut sums: [f32x4; CHUNK],
    centers: &[f32x4],
    sample: &[f32x4],
    pairs: &[usize],
) -> [f32x4; CHUNK] {
    let [a, b, c, d] = chunk_blocks(centers, sample.len());
    for &pair in pairs {
        let [x, y] = sample.as_chunks().0[pair];
        let squares = |block: &[f32x4]| {
            let [first, second] = block.as_chunks().0[pair];
            (first - x) * (first - x) + (second - y) * (second - y)
        };
        sums = [sums[0] + squares(a), sums[1] + squares(b), sums[2] + squares(c), sums[3] + squares(d)];
    }
    sums
}
