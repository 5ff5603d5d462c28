//! Counting the move tree.

use super::{
    Bitboard, Color, Move, Position,
    cpu::at_full_speed,
    generate::{Count, Sink, generate_for},
};

/// The number of legal move sequences of length `depth`, counted on one thread with no cache.
///
/// ```
/// use arbiter::engine::{Position, perft};
///
/// assert_eq!(perft(&Position::start(), 3), 8902);
/// ```
pub fn perft(position: &Position, depth: u8) -> u64 {
    match (depth, position.turn) {
        (0, _) => 1,
        (_, Color::White) => below::<true>(position, depth),
        (_, Color::Black) => below::<false>(position, depth),
    }
}

#[inline(always)]
fn below<const WHITE: bool>(position: &Position, depth: u8) -> u64 {
    if depth == 1 { leaves::<WHITE>(position) } else { branches::<WHITE>(position, depth) }
}

#[inline(never)]
fn leaves<const WHITE: bool>(position: &Position) -> u64 {
    at_full_speed(
        #[inline(always)]
        || {
            let mut count = Count(0);
            generate_for::<WHITE>(position, Bitboard::ALL, Bitboard::ALL, &mut count);
            count.0 as u64
        },
    )
}

#[inline(never)]
fn branches<const WHITE: bool>(position: &Position, depth: u8) -> u64 {
    at_full_speed(
        #[inline(always)]
        || {
            let mut descent = PerftSink::<WHITE> { position, depth: depth - 1, nodes: 0 };
            generate_for::<WHITE>(position, Bitboard::ALL, Bitboard::ALL, &mut descent);
            descent.nodes
        },
    )
}

/// Plays each move as it is generated, while its kind of piece is still known to the compiler.
struct PerftSink<'a, const WHITE: bool> {
    position: &'a Position,
    depth: u8,
    nodes: u64,
}

impl<const WHITE: bool> Sink for PerftSink<'_, WHITE> {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        let mut next = *self.position;
        next.advance(if WHITE { Color::White } else { Color::Black }, mv);
        self.nodes += if WHITE {
            below::<false>(&next, self.depth)
        } else {
            below::<true>(&next, self.depth)
        };
    }
}
