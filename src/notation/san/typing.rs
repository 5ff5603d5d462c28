//! Help while a move is being typed. Shared with the `arbiter` program, with no promise.

use super::{
    MoveError,
    pattern::{self, Pattern},
};
use crate::{
    engine::{Board, Move, Piece, Position, Role, Square},
    notation::text::excerpt,
};

/// The legal moves that the text is, or could become.
pub fn candidates(position: &Position, typed: &str) -> Vec<Move> {
    if let Some(mv) = super::parse(position, typed).ok().filter(|mv| mv.wing().is_none()) {
        return vec![mv];
    }
    let begun = bare(typed);
    let only_bishops = typed.trim_start().starts_with('B');
    let fits = |mv: &Move| {
        let mut spellings = spellings(mv.role(), mv.from(), mv.to());
        spellings.push(bare(&super::write(position, *mv)));
        (!only_bishops || mv.role() == Role::Bishop)
            && spellings.iter().any(|spelling| spelling.starts_with(&begun))
    };
    position.legal_moves().into_iter().filter(|_| !begun.is_empty()).filter(fits).collect()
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
    let unreadable = || MoveError::Unreadable(excerpt(text));
    let routes = match pattern::read(text)? {
        Pattern::Castle(_) => return Err(unreadable()),
        Pattern::Plain(route) => vec![route],
        Pattern::FileOrBishop { by_file, bishop, .. } => vec![by_file, bishop],
    };
    let to = routes[0].to;
    if let Some(from) = routes[0].origin() {
        routes[0].role.map_or(Ok(()), |role| board.check_named(Piece::colorless(role), from))?;
        return Ok((from, to));
    }
    let meant = |&(from, piece): &(Square, Piece)| {
        routes
            .iter()
            .any(|route| route.origins().contains(from) && route.role == Some(piece.role()))
    };
    let pieces: Vec<Square> = board.pieces().filter(meant).map(|(from, _)| from).collect();
    let able: Vec<Square> =
        pieces.iter().copied().filter(|&from| board.destinations(from).contains(to)).collect();
    match if able.is_empty() { pieces } else { able }[..] {
        [] => Err(unreadable()),
        [from] => Ok((from, to)),
        ref several => Err(MoveError::Ambiguous {
            text: excerpt(text),
            choices: several.iter().map(|from| format!("{from}{to}")).collect(),
        }),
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
    } else if from.file() == to.file() {
        spellings.push(to.to_string());
    }
    spellings
}
