//! A game over time: its moves and variations, its endings and claims.

mod notes;
mod outcome;
mod play;
mod tags;
mod tree;

pub use notes::{Evaluation, Notes, Shape, ShapeColor};
pub use outcome::{Claim, Ending, Outcome};
pub use play::Game;
pub(crate) use tags::Variant;
pub use tree::{Node, NodeId};
