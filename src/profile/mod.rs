//! What one person keeps: settings, saved games and progress.

pub mod accounts;
pub mod deleted;
pub mod folders;
pub mod homework;
pub mod improvement;
pub mod lesson_draft;
pub mod lesson_progress;
pub mod local_network;
pub mod login;
pub mod my_games;
pub mod name;
pub mod new_game;
pub mod practice;
pub mod recent_games;
pub mod repertoire_progress;
pub mod repertoires;
pub mod reviews;
pub mod saved_games;
pub mod settings;
mod stored_seat;
pub mod summary;
pub mod tablebases;
#[cfg(test)]
mod tests;
pub mod themes;
pub mod workout;
