//! The screen, driven by keys and read as text.

mod arrows;
mod coach;
mod collection;
mod commands;
pub mod driver;
mod editing;
mod exploring;
mod first_minutes;
mod long_texts;
mod monkey;
mod mouse;
mod move_line;
mod new_game;
mod no_board;
mod opening;
mod opponent;
mod paste;
mod play;
mod races;
mod rated;
mod saving;
mod settings;
mod sizes;
mod snapshots;
pub mod tablebases;
mod undo;
mod variations;
