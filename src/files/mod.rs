//! Opening a text file in any encoding or packing, and writing one safely.

mod archive;
pub mod atomic;
pub mod csv_text;
pub mod decoding;
pub mod input;
pub mod kind;
pub mod lines;
pub mod listing;
pub mod lock;
pub mod places;
pub mod receipt;
pub mod save;
pub mod seal;
pub mod splice;
pub mod stamp;
pub mod stored;
pub mod toml_file;
pub mod unnamed;
