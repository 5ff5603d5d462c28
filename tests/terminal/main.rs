//! The real program in a pseudo-terminal.

#![cfg(unix)]

mod manners;
mod play;
mod session;
