//! What a move wins or loses if both sides keep capturing on its square.

use std::hint::select_unpredictable;

use crate::engine::{
    Bitboard, Color, Move, Position, Role, Square, material::worth, placement::Placement, sliders,
};

/// The captures on one square, each by the least piece that can.
struct Captures<'a> {
    placement: &'a Placement,
    square: Square,
    occupied: Bitboard,
    attackers: Bitboard,
    side: Color,
}

impl Captures<'_> {
    #[inline(always)]
    fn after(position: &Position, mv: Move) -> Captures<'_> {
        let (placement, square) = (&position.placement, mv.target);
        let mut occupied = position.occupied() ^ mv.from;
        if mv.is_en_passant() {
            occupied ^= square.shifted(-position.turn.forward());
        }
        let [white, black] = Color::ALL.map(|side| placement.attackers(square, side, occupied));
        Captures { placement, square, occupied, attackers: white | black, side: !position.turn }
    }
}

impl Iterator for Captures<'_> {
    type Item = Role;

    #[inline(always)]
    fn next(&mut self) -> Option<Role> {
        let placement = self.placement;
        let own = self.attackers & self.occupied & placement.color(self.side);
        if own.is_empty() {
            return None;
        }
        let less =
            |found, role| select_unpredictable((own & placement.role(role)).any(), role, found);
        let role = Role::ALL.into_iter().rfold(Role::King, less);
        self.occupied ^= (own & placement.role(role)).first()?;
        self.attackers |= sliders::bishop(self.square, self.occupied)
            & placement.diagonal_sliders()
            | sliders::rook(self.square, self.occupied) & placement.straight_sliders();
        self.side = !self.side;
        Some(role)
    }
}

/// What a move gains at once, and the worth of the piece that it puts at stake.
#[inline(always)]
fn stakes(position: &Position, mv: Move) -> (i32, i32) {
    let promoted = mv.promotion().map_or(0, |role| worth(role) - worth(Role::Pawn));
    (position.captured_by(mv).map_or(0, worth) + promoted, worth(mv.role) + promoted)
}

/// The material that the mover ends up with, when each side may stop capturing. Pins are ignored.
pub fn exchange(position: &Position, mv: Move) -> i32 {
    if mv.castling().is_some() {
        return 0;
    }
    let (prize, mut victim) = stakes(position, mv);
    // A side has at most sixteen pieces.
    let (mut gains, mut depth) = ([prize; 33], 0);
    for role in Captures::after(position, mv) {
        depth += 1;
        (gains[depth], victim) = (victim - gains[depth - 1], worth(role));
    }
    gains[..=depth].iter().rev().copied().reduce(|reply, gain| gain.min(-reply)).unwrap_or(0)
}

/// Whether the exchange comes to at least `least`, which is often plain without playing it out.
#[inline]
pub(super) fn is_worth(position: &Position, mv: Move, least: i32) -> bool {
    let (prize, victim) = stakes(position, mv);
    if prize < least || prize - victim >= least || mv.castling().is_some() {
        return prize >= least;
    }
    // What the side that is to capture would have to spare, after its capture.
    let (mut spare, mut holds) = (victim - prize + least - 1, true);
    for role in Captures::after(position, mv) {
        holds = !holds;
        if spare >= worth(role) {
            break;
        }
        spare = worth(role) - spare - 1;
    }
    holds
}

#[cfg(test)]
mod tests {
    use super::{exchange, is_worth};
    use crate::{
        engine::Position,
        notation::{fen, san},
    };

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

    #[test]
    fn the_short_cut_agrees_with_playing_it_out() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..20 {
            let mut position = Position::start();
            for _ in 0..150 {
                let moves = position.legal_moves();
                for &mv in moves.iter() {
                    let gain = exchange(&position, mv);
                    assert!(is_worth(&position, mv, gain) && !is_worth(&position, mv, gain + 1));
                }
                let Some(&mv) = rng.choice(moves.iter()) else { break };
                position = position.after(mv);
            }
        }
    }
}
