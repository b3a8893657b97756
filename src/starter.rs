//! The `starter` feature builds a module of half the size, so that the lab can play before the whole core
//! has loaded. It has the same binding and catalog, and runs LDE on any distribution.

use crate::error::Result;

/// Marks `work` as no part of the starter, which refuses it. Nothing polls it there, so its code is left out.
pub fn beyond_starter<T>(work: impl Future<Output = Result<T>>) -> impl Future<Output = Result<T>> {
    #[cfg(feature = "starter")]
    let work = {
        drop(work);
        std::future::ready(Err(crate::error::Error::new("This needs the whole core, not its starter.")))
    };
    work
}
