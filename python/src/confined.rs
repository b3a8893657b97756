//! Lets a run be used from any Python thread, one thread at a time.

use std::sync::{Mutex, PoisonError};

/// A value that shares its parts through `Rc`, and that holds every clone of those `Rc`s itself.
pub struct Confined<T>(Mutex<T>);

// SAFETY: An `Rc` may change threads if all of its clones change threads together. `new` and `with` take closures and
// give results that are `Send`, so no clone can enter or leave through them, and the core keeps no `Rc` in a static or
// a thread-local. Every use happens under the lock.
unsafe impl<T> Send for Confined<T> {}
// SAFETY: As above.
unsafe impl<T> Sync for Confined<T> {}

impl<T> Confined<T> {
    pub fn new<E: Send>(make: impl FnOnce() -> Result<T, E> + Send) -> Result<Self, E> {
        make().map(|value| Self(Mutex::new(value)))
    }

    pub fn with<R: Send>(&self, work: impl FnOnce(&mut T) -> R + Send) -> R {
        // A trained map does not change, so a panic in an earlier use has left nothing half done.
        work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
