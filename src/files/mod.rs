//! Opening a text file in any encoding or packing, and writing one safely.

pub mod atomic;
pub mod input;
pub mod kind;
pub mod lines;
pub mod listing;
pub mod places;
pub mod save;
pub mod stored;
pub mod toml_file;
