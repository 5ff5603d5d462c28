//! The games and moves counted by phase, colour, opening and time left.

use std::{cmp::Reverse, collections::BTreeSet};

use arbiter::engine::Color;

use super::{
    Example, Report, TimeLeft,
    played::{GameResult, PlayedGame, PlayedMove},
    worst_first,
};
use crate::coach::{
    chances::{Grade, accuracy},
    phase::Phase,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Division {
    Phase,
    Color,
    Opening,
    TimeLeft,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Group {
    All,
    Phase(Phase),
    Color(Color),
    /// With the player's side.
    Opening(&'static str, Color),
    TimeLeft(TimeLeft),
}

#[derive(Debug, Clone, Default)]
pub struct Tally {
    pub games: usize,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    pub moves: usize,
    pub accuracy: Option<f32>,
    pub mistakes: usize,
    pub blunders: usize,
}

/// The finished games in which the player was winning.
#[derive(Debug, Clone, Copy)]
pub struct WonPositions {
    pub games: usize,
    pub thrown_away: usize,
    /// Of those thrown away.
    pub lost_on_time: usize,
}

impl Group {
    fn has(self, game: &PlayedGame, mv: &PlayedMove) -> bool {
        match self {
            Group::All => true,
            Group::Phase(phase) => mv.phase == phase,
            Group::Color(side) => game.side == side,
            Group::Opening(name, side) => game.side == side && game.opening == Some(name),
            Group::TimeLeft(time) => mv.time_left == Some(time),
        }
    }
}

impl Tally {
    /// The percentage of the points in the finished games.
    pub fn score(&self) -> Option<f64> {
        let finished = self.wins + self.draws + self.losses;
        (finished > 0).then(|| 50.0 * (2 * self.wins + self.draws) as f64 / finished as f64)
    }

    /// Mistakes and blunders.
    pub fn per_100(&self) -> f64 {
        100.0 * (self.mistakes + self.blunders) as f64 / self.moves.max(1) as f64
    }
}

impl Report {
    pub fn tally(&self, group: Group) -> Tally {
        let (mut tally, mut losses) = (Tally::default(), Vec::new());
        for game in self.played() {
            for mv in game.moves.iter().filter(|it| group.has(game, it)) {
                tally.mistakes += usize::from(mv.grade == Some(Grade::Mistake));
                tally.blunders += usize::from(mv.grade == Some(Grade::Blunder));
                losses.push(mv.lost);
            }
            if losses.len() > tally.moves || group == Group::All {
                (tally.games, tally.moves) = (tally.games + 1, losses.len());
                tally.wins += usize::from(game.result == Some(GameResult::Won));
                tally.draws += usize::from(game.result == Some(GameResult::Drawn));
                tally.losses += usize::from(game.result == Some(GameResult::Lost));
            }
        }
        Tally { accuracy: accuracy(losses.into_iter()), ..tally }
    }

    /// Those with moves. Openings come the most played first.
    pub fn groups(&self, division: Division) -> Vec<(Group, Tally)> {
        use TimeLeft::{FifthToHalf, HalfOrMore, UnderAFifth};
        let groups = match division {
            Division::Phase => Phase::ALL.map(Group::Phase).to_vec(),
            Division::Color => Color::ALL.map(Group::Color).to_vec(),
            Division::TimeLeft => {
                [HalfOrMore, FifthToHalf, UnderAFifth].map(Group::TimeLeft).to_vec()
            }
            Division::Opening => {
                let opening = |it: &PlayedGame| Some((it.opening?, it.side as usize));
                let openings = BTreeSet::from_iter(self.played().filter_map(opening));
                openings
                    .into_iter()
                    .map(|(name, side)| Group::Opening(name, Color::ALL[side]))
                    .collect()
            }
        };
        let tallies = groups.into_iter().map(|group| (group, self.tally(group)));
        let mut tallies = Vec::from_iter(tallies.filter(|(_, tally)| tally.moves > 0));
        if division == Division::Opening {
            tallies.sort_by_key(|(_, tally)| Reverse(tally.games));
        }
        tallies
    }

    pub fn won_positions(&self) -> WonPositions {
        let finished = || self.played().filter(|it| it.result.is_some());
        let thrown_away = || finished().filter(|it| it.is_thrown_away());
        WonPositions {
            games: finished().filter(|it| it.winning_from.is_some()).count(),
            thrown_away: thrown_away().count(),
            lost_on_time: thrown_away().filter(|it| it.is_lost_on_time).count(),
        }
    }

    pub fn lost_on_time(&self) -> usize {
        self.played().filter(|it| it.is_lost_on_time).count()
    }

    /// Of each game that was thrown away, the worst mistake after it was won.
    pub fn examples_thrown_away(&self) -> Vec<&Example> {
        worst_first(self.played().filter(|it| it.is_thrown_away()).filter_map(|game| {
            let later = game.mistakes.iter().filter(|it| Some(it.ply) > game.winning_from);
            later.max_by(|one, other| one.lost.total_cmp(&other.lost))
        }))
    }

    pub fn examples_short_of_time(&self) -> Vec<&Example> {
        worst_first(self.mistakes().filter(|it| it.time_left == Some(TimeLeft::UnderAFifth)))
    }

    /// The first mistake of each game that has moves in a group, the earliest first.
    pub fn first_mistakes(&self, group: Group) -> Vec<&Example> {
        let games = self.played().filter(|game| game.moves.iter().any(|it| group.has(game, it)));
        let mut firsts = Vec::from_iter(games.filter_map(|it| it.mistakes.first()));
        firsts.sort_by_key(|it| it.ply);
        firsts
    }
}
