//! Forsyth-Edwards Notation, with X-FEN and Shredder castling letters for Chess960.
//!
//! ```
//! use arbiter::notation::fen;
//!
//! let position = fen::parse("4k3/8/8/8/8/8/4P3/4K3 w - -")?;
//! assert_eq!(fen::write(&position), "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1");
//! # Ok::<(), fen::FenError>(())
//! ```

use super::text::{excerpt, is_dash};
use crate::engine::{
    Bitboard, Board, Color, InvalidPosition, Piece, Position, Role, Setup, Square, Wing,
};

/// Why a FEN gives no position.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FenError {
    /// The text is not a FEN; this says where it goes wrong.
    #[error("This is not a FEN: {0}.")]
    Malformed(String),
    /// The text is a FEN, but of a position that cannot be played.
    #[error("This position is impossible. {0}")]
    Impossible(#[from] InvalidPosition),
}

/// Where a text departs from the grammar. [`FenError::Malformed`] holds its wording.
#[derive(Debug, thiserror::Error)]
enum SyntaxError {
    #[error("it needs four fields (pieces, side to move, castling, en passant) and has {0}")]
    TooFewFields(usize),
    #[error("\"{0}\" follows the move number")]
    ExtraField(String),
    #[error("the pieces need 8 ranks, separated by /, and have {0}")]
    RankCount(usize),
    #[error("\"{letter}\" on rank {rank} is not a piece")]
    Piece { letter: char, rank: u8 },
    #[error("rank {rank} needs 8 squares and has {squares}")]
    RankLength { rank: u8, squares: usize },
    #[error("the side to move is \"{0}\", not w or b")]
    Turn(String),
    #[error("\"{0}\" in the castling field is not K, Q, a file or -")]
    Castling(char),
    #[error("the en passant field is \"{0}\", not a square or -")]
    EnPassant(String),
    #[error("the {name} is \"{field}\", not a number from 0 to {}", u32::MAX)]
    Counter { name: &'static str, field: String },
}

/// Reads a FEN of four to six fields.
pub fn parse(text: &str) -> Result<Position, FenError> {
    let setup = parse_setup(text).map_err(|error| FenError::Malformed(error.to_string()))?;
    Ok(setup.validate()?)
}

/// Writes a FEN. Castling is in X-FEN letters, which are the usual ones for usual positions, and
/// an en passant square is named only when the capture is legal.
pub fn write(position: &Position) -> String {
    write_with(position, |color, wing, rook| {
        if outermost_rook(&position.board(), color, wing) == Some(rook) {
            if wing == Wing::King { 'k' } else { 'q' }
        } else {
            rook.file_letter()
        }
    })
}

/// Writes a FEN whose castling rights are the rooks' files, as Shredder does.
pub fn write_shredder(position: &Position) -> String {
    write_with(position, |_, _, rook| rook.file_letter())
}

fn parse_setup(text: &str) -> Result<Setup, SyntaxError> {
    let fields: Vec<&str> = text.split_whitespace().take(7).collect();
    let [pieces, turn, castling, en_passant, counters @ ..] = fields.as_slice() else {
        return Err(SyntaxError::TooFewFields(fields.len()));
    };
    if let Some(extra) = counters.get(2) {
        return Err(SyntaxError::ExtraField(excerpt(extra)));
    }
    let board = parse_pieces(pieces)?;
    let turn = match *turn {
        "w" | "W" => Color::White,
        "b" | "B" => Color::Black,
        _ => return Err(SyntaxError::Turn(excerpt(turn))),
    };
    let mut setup = Setup::new(board, turn);
    setup.castling = parse_castling(castling, &board)?;
    if !en_passant.chars().all(is_dash) {
        let not_a_square = |_| SyntaxError::EnPassant(excerpt(en_passant));
        setup.en_passant = Some(en_passant.parse().map_err(not_a_square)?);
    }
    let counter = |index: usize, name: &'static str, default: u32| {
        counters.get(index).map_or(Ok(default), |field| {
            field.parse().map_err(|_| SyntaxError::Counter { name, field: excerpt(field) })
        })
    };
    setup.halfmove_clock = counter(0, "half-move clock", 0)?;
    setup.move_number = counter(1, "move number", 1)?;
    Ok(setup)
}

fn parse_pieces(field: &str) -> Result<Board, SyntaxError> {
    let ranks = field.split('/').count();
    if ranks != 8 {
        return Err(SyntaxError::RankCount(ranks));
    }
    let mut board = Board::new();
    for (rank, row) in (0..8).rev().zip(field.split('/')) {
        let mut file = 0;
        for letter in row.chars() {
            if let Some(empty @ 1..) = letter.to_digit(10) {
                file += empty as usize;
                continue;
            }
            let role =
                Role::from_letter(letter).ok_or(SyntaxError::Piece { letter, rank: rank + 1 })?;
            if file < 8 {
                board.put(Piece::new(color_of(letter), role), Square::at(file as u8, rank));
            }
            file += 1;
        }
        if file != 8 {
            return Err(SyntaxError::RankLength { rank: rank + 1, squares: file });
        }
    }
    Ok(board)
}

fn parse_castling(field: &str, board: &Board) -> Result<Bitboard, SyntaxError> {
    let mut rooks = Bitboard::EMPTY;
    for letter in field.chars().filter(|&letter| !is_dash(letter)) {
        let color = color_of(letter);
        let rook = match letter.to_ascii_lowercase() {
            'k' => outermost_rook(board, color, Wing::King),
            'q' => outermost_rook(board, color, Wing::Queen),
            file @ 'a'..='h' => Some(Square::at(file as u8 - b'a', color.rank(0))),
            _ => return Err(SyntaxError::Castling(letter)),
        };
        if let Some(rook) = rook {
            rooks |= Bitboard::from(rook);
        }
    }
    Ok(rooks)
}

fn outermost_rook(board: &Board, color: Color, wing: Wing) -> Option<Square> {
    let home = |role| board.placement.of(color, role) & Bitboard::rank(color.rank(0));
    let king = home(Role::King).first()?;
    let rooks = home(Role::Rook);
    let rook = if wing == Wing::King { rooks.last() } else { rooks.first() };
    rook.filter(|&rook| Wing::towards(king, rook) == wing)
}

pub(super) fn color_of(letter: char) -> Color {
    if letter.is_ascii_uppercase() { Color::White } else { Color::Black }
}

fn cased(letter: char, color: Color) -> char {
    color.pick(letter.to_ascii_uppercase(), letter.to_ascii_lowercase())
}

fn write_with(
    position: &Position,
    castling_letter: impl Fn(Color, Wing, Square) -> char,
) -> String {
    let mut pieces = String::new();
    for square in Square::all() {
        if square.file() == 0 && square.rank() < 7 {
            pieces.push('/');
        }
        match position.piece_at(square).and_then(|piece| Some((piece.role(), piece.color()?))) {
            Some((role, color)) => pieces.push(cased(role.letter(), color)),
            None => {
                let empty = pieces.chars().last().and_then(|last| last.to_digit(10));
                pieces.truncate(pieces.len() - usize::from(empty.is_some()));
                pieces.push((b'1' + empty.unwrap_or(0) as u8) as char);
            }
        }
    }
    let mut castling = String::new();
    for color in Color::ALL {
        for wing in [Wing::King, Wing::Queen] {
            if let Some(rook) = position.castling_rook(color, wing) {
                castling.push(cased(castling_letter(color, wing, rook), color));
            }
        }
    }
    format!(
        "{pieces} {} {} {} {} {}",
        position.turn().pick('w', 'b'),
        if castling.is_empty() { "-" } else { &castling },
        position.en_passant().map_or("-".to_owned(), |square| square.to_string()),
        position.halfmove_clock(),
        position.move_number(),
    )
}
