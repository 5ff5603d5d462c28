//! Lessons, drills, puzzles and repertoires, with no screen in them.

pub mod drill;
pub mod elo;
pub mod endgame;
pub mod experience;
pub mod lesson;
pub mod puzzle;
pub mod repertoire;
pub mod worksheet;
