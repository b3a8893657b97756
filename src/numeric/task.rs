//! Long computations that can pause.
//!
//! A long computation is an `async fn` that calls [`work`] as it goes, so it reads like a plain loop. A
//! [`Task`] runs the computation one slice at a time. The size of a slice is a count of operations. The clock
//! therefore decides how far a computation gets, but never affects its result.

use serde::Serialize;
use std::cell::Cell;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

/// The number of operations in a slice, which takes about a millisecond.
pub const SLICE: usize = 2_000_000;

/// What a paused task is doing, and how far it has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Busy {
    pub phase: &'static str,
    pub fraction: f64,
}

thread_local! {
    static LEFT: Cell<usize> = const { Cell::new(0) };
    static BUSY: Cell<Busy> = const { Cell::new(Busy { phase: "", fraction: 0.0 }) };
}

/// Counts `operations`, and pauses if the slice is used up. A multiply-add counts as one operation, and an
/// exponential as ten.
pub fn work(operations: usize) -> impl Future<Output = ()> {
    LEFT.set(LEFT.get().saturating_sub(operations));
    std::future::poll_fn(|_| if LEFT.get() == 0 { Poll::Pending } else { Poll::Ready(()) })
}

/// Reports the progress of the current phase, for a progress bar.
pub fn report(phase: &'static str, done: usize, total: usize) {
    BUSY.set(Busy { phase, fraction: done as f64 / total.max(1) as f64 });
}

pub struct Task<T> {
    future: Pin<Box<dyn Future<Output = T>>>,
    pub busy: Busy,
}

impl<T> Task<T> {
    pub fn new(future: impl Future<Output = T> + 'static) -> Self {
        Self { future: Box::pin(future), busy: Busy::default() }
    }

    /// Runs one slice. After the task has returned its result, it must not be resumed again.
    pub fn resume(&mut self) -> Option<T> {
        BUSY.set(self.busy);
        let result = slice(self.future.as_mut());
        self.busy = BUSY.get();
        result
    }

    /// The rest of the work, to be awaited as part of another task.
    pub fn into_future(self) -> impl Future<Output = T> {
        self.future
    }
}

/// Runs to the end without pausing.
pub fn finish<T>(future: impl Future<Output = T>) -> T {
    finish_counting(future).0
}

/// Runs to the end without pausing, and also returns roughly how many operations that took.
pub fn finish_counting<T>(future: impl Future<Output = T>) -> (T, usize) {
    let mut future = std::pin::pin!(future);
    let mut operations = 0usize;
    loop {
        let result = slice(future.as_mut());
        operations = operations.saturating_add(SLICE - LEFT.get());
        if let Some(result) = result {
            return (result, operations);
        }
    }
}

fn slice<T>(future: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    LEFT.set(SLICE);
    match future.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_task_pauses_after_each_slice_and_says_where_it_is() {
        let mut task = Task::new(async {
            for done in 1..=4 {
                report("counting", done, 4);
                work(SLICE / 2).await;
            }
            7
        });
        assert_eq!(task.resume(), None);
        assert_eq!(task.busy, Busy { phase: "counting", fraction: 0.5 });
        assert_eq!(task.resume(), None);
        assert_eq!(task.resume(), Some(7));
    }
}
