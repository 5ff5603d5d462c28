//! The real program in a pseudo-terminal.

#![cfg(unix)]

mod killed;
mod lichess;
mod local_network;
mod manners;
mod pictures;
mod play;
mod session;
