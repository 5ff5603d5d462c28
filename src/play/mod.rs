//! A match between two seats, with no screen in it.

pub mod seat;
