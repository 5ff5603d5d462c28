//! The methods of rook and pawn against rook, for the side to move.

use arbiter::engine::{Bitboard, Position, Role, Square};

use super::{Aim, Candidate, route::Route};
use crate::coach::{
    sentence::file_of,
    strategy::{
        facts::rank_for,
        rook_endings::{is_lucena, is_philidor, only_pawn},
    },
};

pub(super) fn candidates(position: &Position) -> Vec<Candidate> {
    let found = match only_pawn(position) {
        Some((side, pawn)) if side == position.turn() => {
            bridge(position, pawn).or_else(|| cut_off(position, pawn))
        }
        Some((_, pawn)) => philidor(position, pawn),
        None => None,
    };
    found.into_iter().collect()
}

fn method(
    aim: Aim,
    routes: Vec<Route>,
    targets: impl Into<Bitboard>,
    idea: String,
) -> Option<Candidate> {
    (!routes.is_empty()).then(|| Candidate {
        aim,
        routes,
        targets: targets.into(),
        idea,
        is_textbook: true,
    })
}

fn bridge(position: &Position, pawn: Square) -> Option<Candidate> {
    let side = position.turn();
    let other = position.king(!side);
    let is_bridge = |it: Square| rank_for(side, it) == 3;
    if !is_lucena(position, side, pawn)
        || position.pieces(side, Role::Rook).into_iter().any(is_bridge)
    {
        return None;
    }
    let lift =
        |position: &Position| Route::of_role(position, Role::Rook, 1, is_bridge).into_iter().next();
    if other.file().abs_diff(pawn.file()) > 2 {
        let idea = "Build a bridge: lift the rook to its fourth rank. The king then walks out, and the rook blocks the last check.";
        return method(
            Aim::LucenaBridge,
            lift(position).into_iter().collect(),
            pawn,
            idea.to_owned(),
        );
    }
    // The check has to be answered, so the lift is found once the king has stepped away.
    let check_and_lift = |check: Route| {
        let checked = position.play(check.0[0].1).ok().filter(Position::is_check)?;
        let away = checked
            .moves_from(other)
            .iter()
            .copied()
            .max_by_key(|it| it.to().file().abs_diff(pawn.file()))?;
        Some(check.then(lift(&checked.play(away).ok()?)?))
    };
    let checks = Route::of_role(position, Role::Rook, 1, |it| {
        it.file() == other.file() && rank_for(side, it) < 3
    });
    let idea = "Drive the king off with a check, and build a bridge: lift the rook to its fourth rank. Your king then walks out, and the rook blocks the last check.";
    method(
        Aim::LucenaBridge,
        checks.into_iter().filter_map(check_and_lift).collect(),
        pawn,
        idea.to_owned(),
    )
}

fn cut_off(position: &Position, pawn: Square) -> Option<Candidate> {
    let king = position.king(!position.turn());
    let towards = (pawn.file() as i8 - king.file() as i8).signum();
    let line = king.offset(towards, 0).filter(|it| towards != 0 && it.file() != pawn.file())?;
    let mut routes = Route::of_role(position, Role::Rook, 1, |it| it.file() == line.file());
    routes.retain(|it| it.0[0].1.from().file() != line.file());
    let idea = format!("Cut the king off from the pawn, with the rook on the {}.", file_of(line));
    method(Aim::KingCutOff, routes, king, idea)
}

fn philidor(position: &Position, pawn: Square) -> Option<Candidate> {
    let side = position.turn();
    let other = position.king(!side);
    if !is_philidor(position, side, pawn) {
        return None;
    }
    let (routes, idea) = match (rank_for(side, pawn), rank_for(side, other)) {
        (2, _) => (
            Route::of_role(position, Role::Rook, 1, |it| rank_for(side, it) >= 6),
            "The pawn has advanced, and no longer shelters its king. Take the rook far back, and check from behind.",
        ),
        (_, 3..) => (
            Route::of_role(position, Role::Rook, 1, |it| rank_for(side, it) == 2),
            "Keep the rook on your third rank, so that the king cannot come forward. Once the pawn steps onto that rank, check from behind.",
        ),
        _ => return None,
    };
    method(Aim::Philidor, routes, pawn, idea.to_owned())
}
