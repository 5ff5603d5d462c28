//! One move judged: how much it loses, and why; or what it is good for.

mod draws;
mod mistake;
pub mod purpose;
mod telling;
#[cfg(test)]
mod tests;

use arbiter::{
    bot::{Line, Score, Situation},
    engine::Move,
};

use super::{
    analyst::{Analyst, GLANCE},
    chances::{Grade, winning},
    reason::Reason,
    searcher::SearchError,
    sentence::Sentence,
};

/// The effort for each of the two moves when a review looks closer.
pub const CLOSE_LOOK: u64 = 3 * GLANCE;
/// The same for a move that is asked about on its own.
pub const LONG_LOOK: u64 = 7 * GLANCE;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Quality {
    /// A sound sacrifice.
    Brilliant,
    /// The only move that holds, or that keeps a win.
    Great,
    Best,
    Good,
    Bad(Grade),
}

#[derive(Debug, Clone)]
pub struct Verdict {
    pub quality: Quality,
    /// In points of winning chances.
    pub lost: f32,
    /// From before the move, for the side that plays it.
    pub best: Line,
    pub played: Line,
    pub reason: Reason,
    /// Names the better move, unless the reason does.
    pub advice: Sentence,
    /// What the move allows, which can be told without giving the better move away.
    pub refutation: Option<Reason>,
}

impl Quality {
    pub fn grade(self) -> Option<Grade> {
        if let Quality::Bad(grade) = self { Some(grade) } else { None }
    }

    pub fn name(self) -> &'static str {
        match self {
            Quality::Brilliant => "Brilliant",
            Quality::Great => "Great",
            Quality::Best => "Best",
            Quality::Good => "Good",
            Quality::Bad(grade) => grade.name(),
        }
    }
}

impl Verdict {
    /// The reason, with the advice in its text.
    pub fn whole(&self) -> Reason {
        Reason { text: self.reason.text.clone().and(self.advice.clone()), ..self.reason.clone() }
    }
}

/// Searches a move and the best one, with this effort for each.
pub fn judge(
    analyst: &mut Analyst,
    situation: &Situation,
    mv: Move,
    effort: u64,
) -> Result<Verdict, SearchError> {
    let (best, played) = search_both(analyst, situation, mv, effort)?;
    explain(analyst, situation, best, played, effort / 4)
}

/// The best line, and the one that starts with a move.
pub fn search_both(
    analyst: &mut Analyst,
    situation: &Situation,
    mv: Move,
    effort: u64,
) -> Result<(Line, Line), SearchError> {
    // The move played comes first, so that the other search knows what it is worth.
    let played = analyst.line_with(situation, mv, effort)?;
    let best = analyst.line(situation, effort)?;
    let is_best =
        best.moves.first().is_none_or(|&it| it == mv) || played.score.value() > best.score.value();
    Ok(if is_best { (played.clone(), played) } else { (best, played) })
}

/// Judges a move whose line is known, as the best one is. `effort` is for each test of a good move.
pub fn explain(
    analyst: &mut Analyst,
    situation: &Situation,
    best: Line,
    played: Line,
    effort: u64,
) -> Result<Verdict, SearchError> {
    let lost = lost(&best, &played);
    let (quality, reason, advice, refutation) = match Grade::of(lost) {
        Some(grade) => {
            let found = mistake::explain(analyst, situation, &best, &played)?;
            (Quality::Bad(grade), found.reason, found.advice, found.refutation)
        }
        None => {
            let (quality, mut reason) =
                purpose::praise(analyst, situation, &best, &played, effort)?;
            if let Some(draw) = draws::by_claim(situation, &played).filter(|it| it.line.is_empty())
            {
                reason = draw;
            }
            let mut advice = Sentence::default();
            if is_far_slower(&best, &played)
                && let Some(win) = analyst.win(situation, &best, situation.position())?
            {
                advice = telling::stronger(&win);
                let stronger = telling::missed(&win, None);
                reason.include(&stronger);
                reason.claims.extend(stronger.claims);
            }
            (quality, reason, advice, None)
        }
    };
    Ok(Verdict { quality, lost, best, played, reason, advice, refutation })
}

pub fn lost(best: &Line, played: &Line) -> f32 {
    if best.moves.first() == played.moves.first() {
        0.0
    } else {
        (winning(best.score) - winning(played.score)).max(0.0)
    }
}

/// In a game that is decided, a move may miss a lot and lose no chances.
fn is_far_slower(best: &Line, played: &Line) -> bool {
    match (best.score, played.score) {
        _ if best.moves.first() == played.moves.first() => false,
        (Score::Mate(quick @ 1..), Score::Mate(slow @ 1..)) => quick < slow,
        (best, played) => best.value() - played.value() >= 200,
    }
}
