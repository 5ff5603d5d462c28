//! A match: a game, its two seats, its clock, offers, and what the players may do. No screen is in it.

mod computer;
mod date;
pub mod fair_play;
mod help;
mod permissions;
mod plan;
mod remote;
mod replace;
mod seat;
mod state;
pub mod tags;
#[cfg(test)]
mod tests;

pub use computer::{Answer, MoveRequest, Objection, objection_to_a_draw};
pub use date::{dated, today};
pub use help::Help;
pub use permissions::Permission;
pub use plan::{Plan, StartPosition};
pub use remote::{Cause, End, Id, Remote, Standing, Venue};
pub use replace::{Stranded, Why, replace};
pub use seat::Seat;
pub use state::{Edit, Match, MatchError};
