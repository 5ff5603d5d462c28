//! Chess content, from files and built in: games, positions, lessons and puzzles.

pub mod classics;
pub mod collection;
pub mod courses;
pub mod document;
pub mod error;
mod holding;
pub mod in_file;
pub mod lesson_draft;
pub mod lessons;
pub mod players;
pub mod preparation;
pub mod puzzles;
pub mod repertoire;
pub mod samples;
pub mod saving;
pub mod source;
pub mod worksheet;
