//! Endless questions about the rules, on generated positions.

use arbiter::engine::{Bitboard, Color, Move, Position, Refusal, Role, Square};
use fastrand::Rng;

/// Which squares can this piece reach?
#[derive(Debug, Clone, Copy)]
pub struct Reach {
    pub position: Position,
    pub from: Square,
}

/// Is this move legal, and if not, why?
#[derive(Debug, Clone, Copy)]
pub struct Case {
    pub position: Position,
    pub from: Square,
    pub to: Square,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ruling {
    Legal,
    Shape,
    Blocked,
    Pinned,
    KingAttacked,
}

impl Ruling {
    pub const ALL: [Ruling; 5] =
        [Ruling::Legal, Ruling::Shape, Ruling::Blocked, Ruling::Pinned, Ruling::KingAttacked];

    /// In short, and in full.
    pub fn words(self) -> [&'static str; 2] {
        match self {
            Ruling::Legal => ["Yes", "Yes, it is legal"],
            Ruling::Shape => ["No: not its move", "No: it does not move so"],
            Ruling::Blocked => ["No: blocked", "No: a piece is in the way"],
            Ruling::Pinned => ["No: pinned", "No: it is pinned"],
            Ruling::KingAttacked => ["No: king unsafe", "No: the king is not safe"],
        }
    }

    fn of(attempt: &Result<Move, Refusal>) -> Option<Ruling> {
        let Err(refusal) = attempt else { return Some(Ruling::Legal) };
        Some(match refusal.code() {
            "wrong-shape" | "pawn-backwards" | "pawn-sideways" | "pawn-too-far" => Ruling::Shape,
            "pawn-double-step" | "pawn-nothing-to-capture" => Ruling::Shape,
            "blocked" => Ruling::Blocked,
            "pinned" => Ruling::Pinned,
            "still-in-check" | "into-check" | "castling-in-check" => Ruling::KingAttacked,
            "castling-through-check" | "castling-into-check" => Ruling::KingAttacked,
            // The rest depend on earlier moves, which the board does not show.
            _ => return None,
        })
    }
}

fn attempt(position: &Position, from: Square, to: Square) -> Result<Move, Refusal> {
    position.find_move(from, to, position.promotes(from, to).then_some(Role::Queen))
}

impl Reach {
    pub fn generate(rng: &mut Rng) -> Reach {
        let role = Role::ALL[rng.usize(..Role::ALL.len())];
        loop {
            let position = random_position(rng);
            let is_fair = |&from: &Square| {
                let moves = position.moves_from(from);
                !moves.is_empty() && !moves.iter().any(|&mv| needs_history(mv))
            };
            let pieces: Vec<Square> =
                position.pieces(Color::White, role).into_iter().filter(is_fair).collect();
            if let Some(from) = rng.choice(pieces) {
                return Reach { position, from };
            }
        }
    }

    pub fn squares(&self) -> Bitboard {
        self.position.moves_from(self.from).iter().map(|mv| mv.to()).collect()
    }

    pub fn refusal(&self, to: Square) -> Option<Refusal> {
        attempt(&self.position, self.from, to).err()
    }
}

impl Case {
    /// Legal moves come from the same positions as illegal ones, so a check gives nothing away.
    pub fn generate(rng: &mut Rng) -> Case {
        let (fault, is_legal) = (Ruling::ALL[rng.usize(1..Ruling::ALL.len())], rng.bool());
        loop {
            let position = random_position(rng);
            let Some(case) = rng.choice(faulty(position, fault)) else { continue };
            if !is_legal {
                return case;
            }
            let own = position.moves_from(case.from);
            let moves = if own.is_empty() { position.legal_moves() } else { own };
            let fair: Vec<Move> = moves.iter().copied().filter(|&mv| !needs_history(mv)).collect();
            if let Some(mv) = rng.choice(fair) {
                return Case { position, from: mv.from(), to: mv.to() };
            }
        }
    }

    pub fn attempt(&self) -> Result<Move, Refusal> {
        attempt(&self.position, self.from, self.to)
    }

    pub fn has_ruling(&self) -> bool {
        Ruling::of(&self.attempt()).is_some()
    }

    pub fn ruling(&self) -> Ruling {
        Ruling::of(&self.attempt()).expect("only moves with a ruling are asked")
    }

    /// A pinned piece may not move because its king would be attacked, so both are right.
    pub fn accepts(&self, answer: Ruling) -> bool {
        answer == self.ruling() || (self.ruling(), answer) == (Ruling::Pinned, Ruling::KingAttacked)
    }
}

fn needs_history(mv: Move) -> bool {
    mv.is_en_passant() || mv.wing().is_some()
}

/// The tempting moves that have this fault and no other.
fn faulty(position: Position, fault: Ruling) -> Vec<Case> {
    let mut cases = Vec::new();
    if position.is_check() && fault != Ruling::KingAttacked {
        return cases;
    }
    let board = position.board();
    for (from, piece) in board.pieces().filter(|it| it.1.color() == Some(Color::White)) {
        let is_near = |to: &Square| {
            from.distance(*to)
                <= if matches!(piece.role(), Role::Pawn | Role::King) { 2 } else { 3 }
        };
        let ruled = |to| (to, Ruling::of(&attempt(&position, from, to)));
        let tries: Vec<_> = Square::all().filter(is_near).map(ruled).collect();
        let guards_king =
            piece.role() == Role::King || tries.iter().any(|it| it.1 == Some(Ruling::Pinned));
        if guards_king && matches!(fault, Ruling::Shape | Ruling::Blocked) {
            continue;
        }
        let fits = |&(to, ruling): &(Square, Option<Ruling>)| {
            let is_own = board.piece_at(to).is_some_and(|it| it.color() == piece.color());
            ruling == Some(fault) && !is_own
        };
        cases.extend(tries.into_iter().filter(fits).map(|(to, _)| Case { position, from, to }));
    }
    cases
}

/// A position with White to move, some way into a game of random moves.
fn random_position(rng: &mut Rng) -> Position {
    let mut position = Position::start();
    for _ in 0..2 * rng.usize(12..45) {
        let next = rng.choice(position.legal_moves().iter()).and_then(|&mv| position.play(mv).ok());
        match next.filter(|it| !it.legal_moves().is_empty() && !it.is_insufficient_material()) {
            Some(next) => position = next,
            None => return random_position(rng),
        }
    }
    position
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_the_moves_are_legal_and_the_rest_have_every_fault() {
        let mut rng = Rng::with_seed(7);
        let cases: Vec<Case> = (0..200).map(|_| Case::generate(&mut rng)).collect();
        for case in &cases {
            let is_listed = case.position.moves_from(case.from).iter().any(|it| it.to() == case.to);
            assert_eq!(is_listed, case.ruling() == Ruling::Legal, "{case:?}");
        }
        let [legal, faults @ ..] =
            Ruling::ALL.map(|ruling| cases.iter().filter(|it| it.ruling() == ruling).count());
        assert!((80..=120).contains(&legal), "{legal}");
        assert!(faults.iter().all(|&count| count >= 12), "{faults:?}");
    }

    #[test]
    fn every_square_is_reached_or_has_a_reason() {
        let mut rng = Rng::with_seed(7);
        for reach in (0..100).map(|_| Reach::generate(&mut rng)) {
            assert!(!reach.squares().is_empty());
            for to in Square::all() {
                assert_eq!(reach.squares().contains(to), reach.refusal(to).is_none(), "{reach:?}");
            }
        }
    }
}
