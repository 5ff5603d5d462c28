//! Gathers an engine's `info` lines into a report.

use std::{collections::BTreeMap, time::Duration};

use super::text::read_move;
use crate::{
    bot::{Limits, Line, Report, Score},
    engine::{Move, Position},
};

/// Keeps any score in centipawns below a mate.
const LARGEST_SCORE: i32 = 50_000;

pub(super) struct SearchInfo<'a> {
    position: &'a Position,
    wanted: usize,
    /// By their `multipv` number.
    lines: BTreeMap<usize, Line>,
    /// The depth of the first line, and the deepest that the engine has begun.
    depth: u8,
    begun: u64,
    nodes: u64,
}

impl<'a> SearchInfo<'a> {
    pub fn new(position: &'a Position, wanted: usize) -> SearchInfo<'a> {
        SearchInfo { position, wanted, lines: BTreeMap::new(), depth: 0, begun: 0, nodes: 0 }
    }

    /// Reads the words after `info`, and says whether they completed a set of lines.
    pub fn read(&mut self, words: &[&str]) -> bool {
        let words = words.split(|&word| word == "string").next().unwrap_or_default();
        let after = |key| Some(&words[words.iter().position(|&word| word == key)? + 1..]);
        let number = |key| after(key)?.first()?.parse::<u64>().ok();
        self.nodes = self.nodes.max(number("nodes").unwrap_or(0));
        self.begun = self.begun.max(number("depth").unwrap_or(0));

        let rank = number("multipv").map_or(1, |rank| rank.max(1) as usize);
        let is_bound = after("lowerbound").or(after("upperbound")).is_some();
        let Some(score) = after("score").and_then(score) else { return false };
        if is_bound || rank > self.wanted {
            return false;
        }
        let moves = self.legal_prefix(after("pv").unwrap_or_default());
        if moves.is_empty() {
            return false;
        }
        if rank == 1 {
            self.depth = number("depth").unwrap_or(self.begun).try_into().unwrap_or(u8::MAX);
        }
        self.lines.insert(rank, Line { score, moves });
        rank == self.wanted
    }

    fn legal_prefix(&self, words: &[&str]) -> Vec<Move> {
        let mut position = *self.position;
        let play = |word: &&str| {
            let mv = read_move(&position, word).ok()?;
            position = position.play(mv).ok()?;
            Some(mv)
        };
        words.iter().map_while(play).collect()
    }

    /// Grows for as long as the engine is really searching.
    pub fn progress(&self) -> (u64, u64) {
        (self.begun, self.nodes)
    }

    /// Whether the engine has gone past a limit, as some do.
    pub fn exceed(&self, limits: &Limits) -> bool {
        let is_mate_within = |most: u32| {
            matches!(self.lines.get(&1), Some(&Line { score: Score::Mate(moves @ 1..), .. })
                if moves.unsigned_abs() <= most)
        };
        limits.nodes.is_some_and(|nodes| self.nodes >= nodes.max(1))
            || limits.depth.is_some_and(|depth| self.begun > depth.max(1).into())
            || limits.mate.is_some_and(is_mate_within)
    }

    pub fn report(&self, time: Duration) -> Report {
        let mut lines: Vec<Line> = Vec::new();
        // In the middle of an iteration, a move may stand at its new rank and at its old one.
        for line in self.lines.values() {
            if lines.iter().all(|earlier| earlier.moves[0] != line.moves[0]) {
                lines.push(line.clone());
            }
        }
        Report { lines, depth: self.depth, nodes: self.nodes, time }
    }

    /// A move that no line began with takes the best score, or a level one if there was none.
    pub fn conclude(&self, best: Move, time: Duration) -> Report {
        let mut report = self.report(time);
        let line = match report.lines.iter().position(|line| line.moves[0] == best) {
            Some(index) => report.lines.remove(index),
            None => {
                Line { score: report.score().unwrap_or(Score::Centipawns(0)), moves: vec![best] }
            }
        };
        report.lines.insert(0, line);
        report.lines.truncate(self.wanted);
        report
    }
}

fn score(words: &[&str]) -> Option<Score> {
    let value = words.get(1)?.parse::<i32>().ok()?.clamp(-LARGEST_SCORE, LARGEST_SCORE);
    match words[0] {
        "cp" => Some(Score::Centipawns(value)),
        "mate" => Some(Score::Mate(value)),
        _ => None,
    }
}
