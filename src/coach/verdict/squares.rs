//! Keeping a reason's squares few enough to take in at a glance.

use std::cmp::Reverse;

use arbiter::engine::{Bitboard, Position};

use crate::coach::reason::Reason;

const MOST: usize = 5;
/// The places that the actors keep, however many victims there are.
const FOR_ACTORS: usize = 2;

/// The squares of the greater pieces in `position` are kept.
pub fn keep_few(reason: &mut Reason, position: &Position) {
    let greatest = |squares: Bitboard, count: usize| {
        let mut squares = Vec::from_iter(squares.in_reading_order());
        squares.sort_by_key(|&it| Reverse(position.piece_at(it).map(|piece| piece.role())));
        squares.into_iter().take(count).collect::<Bitboard>()
    };
    reason.victims = greatest(reason.victims, MOST - reason.actors.len().min(FOR_ACTORS));
    reason.actors = greatest(reason.actors, MOST - reason.victims.len());
}

#[cfg(test)]
mod tests {
    use arbiter::engine::Square;

    use super::*;

    #[test]
    fn five_squares_are_kept_with_the_king_among_them() {
        let set = |names: &str| {
            Bitboard::from_iter(names.split(' ').map(|it| it.parse::<Square>().unwrap()))
        };
        let mut reason = Reason::default().about(set("a1 b2 d1"), set("a6 b6 d8 e8 f7 h6"));
        keep_few(&mut reason, &Position::start());
        assert_eq!((reason.actors, reason.victims), (set("a1 d1"), set("d8 e8 f7")));
    }
}
