//! The files of the lessons, tests and endgames.

use super::{BuiltIn, Course};

macro_rules! list {
    ($course:ident in $folder:literal: $($name:literal)*) => {
        &[$(BuiltIn {
            name: $name,
            course: Course::$course,
            text: include_str!(concat!("../../../assets/", $folder, "/", $name, ".toml")),
        }),*]
    };
}

pub const LESSONS: &[BuiltIn] = list!(
    Lessons in "lessons":
    "rook" "bishop" "queen" "king" "knight" "pawn" "capturing" "squares"
    "check" "out-of-check" "checkmate" "stalemate"
    "castling" "en-passant" "promotion" "notation"
    "values" "free-pieces" "two-rooks-mate" "queen-mate" "first-game"
    "counting" "saving" "forcing-moves" "mate-in-one"
    "pins" "forks" "skewers" "discovered-attacks" "double-attacks"
    "back-rank" "early-mates" "rook-mate"
    "centre" "development"
    "removing-defender" "overloading" "deflection" "attraction"
    "double-check" "trapped-pieces" "in-between" "promotion-tactics"
    "smothered-mate" "rook-patterns" "queen-patterns" "mate-in-two" "greek-gift"
    "guards" "stopping-mate" "saving-draws"
    "active-king" "king-and-pawn" "zugzwang"
    "open-files" "seventh-rank" "outposts" "bishops" "worst-piece" "blockade"
    "weak-pawns" "pawn-chains" "minority-attack" "pawn-storms" "prophylaxis"
    "calculating" "passed-pawns" "trading" "rook-endings" "minor-endings"
);

pub const TESTS: &[BuiltIn] = list!(
    Tests in "tests":
    "test-pieces" "test-check" "test-special-moves" "test-first-games"
    "test-seeing" "test-two-targets" "test-first-mates" "test-opening"
    "test-defenders" "test-timing" "test-patterns" "test-defence" "test-first-endings"
    "test-piece-play" "test-pawn-play" "test-converting"
);

pub const ENDGAMES: &[BuiltIn] = list!(
    Endgames in "endgames":
    "basic-mates" "square" "opposition" "key-squares" "rooks-pawn" "wrong-bishop"
    "more-pawns" "breakthrough" "pawn-races" "queen-against-pawn" "rook-against-pawn"
    "rook-against-pawns" "lucena" "philidor" "cutting-off" "back-rank-defence" "short-side"
    "rook-and-rooks-pawn" "rook-and-two-pawns" "rook-behind" "minor-piece-and-pawn"
    "minor-piece-mates"
);
