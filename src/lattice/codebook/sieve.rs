//! A shorter search in many dimensions. It sums first the coordinates in which the sample is far from the
//! data's mean, and drops a group of units once none of them can win. Those that are left are scored in
//! the usual order, so the winner is exactly the one that a full search finds.

use super::groups::{GROUP, first_equal, group_blocks, group_distances, least, lowest_lane};
use crate::numeric::simd::LANES;
use wide::f32x4;

/// With fewer coordinates or groups than these, a full search is as quick.
const FEWEST_DIMS: usize = 32;
const FEWEST_GROUPS: usize = 8;
/// Pairs of coordinates between two looks at the sums.
const STRIDE: usize = 4;
const CLASSES: usize = 12;

#[derive(Clone)]
pub struct Sieve {
    /// Coordinates go in pairs, which halves the bookkeeping. An odd one out is left to the full score.
    pairs: Vec<usize>,
    /// Each group's sums over the first quarter of `pairs`.
    heads: Vec<[f32x4; GROUP]>,
}

impl Sieve {
    pub fn new(dims: usize, groups: usize) -> Option<Self> {
        (dims >= FEWEST_DIMS && groups >= FEWEST_GROUPS)
            .then(|| Self { pairs: vec![0; dims / 2], heads: vec![[f32x4::ZERO; GROUP]; groups] })
    }

    /// A table is centered, so its telling coordinates are the large ones.
    fn order_pairs(&mut self, sample: &[f32x4]) {
        let sizes = sample.as_chunks().0.iter().map(|&[a, b]| (a * a + b * b).to_array()[0]);
        let average = sizes.clone().sum::<f32>() / self.pairs.len() as f32;
        // A counting sort into a few classes of size, which has no branch to mispredict.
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

    /// argmin |v - w|², as its place among all the lanes of `centers`.
    #[inline(never)]
    pub fn search(&mut self, centers: &[f32x4], sample: &[f32x4]) -> usize {
        let dims = sample.len();
        self.order_pairs(sample);
        let (head, tail) = self.pairs.split_at(dims / 8);
        let group = |at: usize| &centers[at * GROUP * dims..][..GROUP * dims];
        let mut likeliest = (f32::INFINITY, 0);
        for (at, sums) in self.heads.iter_mut().enumerate() {
            *sums = add_pairs([f32x4::ZERO; GROUP], group(at), sample, head);
            let lowest = lowest_lane(least(*sums)).to_array()[0];
            likeliest = if lowest < likeliest.0 { (lowest, at) } else { likeliest };
        }
        let exact = |at: usize| {
            let distances = group_distances(group(at), sample);
            let lowest = lowest_lane(least(distances));
            (lowest.to_array()[0], at * GROUP * LANES + first_equal(distances, lowest))
        };
        let mut best = exact(likeliest.1);
        // Summed in any order, d squares are within d ε / 2 of their true sum. This is twice the gap.
        let slack = 1.0 + 2.0 * dims as f32 * f32::EPSILON;
        for (at, &(mut sums)) in self.heads.iter().enumerate().filter(|(at, _)| *at != likeliest.1) {
            let mut rest = tail.chunks(STRIDE);
            while least(sums).simd_le(f32x4::splat(best.0 * slack)).any() {
                let Some(pairs) = rest.next() else {
                    let found = exact(at);
                    best = if found < best { found } else { best };
                    break;
                };
                sums = add_pairs(sums, group(at), sample, pairs);
            }
        }
        best.1
    }
}

#[inline(always)]
fn add_pairs(
    mut sums: [f32x4; GROUP],
    centers: &[f32x4],
    sample: &[f32x4],
    pairs: &[usize],
) -> [f32x4; GROUP] {
    let [a, b, c, d] = group_blocks(centers, sample.len());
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
