//! Choosing the opening that a sparring partner plays, and summing it up afterwards.

use std::collections::HashMap;

use arbiter::{
    bot::Situation,
    engine::{Color, Move, Position},
};
use fastrand::Rng;

use super::{
    Cards, MoveName, PlayerTree, Repertoire,
    coverage::{MOST_PLIES, Odds},
};
use crate::{
    coach::{
        analyst::Analyst,
        chances::winning,
        plans::explain,
        searcher::SearchError,
        sentence::{Voice, capitalized},
        verdict::CLOSE_LOOK,
    },
    training::schedule::Day,
};

/// What a line with nothing due weighs, beside one for each move that is due.
const NOT_DUE: f32 = 0.25;
/// Even the rarest reply in a repertoire is met now and then.
const LEAST_CHANCE: f32 = 0.02;

pub struct Sparring {
    pub start: Position,
    /// The person's.
    pub side: Color,
    /// The other side's move in each position that it knows, by the position's key.
    pub replies: HashMap<u64, Move>,
}

fn drawn<T>(choices: Vec<(T, f32)>, rng: &mut Rng) -> Option<T> {
    // The least of waiting times with these rates is a fair draw.
    let waits = choices.into_iter().map(|(it, weight)| (it, -(1.0 - rng.f32()).ln() / weight));
    waits.min_by(|one, other| one.1.total_cmp(&other.1)).map(|it| it.0)
}

impl Sparring {
    /// Against a player's own choices, each as often as they make it.
    pub fn against(player: &PlayerTree, side: Color, rng: &mut Rng) -> Sparring {
        let theirs = player.reached.iter().filter(|it| it.side != side && it.is_own_turn());
        let replies = theirs.filter_map(|it| {
            let moves = it.moves.iter().map(|&(mv, games)| (mv, games as f32));
            Some((it.position.key(), drawn(moves.collect(), rng)?))
        });
        Sparring { start: Position::start(), side, replies: replies.collect() }
    }
}

struct Chooser<'a> {
    repertoire: &'a Repertoire,
    cards: &'a Cards,
    today: Day,
    odds: Odds,
    rng: &'a mut Rng,
    /// For each entry that has been seen, how many due moves may be expected from there on.
    due: HashMap<usize, f32>,
    replies: HashMap<(Color, u64), Move>,
}

impl Chooser<'_> {
    /// Draws the other side's moves from an entry on.
    fn visit(&mut self, at: usize, plies: usize) -> f32 {
        if let Some(&known) = self.due.get(&at) {
            return known;
        }
        self.due.insert(at, 0.0);
        let repertoire = self.repertoire;
        let (entry, position) = (&repertoire.entries[at], repertoire.position(at));
        let moves = entry.moves.iter().filter(|_| plies < MOST_PLIES);
        let below = Vec::from_iter(moves.map(|it| (it.mv, self.visit(it.to, plies + 1))));
        let due = if repertoire.is_own_turn(at) {
            let card = |mv| self.cards.get(&MoveName::new(position, mv), self.today);
            let is_known = below.iter().any(|it| card(it.0).is_some_and(|it| it.due > self.today));
            let most = below.iter().map(|it| it.1).fold(0.0, f32::max);
            most + f32::from(u8::from(!is_known && !below.is_empty()))
        } else {
            let situation = Situation::of(&repertoire.games[entry.first.game], entry.first.node);
            let chance = |it: &(Move, f32)| self.odds.of_move(&situation, it.0).max(LEAST_CHANCE);
            let chances = Vec::from_iter(below.iter().map(chance));
            let weighed = || below.iter().zip(&chances);
            let weights = weighed().map(|(&(mv, due), chance)| (mv, chance * (NOT_DUE + due)));
            let reply = drawn(weights.collect(), self.rng);
            self.replies.extend(reply.map(|mv| ((entry.side, position.key()), mv)));
            let all = chances.iter().sum::<f32>().max(LEAST_CHANCE);
            weighed().map(|(it, chance)| it.1 * chance / all).sum()
        };
        self.due.insert(at, due);
        due
    }
}

impl Repertoire {
    /// A line is chosen by how likely and how due it is. Nothing if there is no line.
    pub fn sparring(
        &self,
        cards: &Cards,
        today: Day,
        rating: u16,
        rng: &mut Rng,
    ) -> Option<Sparring> {
        let (odds, (due, replies)) = (Odds::new(rating), Default::default());
        let mut chooser = Chooser { repertoire: self, cards, today, odds, rng, due, replies };
        let is_start =
            |&at: &usize| self.entries[at].from.is_none() && !self.entries[at].moves.is_empty();
        let starts = (0..self.entries.len()).filter(is_start);
        let starts = Vec::from_iter(starts.map(|at| (at, NOT_DUE + chooser.visit(at, 0))));
        let at = drawn(starts, chooser.rng)?;
        let side = self.entries[at].side;
        let replies =
            chooser.replies.into_iter().filter(|it| it.0.0 == side).map(|it| (it.0.1, it.1));
        Some(Sparring { start: *self.position(at), side, replies: replies.collect() })
    }
}

/// How the person stood where their lines ended, and what to aim for there.
pub fn afterword(
    analyst: &mut Analyst,
    situation: &Situation,
    side: Color,
    voice: Voice,
) -> Result<String, SearchError> {
    let chances = winning(analyst.line(situation, CLOSE_LOOK)?.score);
    let chances = if situation.position().turn() == side { chances } else { 100.0 - chances };
    let standing = match chances {
        ..25.0 => "much worse",
        ..38.0 => "worse",
        ..45.0 => "a little worse",
        ..55.0 => "level",
        ..62.0 => "a little better",
        ..75.0 => "better",
        _ => "much better",
    };
    let found = explain(analyst, situation)?;
    let structure =
        found.structure.map(|it| format!("{}. ", capitalized(&it.name))).unwrap_or_default();
    let plan = found.plans.iter().find(|it| it.side == side);
    let plan = plan.map(|it| format!("Your plan: {}", it.message(voice))).unwrap_or_default();
    Ok(format!("You stood {standing}. {structure}{plan}").trim_end().to_owned())
}
