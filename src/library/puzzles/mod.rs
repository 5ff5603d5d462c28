//! Where puzzles come from.

mod pool;
mod reader;

pub use pool::{Pool, PoolReader, Selection};
pub use reader::first_of_csv;
