//! The six kinds of bad move that a person can train. Their codes never change.

use arbiter::{
    bot::exchange,
    engine::{Move, Position},
};
use serde::{Deserialize, Serialize};

use super::{phase::Phase, reason::Reason, theme::Theme};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Habit {
    LoosePieces,
    AllowsTactics,
    MissesTactics,
    Opening,
    Planning,
    Endgame,
}

impl Habit {
    pub const ALL: [Habit; 6] = [
        Habit::LoosePieces,
        Habit::AllowsTactics,
        Habit::MissesTactics,
        Habit::Opening,
        Habit::Planning,
        Habit::Endgame,
    ];

    pub fn code(self) -> &'static str {
        match self {
            Habit::LoosePieces => "loose-pieces",
            Habit::AllowsTactics => "allows-tactics",
            Habit::MissesTactics => "misses-tactics",
            Habit::Opening => "opening",
            Habit::Planning => "planning",
            Habit::Endgame => "endgame",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Habit::LoosePieces => "Leaving pieces loose",
            Habit::AllowsTactics => "Allowing tactics",
            Habit::MissesTactics => "Missing tactics",
            Habit::Opening => "Opening mistakes",
            Habit::Planning => "Middlegame plans",
            Habit::Endgame => "Endgame mistakes",
        }
    }

    /// What the player did, to follow "You" or a name.
    pub fn in_the_past(self) -> &'static str {
        match self {
            Habit::LoosePieces => "left a piece or pawn to be taken",
            Habit::AllowsTactics => "overlooked the other side's tactic or mate",
            Habit::MissesTactics => "missed a chance to win material or to mate",
            Habit::Opening => "went wrong in the first moves",
            Habit::Planning => "went wrong in a quiet middlegame",
            Habit::Endgame => "went wrong in the endgame",
        }
    }

    /// Of a bad move. It uses only those parts of the reason that a reviewed game keeps.
    pub fn of(before: &Position, played: Move, reason: &Reason) -> Habit {
        use Theme::*;
        let quiet = match Phase::of(before) {
            Phase::Opening => Habit::Opening,
            Phase::Middlegame => Habit::Planning,
            Phase::Endgame => Habit::Endgame,
        };
        let (tactic, start) = match reason.is_missed {
            true => (Habit::MissesTactics, *before),
            false => (Habit::AllowsTactics, before.play(played).unwrap_or(*before)),
        };
        let first = reason.line.first().copied();
        let is_capture = first.is_some_and(|mv| start.captured_by(mv).is_some());
        let is_check = first.is_some_and(|mv| start.play(mv).is_ok_and(|it| it.is_check()));
        let simply_wins = is_capture && first.is_some_and(|mv| exchange(&start, mv) > 0);
        match reason.theme {
            Some(HangingPiece | Outnumbered | LosingExchange) if !reason.is_missed => {
                Habit::LoosePieces
            }
            Some(AbandonsGuard) if simply_wins => Habit::LoosePieces,
            Some(AbandonsGuard | DrivesOffDefender) if is_capture || is_check => tactic,
            Some(DrivesOffDefender) if quiet != Habit::Endgame => tactic,
            Some(Material) if !reason.is_missed && simply_wins => Habit::LoosePieces,
            Some(Recapture) if reason.is_missed => tactic,
            // A pawn that a king's march wins, or a race that is lost, is technique.
            Some(Material | Promotion) if quiet == Habit::Endgame && !is_capture && !is_check => {
                quiet
            }
            Some(
                Mate | BackRankMate | SmotheredMate | MateThreat | HangingPiece | Outnumbered
                | LosingExchange | Fork | DoubleAttack | Pin | Skewer | DiscoveredAttack
                | DiscoveredCheck | DoubleCheck | TrappedPiece | CapturingDefender | Overloading
                | Deflection | Attraction | Intermezzo | MoveOrder | Promotion | Material
                | Sacrifice | GreekGift | PerpetualCheck,
            ) => tactic,
            _ => quiet,
        }
    }
}
