//! Telling moves from the text that people put around them: headings, rules, forum markup.

use super::{
    scan::{self, past},
    score::Score,
};

/// How far into a line a move is looked for.
const NEAR: usize = 512;

/// Whether a word could be a move, legal or not, in any language. `C50` and `2021` could not.
pub(super) fn is_move_like(word: &[u8]) -> bool {
    let names_square = |at: usize| {
        word[at].is_ascii_digit()
            && (word[at - 1].is_ascii_alphabetic() || word[at - 1] >= 0x80)
            && !word.get(at + 1).is_some_and(u8::is_ascii_digit)
    };
    match word {
        [b'O' | b'o' | b'0', b'-' | 0x96 | 0x97 | 0xE2, ..] | b"OO" | b"OOO" => true,
        b"--" | b"0000" | b"@@@@" => true,
        [from @ b'a'..=b'h', to @ b'a'..=b'h']
        | [from @ b'a'..=b'h', b'x' | b':', to @ b'a'..=b'h'] => from.abs_diff(*to) == 1,
        _ => word.len() <= 20 && (1..word.len()).any(names_square),
    }
}

/// The words of the line from an offset on, as far as any comment, and without move numbers.
pub(super) fn words(text: &[u8], at: usize) -> impl Iterator<Item = &[u8]> {
    let near = &text[at..text.len().min(at + NEAR)];
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let digits = past(near, at, |byte| byte.is_ascii_digit());
            match *near.get(at)? {
                b'\n' | b'\r' | b'{' => return None,
                _ if scan::dot_length(&near[digits..]) > 0 => {
                    at = digits + scan::dot_length(&near[digits..]);
                }
                b' ' | b'\t' | b'(' | b')' | b'[' | b']' | b',' | b';' | b'!' | b'?' => at += 1,
                0xC2 | 0xA0 if scan::past_space(near, at) > at => at = scan::past_space(near, at),
                _ => {
                    let start = at;
                    at = scan::word_end(near, scan::past_character(near, at));
                    return Some(&near[start..at]);
                }
            }
        }
    })
}

/// Whether the text at an offset is where the moves of a game without tags begin.
pub(super) fn opens_moves(text: &[u8], at: usize) -> bool {
    let digits = past(text, at, |byte| byte.is_ascii_digit());
    let is_numbered = (1..=3).contains(&(digits - at));
    let mut words = words(text, at).peekable();
    match words.peek() {
        None => text[at] != b'.',
        Some(_) if text[at] == b'$' => true,
        Some(_) => words.take(if is_numbered { 3 } else { 1 }).any(is_move_like),
    }
}

/// Whether a line that follows a game's tags, or a blank line in its moves, is part of those.
pub(super) fn goes_with_moves(text: &[u8], at: usize) -> bool {
    let has_word = |word: &[u8]| word.iter().filter(|it| !it.is_ascii_punctuation()).count() > 2;
    matches!(text[at], b'{' | b';' | b'(' | b')' | b'[' | b']' | b'$' | b'%')
        || words(text, at).any(is_move_like)
        || Score::at(text, at).is_some()
        || !words(text, at).any(|word| has_word(word) && !word[0].is_ascii_digit())
}

/// Where a line of prose ends: at a comment or a tag, or at the `1.` that a colon introduces.
pub(super) fn end(text: &[u8], mut at: usize) -> usize {
    loop {
        at = past(text, at + 1, |byte| !matches!(byte, b'\n' | b'\r' | b'{' | b'[' | b':'));
        match text.get(at) {
            Some(b'[') if scan::tag_name(text, at).is_none() => {}
            Some(b':') => {
                let next = past(text, at + 1, |byte| byte == b' ');
                if text[next..].starts_with(b"1.") && opens_moves(text, next) {
                    return next;
                }
            }
            _ => return at,
        }
    }
}

/// The end of a code fence, a rule of dashes, or a forum's `[pgn]` that starts at an offset.
pub(super) fn markup_end(text: &[u8], at: usize) -> Option<usize> {
    let near = &text[at..text.len().min(at + 64)];
    match *near {
        [b'`', ..] => {
            let end = past(text, at, |byte| byte == b'`');
            let language = past(text, end, |byte| byte.is_ascii_alphabetic());
            let is_named = end - at > 2 && text.get(language).is_none_or(u8::is_ascii_whitespace);
            Some(if is_named { language } else { end })
        }
        [mark @ (b'-' | b'=' | b'_' | b'*' | b'~' | b'#'), second, third, ..]
            if second == mark && third == mark =>
        {
            Some(past(text, at, |byte| byte == mark))
        }
        [open @ (b'[' | b'<'), ..] => {
            let start = 1 + usize::from(near.get(1) == Some(&b'/'));
            let name = &near[start..past(near, start, |byte| byte.is_ascii_alphabetic())];
            let is_known = |known: &[u8]| name.eq_ignore_ascii_case(known);
            let close = if open == b'[' { b']' } else { b'>' };
            let length = near.iter().position(|&byte| byte == close)?;
            let is_markup =
                [&b"pgn"[..], b"code", b"pre", b"quote", b"br"].into_iter().any(is_known);
            (is_markup && scan::tag_name(text, at).is_none()).then_some(at + length + 1)
        }
        _ => None,
    }
}

/// Whether the bracket at an offset is meant for a tag, readable or not: a name, and then more.
pub(super) fn is_tag_like(text: &[u8], at: usize) -> bool {
    let end = past(text, at + 1, |byte| byte.is_ascii_alphabetic());
    let is_name = end - at > 3 && text[at + 1].is_ascii_uppercase();
    scan::tag_name(text, at).is_some() || is_name && !text.get(end).is_some_and(u8::is_ascii_digit)
}
