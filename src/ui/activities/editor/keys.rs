//! The editor's keys, which there take the place of any others.

use crate::ui::input::keymap::{Action, Binding, bind};

pub const PLACE: [Action; 6] = [
    Action::Own("king"),
    Action::Own("queen"),
    Action::Own("rook"),
    Action::Own("bishop"),
    Action::Own("knight"),
    Action::Own("pawn"),
];
pub const CASTLE: [Action; 4] = [
    Action::Own("white-short"),
    Action::Own("white-long"),
    Action::Own("black-short"),
    Action::Own("black-long"),
];
pub const NEXT_SIDE: Action = Action::Own("next-side");
pub const PREVIOUS_SIDE: Action = Action::Own("previous-side");
pub const REMOVE: Action = Action::Own("remove");
pub const TURN: Action = Action::Own("turn");
pub const CLEAR: Action = Action::Own("clear");
pub const RESET: Action = Action::Own("reset");
pub const DONE: Action = Action::Own("done");
/// A letter that moves the cursor in other activities.
pub const CURSOR_LETTER: Action = Action::Own("cursor-letter");

#[rustfmt::skip]
pub const TOOLS: &[Binding] = &[
    bind(PLACE[0],      &["k", "K"],    "", "place a piece").labels(&["k q r b n p"]),
    bind(PLACE[1],      &["q", "Q"],    "", "").labels(&[]),
    bind(PLACE[2],      &["r", "R"],    "", "").labels(&[]),
    bind(PLACE[3],      &["b", "B"],    "", "").labels(&[]),
    bind(PLACE[4],      &["n", "N"],    "", "").labels(&[]),
    bind(PLACE[5],      &["p", "P"],    "", "").labels(&[]),
    bind(NEXT_SIDE,     &["Tab"],       "", "choose its colour"),
    bind(PREVIOUS_SIDE, &["Shift-Tab"], "", "").labels(&[]),
    bind(REMOVE,        &["Delete", "x", "Backspace"], "remove", "remove a piece").labels(&["Delete", "x"]),
    bind(TURN,          &["t"],         "", "switch the turn"),
    bind(CASTLE[0],     &["1"],         "", "allow White O-O"),
    bind(CASTLE[1],     &["2"],         "", "allow White O-O-O"),
    bind(CASTLE[2],     &["3"],         "", "allow Black O-O"),
    bind(CASTLE[3],     &["4"],         "", "allow Black O-O-O"),
    bind(CLEAR,         &["C"],         "", "clear the board"),
    bind(RESET,         &["Home"],      "", "starting position"),
    bind(DONE,          &["d", "e"],    "done", "done: use the position"),
    bind(CURSOR_LETTER, &["h", "j", "l"], "", "").labels(&[]),
];
