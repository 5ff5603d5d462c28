//! What a move wins or loses if both sides keep capturing on its square.

use crate::engine::{Bitboard, Color, Move, Position, Role, material::worth, sliders};

/// The material that the mover ends up with, when each side may stop capturing. Pins are ignored.
pub fn exchange(position: &Position, mv: Move) -> i32 {
    if mv.castling().is_some() {
        return 0;
    }
    let (placement, square) = (&position.placement, mv.target);
    let promoted = mv.promotion().map_or(0, |role| worth(role) - worth(Role::Pawn));
    let mut occupied = position.occupied() ^ mv.from;
    if mv.is_en_passant() {
        occupied ^= square.shifted(-position.turn.forward());
    }
    let mut attackers = Color::ALL
        .into_iter()
        .fold(Bitboard::EMPTY, |all, side| all | placement.attackers(square, side, occupied));

    // A side has at most sixteen pieces.
    let mut gains = [0; 33];
    gains[0] = position.captured_by(mv).map_or(0, worth) + promoted;
    let (mut depth, mut side, mut victim) = (0, !position.turn, mv.promotion().unwrap_or(mv.role));
    loop {
        let own = attackers & occupied & placement.color(side);
        if own.is_empty() {
            break;
        }
        let least = |role| Some((role, (own & placement.role(role)).first()?));
        let Some((role, from)) = Role::ALL.into_iter().find_map(least) else {
            break;
        };
        depth += 1;
        gains[depth] = worth(victim) - gains[depth - 1];
        occupied ^= from;
        if role != Role::Knight {
            attackers |= sliders::bishop(square, occupied) & placement.diagonal_sliders()
                | sliders::rook(square, occupied) & placement.straight_sliders();
        }
        (side, victim) = (!side, role);
    }
    gains[..=depth].iter().rev().copied().reduce(|reply, gain| gain.min(-reply)).unwrap_or(0)
}

/// Whether the exchange comes to at least `least`, which is often plain without playing it out.
#[inline]
pub(super) fn is_worth(position: &Position, mv: Move, least: i32) -> bool {
    let prize = position.captured_by(mv).map_or(0, worth);
    if mv.promotion().is_none() && (prize < least || prize - worth(mv.role) >= least) {
        return prize >= least;
    }
    exchange(position, mv) >= least
}

#[cfg(test)]
mod tests {
    use super::exchange;
    use crate::notation::{fen, san};

    #[test]
    fn each_side_stops_when_going_on_would_lose() {
        for (position, text, gain) in [
            ("4k3/8/8/4p3/8/8/8/K3R3 w - -", "Rxe5", 100),
            ("4k3/8/3p4/4p3/8/8/8/K3R3 w - -", "Rxe5", -400),
            ("4r1k1/8/8/4p3/8/8/4R3/K3R3 w - -", "Rxe5", 100),
            ("8/8/3k4/4p3/8/8/4R3/K3R3 w - -", "Rxe5", 100),
            ("4k3/8/3p4/8/8/5N2/8/K7 w - -", "Ne5", -300),
            ("r3k3/1P6/8/8/8/8/8/1K6 w - -", "b8=Q", -100),
        ] {
            let position = fen::parse(position).unwrap();
            assert_eq!(exchange(&position, san::parse(&position, text).unwrap()), gain, "{text}");
        }
    }
}
