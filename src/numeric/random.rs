//! Seeded random streams. We take only the generator's raw output from `rand`, because its distributions may
//! change between versions, and a stored link must always give the same run.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// Each purpose has its own stream. That way two methods with the same seed see the same samples, and
/// measuring a run never changes its result.
#[derive(Clone, Copy)]
pub enum Purpose {
    Data = 1,
    Start = 2,
    Training = 3,
    Measurement = 4,
    /// Fresh points on which an analysis chooses a setting. They differ from the points that score the result.
    Validation = 5,
    Ties = 6,
    Search = 7,
}

#[derive(Clone)]
pub struct Stream(Xoshiro256PlusPlus);

impl Stream {
    pub fn new(seed: u64, purpose: Purpose) -> Self {
        // Seeds stay below 2^53, so the purpose has the top byte to itself.
        Self(Xoshiro256PlusPlus::seed_from_u64(seed ^ ((purpose as u64) << 56)))
    }

    /// Draws a uniform number in (0, 1].
    pub fn uniform(&mut self) -> f64 {
        ((self.0.next_u64() >> 11) + 1) as i64 as f64 / (1u64 << 53) as f64
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.uniform()
    }

    /// Draws an integer below `count`.
    pub fn below(&mut self, count: usize) -> usize {
        (((self.0.next_u64() >> 32) * count as u64) >> 32) as usize
    }

    /// Draws four integers below `count`, using only two outputs of the generator.
    #[inline(always)]
    pub fn four_below(&mut self, count: usize) -> [u32; 4] {
        let [first, second] = [self.0.next_u64(), self.0.next_u64()];
        let scaled = |bits: u64| (((bits & 0xffff_ffff) * count as u64) >> 32) as u32;
        [scaled(first >> 32), scaled(first), scaled(second >> 32), scaled(second)]
    }

    /// Draws a standard normal number, by the polar method.
    pub fn normal(&mut self) -> f64 {
        loop {
            let x = self.between(-1.0, 1.0);
            let y = self.between(-1.0, 1.0);
            let square = x * x + y * y;
            if square > 0.0 && square < 1.0 {
                return x * (-2.0 * libm::log(square) / square).sqrt();
            }
        }
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// The numbers below `count`, in random order.
    pub fn permutation(&mut self, count: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..count).collect();
        self.shuffle(&mut order);
        order
    }
}
