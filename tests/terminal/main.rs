//! The real program in a pseudo-terminal.

#![cfg(unix)]

mod killed;
mod manners;
mod pictures;
mod play;
mod session;
