//! Why a move is good or bad. Each module uses only those declared before it.
//!
//! A reason is a difference between the move played and a better one. [`tactics`] and [`strategy`]
//! find candidates on the board, [`analyst`] tests them with searches, and [`verdict`] chooses.

pub mod chances;
pub mod openings;
pub mod searcher;
pub mod theme;

pub mod danger;
pub mod sentence;

pub mod played_line;
pub mod reason;

mod cause;

pub mod phase;

pub mod habit;

pub mod endings;
mod strategy;
pub mod tactics;

pub mod analyst;

pub mod findable;
mod setup;

pub mod glance;

pub mod verdict;

pub mod plans;

pub mod hint;
pub mod review;

pub mod advice;
pub mod report;
