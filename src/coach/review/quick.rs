//! The review that a report needs: one side's moves, with reasons for its mistakes alone.
//!
//! Every position gets a very short search. A move is searched again, and longer, only for as long
//! as it still looks like a mistake. One table serves the whole game.

use std::iter;

use arbiter::{
    bot::{Line, Situation},
    engine::{Color, Move},
    game::{Game, NodeId},
};

use super::{
    Judged, Review,
    study::{is_drawn, look, shown},
};
use crate::coach::{
    analyst::{Analyst, preceded_by, without_first},
    chances::{Grade, winning},
    reason::Reason,
    searcher::SearchError,
    verdict::{self, Quality},
};

const FIRST_LOOK: u64 = 2_000;
/// A move that seems to lose so many points is searched with so much effort, step after step.
const CLOSER_LOOKS: [(f32, u64); 2] = [(5.0, 10_000), (8.0, 50_000)];
/// The most effort for each search that tests a reason.
const PROOF: u64 = 8_000;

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
        let mut best = look(analyst, game, from, FIRST_LOOK)?;
        let (mut lost, mut reason) = (0.0, None);
        if let Some(mv) = game[to].last_move().filter(|_| mover == side) {
            let (situation, mut played) = (Situation::of(game, from), preceded_by(mv, next));
            for (least, effort) in CLOSER_LOOKS {
                if verdict::lost(&best, &played) >= least {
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
        });
        next = best;
    }
    moves.reverse();
    let is_white_first = game[NodeId::START].position().turn() == Color::White;
    let start = if is_white_first { next.score } else { -next.score };
    let is_start_needed = moves.first().is_some_and(|first| first.grade().is_some());
    Ok(Review::new(game, is_start_needed.then_some(start), moves))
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
