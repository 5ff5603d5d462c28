//! What runs an activity: the state around it, the loop, and the terminal. It names no activity.

pub mod autosave;
mod banner;
pub mod moving;

mod motion;
pub mod move_line;
pub mod surroundings;
mod typed_ahead;

mod actions;
pub mod app;
mod input;
mod profiles;
mod switching;

mod status_line;
pub mod view;

mod probe;

pub mod events;
mod graphics;
mod painter;
pub mod terminal;

pub mod runtime;
pub mod screen;
