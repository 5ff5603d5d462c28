//! Lessons, drills and puzzles, with no screen in them.

pub mod drill;
pub mod lesson;
pub mod puzzle;
