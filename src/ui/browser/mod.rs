//! Finding something to put on the board: the open dialog, My games, and the list of a file's games.

pub mod opening;
mod preview;

mod items;
pub mod my_games;

pub mod importing;
pub mod picker;

pub mod game_list;
pub mod report;
