//! What the text of a move says, before any position is consulted.

use super::MoveError;
use crate::{
    engine::{Bitboard, ParseSquareError, Role, Square, Wing},
    notation::text::{excerpt, is_dash},
};

#[derive(Debug, Clone, Copy)]
pub(super) enum Pattern {
    Castle(Wing),
    Plain(Route),
    /// A `b` that is a file or a bishop, in a text whose case does not settle it.
    FileOrBishop {
        by_file: Route,
        bishop: Route,
        likelier: LikelierReading,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum LikelierReading {
    /// `bxc4`: correct SAN for the pawn.
    Pawn,
    /// `bc4`: correct SAN for neither.
    Neither,
    /// `B2B4`, typed in capitals.
    Bishop,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Route {
    /// Nothing for a coordinate move, which any piece may make.
    pub role: Option<Role>,
    pub file: Option<u8>,
    pub rank: Option<u8>,
    pub to: Square,
    pub promotion: Option<Role>,
}

impl Route {
    pub fn origin(self) -> Option<Square> {
        Some(Square::at(self.file?, self.rank?))
    }

    pub fn origins(self) -> Bitboard {
        self.file.map_or(Bitboard::ALL, Bitboard::file)
            & self.rank.map_or(Bitboard::ALL, Bitboard::rank)
    }
}

/// The text in ASCII, without spaces: figurines become letters and dashes hyphens.
pub(super) fn plain(text: &str) -> String {
    let letter = |c| match c {
        '♔'..='♟' => b"KQRBNP"[(c as usize - '♔' as usize) % 6] as char,
        '×' => 'x',
        c if is_dash(c) => '-',
        c => c,
    };
    text.chars()
        .filter(|&c| !c.is_whitespace() && !matches!(c, '\u{FE0E}' | '\u{FE0F}'))
        .map(letter)
        .collect()
}

pub(super) fn read(text: &str) -> Result<Pattern, MoveError> {
    let unreadable = || MoveError::Unreadable(excerpt(text));
    let plain = plain(text);
    if !plain.is_ascii() {
        return Err(unreadable());
    }
    let decoration = ['+', '#', '!', '?'];
    let body = plain.trim_end_matches(decoration);
    let body =
        ["e.p.", "e.p", "ep"].iter().find_map(|mark| body.strip_suffix(mark)).unwrap_or(body);
    let body = body.trim_end_matches(decoration);

    if body.chars().all(|c| matches!(c, 'O' | 'o' | '0' | '-')) {
        return match body.chars().filter(|&c| c != '-').count() {
            2 => Ok(Pattern::Castle(Wing::King)),
            3 => Ok(Pattern::Castle(Wing::Queen)),
            _ => Err(unreadable()),
        };
    }

    let (body, tail) =
        body.split_at(body.rfind(|c: char| c.is_ascii_digit()).map_or(0, |at| at + 1));
    let promotion = match tail.trim_matches(['=', '/', '(', ')']).as_bytes() {
        [] => None,
        [letter] => Some(Role::from_letter(*letter as char).ok_or_else(unreadable)?),
        _ => return Err(unreadable()),
    };
    let square = |name: &str| match name.parse::<Square>() {
        Ok(square) => Ok(square),
        Err(ParseSquareError::OffBoard(refusal)) => Err(MoveError::Refused(refusal)),
        Err(_) => Err(unreadable()),
    };
    let (head, to) = split_square(body).ok_or_else(unreadable)?;
    let origin = head.trim_end_matches(['x', 'X', ':', '-']);
    let route = |role, origin: &str| -> Result<Route, MoveError> {
        let (file, rank) = match origin.to_ascii_lowercase().as_bytes() {
            [] => (None, None),
            [file @ b'a'..=b'h'] => (Some(file - b'a'), None),
            [rank @ b'1'..=b'8'] => (None, Some(rank - b'1')),
            _ => square(origin).map(|from| (Some(from.file()), Some(from.rank())))?,
        };
        let to = square(to)?;
        let role = match (role, file, rank) {
            (None, None, Some(_)) => return Err(unreadable()),
            (None, _, None) => Some(Role::Pawn),
            _ => role,
        };
        let file = if role == Some(Role::Pawn) && rank.is_none() {
            file.or(Some(to.file()))
        } else {
            file
        };
        Ok(Route { role, file, rank, to, promotion })
    };

    let first = origin.chars().next();
    let likelier = match (first, origin.len()) {
        // No pawn captures along its own file, so `bb5` must never become the push `b5`.
        (Some('b'), 1) if to.starts_with(['b', 'B']) => None,
        (Some('b'), 1) if head.len() > 1 => Some(LikelierReading::Pawn),
        (Some('b'), 1) => Some(LikelierReading::Neither),
        (Some('B'), 2) if to.starts_with(char::is_uppercase) && split_square(origin).is_some() => {
            Some(LikelierReading::Bishop)
        }
        _ => None,
    };
    if let Some(likelier) = likelier {
        let (by_file, bishop) = (route(None, origin)?, route(Some(Role::Bishop), &origin[1..])?);
        return Ok(Pattern::FileOrBishop { by_file, bishop, likelier });
    }
    let is_b_file = first == Some('b') && origin[1..].starts_with(|c: char| c.is_ascii_digit());
    match first.and_then(Role::from_letter) {
        Some(role) if !is_b_file => route(Some(role), &origin[1..]).map(Pattern::Plain),
        _ if origin.is_empty() && !head.is_empty() => Err(unreadable()),
        _ => route(None, origin).map(Pattern::Plain),
    }
}

/// Splits a letter and its digits off the end.
fn split_square(text: &str) -> Option<(&str, &str)> {
    let letter = text.rfind(|c: char| !c.is_ascii_digit()).filter(|&at| at + 1 < text.len())?;
    Some(text.split_at(letter))
}
