//! Bringing what is online to the board: games as they start, broadcasts, and downloads.

pub mod fetching;
pub mod following;
pub mod reading;

pub mod menu;
