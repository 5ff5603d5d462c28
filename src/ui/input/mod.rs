//! Keys and the mouse.

pub mod burst;
pub mod key;
pub mod mouse;
