//! The legal move generator, which alone decides what is legal.
//!
//! A check mask limits where pieces may land and a pinned piece keeps to its ray, so no move is
//! tried and taken back. Moves leave as sets, and a [`Sink`] lists them or only counts.

use super::{
    Bitboard, Color, Move, MoveList, Position, Role, Square, attacks,
    castling::Castling,
    checks_and_pins::ChecksAndPins,
    movement::{attacked_by, pawn_attacks, pawn_diagonals, pawn_steps},
    moves::Kind,
    sliders,
};

/// Receives the legal moves of a position.
pub(crate) trait Sink {
    fn one(&mut self, mv: Move);

    #[inline(always)]
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard) {
        for to in targets {
            self.one(Move::new(role, from, to, Kind::Plain));
        }
    }

    /// Pawns that reach `targets`, each having travelled `delta` indices.
    #[inline(always)]
    fn pawns(&mut self, delta: i8, targets: Bitboard) {
        for to in targets {
            self.one(Move::new(Role::Pawn, to.shifted(-delta), to, Kind::Plain));
        }
    }

    #[inline(always)]
    fn promotions(&mut self, delta: i8, targets: Bitboard) {
        for to in targets {
            for role in Role::PROMOTIONS {
                self.one(Move::new(Role::Pawn, to.shifted(-delta), to, Kind::Promotion(role)));
            }
        }
    }
}

impl Sink for MoveList {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self.0.push(mv);
    }
}

pub(crate) struct Count(pub usize);

impl Sink for Count {
    #[inline(always)]
    fn one(&mut self, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn piece(&mut self, _: Role, _: Square, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn pawns(&mut self, _: i8, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn promotions(&mut self, _: i8, targets: Bitboard) {
        self.0 += Role::PROMOTIONS.len() * targets.len();
    }
}

/// Gives `sink` the legal moves that start in `from` and aim at `to`. Castling aims at the rook.
#[inline(always)]
pub(crate) fn generate(position: &Position, from: Bitboard, to: Bitboard, sink: &mut impl Sink) {
    match position.turn {
        Color::White => generate_for::<true>(position, from, to, sink),
        Color::Black => generate_for::<false>(position, from, to, sink),
    }
}

/// As [`generate`], for a caller that knows at compile time whether White is to move.
#[inline(always)]
pub(super) fn generate_for<const WHITE: bool>(
    position: &Position,
    from: Bitboard,
    to: Bitboard,
    sink: &mut impl Sink,
) {
    Generator::<WHITE>::new(position, from, to).run(sink);
}

struct Generator<'a, const WHITE: bool> {
    position: &'a Position,
    king: Square,
    ours: Bitboard,
    theirs: Bitboard,
    occupied: Bitboard,
    from: Bitboard,
    to: Bitboard,
}

impl<'a, const WHITE: bool> Generator<'a, WHITE> {
    const US: Color = if WHITE { Color::White } else { Color::Black };

    #[inline(always)]
    fn new(position: &'a Position, from: Bitboard, to: Bitboard) -> Self {
        let ours = position.placement.color(Self::US);
        let theirs = position.placement.color(!Self::US);
        let king = position.king(Self::US);
        Generator { position, king, ours, theirs, occupied: ours | theirs, from, to }
    }

    #[inline(always)]
    fn run(&self, sink: &mut impl Sink) {
        let ChecksAndPins { checkers, pinned } = self.position.checks_and_pins;
        let mut allowed = self.to & !self.ours;
        if let Some(checker) = checkers.first() {
            let answers = attacks::between(self.king, checker) | checker;
            allowed &= if checkers.many() { Bitboard::EMPTY } else { answers };
        }
        let free = self.from & self.ours & !pinned;
        self.pawns(free, allowed, sink);
        self.each(Role::Knight, free, allowed, sink);
        self.each(Role::Bishop, free, allowed, sink);
        self.each(Role::Rook, free, allowed, sink);
        self.each(Role::Queen, free, allowed, sink);
        for from in pinned & self.from {
            self.pinned(from, allowed & attacks::towards(self.king, from), sink);
        }
        if let Some(square) = self.position.en_passant().filter(|&to| self.to.contains(to)) {
            for from in self.position.en_passant_capturers(square) & self.from {
                sink.one(Move::new(Role::Pawn, from, square, Kind::EnPassant));
            }
        }
        // The compiler can decide the first test, and then drops both.
        if self.from == Bitboard::ALL || self.from.contains(self.king) {
            self.king(sink);
        }
    }

    #[inline(always)]
    fn pawns(&self, among: Bitboard, allowed: Bitboard, sink: &mut impl Sink) {
        let pawns = self.position.placement.role(Role::Pawn) & among;
        let forward = Self::US.forward();
        let home = Bitboard::rank(Self::US.rank(1));
        let (one, two) = pawn_steps(pawns, home, Self::US, self.occupied);
        let (left, right) = pawn_diagonals(pawns, Self::US);
        let prey = self.theirs & allowed;
        let (one, left, right) = (one & allowed, left & prey, right & prey);
        let last = Bitboard::rank(Self::US.rank(7));
        if ((one | left | right) & last).any() {
            sink.promotions(forward, one & last);
            sink.promotions(forward - 1, left & last);
            sink.promotions(forward + 1, right & last);
        }
        sink.pawns(forward, one & !last);
        sink.pawns(2 * forward, two & allowed);
        sink.pawns(forward - 1, left & !last);
        sink.pawns(forward + 1, right & !last);
    }

    #[inline(always)]
    fn each(&self, role: Role, among: Bitboard, allowed: Bitboard, sink: &mut impl Sink) {
        for from in self.position.placement.role(role) & among {
            sink.piece(role, from, attacked_by(role, from, Self::US, self.occupied) & allowed);
        }
    }

    #[inline(always)]
    fn pinned(&self, from: Square, allowed: Bitboard, sink: &mut impl Sink) {
        let placement = &self.position.placement;
        if placement.role(Role::Pawn).contains(from) {
            self.pawns(from.into(), allowed, sink);
        } else {
            for role in [Role::Bishop, Role::Rook, Role::Queen] {
                self.each(role, from.into(), allowed, sink);
            }
        }
    }

    #[inline(always)]
    fn king(&self, sink: &mut impl Sink) {
        let steps = attacks::king(self.king) & !self.ours & self.to;
        let mut rooks = Bitboard::EMPTY;
        for rook in self.position.castling & self.ours & self.to {
            if (attacks::between(self.king, rook) & self.occupied).is_empty() {
                rooks |= rook;
            }
        }
        if (steps | rooks).is_empty() {
            return;
        }
        // The king is lifted, so that it cannot hide from a slider in its own shadow.
        let attacked = self.attacked(self.occupied ^ self.king);
        sink.piece(Role::King, self.king, steps & !attacked);
        // In Chess960 the rook may be what shields the king's destination.
        for rook in rooks & !self.position.checks_and_pins.pinned {
            let castling = Castling { king: self.king, rook };
            let barred = castling.clearance() & self.occupied
                | (castling.king_path() | self.king) & attacked;
            if barred.is_empty() {
                sink.one(Move::new(Role::King, self.king, rook, Kind::Castle));
            }
        }
    }

    /// Every square that the other side attacks.
    #[inline(always)]
    fn attacked(&self, occupied: Bitboard) -> Bitboard {
        let placement = &self.position.placement;
        let them = !Self::US;
        let mut attacked = pawn_attacks(placement.of(them, Role::Pawn), them)
            | attacks::king(self.position.king(them));
        for from in placement.of(them, Role::Knight) {
            attacked |= attacks::knight(from);
        }
        for from in placement.diagonal_sliders() & self.theirs {
            attacked |= sliders::bishop(from, occupied);
        }
        for from in placement.straight_sliders() & self.theirs {
            attacked |= sliders::rook(from, occupied);
        }
        attacked
    }
}
