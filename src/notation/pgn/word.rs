//! What a word among the moves means: a move, a null move or a sign.

use std::hint::select_unpredictable;

use super::{fault::Problem, language::Language, signs};
use crate::{
    engine::{Bitboard, Move, Position, Role, Square, Wing},
    notation::{
        san::{self, MoveError},
        text::{decode, excerpt, is_dash},
    },
};

pub(super) enum Meaning {
    /// With the sign that was joined to it.
    Move(Move, Option<u8>),
    Null,
    Nag(u8),
    /// It belongs in a comment.
    Remark,
    Nothing,
}

/// The glyph of `$12` or `!?`.
pub(super) fn nag(token: &[u8]) -> Result<u8, Problem> {
    let text = decode(token);
    let number = match text.strip_prefix('$') {
        Some(digits) => digits.parse().ok(),
        None => signs::leading_glyph(&text),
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
        return position.castling_move(wing);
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
    if let Some(nag) = signs::glyph(&text) {
        return Ok(Meaning::Nag(nag));
    }
    match text.trim_end_matches(CHECK_MARKS) {
        "--" | "---" | "Z0" | "0000" | "@@@@" if position.is_check() || position.is_stalemate() => {
            return Err(Problem::NullMove);
        }
        "--" | "---" | "Z0" | "0000" | "@@@@" => return Ok(Meaning::Null),
        "" | "e.p." | "e.p" | "ep" => return Ok(Meaning::Nothing),
        idea if signs::is_idea(idea) => return Ok(Meaning::Remark),
        _ => {}
    }
    let (text, nag) = signs::split_off(&text);
    let unreadable = || MoveError::Unreadable(excerpt(&written));
    let english = language.to_english(text.trim_end_matches(CHECK_MARKS).trim_end_matches(':'));
    let found = english.ok_or_else(unreadable).and_then(|english| {
        find(position, &english, language).map_err(|error| match error {
            MoveError::Unreadable(_) => unreadable(),
            error => error,
        })
    });
    found.map(|mv| Meaning::Move(mv, nag)).map_err(|error| Problem::Move {
        written: format!("{} {}", san::number(position), excerpt(&written)),
        error,
    })
}

/// Books have daggers for check, and `≠` or `×` for mate.
const CHECK_MARKS: [char; 7] = ['+', '#', '†', '‡', '≠', '×', '`'];

fn find(position: &Position, english: &str, language: &Language) -> Result<Move, MoveError> {
    if let Some(capture) = capture_by_files(position, english) {
        return capture;
    }
    san::parse_recorded(position, english).or_else(|error| match language.has_small_bishop {
        true => san::parse(position, english).or(Err(error)),
        false => Err(error),
    })
}

/// A pawn's capture that names only the two files: `dc`, `dxc`, `dc=Q`.
fn capture_by_files(position: &Position, text: &str) -> Option<Result<Move, MoveError>> {
    let bare: Vec<u8> = text.bytes().filter(|byte| !matches!(byte, b'x' | b':' | b'=')).collect();
    let [from @ b'a'..=b'h', to @ b'a'..=b'h', ref rest @ ..] = bare[..] else { return None };
    let promotion = match *rest {
        [] => None,
        [letter @ b'A'..=b'Z'] => Some(Role::from_letter(letter.into())?),
        _ => return None,
    };
    if from == to {
        return None;
    }
    let pawns = position.pieces(position.turn(), Role::Pawn) & Bitboard::file(from - b'a');
    let mut moves = position.moves_within(pawns, Bitboard::file(to - b'a')).to_vec();
    moves.retain(|mv| promotion.is_none() || mv.promotion() == promotion);
    match moves[..] {
        [] => None,
        [mv] => Some(Ok(mv)),
        _ => Some(Err(MoveError::Ambiguous {
            text: excerpt(text),
            choices: moves.iter().map(|&mv| san::write(position, mv)).collect(),
        })),
    }
}
