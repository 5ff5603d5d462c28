//! A game over time: its moves and variations, its endings and claims.

mod outcome;
mod play;
mod tree;

pub use outcome::{Claim, Ending, Outcome};
pub use play::Game;
pub use tree::{Node, NodeId};
