//! A report in words, for the command and the screen alike.

use super::{Division, Example, Habit, Report, Tally};
use crate::{coach::sentence::capitalized, counted::counted};

/// A group with fewer moves says too little to be called a strength or a weakness.
const FEWEST_MOVES: usize = 40;

impl Division {
    pub const ALL: [Division; 4] =
        [Division::Phase, Division::Color, Division::Opening, Division::TimeLeft];

    pub fn title(self) -> &'static str {
        match self {
            Division::Phase => "By phase",
            Division::Color => "By colour",
            Division::Opening => "By opening",
            Division::TimeLeft => "By time left",
        }
    }
}

impl Tally {
    /// "71% accuracy in 240 moves, 9 mistakes, 4 blunders".
    pub fn in_words(&self) -> String {
        let [moves, mistakes, blunders] =
            [(self.moves(), "move"), (self.mistakes, "mistake"), (self.blunders, "blunder")]
                .map(|(count, noun)| counted(count, noun));
        format!(
            "{:.0}% accuracy in {moves}, {mistakes}, {blunders}",
            self.accuracy().unwrap_or(0.0)
        )
    }
}

impl Habit<'_> {
    /// "Fork, missed: 4 times".
    pub fn in_words(&self) -> String {
        let sense = if self.is_missed { ", missed" } else { "" };
        format!(
            "{}{sense}: {}",
            capitalized(self.theme.name()),
            counted(self.examples.len(), "time")
        )
    }
}

impl Example {
    pub fn in_words(&self) -> String {
        format!("Game {}, {}: {}", self.number, self.name(), self.message)
    }
}

impl Report {
    /// The few sentences that sum it up.
    pub fn summary(&self) -> Vec<String> {
        let [won, drawn, lost] = self.results;
        let mut lines = vec![format!(
            "{}: {won} won, {drawn} drawn, {lost} lost. {}.",
            counted(self.games, "game"),
            self.all.in_words()
        )];
        let mut phases = self.groups(Division::Phase);
        phases.retain(|(_, tally)| tally.moves() >= FEWEST_MOVES);
        let accuracy = |tally: &Tally| tally.accuracy().unwrap_or(0.0);
        let order = |one: &&(_, &Tally), other: &&(_, &Tally)| {
            accuracy(one.1).total_cmp(&accuracy(other.1))
        };
        if phases.len() > 1
            && let Some((weakest, _)) = phases.iter().min_by(order)
            && let Some((strongest, _)) = phases.iter().max_by(order)
        {
            lines.push(format!("Most accurate in the {strongest}, and least in the {weakest}."));
        }
        if let Some(habit) = self.habits().first().filter(|it| it.examples.len() > 1) {
            lines.push(format!("To work on first. {}.", habit.in_words()));
        }
        lines
    }
}
