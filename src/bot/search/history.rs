//! What the search has learnt about moves and about its own evaluation.

use super::threats::Threats;
use crate::{
    bot::level::mix,
    engine::{Color, Move, Position, Role},
};

/// No history grows beyond this, either way.
const LARGEST: i32 = 8192;
/// A side's piece arriving on a square, and one more for no move.
const PIECE_TO_COUNT: usize = 2 * 6 * 64 + 1;
const CORRECTIONS: usize = 1 << 14;
const STRUCTURES: usize = 256;
/// Corrections are kept in this fraction of a centipawn.
const GRAIN: i32 = 48;

/// A piece arriving on a square.
#[derive(Debug, Clone, Copy)]
pub(super) struct PieceTo(usize);

impl PieceTo {
    pub const NONE: PieceTo = PieceTo(PIECE_TO_COUNT - 1);

    #[inline]
    pub fn new(side: Color, mv: Move) -> PieceTo {
        PieceTo((side as usize * 6 + mv.role as usize) * 64 + mv.target.index())
    }
}

/// What a quiet move's history depends on, besides the move.
#[derive(Debug, Clone, Copy)]
pub(super) struct Circumstances {
    /// One, two and four plies back.
    earlier: [PieceTo; 3],
    pub threats: Threats,
    structure: usize,
}

impl Circumstances {
    pub const NONE: Circumstances =
        Circumstances { earlier: [PieceTo::NONE; 3], threats: Threats::NONE, structure: 0 };

    #[inline]
    pub fn new(position: &Position, earlier: [PieceTo; 3]) -> Circumstances {
        Circumstances {
            earlier,
            threats: Threats::of(position),
            structure: mix(structure(position)) as usize % STRUCTURES,
        }
    }
}

#[inline]
fn structure(position: &Position) -> u64 {
    let pawns = position.placement.role(Role::Pawn);
    pawns.0 ^ (pawns & position.placement.color(Color::White)).0.rotate_left(29)
}

pub(super) struct History {
    /// By side, origin and target, and whether each of those is attacked.
    quiet: Vec<i16>,
    /// By the pawns and the arrival.
    by_pawns: Vec<i16>,
    /// By an earlier arrival and this one.
    following: Vec<i16>,
    /// By arrival and victim.
    capture: Vec<i16>,
    /// How far searches have differed from the evaluation: by pawns, by each side's pieces, and by the
    /// last two moves.
    corrections: Vec<i16>,
}

/// Moves a value towards a bound, the less the nearer it is.
#[inline]
fn apply_bonus(value: &mut i16, bonus: i32) {
    let old = i32::from(*value);
    *value = (old + bonus - old * bonus.abs() / LARGEST) as i16;
}

impl History {
    pub fn new() -> History {
        History {
            quiet: vec![0; 2 * 64 * 64 * 4],
            by_pawns: vec![0; STRUCTURES * PIECE_TO_COUNT],
            following: vec![0; PIECE_TO_COUNT * PIECE_TO_COUNT],
            capture: vec![0; PIECE_TO_COUNT * 6],
            corrections: vec![0; CORRECTIONS * 4],
        }
    }

    #[inline]
    fn quiet_places(side: Color, mv: Move, given: &Circumstances) -> (usize, usize, [usize; 3]) {
        let piece_to = PieceTo::new(side, mv).0;
        let [from, target] = [mv.from, mv.target]
            .map(|it| 2 * it.index() + usize::from(given.threats.all().contains(it)));
        (
            (side as usize * 128 + from) * 128 + target,
            given.structure * PIECE_TO_COUNT + piece_to,
            given.earlier.map(|it| it.0 * PIECE_TO_COUNT + piece_to),
        )
    }

    #[inline]
    pub fn quiet(&self, side: Color, mv: Move, given: &Circumstances) -> i32 {
        let (own, by_pawns, following) = History::quiet_places(side, mv, given);
        let [reply, sequel, distant] = following.map(|it| i32::from(self.following[it]));
        i32::from(self.quiet[own])
            + reply
            + sequel
            + (i32::from(self.by_pawns[by_pawns]) + distant) / 2
    }

    #[inline]
    pub fn reward_quiet(&mut self, side: Color, mv: Move, given: &Circumstances, bonus: i32) {
        let (own, by_pawns, [reply, sequel, distant]) = History::quiet_places(side, mv, given);
        apply_bonus(&mut self.quiet[own], bonus);
        apply_bonus(&mut self.by_pawns[by_pawns], bonus);
        apply_bonus(&mut self.following[reply], bonus);
        apply_bonus(&mut self.following[sequel], bonus);
        apply_bonus(&mut self.following[distant], bonus / 2);
    }

    /// For a move that raised the evaluation by so much.
    #[inline]
    pub fn note_gain(&mut self, side: Color, mv: Move, given: &Circumstances, gain: i32) {
        let own = History::quiet_places(side, mv, given).0;
        apply_bonus(&mut self.quiet[own], (8 * gain + 200).clamp(-800, 800));
    }

    #[inline]
    fn capture_place(position: &Position, mv: Move) -> usize {
        PieceTo::new(position.turn, mv).0 * 6
            + position.captured_by(mv).unwrap_or(Role::King) as usize
    }

    #[inline]
    pub fn capture(&self, position: &Position, mv: Move) -> i32 {
        self.capture[History::capture_place(position, mv)].into()
    }

    #[inline]
    pub fn reward_capture(&mut self, position: &Position, mv: Move, bonus: i32) {
        apply_bonus(&mut self.capture[History::capture_place(position, mv)], bonus);
    }

    #[inline]
    fn correction_places(position: &Position, last: [PieceTo; 2]) -> [usize; 4] {
        let (placement, turn) = (&position.placement, position.turn as u64);
        let (pawns, moves) = (placement.role(Role::Pawn), last[0].0 * PIECE_TO_COUNT + last[1].0);
        let [white, black] = Color::ALL.map(|side| (placement.color(side) & !pawns).0);
        let place =
            |table: usize, key: u64| table * CORRECTIONS + (mix(key) ^ turn) as usize % CORRECTIONS;
        [place(0, structure(position)), place(1, white), place(2, black), place(3, moves as u64)]
    }

    /// What to add to the evaluation of a position.
    #[inline]
    pub fn correction(&self, position: &Position, last: [PieceTo; 2]) -> i32 {
        let [pawns, white, black, moves] =
            History::correction_places(position, last).map(|it| i32::from(self.corrections[it]));
        (3 * (pawns + moves) + 2 * (white + black)) / (10 * GRAIN)
    }

    #[inline]
    pub fn correct(&mut self, position: &Position, last: [PieceTo; 2], error: i32, depth: i32) {
        for place in History::correction_places(position, last) {
            apply_bonus(
                &mut self.corrections[place],
                (error * depth).clamp(-LARGEST / 5, LARGEST / 5),
            );
        }
    }
}
