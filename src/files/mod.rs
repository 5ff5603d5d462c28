//! Opening a text file in any encoding or packing, and writing one safely.

pub mod atomic;
pub mod input;
pub mod lines;
pub mod places;
pub mod save;
pub mod toml_file;
