//! The plans that rules of thumb suggest in any structure, for the side to move.

use arbiter::engine::{Bitboard, Move, Position, Role, Square, attack_queries};

use super::{Aim, Candidate, pieces::ranked, route::Route};
use crate::coach::{
    danger::role_on,
    sentence::{file_of, the},
    strategy::{
        facts::{
            ahead, has_opposite_kings, has_pawn_on_file, is_ending, passed_pawns, pawn_can_guard,
            pawn_guards, pawns, rank_for, ring, undeveloped, weak_pawns,
        },
        standing::{is_outpost, standing},
    },
};

/// The weightiest first.
pub(super) fn candidates(position: &Position) -> Vec<Candidate> {
    let order: &[fn(&Position) -> Vec<Candidate>] = match is_ending(position) {
        true => &[
            passed_pawn,
            seventh_rank,
            active_king,
            blockade,
            majority,
            outpost,
            rook_file,
            pawn_break,
            better_square,
        ],
        false => &[
            pawn_storm,
            development,
            outpost,
            seventh_rank,
            passed_pawn,
            blockade,
            rook_file,
            pawn_break,
            better_square,
        ],
    };
    order.iter().flat_map(|find| find(position)).collect()
}

/// Each route with where it ends.
fn with_goals(routes: Vec<Route>) -> impl Iterator<Item = (Square, Route)> {
    routes.into_iter().filter_map(|it| Some((it.goal()?, it)))
}

/// How the piece stands at the end of its route.
fn standing_after(route: &Route) -> Option<i32> {
    let (position, mv) = route.0.last()?;
    standing(&position.play(*mv).ok()?, position.turn(), mv.to())
}

/// A piece that has come back to another square of the first rank is there on purpose.
fn at_home(position: &Position) -> Bitboard {
    let is_home = |it: &Square| match role_on(position, *it) {
        Some(Role::Knight) => [1, 6].contains(&it.file()),
        _ => [2, 5].contains(&it.file()),
    };
    undeveloped(position, position.turn()).into_iter().filter(is_home).collect()
}

fn development(position: &Position) -> Vec<Candidate> {
    let at_home = at_home(position);
    let mut routes =
        Vec::from_iter(at_home.into_iter().flat_map(|it| Route::all_from(position, it, 1)));
    routes.sort_by_key(|it| standing_after(it).map(|it| -it));
    let castling = |position: &Position| {
        let moves = position.legal_moves();
        let castles = moves.iter().copied().filter(|it| it.wing().is_some());
        Some(Route(vec![(*position, castles.max_by_key(|it| it.to().file())?)]))
    };
    let develop = |route: Route| {
        let castle = route.end(position).and_then(|it| castling(&it));
        let end = if castle.is_some() { ", and castle" } else { "" };
        let idea = format!("Bring out the pieces that are still at home{end}.");
        Candidate::new(
            Aim::Development,
            route.then(castle.unwrap_or_default()),
            Bitboard::EMPTY,
            idea,
        )
    };
    let castle = castling(position).map(|route| {
        let idea = "Castle, to make the king safe and to bring a rook into play.".to_owned();
        Candidate::new(Aim::Development, route, Bitboard::EMPTY, idea)
    });
    castle.into_iter().chain(routes.into_iter().map(develop)).collect()
}

/// Pushes of up to so many moves after which the pawn attacks another, with that one.
fn levers(position: &Position, most: usize) -> Vec<(Route, Square)> {
    let side = position.turn();
    let lever = |target: Square, beside: i8| {
        let route = Route::of_pawn(position, ahead(!side, target)?.offset(beside, 0)?)?;
        (route.0.len() <= most).then_some((route, target))
    };
    let mut found = Vec::from_iter(
        pawns(position, !side).flat_map(|it| [lever(it, -1), lever(it, 1)]).flatten(),
    );
    found.sort_by_key(|it| it.0.0.len());
    found
}

fn pawn_storm(position: &Position) -> Vec<Candidate> {
    let (side, king) = (position.turn(), position.king(!position.turn()));
    let is_shelter = |it: Square| it.file().abs_diff(king.file()) <= 1 && rank_for(!side, it) <= 3;
    let is_on_wing = |it: Square| !(3..=4).contains(&it.file());
    let mut found = if has_opposite_kings(position) { levers(position, 4) } else { Vec::new() };
    found.retain(|(route, target)| is_shelter(*target) && route.goal().is_some_and(is_on_wing));
    let storm = |(route, target): (Route, Square)| {
        let idea = format!(
            "Storm the king with the pawns, which your own king does not need. Reaching the pawn on {target} opens a file for the rooks."
        );
        Candidate::new(Aim::PawnStorm, route, target, idea)
    };
    found.into_iter().map(storm).collect()
}

/// Against a pawn that is blocked, and so cannot slip past.
fn pawn_break(position: &Position) -> Vec<Candidate> {
    let side = position.turn();
    let is_blocked = |it: Square| {
        ahead(!side, it).is_some_and(|stop| position.pieces(side, Role::Pawn).contains(stop))
    };
    let mut found = levers(position, 2);
    found.retain(|it| is_blocked(it.1));
    found.sort_by_key(|it| ring(it.1));
    let strike = |(route, target): (Route, Square)| {
        let guarded =
            attack_queries::attacks(position, target) & position.pieces(!side, Role::Pawn);
        match guarded.into_iter().next().filter(|_| !pawn_guards(position, !side, target)) {
            Some(head) => {
                let idea = format!(
                    "Attack the base of the pawn chain on {target}. Without it, the pawn on {head} is loose."
                );
                Candidate::new(Aim::PawnChain, route, Bitboard::from(target) | head, idea)
            }
            None => {
                let idea = format!(
                    "Strike at the pawn on {target}, which cannot move, to open a file for your pieces."
                );
                Candidate::new(Aim::PawnBreak, route, target, idea)
            }
        }
    };
    found.into_iter().map(strike).collect()
}

fn outpost(position: &Position) -> Vec<Candidate> {
    let side = position.turn();
    let mut routes = Route::of_role(position, Role::Knight, 3, |it| is_outpost(position, side, it));
    routes.retain(|it| !is_outpost(position, side, it.0[0].1.from()));
    let settle = |(goal, route)| {
        let idea = format!(
            "Bring a knight to {goal}, where a pawn supports it and no pawn can drive it off."
        );
        Candidate::new(Aim::Outpost, route, goal, idea)
    };
    with_goals(routes).map(settle).collect()
}

fn blockade(position: &Position) -> Vec<Candidate> {
    let (side, mut found) = (position.turn(), Vec::new());
    let roles = if is_ending(position) { &[Role::Knight, Role::King][..] } else { &[Role::Knight] };
    for pawn in passed_pawns(position, !side).into_iter().filter(|&it| rank_for(!side, it) >= 3) {
        let Some(stop) = ahead(!side, pawn).filter(|&it| !pawn_can_guard(position, !side, it))
        else {
            continue;
        };
        for &role in roles {
            let idea = format!(
                "Blockade the passed pawn on {pawn} with the {role}. On {stop} it stops the pawn, and no other pawn can attack it."
            );
            let route = Route::of_role(position, role, 3, |it| it == stop).into_iter().next();
            found.extend(route.map(|route| Candidate::new(Aim::Blockade, route, pawn, idea)));
        }
    }
    found
}

fn passed_pawn(position: &Position) -> Vec<Candidate> {
    let side = position.turn();
    let mut passers = Vec::from_iter(passed_pawns(position, side));
    passers.sort_by_key(|&it| 7 - rank_for(side, it));
    let push = |pawn: Square| {
        let next = ahead(side, pawn)?;
        let route = ahead(side, next)
            .and_then(|it| Route::of_pawn(position, it))
            .or_else(|| Route::of_pawn(position, next))?;
        let idea = format!(
            "Push the passed pawn on {pawn}. The further it gets, the more it ties the other side down."
        );
        Some(Candidate::new(Aim::PassedPawn, route, Bitboard::EMPTY, idea))
    };
    passers.into_iter().filter_map(push).collect()
}

fn majority(position: &Position) -> Vec<Candidate> {
    let side = position.turn();
    let advance = |(name, files): (&str, [u8; 2])| {
        let on_wing = |side| {
            pawns(position, side).filter(move |it| (files[0]..=files[1]).contains(&it.file()))
        };
        let has_passer = on_wing(side).any(|it| passed_pawns(position, side).contains(it));
        let is_majority = on_wing(side).count() > on_wing(!side).count() && !has_passer;
        let free =
            on_wing(side).find(|&it| is_majority && !has_pawn_on_file(position, !side, it))?;
        let next = ahead(side, free)?;
        let route = ahead(side, next)
            .and_then(|it| Route::of_pawn(position, it))
            .or_else(|| Route::of_pawn(position, next))?;
        let idea = format!(
            "Advance the pawn majority on the {name} side to make a passed pawn, starting with the pawn that no pawn faces."
        );
        Some(Candidate::new(Aim::PawnMajority, route, Bitboard::EMPTY, idea))
    };
    [("queen's", [0, 3]), ("king's", [4, 7])].into_iter().filter_map(advance).collect()
}

fn seventh_rank(position: &Position) -> Vec<Candidate> {
    let side = position.turn();
    let is_seventh = |it: Square| rank_for(side, it) == 6;
    let targets: Bitboard = pawns(position, !side).filter(|&it| is_seventh(it)).collect();
    let mut routes =
        Route::of_role(position, Role::Rook, 2, |it| is_seventh(it) && !targets.is_empty());
    routes.retain(|it| !is_seventh(it.0[0].1.from()));
    let idea = "Bring a rook to the seventh rank, where it attacks the pawns from the side.";
    routes
        .into_iter()
        .map(|route| Candidate::new(Aim::SeventhRank, route, targets, idea.to_owned()))
        .collect()
}

fn rook_file(position: &Position) -> Vec<Candidate> {
    let side = position.turn();
    let rooks = position.pieces(side, Role::Rook);
    let is_free = |it: Square| {
        !has_pawn_on_file(position, side, it)
            && rooks.into_iter().all(|rook| rook.file() != it.file())
    };
    let mut routes = Route::of_role(position, Role::Rook, 1, is_free);
    routes.retain(|it| has_pawn_on_file(position, side, it.0[0].1.from()));
    let occupy = |(goal, route): (Square, Route)| {
        let (file, weak) = (
            file_of(goal),
            weak_pawns(position, !side).into_iter().find(|it| it.file() == goal.file()),
        );
        let (order, idea) = match (weak, pawns(position, !side).find(|it| it.file() == goal.file()))
        {
            (Some(pawn), _) => {
                (0, format!("Put a rook on the {file}, against the weak pawn on {pawn}."))
            }
            (_, None) => (
                1,
                format!(
                    "Put a rook on the open {file}, which is its way into the other side's position."
                ),
            ),
            (_, Some(pawn)) => (
                2,
                format!(
                    "Put a rook on the half-open {file}, where it presses on the pawn on {pawn}."
                ),
            ),
        };
        (order, Candidate::new(Aim::OpenFile, route, Bitboard::from_iter(weak), idea))
    };
    let mut found = Vec::from_iter(with_goals(routes).map(occupy));
    found.sort_by_key(|it| it.0);
    found.into_iter().map(|it| it.1).collect()
}

fn active_king(position: &Position) -> Vec<Candidate> {
    let from = ring(position.king(position.turn()));
    let mut routes = Route::of_role(position, Role::King, 3, |it| ring(it) < from);
    routes.sort_by_key(|it| it.goal().map(ring));
    routes.dedup_by_key(|it| it.0[0].1);
    let idea = "Bring the king to the centre. With so few pieces left it is safe there, and can reach either wing.";
    routes
        .into_iter()
        .map(|route| Candidate::new(Aim::KingActivity, route, Bitboard::EMPTY, idea.to_owned()))
        .collect()
}

fn better_square(position: &Position) -> Vec<Candidate> {
    const LEAST_GAIN: i32 = 2;
    let improve = |(now, piece): (i32, Square)| {
        let most = if role_on(position, piece) == Some(Role::Knight) { 3 } else { 2 };
        let gain =
            |route: &Route| standing_after(route).map(|it| it - now + 1 - route.0.len() as i32);
        let route = Route::all_from(position, piece, most)
            .into_iter()
            .rev()
            .max_by_key(gain)
            .filter(|it| gain(it) >= Some(LEAST_GAIN))?;
        let idea = format!(
            "Find work for {}, which does little there. It would do more on {}.",
            the(position, piece),
            route.goal()?
        );
        Some(Candidate::new(Aim::PieceRoute, route, Bitboard::EMPTY, idea))
    };
    ranked(position, position.turn())
        .into_iter()
        .filter(|it| it.0 <= 0 && !at_home(position).contains(it.1))
        .filter_map(improve)
        .collect()
}

/// What a line does with its first piece, if that ends up standing better.
pub(super) fn regrouping(position: &Position, own_moves: &[Move]) -> Option<Candidate> {
    let (from, mut route) = (own_moves.first()?.from(), Route::default());
    for &mv in own_moves.iter().take(3) {
        let is_next = mv.from() == route.goal().unwrap_or(from) && mv.to() != from;
        let before = route
            .end(position)
            .filter(|it| is_next && it.captured_by(mv).is_none() && it.play(mv).is_ok());
        route.0.extend(before.map(|it| (it, mv)));
    }
    let idea = format!(
        "Find a better square for {}. It does more on {}.",
        the(position, from),
        route.goal()?
    );
    (standing_after(&route)? > standing(position, position.turn(), from)?)
        .then(|| Candidate::new(Aim::PieceRoute, route, Bitboard::EMPTY, idea))
}
