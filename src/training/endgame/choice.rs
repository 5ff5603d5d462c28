//! The moves that each side is given: hints for the learner, and a stubborn opponent.

use std::{cmp::Reverse, iter};

use arbiter::{
    bot::{
        Situation,
        tablebase::{Verdict, Wdl},
    },
    engine::{Color, Move, Position, Role},
    game::Game,
};

use super::judge::Judge;
use crate::coach::endings::{king_and_pawn, tables::Covered};

/// After so many half-moves of manoeuvring, an opponent who cannot win tries a pawn move.
const PATIENCE: u32 = 6;

/// The result for the side that has moved, worst first. The tablebases count to the next capture,
/// pawn move or mate, and the solved tables to mate.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Worth {
    LosesIn(u32),
    Draw,
    WinsIn(Reverse<u32>),
}

impl Worth {
    fn of(after: &Covered, judge: &Judge) -> Worth {
        let mover = !after.position().turn();
        match judge.mate_in(after, mover) {
            Some(moves) => Worth::WinsIn(Reverse(moves.into())),
            None => {
                judge.mate_in(after, !mover).map_or(Worth::Draw, |it| Worth::LosesIn(it.into()))
            }
        }
    }

    fn looked_up(verdict: Verdict) -> Worth {
        match (verdict.wdl, verdict.plies.unwrap_or(0)) {
            (Wdl::Win, plies) => Worth::WinsIn(Reverse(plies)),
            (Wdl::Loss, plies) => Worth::LosesIn(plies),
            _ => Worth::Draw,
        }
    }

    fn result(self) -> i8 {
        match self {
            Worth::LosesIn(_) => -1,
            Worth::Draw => 0,
            Worth::WinsIn(_) => 1,
        }
    }
}

struct Candidate {
    mv: Move,
    after: Position,
    worth: Worth,
}

/// The moves that keep the result, if any table has the position.
fn candidates(position: &Position, judge: &Judge) -> Option<Vec<Candidate>> {
    let looked_up = |(mv, verdict)| {
        Some(Candidate { mv, worth: Worth::looked_up(verdict), after: position.play(mv).ok()? })
    };
    let solved = |(mv, after): (Move, Covered)| Candidate {
        mv,
        worth: Worth::of(&after, judge),
        after: *after.position(),
    };
    let mut all: Vec<_> = match judge.looked_up(position) {
        Some(moves) => moves.into_iter().filter_map(looked_up).collect(),
        None => Covered::new(position)?.moves().into_iter().map(solved).collect(),
    };
    let best = all.iter().map(|it| it.worth.result()).max();
    all.retain(|it| Some(it.worth.result()) == best);
    Some(all)
}

/// The moves that keep the result, the best first. A search knows only of one.
pub(super) fn sound_moves(position: &Position, judge: &Judge) -> Vec<Move> {
    let situation = Situation::new(*position);
    let Some(mut sound) = candidates(position, judge) else {
        return Vec::from_iter(judge.search(&situation, Vec::new()).best_move());
    };
    let is_looked_up = judge.looked_up(position).is_some();
    let natural = with_lone_pawn(position).or_else(|| {
        // An engine that is behind jumps at a stalemate trick, which is not the method to learn.
        let is_plain = |it: &&Candidate| {
            let is_offered = it.after.legal_moves().iter().any(|to| to.to() == it.mv.to());
            match it.worth {
                Worth::Draw => position.captured_by(it.mv).is_some() || !is_offered,
                // The shortest way to a capture may be to give a piece away, or pass a mate by.
                Worth::WinsIn(_) => is_looked_up,
                Worth::LosesIn(_) => false,
            }
        };
        let plain = Vec::from_iter(sound.iter().filter(is_plain).map(|it| it.mv));
        if plain.is_empty() { None } else { judge.search(&situation, plain).best_move() }
    });
    sound.sort_by_key(|it| {
        let nearness = Reverse(king_distance(&it.after, position.turn()));
        Reverse((Some(it.mv) == natural, it.worth, it.mv.promotion(), nearness))
    });
    sound.into_iter().map(|it| it.mv).collect()
}

/// With king and pawn against king, the fight is over the promotion, and not the mate after it.
fn with_lone_pawn(position: &Position) -> Option<Move> {
    king_and_pawn::line(position)?.moves.first().copied()
}

/// How far a king is from the nearest pawn, or else from the other king.
fn king_distance(position: &Position, side: Color) -> u8 {
    let to = |square| position.king(side).distance(square);
    let pawns = position.pieces(side, Role::Pawn) | position.pieces(!side, Role::Pawn);
    pawns.into_iter().map(to).min().unwrap_or(to(position.king(!side)) - 1)
}

/// The written move, unless it is known to spoil the result, and else the quickest win or a safe draw.
pub fn hint(game: &Game, written: Option<Move>, judge: &Judge) -> Option<Move> {
    if candidates(game.position(), judge).is_none() {
        return written.or_else(|| searched(game, judge));
    }
    let sound = sound_moves(game.position(), judge);
    written.filter(|it| sound.contains(it)).or(sound.first().copied())
}

/// The opponent's move: the written one on the same terms, and else the hardest to meet.
pub fn answer(game: &Game, written: Option<Move>, judge: &Judge) -> Option<Move> {
    let (position, side) = (game.position(), game.position().turn());
    let Some(sound) = candidates(position, judge) else {
        return written.or_else(|| searched(game, judge));
    };
    let decided =
        with_lone_pawn(position).filter(|_| sound.iter().all(|it| it.worth != Worth::Draw));
    if let Some(mv) = written.filter(|&mv| sound.iter().any(|it| it.mv == mv)).or(decided) {
        return Some(mv);
    }
    let rank = |it: &&Candidate| {
        let (after, replies) = (&it.after, candidates(&it.after, judge).unwrap_or_default());
        let gains = |it: &Candidate| after.captured_by(it.mv).or(it.mv.promotion()).is_some();
        let is_resigning = it.worth.result() <= 0 && replies.iter().any(gains);
        let away = king_distance(after, side);
        let problem = (it.worth == Worth::Draw).then(|| Problem {
            plays_on: !replies.is_empty(),
            stays_near: away <= king_distance(position, side).max(1),
            times_seen: Reverse(times_seen(game, after)),
            makes_progress: it.mv.role() == Role::Pawn && position.halfmove_clock() >= PATIENCE,
            share_that_loses: 100 - 100 * (replies.len() + 1) / (after.legal_moves().len() + 1),
        });
        (!is_resigning, it.worth, problem, it.mv.promotion(), Reverse(away))
    };
    sound.iter().max_by_key(rank).map(|it| it.mv)
}

/// How hard a move that only draws makes it for the learner. The first field counts most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Problem {
    plays_on: bool,
    stays_near: bool,
    times_seen: Reverse<usize>,
    makes_progress: bool,
    /// Of the learner's replies, in percent.
    share_that_loses: usize,
}

fn searched(game: &Game, judge: &Judge) -> Option<Move> {
    judge.search(&Situation::of(game, game.current()), Vec::new()).best_move()
}

fn times_seen(game: &Game, position: &Position) -> usize {
    let back = iter::successors(Some(game.current()), |&id| game[id].parent());
    let is_same = |it: &&Position| it.turn() == position.turn() && it.board() == position.board();
    back.map(|id| game[id].position()).filter(is_same).count()
}
