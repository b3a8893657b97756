//! Why a run stopped before its end, and how to fix that.

use crate::error::{Error, Fix};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Failure {
    pub message: String,
    pub key: Option<String>,
    pub fixes: Vec<FailureFix>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FailureFix {
    pub label: String,
    pub changes: String,
    /// The keys that `changes` sets. The page does not offer a fix that would set a swept key.
    pub keys: Vec<String>,
}

impl From<&Error> for Failure {
    fn from(error: &Error) -> Self {
        let fixes = error.fixes.iter().map(FailureFix::from).collect();
        Self { message: error.message.clone(), key: error.key.clone(), fixes }
    }
}

impl From<&Fix> for FailureFix {
    fn from(Fix { label, changes }: &Fix) -> Self {
        let pairs = changes.split('&').filter_map(|pair| pair.split_once('='));
        let keys = pairs.map(|(key, _)| key.to_string()).collect();
        Self { label: label.clone(), changes: changes.clone(), keys }
    }
}
