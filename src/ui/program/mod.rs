//! What joins the shell to the activities, the browser and the sites.

mod class;
mod engine_options;
mod engines;
mod new_game;
mod preparing;
mod worksheet;

mod openings;
mod teaching;

mod hooks;

pub mod start;
