//! The dialogs that belong to no one activity.

pub mod commands;
pub mod copying;
pub mod form;
pub mod game_fields;
pub mod help;
mod in_place;
pub mod menu;
pub mod progress;
pub mod promotion;
pub mod save;
pub mod settings;
pub mod text;
pub mod waiting;
mod writing;
