//! The ten levels.
//!
//! A low level errs as a person does. It looks only a little way ahead, misjudges its choices a
//! little, and each turn fails to notice some captures and checks, its own and the other side's.
//! It always notices a recapture.

use std::{fmt, str::FromStr};

use crate::engine::{Move, Position, Role, Square};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

/// For each level below the top: depth, nodes, oversights in a thousand, misjudgement in centipawns.
const WEAKNESSES: [(u8, u64, u64, i32); 9] = [
    (1, 500, 530, 130),
    (2, 800, 412, 92),
    (3, 1_500, 275, 62),
    (4, 3_000, 173, 43),
    (5, 4_000, 94, 30),
    (6, 4_500, 48, 22),
    (u8::MAX, 5_300, 22, 16),
    (u8::MAX, 9_500, 6, 12),
    (u8::MAX, 17_000, 0, 8),
];
/// Enough to mate a king that has nothing left.
const NODES_TO_FINISH: u64 = 8_000;
/// How long the top level varies its opening, when it is given a seed.
const OPENING_MOVES: u32 = 5;

impl Level {
    pub const TOP: Level = Level(10);

    pub fn new(number: u8) -> Option<Level> {
        (1..=Level::TOP.0).contains(&number).then_some(Level(number))
    }

    pub fn all() -> impl Iterator<Item = Level> {
        (1..=Level::TOP.0).map(Level)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    /// The level's handicap in one position. Without a seed the top level has no randomness.
    pub(super) fn handicap(self, position: &Position, seed: Option<u64>) -> Handicap {
        let none = Handicap::NONE;
        let noise = mix(seed.unwrap_or(0) ^ position.key ^ u64::from(position.fullmoves));
        let Some(&(depth, nodes, oversights, misjudgement)) =
            WEAKNESSES.get(usize::from(self.0) - 1)
        else {
            let varies = seed.is_some() && position.fullmoves <= OPENING_MOVES;
            return if varies { Handicap { misjudgement: 8, noise, ..none } } else { none };
        };
        if has_only_to_mate(position) {
            return Handicap { nodes: nodes.max(NODES_TO_FINISH), ..none };
        }
        Handicap { depth, nodes, oversights, misjudgement, noise }
    }
}

/// The other side has only its king and pawns, and is at least a rook behind.
fn has_only_to_mate(position: &Position) -> bool {
    let material = |side, roles: &[Role]| -> i32 {
        roles
            .iter()
            .map(|&role| super::worth(role) * position.pieces(side, role).len() as i32)
            .sum()
    };
    let (us, pieces) = (position.turn, &Role::ALL[..5]);
    material(!us, &pieces[1..]) == 0
        && material(us, pieces) - material(!us, pieces) >= super::worth(Role::Rook)
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("Expected a level from 1 to 10.")]
pub struct NoSuchLevel;

impl FromStr for Level {
    type Err = NoSuchLevel;

    fn from_str(text: &str) -> Result<Level, NoSuchLevel> {
        text.parse().ok().and_then(Level::new).ok_or(NoSuchLevel)
    }
}

/// What one search may do, and what it gets wrong.
#[derive(Debug, Clone, Copy)]
pub(super) struct Handicap {
    pub depth: u8,
    pub nodes: u64,
    oversights: u64,
    misjudgement: i32,
    noise: u64,
}

impl Handicap {
    pub const NONE: Handicap =
        Handicap { depth: u8::MAX, nodes: u64::MAX, oversights: 0, misjudgement: 0, noise: 0 };

    /// Keeps what was seen with one turn's blind spots apart from the next, in the shared table.
    #[inline]
    pub fn salt(&self) -> u64 {
        if self.oversights == 0 { 0 } else { self.noise }
    }

    /// Whether a capture or check goes unnoticed. `contested` is where the last capture was made.
    #[inline]
    pub fn overlooks(&self, position: &Position, mv: Move, contested: Option<Square>) -> bool {
        if self.oversights == 0 || position.is_check() || contested == Some(mv.target) {
            return false;
        }
        // Long moves and knights' are the easiest to miss, and pawns' the hardest.
        let difficulty = match (mv.role, mv.from.distance(mv.target)) {
            (Role::Pawn | Role::King, _) => 2,
            (Role::Knight, _) | (_, 3..) => 5,
            _ => 3,
        };
        self.draw(mv, 1) % 4000 < self.oversights * difficulty
            && (position.captured_by(mv).is_some() || position.after(mv).is_check())
    }

    /// How much better than it is a move looks. Small errors are the most common.
    pub fn bias(&self, mv: Move) -> i32 {
        let spread = |stream| (self.draw(mv, stream) % (self.misjudgement as u64 + 1)) as i32;
        spread(2) - spread(3)
    }

    fn draw(&self, mv: Move, stream: u64) -> u64 {
        mix(self.noise ^ (stream << 12 | (mv.from.index() << 6 | mv.target.index()) as u64))
    }
}

/// Spreads every bit of a number over all the others.
#[inline]
pub(super) fn mix(value: u64) -> u64 {
    let fold = |value: u64| {
        let wide = u128::from(value ^ 0xA5A5_5A5A_C3C3_3C3C) * 0x9E37_79B9_7F4A_7C15;
        (wide >> 64) as u64 ^ wide as u64
    };
    fold(fold(value))
}
