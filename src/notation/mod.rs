//! Text to values and back. Nothing here opens a file.

pub mod epd;
pub mod fen;
pub mod loose_fen;
pub mod pgn;
pub mod puzzle;
pub mod san;
pub mod setup;
pub mod text;
pub mod uci;
