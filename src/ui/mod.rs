//! The screen, and plain mode. Each module uses only those declared before it.
//!
//! An [`activity::Activity`] is what the person is doing. [`shell`] runs one at a time, and
//! [`program`] tells it which there are.

mod input;

mod commands;

mod look;

mod preferences;

mod clipboard;

mod sound;

mod user;

mod notice;

mod rules;

mod narration;

mod canvas;

mod board;

mod layout;

mod widgets;

mod job;

mod services;

mod export;

mod activity;

mod dialogs;

mod practice;

mod experience;

mod home;

mod improvement;

mod game_view;

mod lobby;

mod activities;

mod browser;

mod workout;

mod online;

mod shell;

mod program;

mod plain;

#[cfg(test)]
mod tests;

pub use lobby::lichess::Purpose;
pub use plain::run as run_plain;
pub use program::start::{Start, run};
pub use shell::runtime::RunError;
