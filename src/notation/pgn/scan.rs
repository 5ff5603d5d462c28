//! Finding where the pieces of PGN text end: spaces, words, comments and tags.

use std::ops::Range;

use memchr::{memchr, memchr_iter, memchr2};

use super::blocks::{mark_or_line_end, past_letters, past_move};

/// How far past the end of a game the text can still decide where that end is.
pub(super) const LOOKAHEAD: usize = 16 << 10;

pub(super) const fn byte_set(members: &[u8], with_non_ascii: bool) -> [bool; 256] {
    let mut set = [false; 256];
    let mut index = 0;
    while index < 128 {
        set[128 + index] = with_non_ascii;
        if index < members.len() {
            set[members[index] as usize] = true;
        }
        index += 1;
    }
    set
}

/// The first offset from `at` on whose byte fails a test.
#[inline(always)]
pub(super) fn past(text: &[u8], mut at: usize, test: impl Fn(u8) -> bool) -> usize {
    while text.get(at).is_some_and(|&byte| test(byte)) {
        at += 1;
    }
    at
}

/// The length of the space that a text starts with, or 0. Joined files leave byte-order marks,
/// zeros and end-of-file marks between their games.
#[inline]
fn space_length(text: &[u8]) -> usize {
    match text {
        [b' ' | b'\t'..=b'\r' | 0 | 0x1A | 0xA0, ..] => 1,
        [0xC2, 0xA0, ..] => 2,
        [0xEF, 0xBB, 0xBF, ..] | [0xE2, 0x80, 0x80..=0x8B | 0xAF, ..] => 3,
        _ => 0,
    }
}

#[inline]
pub(super) fn past_space(text: &[u8], mut at: usize) -> usize {
    loop {
        match space_length(&text[at..]) {
            0 => return at,
            length => at += length,
        }
    }
}

/// The length of the full stop or ellipsis that a text starts with, or 0.
#[inline]
pub(super) fn dot_length(text: &[u8]) -> usize {
    match text {
        [b'.' | 0x85, ..] => 1,
        [0xE2, 0x80, 0xA6, ..] => 3,
        _ => 0,
    }
}

#[inline(always)]
pub(super) fn word_end(text: &[u8], mut at: usize) -> usize {
    static STOPS: [bool; 256] = byte_set(b" \t\n\x0B\x0C\r\0\x1A{}()[];,$*!?", true);
    at = past_move(text, at);
    if text.get(at) == Some(&b' ') {
        return at;
    }
    loop {
        at = past(text, at, |byte| !STOPS[usize::from(byte)]);
        match text[at..] {
            // The promotion in e8(Q).
            [b'(', b'A'..=b'Z', b')', ..] if matches!(text[..at], [.., b'1' | b'8' | b'=']) => {
                at += 3;
            }
            [0x80..=0xFF, ..] if space_length(&text[at..]) == 0 => at = past_character(text, at),
            _ => return at,
        }
    }
}

/// The end of the UTF-8 character at an offset, or else of that byte.
pub(super) fn past_character(text: &[u8], at: usize) -> usize {
    let chunk = text[at..text.len().min(at + 4)].utf8_chunks().next();
    at + chunk.and_then(|it| it.valid().chars().next()).map_or(1, char::len_utf8)
}

pub(super) fn line_end(text: &[u8], at: usize) -> usize {
    memchr2(b'\n', b'\r', &text[at..]).map_or(text.len(), |length| at + length)
}

pub(super) fn starts_line(text: &[u8], at: usize) -> bool {
    matches!(text[..at], [] | [.., b'\n' | b'\r'])
}

/// Counts LF, CRLF and CR alike.
pub(super) fn line_breaks(text: &[u8]) -> u64 {
    let lone_returns = memchr_iter(b'\r', text).filter(|at| text.get(at + 1) != Some(&b'\n'));
    (memchr_iter(b'\n', text).count() + lone_returns.count()) as u64
}

/// Whether a blank line lies in the space just before an offset.
#[inline]
pub(super) fn is_after_blank_line(text: &[u8], at: usize) -> bool {
    let length = text[..at].iter().rev().take_while(|byte| byte.is_ascii_whitespace()).count();
    length > 1 && line_breaks(&text[at - length..at]) > 1
}

/// Whether a game's tags begin here so clearly that whatever was open before must have ended.
#[inline(never)]
pub(super) fn starts_game(text: &[u8], at: usize) -> bool {
    starts_line(text, at)
        && tag_name(text, at)
            .is_some_and(|(name, _)| &text[name] == b"Event" || is_after_blank_line(text, at))
}

/// The offset of the `}` of a comment whose text starts at `at`, or else where to give it up.
#[inline(always)]
pub(super) fn comment_end(text: &[u8], mut at: usize) -> Result<usize, usize> {
    loop {
        at = mark_or_line_end(text, at, b'}').ok_or(text.len())?;
        if text[at] == b'}' {
            return Ok(at);
        }
        at += 1;
        if starts_game(text, at) {
            // A comment may quote tags, and then its own brace is the next one.
            let ahead = &text[at..text.len().min(at + LOOKAHEAD)];
            let brace = memchr2(b'{', b'}', ahead).filter(|&brace| ahead[brace] == b'}');
            return brace.map(|brace| at + brace).ok_or(at);
        }
    }
}

pub(super) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'+' | b'#' | b'=' | b':' | b'-' | 0x80..)
}

fn past_blanks(text: &[u8], at: usize) -> usize {
    past(text, at, |byte| matches!(byte, b' ' | b'\t' | 0xC2 | 0xA0))
}

/// If a tag opens here, its name and where its value starts.
#[inline(always)]
pub(super) fn tag_name(text: &[u8], at: usize) -> Option<(Range<usize>, usize)> {
    text.get(at).filter(|&&byte| byte == b'[')?;
    let start = past(text, at + 1, |byte| matches!(byte, b' ' | b'\t'));
    let mut end = past(text, past_letters(text, start), is_name_byte);
    // A no-break space is made of bytes that a name may hold.
    while let [.., 0xC2, 0xA0] | [.., 0..=0x7F, 0xA0] = text[start..end] {
        end -= 1 + usize::from(text[end - 2] == 0xC2);
    }
    let quote = past_blanks(text, end);
    (end > start && text.get(quote) == Some(&b'"')).then_some((start..end, quote + 1))
}

/// The name, the value and the end of a tag that is written exactly as `[Name "value"]`, as nearly
/// all are. [`tag_name`] and [`tag_end`] would find the same.
#[inline(always)]
pub(super) fn plain_tag(text: &[u8], at: usize) -> Option<(Range<usize>, Range<usize>, usize)> {
    let name = at + 1..past_letters(text, at + 1);
    if name.is_empty() || !text[name.end..].starts_with(b" \"") {
        return None;
    }
    let value = name.end + 2..mark_or_line_end(text, name.end + 2, b'"')?;
    let end = value.end + 2;
    matches!(text[value.end - 1..], [last, b'"', b']', ..] if last != b'\\')
        .then_some((name, value, end))
}

/// The name, the value and the end of a tag whose quotes a word processor has curled.
#[cold]
pub(super) fn curly_tag(text: &[u8], at: usize) -> Option<(Range<usize>, Range<usize>, usize)> {
    const QUOTES: [&[u8]; 9] = [
        "“".as_bytes(),
        "”".as_bytes(),
        "„".as_bytes(),
        "«".as_bytes(),
        "»".as_bytes(),
        b"\"",
        b"\x93",
        b"\x94",
        b"\x84",
    ];
    let name = at + 1..past(text, at + 1, |byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let line = &text[..bracket_end(text, name.end)];
    let inside = line[name.end..].strip_suffix(b"]")?.trim_ascii_end();
    let quoted = inside.trim_ascii_start();
    let opening = QUOTES.into_iter().find(|quote| quoted.starts_with(quote))?;
    let closing = QUOTES.into_iter().find(|quote| quoted[opening.len()..].ends_with(quote))?;
    let end = name.end + inside.len();
    let value = end - quoted.len() + opening.len()..end - closing.len();
    (!name.is_empty()).then_some((name, value, line.len()))
}

/// Just past the next `]` if that is near, or else the end of the line.
pub(super) fn bracket_end(text: &[u8], at: usize) -> usize {
    let text = &text[..text.len().min(at + 1024)];
    mark_or_line_end(text, at, b']').map_or(text.len(), |end| end + usize::from(text[end] == b']'))
}

/// Where a tag's value ends, and where the tag does. Programs forget to escape both quotes and
/// backslashes, so the value ends at a quote that a `]` follows.
#[inline]
pub(super) fn tag_end(text: &[u8], start: usize) -> Option<(usize, usize)> {
    let mut if_not_escaped = None;
    let mut at = start;
    loop {
        let Some(quote) = mark_or_line_end(text, at, b'"') else { return if_not_escaped };
        if text[quote] != b'"' {
            return if_not_escaped;
        }
        let bracket = past_blanks(text, quote + 1);
        let end = (text.get(bracket) == Some(&b']')).then_some((quote, bracket + 1));
        let backslashes = text[at..quote].iter().rev().take_while(|&&byte| byte == b'\\').count();
        if backslashes % 2 == 1 {
            if_not_escaped = if_not_escaped.or(end);
        } else if let Some(end) = end.or(if_not_escaped) {
            return Some(end);
        }
        at = quote + 1;
    }
}

/// The next place from `at` on where a game clearly starts.
pub(super) fn next_game(text: &[u8], mut at: usize) -> Option<usize> {
    loop {
        at += memchr(b'[', &text[at..])?;
        if starts_game(text, at) {
            return Some(at);
        }
        at += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_tag_is_what_the_slower_reading_finds() {
        let parts = ["[", "]", " ", "\"", " \"", "\"]", "\\", "\n", "é", "\u{A0}", "1", "Event"];
        let (mut random, mut plain) = (fastrand::Rng::with_seed(6), 0);
        for _ in 0..50_000 {
            let mut text = String::from(["[", "[Event", "[White \""][random.usize(..3)]);
            text.extend((0..random.usize(..16)).map(|_| parts[random.usize(..parts.len())]));
            let text = text.as_bytes();
            if let Some((name, value, end)) = plain_tag(text, 0) {
                assert_eq!(tag_name(text, 0), Some((name, value.start)));
                assert_eq!(tag_end(text, value.start), Some((value.end, end)));
                plain += 1;
            }
        }
        assert!(plain > 1000, "{plain}");
    }
}
