//! The sentences: each refusal and each fault is worded here, once, for every convention.

use super::{Bitboard, Cause, Coords, Fault, Role, Square, attacks, refusal::PieceAt};

pub(super) fn refusal(cause: &Cause, coords: Coords) -> String {
    let at = |square: &Square| coords.label(*square);
    let the = |(role, square): &PieceAt| format!("the {role} on {}", at(square));
    let all = |pieces: &[PieceAt]| match pieces {
        [_] | [_, _] => join(pieces.iter().map(the), "and"),
        _ => format!("the pieces on {}", join(pieces.iter().map(|(_, square)| at(square)), "and")),
    };
    let attack = |pieces: &[PieceAt]| {
        format!("{} attack{}", all(pieces), if pieces.len() == 1 { "s" } else { "" })
    };

    let sentence = match cause {
        Cause::OffBoard { written, coords } => {
            return format!("{written} is off the board: {}.", range(*coords));
        }
        Cause::NoPiece(square) => format!("there is no piece on {}", at(square)),
        Cause::WrongPiece { named, found, square } => {
            format!("the piece on {} is a {found}, not a {named}", at(square))
        }
        Cause::NotYourTurn { piece, owner } => {
            format!("it is {}'s turn, and {} is {owner}'s", !*owner, the(piece))
        }
        Cause::GameOver(outcome) => format!("the game is over: {outcome}"),
        Cause::ForeignMove(piece) => {
            format!("that move was made for another position, not for {}", the(piece))
        }
        Cause::NoSuchPiece { color, role, file, rank } => {
            let place = match (file, rank) {
                (Some(file), Some(rank)) => format!(" on {}", at(&Square::at(*file, *rank))),
                (Some(file), None) => {
                    format!(" on the {}-file", Square::at(*file, 0).file_letter())
                }
                (None, Some(rank)) => format!(" on rank {}", rank + 1),
                (None, None) => String::new(),
            };
            match color {
                Some(color) => format!("{color} has no {role}{place}"),
                None => format!("there is no {role}{place}"),
            }
        }
        Cause::NoneReaches { role, pieces, to } => format!(
            "{}, so it cannot reach {} from {}",
            way_of(*role),
            at(to),
            list(*pieces, coords, "or"),
        ),

        Cause::NoMove(piece) => format!("{} has to leave its square to make a move", the(piece)),
        Cause::WrongShape { piece: (role, from), to } => {
            format!(
                "{}, and {} to {} is {}",
                way_of(*role),
                at(from),
                at(to),
                shape(*role, *from, *to)
            )
        }
        Cause::PawnBackwards { from, to } => {
            format!("a pawn only moves forward, and {} to {} goes backwards", at(from), at(to))
        }
        Cause::PawnSideways { from, to } => {
            format!("a pawn only moves forward, and {} to {} goes sideways", at(from), at(to))
        }
        Cause::PawnTooFar { from, to } => format!(
            "a pawn steps one square, or two on its first move, and {} to {} is {} squares",
            at(from),
            at(to),
            from.distance(*to),
        ),
        Cause::PawnDoubleStep(from) => {
            format!("the pawn on {} has moved before, so it may step only one square", at(from))
        }
        Cause::PawnNothingToCapture { from, to } => format!(
            "the pawn on {} moves diagonally only to capture, and {} holds nothing it can take",
            at(from),
            at(to),
        ),
        Cause::PawnAtTheEnd(from) => {
            format!("the pawn on {} has reached the edge, and a pawn only moves forward", at(from))
        }
        Cause::EnPassantExpired(pawn) => format!(
            "the pawn on {} cannot be taken en passant now: that is allowed only right after \
             a double step",
            at(pawn),
        ),
        Cause::PromotionNeeded(pawn) => format!(
            "the pawn on {} reaches the last rank and must become a queen, rook, bishop or knight",
            at(pawn),
        ),
        Cause::PromotionNotDue(piece) => {
            format!(
                "{} cannot be promoted: that is only for a pawn reaching the last rank",
                the(piece)
            )
        }
        Cause::PromotionChoice { pawn, choice } => format!(
            "the pawn on {} may become a queen, rook, bishop or knight, but not a {choice}",
            at(pawn),
        ),
        Cause::PromotionOnExerciseBoard(piece) => {
            format!("{} cannot be promoted: the exercise board has no promotion", the(piece))
        }

        Cause::Blocked(piece) => format!("{} is in the way", the(piece)),
        Cause::OwnPiece(piece) => {
            format!("{} is in the way, and a piece cannot capture its own side", the(piece))
        }
        Cause::NoColor(piece) => {
            format!("{} is in the way, and only opposite colours capture each other", the(piece))
        }
        Cause::PawnBlocked(piece) => {
            format!("{} is in the way, and a pawn cannot capture straight ahead", the(piece))
        }
        Cause::Occupied((role, square)) => format!("a {role} already stands on {}", at(square)),
        Cause::Surrounded { piece, by } => format!("{} is blocked by {}", the(piece), all(by)),

        Cause::Pinned { piece, by, .. } => {
            format!("{} is pinned to its king by {}", the(piece), the(by))
        }
        Cause::EnPassantExposes(by) => {
            format!("capturing en passant would expose the king to {}", the(by))
        }
        Cause::StillInCheck { king, by } => {
            format!("the king on {} would still be in check from {}", at(king), all(by))
        }
        Cause::IntoCheck { to, by } => {
            format!("the king cannot go to {}: {} it", at(to), attack(by))
        }
        Cause::Protected { piece, by } => {
            format!("the king cannot take {}: it is protected by {}", the(piece), all(by))
        }
        Cause::NoSafeSquare { king, by } => {
            format!("the king on {} has no safe square: {} every way out", at(king), attack(by))
        }

        Cause::CastlingRightGone { color, wing, king } => format!(
            "{color} can no longer castle {}: the king on {} {}has already moved",
            wing.name(),
            at(king),
            if king.rank() == color.rank(0) { "or that rook " } else { "" },
        ),
        Cause::CastlingNoRook { color, wing, king } => format!(
            "{color} cannot castle {}: the king on {} has no rook on that side",
            wing.name(),
            at(king),
        ),
        Cause::CastlingOnExerciseBoard => "the exercise board has no castling".to_owned(),
        Cause::CastlingBlocked(piece) => {
            format!("the king cannot castle: {} is in the way", the(piece))
        }
        Cause::CastlingInCheck(by) => {
            format!("the king cannot castle out of check: {} it", attack(by))
        }
        Cause::CastlingThroughCheck { square, by } => {
            format!("the king cannot castle through {}: {} it", at(square), attack(by))
        }
        Cause::CastlingIntoCheck { square, by } => {
            format!("the king cannot castle onto {}: {} it", at(square), attack(by))
        }
    };
    format!("{}{}.", sentence[..1].to_uppercase(), &sentence[1..])
}

pub(super) fn fault(fault: &Fault, coords: Coords) -> String {
    let squares = list(fault.squares(), coords, "and");
    let one = fault.squares().len() == 1;
    match *fault {
        Fault::NoColor(_) if one => format!("The piece on {squares} has no colour."),
        Fault::NoColor(_) => format!("The pieces on {squares} have no colour."),
        Fault::KingCount(color, Bitboard::EMPTY) => format!("{color} has no king."),
        Fault::KingCount(color, kings) => {
            format!("{color} has {} kings, on {squares}, and needs exactly one.", kings.len())
        }
        Fault::TooManyPieces(color, count) => {
            format!("{color} has {count} pieces, and may have at most 16.")
        }
        Fault::PawnsOnBackRank(_) if one => format!("The pawn on {squares} stands on a back rank."),
        Fault::PawnsOnBackRank(_) => format!("The pawns on {squares} stand on a back rank."),
        Fault::CheckOutOfTurn(color, _) => {
            format!("{color} is in check from {squares}, but it is {}'s turn.", !color)
        }
    }
}

/// `a`, `a and b`, or `a, b and c`.
pub(crate) fn join(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

fn list(squares: Bitboard, coords: Coords, conjunction: &str) -> String {
    join(squares.in_reading_order().map(|square| coords.label(square)), conjunction)
}

fn range(coords: Coords) -> &'static str {
    match coords {
        Coords::Names => "files run from a to h and ranks from 1 to 8",
        Coords::Xy0 => "x and y run from 0 to 7",
        Coords::Xy1 => "x and y run from 1 to 8",
        Coords::RowCol => "rows and columns run from 1 to 8",
    }
}

fn way_of(role: Role) -> &'static str {
    match role {
        Role::Pawn => "a pawn steps straight ahead or captures one square diagonally",
        Role::Knight => "a knight jumps two squares one way and one to the side",
        Role::Bishop => "a bishop moves diagonally",
        Role::Rook => "a rook moves along a rank or a file",
        Role::Queen => "a queen moves along a rank, a file or a diagonal",
        Role::King => "a king steps one square",
    }
}

/// What the attempted move is, in the terms that show why this piece cannot make it.
fn shape(role: Role, from: Square, to: Square) -> String {
    let distance = from.distance(to);
    let diagonal = attacks::diagonals(from).contains(to);
    match role {
        Role::King => format!("{distance} squares"),
        Role::Pawn if diagonal => format!("{distance} squares diagonally"),
        _ if diagonal => "a diagonal".to_owned(),
        _ if attacks::straights(from).contains(to) => "a straight line".to_owned(),
        _ if attacks::knight(from).contains(to) => "a knight's jump".to_owned(),
        _ => format!(
            "{} across and {} {}",
            from.file().abs_diff(to.file()),
            from.rank().abs_diff(to.rank()),
            if to.rank() > from.rank() { "up" } else { "down" },
        ),
    }
}
