//! Positions from which a side cannot mate, even with the other's help.
//!
//! Every ruling is proved, by `reach` or by `search`. Where the proof would take too long there is
//! no ruling, and the game goes on.

mod reach;
mod search;

use std::fmt;

use super::{Bitboard, Color, Coords, Move, Position, wording::join};

/// Why a side, or both, can never give mate. It displays as a sentence.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct NoMate {
    /// Nothing, for both.
    side: Option<Color>,
    turn: Color,
    cause: Cause,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Cause {
    Material,
    /// With the pawns that can never move again.
    Locked(Bitboard),
    Forced {
        only_move: Option<Move>,
        ends: Ends,
    },
}

/// Where the ways of playing on lead.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
struct Ends {
    stalemate: bool,
    material: bool,
    locked: bool,
    /// The side in question is mated itself.
    mated: bool,
}

impl Position {
    /// Why no series of legal moves lets a side give mate, if that can be proved within a few
    /// milliseconds. An answer is always right, but some such positions get none.
    pub fn why_no_mate(&self, side: Color) -> Option<NoMate> {
        let cause = search::why_no_mate(self, side)?;
        Some(NoMate { side: Some(side), turn: self.turn(), cause })
    }

    /// The same for both sides: why this is a dead position, by article 5.2.2 of the FIDE Laws.
    ///
    /// ```
    /// let locked = arbiter::notation::fen::parse("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - -")?;
    /// assert_eq!(locked.why_dead().unwrap().squares().len(), 8);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn why_dead(&self) -> Option<NoMate> {
        let white = search::why_no_mate(self, Color::White)?;
        let cause = match (white, search::why_no_mate(self, Color::Black)?) {
            (Cause::Forced { only_move, ends: one }, Cause::Forced { ends: other, .. }) => {
                let ends = Ends {
                    stalemate: one.stalemate || other.stalemate,
                    material: one.material || other.material,
                    locked: one.locked || other.locked,
                    mated: false,
                };
                Cause::Forced { only_move, ends }
            }
            (Cause::Material, cause) | (_, cause @ Cause::Forced { .. }) | (cause, _) => cause,
        };
        Some(NoMate { side: None, turn: self.turn(), cause })
    }
}

impl NoMate {
    /// The pieces to blame: the locked pawns, or the piece that has the only move.
    pub fn squares(&self) -> Bitboard {
        match self.cause {
            Cause::Locked(pawns) => pawns,
            Cause::Forced { only_move: Some(mv), .. } => mv.from().into(),
            Cause::Material | Cause::Forced { .. } => Bitboard::EMPTY,
        }
    }

    /// The sentence, with squares in a convention.
    pub fn message(&self, coords: Coords) -> String {
        let cannot = match self.side {
            Some(side) => format!("{side} can never give mate"),
            None => "neither side can ever give mate".to_owned(),
        };
        let (only_move, ends) = match self.cause {
            Cause::Material => return format!("With the pieces that are left, {cannot}."),
            Cause::Locked(pawns) if pawns.any() => {
                return format!("The pawns are locked for good, and {cannot} past them.");
            }
            Cause::Locked(_) => return format!("Wherever the pieces go, {cannot}."),
            Cause::Forced { only_move, ends } => (only_move, ends),
        };
        let first = only_move.map_or(String::new(), |mv| {
            let (from, to) = (coords.label(mv.from()), coords.label(mv.to()));
            format!("{}'s only move is the {} from {from} to {to}. ", self.turn, mv.role())
        });
        let named = [
            (ends.stalemate, "stalemate"),
            (ends.material, "too few pieces"),
            (ends.locked, "locked pawns"),
            (ends.mated, "a mate by the other side"),
        ];
        let named = Vec::from_iter(named.iter().filter(|it| it.0).map(|it| it.1.to_owned()));
        if named.is_empty() {
            return format!("{first}Whatever is played, {cannot}.");
        }
        format!("{first}Playing on can end only in {}, so {cannot}.", join(named, "or"))
    }
}

impl fmt::Display for NoMate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(Coords::Names))
    }
}
