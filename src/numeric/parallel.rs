//! Shares independent parts of a long computation among the processor's cores.
//!
//! The caller cuts the work into parts, and gets their results in order. No sum is ever split among threads, so the
//! bits of the result do not depend on the number of threads. WebAssembly has a single thread, and does the parts in
//! turn.

#[cfg(not(target_arch = "wasm32"))]
mod threads;

use super::task::{SLICE, report};
use std::ops::Range;

/// Applies `compute` to each of the `parts`, and returns the results in the same order. A part should take at least
/// about a slice of work, or handing it to a thread costs more than it saves.
pub async fn map<P: Send, T: Send>(parts: Vec<P>, compute: impl AsyncFn(P) -> T + Sync) -> Vec<T> {
    #[cfg(not(target_arch = "wasm32"))]
    if parts.len() > 1
        && let Some(pool) = threads::pool()
    {
        return threads::map(pool, parts, compute).await;
    }
    let mut results = Vec::with_capacity(parts.len());
    for part in parts {
        results.push(compute(part).await);
    }
    results
}

/// Cuts `0..count` into ranges of about a slice of work, given the `cost` of an index in operations. Applies `compute`
/// to each range, and joins the results.
pub async fn map_ranges<T: Send>(
    phase: &'static str,
    count: usize,
    cost: usize,
    compute: impl AsyncFn(Range<usize>) -> Vec<T> + Sync,
) -> Vec<T> {
    /// Progress is reported after this many ranges.
    const BATCH: usize = 128;
    // A multiple of four fills the SIMD lanes of the searches.
    let length = (SLICE / cost.max(1)).max(1).next_multiple_of(4);
    let mut results = Vec::with_capacity(count);
    while results.len() < count {
        report(phase, results.len(), count);
        let starts = (results.len()..count).step_by(length).take(BATCH);
        let ranges = starts.map(|start| start..count.min(start + length)).collect();
        results.extend(map(ranges, &compute).await.into_iter().flatten());
    }
    results
}

/// Applies `compute` to each index below `count`, given the `cost` of an index in operations.
pub async fn map_each<T: Send>(
    phase: &'static str,
    count: usize,
    cost: usize,
    compute: impl AsyncFn(usize) -> T + Sync,
) -> Vec<T> {
    let compute_range = async |range: Range<usize>| {
        let mut results = Vec::with_capacity(range.len());
        for index in range {
            results.push(compute(index).await);
        }
        results
    };
    map_ranges(phase, count, cost, compute_range).await
}

/// The number of threads that are worth using for this many `operations`.
#[inline]
pub fn threads_for(operations: usize) -> usize {
    let worthwhile = operations / (SLICE / 4);
    if worthwhile > 1 { available_threads().min(worthwhile) } else { 1 }
}

#[cfg(not(target_arch = "wasm32"))]
fn available_threads() -> usize {
    threads::pool().map_or(1, rayon::ThreadPool::current_num_threads)
}

#[cfg(target_arch = "wasm32")]
#[inline(always)]
fn available_threads() -> usize {
    1
}

/// Gives each thread a range of the rows of `values`, which are `width` long. `update` receives the range and its
/// values, and must treat a row alike in any range. All rows together take about this many `operations`.
pub async fn update_rows<T: Send>(
    values: &mut [T],
    width: usize,
    operations: usize,
    update: impl AsyncFn(Range<usize>, &mut [T]) + Sync,
) {
    let rows = (values.len() / width).div_ceil(threads_for(operations)).max(1);
    let update_part = async |(part, values): (usize, &mut [T])| {
        let first = part * rows;
        update(first..first + values.len() / width, values).await;
    };
    map(values.chunks_mut(rows * width).enumerate().collect(), update_part).await;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::task::{Task, finish, work};

    #[test]
    fn the_results_keep_their_order_at_any_cost() {
        for (count, cost) in [(0, 1), (5, 0), (1001, SLICE / 7), (1001, 3 * SLICE)] {
            let squares = map_ranges("", count, cost, async |range| range.map(|at| at * at).collect());
            assert!(finish(squares).into_iter().eq((0..count).map(|at| at * at)));
        }
    }

    #[test]
    fn each_row_is_updated_once_and_under_its_own_number() {
        for (rows, operations) in [(0, 0), (1, 9 * SLICE), (7, 1), (7, 9 * SLICE)] {
            let mut values = vec![0; 3 * rows];
            finish(update_rows(&mut values, 3, operations, async |range, values| {
                values
                    .chunks_mut(3)
                    .zip(range)
                    .for_each(|(row, at)| row.iter_mut().for_each(|it| *it += at + 1));
            }));
            assert!(values.into_iter().eq((0..3 * rows).map(|at| at / 3 + 1)));
        }
    }

    #[test]
    fn shared_work_pauses_as_often_as_the_same_work_on_one_thread() {
        let mut task = Task::new(map(vec![SLICE; 6], async |operations| work(operations).await));
        assert_eq!(std::iter::repeat_with(|| task.resume()).take_while(Option::is_none).count(), 6);
    }
}
