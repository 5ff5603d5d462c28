//! Where puzzles come from.

mod pool;
mod reader;

pub use pool::{LICHESS_FILE, Pool, PoolReader, Selection, built_in, built_in_rows};
pub use reader::{Entry, Reader, Unusable, first_of_csv};
