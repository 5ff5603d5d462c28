//! Finding a game against a person: at Lichess, or on the local network.

pub mod access;
pub mod games;

mod asking;
pub mod local_network;
pub mod login;

pub mod lichess;
