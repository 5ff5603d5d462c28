//! The habits beside those of other players, and over time. Nothing is claimed that chance explains.

use jiff::civil::Date;
use serde::Serialize;

use super::{Example, Report, peers, played::PlayedGame};
use crate::coach::habit::Habit;

/// With fewer, no habit is named, and a half of a trend says nothing.
pub const FEWEST_GAMES: usize = 10;
/// In standard deviations. Chance takes one of six habits this far up in one report of twenty.
const CLEARLY_MORE: f64 = 2.39;
/// The same for a change in either direction.
const CLEARLY_CHANGED: f64 = 2.64;
/// The share by which the peers' rate may itself be wrong. No number of games makes up for it.
const PEERS_DOUBT: f64 = 0.1;
/// Games are compared with each other at one rating. Any will do.
const SOME_RATING: u16 = 1500;

#[derive(Debug, Clone, Copy)]
pub struct HabitFigures {
    pub habit: Habit,
    /// Mistakes and blunders.
    pub count: usize,
    /// Of the player's moves.
    pub per_100: f64,
    /// At the ratings and paces of these games. Nothing, if no rating is known.
    pub peers_per_100: Option<f64>,
    /// The winning chances lost in a game.
    pub points: f64,
    /// How far the count is above the peers', in standard deviations.
    excess: Option<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Trend {
    /// For each 100 moves. Nothing, with no moves.
    pub earlier: Option<f64>,
    pub recent: Option<f64>,
    pub earlier_games: usize,
    pub recent_games: usize,
    pub change: Change,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    Better,
    Worse,
    Unclear,
}

/// One habit in some games.
struct Sample {
    count: f64,
    moves: f64,
    /// Each game's count, and what others would have in it.
    games: Vec<(f64, f64)>,
}

impl Sample {
    fn new(habit: Habit, games: &[&PlayedGame], rating: impl Fn(&PlayedGame) -> u16) -> Sample {
        let mean = |game: &&PlayedGame| {
            game.moves.len() as f64 * peers::rate(habit, rating(game), game.time_allowed)
        };
        Sample {
            count: games.iter().map(|it| it.count(habit)).sum::<usize>() as f64,
            moves: games.iter().map(|it| it.moves.len()).sum::<usize>() as f64,
            games: games.iter().map(|it| (it.count(habit) as f64, mean(it))).collect(),
        }
    }

    fn per_100(&self, count: f64) -> Option<f64> {
        (self.moves > 0.0).then(|| 100.0 * count / self.moves)
    }

    fn expected(&self) -> f64 {
        self.games.iter().map(|(_, mean)| mean).sum()
    }

    /// Of the count, for a player whose rate is so many times the peers'.
    fn variance(&self, habit: Habit, times: f64) -> f64 {
        self.games.iter().map(|(_, mean)| peers::variance(habit, times * mean)).sum()
    }

    /// The same as these games show it. One game with a long run of mistakes makes it large.
    fn scatter(&self, times: f64) -> f64 {
        self.games.iter().map(|(count, mean)| (count - times * mean).powi(2)).sum()
    }
}

/// Poisson's deviance. Its root is near to normal even for small counts.
fn deviance(count: f64, expected: f64) -> f64 {
    let fit = if count > 0.0 { count * (count / expected).ln() } else { 0.0 };
    (2.0 * (fit - count + expected)).max(0.0)
}

impl Report {
    /// That of the peers: the mean of the games' ratings, or else the one that the player gave.
    pub fn rating(&self) -> Option<u16> {
        let ratings = Vec::from_iter(self.played().filter_map(|it| it.rating.map(usize::from)));
        let mean = ratings.iter().sum::<usize>().checked_div(ratings.len());
        mean.and_then(|it| u16::try_from(it).ok()).or(self.stated_rating)
    }

    pub fn figures(&self, habit: Habit) -> HabitFigures {
        let (games, usual) = (Vec::from_iter(self.played()), self.stated_rating.or(self.rating()));
        let sample = Sample::new(habit, &games, |it| it.rating.or(usual).unwrap_or(SOME_RATING));
        let expected = usual.map(|_| sample.expected()).filter(|&it| it > 0.0);
        let excess = expected.map(|expected| {
            let times = sample.count / expected;
            let variance = sample.variance(habit, 1.0).max(sample.scatter(times) / times.max(1.0))
                + (PEERS_DOUBT * expected).powi(2);
            let size = (deviance(sample.count, expected) * expected / variance).sqrt();
            size.copysign(sample.count - expected)
        });
        let own = self.mistakes().filter(|it| it.habit == habit);
        HabitFigures {
            habit,
            count: sample.count as usize,
            per_100: sample.per_100(sample.count).unwrap_or(0.0),
            peers_per_100: expected.and_then(|it| sample.per_100(it)),
            points: own.fold(0.0, |sum, it| sum + f64::from(it.lost)) / games.len().max(1) as f64,
            excess,
        }
    }

    /// The habit that loses the most winning chances, whether or not others share it.
    pub fn costliest(&self) -> Option<Habit> {
        let found = self.with_enough_games().filter(|it| it.count > 0);
        found.max_by(|one, other| one.points.total_cmp(&other.points)).map(|it| it.habit)
    }

    /// The habit in which the player is most clearly worse than others of that rating.
    pub fn weakness(&self) -> Option<Habit> {
        let found = self.with_enough_games().filter_map(|it| Some((it.habit, it.excess?)));
        let clear = found.filter(|(_, excess)| *excess >= CLEARLY_MORE);
        clear.max_by(|one, other| one.1.total_cmp(&other.1)).map(|(habit, _)| habit)
    }

    fn with_enough_games(&self) -> impl Iterator<Item = HabitFigures> {
        Habit::ALL.into_iter().filter(|_| self.games() >= FEWEST_GAMES).map(|it| self.figures(it))
    }

    /// The worst first.
    pub fn examples(&self, habit: Habit) -> Vec<&Example> {
        super::worst_first(self.mistakes().filter(|it| it.habit == habit))
    }

    /// In how many of the newest games the habit shows, and of how many.
    pub fn games_with(&self, habit: Habit, last: usize) -> (usize, usize) {
        let with = self.played().take(last).filter(|it| it.count(habit) > 0).count();
        (with, self.games().min(last))
    }

    /// The games from a day on against those before it, without any that have no date. With no day,
    /// the newer half against the older.
    pub fn trend(&self, habit: Habit, since: Option<Date>) -> Trend {
        let (recent, earlier): (Vec<_>, Vec<_>) = match since {
            Some(_) => {
                self.played().filter(|it| it.date.is_some()).partition(|it| it.date >= since)
            }
            None => {
                let half = self.games().div_ceil(2);
                (self.played().take(half).collect(), self.played().skip(half).collect())
            }
        };
        let (earlier_games, recent_games) = (earlier.len(), recent.len());
        let [earlier, recent] =
            [earlier, recent].map(|it| Sample::new(habit, &it, |_| SOME_RATING));
        Trend {
            earlier: earlier.per_100(earlier.count),
            recent: recent.per_100(recent.count),
            earlier_games,
            recent_games,
            change: match earlier_games.min(recent_games) {
                FEWEST_GAMES.. => change(habit, &earlier, &recent),
                _ => Change::Unclear,
            },
        }
    }
}

/// Each game is weighed by its pace, so that turning from bullet to rapid is not taken for progress.
fn change(habit: Habit, earlier: &Sample, recent: &Sample) -> Change {
    let count = earlier.count + recent.count;
    let times = count / (earlier.expected() + recent.expected());
    let misfit = |it: &Sample| deviance(it.count, times * it.expected());
    let variance = earlier.variance(habit, times) + recent.variance(habit, times);
    let variance = variance.max(earlier.scatter(times) + recent.scatter(times));
    let size = ((misfit(earlier) + misfit(recent)) * count / variance).sqrt();
    let has_fallen = recent.count < times * recent.expected();
    // The rates that are shown must point the same way.
    let seems_fallen = recent.count * earlier.moves < earlier.count * recent.moves;
    match (size >= CLEARLY_CHANGED, has_fallen, seems_fallen) {
        (true, true, true) => Change::Better,
        (true, false, false) => Change::Worse,
        _ => Change::Unclear,
    }
}
