//! What joins the shell to the activities, the browser and the sites.

mod engine_options;
mod new_game;

mod hooks;

pub mod start;
