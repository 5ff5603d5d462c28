//! Finding opening moves that lose.

use arbiter::{bot::Situation, engine::Move};

use super::{Repertoire, coverage::followed_by};
use crate::coach::{
    analyst::{Analyst, GLANCE},
    chances::{Grade, winning},
    searcher::SearchError,
    sentence::numbered,
    verdict::{LONG_LOOK, Verdict, judge, lost, search_both},
};

/// With more winning chances than this left, a move only misses something.
const LOSING: f32 = 42.0;

pub struct LosingMove {
    /// With that move last.
    pub line: Situation,
    pub verdict: Verdict,
}

impl LosingMove {
    pub fn moves(&self) -> String {
        numbered(self.line.start(), self.line.moves())
    }

    pub fn in_words(&self) -> String {
        format!("{}: {}. {}", self.moves(), self.verdict.quality.name(), self.verdict.whole().text)
    }
}

/// The verdict on a move, if it has at least this grade. A short search clears most moves.
pub fn fault(
    analyst: &mut Analyst,
    situation: &Situation,
    mv: Move,
    least: Grade,
) -> Result<Option<Verdict>, SearchError> {
    let (best, played) = search_both(analyst, situation, mv, GLANCE)?;
    if lost(&best, &played) < 0.6 * Grade::range(Some(least)).0 {
        return Ok(None);
    }
    let verdict = judge(analyst, situation, mv, LONG_LOOK)?;
    Ok(Some(verdict).filter(|it| it.quality.grade() >= Some(least)))
}

impl Repertoire {
    /// The person's, in the order of the file. `progress` hears how much is done, from 0 to 1.
    pub fn losing_moves(
        &self,
        analyst: &mut Analyst,
        progress: &dyn Fn(f32),
    ) -> Result<Vec<LosingMove>, SearchError> {
        let mut found = Vec::new();
        for (at, entry) in self.entries.iter().enumerate().filter(|it| self.is_question(it.0)) {
            progress(at as f32 / self.entries.len() as f32);
            let situation = Situation::of(&self.games[entry.first.game], entry.first.node);
            for mv in entry.moves.iter().map(|it| it.mv) {
                let verdict = fault(analyst, &situation, mv, Grade::Mistake)?;
                let verdict = verdict.filter(|it| winning(it.played.score) < LOSING);
                found.extend(
                    verdict
                        .map(|verdict| LosingMove { line: followed_by(&situation, mv), verdict }),
                );
            }
        }
        Ok(found)
    }
}
