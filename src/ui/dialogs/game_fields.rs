//! The lines that the forms for a new game share.

use arbiter::{
    engine::{Color, Position},
    game::TimeControl,
};

use crate::{
    play::StartPosition,
    ui::{rules::Rules, widgets::form::Field},
};

const PRESETS: [&str; 8] = ["1+0", "3+0", "3+2", "5+3", "10+0", "15+10", "30+0", "90+30"];

/// The position on the board, if a game could start from it.
pub fn position_here(rules: Rules) -> Option<Position> {
    match rules {
        Rules::Game(game) if !game.position().legal_moves().is_empty() => Some(*game.position()),
        _ => None,
    }
}

/// Without one, it is drawn by lot.
pub fn side_name(side: Option<Color>) -> String {
    side.map_or("by lot".to_owned(), |it| it.to_string())
}

pub fn side_field(now: Option<Color>) -> Field<Vec<Option<Color>>> {
    Field::choice("You play", [Some(Color::White), Some(Color::Black), None], &now, |&it| {
        side_name(it)
    })
}

/// `here` is the position on the board.
pub fn start_field(here: Option<Position>, now: &StartPosition) -> Field<Vec<StartPosition>> {
    let here = here.filter(|&position| position != Position::start()).map(StartPosition::Position);
    let starts = [StartPosition::Standard, StartPosition::Chess960(None)].into_iter().chain(here);
    let name = |start: &StartPosition| match start {
        StartPosition::Standard => "standard".to_owned(),
        StartPosition::Chess960(_) => "Chess960".to_owned(),
        StartPosition::Position(_) => "this position".to_owned(),
    };
    Field::choice("Start", Vec::from_iter(starts), now, name)
        .about("Chess960 shuffles the pieces behind the pawns.")
}

#[derive(Clone, Copy, PartialEq)]
pub enum ClockChoice {
    Set(Option<TimeControl>),
    Custom,
}

pub fn clock_field(now: Option<TimeControl>, has_custom: bool) -> Field<Vec<ClockChoice>> {
    let mut clocks = Vec::from_iter([None].into_iter().chain(PRESETS.map(|it| it.parse().ok())));
    clocks.extend((!clocks.contains(&now)).then_some(now));
    let choices =
        clocks.into_iter().map(ClockChoice::Set).chain(has_custom.then_some(ClockChoice::Custom));
    let name = |clock: &ClockChoice| match clock {
        ClockChoice::Set(control) => control.map_or("none".to_owned(), |it| it.to_string()),
        ClockChoice::Custom => "custom".to_owned(),
    };
    Field::choice("Clock", Vec::from_iter(choices), &ClockChoice::Set(now), name)
        .about("Minutes for the game, plus seconds for each move.")
}
