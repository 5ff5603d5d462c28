pub mod fit;
pub mod label;
mod labels;
mod teacher;
