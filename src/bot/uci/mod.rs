//! The Universal Chess Interface, both ways: running other engines, and being one.

mod engine;
mod error;
mod info;
mod options;
mod process;
mod program;
mod request;
mod text;

pub use engine::Engine;
pub use error::{EngineError, Trouble};
pub use process::kill_all_engines;
pub use program::Program;
