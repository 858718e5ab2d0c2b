//! A quick "no" for words like `ng-app`, so that a dozen searches of a page cost about one.

use super::Html;

const BITS: u32 = 15;

/// A bit for the two bytes on each side of every `-` and `_`.
pub(super) struct Prefilter(Vec<u64>);

fn bits_of(text: &[u8]) -> impl Iterator<Item = usize> {
    memchr::memchr2_iter(b'-', b'_', text).filter_map(|at| {
        let &[a, b, _, c, d] = text.get(at.checked_sub(2)?..at + 3)? else { return None };
        Some((u32::from_le_bytes([a, b, c, d]).wrapping_mul(0x9e37_79b1) >> (32 - BITS)) as usize)
    })
}

impl Html<'_> {
    /// False only if these bytes are nowhere in the markup.
    pub fn may_contain(&self, word: &str) -> bool {
        let Prefilter(seen) = self.prefilter.get_or_init(|| {
            let mut seen = vec![0; (1 << BITS) / 64];
            bits_of(self.bytes()).for_each(|bit| seen[bit / 64] |= 1 << (bit % 64));
            Prefilter(seen)
        });
        bits_of(word.as_bytes()).all(|bit| seen[bit / 64] & 1 << (bit % 64) != 0)
    }
}
