//! What a seat that the computer fills is asked, and how it answers.

use std::{sync::atomic::AtomicBool, time::Duration};

use arbiter::{
    bot::{
        Bot, Level, Limits, Report, Situation, TimeLeft,
        human::{
            manners::{Manner, manner},
            timing::thinking_time,
        },
        uci::Options,
    },
    engine::Color,
};

use super::{seat::Seat, state::Match};
use crate::coach::searcher::{SearchError, Searcher};

/// For the top level and for engines, when there is no clock.
const THINKING_TIME: Duration = Duration::from_millis(1500);
/// A reply that comes sooner than this is not seen to be a move.
const PACE: Duration = Duration::from_millis(300);
const NODES_FOR_AN_OFFER: u64 = 15_000;

/// All that a search for a side's next move needs.
pub struct MoveRequest {
    seat: Seat,
    situation: Situation,
    limits: Limits,
    is_chess960: bool,
    seed: u64,
    pace: Duration,
    /// The rating of the person who plays the other side, if they have one.
    pub other_rating: Option<u16>,
}

pub struct Answer {
    pub report: Report,
    pub manner: Manner,
    /// The least time that the move should take.
    pub pace: Duration,
}

impl MoveRequest {
    pub fn new(state: &Match, side: Color, seed: u64) -> MoveRequest {
        let (game, seat) = (state.game(), state.seat(side).clone());
        let limits = match (state.clock(), &seat) {
            (Some(clock), _) => {
                let left = TimeLeft {
                    time: clock.left(side),
                    other: clock.left(!side),
                    increment: clock.control.increment,
                    moves_to_go: None,
                };
                Limits { clock: Some(left), ..Limits::default() }
            }
            (None, Seat::Level(level)) if *level < Level::TOP => Limits::default(),
            (None, Seat::Rated(_)) => Limits::default(),
            (None, _) => Limits::move_time(THINKING_TIME),
        };
        let pace = if state.has_person() { PACE } else { 2 * PACE };
        let pace = state.clock().map_or(pace, |clock| pace.min(clock.left(side) / 200));
        let situation = Situation::of(game, game.main_end());
        let only = Vec::from_iter(state.opening.get(&situation.position().key()).copied());
        let limits = Limits { only, ..limits };
        MoveRequest {
            seat,
            situation,
            limits,
            is_chess960: game.is_chess960(),
            seed,
            pace,
            other_rating: None,
        }
    }

    /// The options are for an engine.
    pub fn start_searcher(
        &self,
        options: &Options,
        stop: &AtomicBool,
    ) -> Result<Searcher, SearchError> {
        match &self.seat {
            Seat::Engine(program) => Searcher::external(program, options, stop),
            Seat::Level(level) => Ok(Searcher::level(*level, Some(self.seed))),
            Seat::Rated(rating) => Ok(Searcher::rated(*rating, self.seed)),
            Seat::Person | Seat::Remote(_) => Ok(Searcher::built_in()),
        }
    }

    pub fn answer(
        &self,
        searcher: &mut Searcher,
        stop: &AtomicBool,
    ) -> Result<Answer, SearchError> {
        let (situation, clock) = (&self.situation, self.limits.clock.as_ref());
        let report =
            searcher.think(situation, &self.limits, self.is_chess960, stop, &mut |_| {})?;
        let Seat::Rated(rating) = self.seat else {
            return Ok(Answer { report, manner: Manner::PlayOn, pace: self.pace });
        };
        let time = clock.map(|clock| thinking_time(situation, rating, clock, self.seed));
        let manner = manner(situation, rating, self.other_rating, clock);
        Ok(Answer { report, manner, pace: time.unwrap_or_default().max(self.pace) })
    }
}

/// Why the computer declines a draw.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Objection {
    #[error("it thinks that it stands better")]
    StandsBetter,
    #[error("there is too much left to play for")]
    TooEarly,
}

/// The computer's answer to a side's offer: nothing if it accepts. It searches.
pub fn objection_to_a_draw(situation: &Situation, offered_by: Color) -> Option<Objection> {
    let position = situation.position();
    let score = Bot::new(1).choose(situation, &Limits::nodes(NODES_FOR_AN_OFFER)).score()?;
    let is_early = position.move_number() < 30 && position.board().pieces().count() > 12;
    match if position.turn() == offered_by { -score } else { score }.value() {
        41.. => Some(Objection::StandsBetter),
        -120.. if is_early => Some(Objection::TooEarly),
        _ => None,
    }
}
