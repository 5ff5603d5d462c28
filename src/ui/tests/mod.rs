//! The screen, driven by keys and read as text.

mod coach;
mod collection;
mod drill;
mod driver;
mod editor;
mod exercise;
mod keeping;
mod lesson;
mod monkey;
mod mouse;
mod new_game;
mod opening;
mod opponent;
mod paste;
mod play;
mod puzzles;
mod settings;
mod sizes;
mod snapshots;
mod variations;
