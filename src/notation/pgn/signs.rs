//! The signs of books and programs, and their numeric annotation glyphs.

/// Signs that may be joined to the end of a move. One that ends in another comes before it.
#[rustfmt::skip]
const AFTER_A_MOVE: [(&str, u8); 46] = [
    ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("!", 1), ("?", 2), ("‼", 3), ("⁇", 4), ("⁉", 5),
    ("⁈", 6), ("□", 7), ("+/=", 14), ("+=", 14), ("⩲", 14), ("=/+", 15), ("=+", 15), ("⩱", 15),
    ("+/-", 16), ("±", 16), ("-/+", 17), ("∓", 17), ("+--", 20), ("--+", 21), ("+-", 18), ("-+", 19),
    ("=/∞", 44), ("=∞", 44), ("=/&", 44), ("=/~", 44), ("~/=", 44), ("~=", 44), ("⯹", 44), ("=", 10),
    ("∞", 13), ("~", 13), ("⨀", 22), ("⊙", 22), ("○", 26), ("⟳", 32), ("↑", 36), ("→", 40), ("⇆", 132),
    ("⇄", 132), ("⊕", 138), ("⨁", 138), ("☐", 7),
];

/// Signs that stand as a word: the rest of Informant's, and Scid's spellings of them.
#[rustfmt::skip]
const ALONE: [(&str, u8); 58] = [
    ("forced", 7), ("[]", 7), ("only", 8), ("worst", 9), ("==", 11), ("&", 13), ("(.)", 22), ("@", 32),
    ("↻", 32), ("|^", 36), ("->", 40), ("<=>", 132), ("(+)", 138), ("△", 140), ("∆", 140), ("Δ", 140),
    ("/\\", 140), ("▽", 141), ("∇", 141), ("\\/", 141), ("⌓", 142), ("≥", 142), (">=", 142), ("≤", 143),
    ("<=", 143), ("RR", 145), ("N", 146), ("TN", 146), ("D", 201), ("(D)", 201), ("⇔", 239), ("⟺", 239),
    ("<->", 239), ("⇗", 240), ("/^", 240), ("⊞", 241), ("[+]", 241), ("⟫", 242), (">>", 242), ("⟪", 243),
    ("<<", 243), ("✕", 244), ("><", 244), ("⊥", 245), ("_|_", 245), ("◫", 246), ("^^", 246), ("◨", 247),
    ("^_", 247), ("^=", 248), ("o..o", 250), ("o/o", 251), ("o^", 252), ("o^o", 252),
    ("∟", 254), ("|_", 254), ("⅃", 255), ("_|", 255),
];

/// "Better is" and "worse is", which may be joined to the start of a move.
const BEFORE_A_MOVE: [&str; 5] = ["⌓", "≥", ">=", "≤", "<="];
/// "With the idea" and "aimed against". The move that is joined to one is not played.
const BEFORE_AN_IDEA: [char; 5] = ['△', '∆', 'Δ', '▽', '∇'];

/// The glyph of a word that is one sign.
pub(super) fn glyph(word: &str) -> Option<u8> {
    ALONE.iter().chain(&AFTER_A_MOVE).find(|(sign, _)| *sign == word).map(|&(_, nag)| nag)
}

/// The glyph that a run of `!` and `?` starts with.
pub(super) fn leading_glyph(text: &str) -> Option<u8> {
    AFTER_A_MOVE.iter().find(|(sign, _)| text.starts_with(sign)).map(|&(_, nag)| nag)
}

/// A word without the sign at its end, and the glyph of that.
pub(super) fn split_off(word: &str) -> (&str, Option<u8>) {
    let split = |&(sign, nag): &(&str, u8)| Some((word.strip_suffix(sign)?, Some(nag)));
    AFTER_A_MOVE.iter().find_map(split).unwrap_or((word, None))
}

pub(super) fn is_idea(word: &str) -> bool {
    word.starts_with(BEFORE_AN_IDEA)
}

/// The length of the sign that a text starts with, if that is no word by the usual rules: it has
/// brackets, or a move is joined to it.
pub(super) fn unusual_length(text: &[u8]) -> Option<usize> {
    let bracketed = ["(.)", "(+)", "(D)", "[]", "[+]"];
    let mut signs = bracketed.into_iter().chain(BEFORE_A_MOVE);
    let sign = signs.find(|sign| text.starts_with(sign.as_bytes()))?;
    (!text.starts_with(b"<=>")).then_some(sign.len())
}
