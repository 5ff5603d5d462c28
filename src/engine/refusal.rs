//! Why a move or a placement is refused.

use std::fmt;

use super::{Bitboard, Color, Coords, Piece, Role, Square, Wing, wording};

/// A refused move or placement. It displays as one plain sentence.
///
/// The first test that fails decides the kind: the squares, then the piece and the way it moves,
/// then its path, and last, in a game, the safety of its king.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// A square is off the board.
    #[error("{0}")]
    OutOfBoard(Reason),
    /// The piece is not there, does not move that way, or may not move now.
    #[error("{0}")]
    IllegalMove(Reason),
    /// A piece stands on the path, or on the destination and cannot be captured.
    #[error("{0}")]
    BlockedPath(Reason),
}

impl Refusal {
    /// `out-of-board`, `illegal-move` or `blocked-path`.
    pub fn verdict(&self) -> &'static str {
        match self {
            Refusal::OutOfBoard(_) => "out-of-board",
            Refusal::IllegalMove(_) => "illegal-move",
            Refusal::BlockedPath(_) => "blocked-path",
        }
    }

    /// A short code for the exact cause, such as `pinned`. Codes never change their meaning.
    pub fn code(&self) -> &'static str {
        self.cause().code()
    }

    /// The pieces to blame. The sentence names each of these squares.
    pub fn squares(&self) -> Bitboard {
        self.cause().blamed()
    }

    /// Where the king's safety is the cause: the squares along which the pieces to blame attack,
    /// up to the king or the square it wants.
    pub fn line_of_attack(&self) -> Bitboard {
        self.cause().line()
    }

    /// The sentence, with squares written in the given convention.
    pub fn message(&self, coords: Coords) -> String {
        wording::refusal(self.cause(), coords)
    }

    fn cause(&self) -> &Cause {
        let (Refusal::OutOfBoard(reason)
        | Refusal::IllegalMove(reason)
        | Refusal::BlockedPath(reason)) = self;
        &reason.0
    }
}

/// The details of a [`Refusal`], which its methods report.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reason(Box<Cause>);

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&wording::refusal(&self.0, Coords::Names))
    }
}

/// A piece as a sentence names it: its kind and its square.
pub(crate) type PieceAt = (Role, Square);

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Cause {
    OffBoard {
        written: String,
        coords: Coords,
    },

    NoPiece(Square),
    WrongPiece {
        named: Piece,
        found: Piece,
        square: Square,
    },
    NotYourTurn {
        piece: PieceAt,
        owner: Color,
    },
    GameOver(String),
    ForeignMove(PieceAt),
    /// Notation names a piece that the side does not have, or not on the given file or rank.
    NoSuchPiece {
        /// Nothing on the exercise board, where no side is to move.
        color: Option<Color>,
        role: Role,
        file: Option<u8>,
        rank: Option<u8>,
    },
    /// Notation fits several pieces, and none of them moves that way.
    NoneReaches {
        role: Role,
        pieces: Bitboard,
        to: Square,
    },

    NoMove(PieceAt),
    WrongShape {
        piece: PieceAt,
        to: Square,
    },
    PawnBackwards {
        from: Square,
        to: Square,
    },
    PawnSideways {
        from: Square,
        to: Square,
    },
    PawnTooFar {
        from: Square,
        to: Square,
    },
    PawnDoubleStep(Square),
    PawnNothingToCapture {
        from: Square,
        to: Square,
    },
    PawnAtTheEnd(Square),
    EnPassantExpired(Square),
    PromotionNeeded(Square),
    PromotionNotDue(PieceAt),
    PromotionChoice {
        pawn: Square,
        choice: Role,
    },
    PromotionOnExerciseBoard(PieceAt),

    Blocked(PieceAt),
    OwnPiece(PieceAt),
    NoColor(PieceAt),
    PawnBlocked(PieceAt),
    Occupied(PieceAt),
    Surrounded {
        piece: PieceAt,
        by: Vec<PieceAt>,
    },

    Pinned {
        piece: PieceAt,
        king: Square,
        by: PieceAt,
    },
    EnPassantExposes(PieceAt),
    StillInCheck {
        king: Square,
        by: Vec<PieceAt>,
    },
    IntoCheck {
        to: Square,
        by: Vec<PieceAt>,
    },
    Protected {
        piece: PieceAt,
        by: Vec<PieceAt>,
    },
    NoSafeSquare {
        king: Square,
        by: Vec<PieceAt>,
    },

    CastlingRightGone {
        color: Color,
        wing: Wing,
        king: Square,
    },
    CastlingNoRook {
        color: Color,
        wing: Wing,
        king: Square,
    },
    CastlingOnExerciseBoard,
    CastlingBlocked(PieceAt),
    CastlingInCheck(Vec<PieceAt>),
    CastlingThroughCheck {
        square: Square,
        by: Vec<PieceAt>,
    },
    CastlingIntoCheck {
        square: Square,
        by: Vec<PieceAt>,
    },
}

impl Cause {
    fn code(&self) -> &'static str {
        match self {
            Cause::OffBoard { .. } => "off-board",
            Cause::NoPiece(_) | Cause::NoSuchPiece { .. } => "no-piece",
            Cause::WrongPiece { .. } | Cause::ForeignMove(_) => "wrong-piece",
            Cause::NotYourTurn { .. } => "not-your-turn",
            Cause::GameOver(_) => "game-over",
            Cause::NoMove(_) => "no-move",
            Cause::WrongShape { .. } | Cause::NoneReaches { .. } => "wrong-shape",
            Cause::PawnBackwards { .. } => "pawn-backwards",
            Cause::PawnSideways { .. } => "pawn-sideways",
            Cause::PawnTooFar { .. } => "pawn-too-far",
            Cause::PawnDoubleStep(_) => "pawn-double-step",
            Cause::PawnNothingToCapture { .. } => "pawn-nothing-to-capture",
            Cause::PawnAtTheEnd(_) => "pawn-at-the-end",
            Cause::EnPassantExpired(_) => "en-passant-expired",
            Cause::PromotionNeeded(_) => "promotion-needed",
            Cause::PromotionNotDue(_) | Cause::PromotionOnExerciseBoard(_) => "no-promotion",
            Cause::PromotionChoice { .. } => "promotion-choice",
            Cause::Blocked(_)
            | Cause::OwnPiece(_)
            | Cause::NoColor(_)
            | Cause::PawnBlocked(_)
            | Cause::Surrounded { .. } => "blocked",
            Cause::Occupied(_) => "occupied",
            Cause::Pinned { .. } => "pinned",
            Cause::EnPassantExposes(_) => "en-passant-exposes-king",
            Cause::StillInCheck { .. } => "still-in-check",
            Cause::IntoCheck { .. } | Cause::Protected { .. } | Cause::NoSafeSquare { .. } => {
                "into-check"
            }
            Cause::CastlingRightGone { .. } | Cause::CastlingNoRook { .. } => "castling-right-gone",
            Cause::CastlingOnExerciseBoard => "no-castling",
            Cause::CastlingBlocked(_) => "castling-blocked",
            Cause::CastlingInCheck(_) => "castling-in-check",
            Cause::CastlingThroughCheck { .. } => "castling-through-check",
            Cause::CastlingIntoCheck { .. } => "castling-into-check",
        }
    }

    fn line(&self) -> Bitboard {
        let (target, by) = match self {
            Cause::Pinned { king, by, .. } => (*king, std::slice::from_ref(by)),
            Cause::StillInCheck { king: target, by }
            | Cause::IntoCheck { to: target, by }
            | Cause::Protected { piece: (_, target), by }
            | Cause::CastlingThroughCheck { square: target, by }
            | Cause::CastlingIntoCheck { square: target, by } => (*target, &by[..]),
            _ => return Bitboard::EMPTY,
        };
        let lines = by.iter().flat_map(|&(_, attacker)| super::attacks::between(attacker, target));
        lines.chain([target]).collect()
    }

    fn blamed(&self) -> Bitboard {
        match self {
            Cause::OffBoard { .. }
            | Cause::NoPiece(_)
            | Cause::NoSuchPiece { .. }
            | Cause::CastlingOnExerciseBoard
            | Cause::GameOver(_) => Bitboard::EMPTY,
            Cause::NoneReaches { pieces, .. } => *pieces,
            Cause::WrongPiece { square, .. }
            | Cause::NotYourTurn { piece: (_, square), .. }
            | Cause::ForeignMove((_, square))
            | Cause::NoMove((_, square))
            | Cause::WrongShape { piece: (_, square), .. }
            | Cause::PawnBackwards { from: square, .. }
            | Cause::PawnSideways { from: square, .. }
            | Cause::PawnTooFar { from: square, .. }
            | Cause::PawnDoubleStep(square)
            | Cause::PawnNothingToCapture { from: square, .. }
            | Cause::PawnAtTheEnd(square)
            | Cause::EnPassantExpired(square)
            | Cause::PromotionNeeded(square)
            | Cause::PromotionNotDue((_, square))
            | Cause::PromotionChoice { pawn: square, .. }
            | Cause::PromotionOnExerciseBoard((_, square))
            | Cause::Blocked((_, square))
            | Cause::OwnPiece((_, square))
            | Cause::NoColor((_, square))
            | Cause::PawnBlocked((_, square))
            | Cause::Occupied((_, square))
            | Cause::Pinned { by: (_, square), .. }
            | Cause::EnPassantExposes((_, square))
            | Cause::CastlingRightGone { king: square, .. }
            | Cause::CastlingNoRook { king: square, .. }
            | Cause::CastlingBlocked((_, square)) => Bitboard::of(*square),
            Cause::Surrounded { by, .. }
            | Cause::StillInCheck { by, .. }
            | Cause::IntoCheck { by, .. }
            | Cause::Protected { by, .. }
            | Cause::NoSafeSquare { by, .. }
            | Cause::CastlingInCheck(by)
            | Cause::CastlingThroughCheck { by, .. }
            | Cause::CastlingIntoCheck { by, .. } => by.iter().map(|&(_, square)| square).collect(),
        }
    }
}

impl From<Cause> for Refusal {
    fn from(cause: Cause) -> Refusal {
        let kind = match cause.code() {
            "off-board" => Refusal::OutOfBoard,
            "blocked" | "occupied" | "castling-blocked" => Refusal::BlockedPath,
            _ => Refusal::IllegalMove,
        };
        kind(Reason(Box::new(cause)))
    }
}
