//! Long work that the caller can wait for, or do a slice at a time.

use crate::error::Result;
use crate::numeric::task::{Busy, Task, finish};

/// Work that may take long. Nothing happens until you call [`Job::wait`] or [`Job::resume`].
#[must_use = "a job does nothing until `wait` or `resume` is called"]
pub struct Job<T>(Task<Result<T>>);

impl<T: 'static> Job<T> {
    pub(crate) fn new(work: impl Future<Output = Result<T>> + 'static) -> Self {
        Self(Task::new(work))
    }

    /// Does all of the work, and gives its result.
    pub fn wait(self) -> Result<T> {
        finish(self.result())
    }

    /// Does about a millisecond of the work, for a caller that must stay responsive. This gives `None` until the
    /// work is done. Do not call it again after it has given the result.
    pub fn resume(&mut self) -> Option<Result<T>> {
        self.0.resume()
    }

    /// What the job is doing, for a progress bar.
    pub fn progress(&self) -> Busy {
        self.0.busy
    }

    /// The result, to be awaited as part of other work.
    pub(crate) fn result(self) -> impl Future<Output = Result<T>> {
        self.0.into_future()
    }

    /// A job that does this work and then converts its result.
    pub(crate) fn then<U: 'static>(self, convert: impl FnOnce(T) -> U + 'static) -> Job<U> {
        Job::new(async move { self.result().await.map(convert) })
    }
}
