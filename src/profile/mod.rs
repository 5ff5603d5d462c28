//! What one person keeps: settings, saved games and progress.

pub mod folders;
pub mod lesson_progress;
pub mod puzzle_progress;
pub mod saved_games;
pub mod settings;
pub mod themes;
