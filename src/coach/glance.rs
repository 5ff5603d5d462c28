//! The first, short look at a position, which knows nothing of the move that was played there.

use arbiter::bot::{Line, Situation};

use super::{
    analyst::{Analyst, GLANCE},
    chances::winning,
    findable::Choices,
    searcher::{SearchError, Searcher},
};

/// Enough to see that a game is decided, and what is left of it.
const ROUGH_LOOK: u64 = 7_000;
/// It goes on from the rough look's table.
const SECOND_LOOK: u64 = 22_000;
/// With such winning chances for either side, no move changes the result.
const DECIDED: f32 = 96.0;

pub struct Glance {
    pub best: Line,
    /// If there is a rating and a legal move.
    pub choices: Option<Choices>,
}

/// `rating` is that of the player to move.
pub fn glance(
    analyst: &mut Analyst,
    situation: &Situation,
    rating: Option<u16>,
) -> Result<Glance, SearchError> {
    analyst.searcher.forget();
    let best = best_line(analyst, situation)?;
    let choices = rating.filter(|_| !best.moves.is_empty());
    let choices = choices.map(|it| Choices::of(analyst, situation, it, &best)).transpose()?;
    Ok(Glance { best, choices })
}

fn best_line(analyst: &mut Analyst, situation: &Situation) -> Result<Line, SearchError> {
    if analyst.movetime.is_some() || matches!(analyst.searcher, Searcher::External(_)) {
        return analyst.line(situation, GLANCE);
    }
    let rough = analyst.line(situation, ROUGH_LOOK)?;
    let is_open = (100.0 - DECIDED..DECIDED).contains(&winning(rough.score));
    if is_open { analyst.line(situation, SECOND_LOOK) } else { Ok(rough) }
}
