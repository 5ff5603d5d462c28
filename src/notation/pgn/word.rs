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
        if promotion.is_some() {
            return None;
        }
        let rook = position.castling_rook(position.turn(), wing)?;
        let king = position.king(position.turn());
        return position.moves_within(king.into(), rook.into()).first().copied();
    };
    let to = Square::at(file - b'a', rank - b'1');

    // Nearly all moves look like e4, exd5, Nf3 or Nxf3. Which comes next cannot be predicted, so
    // these are told apart without a branch.
    let role = language.role(word[0]).unwrap_or(Role::Pawn);
    let (is_pawn, takes) = (role == Role::Pawn, (word[1] == b'x') & (head.len() == 2));
    let own_file = word[0].wrapping_sub(b'a');
    let is_pawn_move = head.is_empty() | takes & (own_file < 8) & (own_file != to.file());
    if !select_unpredictable(is_pawn, is_pawn_move, takes | (head.len() == 1)) {
        return move_with_origin(position, head, to, promotion, language);
    }
    let origins = select_unpredictable(is_pawn, Bitboard::file(own_file % 8), Bitboard::ALL);
    position.only_move(role, origins, to, promotion)
}

/// A move that says more about where it starts, like `Nbd2`, `R1xa3` or `e2e4`.
#[inline(never)]
fn move_with_origin(
    position: &Position,
    head: &[u8],
    to: Square,
    promotion: Option<Role>,
    language: &Language,
) -> Option<Move> {
    let (role, origins) = match *head.strip_suffix(b"x").unwrap_or(head) {
        [file @ b'a'..=b'h'] if file - b'a' != to.file() => {
            (Role::Pawn, Bitboard::file(file - b'a'))
        }
        [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => {
            let from = Square::at(file - b'a', rank - b'1');
            (position.placement.role_at(from)?, from.into())
        }
        [letter, file @ b'a'..=b'h'] => (language.role(letter)?, Bitboard::file(file - b'a')),
        [letter, rank @ b'1'..=b'8'] => (language.role(letter)?, Bitboard::rank(rank - b'1')),
        _ => return None,
    };
    position.only_move(role, origins, to, promotion)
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
