//! The screen, driven by keys and read as text.

mod driver;
mod editor;
mod exercise;
mod monkey;
mod mouse;
mod opening;
mod paste;
mod play;
mod settings;
mod sizes;
mod snapshots;
