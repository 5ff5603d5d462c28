//! Filling a repertoire in: with moves that Arbiter chooses, or with those that the person plays.

use std::{collections::HashSet, slice};

use arbiter::{
    bot::{Line, Situation},
    engine::{Color, Move, Position},
};

use super::{
    Edit, PlayerTree, Repertoire,
    candidates::purpose_of,
    check::{LosingMove, fault},
    coverage::{Odds, Unanswered, followed_by},
};
use crate::coach::{
    analyst::{Analyst, GLANCE},
    chances::Grade,
    searcher::SearchError,
    verdict::{CLOSE_LOOK, lost},
};

/// What an answer is worth after so many of the other side's moves. An early surprise hurts most.
const WORTH: [f32; 5] = [4.0, 4.0, 2.0, 1.0, 0.25];
/// A move of the person's is theirs once they have played it so often.
const HABIT: usize = 2;

/// A repertoire that grows, and the edits that made it.
pub struct Draft<'a> {
    pub repertoire: Repertoire,
    pub edits: Vec<Edit>,
    analyst: Analyst<'a>,
    side: Color,
    odds: Odds,
}

impl<'a> Draft<'a> {
    pub fn new(
        repertoire: &Repertoire,
        side: Color,
        rating: u16,
        analyst: Analyst<'a>,
    ) -> Draft<'a> {
        let repertoire = repertoire.edited(&[]).repertoire;
        Draft { repertoire, edits: Vec::new(), analyst, side, odds: Odds::new(rating) }
    }

    /// Adds the person's moves of a line, whatever they are worth.
    pub fn add_line(&mut self, line: &Situation) -> Result<(), SearchError> {
        let mut at = Situation::new(*line.start());
        for &mv in line.moves() {
            if at.position().turn() == self.side {
                self.add_move(&at, mv)?;
            }
            at = followed_by(&at, mv);
        }
        Ok(())
    }

    /// Answers up to so many of the likeliest positions that follow `start`.
    pub fn fill(
        &mut self,
        start: &Situation,
        count: usize,
        progress: &dyn Fn(f32),
    ) -> Result<(), SearchError> {
        let worth = |it: &Unanswered| it.reach * WORTH[it.replies.min(WORTH.len() - 1)];
        for done in 0..count {
            progress(done as f32 / count as f32);
            let open = self.repertoire.coverage(self.side, start, &mut self.odds).unanswered;
            let Some(next) = open.into_iter().max_by(|a, b| worth(a).total_cmp(&worth(b))) else {
                break;
            };
            let line = self.choose(&next.situation)?;
            self.add(&next.situation, &line)?;
        }
        Ok(())
    }

    /// Takes up to so many of the moves that the person usually plays. One that is not sound is left
    /// unanswered.
    pub fn fill_from_games(
        &mut self,
        games: &PlayerTree,
        count: usize,
        progress: &dyn Fn(f32),
    ) -> Result<(), SearchError> {
        let (side, start, mut tried) =
            (self.side, Situation::new(Position::start()), HashSet::new());
        while tried.len() < count {
            progress(tried.len() as f32 / count as f32);
            let usual = |it: Unanswered| {
                let &(mv, times) = games.moves(side, it.situation.position()).first()?;
                (times >= HABIT && tried.insert(it.situation.position().key()))
                    .then_some((it.situation, mv))
            };
            let open = self.repertoire.coverage(side, &start, &mut self.odds).unanswered;
            let Some((situation, mv)) = open.into_iter().find_map(usual) else { break };
            if fault(&mut self.analyst, &situation, mv, Grade::Mistake)?.is_none() {
                self.add_move(&situation, mv)?;
            }
        }
        Ok(())
    }

    pub fn losing_moves(&mut self) -> Result<Vec<LosingMove>, SearchError> {
        self.repertoire.losing_moves(&mut self.analyst, &|_| {})
    }

    /// The share of the other side's next moves that has an answer.
    pub fn covered(&mut self, start: &Situation) -> f32 {
        self.repertoire.coverage(self.side, start, &mut self.odds).share
    }

    /// The first candidate that a closer look finds sound, or else the best move.
    fn choose(&mut self, situation: &Situation) -> Result<Line, SearchError> {
        let analyst = &mut self.analyst;
        let candidates = self.repertoire.candidates(analyst, situation, &[], &mut self.odds)?;
        let best = analyst.line(situation, CLOSE_LOOK)?;
        for candidate in candidates.iter().filter(|it| it.is_sound()) {
            if best.moves.first() == Some(&candidate.mv) {
                break;
            }
            let line = analyst.line_with(situation, candidate.mv, CLOSE_LOOK)?;
            // Another engine may see it a little worse.
            if candidate.is_sound_at(lost(&best, &line) + 1.75) {
                return Ok(line);
            }
        }
        Ok(best)
    }

    fn add_move(&mut self, situation: &Situation, mv: Move) -> Result<(), SearchError> {
        let line = self.analyst.line_with(situation, mv, GLANCE)?;
        self.add(situation, &line)
    }

    fn add(&mut self, situation: &Situation, line: &Line) -> Result<(), SearchError> {
        let mv = *line.moves.first().ok_or(SearchError::NoLine)?;
        let comment = purpose_of(&mut self.analyst, situation, line)?.to_string();
        let edit = Edit::add_line(self.side, &followed_by(situation, mv), comment);
        self.repertoire = self.repertoire.edited(slice::from_ref(&edit)).repertoire;
        self.edits.push(edit);
        Ok(())
    }
}
