//! The review that a report needs: one side's moves, with reasons for its mistakes alone.
//!
//! Every position gets a very short search. A move is searched again, and longer, only for as long
//! as it still looks like a mistake. One table serves the whole game.

use std::{iter, ops::Range};

use arbiter::{
    bot::{Line, Situation},
    engine::{Color, Move, Position},
    game::{Game, NodeId},
};

use super::{
    Judged, Review,
    study::{is_drawn, look, shown},
};
use crate::coach::{
    analyst::{Analyst, preceded_by, without_first},
    chances::{Grade, winning},
    danger::officers,
    reason::Reason,
    searcher::SearchError,
    verdict::{self, Quality},
};

const FIRST_LOOK: u64 = 4_000;
/// With two pieces or fewer beside the kings and pawns, a win or a draw shows only far ahead.
const FIRST_LOOK_IN_ENDING: u64 = 16_000;
/// A move that keeps such chances cannot have lost much, so its position needs only a rough score.
const DECIDED: f32 = 93.0;
const ROUGH_LOOK: u64 = 500;
/// A move whose loss seems to be in such a range is searched with so much effort, step after step.
/// A blunder that outlasts the first step hardly ever turns out to be sound.
const CLOSER_LOOKS: [(Range<f32>, u64); 2] = [(4.0..f32::MAX, 12_000), (8.0..22.0, 45_000)];
/// The most effort for each search that tests a reason.
const PROOF: u64 = 6_000;

/// The other side's moves get a score and no grade.
pub fn quick_review(
    game: &Game,
    side: Color,
    analyst: &mut Analyst,
) -> Result<Review, SearchError> {
    analyst.searcher.new_game();
    let nodes = Vec::from_iter(iter::once(NodeId::START).chain(game.main_line()));
    let mut moves = Vec::new();
    // Backwards, so that each search finds in the table what came of the move played.
    let mut next = look(analyst, game, game.main_end(), FIRST_LOOK)?;
    for pair in nodes.windows(2).rev() {
        let (from, to) = (pair[0], pair[1]);
        let mover = game[from].position().turn();
        let mut best = look(analyst, game, from, first_look(game[from].position(), side, &next))?;
        let (mut lost, mut reason) = (0.0, None);
        if let Some(mv) = game[to].last_move().filter(|_| mover == side) {
            let (situation, mut played) = (Situation::of(game, from), preceded_by(mv, next));
            for (range, effort) in CLOSER_LOOKS {
                if range.contains(&verdict::lost(&best, &played)) {
                    (best, played) = both(analyst, game, &situation, (mv, to), effort)?;
                }
            }
            (lost, next) = (verdict::lost(&best, &played), without_first(&played));
            if Grade::of(lost) >= Some(Grade::Mistake) {
                reason = Some(why(analyst, &situation, best.clone(), played)?);
            }
        }
        let score = if mover == Color::Black { next.score } else { -next.score };
        moves.push(Judged {
            node: to,
            mover,
            chances: winning(score),
            score,
            lost,
            quality: Grade::of(lost).map_or(Quality::Good, Quality::Bad),
            best: if reason.is_some() { shown(&best) } else { Vec::new() },
            reason,
            findable: None,
        });
        next = best;
    }
    moves.reverse();
    let is_white_first = game[NodeId::START].position().turn() == Color::White;
    let start = if is_white_first { next.score } else { -next.score };
    let is_start_needed = moves.first().is_some_and(|first| first.grade().is_some());
    Ok(Review::new(game, is_start_needed.then_some(start), moves))
}

/// The effort for a position, given the line from the one after it.
fn first_look(position: &Position, side: Color, next: &Line) -> u64 {
    let chances = winning(if position.turn() == side { -next.score } else { next.score });
    match Color::ALL.into_iter().map(|side| officers(position, side).len()).sum() {
        _ if chances >= DECIDED => ROUGH_LOOK,
        ..=2_usize => FIRST_LOOK_IN_ENDING,
        _ => FIRST_LOOK,
    }
}

/// Adds reasons to one side's mistakes in another program's review, whose grades stand.
pub fn explain_mistakes(
    review: &mut Review,
    game: &Game,
    side: Color,
    analyst: &mut Analyst,
) -> Result<(), SearchError> {
    analyst.searcher.new_game();
    let [.., (_, effort)] = CLOSER_LOOKS;
    for judged in review.moves.iter_mut().filter(|it| it.mover == side && it.is_mistake()) {
        let node = &game[judged.node];
        let Some((from, mv)) = node.parent().zip(node.last_move()) else { continue };
        let situation = Situation::of(game, from);
        let (best, played) = both(analyst, game, &situation, (mv, judged.node), effort)?;
        if Grade::of(verdict::lost(&best, &played)).is_some() {
            judged.best = shown(&best);
            judged.reason = Some(why(analyst, &situation, best, played)?);
        }
    }
    Ok(())
}

/// The best line, and that of the move which leads to a node.
fn both(
    analyst: &mut Analyst,
    game: &Game,
    situation: &Situation,
    (mv, to): (Move, NodeId),
    effort: u64,
) -> Result<(Line, Line), SearchError> {
    if is_drawn(game, to) {
        let played = preceded_by(mv, look(analyst, game, to, effort)?);
        return Ok((analyst.line(situation, effort)?, played));
    }
    verdict::search_both(analyst, situation, mv, effort)
}

fn why(
    analyst: &mut Analyst,
    situation: &Situation,
    best: Line,
    played: Line,
) -> Result<Reason, SearchError> {
    let mut brief = Analyst { searcher: analyst.searcher, most_effort: PROOF, ..*analyst };
    Ok(verdict::explain(&mut brief, situation, best, played, PROOF)?.whole())
}
