//! Keys, what they are bound to, and the mouse.

pub mod burst;
pub mod key;
pub mod keymap;
pub mod mouse;
