//! Files: opening one of any kind and encoding, and what the program keeps between runs.

pub mod atomic;
pub mod collection;
pub mod document;
pub mod folder;
pub mod folders;
pub mod input;
pub mod kept;
pub mod lessons;
mod lines;
pub mod openings;
pub mod players;
pub mod printable;
pub mod progress;
pub mod puzzles;
pub mod samples;
pub mod save;
pub mod settings;
pub mod themes;
pub mod toml_file;
