//! Lessons, drills, puzzles and repertoires, the record of them, and a day's workout. No screen is in it.

pub mod drill;
pub mod endgame;
pub mod experience;
pub mod guess;
pub mod homework;
pub mod lesson;
pub mod mistake;
pub mod practice;
pub mod preparation;
pub mod puzzle;
pub mod repertoire;
pub mod schedule;
pub mod workout;
pub mod worksheet;
