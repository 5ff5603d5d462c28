//! Searching sixteen bytes at a time. The pieces of PGN are so short that a loop over their bytes
//! is mispredicted, and a call to `memchr` costs more than the search.

use memchr::memchr3;
use wide::i8x16;

#[derive(Clone, Copy)]
struct Block(i8x16);

impl Block {
    #[inline(always)]
    fn at(text: &[u8], at: usize) -> Option<Block> {
        text.get(at..)?.first_chunk().map(|bytes| Block(i8x16::from(bytes.map(u8::cast_signed))))
    }

    #[inline(always)]
    fn is(self, byte: u8) -> i8x16 {
        self.0.simd_eq(i8x16::splat(byte.cast_signed()))
    }

    /// Both ends are ASCII, and included.
    #[inline(always)]
    fn is_within(self, first: u8, last: u8) -> i8x16 {
        let splat = |byte: u8| i8x16::splat(byte.cast_signed());
        self.0.simd_gt(splat(first - 1)) & self.0.simd_lt(splat(last + 1))
    }

    #[inline(always)]
    fn is_letter(self) -> i8x16 {
        Block(self.0 | i8x16::splat(0x20)).is_within(b'a', b'z')
    }
}

/// Past the ASCII letters from `at` on, or some of them: a head start for a slower loop.
#[inline(always)]
pub(super) fn past_letters(text: &[u8], at: usize) -> usize {
    at + Block::at(text, at).map_or(0, |it| it.is_letter().to_bitmask().trailing_ones() as usize)
}

/// The same for the bytes of a move like `Nbxd7+`.
#[inline(always)]
pub(super) fn past_move(text: &[u8], at: usize) -> usize {
    let plain = |it: Block| it.is_letter() | it.is_within(b'-', b'9') | it.is(b'+');
    at + Block::at(text, at).map_or(0, |it| plain(it).to_bitmask().trailing_ones() as usize)
}

/// The first offset from `at` on that holds `mark` or ends a line.
#[inline(always)]
pub(super) fn mark_or_line_end(text: &[u8], mut at: usize, mark: u8) -> Option<usize> {
    while let Some(block) = Block::at(text, at) {
        match (block.is(mark) | block.is(b'\n') | block.is(b'\r')).to_bitmask() {
            0 => at += 16,
            found => return Some(at + found.trailing_zeros() as usize),
        }
    }
    memchr3(mark, b'\n', b'\r', &text[at..]).map(|length| at + length)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_is_judged_alike_at_every_offset() {
        for (byte, offset) in (0..=255).flat_map(|byte| (0..40).map(move |offset| (byte, offset))) {
            let mut text = [b'e'; 40];
            text[offset] = byte;
            let is_mark = b"}\n\r".contains(&byte);
            assert_eq!(mark_or_line_end(&text, 0, b'}'), is_mark.then_some(offset));
            let end = |is_plain: bool| if is_plain { 16 } else { offset.min(16) };
            assert_eq!(past_letters(&text, 0), end(byte.is_ascii_alphabetic()));
            let is_plain = byte.is_ascii_alphanumeric() || b"+-./".contains(&byte);
            assert_eq!(past_move(&text, 0), end(is_plain));
        }
    }
}
