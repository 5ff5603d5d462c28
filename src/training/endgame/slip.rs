//! Why a move let the result slip.

use arbiter::{
    engine::{Color, Move, Position, Role, Square},
    notation::san,
};

use super::{
    Aim,
    choice::sound_moves,
    judge::{Judge, Outlook},
};
use crate::coach::{
    danger::officers,
    endings::{self, is_key_square, king_and_pawn::lone_pawn, rank_for},
    theme::Theme,
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Slip {
    pub text: String,
    /// The answer that the text names.
    pub reply: Option<Move>,
}

pub(super) fn explain(
    aim: Aim,
    before: &Position,
    mv: Move,
    after: &Position,
    judge: &Judge,
) -> Slip {
    let (name, other) = (san::write(before, mv), after.turn());
    if after.is_stalemate() {
        let text = format!("{name} is stalemate, a draw: {other} has no move and is not in check.");
        return Slip { text, reply: None };
    }
    if after.is_insufficient_material() {
        let text = format!("{name} leaves too little to mate with, so it is a draw.");
        return Slip { text, reply: None };
    }
    let change = match (aim, judge.outlook(after, other)) {
        (Aim::Draw, _) => "turns the draw into a loss",
        (Aim::Win, Outlook::Wins) => "turns the win into a loss",
        (Aim::Win, Outlook::CannotWin) => "turns the win into a draw",
        (Aim::Win, Outlook::Unclear) => "gives up the win",
    };
    let replies = sound_moves(after, judge);
    let first = |reason: fn(&Position, Move) -> Option<String>| {
        replies.iter().find_map(|&reply| Some((reply, reason(after, reply)?)))
    };
    // Where the reply does not say it all, a move that kept the result follows.
    let plain = first(mate).or_else(|| first(free_piece));
    let found = plain.map(|it| (it, true)).or_else(|| {
        let material = first(capture).or_else(|| first(promotion)).map(|it| (it, false));
        let idea = || idea(after, &replies).or_else(|| first(corner)).map(|it| (it, true));
        let slower = || first(piece_won).or_else(|| first(key_squares_held)).map(|it| (it, false));
        material.or_else(idea).or_else(slower)
    });
    let (reply, why) = match found {
        Some(((reply, why), true)) => (Some(reply), format!(", {why}.")),
        Some(((reply, why), false)) => {
            (Some(reply), format!(", {why}.{}", better(aim, before, mv, judge)))
        }
        None => (replies.first().copied(), format!(".{}", better(aim, before, mv, judge))),
    };
    let answer = reply.map(|it| format!(": {other} answers {}", san::write(after, it)));
    Slip { text: format!("{name} {change}{}{why}", answer.unwrap_or_default()), reply }
}

/// A sentence with a move that kept the result, and its idea if it has one.
fn better(aim: Aim, before: &Position, played: Move, judge: &Judge) -> String {
    let mut sound = sound_moves(before, judge);
    sound.retain(|&it| it != played);
    let kept = if aim == Aim::Win { "kept the win" } else { "held the draw" };
    match (idea(before, &sound), sound.first()) {
        (Some((mv, why)), _) => format!(" {}, {why}, would have {kept}.", san::write(before, mv)),
        (None, Some(&mv)) => format!(" {} would have {kept}.", san::write(before, mv)),
        (None, None) => String::new(),
    }
}

fn mate(position: &Position, mv: Move) -> Option<String> {
    position.play(mv).ok()?.is_checkmate().then(|| "which is checkmate".into())
}

fn capture(position: &Position, mv: Move) -> Option<String> {
    let taken = position.captured_by(mv)?;
    Some(match (can_take_back(position, mv), mv.role()) {
        (true, role) if role == taken => format!("which exchanges {role}s"),
        (true, role) => format!("which gives the {role} for your {taken}"),
        (false, _) => format!("which takes your {taken}"),
    })
}

fn free_piece(position: &Position, mv: Move) -> Option<String> {
    let is_piece = position.captured_by(mv)? != Role::Pawn;
    capture(position, mv).filter(|_| is_piece && !can_take_back(position, mv))
}

fn can_take_back(position: &Position, mv: Move) -> bool {
    position.play(mv).is_ok_and(|after| after.legal_moves().iter().any(|it| it.to() == mv.to()))
}

fn promotion(_: &Position, mv: Move) -> Option<String> {
    mv.promotion().map(|role| format!("which makes a {role}"))
}

/// The most telling idea of pawn endings that one of these moves has.
fn idea(position: &Position, moves: &[Move]) -> Option<(Move, String)> {
    let side = position.turn();
    // Against a rook's pawn it is the corner that counts, and with more pawns, their spare moves.
    let pawns = Color::ALL.map(|it| position.pieces(it, Role::Pawn).len());
    let is_duel = edge_pawn(position).is_none() && pawns[0] + pawns[1] <= 2;
    let tells = |mv: Move, theme| match theme {
        Theme::KeySquare => lone_pawn(position)
            .is_some_and(|(owner, pawn)| owner == side && is_key_square(side, pawn, mv.to())),
        Theme::Opposition => is_duel && mv.to().distance(position.king(!side)) == 2,
        _ => true,
    };
    let with = |theme| {
        let mut points = moves.iter().filter_map(|&mv| Some((mv, endings::merit(position, mv)?)));
        points.find(|(mv, point)| point.theme == theme && tells(*mv, theme))
    };
    let themes = [Theme::RuleOfTheSquare, Theme::KeySquare, Theme::Opposition];
    let (mv, point) = themes.into_iter().find_map(with)?;
    let has_only_pawns = Color::ALL.into_iter().all(|it| officers(position, it).is_empty());
    has_only_pawns.then(|| (mv, format!("which {}", point.text)))
}

/// A pawn in its own half wins exactly when its king can get to a key square.
fn key_squares_held(position: &Position, _: Move) -> Option<String> {
    let (owner, pawn) = lone_pawn(position).filter(|_| edge_pawn(position).is_none())?;
    (owner != position.turn() && rank_for(owner, pawn) <= 3)
        .then(|| "and your king is too late for the key squares".into())
}

/// The only pawn on the board, if it is a rook's pawn, as its owner and the square where it promotes.
fn edge_pawn(position: &Position) -> Option<(Color, Square)> {
    let [white, black] = Color::ALL.map(|it| position.pieces(it, Role::Pawn));
    let pawn = (white | black).into_iter().next().filter(|_| (white | black).len() == 1)?;
    let (owner, rank) = if black.is_empty() { (Color::White, 7) } else { (Color::Black, 0) };
    let corner = pawn.offset(0, rank - pawn.rank() as i8)?;
    matches!(pawn.file(), 0 | 7).then_some((owner, corner))
}

/// A lone king draws against a rook's pawn once it is beside the corner.
fn corner(position: &Position, mv: Move) -> Option<String> {
    let (owner, corner) = edge_pawn(position)?;
    let away = |it| corner.distance(it);
    let is_alone = owner != position.turn() && officers(position, position.turn()).is_empty();
    (is_alone && away(mv.to()) <= 1 && away(mv.from()) > 1)
        .then(|| format!("and the king cannot be driven from the corner at {corner}"))
}

/// Whatever the learner then does, a man of one kind is taken for nothing.
fn piece_won(position: &Position, mv: Move) -> Option<String> {
    let after = position.play(mv).ok()?;
    let loses = |escape: Move, role| {
        let takes = |at: Position| {
            at.legal_moves()
                .iter()
                .any(|&it| at.captured_by(it) == Some(role) && !can_take_back(&at, it))
        };
        after.captured_by(escape).is_none() && after.play(escape).is_ok_and(takes)
    };
    let escapes = after.legal_moves();
    let is_lost = |&role: &Role| !escapes.is_empty() && escapes.iter().all(|&it| loses(it, role));
    Role::ALL.into_iter().rev().find(is_lost).map(|role| format!("and your {role} is lost"))
}
