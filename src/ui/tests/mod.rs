//! The screen, driven by keys and read as text.

mod driver;
mod exercise;
mod monkey;
mod mouse;
mod opening;
mod paste;
mod play;
mod settings;
mod sizes;
mod snapshots;
