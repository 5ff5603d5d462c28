//! Text to values and back. Nothing here opens a file.

pub mod fen;
pub mod san;
pub mod setup;
#[doc(hidden)]
pub mod text;
pub mod uci;
