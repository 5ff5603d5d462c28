//! The legal move generator, which alone decides what is legal.
//!
//! A check mask limits where pieces may land and two pin masks limit the pinned ones, so no move
//! is tried and taken back. Moves leave as sets, and a [`Sink`] lists them or only counts.

use super::{
    Bitboard, Color, Move, MoveList, Position, Role, Square, attacks,
    movement::{Mover, attacked_by, pawn_attacks, pawn_diagonals, pawn_steps, reach},
    moves::Kind,
};

/// Receives the legal moves of a position.
pub(crate) trait Sink {
    fn one(&mut self, mv: Move);

    #[inline]
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard) {
        for to in targets {
            self.one(Move::new(role, from, to, Kind::Plain));
        }
    }

    /// Pawns that reach `targets`, each having travelled `delta` indices.
    #[inline]
    fn pawns(&mut self, delta: i8, targets: Bitboard) {
        for to in targets & !Bitboard::BACK_RANKS {
            self.one(Move::new(Role::Pawn, to.shifted(-delta), to, Kind::Plain));
        }
        for to in targets & Bitboard::BACK_RANKS {
            for role in Role::PROMOTIONS {
                self.one(Move::new(Role::Pawn, to.shifted(-delta), to, Kind::Promotion(role)));
            }
        }
    }
}

impl Sink for MoveList {
    #[inline]
    fn one(&mut self, mv: Move) {
        self.0.push(mv);
    }
}

pub(crate) struct Count(pub usize);

impl Sink for Count {
    #[inline]
    fn one(&mut self, _: Move) {
        self.0 += 1;
    }

    #[inline]
    fn piece(&mut self, _: Role, _: Square, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline]
    fn pawns(&mut self, _: i8, targets: Bitboard) {
        self.0 += targets.len();
        let promoting = targets & Bitboard::BACK_RANKS;
        if promoting.any() {
            self.0 += (Role::PROMOTIONS.len() - 1) * promoting.len();
        }
    }
}

/// Gives `sink` the legal moves that start in `from` and aim at `to`. Castling aims at the rook.
#[inline]
pub(crate) fn generate(position: &Position, from: Bitboard, to: Bitboard, sink: &mut impl Sink) {
    match position.turn {
        Color::White => Generator::<true>::new(position, from, to).run(sink),
        Color::Black => Generator::<false>::new(position, from, to).run(sink),
    }
}

/// The lines from the king to each pinning piece, that piece included.
#[derive(Clone, Copy)]
struct Pins {
    diagonal: Bitboard,
    straight: Bitboard,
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
        Generator { position, king, ours, theirs, occupied: ours | theirs, from: from & ours, to }
    }

    #[inline(always)]
    fn run(&self, sink: &mut impl Sink) {
        let checkers = self.position.checkers;
        if !checkers.many() {
            let answers = checkers
                .first()
                .map_or(Bitboard::ALL, |checker| attacks::between(self.king, checker) | checker);
            let pins = self.pins();
            self.pawns(answers & self.to, pins, sink);
            self.pieces(answers & self.to, pins, sink);
        }
        if let Some(square) = self.position.en_passant().filter(|&to| self.to.contains(to)) {
            for from in self.position.en_passant_capturers(square) & self.from {
                sink.one(Move::new(Role::Pawn, from, square, Kind::EnPassant));
            }
        }
        if self.from.contains(self.king) {
            self.king(sink);
        }
    }

    #[inline(always)]
    fn pins(&self) -> Pins {
        let lines = |aligned: Bitboard| {
            (aligned & self.theirs).into_iter().fold(Bitboard::EMPTY, |lines, slider| {
                let line = attacks::between(self.king, slider);
                let shields = line & self.occupied;
                if shields.many() { lines } else { lines | line | slider }
            })
        };
        let placement = &self.position.placement;
        Pins {
            diagonal: lines(attacks::diagonals(self.king) & placement.diagonal_sliders()),
            straight: lines(attacks::straights(self.king) & placement.straight_sliders()),
        }
    }

    #[inline(always)]
    fn pawns(&self, allowed: Bitboard, pins: Pins, sink: &mut impl Sink) {
        let pawns = self.position.placement.role(Role::Pawn) & self.from;
        let forward = Self::US.forward();

        let stepping = pawns & !pins.diagonal & (!pins.straight | Bitboard::file(self.king.file()));
        let home = Bitboard::rank(Self::US.rank(1));
        let (one, two) = pawn_steps(stepping, home, Self::US, self.occupied);
        sink.pawns(forward, one & allowed);
        sink.pawns(2 * forward, two & allowed);

        let taking = pawns & !pins.straight;
        let (left, right) = pawn_diagonals(taking & !pins.diagonal, Self::US);
        let (pinned_left, pinned_right) = pawn_diagonals(taking & pins.diagonal, Self::US);
        let prey = self.theirs & allowed;
        sink.pawns(forward - 1, (left | pinned_left & pins.diagonal) & prey);
        sink.pawns(forward + 1, (right | pinned_right & pins.diagonal) & prey);
    }

    #[inline(always)]
    fn reach(&self, role: Role, from: Square) -> Bitboard {
        reach(Mover { role, from, facing: Self::US, unmoved: false }, self.occupied, self.theirs)
    }

    #[inline(always)]
    fn pieces(&self, allowed: Bitboard, pins: Pins, sink: &mut impl Sink) {
        let placement = &self.position.placement;
        let free = self.from & !(pins.diagonal | pins.straight);
        self.each(Role::Knight, Role::Knight, free, allowed, sink);
        self.each(Role::Bishop, Role::Bishop, free, allowed, sink);
        self.each(Role::Rook, Role::Rook, free, allowed, sink);
        self.each(Role::Queen, Role::Queen, free, allowed, sink);

        // A pinned piece can only slide along its pin, so a pinned queen is a bishop or a rook.
        let pinned = self.from & pins.diagonal & placement.diagonal_sliders();
        if pinned.any() {
            self.each(Role::Bishop, Role::Bishop, pinned, allowed & pins.diagonal, sink);
            self.each(Role::Queen, Role::Bishop, pinned, allowed & pins.diagonal, sink);
        }
        let pinned = self.from & pins.straight & placement.straight_sliders();
        if pinned.any() {
            self.each(Role::Rook, Role::Rook, pinned, allowed & pins.straight, sink);
            self.each(Role::Queen, Role::Rook, pinned, allowed & pins.straight, sink);
        }
    }

    #[inline(always)]
    fn each(
        &self,
        role: Role,
        moving_as: Role,
        among: Bitboard,
        allowed: Bitboard,
        sink: &mut impl Sink,
    ) {
        for from in self.position.placement.role(role) & among {
            sink.piece(role, from, self.reach(moving_as, from) & allowed);
        }
    }

    #[inline(always)]
    fn king(&self, sink: &mut impl Sink) {
        let steps = self.reach(Role::King, self.king) & self.to;
        if steps.any() {
            // The king is lifted, so that it cannot hide from a slider in its own shadow.
            sink.piece(Role::King, self.king, steps & !self.attacked(self.occupied ^ self.king));
        }
        if self.position.is_check() || (self.position.castling & self.ours).is_empty() {
            return;
        }
        for castling in self.position.castlings(Self::US) {
            // In Chess960 the rook may be what shields the king's destination.
            if self.to.contains(castling.rook)
                && (castling.clearance() & self.occupied).is_empty()
                && (castling.king_path() & self.attacked(self.occupied ^ castling.pair()))
                    .is_empty()
            {
                sink.one(Move::new(Role::King, self.king, castling.rook, Kind::Castle));
            }
        }
    }

    /// Every square that the other side attacks.
    #[inline(always)]
    fn attacked(&self, occupied: Bitboard) -> Bitboard {
        let placement = &self.position.placement;
        let them = !Self::US;
        let all = |role: Role, pieces: Bitboard| {
            let each = (pieces & self.theirs).into_iter();
            each.fold(Bitboard::EMPTY, |set, from| set | attacked_by(role, from, them, occupied))
        };
        pawn_attacks(placement.of(them, Role::Pawn), them)
            | attacks::king(self.position.king(them))
            | all(Role::Knight, placement.role(Role::Knight))
            | all(Role::Bishop, placement.diagonal_sliders())
            | all(Role::Rook, placement.straight_sliders())
    }
}
