//! Where each piece could ever go, which proves without a search that a side cannot mate.
//!
//! Every piece starts with only its own square, and is taken to be safe. Squares and possible
//! captures are added until nothing changes. That allows more than the rules do, and never less, so
//! a mate that is impossible here is impossible in the game.

use arrayvec::ArrayVec;

use crate::engine::{Bitboard, Color, Position, Role, Square, attacks, movement::pawn_attacks};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Range {
    color: Color,
    role: Role,
    home: Square,
    squares: Bitboard,
    may_be_taken: bool,
}

impl Range {
    fn moves(&self) -> bool {
        self.squares.many()
    }

    /// It stays where it is for the rest of the game.
    fn is_fixed(&self) -> bool {
        !self.moves() && !self.may_be_taken
    }

    fn attacks(&self) -> Bitboard {
        one_step(self.role, self.color, self.squares)
    }

    fn is_pawn_on(&self, file: Bitboard) -> bool {
        self.role == Role::Pawn && (self.squares & !file).is_empty()
    }
}

/// What the ranges of one side add up to.
#[derive(Default, Clone, Copy)]
struct Side {
    fixed: Bitboard,
    /// Attacked for good, so the other king can never step there.
    guarded: Bitboard,
    /// Where something that can be taken may stand.
    targets: Bitboard,
    /// Where it may take something.
    captures: Bitboard,
}

pub(super) struct Reach {
    ranges: ArrayVec<Range, 32>,
    sides: [Side; 2],
}

impl Reach {
    /// Nothing, if a pawn may promote, or if castling or en passant is possible: the ranges do not
    /// follow those.
    pub fn of(position: &Position) -> Option<Reach> {
        if position.castling.any() || position.en_passant().is_some() {
            return None;
        }
        let mut reach = Reach { ranges: ArrayVec::new(), sides: Default::default() };
        for (role, color) in Role::ALL.into_iter().flat_map(|it| Color::ALL.map(|side| (it, side)))
        {
            let range = |home: Square| Range {
                color,
                role,
                home,
                squares: home.into(),
                may_be_taken: false,
            };
            reach.ranges.extend(position.pieces(color, role).into_iter().map(range));
        }
        loop {
            reach.sides = Color::ALL.map(|color| reach.side(color));
            let mut has_grown = false;
            for index in 0..reach.ranges.len() {
                let grown = reach.grown(reach.ranges[index], position);
                if grown.role == Role::Pawn && (grown.squares & Bitboard::BACK_RANKS).any() {
                    return None;
                }
                has_grown |= grown != reach.ranges[index];
                reach.ranges[index] = grown;
            }
            if !has_grown {
                return Some(reach);
            }
        }
    }

    /// The pawns that stay where they are for the rest of the game.
    pub fn locked_pawns(&self) -> Bitboard {
        let is_locked = |it: &&Range| it.role == Role::Pawn && it.is_fixed();
        self.ranges.iter().filter(is_locked).map(|it| it.home).collect()
    }

    /// Whether the other king could be checked on a square from which it has no way out.
    pub fn may_mate(&self, winner: Color) -> bool {
        let (mut checks, mut covered) = (Bitboard::EMPTY, self.sides[!winner as usize].fixed);
        let mut kings = [Bitboard::EMPTY; 2];
        let mut blockers = ArrayVec::<Bitboard, 16>::new();
        for range in &self.ranges {
            if range.role == Role::King {
                kings[range.color as usize] = range.squares;
            } else if range.color == winner {
                covered |= range.attacks();
                checks |= if range.moves() { range.attacks() } else { Bitboard::EMPTY };
            } else if !range.is_fixed() {
                blockers.push(range.squares);
            }
        }
        (kings[!winner as usize] & checks).into_iter().any(|mated| {
            let flights = attacks::king(mated) & !covered;
            let helping = kings[winner as usize] & !(attacks::king(mated) | mated);
            helping.into_iter().any(|king| can_fill(flights & !attacks::king(king), &blockers, 0))
        })
    }

    fn side(&self, color: Color) -> Side {
        let mut side = Side::default();
        for range in self.ranges.iter().filter(|it| it.color == color) {
            if range.is_fixed() {
                side.fixed |= range.home;
                side.guarded |= range.attacks();
            }
            if range.role != Role::King {
                side.targets |= range.squares;
            }
            if range.role == Role::Pawn {
                side.captures |= range.attacks();
            } else if range.moves() {
                side.captures |= range.squares;
            }
        }
        side
    }

    fn grown(&self, range: Range, position: &Position) -> Range {
        let [ours, theirs] = [range.color, !range.color].map(|it| self.sides[it as usize]);
        let mut squares = range.squares;
        let closed = match range.role {
            Role::Pawn => ours.fixed | theirs.fixed | self.ends_of_file(range),
            Role::King => ours.fixed | theirs.guarded,
            _ => ours.fixed | theirs.fixed & position.king(!range.color),
        };
        loop {
            let next = match range.role {
                Role::Pawn => {
                    squares.shifted(range.color.forward()) & !closed
                        | pawn_attacks(squares, range.color) & theirs.targets
                }
                role => one_step(role, range.color, squares) & !closed,
            };
            if (next & !squares).is_empty() {
                break;
            }
            squares |= next;
        }
        let may_be_taken = range.role != Role::King && (squares & theirs.captures).any();
        Range { squares, may_be_taken, ..range }
    }

    /// A pawn that stays on its file cannot pass another that stays there too. These are the
    /// farthest squares on which such others may stand.
    fn ends_of_file(&self, pawn: Range) -> Bitboard {
        let (file, ahead) =
            (Bitboard::file(pawn.home.file()), Bitboard::of(pawn.home).ahead(pawn.color));
        if !pawn.is_pawn_on(file) {
            return Bitboard::EMPTY;
        }
        let stays =
            |it: &&Range| ahead.contains(it.home) && it.is_pawn_on(file) && !it.may_be_taken;
        let farthest = |it: &Range| pawn.color.pick(it.squares.last(), it.squares.first());
        self.ranges.iter().filter(stays).filter_map(farthest).collect()
    }
}

/// What pieces on these squares attack that nothing can shield. A slide is several such steps.
fn one_step(role: Role, color: Color, from: Bitboard) -> Bitboard {
    let diagonal = pawn_attacks(from, Color::White) | pawn_attacks(from, Color::Black);
    let beside = (from & !Bitboard::file(0)).shifted(-1) | (from & !Bitboard::file(7)).shifted(1);
    let straight = beside | from.shifted(8) | from.shifted(-8);
    match role {
        Role::Pawn => pawn_attacks(from, color),
        Role::Knight => from.into_iter().fold(Bitboard::EMPTY, |all, it| all | attacks::knight(it)),
        Role::Bishop => diagonal,
        Role::Rook => straight,
        Role::Queen | Role::King => diagonal | straight,
    }
}

/// Whether each square can have a piece of its own. `used` has a bit for each piece that has one.
fn can_fill(squares: Bitboard, pieces: &[Bitboard], used: u16) -> bool {
    let Some(square) = squares.first() else { return true };
    let free = (0..pieces.len()).filter(|index| used >> index & 1 == 0);
    squares.len() <= free.clone().count()
        && squares.into_iter().all(|it| pieces.iter().any(|range| range.contains(it)))
        && free
            .filter(|&index| pieces[index].contains(square))
            .any(|index| can_fill(squares ^ square, pieces, used | 1 << index))
}
