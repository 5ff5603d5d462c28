//! From what a text says to the one move it means, or to the reason there is none.

use super::{
    MoveError,
    pattern::{LikelierReading, Pattern, Route},
};
use crate::{
    engine::{
        Bitboard, Cause, Move, Piece, Position, Refusal, Role, Square, movement::pawn_attacks,
    },
    notation::text::excerpt,
};

pub(super) fn resolve(
    position: &Position,
    pattern: Pattern,
    text: &str,
) -> Result<Move, MoveError> {
    let (route, rival) = match pattern {
        Pattern::Castle(wing) => {
            let castles = position.moves_from(position.king(position.turn()));
            return castles.into_iter().find(|mv| mv.wing() == Some(wing)).ok_or_else(|| {
                position
                    .why_no_castling(wing)
                    .expect("castling that is not generated has a reason")
                    .into()
            });
        }
        Pattern::Plain(route) => (route, None),
        Pattern::FileOrBishop { by_file, bishop, likelier } => {
            let pawn_in_place = (movers(position, by_file)
                & pawn_attacks(by_file.to.into(), !position.turn()))
            .any();
            match likelier {
                LikelierReading::Pawn if pawn_in_place => (by_file, None),
                LikelierReading::Bishop if fitting(position, bishop).is_empty() => (by_file, None),
                _ if pawn_in_place && position.piece_at(by_file.to).is_some() => {
                    (by_file, Some(bishop))
                }
                _ => (bishop, Some(by_file)),
            }
        }
    };
    let mut moves = fitting(position, route);
    if let Some(rival) = rival {
        moves.extend(fitting(position, rival));
    }
    moves.dedup();
    match moves[..] {
        [mv] => Ok(mv),
        [] => Ok(explain(position, route)?),
        _ => Err(MoveError::Ambiguous {
            text: excerpt(text),
            choices: moves.iter().map(|&mv| super::write(position, mv)).collect(),
        }),
    }
}

/// The pieces of the side to move that the route could mean.
fn movers(position: &Position, route: Route) -> Bitboard {
    let ours = position.placement.color(position.turn());
    route.origins() & route.role.map_or(ours, |role| position.pieces(position.turn(), role))
}

/// The legal moves along a route, castling apart. With no promotion named, all four fit.
fn fitting(position: &Position, route: Route) -> Vec<Move> {
    let fits = |mv: &Move| {
        mv.wing().is_none() && route.promotion.is_none_or(|role| mv.promotion() == Some(role))
    };
    position
        .moves_within(movers(position, route), route.to.into())
        .into_iter()
        .filter(fits)
        .collect()
}

/// Tries the route with the piece most likely meant. Only a king's route that castles succeeds.
fn explain(position: &Position, route: Route) -> Result<Move, Refusal> {
    let Route { file, rank, to, promotion, .. } = route;
    let color = position.turn();
    if let Some(from) = route.origin() {
        if let Some(role) = route.role {
            position.board().check_named(Piece::colorless(role), from)?;
        }
        return position.find_move(from, to, promotion);
    }
    let role = route.role.unwrap_or(Role::Pawn);
    let pieces = movers(position, route);
    let moves_that_way = |from: Square| match role {
        Role::Pawn => (to.rank() as i8 - from.rank() as i8) * color.forward() > 0,
        _ => Piece::new(color, role).destinations(from).contains(to),
    };
    let has_clear_path = |from| position.board().destinations(from).contains(to);
    let likeliest = pieces
        .into_iter()
        .min_by_key(|&from| (!has_clear_path(from), !moves_that_way(from), from.distance(to)));
    match likeliest {
        None => Err(Cause::NoSuchPiece { color: Some(color), role, file, rank }.into()),
        Some(from) if role != Role::Pawn && pieces.many() && !moves_that_way(from) => {
            Err(Cause::NoneReaches { role, pieces, to }.into())
        }
        Some(from) => position.find_move(from, to, promotion),
    }
}
