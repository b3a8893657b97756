//! Splits lines into cells, sixteen bytes at a time. Cells are so short that a loop over their bytes spends most of
//! its time on mispredicted branches, and a library search spends it on setting up.

use wide::i8x16;

/// A record's cells are joined by this character, so that a cell takes no more memory than its text.
pub const BETWEEN: char = '\u{1f}';

const WIDTH: usize = 16;

#[inline(always)]
fn lanes(bytes: &[u8; WIDTH]) -> i8x16 {
    i8x16::from(bytes.map(u8::cast_signed))
}

#[inline(always)]
fn repeated(byte: u8) -> i8x16 {
    i8x16::splat(byte.cast_signed())
}

/// The number of bytes before the first `separator`, or of all bytes if there is no separator.
#[inline(always)]
fn cell_length(bytes: &[u8], separator: u8) -> usize {
    let mut length = 0;
    while let Some(chunk) = bytes[length..].first_chunk() {
        let separators = lanes(chunk).simd_eq(repeated(separator)).to_bitmask();
        if separators != 0 {
            return length + separators.trailing_zeros() as usize;
        }
        length += WIDTH;
    }
    length + bytes[length..].iter().take_while(|&&byte| byte != separator).count()
}

/// The pieces of a text between its separators.
#[derive(Clone)]
pub struct Pieces<'a> {
    rest: Option<&'a str>,
    separator: u8,
}

/// Like `str::split`. The `separator` must be an ASCII character.
#[inline]
pub fn split(text: &str, separator: u8) -> Pieces<'_> {
    Pieces { rest: Some(text), separator }
}

impl<'a> Iterator for Pieces<'a> {
    type Item = &'a str;

    #[inline(always)]
    fn next(&mut self) -> Option<&'a str> {
        let rest = self.rest?;
        let length = cell_length(rest.as_bytes(), self.separator);
        self.rest = rest.get(length + 1..);
        rest.get(..length)
    }
}

/// Replaces each `separator` of the line with [`BETWEEN`], and counts the cells. Returns `None` if a cell may need
/// more than that, because it holds [`BETWEEN`], or starts or ends with anything but a visible ASCII character.
pub fn rejoined(line: &str, separator: u8) -> Option<(String, usize)> {
    let mut bytes = Vec::with_capacity(line.len() + WIDTH);
    bytes.extend_from_slice(line.as_bytes());
    // Separators fill the last chunk, so that the end of the line is checked like the end of any other cell.
    let filling = WIDTH - line.len() % WIDTH;
    bytes.resize(line.len() + filling, separator);

    let mut count = 0;
    // Each mask has a bit for each byte of a chunk, above one bit for the byte before the chunk.
    let mut separators = 1 << WIDTH;
    let mut unusual = 0;
    for chunk in bytes.as_chunks_mut::<WIDTH>().0 {
        let text = lanes(chunk);
        let is_separator = text.simd_eq(repeated(separator));
        let is_usual = is_separator | text.simd_gt(repeated(b' '));
        separators = is_separator.to_bitmask() << 1 | separators >> WIDTH;
        unusual = (!is_usual).to_bitmask() << 1 | unusual >> WIDTH;
        let touching = separators & (unusual << 1 | unusual >> 1);
        if touching != 0 || text.simd_eq(repeated(BETWEEN as u8)).any() {
            return None;
        }
        count += (separators >> 1).count_ones() as usize;
        *chunk = is_separator.select(repeated(BETWEEN as u8), text).to_array().map(i8::cast_unsigned);
    }
    bytes.truncate(line.len());
    Some((String::from_utf8(bytes).ok()?, count - filling + 1))
}
