//! A side's moves towards a goal, as if the other side passed.

use std::collections::HashSet;

use arbiter::{
    bot::exchange,
    engine::{Color, Move, Position, Role, Square, attack_queries},
};

use crate::coach::strategy::facts::rank_for;

/// Each move with the position that it is played in. It is never empty once it is offered.
#[derive(Debug, Clone, Default)]
pub struct Route(pub Vec<(Position, Move)>);

/// The position with a side to move, unless the other is in check.
pub fn own_turn(position: &Position, side: Color) -> Option<Position> {
    if position.turn() == side { Some(*position) } else { attack_queries::pass(position) }
}

/// A square of White's, as it is for a side.
pub fn mirrored(side: Color, square: Square) -> Square {
    let ranks = if side == Color::White { 0 } else { 7 - 2 * square.rank() as i8 };
    square.offset(0, ranks).unwrap_or(square)
}

impl Route {
    pub fn goal(&self) -> Option<Square> {
        Some(self.0.last()?.1.to())
    }

    /// Where the next move would be played, for a route that begins at `start`.
    pub fn end(&self, start: &Position) -> Option<Position> {
        match self.0.last() {
            None => Some(*start),
            Some((position, mv)) => attack_queries::pass(&position.play(*mv).ok()?),
        }
    }

    pub fn then(mut self, rest: Route) -> Route {
        self.0.extend(rest.0);
        self
    }

    /// The pawn behind a square goes there, by the fewest pushes.
    pub fn of_pawn(start: &Position, to: Square) -> Option<Route> {
        let side = start.turn();
        let is_behind =
            |it: &Square| it.file() == to.file() && rank_for(side, *it) < rank_for(side, to);
        let mut from = start
            .pieces(side, Role::Pawn)
            .into_iter()
            .filter(is_behind)
            .max_by_key(|&it| rank_for(side, it))?;
        let mut route = Route::default();
        while from != to {
            let position = route.end(start)?;
            let is_push = |mv: &Move| {
                mv.to().file() == to.file()
                    && rank_for(side, mv.to()) <= rank_for(side, to)
                    && mv.promotion().is_none_or(|it| it == Role::Queen)
            };
            let mv = position
                .moves_from(from)
                .iter()
                .copied()
                .filter(is_push)
                .max_by_key(|it| rank_for(side, it.to()))?;
            route.0.push((position, mv));
            from = mv.to();
        }
        Some(route)
    }

    /// The shortest way for a piece to each square that it safely reaches in so many quiet moves, the
    /// nearest first.
    pub fn all_from(start: &Position, from: Square, most: usize) -> Vec<Route> {
        let (mut routes, mut seen) = (vec![Route::default()], HashSet::from([from]));
        let mut next = 0;
        while let Some(route) = routes.get(next).filter(|it| it.0.len() < most).cloned() {
            next += 1;
            let Some(position) = route.end(start) else { continue };
            for &mv in position.moves_from(route.goal().unwrap_or(from)).iter() {
                let is_quiet = position.captured_by(mv).is_none() && mv.wing().is_none();
                if is_quiet && exchange(&position, mv) >= 0 && seen.insert(mv.to()) {
                    routes.push(route.clone().then(Route(vec![(position, mv)])));
                }
            }
        }
        routes.split_off(1)
    }

    /// The ways for the pieces of a kind to a square that fits, the shortest first.
    pub fn of_role(
        start: &Position,
        role: Role,
        most: usize,
        fits: impl Fn(Square) -> bool,
    ) -> Vec<Route> {
        let pieces = start.pieces(start.turn(), role).into_iter();
        let mut routes = Vec::from_iter(pieces.flat_map(|from| Route::all_from(start, from, most)));
        routes.retain(|it| it.goal().is_some_and(&fits));
        routes.sort_by_key(|it| it.0.len());
        routes
    }
}
