//! The text of a link that the page writes: `begin=1&v=3&algorithm=som&data=ring&end=1`.
//!
//! The two markers show whether a link arrived whole. Unlike a checksum, they still let a person edit the link.
//! Long values are compressed together into the key `packed`, with DEFLATE and base64url.

use crate::error::{Error, Result};
use crate::params::escaped;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

pub const MOST_CHARACTERS: usize = 200_000;

pub type Pairs = Vec<(String, String)>;

const BEGIN: &str = "begin=1";
const END: &str = "end=1";
const PACKED: &str = "packed=";
/// A value of up to this many characters stays readable in the link.
const LONGEST_PLAIN_VALUE: usize = 120;
const BEST_COMPRESSION: u8 = 9;

pub fn write(pairs: Pairs) -> String {
    let plain = |(key, value): &(String, String)| format!("{key}={}", escaped(value));
    let (long, short): (Pairs, Pairs) =
        pairs.into_iter().partition(|(_, value)| escaped(value).len() > LONGEST_PLAIN_VALUE);
    let mut parts = vec![BEGIN.to_string()];
    parts.extend(short.iter().map(plain));
    if !long.is_empty() {
        let unpacked = long.iter().map(plain).collect::<Vec<_>>().join("&");
        let packed = pack(&long);
        parts.push(if packed.len() < unpacked.len() { packed } else { unpacked });
    }
    parts.push(END.into());
    parts.join("&")
}

fn pack(pairs: &Pairs) -> String {
    let part =
        |(key, value): &(String, String)| format!("{key}={}", value.replace('%', "%25").replace('&', "%26"));
    let text = pairs.iter().map(part).collect::<Vec<_>>().join("&");
    format!("{PACKED}{}", URL_SAFE_NO_PAD.encode(compress_to_vec(text.as_bytes(), BEST_COMPRESSION)))
}

/// Returns the `key=value` parts of a link or a typed preset, without the markers and with nothing compressed.
pub fn parts(text: &str) -> Result<Vec<String>> {
    // A link that ends a sentence may have picked up its punctuation.
    let is_end = |part: &str| part.starts_with(END);
    let has_begun =
        text.split('&').any(|part| part == BEGIN) || (!text.is_empty() && BEGIN.starts_with(text));
    if has_begun && !text.split('&').any(is_end) {
        return Err(Error::new(format!(
            "This link was cut short, so it would not give the run that was shared. A whole link ends in {END}. \
             Copy all of the link, or ask for it again."
        )));
    }
    let mut parts = Vec::new();
    let mut has_unpacked = false;
    for part in text.split('&').filter(|&part| part != BEGIN && !is_end(part)) {
        match part.strip_prefix(PACKED).filter(|_| !has_unpacked) {
            Some(packed) => {
                parts.extend(unpack(packed)?.split('&').map(String::from));
                has_unpacked = true;
            }
            None => parts.push(part.into()),
        }
    }
    Ok(parts)
}

fn unpack(packed: &str) -> Result<String> {
    let compressed = URL_SAFE_NO_PAD.decode(packed).ok();
    let bytes = compressed.and_then(|bytes| decompress_to_vec_with_limit(&bytes, MOST_CHARACTERS).ok());
    bytes.and_then(|bytes| String::from_utf8(bytes).ok()).ok_or_else(|| {
        Error::new("The compressed part of this link is damaged or was cut short. Ask for the link again.")
    })
}
