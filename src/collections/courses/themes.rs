//! Which lesson teaches each of the coach's reasons, and which puzzles practise a lesson.

use super::BuiltIn;
use crate::coach::theme::Theme;

/// Each lesson that has puzzles, with their theme as puzzle files spell it.
const PUZZLES: [(&str, &str); 18] = [
    ("free-pieces", "hangingPiece"),
    ("mate-in-one", "mateIn1"),
    ("pins", "pin"),
    ("forks", "fork"),
    ("skewers", "skewer"),
    ("discovered-attacks", "discoveredAttack"),
    ("back-rank", "backRankMate"),
    ("removing-defender", "capturingDefender"),
    ("deflection", "deflection"),
    ("attraction", "attraction"),
    ("double-check", "doubleCheck"),
    ("trapped-pieces", "trappedPiece"),
    ("in-between", "intermezzo"),
    ("promotion-tactics", "promotion"),
    ("mate-in-two", "mateIn2"),
    ("queen-patterns", "mateIn2"),
    ("calculating", "mateIn3"),
    ("overloading", "deflection"),
];

impl BuiltIn {
    pub fn puzzle_theme(self) -> Option<&'static str> {
        PUZZLES.iter().find(|it| it.0 == self.name).map(|it| it.1)
    }

    pub fn for_puzzle_theme(theme: &str) -> Option<BuiltIn> {
        BuiltIn::named(PUZZLES.iter().find(|it| it.1 == theme)?.0)
    }

    pub fn teaching(theme: Theme) -> BuiltIn {
        use Theme::*;
        let name = match theme {
            Mate => "mate-in-one",
            BackRankMate => "back-rank",
            SmotheredMate => "smothered-mate",
            MateThreat | KingSafety => "stopping-mate",
            HangingPiece | Punishment | Recapture => "free-pieces",
            Outnumbered => "counting",
            LosingExchange => "values",
            Fork => "forks",
            DoubleAttack => "double-attacks",
            Pin => "pins",
            Skewer => "skewers",
            DiscoveredAttack | DiscoveredCheck => "discovered-attacks",
            DoubleCheck => "double-check",
            TrappedPiece => "trapped-pieces",
            CapturingDefender | DrivesOffDefender => "removing-defender",
            Overloading => "overloading",
            AbandonsGuard => "guards",
            Deflection => "deflection",
            Attraction | Sacrifice => "attraction",
            Intermezzo | MoveOrder => "in-between",
            Promotion => "promotion-tactics",
            Material | Tempo => "forcing-moves",
            OnlyMove => "calculating",
            PerpetualCheck | Repetition | FiftyMoves | DrawToLoss => "saving-draws",
            Stalemate => "stalemate",
            KingAttack => "queen-patterns",
            GreekGift => "greek-gift",
            Castling | Development => "development",
            Centre | Space => "centre",
            Defence => "saving",
            Prevention => "prophylaxis",
            PawnBreak | PawnChain => "pawn-chains",
            MinorityAttack => "minority-attack",
            PawnStorm => "pawn-storms",
            WeakSquare | Outpost => "outposts",
            BackwardPawn | DoubledPawns | IsolatedPawn => "weak-pawns",
            PassedPawn | OutsidePassedPawn => "passed-pawns",
            Blockade => "blockade",
            BadBishop | BishopPair => "bishops",
            PieceRoute | Activity | ShutIn => "worst-piece",
            OpenFile | OpenDiagonal => "open-files",
            SeventhRank => "seventh-rank",
            Trade | PawnEnding | WinToDraw => "trading",
            KingActivity => "active-king",
            KingCutOff | LucenaBridge | Philidor => "rook-endings",
            Opposition | KeySquare | RuleOfTheSquare => "king-and-pawn",
            Zugzwang => "zugzwang",
        };
        BuiltIn::named(name).expect("a test opens the lesson of every theme")
    }
}
