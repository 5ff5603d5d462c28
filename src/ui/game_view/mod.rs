//! A game on the board, with its moves, clocks, notes and coach, for every activity that shows one.

mod analysis;
pub mod clock;
mod demonstration;
pub mod engine;

mod remark;

mod against_repertoire;
mod coach;
mod in_file;
mod outline;
mod pen;
mod review;

mod state;

mod editing;
mod ending;
mod exploring;
mod offers;
mod panel;
mod plans;
mod premoves;
mod questions;
pub mod speech;
mod tag_form;
mod whole_lines;
mod why_not;

mod actions;

mod activity;

pub use activity::ShowsGame;
pub use panel::chat_lines;
pub use state::{Additions, GameView, Judgement};
