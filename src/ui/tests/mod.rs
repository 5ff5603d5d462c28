//! The screen, driven by keys and read as text.

mod driver;
mod exercise;
mod opening;
mod play;
