//! What the search has learnt about moves and about its own evaluation.

use crate::{
    bot::level::mix,
    engine::{Color, Move, Position, Role},
};

/// No history grows beyond this, either way.
const LARGEST: i32 = 8192;
/// A side's piece arriving on a square, and one more for no move.
const PIECE_TO_COUNT: usize = 2 * 6 * 64 + 1;
const CORRECTIONS: usize = 1 << 14;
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

pub(super) struct History {
    /// By side, origin and target.
    quiet: Vec<i16>,
    /// By an earlier arrival and this one.
    following: Vec<i16>,
    /// By arrival and victim.
    capture: Vec<i16>,
    /// How far searches have differed from the evaluation: by pawns, and by each side's pieces.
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
            quiet: vec![0; 2 * 64 * 64],
            following: vec![0; PIECE_TO_COUNT * PIECE_TO_COUNT],
            capture: vec![0; PIECE_TO_COUNT * 6],
            corrections: vec![0; CORRECTIONS * 3],
        }
    }

    #[inline]
    fn quiet_places(side: Color, mv: Move, earlier: [PieceTo; 2]) -> (usize, [usize; 2]) {
        let piece_to = PieceTo::new(side, mv).0;
        (
            (side as usize * 64 + mv.from.index()) * 64 + mv.target.index(),
            earlier.map(|it| it.0 * PIECE_TO_COUNT + piece_to),
        )
    }

    #[inline]
    pub fn quiet(&self, side: Color, mv: Move, earlier: [PieceTo; 2]) -> i32 {
        let (own, [reply, sequel]) = History::quiet_places(side, mv, earlier);
        i32::from(self.quiet[own])
            + i32::from(self.following[reply])
            + i32::from(self.following[sequel])
    }

    #[inline]
    pub fn reward_quiet(&mut self, side: Color, mv: Move, earlier: [PieceTo; 2], bonus: i32) {
        let (own, following) = History::quiet_places(side, mv, earlier);
        apply_bonus(&mut self.quiet[own], bonus);
        for place in following {
            apply_bonus(&mut self.following[place], bonus);
        }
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
    fn correction_places(position: &Position) -> [usize; 3] {
        let (placement, turn) = (&position.placement, position.turn as u64);
        let pawns = placement.role(Role::Pawn);
        let structure = pawns.0 ^ (pawns & placement.color(Color::White)).0.rotate_left(29);
        let [white, black] = Color::ALL.map(|side| (placement.color(side) & !pawns).0);
        let place =
            |table: usize, key: u64| table * CORRECTIONS + (mix(key) ^ turn) as usize % CORRECTIONS;
        [place(0, structure), place(1, white), place(2, black)]
    }

    /// What to add to the evaluation of a position.
    #[inline]
    pub fn correction(&self, position: &Position) -> i32 {
        let [pawns, white, black] =
            History::correction_places(position).map(|it| i32::from(self.corrections[it]));
        (2 * pawns + white + black) / (4 * GRAIN) * 3 / 2
    }

    #[inline]
    pub fn correct(&mut self, position: &Position, error: i32, depth: i32) {
        for place in History::correction_places(position) {
            apply_bonus(
                &mut self.corrections[place],
                (error * depth).clamp(-LARGEST / 5, LARGEST / 5),
            );
        }
    }
}
