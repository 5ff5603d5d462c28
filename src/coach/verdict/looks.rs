//! The searches behind a grade. A hint, a review and a question about one move all make the same
//! ones, from an empty table, so they name the same better move and give the same grade.

use std::ops::Range;

use arbiter::{
    bot::{Line, Score, Situation},
    engine::Move,
};

use super::{CLOSE_LOOK, LONG_LOOK, lost, search_both};
use crate::coach::{
    analyst::{Analyst, GLANCE, after},
    chances::Grade,
    findable::Choices,
    phase::Phase,
    searcher::SearchError,
};

/// A move that loses under so many points of winning chances is about as good as the best.
const AS_GOOD: f32 = 3.0;

/// A further search of both moves, made if the loss so far leaves the blame in doubt.
struct DeeperLook {
    effort: u64,
    losses: Range<f32>,
    /// Here even a large loss often vanishes a few moves further on.
    losses_in_endings: Range<f32>,
}

const DEEPER_LOOKS: [DeeperLook; 2] = [
    DeeperLook { effort: CLOSE_LOOK, losses: 8.0..18.0, losses_in_endings: 8.0..40.0 },
    DeeperLook { effort: LONG_LOOK, losses: 0.0..0.0, losses_in_endings: 10.0..25.0 },
];

/// Two lines from one position. They are the same if the move played is the best.
pub struct Compared {
    pub best: Line,
    pub played: Line,
    /// In points of winning chances. It decides the grade.
    pub lost: f32,
    /// The best line as [`best_line`] gives it, which is all that a hint knows.
    pub first_best: Line,
}

impl Compared {
    pub fn of(best: Line, played: Line) -> Compared {
        Compared { lost: lost(&best, &played), first_best: best.clone(), best, played }
    }
}

pub fn best_line(analyst: &mut Analyst, situation: &Situation) -> Result<Line, SearchError> {
    analyst.searcher.forget();
    analyst.line(situation, CLOSE_LOOK)
}

/// No search after the first has more than `most_effort`.
pub fn compare(
    analyst: &mut Analyst,
    situation: &Situation,
    mv: Move,
    most_effort: u64,
) -> Result<Compared, SearchError> {
    let first_best = best_line(analyst, situation)?;
    let Some(&better) = first_best.moves.first().filter(|&&it| it != mv) else {
        // The rules score a move that ends the game, whatever an engine says of it.
        let is_over = after(situation, mv)?.position().legal_moves().is_empty();
        let line = if is_over { analyst.line_with(situation, mv, GLANCE)? } else { first_best };
        return Ok(Compared::of(line.clone(), line));
    };
    let mut best = first_best.clone();
    let mut played = analyst.line_with(situation, mv, GLANCE.min(most_effort))?;
    let is_ending = Phase::of(situation.position()) == Phase::Endgame;
    for DeeperLook { effort, losses, losses_in_endings } in DEEPER_LOOKS {
        let doubtful = if is_ending { losses_in_endings } else { losses };
        if effort <= most_effort && doubtful.contains(&lost(&best, &played)) {
            // The better move stays the same, and both are searched equally far.
            played = analyst.line_with(situation, mv, effort)?;
            if Grade::of(lost(&best, &played)).is_some() {
                best = analyst.line_with(situation, better, effort)?;
            }
        }
    }
    // With the table of the longer search, a shorter one may only seem to find more.
    if played.score.value() > best.score.value() && matches!(played.score, Score::Mate(1..)) {
        best = played.clone();
    }
    Ok(Compared { first_best, ..Compared::of(best, played) })
}

/// The same with longer lines for a bad move, in which its reason shows better. A review has no time
/// for those, so they change neither the grade nor the better move.
pub fn compare_at_length(
    analyst: &mut Analyst,
    situation: &Situation,
    mv: Move,
    effort: u64,
) -> Result<Compared, SearchError> {
    let compared = compare(analyst, situation, mv, effort)?;
    if Grade::of(compared.lost).is_none() || matches!(compared.played.score, Score::Mate(_)) {
        return Ok(compared);
    }
    analyst.searcher.forget();
    let (best, played) = search_both(analyst, situation, mv, effort)?;
    let agrees = best.moves.first() == compared.best.moves.first()
        && Grade::of(lost(&best, &played)).is_some();
    Ok(if agrees { Compared { best, played, ..compared } } else { compared })
}

/// The line of a move that is about as good as the best, and that this player finds far more easily.
pub fn easier_line(
    analyst: &mut Analyst,
    situation: &Situation,
    best: &Line,
    choices: &Choices,
) -> Result<Option<Line>, SearchError> {
    // A mate is worth learning, however else the game could be won.
    let hard = best.moves.first().filter(|_| !matches!(best.score, Score::Mate(_)));
    let Some(easy) = hard.and_then(|&it| choices.easier_than(it, AS_GOOD)) else { return Ok(None) };
    analyst.searcher.forget();
    let line = analyst.line_with(situation, easy, 2 * GLANCE)?;
    // In a decided game, a move may give a piece away and lose no chances.
    let is_as_good = lost(best, &line) < AS_GOOD && best.score.value() - line.score.value() < 100;
    Ok(is_as_good.then_some(line))
}
