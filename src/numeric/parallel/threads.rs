//! The threads of a native program.

use crate::numeric::task::{SLICE, finish_counting, work};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::Mutex;

/// The computation can pause after each thread has done about this many parts.
const PARTS_PER_THREAD: usize = 32;

pub async fn map<P: Send, T: Send>(
    pool: &ThreadPool,
    parts: Vec<P>,
    compute: impl AsyncFn(P) -> T + Sync,
) -> Vec<T> {
    let mut results = Vec::with_capacity(parts.len());
    let mut parts = parts.into_iter();
    while parts.len() > 0 {
        let batch: Vec<P> = parts.by_ref().take(PARTS_PER_THREAD * pool.current_num_threads()).collect();
        let finish = |part| finish_counting(compute(part));
        let done: Vec<_> = pool.install(|| batch.into_par_iter().with_max_len(1).map(finish).collect());
        let operations: usize = done.iter().map(|(_, operations)| operations).sum();
        results.extend(done.into_iter().map(|(result, _)| result));
        // Callers count pauses to decide when to look for Ctrl-C, so the pauses that the threads skipped follow here.
        for _ in 0..operations / SLICE {
            work(SLICE).await;
        }
        work(operations % SLICE).await;
    }
    results
}

/// The threads to use. Returns `None` if there is only one, or if the caller is itself one of several runs that share
/// the cores.
///
/// A forked process, as Python's `multiprocessing` makes, inherits a pool without its threads, and would wait for them
/// forever. Each process therefore starts a pool of its own, instead of using rayon's global pool.
pub fn pool() -> Option<&'static ThreadPool> {
    static POOL: Mutex<Option<(u32, &'static ThreadPool)>> = Mutex::new(None);
    if rayon::current_thread_index().is_some() {
        return None;
    }
    let process = std::process::id();
    // Waiting for the lock is unsafe too, because the thread that held it may have been lost in a fork.
    let mut held = POOL.try_lock().ok()?;
    if held.is_none_or(|(owner, _)| owner != process) {
        *held = Some((process, Box::leak(Box::new(ThreadPoolBuilder::new().build().ok()?))));
    }
    held.map(|(_, pool)| pool).filter(|pool| pool.current_num_threads() > 1)
}
