//! The moves that each side is given: hints for the learner, and a stubborn opponent.

use std::{cmp::Reverse, iter};

use arbiter::{
    bot::Situation,
    engine::{Move, Position, Role},
    game::Game,
};

use super::judge::{Judge, search};
use crate::coach::endings::{king_and_pawn, tables::Covered};

/// After so many half-moves of manoeuvring, an opponent who cannot win tries a pawn move.
const PATIENCE: u32 = 6;

/// The result for the side that has moved, worst first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Worth {
    MatedIn(u8),
    Draw,
    MatesIn(Reverse<u8>),
}

impl Worth {
    fn of(after: &Covered, judge: &Judge) -> Worth {
        let mover = !after.position().turn();
        match judge.mate_in(after, mover) {
            Some(moves) => Worth::MatesIn(Reverse(moves)),
            None => judge.mate_in(after, !mover).map_or(Worth::Draw, Worth::MatedIn),
        }
    }

    fn result(self) -> i8 {
        match self {
            Worth::MatedIn(_) => -1,
            Worth::Draw => 0,
            Worth::MatesIn(_) => 1,
        }
    }
}

struct Candidate {
    mv: Move,
    after: Covered,
    worth: Worth,
}

/// The moves that keep the result.
fn candidates(position: &Covered, judge: &Judge) -> Vec<Candidate> {
    let rate = |(mv, after)| Candidate { mv, worth: Worth::of(&after, judge), after };
    let mut all: Vec<_> = position.moves().into_iter().map(rate).collect();
    let best = all.iter().map(|it| it.worth.result()).max();
    all.retain(|it| Some(it.worth.result()) == best);
    all
}

/// The moves that keep the result, the best first. A search knows only of one.
pub(super) fn sound_moves(position: &Position, judge: &Judge) -> Vec<Move> {
    let situation = Situation::new(*position);
    let Some(covered) = Covered::new(position) else {
        return Vec::from_iter(search(&situation, Vec::new()).best_move());
    };
    let mut sound = candidates(&covered, judge);
    let natural = match sound.as_slice() {
        [Candidate { worth: Worth::Draw, .. }, _, ..] => match king_and_pawn::line(position) {
            Some(line) => line.moves.first().copied(),
            None => search(&situation, sound.iter().map(|it| it.mv).collect()).best_move(),
        },
        _ => None,
    };
    sound.sort_by_key(|it| Reverse((it.worth, Some(it.mv) == natural, it.mv.promotion())));
    sound.into_iter().map(|it| it.mv).collect()
}

/// The written move, unless it is known to spoil the result, and else the quickest win or a safe draw.
pub fn hint(game: &Game, written: Option<Move>, judge: &Judge) -> Option<Move> {
    if Covered::new(game.position()).is_none() {
        return written.or_else(|| searched(game));
    }
    let sound = sound_moves(game.position(), judge);
    written.filter(|it| sound.contains(it)).or(sound.first().copied())
}

/// The opponent's move: the written one on the same terms, and else the hardest to meet.
pub fn answer(game: &Game, written: Option<Move>, judge: &Judge) -> Option<Move> {
    let Some(covered) = Covered::new(game.position()) else {
        return written.or_else(|| searched(game));
    };
    let sound = candidates(&covered, judge);
    if sound.iter().any(|it| Some(it.mv) == written) {
        return written;
    }
    let rank = |it: &&Candidate| {
        let (after, replies) = (it.after.position(), candidates(&it.after, judge));
        let gives_material = replies.iter().any(|it| after.captured_by(it.mv).is_some());
        let is_losing = it.worth.result() <= 0 && gives_material;
        let problem = (it.worth == Worth::Draw).then(|| {
            let is_due = it.mv.role() == Role::Pawn && game.position().halfmove_clock() >= PATIENCE;
            let losing_share = 100 - 100 * (replies.len() + 1) / (after.legal_moves().len() + 1);
            (!replies.is_empty(), Reverse(times_seen(game, after)), is_due, losing_share)
        });
        (!is_losing, it.worth, problem, it.mv.promotion())
    };
    sound.iter().max_by_key(rank).map(|it| it.mv)
}

fn searched(game: &Game) -> Option<Move> {
    search(&Situation::of(game, game.current()), Vec::new()).best_move()
}

fn times_seen(game: &Game, position: &Position) -> usize {
    let back = iter::successors(Some(game.current()), |&id| game[id].parent());
    let is_same = |it: &&Position| it.turn() == position.turn() && it.board() == position.board();
    back.map(|id| game[id].position()).filter(is_same).count()
}
