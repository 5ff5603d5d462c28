//! Other computers: Lichess, Chess.com and the next desk. Nothing here runs until it is asked for, and
//! nothing that arrives is trusted. Every call waits, so the screen makes them in jobs.

pub mod error;
pub mod pacing;
pub mod token;

mod connection;
mod stream;

pub mod site;

pub mod offers;

pub mod game;

pub mod desk;
pub mod lichess;

pub mod fetch;
