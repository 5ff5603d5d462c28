//! Where puzzles come from.

mod pool;
mod reader;

pub use pool::{Pool, PoolReader, Selection, built_in, built_in_rows};
pub use reader::{Entry, Reader, Unusable, first_of_csv};
