//! A game in which the computer plays a side, or both.

use std::time::Duration;

use arbiter::{
    bot::{Bot, Level, Limits, Situation, TimeLeft},
    engine::{Color, Move},
    game::NodeId,
};

use super::Play;
use crate::play::seat::Player;

/// For the top level and for engines, when there is no clock.
const THINKING_TIME: Duration = Duration::from_millis(1500);
/// A reply that comes sooner than this is not seen to be a move.
const PACE: Duration = Duration::from_millis(300);
/// Enough to judge a draw offer, and quick enough to do between two frames.
const NODES_FOR_AN_OFFER: u64 = 15_000;

impl Play {
    pub fn player(&self, side: Color) -> &Player {
        &self.players[side as usize]
    }

    /// The person's side, if the other is the computer's.
    pub fn lone_person(&self) -> Option<Color> {
        Color::ALL
            .into_iter()
            .find(|&side| self.player(side).is_person() && !self.player(!side).is_person())
    }

    pub fn has_computer(&self) -> bool {
        !self.players.iter().all(Player::is_person)
    }

    pub fn main_end(&self) -> NodeId {
        self.game.main_line().last().unwrap_or(NodeId::START)
    }

    /// The computer's side, if the game goes on with a move of its own.
    pub fn computer_to_move(&self) -> Option<Color> {
        let side = self.has_computer().then(|| self.game[self.main_end()].position().turn())?;
        (!self.player(side).is_person() && self.game.result().is_none()).then_some(side)
    }

    pub fn limits(&self, side: Color) -> Limits {
        match (self.clock, self.player(side)) {
            (Some(clock), _) => {
                let left = TimeLeft {
                    time: clock.left(side),
                    increment: clock.control.increment,
                    moves_to_go: None,
                };
                Limits { clock: Some(left), ..Limits::default() }
            }
            (None, Player::Level(level)) if *level < Level::TOP => Limits::default(),
            (None, _) => Limits::move_time(THINKING_TIME),
        }
    }

    /// The least time that a side's move should take.
    pub fn pace(&self, side: Color) -> Duration {
        let pace = if self.lone_person().is_some() { PACE } else { 2 * PACE };
        self.clock.map_or(pace, |clock| pace.min(clock.left(side) / 200))
    }

    /// Plays the computer's move, and leaves a person who is looking at an earlier one there. It
    /// claims a draw unless it thinks that it stands better.
    pub fn answer(&mut self, mv: Move, is_hopeful: bool) {
        let (looking_at, end) = (self.game.current(), self.main_end());
        self.game.go_to(end);
        let claim = |play: &mut Play| {
            !is_hopeful && play.game.claims().first().is_some_and(|&it| play.game.claim(it))
        };
        if !claim(self) && self.game.play(mv).is_ok() {
            self.press_clock();
            claim(self);
        }
        if looking_at != end {
            self.game.go_to(looking_at);
        }
    }

    /// A lone person's new move at an earlier place goes on as the game. The old moves stay, as a
    /// variation.
    pub(super) fn go_on_from_here(&mut self) {
        let id = self.game.current();
        let is_own = self.lone_person() == Some(!self.game.position().turn());
        if is_own && self.game.result().is_none() && self.game[id].children().is_empty() {
            while self.is_in_variation() && self.game.promote(id) {}
            self.rewind_clock();
        }
    }

    /// Repeats a take-back or a redo if it leaves the computer to move, so that both moves go.
    pub(super) fn for_both_sides(&mut self, step: fn(&mut arbiter::game::Game) -> bool) -> bool {
        let stepped = step(&mut self.game);
        if self.lone_person().is_some()
            && self.game.at_main_end()
            && self.computer_to_move().is_some()
        {
            step(&mut self.game);
        }
        stepped
    }

    /// The computer's answer to a draw offer: nothing if it accepts, or else why not.
    pub fn objection_to_a_draw(&self) -> Option<&'static str> {
        let person = self.lone_person()?;
        let situation = Situation::of(&self.game, self.main_end());
        let position = situation.position();
        let score = Bot::new(1).choose(&situation, &Limits::nodes(NODES_FOR_AN_OFFER)).score()?;
        let is_early = position.move_number() < 30 && position.board().pieces().count() > 12;
        match if position.turn() == person { -score } else { score }.value() {
            41.. => Some("it thinks that it stands better"),
            -120.. if is_early => Some("there is too much left to play for"),
            _ => None,
        }
    }
}
