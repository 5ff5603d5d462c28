//! What the person can do online, from the menu to the game on the board.

mod access;
mod games;

pub mod following;

mod asking;
mod desk;
mod fetching;
mod lobby;
mod login;
mod reading;

mod menu;

pub use desk::{run_guest, run_host};
pub use lobby::{Purpose, enter, log_in};
pub use menu::{grant, open_menu};
pub use reading::{address_in, open_address};
