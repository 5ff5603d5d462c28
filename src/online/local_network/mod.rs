//! A game on the local network. The host is its server, and the guest checks what the host sends.

mod wire;

pub mod hosted_game;

mod audit;
mod peer;
mod referee;

pub mod guest;
pub mod host;

#[cfg(test)]
mod tests;

pub use wire::Code;
