//! A game over time: its moves and variations, its endings and claims.

#[allow(missing_docs, reason = "shared with the program, with no promise")]
mod clock;
mod history;
mod notes;
mod outcome;
mod play;
mod review;
mod tags;
mod tree;

pub use clock::{BadTimeControl, Clock, TimeControl};
pub use history::{History, Undone};
pub use notes::{Evaluation, Notes, Shape, ShapeColor};
pub use outcome::{Claim, Ending, Outcome};
pub use play::Game;
pub(crate) use review::Checksum;
pub use review::{ReviewGrade, ReviewNote};
pub(crate) use tags::Variant;
pub use tree::{Node, NodeId};
