//! Help while a move is being typed.

use super::{
    MoveError,
    pattern::{self, LikelierReading, Pattern, Route},
};
use crate::{
    engine::{
        Bitboard, Board, Cause, Move, Piece, Position, Refusal, Role, Square,
        movement::{Mover, reach},
    },
    notation::text::excerpt,
};

/// The legal moves that the text is, or could become.
pub fn candidates(position: &Position, typed: &str) -> Vec<Move> {
    let begun = bare(typed);
    // Of all whole moves, only `O-O` is also the start of another.
    if begun != "oo"
        && let Ok(mv) = super::parse(position, typed)
    {
        return vec![mv];
    }
    if begun.is_empty() {
        return Vec::new();
    }
    let only_bishops = typed.trim_start().starts_with('B');
    let fits = |mv: &Move| {
        let mut spellings = spellings(mv.role(), mv.from(), mv.to());
        spellings.push(bare(&super::write(position, *mv)));
        if let Some(rook) = mv.castling_rook() {
            spellings.push(format!("{}{rook}", mv.from()));
        }
        (!only_bishops || mv.role() == Role::Bishop)
            && spellings.iter().any(|spelling| spelling.starts_with(&begun))
    };
    position.legal_moves().into_iter().filter(fits).collect()
}

/// Like [`candidates`], on the exercise board.
pub fn candidates_on_board(board: &Board, typed: &str) -> Vec<(Square, Square)> {
    let begun = bare(typed);
    let fits = |&(role, from, to): &(Role, Square, Square)| {
        !begun.is_empty()
            && spellings(role, from, to).iter().any(|spelling| spelling.starts_with(&begun))
    };
    board
        .pieces()
        .flat_map(|(from, piece)| {
            board.destinations(from).into_iter().map(move |to| (piece.role(), from, to))
        })
        .filter(fits)
        .map(|(_, from, to)| (from, to))
        .collect()
}

/// Reads a move on the exercise board, where there are no turns. The move may still be refused.
pub fn parse_on_board(board: &Board, text: &str) -> Result<(Square, Square), MoveError> {
    let routes = match pattern::read(text)? {
        Pattern::Castle(_) => return Err(Refusal::from(Cause::CastlingOnExerciseBoard).into()),
        Pattern::Plain(route) => vec![route],
        Pattern::FileOrBishop { by_file, bishop, likelier } => {
            let in_place = |from| board.mover(from).is_some_and(|pawn| aims_at(pawn, by_file.to));
            match (likelier, movers(board, by_file).into_iter().any(in_place)) {
                (LikelierReading::Pawn, true) => vec![by_file],
                (LikelierReading::Bishop, _) | (_, true) => vec![by_file, bishop],
                (_, false) => vec![bishop],
            }
        }
    };
    let to = routes[0].to;
    let pieces = routes.iter().flat_map(|&route| movers(board, route));
    let able: Bitboard = pieces.filter(|&from| board.destinations(from).contains(to)).collect();
    if able.many() {
        let choices = able.into_iter().map(|from| format!("{from}{to}")).collect();
        return Err(MoveError::Ambiguous { text: excerpt(text), choices });
    }
    let from = able.first().map_or_else(|| likeliest(board, routes[0]), Ok)?;
    if routes[0].promotion.is_some() {
        return Err(board.refuse_promotion(from, to).into());
    }
    Ok((from, to))
}

/// The pieces, of any colour, that a route could mean.
fn movers(board: &Board, route: Route) -> Bitboard {
    let placement = &board.placement;
    route.origins() & route.role.map_or(placement.occupied(), |role| placement.role(role))
}

/// Whether the piece would get there on an empty board, or could capture there.
fn aims_at(mover: Mover, to: Square) -> bool {
    reach(mover, Bitboard::EMPTY, to.into()).contains(to)
}

/// The piece whose refusal best explains a route that none can take.
fn likeliest(board: &Board, route: Route) -> Result<Square, Refusal> {
    let Route { file, rank, to, .. } = route;
    if let Some(from) = route.origin() {
        route.role.map_or(Ok(()), |role| board.check_named(Piece::colorless(role), from))?;
        return Ok(from);
    }
    let role = route.role.unwrap_or(Role::Pawn);
    let pieces = movers(board, route);
    let aims = |from| board.mover(from).is_some_and(|mover| aims_at(mover, to));
    match pieces.into_iter().min_by_key(|&from| (!aims(from), from.distance(to))) {
        None => Err(Cause::NoSuchPiece { color: None, role, file, rank }.into()),
        Some(from) if role != Role::Pawn && pieces.many() && !aims(from) => {
            Err(Cause::NoneReaches { role, pieces, to }.into())
        }
        Some(from) => Ok(from),
    }
}

/// Lower case, with nothing that is optional.
fn bare(text: &str) -> String {
    let lower = pattern::plain(text).to_ascii_lowercase();
    lower
        .chars()
        .filter(|c| !"x-=+#:!?".contains(*c))
        .map(|c| if c == '0' { 'o' } else { c })
        .collect()
}

fn spellings(role: Role, from: Square, to: Square) -> Vec<String> {
    let letter = role.letter().to_ascii_lowercase();
    let mut spellings = vec![format!("{from}{to}"), format!("{letter}{from}{to}")];
    if role != Role::Pawn {
        spellings.push(format!("{letter}{to}"));
        spellings
            .extend([from.file_letter(), from.rank_digit()].map(|c| format!("{letter}{c}{to}")));
    } else if from.file() == to.file() {
        spellings.push(to.to_string());
    } else {
        spellings.push(format!("{}{to}", from.file_letter()));
    }
    spellings
}
