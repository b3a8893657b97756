use super::plain::plain;
use crate::error::Result;
use crate::numeric::task::Task;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Job(Task<Result<JsValue>>);

#[wasm_bindgen]
impl Job {
    /// Does a slice of the work. Gives `undefined` until it has the result.
    pub fn resume(&mut self) -> Result<JsValue> {
        self.0.resume().unwrap_or(Ok(JsValue::UNDEFINED))
    }

    pub fn busy(&self) -> JsValue {
        plain(&self.0.busy)
    }
}

pub fn job(work: impl Future<Output = Result<JsValue>> + 'static) -> Job {
    Job(Task::new(work))
}
