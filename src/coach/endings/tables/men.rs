//! The men other than the defending king, and how a table numbers their placings.

use std::cmp::Reverse;

use arbiter::engine::Role;
use arrayvec::ArrayVec;

use super::squares::{MIRROR_FILES, MIRROR_RANKS, around, attacks, between, each};

/// The attacker is the side that the table finds wins for. Its pawns move up the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Man {
    pub role: Role,
    pub is_attacker: bool,
    pub square: u8,
}

/// The attacking king comes first, and the pawns last.
#[derive(Clone)]
pub struct Men(ArrayVec<Man, 4>);

impl Man {
    #[inline(always)]
    pub fn attacks(self, occupied: u64) -> u64 {
        attacks(self.role, self.is_attacker, self.square, occupied)
    }

    /// Where it goes if it is a pawn.
    fn pushes(self, occupied: u64) -> u64 {
        let ahead = |set: u64| (if self.is_attacker { set << 8 } else { set >> 8 }) & !occupied;
        let one = ahead(1 << self.square);
        let is_home = self.square / 8 == if self.is_attacker { 1 } else { 6 };
        if is_home { one | ahead(one) } else { one }
    }
}

impl Men {
    /// Takes the first four.
    pub fn new(men: impl Iterator<Item = Man>) -> Men {
        let mut men: ArrayVec<Man, 4> = men.take(4).collect();
        men.sort_unstable_by_key(|it| {
            Reverse((it.role as u16) << 7 | u16::from(!it.is_attacker) << 6 | u16::from(it.square))
        });
        Men(men)
    }

    pub fn all(&self) -> &[Man] {
        &self.0
    }

    pub fn without(&self, square: u8) -> Men {
        Men::new(self.0.iter().copied().filter(|it| it.square != square))
    }

    pub fn occupied(&self) -> u64 {
        self.0.iter().fold(0, |all, man| all | 1 << man.square)
    }

    /// Where the defending king would be in check.
    pub fn attacked(&self) -> u64 {
        let occupied = self.occupied();
        self.0.iter().filter(|it| it.is_attacker).fold(0, |all, man| all | man.attacks(occupied))
    }

    /// Where the defending king can stand with the attacker to move.
    pub fn legal_for_attacker(&self) -> u64 {
        !self.occupied() & !self.attacked()
    }

    /// The same with the defender to move. It may stand in the way of a check by its own side.
    pub fn legal_for_defender(&self) -> u64 {
        let (king, occupied) = (self.0[0].square, self.occupied());
        let checks = |it: &&Man| !it.is_attacker && it.attacks(occupied) >> king & 1 == 1;
        let free = !occupied & !around(1 << king);
        self.0.iter().filter(checks).fold(free, |all, man| all & between(man.square, king))
    }

    /// Visits each capture and pawn move, with the men after it and the squares that it passes.
    pub fn conversions(&self, is_attacker: bool, mut visit: impl FnMut(&Men, u64)) {
        let occupied = self.occupied();
        let others = self.0[1..].iter().filter(|it| it.is_attacker != is_attacker);
        let prey = others.fold(0, |all, man| all | 1 << man.square);
        for &man in self.0.iter().filter(|it| it.is_attacker == is_attacker) {
            let pushes = if man.role == Role::Pawn { man.pushes(occupied) } else { 0 };
            for to in each(man.attacks(occupied) & prey | pushes) {
                let roles: &[Role] = match (man.role, to / 8) {
                    (Role::Pawn, 0 | 7) => &[Role::Queen, Role::Rook, Role::Bishop, Role::Knight],
                    _ => &[man.role],
                };
                for &role in roles {
                    let rest = self.0.iter().copied().filter(|&it| it != man && it.square != to);
                    let after = Men::new(rest.chain([Man { role, square: to, ..man }]));
                    visit(&after, between(man.square, to));
                }
            }
        }
    }

    /// What all placings in one table share: the roles, and the squares of the pawns.
    pub fn key(&self) -> u64 {
        self.0.iter().fold(0, |key, man| {
            let kind = if man.role == Role::Pawn { man.square } else { 64 + man.role as u8 };
            key << 8 | u64::from(kind) << 1 | u64::from(man.is_attacker)
        })
    }

    pub fn layout(&self) -> Layout {
        let pieces = self.0.iter().filter(|it| it.role != Role::Pawn).count();
        Layout { men: self.clone(), pieces }
    }
}

/// A placing's number has six bits for each piece's square, the attacking king's highest.
pub struct Layout {
    men: Men,
    pieces: usize,
}

impl Layout {
    #[inline(always)]
    fn shift(&self, piece: usize) -> usize {
        6 * (self.pieces - 1 - piece)
    }

    #[inline(always)]
    fn has_pawns(&self) -> bool {
        self.pieces < self.men.0.len()
    }

    /// One more than the highest number.
    pub fn size(&self) -> usize {
        (if self.has_pawns() { 64 } else { 28 }) << self.shift(0)
    }

    /// The number of a placing, with the mirror that leads to it.
    pub fn number(&self, men: &Men) -> (usize, u8) {
        let pieces = &men.0[..self.pieces];
        self.folded(pieces.iter().fold(0, |number, man| number << 6 | usize::from(man.square)))
    }

    /// Without pawns, the board is mirrored to keep the attacking king within a1 to d4.
    #[inline(always)]
    fn folded(&self, number: usize) -> (usize, u8) {
        let king = if self.has_pawns() { 0 } else { (number >> self.shift(0)) as u8 };
        let mirror = ((king >> 2 & 1) * MIRROR_FILES) | ((king >> 5) * MIRROR_RANKS);
        let each_piece = 0o01_01_01 >> (6 * (3 - self.pieces));
        (number ^ (usize::from(mirror) * each_piece), mirror)
    }

    /// The placing with this number, unless it is a mirror image or two men share a square.
    pub fn placing(&self, number: usize) -> Option<Men> {
        let mut men = self.men.clone();
        for piece in 0..self.pieces {
            men.0[piece].square = (number >> self.shift(piece) & 63) as u8;
        }
        let is_apart = men.occupied().count_ones() as usize == men.0.len();
        (is_apart && self.folded(number).1 == 0).then_some(men)
    }

    /// Visits the placings that a quiet move of a piece leads to, or comes from, each with its mirror
    /// and the squares passed.
    #[inline(always)]
    pub fn steps(&self, number: usize, is_attacker: bool, mut visit: impl FnMut(usize, u8, u64)) {
        let men = self.men.all();
        let square = |at: usize| match at < self.pieces {
            true => (number >> self.shift(at) & 63) as u8,
            false => men[at].square,
        };
        let occupied = (0..men.len()).fold(0, |all, at| all | 1 << square(at));
        for piece in (0..self.pieces).filter(|&it| men[it].is_attacker == is_attacker) {
            let (from, shift) = (square(piece), self.shift(piece));
            for to in each(attacks(men[piece].role, is_attacker, from, occupied) & !occupied) {
                let next = number ^ usize::from(from ^ to) << shift;
                let (next, mirror) = if piece == 0 { self.folded(next) } else { (next, 0) };
                visit(next, mirror, between(from, to));
            }
        }
    }
}
