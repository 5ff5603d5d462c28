//! Walking into mate or giving the queen away, where the game is so decided that it costs few points.

use arbiter::{
    bot::{Line, Score, Situation, exchange, worth},
    engine::{Move, Position, Role},
};

use super::telling;
use crate::coach::{
    analyst::{Analyst, Prize, after, without_first},
    chances::{Grade, winning},
    danger::material_won,
    played_line::PlayedLine,
    reason::Reason,
    searcher::SearchError,
    sentence::{named, sentence, takes, this},
    theme::Theme,
};

/// In a lost game a longer mate is coming anyway, whether or not a search sees it.
const LONGEST_MATE: i32 = 3;
/// In pawns. A queen for a rook is still a gift.
const LEAST_LOSS: i32 = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Giveaway {
    Mate,
    Queen,
}

impl Giveaway {
    /// What the played line gives away and the best one does not. Nothing is proved yet.
    pub fn between(before: &Position, best: &Line, played: &Line) -> Option<Giveaway> {
        if best.moves.first() == played.moves.first() {
            return None;
        }
        match (best.score, played.score) {
            (_, Score::Mate(1..)) => return None,
            (Score::Mate(late @ ..=0), Score::Mate(soon)) if soon - late < LONGEST_MATE => {
                return None;
            }
            (_, Score::Mate(moves)) if -moves <= LONGEST_MATE => return Some(Giveaway::Mate),
            _ => {}
        }
        let net = |line: &Line| PlayedLine::new(before, &line.moves).net(before);
        let is_gift = loses_queen(before, &played.moves)
            && !loses_queen(before, &best.moves)
            && net(played) <= (net(best) - 1).min(-LEAST_LOSS);
        is_gift.then_some(Giveaway::Queen)
    }

    /// The one that a bad move's reason tells of. It uses only what a reviewed game keeps.
    pub fn told_by(before: &Position, mv: Move, reason: &Reason) -> Option<Giveaway> {
        let moves = [&[mv], &reason.line[..]].concat();
        match reason.theme? {
            _ if reason.is_missed => None,
            Theme::Mate | Theme::BackRankMate | Theme::SmotheredMate => Some(Giveaway::Mate),
            _ => (loses_queen(before, &moves)
                && PlayedLine::new(before, &moves).net(before) <= -LEAST_LOSS)
                .then_some(Giveaway::Queen),
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Giveaway::Mate => "Allows mate",
            Giveaway::Queen => "Loses the queen",
        }
    }
}

/// Whether the side that starts a line has its queen taken by one of the first two replies.
fn loses_queen(before: &Position, moves: &[Move]) -> bool {
    let line = PlayedLine::new(before, moves);
    // A pawn that queens and is taken was no queen to give.
    line.moves.iter().take(3).step_by(2).all(|it| it.promotion().is_none())
        && [1, 3].into_iter().any(|ply| {
            line.capture(ply).and_then(|it| line.positions[ply].captured_by(it))
                == Some(Role::Queen)
        })
}

/// The reason, if the move gives away what the best one keeps.
pub(super) fn avoidable(
    analyst: &mut Analyst,
    situation: &Situation,
    best: &Line,
    played: &Line,
) -> Result<Option<Reason>, SearchError> {
    match Giveaway::between(situation.position(), best, played) {
        Some(_) => explain(analyst, situation, played),
        None => Ok(None),
    }
}

/// The same for a move that is no worse than the others, since they all lose.
pub(super) fn unavoidable(
    analyst: &mut Analyst,
    situation: &Situation,
    best: &Line,
    played: &Line,
) -> Result<Option<Reason>, SearchError> {
    let is_lost = Grade::of(winning(best.score)).is_none();
    let has_choice = situation.position().legal_moves().len() > 1;
    let is_mated = matches!(played.score, Score::Mate(moves @ ..=0) if -moves <= LONGEST_MATE);
    if !is_lost || !has_choice || !is_mated && queen_taken(situation.position(), played).is_none() {
        return Ok(None);
    }
    let found = explain(analyst, situation, played)?;
    Ok(found.map(|it| Reason { text: it.text.and("The game was already lost.".into()), ..it }))
}

fn explain(
    analyst: &mut Analyst,
    situation: &Situation,
    played: &Line,
) -> Result<Option<Reason>, SearchError> {
    let (before, mv) = (situation.position(), played.moves[0]);
    if let Some(win) = analyst.win(&after(situation, mv)?, &without_first(played), before)? {
        let reason = telling::allowed(&win, before, mv, before);
        let is_queen_lost = loses_queen(before, &[&[mv], &win.line.moves[..]].concat());
        match win.prize {
            Prize::Mate(_) | Prize::Material(LEAST_LOSS.., _) if is_queen_lost => {
                let text = this("gives the queen away").and(reason.text.with_subject("It"));
                return Ok(Some(Reason { text, ..reason }));
            }
            Prize::Mate(_) => return Ok(Some(reason)),
            _ => {}
        }
    }
    Ok(queen_taken(before, played))
}

/// A capture that the board shows needs no proof, which often fails where every line loses more.
fn queen_taken(before: &Position, played: &Line) -> Option<Reason> {
    let &[mv, reply, ..] = &played.moves[..] else { return None };
    let after = before.play(mv).ok()?;
    let is_gift = loses_queen(before, &[mv, reply])
        && exchange(&after, reply) - material_won(before, mv) >= LEAST_LOSS * worth(Role::Pawn);
    let text = this(sentence!["gives the queen away: ", named(&after, reply), " ", takes("it")]);
    let reason = Reason::new(Theme::Material, text).about(reply.from(), reply.to());
    is_gift.then(|| Reason { line: vec![reply], ..reason })
}
