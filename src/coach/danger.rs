//! What can be seen on one board: pieces that hang, are pinned or are trapped, and mate in one.

use arbiter::{
    bot::worth,
    engine::{Bitboard, Color, Move, Position, Role, Setup, Square, attack_queries},
};

/// The pieces of both sides that a legal capture would take at a profit, whoever's turn it is.
pub fn hanging(position: &Position) -> Vec<Square> {
    let pieces = Color::ALL.into_iter().flat_map(|color| {
        let hangs = move |&square: &Square| best_profit(position, !color, square.into()) > 0;
        attack_queries::side(position, color).into_iter().filter(hangs)
    });
    let can_take = |&square: &Square| best_profit(position, position.turn(), square.into()) > 0;
    let behind = if position.turn() == Color::White { -1 } else { 1 };
    let passer = position.en_passant().filter(can_take).and_then(|square| square.offset(0, behind));
    pieces.chain(passer).collect::<Bitboard>().into_iter().collect()
}

/// The pieces of both sides that shield their king, or a piece that would be lost without them.
pub fn pinned(position: &Position) -> Vec<Square> {
    let pins = Color::ALL.into_iter().flat_map(|color| pins(position, color));
    pins.map(|pin| pin.front).collect::<Bitboard>().into_iter().collect()
}

/// The position with the other side to move, unless there is a check to answer.
pub fn passed(position: &Position) -> Option<Position> {
    attack_queries::pass(position)
}

/// A piece that attacks one enemy, with a second behind it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Lineup {
    pub by: Square,
    pub front: Square,
    pub behind: Square,
}

pub(super) fn lineups(position: &Position, victim: Color) -> impl Iterator<Item = Lineup> + '_ {
    let victims = attack_queries::side(position, victim);
    attack_queries::side(position, !victim).into_iter().flat_map(move |by| {
        (attack_queries::attacks(position, by) & victims).into_iter().filter_map(move |front| {
            let behind =
                attack_queries::behind(position, by, front).filter(|&it| victims.contains(it))?;
            Some(Lineup { by, front, behind })
        })
    })
}

pub(super) fn pins(position: &Position, victim: Color) -> impl Iterator<Item = Lineup> + '_ {
    lineups(position, victim).filter(move |&Lineup { by, front, behind }| {
        let value = |square| worth_on(position, square);
        let guards = attack_queries::attackers(position, behind, victim) & !Bitboard::from(front);
        value(behind) > value(front) && (value(behind) > value(by) || guards.is_empty())
    })
}

pub(super) fn worth_on(position: &Position, square: Square) -> i32 {
    position.piece_at(square).map_or(0, |piece| worth(piece.role()))
}

/// The material that a move itself brings.
pub(super) fn material_won(position: &Position, mv: Move) -> i32 {
    position.captured_by(mv).map_or(0, worth) + promoted(mv)
}

fn promoted(mv: Move) -> i32 {
    mv.promotion().map_or(0, |role| worth(role) - worth(Role::Pawn))
}

/// The most that a side wins by starting an exchange of legal captures on one of these squares.
pub(super) fn best_profit(position: &Position, color: Color, on: Bitboard) -> i32 {
    let captures = attack_queries::captures(position, color, on);
    captures.iter().map(|(mv, after)| profit(position, *mv, after)).fold(0, i32::max)
}

/// What a move wins if both sides go on capturing on its square, cheapest piece first.
pub(super) fn profit(before: &Position, mv: Move, after: &Position) -> i32 {
    let replies = attack_queries::captures(after, after.turn(), mv.to().into());
    let cheapest = replies.iter().min_by_key(|(mv, _)| (worth(mv.role()), -promoted(*mv)));
    material_won(before, mv)
        - cheapest.map_or(0, |(reply, next)| profit(after, *reply, next).max(0))
}

pub(super) fn role_on(position: &Position, square: Square) -> Option<Role> {
    position.piece_at(square).map(|piece| piece.role())
}

/// A side's knights, bishops, rooks and queens.
pub fn officers(position: &Position, side: Color) -> Bitboard {
    let others = position.pieces(side, Role::Pawn) | position.king(side);
    attack_queries::side(position, side) & !others
}

/// A move with which a side would mate at once, if it were its turn.
pub(super) fn mate_in_one(position: &Position, side: Color) -> Option<Move> {
    let position = if position.turn() == side { *position } else { passed(position)? };
    position
        .legal_moves()
        .into_iter()
        .find(|&mv| position.play(mv).is_ok_and(|it| it.is_checkmate()))
}

/// A side's pieces that the other would take at a profit.
pub(super) fn en_prise(position: &Position, side: Color) -> Bitboard {
    let pieces = attack_queries::side(position, side).into_iter();
    let is_attacked = |&it: &Square| !attack_queries::attackers(position, it, !side).is_empty();
    pieces.filter(is_attacked).filter(|&it| best_profit(position, !side, it.into()) > 0).collect()
}

/// The board with a piece lifted off, unless that could not be played on.
pub(super) fn without(position: &Position, square: Square) -> Option<Position> {
    let mut setup = Setup::from(position);
    setup.board.remove(square);
    setup.validate().ok()
}

/// The most valuable of a side's pieces that is safe only because the one on `guard` defends it.
pub(super) fn kept_safe_by(position: &Position, side: Color, guard: Square) -> Option<Square> {
    let is_attacked = |&it: &Square| !attack_queries::attackers(position, it, !side).is_empty();
    let guarded = attack_queries::attacks(position, guard) & attack_queries::side(position, side);
    let guarded: Bitboard = guarded.into_iter().filter(is_attacked).collect();
    let unguarded = without(position, guard).filter(|_| !guarded.is_empty())?;
    let falls = en_prise(&unguarded, side) & !en_prise(position, side) & guarded;
    falls.into_iter().max_by_key(|&it| worth_on(position, it))
}

/// Whether nothing could take back on a square, even through the piece that takes.
pub(super) fn is_undefended(position: &Position, square: Square, owner: Color) -> bool {
    let looks_through = |attacker: Square| {
        let behind = attack_queries::attackers(position, attacker, owner).into_iter();
        behind.into_iter().any(|it| attack_queries::behind(position, it, attacker) == Some(square))
    };
    attack_queries::attackers(position, square, owner).is_empty()
        && !attack_queries::attackers(position, square, !owner).into_iter().any(looks_through)
}

/// How many moves a piece of the side to move has by which it is not lost.
pub(super) fn escapes(position: &Position, square: Square) -> usize {
    let is_escape = |mv: &Move| {
        let Ok(after) = position.play(*mv) else { return false };
        best_profit(&after, !position.turn(), mv.to().into()) == 0
            || material_won(position, *mv) >= worth_on(position, square)
    };
    position.moves_from(square).into_iter().filter(is_escape).count()
}

/// Whether a piece of the side to move is attacked, and is lost wherever it goes. One that may not
/// move is pinned instead.
pub(super) fn is_trapped(position: &Position, square: Square) -> bool {
    let enemy = !position.turn();
    !position.is_check()
        && !matches!(role_on(position, square), Some(Role::Pawn | Role::King))
        && best_profit(position, enemy, square.into()) > 0
        && escapes(position, square) == 0
        && !is_pinned_to_king(position, square)
}

/// For a piece of the side to move.
pub(super) fn is_pinned_to_king(position: &Position, square: Square) -> bool {
    let king = position.king(position.turn());
    pins(position, position.turn()).any(|it| it.front == square && it.behind == king)
}

#[cfg(test)]
mod tests {
    use arbiter::notation::fen;

    use super::*;

    fn named(find: fn(&Position) -> Vec<Square>, text: &str) -> String {
        Vec::from_iter(find(&fen::parse(text).unwrap()).iter().map(Square::to_string)).join(" ")
    }

    #[test]
    fn a_piece_hangs_only_to_a_legal_capture_that_profits() {
        for (position, squares) in [
            ("r5k1/8/8/8/8/8/8/R5K1 w - -", "a1 a8"),
            ("6k1/8/3p4/4n3/8/5N2/8/6K1 w - -", "f3"),
            // The attacker is pinned, and then the defender is.
            ("4r1k1/8/8/3p4/8/4N3/8/4K3 w - -", "e3"),
            ("4k3/4n3/8/3b4/8/8/8/K2RR3 w - -", "d5"),
            // A fork with check.
            ("r3k3/2N5/8/8/8/8/8/4K3 b - -", "a8"),
            ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "d5"),
        ] {
            assert_eq!(named(hanging, position), squares, "{position}");
        }
    }

    #[test]
    fn a_pin_needs_something_to_lose_behind_it() {
        assert_eq!(named(pinned, "3qk3/8/2n2n2/1B4B1/8/8/8/4K3 w - -"), "c6 f6");
        assert_eq!(named(pinned, "3rk3/8/8/3n4/8/8/8/3QK3 w - -"), "");
        assert_eq!(named(pinned, "3r2k1/8/8/3n4/8/8/8/3QK3 w - -"), "d5");
    }

    #[test]
    fn a_side_in_check_cannot_pass() {
        assert_eq!(passed(&Position::start()).map(|it| it.turn()), Some(Color::Black));
        assert_eq!(passed(&fen::parse("r3k3/2N5/8/8/8/8/8/4K3 b - -").unwrap()), None);
    }
}
