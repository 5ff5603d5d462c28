//! Why a move is good or bad: threats, hints and review.

pub mod advice;
pub mod chances;
pub mod danger;
pub mod explain;
pub mod motif;
pub mod openings;
pub mod review;
pub mod searcher;
