//! Trying every way of playing on, where there are few enough.

use std::collections::HashSet;

use super::{Cause, Ends, reach::Reach};
use crate::engine::{Color, Move, Position, Role};

/// The most work that a search may do, in positions. It takes a few milliseconds.
const BUDGET: usize = 20_000;
/// What the ranges of one position cost, in the same unit.
const REACH_COST: usize = 20;
/// A side with this many moves is not being forced.
const FREE_CHOICE: usize = 3;

struct Visit {
    position: Position,
    /// Whether the last move may have changed where the pieces can go.
    is_changed: bool,
    /// How many half-moves running have been a free choice.
    free_moves: u8,
}

/// Nothing, if the side can mate or the search gives up.
pub(super) fn why_no_mate(start: &Position, winner: Color) -> Option<Cause> {
    let mut pending = vec![Visit { position: *start, is_changed: true, free_moves: 0 }];
    let (mut seen, mut ends, mut work) = (HashSet::new(), Ends::default(), 0);
    while let Some(Visit { position, is_changed, free_moves }) = pending.pop() {
        let moves = position.legal_moves();
        let (is_start, is_lively) = (seen.is_empty(), is_lively(&moves));
        if position.is_check() && moves.is_empty() {
            if position.turn() != winner {
                return None;
            }
            ends.mated = true;
        } else if is_start && !position.has_mating_material(winner) {
            return Some(Cause::Material);
        } else if moves.is_empty() {
            ends.stalemate = true;
        } else if !position.has_mating_material(winner) {
            ends.material = true;
        } else if let Some(reach) = (is_changed && !is_lively)
            .then(|| Reach::of(&position))
            .flatten()
            .filter(|it| !it.may_mate(winner))
        {
            if is_start {
                return Some(Cause::Locked(reach.locked_pawns()));
            }
            ends.locked = true;
        } else {
            let free_moves = if moves.len() < FREE_CHOICE { 0 } else { free_moves.min(9) + 1 };
            work += moves.len() + if is_changed { REACH_COST } else { 0 };
            if free_moves >= 3 && is_lively || work > BUDGET {
                return None;
            }
            seen.insert(position.key());
            // Captures and pawn moves go on top, since they lead soonest to a reason to give up.
            for is_lasting in [false, true] {
                let lasts =
                    |mv: Move| mv.role() == Role::Pawn || position.captured_by(mv).is_some();
                for &mv in moves.iter().filter(|&&mv| lasts(mv) == is_lasting) {
                    let next = position.after(mv);
                    if seen.insert(next.key()) {
                        let is_changed = is_lasting
                            || position.is_check()
                            || position.en_passant().is_some()
                            || position.castling != next.castling;
                        pending.push(Visit { position: next, is_changed, free_moves });
                    }
                }
            }
        }
    }
    let only_move = if let [only] = start.legal_moves()[..] { Some(only) } else { None };
    Some(Cause::Forced { only_move, ends })
}

/// Whether a queen, rook or knight is at large, with which a mate can nearly always be arranged.
fn is_lively(moves: &[Move]) -> bool {
    let counts = |mv: &&Move| matches!(mv.role(), Role::Queen | Role::Rook | Role::Knight);
    moves.iter().filter(counts).count() >= 4
}
