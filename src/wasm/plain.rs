//! Converts Rust values to plain JavaScript data, and back.

use crate::error::Error;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

pub fn plain(value: &impl Serialize) -> JsValue {
    let serializer =
        serde_wasm_bindgen::Serializer::new().serialize_missing_as_null(true).serialize_maps_as_objects(true);
    value.serialize(&serializer).unwrap_throw()
}

pub fn typed<T: DeserializeOwned>(value: JsValue) -> Option<T> {
    serde_wasm_bindgen::from_value(value).ok()
}

/// An error is thrown as a JavaScript `Error` that also has the fields `key` and `fixes`.
impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        js_sys::Object::assign(&js_sys::Error::new(&error.message), plain(&error).unchecked_ref()).into()
    }
}
