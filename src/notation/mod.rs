//! Text to values and back. Nothing here opens a file.

#[doc(hidden)]
pub mod epd;
pub mod fen;
#[doc(hidden)]
#[allow(missing_docs)]
pub mod loose_fen;
pub mod pgn;
#[doc(hidden)]
pub mod puzzle;
pub mod san;
pub mod setup;
#[doc(hidden)]
pub mod text;
pub mod uci;
