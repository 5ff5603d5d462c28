//! One player's habits over many games.

mod entry;
mod gather;
mod groups;
mod habits;
mod peers;
mod played;
mod puzzles;
#[cfg(test)]
mod tests;
mod wording;

use std::{cmp::Reverse, collections::BTreeMap, sync::Arc};

pub use entry::{Entry, WhenPlayed, when_played};
pub use gather::{Analysis, MOST_GAMES, ReviewCache, USUAL_GAMES, gather, stored};
pub use groups::{Division, Group, Tally};
pub use habits::{Change, FEWEST_GAMES, HabitFigures, Trend};
use played::PlayedGame;
pub use played::{Example, GameResult, TimeLeft};
pub use puzzles::puzzles;
pub use wording::newest_in_words;

use super::theme::Theme;

/// A copy shares the games. Every figure is worked out when it is asked for.
#[derive(Debug, Clone, Default)]
pub struct Report {
    /// The newest first, in whatever order they were reviewed.
    played: Vec<Arc<PlayedGame>>,
    /// How many of them had to be analysed for this report.
    pub analysed: usize,
    /// How many more games are not in it, since they have no review yet.
    pub waiting: usize,
    stated_rating: Option<u16>,
}

/// The mistakes that have one reason, the worst first.
pub struct SharedReason<'a> {
    pub theme: Theme,
    pub is_missed: bool,
    pub examples: Vec<&'a Example>,
}

impl Report {
    fn add(&mut self, game: PlayedGame) {
        let place = self.played.partition_point(|it| it.age < game.age);
        self.played.insert(place, Arc::new(game));
    }

    fn played(&self) -> impl Iterator<Item = &PlayedGame> {
        self.played.iter().map(Arc::as_ref)
    }

    pub fn games(&self) -> usize {
        self.played.len()
    }

    /// With the blunders. The newest game comes first.
    pub fn mistakes(&self) -> impl Iterator<Item = &Example> {
        self.played().flat_map(|it| &it.mistakes)
    }

    /// The commonest first.
    pub fn reasons(&self) -> Vec<SharedReason<'_>> {
        let mut reasons: BTreeMap<_, Vec<&Example>> = BTreeMap::new();
        for example in worst_first(self.mistakes()) {
            if let Some(theme) = example.theme {
                reasons.entry((theme, example.is_missed)).or_default().push(example);
            }
        }
        let reason = |((theme, is_missed), examples)| SharedReason { theme, is_missed, examples };
        let mut reasons = Vec::from_iter(reasons.into_iter().map(reason));
        reasons.sort_by_key(|it| Reverse(it.examples.len()));
        reasons
    }
}

pub fn worst_first<'a>(examples: impl Iterator<Item = &'a Example>) -> Vec<&'a Example> {
    let mut examples = Vec::from_iter(examples);
    examples.sort_by(|one, other| other.lost.total_cmp(&one.lost));
    examples
}
