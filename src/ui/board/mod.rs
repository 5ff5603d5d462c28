//! The board on the screen: the cursor, the marks, the geometry and the drawing.

pub mod draw;
pub mod grid;
pub mod hand;
pub mod marks;
pub mod picture;
mod shafts;
pub mod tile;
