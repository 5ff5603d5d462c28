pub mod fit;
pub mod label;
mod teacher;
mod labels;
