//! Chess rules that explain themselves.
//!
//! - [`engine`] has squares, pieces, the exercise board, positions and the reasons for refusals.
//! - [`game`] follows a game over time, to its result.
//! - [`notation`] reads and writes moves, positions, games and setup files.
//!
//! # The six pieces
//!
//! Make a location, make a piece, ask whether it may go somewhere, and move it:
//!
//! ```
//! use arbiter::engine::{Board, Color, Piece, Refusal, Role, Square};
//!
//! // A square is on the board by construction, in whichever convention it is given.
//! let d4 = Square::from_xy0(3, 3)?;
//! assert_eq!(Square::from_xy1(4, 4)?, d4);
//! assert_eq!(Square::from_row_col(5, 4)?, d4);
//! assert!(matches!(Square::from_xy0(8, 0), Err(Refusal::OutOfBoard(_))));
//!
//! for (role, allowed, refused) in [
//!     (Role::King, Square::E5, Square::F6),
//!     (Role::Queen, Square::H8, Square::E6),
//!     (Role::Rook, Square::D8, Square::E5),
//!     (Role::Bishop, Square::A7, Square::D5),
//!     (Role::Knight, Square::E6, Square::D6),
//!     (Role::Pawn, Square::D6, Square::D3),
//! ] {
//!     // Alone.
//!     let piece = Piece::new(Color::White, role);
//!     assert!(piece.check_move(d4, allowed).is_ok());
//!     assert!(matches!(piece.check_move(d4, refused), Err(Refusal::IllegalMove(_))));
//!
//!     // Among other pieces: its own side blocks it.
//!     let mut board = Board::new();
//!     board.place(piece, d4)?;
//!     board.place(Piece::new(Color::White, Role::Pawn), allowed)?;
//!     let refusal = board.check_move(d4, allowed).unwrap_err();
//!     assert!(matches!(refusal, Refusal::BlockedPath(_)));
//!     assert!(refusal.squares().contains(allowed));
//!
//!     // With the way clear it moves, and keeps its colour.
//!     board.remove(allowed);
//!     board.move_piece(d4, allowed)?;
//!     assert_eq!(board.piece_at(allowed), Some(piece));
//! }
//!
//! let bishop = Piece::colorless(Role::Bishop);
//! assert_eq!(
//!     bishop.check_move(Square::C1, Square::C4).unwrap_err().to_string(),
//!     "A bishop moves diagonally, and c1 to c4 is a straight line.",
//! );
//! # Ok::<(), Refusal>(())
//! ```
//!
//! # A game
//!
//! ```
//! use arbiter::{game::Game, notation::san};
//!
//! let mut game = Game::default();
//! for text in ["f3", "e5", "g4", "Qh4#"] {
//!     let mv = san::parse_in_game(&game, text)?;
//!     game.play(mv)?;
//! }
//! assert_eq!(game.outcome().unwrap().to_string(), "Black wins by checkmate");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

#[doc(hidden)]
#[allow(missing_docs, reason = "shared with the program and its tools, with no promise")]
pub mod bot;
pub mod engine;
pub mod game;
pub mod notation;
