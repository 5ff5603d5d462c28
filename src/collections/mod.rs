//! Chess content, from files and built in: games, positions, lessons and puzzles.

pub mod assignment;
pub mod class_table;
pub mod classics;
pub mod collection;
pub mod courses;
pub mod document;
pub mod error;
pub mod hand_in;
mod holding;
pub mod in_file;
pub mod lesson_draft;
mod lesson_file;
pub mod lessons;
pub mod players;
pub mod preparation;
pub mod puzzles;
pub mod repertoire;
pub mod samples;
pub mod saving;
pub mod source;
pub mod worksheet;
