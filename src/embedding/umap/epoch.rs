//! An epoch of UMAP's stochastic gradient descent.
//!
//! An edge of weight v is sampled, or "fires", in a share v of the epochs. It then pulls its two ends
//! together, and a few random points push its first end away. [`Curve`] defines both moves.
//!
//! Unlike umap-learn, we fire a batch of edges at once. The edges are shuffled, so those in a batch rarely share
//! a point.

use super::curve::{Curve, Frequency, NEGATIVE_SAMPLES, Vectors};
use crate::embedding::affinity::Affinities;
use crate::numeric::random::Stream;
use crate::numeric::simd::{LANES, gather};
use crate::numeric::task::work;
use wide::{f32x4, u32x4};

/// The edges that fire are selected from this many at a time.
const PART: usize = 2048;

#[derive(Clone, Copy)]
pub struct Edge {
    ends: [u32; 2],
    frequency: Frequency,
}

/// Lists both directions of every edge that is strong enough to fire within `epochs` epochs, in random order.
pub async fn shuffled_edges(affinities: &Affinities, epochs: u64, random: &mut Stream) -> Vec<Edge> {
    let mut edges = Vec::new();
    for from in 0..affinities.points() {
        for (to, weight) in affinities.row(from).filter(|&(_, weight)| weight * epochs as f64 >= 1.0) {
            edges.push(Edge { ends: [from as u32, to as u32], frequency: Frequency::of(weight) });
        }
        work(100 * affinities.fours(from).len()).await;
    }
    random.shuffle(&mut edges);
    edges
}

pub struct Epoch<'a> {
    pub number: u32,
    pub rate: f32,
    pub curve: Curve,
    pub map: &'a mut [[f32; 2]],
    pub random: &'a mut Stream,
}

/// One end of each edge in a batch of `N` SIMD blocks.
type Ends<const N: usize> = [[u32; LANES]; N];

impl Epoch<'_> {
    /// Fires batches of 16 edges, each with negative samples of its own.
    pub async fn run(self, edges: &[Edge]) {
        self.in_batches::<4, false>(edges).await;
    }

    /// Fires batches of 64 edges that share their negative samples (Ji et al. 2016). Each edge still meets uniformly
    /// drawn points, so the expected moves are the same, but far fewer points have to be drawn and fetched.
    pub async fn run_sharing(self, edges: &[Edge]) {
        self.in_batches::<16, true>(edges).await;
    }

    async fn in_batches<const N: usize, const SHARED: bool>(mut self, edges: &[Edge]) {
        for part in edges.chunks(PART) {
            // The unused places of the last batch hold edges from point 0 to itself, which move nothing.
            let mut firing = [[0; PART]; 2];
            let count = select_firing(part, self.number, &mut firing);
            let [firsts, seconds] =
                firing.each_ref().map(|ends| ends.as_chunks::<LANES>().0.as_chunks::<N>().0);
            for (firsts, seconds) in firsts.iter().zip(seconds).take(count.div_ceil(N * LANES)) {
                self.fire::<N, SHARED>(firsts, seconds);
            }
            work(60 * count + 3 * part.len()).await;
        }
    }

    #[inline(never)]
    fn fire<const N: usize, const SHARED: bool>(&mut self, firsts: &Ends<N>, seconds: &Ends<N>) {
        let Self { map, curve, random, rate, .. } = self;
        let mut rates = [f32x4::ZERO; N];
        let mut origins = [[f32x4::ZERO; 2]; N];
        let mut deltas = [[f32x4::ZERO; 2]; N];
        for four in 0..N {
            rates[four] = f32x4::splat(*rate) & differ(firsts[four], seconds[four]);
            origins[four] = gather(map, firsts[four]);
            deltas[four] = difference(origins[four], gather(map, seconds[four]));
        }
        let mut moves = curve.pulls(&deltas);
        for four in 0..N {
            moves[four] = scaled(moves[four], rates[four]);
            displace(map, seconds[four], scaled(moves[four], -f32x4::ONE));
        }
        let mut others = [[0; LANES]; N];
        for _ in 0..NEGATIVE_SAMPLES {
            let shared = SHARED.then(|| random.below(map.len()));
            for four in 0..N {
                others[four] = shared.map_or_else(|| random.four_below(map.len()), |it| [it as u32; LANES]);
                let positions =
                    shared.map_or_else(|| gather(map, others[four]), |it| map[it].map(f32x4::splat));
                deltas[four] = difference(sum(origins[four], moves[four]), positions);
            }
            let pushes = curve.pushes(&deltas);
            for four in 0..N {
                let rate = rates[four] & differ(others[four], firsts[four]);
                moves[four] = sum(moves[four], scaled(pushes[four], rate));
            }
        }
        for four in 0..N {
            displace(map, firsts[four], moves[four]);
        }
    }
}

/// Writes the two ends of the edges that fire in this `epoch`, and returns their number.
#[inline(never)]
fn select_firing(edges: &[Edge], epoch: u32, [firsts, seconds]: &mut [[u32; PART]; 2]) -> usize {
    let mut count = 0;
    for edge in edges {
        // Writing every edge needs no branch, which would be mispredicted half the time.
        [firsts[count % PART], seconds[count % PART]] = edge.ends;
        count += usize::from(edge.frequency.fires_in(epoch));
    }
    if count < PART {
        [firsts[count], seconds[count]] = [0, 0];
    }
    count
}

/// A mask of the lanes in which the two points differ.
#[inline(always)]
fn differ(a: [u32; LANES], b: [u32; LANES]) -> f32x4 {
    f32x4::from_bits(u32x4::from(a).simd_ne(u32x4::from(b)))
}

#[inline(always)]
fn sum(a: Vectors, b: Vectors) -> Vectors {
    [a[0] + b[0], a[1] + b[1]]
}

#[inline(always)]
fn difference(a: Vectors, b: Vectors) -> Vectors {
    [a[0] - b[0], a[1] - b[1]]
}

#[inline(always)]
fn scaled([x, y]: Vectors, factor: f32x4) -> Vectors {
    [x * factor, y * factor]
}

#[inline(always)]
fn displace(map: &mut [[f32; 2]], points: [u32; LANES], [dx, dy]: Vectors) {
    for (lane, point) in points.into_iter().enumerate() {
        let position = &mut map[point as usize];
        position[0] += dx.as_array()[lane];
        position[1] += dy.as_array()[lane];
    }
}
