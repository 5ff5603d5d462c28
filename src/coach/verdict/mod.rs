//! One move judged: how much it loses, and why; or what it is good for.

pub mod draws;
pub mod giveaway;
pub mod looks;
mod mistake;
pub mod purpose;
#[cfg(test)]
mod rated_tests;
mod squares;
mod telling;
#[cfg(test)]
mod tests;

use std::sync::atomic::AtomicBool;

use arbiter::{
    bot::{Line, Score, Situation},
    engine::Move,
    game::Game,
};

use super::{
    analyst::{Analyst, GLANCE},
    chances::{Grade, winning},
    findable::Choices,
    glance::glance,
    reason::Reason,
    searcher::{SearchError, Searcher},
    sentence::{Sentence, named, sentence},
};
use looks::Compared;

/// The effort for the best move, once a move is in question.
pub const CLOSE_LOOK: u64 = 3 * GLANCE;
/// The most effort for a move whose grade stays in doubt.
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
    /// From before the move, for the side that plays it. For a bad move it may be one that is about as
    /// good as the best, and easier to find.
    pub best: Line,
    pub played: Line,
    pub reason: Reason,
    /// Names the better move, unless the reason does.
    pub advice: Sentence,
    /// What the move allows, which can be told without giving the better move away.
    pub refutation: Option<Reason>,
    /// The chance that a player of the given rating avoids a mistake here.
    pub findable: Option<f32>,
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

/// Searches a move and the best one, with at most this effort for each.
pub fn judge(
    analyst: &mut Analyst,
    situation: &Situation,
    mv: Move,
    effort: u64,
) -> Result<Verdict, SearchError> {
    let compared = looks::compare_at_length(analyst, situation, mv, effort)?;
    explain_for(analyst, situation, compared, None, effort / 4)
}

/// The same for a player, whose rating changes the words and never the grade.
pub fn judge_for(
    analyst: &mut Analyst,
    situation: &Situation,
    mv: Move,
    rating: Option<u16>,
) -> Result<Verdict, SearchError> {
    if rating.is_none() {
        return judge(analyst, situation, mv, LONG_LOOK);
    }
    let choices = glance(analyst, situation, rating)?.choices;
    let compared = looks::compare_at_length(analyst, situation, mv, LONG_LOOK)?;
    explain_for(analyst, situation, compared, choices.as_ref(), LONG_LOOK / 4)
}

/// [`judge_for`] with the built-in engine, in a game's current position.
pub fn judge_in(
    game: &Game,
    mv: Move,
    rating: Option<u16>,
    stop: &AtomicBool,
) -> Result<Verdict, SearchError> {
    let (mut searcher, situation) =
        (Searcher::for_the_coach(), Situation::of(game, game.current()));
    judge_for(&mut Analyst::new(&mut searcher, stop), &situation, mv, rating)
}

/// [`explain`], for a player who makes such choices.
pub fn explain_for(
    analyst: &mut Analyst,
    situation: &Situation,
    Compared { best, played, lost: loss, first_best }: Compared,
    choices: Option<&Choices>,
    effort: u64,
) -> Result<Verdict, SearchError> {
    let Some(choices) = choices else {
        return explain_loss(analyst, situation, best, played, loss, effort);
    };
    let easier = match Grade::of(loss) {
        Some(_) => looks::easier_line(analyst, situation, &first_best, choices)?,
        None => None,
    };
    let mut verdict = match easier.filter(|it| Grade::of(lost(it, &played)).is_some()) {
        Some(easier) => {
            let mut verdict = explain_loss(analyst, situation, easier, played, loss, effort)?;
            let harder = named(situation.position(), best.moves[0]);
            verdict.advice = verdict.advice.and(as_good(harder));
            verdict
        }
        None => explain_loss(analyst, situation, best, played, loss, effort)?,
    };
    verdict.advice = verdict.advice.and(choices.remark(verdict.quality.grade()));
    Ok(Verdict { findable: Some(choices.findable), ..verdict })
}

/// Names the engine's choice, after another move has been advised.
pub fn as_good(best: Sentence) -> Sentence {
    sentence!["The engine's choice, ", best, ", is about as good."]
}

/// The best line, and the one that starts with a move, using what the table already holds.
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
    explain_loss(analyst, situation, best, played, lost, effort)
}

fn explain_loss(
    analyst: &mut Analyst,
    situation: &Situation,
    best: Line,
    played: Line,
    lost: f32,
    effort: u64,
) -> Result<Verdict, SearchError> {
    let (before, grade) = (situation.position(), Grade::of(lost));
    let given_away = match grade {
        None | Some(Grade::Inaccuracy) => giveaway::avoidable(analyst, situation, &best, &played)?,
        Some(_) => None,
    };
    let (quality, mut reason, advice, mut refutation) = match (given_away, grade) {
        (Some(reason), _) => {
            let advice = sentence!["Better was ", named(before, best.moves[0]), "."];
            (Quality::Bad(Grade::Inaccuracy), reason.clone(), advice, Some(reason))
        }
        (None, Some(grade)) => {
            let found = mistake::explain(analyst, situation, &best, &played)?;
            (Quality::Bad(grade), found.reason, found.advice, found.refutation)
        }
        (None, None) => {
            let (quality, mut reason) =
                purpose::praise(analyst, situation, &best, &played, effort)?;
            if let Some(draw) = draws::by_claim(situation, &played).filter(|it| it.line.is_empty())
            {
                reason = draw;
            }
            reason = giveaway::unavoidable(analyst, situation, &best, &played)?.unwrap_or(reason);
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
    for reason in [&mut reason].into_iter().chain(&mut refutation) {
        squares::keep_few(reason, before);
    }
    Ok(Verdict { quality, lost, best, played, reason, advice, refutation, findable: None })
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
