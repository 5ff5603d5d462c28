//! The `arbiter` program.

mod store;

fn main() {}
