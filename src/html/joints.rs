//! A quick "no" for words like `ng-app`, so that a dozen searches of a page cost about one.

use super::Html;

const BITS: u32 = 15;

/// A bit for the two bytes on each side of every `-` and `_`.
pub(super) struct Joints(Vec<u64>);

fn joints(text: &[u8]) -> impl Iterator<Item = usize> {
    memchr::memchr2_iter(b'-', b'_', text).filter_map(|at| {
        let &[a, b, _, c, d] = text.get(at.checked_sub(2)?..at + 3)? else { return None };
        Some((u32::from_le_bytes([a, b, c, d]).wrapping_mul(0x9e37_79b1) >> (32 - BITS)) as usize)
    })
}

impl Html<'_> {
    /// False only if these bytes are nowhere in the markup.
    pub fn may_contain(&self, word: &str) -> bool {
        let Joints(seen) = self.joints.get_or_init(|| {
            let mut seen = vec![0; (1 << BITS) / 64];
            joints(self.bytes()).for_each(|bit| seen[bit / 64] |= 1 << (bit % 64));
            Joints(seen)
        });
        joints(word.as_bytes()).all(|bit| seen[bit / 64] & 1 << (bit % 64) != 0)
    }
}
