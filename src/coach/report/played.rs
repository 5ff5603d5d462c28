//! What a report keeps of one game.

use std::{sync::Arc, time::Duration};

use arbiter::{
    engine::{Color, Move, Position},
    game::{Ending, Game, NodeId},
    notation::san,
};
use jiff::civil::Date;

use super::Entry;
use crate::coach::{
    chances::Grade, habit::Habit, openings, phase::Phase, review::Review, sentence::numbered,
    theme::Theme,
};

/// With such chances after a move of one's own, the game is won: about four pawns ahead.
const WINNING: f32 = 85.0;

#[derive(Debug)]
pub(super) struct PlayedGame {
    /// Among the entries, of which the newest is 0.
    pub age: usize,
    pub side: Color,
    pub date: Option<Date>,
    pub rating: Option<u16>,
    pub time_allowed: Option<Duration>,
    pub opening: Option<&'static str>,
    pub result: Option<GameResult>,
    pub is_lost_on_time: bool,
    /// The first half-move after which the player was winning.
    pub winning_from: Option<usize>,
    /// The player's own.
    pub moves: Vec<PlayedMove>,
    pub mistakes: Vec<Example>,
}

/// For the player.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GameResult {
    Won,
    Drawn,
    Lost,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct PlayedMove {
    pub lost: f32,
    pub grade: Option<Grade>,
    pub phase: Phase,
    pub time_left: Option<TimeLeft>,
}

/// The share of the first time on the clock.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TimeLeft {
    HalfOrMore,
    FifthToHalf,
    UnderAFifth,
}

/// A mistake or a blunder.
#[derive(Debug, Clone)]
pub struct Example {
    /// The entry's number.
    pub number: u64,
    pub date: Option<Date>,
    /// With the player's mistakes marked in it.
    pub game: Arc<Game>,
    pub node: NodeId,
    /// From 1.
    pub ply: usize,
    pub lost: f32,
    pub habit: Habit,
    pub better: Option<Move>,
    pub theme: Option<Theme>,
    pub is_missed: bool,
    pub message: String,
    pub time_left: Option<TimeLeft>,
}

impl Example {
    pub fn before(&self) -> &Position {
        self.game[self.game[self.node].parent().unwrap_or(NodeId::START)].position()
    }

    /// "12. Nxd3".
    pub fn name(&self) -> String {
        numbered(self.before(), self.game[self.node].last_move().as_slice())
    }
}

impl PlayedGame {
    pub fn new(age: usize, entry: Entry, review: &Review) -> PlayedGame {
        let (side, outcome) = (entry.side, entry.game.result());
        let result = outcome.map(|it| match it.winner() {
            Some(winner) if winner == side => GameResult::Won,
            Some(_) => GameResult::Lost,
            None => GameResult::Drawn,
        });
        let opening = openings::name_at(&entry.game, entry.game.main_end());
        let mut played = PlayedGame {
            age,
            side,
            date: entry.date(),
            rating: entry.rating(),
            time_allowed: entry.time_allowed(),
            opening: opening.and_then(|it| it.name.split(':').next()),
            result,
            is_lost_on_time: result == Some(GameResult::Lost)
                && outcome.is_some_and(|it| it.ending() == Ending::Time),
            winning_from: None,
            moves: Vec::new(),
            mistakes: Vec::new(),
        };
        played.count_moves(entry, review);
        played
    }

    fn count_moves(&mut self, entry: Entry, review: &Review) {
        let mut clocks = (!entry.is_correspondence()).then(Clocks::default);
        let game = Arc::new(entry.game);
        for (ply, (judged, lost)) in (1..).zip(review.losses(&game)) {
            let node = &game[judged.node];
            let Some((parent, mv)) = node.parent().zip(node.last_move()) else { continue };
            if judged.mover != self.side {
                continue;
            }
            let (before, grade) = (game[parent].position(), judged.grade());
            let time_left = clocks.as_mut().and_then(|it| it.time_left(node.notes().clock));
            self.moves.push(PlayedMove { lost, grade, phase: Phase::of(before), time_left });
            let chances =
                if self.side == Color::White { judged.chances } else { 100.0 - judged.chances };
            self.winning_from = self.winning_from.or((chances >= WINNING).then_some(ply));
            if judged.is_mistake() {
                let reason = judged.reason.clone().unwrap_or_default();
                let better = node.notes().review.as_ref().and_then(|it| it.better);
                let message = match (reason.text.to_string(), better) {
                    (text, _) if !text.is_empty() => text,
                    // Another program's grade, for which a short search finds no reason.
                    (_, Some(better)) => format!("Better was {}.", san::write(before, better)),
                    (_, None) => format!("This lost {lost:.0} points of winning chances."),
                };
                self.mistakes.push(Example {
                    number: entry.number,
                    date: self.date,
                    game: game.clone(),
                    node: judged.node,
                    ply,
                    lost,
                    habit: Habit::of(before, mv, &reason),
                    better,
                    theme: reason.theme,
                    is_missed: reason.is_missed,
                    message,
                    time_left,
                });
            }
        }
    }

    pub fn count(&self, habit: Habit) -> usize {
        self.mistakes.iter().filter(|it| it.habit == habit).count()
    }

    pub fn is_thrown_away(&self) -> bool {
        self.winning_from.is_some() && self.result.is_some_and(|it| it != GameResult::Won)
    }
}

/// One side's recorded times, as they come.
#[derive(Default)]
struct Clocks {
    first: Option<Duration>,
    last: Option<Duration>,
}

impl Clocks {
    /// Before a move, given the time after it.
    fn time_left(&mut self, after: Option<Duration>) -> Option<TimeLeft> {
        let first = *self.first.get_or_insert(after?);
        let before = self.last.replace(after?).unwrap_or(first);
        Some(match before {
            _ if before >= first / 2 => TimeLeft::HalfOrMore,
            _ if before >= first / 5 => TimeLeft::FifthToHalf,
            _ => TimeLeft::UnderAFifth,
        })
    }
}
