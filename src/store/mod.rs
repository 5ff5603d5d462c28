//! Files: opening one of any kind and encoding, and what the program keeps between runs.

pub mod document;
pub mod folder;
pub mod input;
pub mod printable;
pub mod samples;
