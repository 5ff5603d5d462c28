//! The built-in opponent: evaluation, search, levels and ratings.

pub mod book;
pub mod evaluator;
mod exchange;
pub mod features;
pub mod human;
mod level;
mod limits;
mod report;
mod search;
mod situation;
pub mod tablebase;
pub mod uci;

pub use crate::engine::material::{lead, worth};
pub use exchange::exchange;
pub use human::{Human, Rating};
pub use level::{Level, NoSuchLevel};
pub use limits::{Limits, TimeLeft};
pub use report::{Line, Report, Score};
pub use search::Bot;
pub use situation::Situation;
