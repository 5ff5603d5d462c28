//! What was played from a position, and how it went.

use std::cmp::Reverse;

use arbiter::{
    bot::{
        Situation,
        book::{self, Players},
    },
    engine::{Color, Move, Position},
    notation::san,
};

use super::build::Facts;

/// So that no sum or share overflows.
const MOST_GAMES: u64 = 1 << 40;
const FEWEST_WITHOUT_ESTIMATE: u64 = 10;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tally {
    /// With those that have no result.
    pub games: u64,
    /// By White's points, doubled.
    results: [u64; 3],
    rating_sum: u64,
    rated: u64,
    last_date: u32,
}

impl Tally {
    /// From another's count of White's wins, the draws and Black's wins.
    pub fn of(counts: [u64; 3], rating: Option<u16>) -> Tally {
        let [white, draws, black] = counts.map(|it| it.min(MOST_GAMES));
        let (rating_sum, rated) = (rating.unwrap_or(0).into(), rating.is_some().into());
        Tally {
            games: white + draws + black,
            results: [black, draws, white],
            rating_sum,
            rated,
            last_date: 0,
        }
    }

    pub(super) fn count(&mut self, game: &Facts, mover: Color) {
        let rating = game.ratings[mover as usize];
        self.games += 1;
        if let Some(count) = game.points.and_then(|it| self.results.get_mut(usize::from(it))) {
            *count += 1;
        }
        self.rating_sum += u64::from(rating);
        self.rated += u64::from(rating > 0);
        self.last_date = self.last_date.max(game.date);
    }

    fn add(&mut self, other: &Tally) {
        self.games += other.games;
        self.results = [0, 1, 2].map(|it| self.results[it] + other.results[it]);
        self.rating_sum += other.rating_sum;
        self.rated += other.rated;
        self.last_date = self.last_date.max(other.last_date);
    }

    /// White's wins, the draws, and Black's wins.
    pub fn results(&self) -> [u64; 3] {
        [2, 1, 0].map(|points| self.results[points])
    }

    /// The same as shares of a whole, which add up to it.
    pub fn shares(&self, whole: u64) -> Option<[u64; 3]> {
        let [white, draws, black] = self.results();
        let all = white + draws + black;
        let share = |part: u64| (part * whole + all / 2).checked_div(all);
        let (first, second) = (share(white)?, share(white + draws)?);
        Some([first, second - first, whole - second])
    }

    /// The average of those who had the move.
    pub fn rating(&self) -> Option<u64> {
        (self.rating_sum + self.rated / 2).checked_div(self.rated)
    }

    /// As much of the latest date as is known: `2024.01.31`, `2024.01` or `2024`.
    pub fn last_played(&self) -> Option<String> {
        let date = self.last_date;
        let parts =
            [date / 10_000, date / 100 % 100, date % 100].into_iter().take_while(|&it| it > 0);
        Some(Vec::from_iter(parts.map(|it| format!("{it:02}"))).join(".")).filter(|_| date > 0)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Branch {
    pub mv: Move,
    pub san: String,
    pub tally: Tally,
    /// Where the built-in tree has few games, about how many per cent of players choose it.
    pub estimate: Option<u8>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tree {
    /// The most played first.
    pub branches: Vec<Branch>,
    /// Every game that reached the position, with those that ended there.
    pub all: Tally,
}

impl Tree {
    pub fn new(position: &Position, played: impl Iterator<Item = (Option<Move>, Tally)>) -> Tree {
        let mut tree = Tree::default();
        for (mv, tally) in played.filter(|(_, tally)| tally.games > 0) {
            tree.all.add(&tally);
            tree.branches.extend(mv.map(|mv| Branch {
                mv,
                san: san::write(position, mv),
                tally,
                estimate: None,
            }));
        }
        tree.sort();
        tree
    }

    pub fn built_in(situation: &Situation, players: Players) -> Tree {
        let (position, played) =
            (situation.position(), book::played(situation.position(), players));
        let mut tree =
            Tree::new(position, played.iter().map(|it| (Some(it.mv), Tally::of(it.results, None))));
        if tree.all.games < FEWEST_WITHOUT_ESTIMATE {
            let likely = book::likely(situation, players).into_iter().map(|(mv, chance)| Branch {
                mv,
                san: san::write(position, mv),
                tally: tree
                    .branches
                    .iter()
                    .find(|it| it.mv == mv)
                    .map(|it| it.tally)
                    .unwrap_or_default(),
                estimate: Some((100.0 * chance).round() as u8),
            });
            tree.branches =
                likely.filter(|it| it.tally.games > 0 || it.estimate >= Some(3)).collect();
        }
        tree
    }

    pub fn is_estimate(&self) -> bool {
        self.branches.iter().any(|it| it.estimate.is_some())
    }

    /// Adds the tree of the same position in another file.
    pub fn add(&mut self, other: Tree) {
        self.all.add(&other.all);
        for branch in other.branches {
            match self.branches.iter_mut().find(|it| it.mv == branch.mv) {
                Some(known) => known.tally.add(&branch.tally),
                None => self.branches.push(branch),
            }
        }
        self.sort();
    }

    fn sort(&mut self) {
        self.branches.sort_by_cached_key(|it| (Reverse(it.tally.games), it.san.clone()));
    }
}
