//! JSON text. In a browser the built-in JSON does the work, which keeps a second parser out of the download.

use serde::Serialize;
use serde::de::DeserializeOwned;

#[cfg(not(target_arch = "wasm32"))]
pub fn to_text(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

#[cfg(not(target_arch = "wasm32"))]
pub fn from_text<T: DeserializeOwned>(text: &str) -> Option<T> {
    serde_json::from_str(text).ok()
}

#[cfg(target_arch = "wasm32")]
pub fn to_text(value: &impl Serialize) -> String {
    let plain = value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).ok();
    plain.and_then(|plain| js_sys::JSON::stringify(&plain).ok()).map(String::from).unwrap_or_default()
}

#[cfg(target_arch = "wasm32")]
pub fn from_text<T: DeserializeOwned>(text: &str) -> Option<T> {
    serde_wasm_bindgen::from_value(js_sys::JSON::parse(text).ok()?).ok()
}
