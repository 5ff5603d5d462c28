//! The real program in a pseudo-terminal.

#![cfg(unix)]

mod killed;
mod lichess;
mod manners;
mod next_desk;
mod pictures;
mod play;
mod session;
