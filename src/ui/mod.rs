//! The screen.
//!
//! [`app::App::update`] turns a message into effects and does no I/O, the views only read, and
//! [`runtime`] joins the two to the terminal. Each module uses only those declared before it.

mod key;

mod keymap;

mod look;

mod preferences;

mod notice;

mod rules;

mod narration;

mod advice;

mod worker;

mod message;

mod screen;

mod dialog;

mod app;

mod view;

mod thinker;

mod effects;

mod events;

mod painter;

mod terminal;

mod runtime;

pub mod plain;

#[cfg(test)]
mod tests;

pub use app::Start;
pub use runtime::run;
pub use screen::{Opening, Plan};
