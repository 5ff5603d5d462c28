//! One player's strengths and weaknesses over many games.

mod gather;
mod wording;

use std::{cmp::Reverse, collections::BTreeMap, sync::Arc, time::Duration};

use arbiter::{
    bot::{Line, Situation},
    engine::{Color, Position},
    game::{Game, NodeId},
    notation::{fen, san},
};

pub use gather::{Entry, MOST_GAMES, ReviewCache, gather};

use super::{
    analyst::{Analyst, GLANCE},
    chances::{Grade, accuracy, winning},
    danger::officers,
    openings,
    review::Review,
    searcher::SearchError,
    sentence::numbered,
    theme::Theme,
};

/// The mistakes that become puzzles: the worst.
const MOST_PUZZLES: usize = 100;

#[derive(Debug, Clone, Default)]
pub struct Report {
    pub games: usize,
    /// How many of them had to be analysed for this report.
    pub analysed: usize,
    /// Wins, draws and losses.
    pub results: [usize; 3],
    pub all: Tally,
    groups: BTreeMap<(Division, u8, String), Tally>,
    mistakes: Vec<Example>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Division {
    Phase,
    Color,
    Opening,
    TimeLeft,
}

#[derive(Debug, Clone, Default)]
pub struct Tally {
    pub games: usize,
    pub mistakes: usize,
    pub blunders: usize,
    losses: Vec<f32>,
    last_game: Option<u64>,
}

/// A mistake or a blunder.
#[derive(Debug, Clone)]
pub struct Example {
    /// The game's number in its file.
    pub number: u64,
    /// With its review.
    pub game: Arc<Game>,
    pub node: NodeId,
    /// From 1.
    pub ply: usize,
    pub lost: f32,
    pub theme: Option<Theme>,
    pub is_missed: bool,
    pub message: String,
}

/// The mistakes that have one reason, the worst first.
pub struct Habit<'a> {
    pub theme: Theme,
    pub is_missed: bool,
    pub examples: Vec<&'a Example>,
}

pub fn phase(position: &Position) -> &'static str {
    match Color::ALL.into_iter().map(|side| officers(position, side).len()).sum() {
        ..=6_usize => "endgame",
        11.. if position.move_number() <= 12 => "opening",
        _ => "middlegame",
    }
}

impl Tally {
    pub fn moves(&self) -> usize {
        self.losses.len()
    }

    pub fn accuracy(&self) -> Option<f32> {
        // Summed in order, so that it does not depend on which game was done first.
        let mut losses = self.losses.clone();
        losses.sort_unstable_by(f32::total_cmp);
        accuracy(losses.into_iter())
    }

    fn count(&mut self, game: u64, lost: f32, grade: Option<Grade>) {
        self.games += usize::from(self.last_game.replace(game) != Some(game));
        self.mistakes += usize::from(grade == Some(Grade::Mistake));
        self.blunders += usize::from(grade == Some(Grade::Blunder));
        self.losses.push(lost);
    }
}

impl Report {
    /// Counts one side's moves in a game that has its review written in.
    fn add(&mut self, Entry { number, game, side }: Entry, review: &Review) {
        let game = Arc::new(game);
        self.games += 1;
        if let Some(result) = game.result() {
            self.results[result.winner().map_or(1, |winner| if winner == side { 0 } else { 2 })] +=
                1;
        }
        let opening =
            openings::name_at(&game, game.main_end()).and_then(|it| it.name.split(':').next());
        let mut clocks = (!is_correspondence(&game)).then(Clocks::default);
        for (index, (judged, lost)) in
            review.losses(&game).enumerate().filter(|(_, it)| it.0.mover == side)
        {
            let phase = phase(game[game[judged.node].parent().unwrap_or(NodeId::START)].position());
            let order = ["opening", "middlegame", "endgame"]
                .iter()
                .position(|&it| it == phase)
                .unwrap_or(0);
            let time =
                clocks.as_mut().and_then(|it| it.share_left(game[judged.node].notes().clock));
            let groups = [
                Some((Division::Phase, order as u8, phase.to_owned())),
                Some((Division::Color, side as u8, side.to_string())),
                opening.map(|name| (Division::Opening, 0, format!("{name}, as {side}"))),
                time.map(|(order, name)| (Division::TimeLeft, order, name.to_owned())),
            ];
            self.all.count(number, lost, judged.grade());
            for group in groups.into_iter().flatten() {
                self.groups.entry(group).or_default().count(number, lost, judged.grade());
            }
            if judged.grade() >= Some(Grade::Mistake) {
                let reason = judged.reason.clone().unwrap_or_default();
                let (theme, is_missed, message) =
                    (reason.theme, reason.is_missed, reason.text.to_string());
                let (game, node, ply) = (game.clone(), judged.node, index + 1);
                self.mistakes.push(Example {
                    number,
                    game,
                    node,
                    ply,
                    lost,
                    theme,
                    is_missed,
                    message,
                });
            }
        }
        self.mistakes.sort_unstable_by(|one, other| {
            other
                .lost
                .total_cmp(&one.lost)
                .then((one.number, one.ply).cmp(&(other.number, other.ply)))
        });
    }

    /// Openings come the most played first.
    pub fn groups(&self, division: Division) -> Vec<(&str, &Tally)> {
        let own = self.groups.iter().filter(|((it, ..), _)| *it == division);
        let mut groups = Vec::from_iter(own.map(|((.., name), tally)| (name.as_str(), tally)));
        if division == Division::Opening {
            groups.sort_by_cached_key(|(_, tally)| Reverse(tally.games));
        }
        groups
    }

    /// The commonest first.
    pub fn habits(&self) -> Vec<Habit<'_>> {
        let mut habits: BTreeMap<_, Vec<&Example>> = BTreeMap::new();
        for example in &self.mistakes {
            if let Some(theme) = example.theme {
                habits.entry((theme, example.is_missed)).or_default().push(example);
            }
        }
        let habit = |((theme, is_missed), examples)| Habit { theme, is_missed, examples };
        let mut habits = Vec::from_iter(habits.into_iter().map(habit));
        habits.sort_by_cached_key(|it| Reverse(it.examples.len()));
        habits
    }

    /// The worst mistakes as lines of EPD. Any move that loses less than an inaccuracy solves one.
    pub fn puzzles(&self, analyst: &mut Analyst) -> Result<String, SearchError> {
        let mut text = String::new();
        for example in self.mistakes.iter().take(MOST_PUZZLES) {
            let (before, played) = (example.before(), example.game[example.node].last_move());
            let lines = analyst.lines(&Situation::new(*before), 3 * GLANCE, 4)?;
            let is_good =
                |it: &&Line| Grade::of(winning(lines[0].score) - winning(it.score)).is_none();
            let good = Vec::from_iter(
                lines.iter().take_while(is_good).filter_map(|it| it.moves.first().copied()),
            );
            // With so many good moves there may be more, and the puzzle would refuse them.
            if (1..4).contains(&good.len()) && played.is_none_or(|it| !good.contains(&it)) {
                let moves =
                    Vec::from_iter(good.into_iter().map(|mv| san::write(before, mv))).join(" ");
                text += &format!(
                    "{} bm {moves}; id \"from game {}, for {}\";\n",
                    fen::write(before),
                    example.number,
                    example.name()
                );
            }
        }
        Ok(text)
    }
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

/// Whether each move has its own time, as `1/86400` at Chess.com and `3 days per move` at Lichess
/// say. No clock runs low then, and Chess.com records the time used in place of the time left.
fn is_correspondence(game: &Game) -> bool {
    game.tag("TimeControl").is_some_and(|it| it.trim().starts_with("1/") || it.contains("per move"))
}

/// One side's recorded times, as they come.
#[derive(Default)]
struct Clocks {
    first: Option<Duration>,
    last: Option<Duration>,
}

impl Clocks {
    /// The group for the time that was left before a move, given the time after it.
    fn share_left(&mut self, after: Option<Duration>) -> Option<(u8, &'static str)> {
        let first = *self.first.get_or_insert(after?);
        let before = self.last.replace(after?).unwrap_or(first);
        Some(match before {
            _ if before >= first / 2 => (0, "half or more"),
            _ if before >= first / 5 => (1, "a fifth to half"),
            _ => (2, "under a fifth"),
        })
    }
}
