//! Long work that JavaScript drives a slice at a time.

use super::plain::plain;
use crate::api;
use crate::error::Result;
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Job(api::Job<JsValue>);

#[wasm_bindgen]
impl Job {
    /// Does a slice of the work. This gives `undefined` until the result is ready.
    pub fn resume(&mut self) -> Result<JsValue> {
        self.0.resume().unwrap_or(Ok(JsValue::UNDEFINED))
    }

    pub fn busy(&self) -> JsValue {
        plain(&self.0.progress())
    }
}

impl Job {
    pub fn converted<T: 'static>(job: api::Job<T>, convert: fn(T) -> JsValue) -> Self {
        Self(job.then(convert))
    }
}

/// The job's result arrives as plain data.
impl<T: Serialize + 'static> From<api::Job<T>> for Job {
    fn from(job: api::Job<T>) -> Self {
        Self::converted(job, |result| plain(&result))
    }
}

pub fn job(work: impl Future<Output = Result<JsValue>> + 'static) -> Job {
    Job(api::Job::new(work))
}
