//! A board as a picture, for the screen and for files alike.
//!
//! A picture is a list of [`figure::Placed`] figures. Each figure is a few outlines, which are either
//! written as SVG or painted in pixels, so the two cannot differ.

pub mod colors;
pub mod figure;
mod outline;

pub mod indexed;
pub mod pixels;

pub mod diagram;
pub mod file;
#[cfg(test)]
mod tests;
