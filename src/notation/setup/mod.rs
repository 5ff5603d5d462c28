//! Setup files: placements, then attempted moves.
//!
//! A [`Reader`] turns characters into [`Entry`]s, and a [`Table`] gives each its [`Verdict`].
//!
//! ```
//! use arbiter::notation::setup::{Reader, Table};
//!
//! let file = "bishop 7 3\npawn 5 5\nmove 7 3 3 7";
//! let mut table = Table::default();
//! let verdicts: Vec<_> = Reader::new(file.chars()).filter_map(|entry| table.follow(&entry)).collect();
//! assert_eq!(verdicts[2].code(), Some("blocked-path"));
//! assert_eq!(verdicts[2].message().unwrap(), "The pawn on (5,5) is in the way.");
//! ```

mod lexer;
mod reader;
mod statement;
mod table;

pub use reader::Reader;
pub use statement::{Entry, Spot, Statement};
pub use table::{Table, Verdict};
