//! Other computers: Lichess, Chess.com and the local network. Nothing here runs until it is asked
//! for, and nothing that arrives is trusted. Every call blocks, so the screen makes them in jobs.

pub mod error;
pub mod pacing;
pub mod token;

mod connection;
mod stream;

pub mod site;

pub mod offers;

pub mod game;

pub mod lichess;
pub mod local_network;

pub mod fetch;
