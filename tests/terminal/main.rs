//! The real program in a pseudo-terminal.

#![cfg(unix)]

mod play;
mod session;
