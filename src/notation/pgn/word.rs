//! What a word among the moves means: a move, a null move or a sign.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::{fault::Problem, language::Language};
use crate::{
    engine::{Bitboard, Move, Position, Role, Square, Wing},
    notation::{
        san::{self, MoveError},
        text::{decode, excerpt, is_dash},
    },
};

/// Signs and their numeric annotation glyphs. One that ends in another comes before it.
#[rustfmt::skip]
const SIGNS: [(&str, u8); 30] = [
    ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("!", 1), ("?", 2), ("‼", 3), ("⁇", 4), ("⁉", 5),
    ("⁈", 6), ("□", 7), ("+/=", 14), ("+=", 14), ("⩲", 14), ("=/+", 15), ("=+", 15), ("⩱", 15),
    ("+/-", 16), ("±", 16), ("-/+", 17), ("∓", 17), ("+-", 18), ("-+", 19), ("=/∞", 44), ("=", 10),
    ("∞", 13), ("⨀", 22), ("↑", 36), ("→", 40), ("⇆", 132),
];
const NOVELTY: u8 = 146;

pub(super) enum Meaning {
    /// With the sign that was joined to it.
    Move(Move, Option<u8>),
    Null,
    Nag(u8),
    Nothing,
}

/// The start of a word, with every kind of dash as a hyphen.
pub(super) fn with_hyphens(mut word: &[u8]) -> ArrayVec<u8, 16> {
    let mut plain = ArrayVec::new();
    while !plain.is_full() {
        let (byte, rest) = match word {
            [] => break,
            [0xE2, 0x80, 0x90..=0x95, rest @ ..]
            | [0xE2, 0x88, 0x92, rest @ ..]
            | [0x96 | 0x97, rest @ ..] => (b'-', rest),
            [byte, rest @ ..] => (*byte, rest),
        };
        plain.push(byte);
        word = rest;
    }
    plain
}

/// The glyph of `$12` or `!?`.
pub(super) fn nag(token: &[u8]) -> Result<u8, Problem> {
    let text = decode(token);
    let number = match text.strip_prefix('$') {
        Some(digits) => digits.parse().ok(),
        None => SIGNS.iter().find(|(sign, _)| text.starts_with(sign)).map(|&(_, nag)| nag),
    };
    number.ok_or_else(|| Problem::Nag(excerpt(&text)))
}

/// The move of a word in plain SAN or coordinates, found without allocating. For any other word,
/// and for a move that is not legal, [`read`] has the answer.
#[inline(always)]
pub(super) fn plain_move(position: &Position, word: &[u8], language: &Language) -> Option<Move> {
    let word = &word[..word.len() - usize::from(matches!(word.last()?, b'+' | b'#'))];
    let (word, promotion) = match word {
        [word @ .., b'=', letter] => (word, Some(language.role(*letter)?)),
        _ => (word, None),
    };
    let [head @ .., file @ b'a'..=b'h', rank @ b'1'..=b'8'] = word else {
        let wing = match word {
            b"O-O" => Wing::King,
            b"O-O-O" => Wing::Queen,
            _ => return None,
        };
        let rook = position.castling_rook(position.turn(), wing).filter(|_| promotion.is_none())?;
        let king = position.king(position.turn());
        return position.moves_within(king.into(), rook.into()).first().copied();
    };
    let to = Square::at(file - b'a', rank - b'1');

    // Each optional part is passed over by arithmetic: which are there cannot be predicted.
    let role = language.role(word[0]).unwrap_or(Role::Pawn);
    let mut at = usize::from(role != Role::Pawn);
    let mut part = |first: u8, count: u8| {
        let index = word[at].wrapping_sub(first);
        let is_there = (index < count) & (at < head.len());
        at += usize::from(is_there);
        (is_there, index % 8)
    };
    let ((has_file, file), (has_rank, rank), _) = (part(b'a', 8), part(b'1', 8), part(b'x', 1));
    let is_pawn = role == Role::Pawn;
    let is_odd_pawn = is_pawn & (has_rank | has_file & (file == to.file()) | !has_file & (at > 0));
    if is_odd_pawn | (at != head.len()) {
        let [file @ b'a'..=b'h', rank @ b'1'..=b'8'] = *head else { return None };
        let from = Square::at(file - b'a', rank - b'1');
        return coordinate_move(position, from, to, promotion);
    }
    let files = Bitboard::file(select_unpredictable(has_file, file, to.file()));
    let origins = select_unpredictable(has_file | is_pawn, files, Bitboard::ALL)
        & select_unpredictable(has_rank, Bitboard::rank(rank), Bitboard::ALL);
    position.only_move(role, origins, to, promotion)
}

#[inline(never)]
fn coordinate_move(
    position: &Position,
    from: Square,
    to: Square,
    promotion: Option<Role>,
) -> Option<Move> {
    position.only_move(position.placement.role_at(from)?, from.into(), to, promotion)
}

#[cold]
pub(super) fn read(
    position: &Position,
    word: &[u8],
    language: &Language,
) -> Result<Meaning, Problem> {
    let written = decode(word);
    let text = written.replace(is_dash, "-");
    match text.trim_end_matches(['+', '#']) {
        "--" | "Z0" | "0000" | "@@@@" if position.is_check() || position.is_stalemate() => {
            return Err(Problem::NullMove);
        }
        "--" | "Z0" | "0000" | "@@@@" => return Ok(Meaning::Null),
        "" | "e.p." | "e.p" | "ep" => return Ok(Meaning::Nothing),
        "N" | "TN" => return Ok(Meaning::Nag(NOVELTY)),
        _ => {}
    }
    let signed = SIGNS.iter().find_map(|&(sign, nag)| Some((text.strip_suffix(sign)?, Some(nag))));
    let (text, nag) = signed.unwrap_or((&text, None));
    if let ("", Some(nag)) = (text, nag) {
        return Ok(Meaning::Nag(nag));
    }
    let unreadable = || MoveError::Unreadable(excerpt(&written));
    let found = language.to_english(text).ok_or_else(unreadable).and_then(|english| {
        san::parse_recorded(position, &english).map_err(|error| match error {
            MoveError::Unreadable(_) => unreadable(),
            error => error,
        })
    });
    found.map(|mv| Meaning::Move(mv, nag)).map_err(|error| Problem::Move {
        written: format!("{} {}", san::number(position), excerpt(&written)),
        error,
    })
}
