//! Board state and move validation.
//!
//! A [`Board`] is the exercise board: any pieces anywhere, with no turns and no check. A
//! [`Position`] is a legal moment in a game of chess. Both move their pieces by the same code, and
//! both answer a move that they do not allow with a [`Refusal`].

mod advance;
pub mod attack_queries;
pub(crate) mod attacks;
mod bitboard;
mod board;
mod castling;
mod checks_and_pins;
pub(crate) mod cpu;
mod dead;
mod direct;
mod explain;
pub(crate) mod generate;
pub(crate) mod material;
pub(crate) mod movement;
pub(crate) mod moves;
mod perft;
mod piece;
pub(crate) mod placement;
mod position;
mod refusal;
mod setup;
pub(crate) mod sliders;
mod square;
mod wording;
mod zobrist;

pub use bitboard::{Bitboard, Squares};
pub use board::Board;
pub use castling::Wing;
pub use dead::NoMate;
pub use moves::{Move, MoveList};
pub use perft::perft;
pub use piece::{Color, Piece, Role};
pub use position::Position;
pub(crate) use refusal::Cause;
pub use refusal::{Reason, Refusal};
pub use setup::{Fault, InvalidPosition, Setup};
pub use square::{Coords, ParseSquareError, Square};
pub(crate) use wording::join;
