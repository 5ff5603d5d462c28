//! Portable Game Notation: read as people have it, and written in the standard export format.
//!
//! ```
//! use arbiter::notation::pgn;
//!
//! let file = "[White \"Ann\"] 1. f3 e5 2. g4?? {Oh.} Qh4 0-1\n\n1. e4 e5 2. Ke3 *";
//! let records = pgn::Reader::new(file.as_bytes()).collect::<Result<Vec<_>, _>>()?;
//!
//! assert_eq!(records[0].game.tag("White"), Some("Ann"));
//! assert!(pgn::write(&records[0].game).ends_with("1. f3 e5 2. g4 $4 {Oh.} 2... Qh4# 0-1\n\n"));
//!
//! // A faulty game keeps its moves up to the fault.
//! assert_eq!(records[1].fault.as_ref().map(pgn::Fault::line), Some(3));
//! assert_eq!(records[1].game.main_line().count(), 2);
//! # Ok::<(), std::io::Error>(())
//! ```

mod blocks;
mod chess_com;
mod comment;
mod detect;
mod escape;
mod fault;
mod game_tags;
mod header;
mod language;
mod lexer;
#[allow(missing_docs)]
mod main_line;
mod old_review;
mod prose;
mod reader;
mod replay;
mod result;
mod review;
mod scan;
mod score;
mod signs;
mod source;
#[allow(missing_docs)]
mod survey;
mod walk;
mod warning;
mod word;
mod writer;

pub use detect::looks_like;
pub use fault::Fault;
pub use main_line::MainLine;
pub use reader::{Reader, Record};
pub use survey::{Checked, Checker, Skimmer, Summary};
pub use warning::Warning;
pub use writer::write;

const MOST_BYTES: usize = 16 << 20;
const MOST_NESTING: usize = 256;
const MOST_TAGS: usize = 1000;
/// Counting every variation. This bounds the memory of a game's tree.
const MOST_PLIES: usize = 500_000;
