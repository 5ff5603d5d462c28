//! Why a move is good or bad: threats, hints, review, puzzles and lessons.

pub mod analyst;
pub mod chances;
pub mod danger;
pub mod drill;
pub mod explain;
pub mod lesson;
pub mod motif;
pub mod puzzle;
pub mod review;
