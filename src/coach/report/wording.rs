//! A report in words, for the command and the screen alike.

use super::{
    Change, Division, Example, FEWEST_GAMES, Group, HabitFigures, Report, Tally, TimeLeft,
};
use crate::{coach::habit::Habit, counted::counted};

/// With fewer moves in time trouble, their rate of mistakes says nothing.
const FEWEST_MOVES: usize = 30;

impl Division {
    pub fn title(self) -> &'static str {
        match self {
            Division::Phase => "By phase",
            Division::Color => "By colour",
            Division::Opening => "By opening",
            Division::TimeLeft => "By time left",
        }
    }
}

impl Group {
    pub fn name(self) -> String {
        match self {
            Group::All => "all".to_owned(),
            Group::Phase(phase) => phase.code().to_owned(),
            Group::Color(side) => side.to_string(),
            Group::Opening(name, side) => format!("{name}, as {side}"),
            Group::TimeLeft(TimeLeft::HalfOrMore) => "half or more".to_owned(),
            Group::TimeLeft(TimeLeft::FifthToHalf) => "a fifth to half".to_owned(),
            Group::TimeLeft(TimeLeft::UnderAFifth) => "under a fifth".to_owned(),
        }
    }
}

impl Tally {
    /// "71% accuracy in 240 moves, 9 mistakes, 4 blunders".
    pub fn in_words(&self) -> String {
        let [moves, mistakes, blunders] =
            [(self.moves, "move"), (self.mistakes, "mistake"), (self.blunders, "blunder")]
                .map(|(count, noun)| counted(count, noun));
        format!("{:.0}% accuracy in {moves}, {mistakes}, {blunders}", self.accuracy.unwrap_or(0.0))
    }

    /// "12 games, scored 46%".
    pub fn score_in_words(&self) -> String {
        let score = self.score().map(|it| format!(", scored {it:.0}%"));
        counted(self.games, "game") + &score.unwrap_or_default()
    }
}

impl HabitFigures {
    /// "3.1 in 100 moves (others 2.4), costing 28 points a game; better lately".
    pub fn in_words(&self, change: Change) -> String {
        let HabitFigures { per_100, points, .. } = self;
        let peers = self.peers_per_100.map(|it| format!(" (others {it:.1})")).unwrap_or_default();
        let change = change.word().map(|it| format!("; {it} lately")).unwrap_or_default();
        let points = counted(points.round() as usize, "point");
        format!("{per_100:.1} in 100 moves{peers}, costing {points} a game{change}")
    }
}

impl Change {
    /// Nothing, unless it is clear.
    pub fn word(self) -> Option<&'static str> {
        match self {
            Change::Better => Some("better"),
            Change::Worse => Some("worse"),
            Change::Unclear => None,
        }
    }
}

impl Example {
    pub fn in_words(&self) -> String {
        format!("Game {}, {}: {}", self.number, self.name(), self.message)
    }
}

/// Says that older games were left out, if any were.
pub fn newest_in_words(taken: usize, of: usize) -> Option<String> {
    (taken < of).then(|| format!("The newest {taken} of {of} games"))
}

impl Report {
    /// "30 games: 14 won, 2 drawn, 14 lost. 71% accuracy."
    pub fn results_in_words(&self) -> String {
        let Tally { games, wins, draws, losses, accuracy, .. } = self.tally(Group::All);
        let accuracy = accuracy.map(|it| format!(" {it:.0}% accuracy.")).unwrap_or_default();
        format!("{}: {wins} won, {draws} drawn, {losses} lost.{accuracy}", counted(games, "game"))
    }

    /// What costs most and what is a weakness, or why that cannot be said.
    pub fn findings(&self) -> Vec<String> {
        if self.games() < FEWEST_GAMES {
            return vec![format!("Too few games to name a habit: that takes {FEWEST_GAMES}.")];
        }
        let Some(costliest) = self.costliest() else {
            return vec!["There is no mistake in these games.".to_owned()];
        };
        let named = |habit: Habit| habit.title().to_lowercase();
        let (with, of) = self.games_with(costliest, usize::MAX);
        let rating = self.rating().map(|it| (it + 25) / 50 * 50);
        vec![
            format!("Costs most: {}, in {with} of {of} games.", named(costliest)),
            match (rating, self.weakness()) {
                (Some(rating), Some(habit)) => {
                    format!(
                        "Beside other players near {rating}, a clear weakness: {}.",
                        named(habit)
                    )
                }
                (Some(rating), None) => {
                    format!("Beside other players near {rating}, no habit is a clear weakness.")
                }
                (None, _) => "To compare with others, give your rating in the settings.".to_owned(),
            },
        ]
    }

    /// "4 of 15, 1 on time".
    pub fn thrown_away_in_words(&self) -> Option<String> {
        let won = Some(self.won_positions()).filter(|it| it.games > 0)?;
        let on_time = (won.lost_on_time > 0).then(|| format!(", {} on time", won.lost_on_time));
        Some(format!("{} of {}{}", won.thrown_away, won.games, on_time.unwrap_or_default()))
    }

    /// Nothing, if the games say nothing of the clock.
    pub fn clock_in_words(&self) -> Option<String> {
        let [short, ample] = [TimeLeft::UnderAFifth, TimeLeft::HalfOrMore]
            .map(|time| self.tally(Group::TimeLeft(time)));
        let lost = format!("{} lost on time", self.lost_on_time());
        if short.moves >= FEWEST_MOVES {
            let (short, ample) = (short.per_100(), ample.per_100());
            Some(format!("{lost}; {short:.0}% mistakes when short, else {ample:.0}%"))
        } else if ample.moves > 0 {
            Some(format!("{lost}; short of time in {}", counted(short.games, "game")))
        } else {
            (self.lost_on_time() > 0).then_some(lost)
        }
    }
}
