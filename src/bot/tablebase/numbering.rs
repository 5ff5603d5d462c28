//! The number under which a table keeps a position.
//!
//! The board is mirrored until the leading men stand in a standard part of it. The men then fall
//! into groups, each of which is one digit of the number. Squares count from a1 along the ranks.

use std::{ops::Range, sync::LazyLock};

use arrayvec::ArrayVec;

use super::{
    fault::Cause,
    material::{MOST_MEN, Man, Material},
};
use crate::engine::{Role, Square};

pub(super) type Squares = ArrayVec<u8, MOST_MEN>;

const MIRROR_FILES: u8 = 7;
pub(super) const MIRROR_RANKS: u8 = 56;
/// Where the first man of an ending without pawns can be brought: b1, c1, d1, c2, d2 and d3, and
/// then the diagonal from a1 to d4.
const CORNER: [u8; 10] = [1, 2, 3, 10, 11, 19, 0, 9, 18, 27];
/// The squares below the diagonal from a1 to h8.
const BELOW: u64 = 28;
/// The placings of three men, by how many of them stand on the diagonal before one that does not.
const TRIPLES: [u64; 4] = [6 * 63 * 62, 4 * BELOW * 62, 4 * 7 * BELOW, 4 * 7 * 6];
const KING_PAIRS: u64 = 462;
const PAWN_SQUARES: u64 = 48;

/// The first group.
#[derive(Clone, Copy)]
enum Lead {
    /// One side's pawns, with the one nearest to an edge on this file or its mirror image.
    Pawns {
        file: u8,
    },
    ThreeMen,
    Kings,
}

struct Group {
    men: Range<usize>,
    /// What its digit is multiplied by.
    weight: u64,
}

pub(super) struct Numbering {
    pub men: Vec<Man>,
    lead: Lead,
    groups: Vec<Group>,
    /// How many numbers there are.
    pub size: u64,
}

impl Numbering {
    /// `places` says which digit, from the lowest, the first group is, and the second if that is
    /// pawns too. The other groups fill the remaining digits in order.
    pub fn new(men: Vec<Man>, material: Material, file: u8, places: &[u8]) -> Result<Self, Cause> {
        let (lead, leaders) = match material.sides_with_pawns() {
            0 if material.has_single_man() => (Lead::ThreeMen, 3),
            0 => (Lead::Kings, 2),
            _ => (Lead::Pawns { file }, men.iter().take_while(|&it| *it == men[0]).count()),
        };
        let mut groups = vec![Group { men: 0..leaders, weight: 0 }];
        let mut start = leaders;
        for alike in men[leaders..].chunk_by(|one, other| one == other) {
            groups.push(Group { men: start..start + alike.len(), weight: 0 });
            start += alike.len();
        }
        let pawn_groups = groups.iter().map(|it| men[it.men.start].role == Role::Pawn);
        if !pawn_groups.enumerate().all(|(at, is)| is == (at < material.sides_with_pawns())) {
            return Err(Cause::Damaged);
        }

        let (mut size, mut others) = (1, places.len()..groups.len());
        for digit in 0..groups.len() as u8 {
            let group = places.iter().position(|&place| place == digit).or_else(|| others.next());
            let group = &mut groups[group.ok_or(Cause::Damaged)?];
            let Range { start, end } = group.men;
            group.weight = size;
            size *= match (start, lead) {
                (0, Lead::Pawns { file }) => pawn_placings_below(7, file, end),
                (0, Lead::ThreeMen) => TRIPLES.iter().sum(),
                (0, Lead::Kings) => KING_PAIRS,
                _ if men[start].role == Role::Pawn => {
                    choose(PAWN_SQUARES - start as u64, end - start)
                }
                _ => choose(64 - start as u64, end - start),
            };
        }
        Ok(Numbering { men, lead, groups, size })
    }

    /// `squares` are those of [`men`](Numbering::men), in the same order.
    pub fn number(&self, mut squares: Squares) -> Option<u64> {
        let (first, others) = self.groups.split_first()?;
        let leaders = first.men.end;
        let digit = match self.lead {
            Lead::Pawns { file } => leading_pawns(&mut squares, leaders, file),
            Lead::ThreeMen => {
                bring_to_corner(&mut squares, leaders);
                three_men([squares[0], squares[1], squares[2]])?
            }
            Lead::Kings => {
                bring_to_corner(&mut squares, leaders);
                KINGS[place_in_corner(squares[0])?][usize::from(squares[1])]?.into()
            }
        };
        let mut number = digit * first.weight;
        for Group { men, weight } in others {
            let (earlier, own) = squares[..men.end].split_at_mut(men.start);
            let lowest = if self.men[men.start].role == Role::Pawn { 8 } else { 0 };
            own.sort_unstable();
            number += weight * combination(own.iter().map(|&it| among_free(it, earlier) - lowest));
        }
        Some(number).filter(|&number| number < self.size)
    }
}

/// From 0 for the a- and h-files to 3 for the middle ones.
pub(super) fn distance_from_edge(square: u8) -> u8 {
    (square % 8).min(7 - square % 8)
}

fn choose(from: u64, count: usize) -> u64 {
    (0..count as u64).fold(1, |ways, taken| ways * from.saturating_sub(taken) / (taken + 1))
}

/// The place of a set of numbers, given in rising order, among all sets of its size.
fn combination(rising: impl Iterator<Item = u64>) -> u64 {
    rising.zip(1..).map(|(number, count)| choose(number, count)).sum()
}

/// A square's number when those that are taken are not counted.
fn among_free(square: u8, taken: &[u8]) -> u64 {
    u64::from(square) - taken.iter().filter(|&&it| it < square).count() as u64
}

fn mirror(squares: &mut [u8], bits: u8) {
    for square in squares {
        *square ^= bits;
    }
}

/// How many squares are left for pawns that come after one here: a2 is first, then h2, a3, h3.
fn pawn_squares_after(square: u8) -> u64 {
    let before = 12 * distance_from_edge(square) + 2 * (square / 8 - 1) + square % 8 / 4;
    PAWN_SQUARES - 1 - u64::from(before)
}

/// The placings of so many pawns whose first is on this file and below this rank.
fn pawn_placings_below(rank: u8, file: u8, pawns: usize) -> u64 {
    (1..rank).map(|rank| choose(pawn_squares_after(8 * rank + file), pawns - 1)).sum()
}

fn leading_pawns(squares: &mut [u8], count: usize, file: u8) -> u64 {
    let sort = |squares: &mut [u8]| squares[..count].sort_by_key(|&it| pawn_squares_after(it));
    sort(squares);
    if squares[count - 1] % 8 != file {
        mirror(squares, MIRROR_FILES);
        sort(squares);
    }
    let others = squares[..count - 1].iter().map(|&it| pawn_squares_after(it));
    pawn_placings_below(squares[count - 1] / 8, file, count) + combination(others)
}

fn is_on_diagonal(square: u8) -> bool {
    square / 8 == square % 8
}

fn is_above_diagonal(square: u8) -> bool {
    square / 8 > square % 8
}

fn place_in_corner(square: u8) -> Option<usize> {
    CORNER.iter().position(|&it| it == square)
}

fn place_below_diagonal(square: u8) -> u64 {
    let rank = square / 8;
    u64::from(square - (rank + 1) * (rank + 2) / 2)
}

/// Afterwards the first man is in the [`CORNER`], and the first leader off the diagonal is below it.
fn bring_to_corner(squares: &mut [u8], leaders: usize) {
    if squares[0] % 8 > 3 {
        mirror(squares, MIRROR_FILES);
    }
    if squares[0] / 8 > 3 {
        mirror(squares, MIRROR_RANKS);
    }
    let off_diagonal = squares[..leaders].iter().copied().find(|&it| !is_on_diagonal(it));
    if off_diagonal.is_some_and(is_above_diagonal) {
        for square in squares {
            *square = *square % 8 * 8 + *square / 8;
        }
    }
}

fn three_men(squares: [u8; 3]) -> Option<u64> {
    let ranks = squares.map(|it| it / 8);
    let on_board = |man: usize| among_free(squares[man], &squares[..man]);
    let on_diagonal = |man: usize| among_free(ranks[man], &ranks[..man]);
    let below = |man: usize| place_below_diagonal(squares[man]);
    let case = squares.into_iter().take_while(|&it| is_on_diagonal(it)).count();
    let place = match case {
        0 => (place_in_corner(squares[0])? as u64 * 63 + on_board(1)) * 62 + on_board(2),
        1 => (on_diagonal(0) * BELOW + below(1)) * 62 + on_board(2),
        2 => (on_diagonal(0) * 7 + on_diagonal(1)) * BELOW + below(2),
        _ => (on_diagonal(0) * 7 + on_diagonal(1)) * 6 + on_diagonal(2),
    };
    Some(TRIPLES[..case].iter().sum::<u64>() + place)
}

/// By the first king's place in the corner and the other's square. Pairs on the diagonal come last.
static KINGS: LazyLock<[[Option<u16>; 64]; CORNER.len()]> = LazyLock::new(|| {
    let square = |number: u8| Square::at(number % 8, number / 8);
    let mut pairs = Vec::new();
    for (place, first) in CORNER.into_iter().enumerate() {
        for second in 0..64_u8 {
            let is_apart = square(first).distance(square(second)) > 1;
            if is_apart && !(is_on_diagonal(first) && is_above_diagonal(second)) {
                pairs.push((is_on_diagonal(first) && is_on_diagonal(second), place, second));
            }
        }
    }
    pairs.sort_unstable();
    let mut numbers = [[None; 64]; CORNER.len()];
    for (number, (_, place, second)) in (0..).zip(pairs) {
        numbers[place][usize::from(second)] = Some(number);
    }
    numbers
});
