//! Sorting by a floating-point key. The keys are sorted as plain integers, which is fast and adds little code
//! to the WebAssembly module.

/// The indices of `keys` from the smallest key to the largest; the lowest index wins a tie.
pub fn ascending(keys: &[f64]) -> Vec<usize> {
    // These bits sort in the same order as `total_cmp`. The index replaces the lowest bits, and keys that
    // differ only in those bits are sorted again below.
    let bits = |key: f64| key.to_bits() ^ ((key.to_bits() as i64 >> 63) as u64 | 1 << 63);
    let width = usize::BITS - keys.len().leading_zeros();
    let low = (1u64 << width) - 1;
    let mut packed: Vec<u64> = keys.iter().zip(0..).map(|(&key, at)| bits(key) & !low | at).collect();
    packed.sort_unstable();
    for run in packed.chunk_by_mut(|a, b| (a ^ b) <= low).filter(|run| run.len() > 1) {
        for entry in run.iter_mut() {
            *entry = (bits(keys[(*entry & low) as usize]) & low) << width | *entry & low;
        }
        run.sort_unstable();
    }
    packed.iter().map(|entry| (entry & low) as usize).collect()
}

/// Returns `items` stably sorted by `key`. We avoid the standard stable sort, because each use of it adds 2
/// KB to the page's download.
pub fn sorted_by<T: Clone>(items: &[T], key: impl Fn(&T) -> f64) -> Vec<T> {
    ascending(&items.iter().map(key).collect::<Vec<_>>()).iter().map(|&at| items[at].clone()).collect()
}

/// Inverts a permutation: returns the position of each index in `order`.
pub fn places(order: &[usize]) -> Vec<usize> {
    let mut places = vec![0; order.len()];
    order.iter().enumerate().for_each(|(place, &index)| places[index] = place);
    places
}

/// The index of the largest value; the lowest index wins a tie.
pub fn largest(values: impl Iterator<Item = (usize, f64)>) -> Option<usize> {
    values.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|best| best.0)
}

/// The lower of the two, or `held` if `new` is NaN. In WebAssembly, `f64::min` is a call and several times slower.
#[inline(always)]
pub fn lower(held: f64, new: f64) -> f64 {
    if new < held { new } else { held }
}

/// The counterpart of [`lower`].
#[inline(always)]
pub fn higher(held: f64, new: f64) -> f64 {
    if new > held { new } else { held }
}

/// Widens each pair of `bounds` to include the matching coordinate of `point`.
pub fn widen(bounds: &mut [[f64; 2]], point: &[f64]) {
    for ([low, high], &value) in bounds.iter_mut().zip(point) {
        *low = lower(*low, value);
        *high = higher(*high, value);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::random::{Purpose, Stream};

    #[test]
    fn the_order_equals_a_stable_sort_even_for_keys_one_bit_apart() {
        let mut random = Stream::new(1, Purpose::Data);
        for count in [0, 1, 2, 7, 64, 1000] {
            let mut key =
                |_| (random.below(6) as f64 - 2.0) * (1.0 + f64::EPSILON * random.below(3000) as f64);
            let keys: Vec<f64> = (0..count).map(&mut key).collect();
            let mut plain: Vec<usize> = (0..count).collect();
            plain.sort_by(|&a, &b| keys[a].total_cmp(&keys[b]));
            assert_eq!(ascending(&keys), plain);
        }
    }
}
