//! The words for a win that has been proved.

use arbiter::engine::{Bitboard, Move, Position, Role, attack_queries};

use crate::coach::{
    analyst::{Prize, Win},
    danger::{en_prise, lead, role_on},
    played_line::SOME_MATERIAL,
    reason::{Claim, Reason, Won},
    sentence::{Sentence, named, numbered, the},
    tactics::counts,
    theme::Theme,
};

/// "Nc7+, which forks the king and the rook on a8 and wins a rook", or "mate in 2: ...".
pub fn object(win: &Win) -> String {
    let (start, moves) = (&win.line.positions[0], &win.line.moves);
    let first = named(start, moves[0]);
    match (&win.prize, win.point()) {
        (Prize::Mate(1), _) => format!("mate in 1: {first}"),
        (&Prize::Mate(count), _) if is_spelled_out(win, count) => {
            format!("mate in {count}: {}", numbered(start, moves))
        }
        (Prize::Mate(count), _) => format!("mate within {count} moves, starting with {first}"),
        _ => format!("{first}, which {}", deed(win)),
    }
}

/// A long mate is for the board to show.
fn is_spelled_out(win: &Win, count: usize) -> bool {
    count <= 4 && win.line.mate() == Some(count)
}

/// With no clause of its own: "mate with Qxf7#", "a fork with Nc7+", "to take the rook on e8".
pub fn in_brief(win: &Win) -> String {
    let first = named(&win.line.positions[0], win.line.moves[0]);
    match (&win.prize, win.point().filter(|it| it.ply == 0).map(|it| it.theme.prepared())) {
        (Prize::Mate(1), _) => format!("mate with {first}"),
        (Prize::Mate(moves), _) => format!("mate in {moves}, starting with {first}"),
        (_, Some(tactic)) if tactic != Theme::Material.prepared() => {
            format!("{tactic} with {first}")
        }
        _ if win.line.moves[0].promotion().is_some() => "to promote".to_owned(),
        _ => match win.line.capture(0) {
            Some(mv) => format!("to take {}", the(&win.line.positions[0], mv.to())),
            None => format!("to win material with {first}"),
        },
    }
}

/// What its first move does, with that move as the subject.
pub fn deed(win: &Win) -> String {
    let (positions, moves) = (&win.line.positions, &win.line.moves);
    let rest = |end: usize| numbered(&positions[1], &moves[1..end]);
    match (&win.prize, win.point()) {
        (Prize::Mate(1), _) => "is checkmate".to_owned(),
        (&Prize::Mate(count), _) if is_spelled_out(win, count) => {
            format!("mates in {count}: {}", numbered(&positions[0], moves))
        }
        (Prize::Mate(count), _) => format!("mates within {count} moves"),
        (Prize::Material(..), Some(it)) if it.ply == 0 && it.theme == Theme::Promotion => {
            it.deed.clone()
        }
        (Prize::Material(pawns, _), Some(it))
            if it.ply == 0
                && it.theme == Theme::HangingPiece
                && win.line.material_won(0) == pawns * 100 =>
        {
            it.deed.clone()
        }
        (Prize::Material(_, won), Some(it)) if it.ply == 0 => format!("{} and {won}", it.deed),
        (Prize::Material(_, won), Some(it)) => {
            let key = named(&positions[it.ply], moves[it.ply]);
            format!("{won}: after {}, {key} {}", rest(it.ply), it.deed.trim_end_matches(','))
        }
        (Prize::Material(_, won), None)
            if (1..moves.len()).any(|it| win.line.material_won(it) > 0) =>
        {
            let last = (1..moves.len())
                .rfind(|&it| win.line.material_won(it) > 0)
                .unwrap_or(moves.len() - 1);
            format!("{won} after {}", rest(last + 1))
        }
        (Prize::Material(_, won), None) => won.clone(),
        (Prize::Pressure(_), Some(it)) if it.ply > 0 => {
            let key = named(&positions[it.ply], moves[it.ply]);
            format!(
                "prepares {}: after {}, {key} {}",
                it.theme.prepared(),
                rest(it.ply),
                it.deed.trim_end_matches(',')
            )
        }
        (Prize::Pressure(_), it) => it.map_or("", |it| it.deed.trim_end_matches(',')).to_owned(),
    }
}

/// A reason with the win's themes, squares, line and claim. `base` is where its material is counted from.
pub fn reason(win: &Win, base: &Position, text: String) -> Reason {
    let (start, first, side) = (&win.line.positions[0], win.line.moves[0], win.line.attacker());
    let (mut text, mut actors, mut victims) = (text, Bitboard::from(first.to()), Bitboard::EMPTY);
    let won = match win.prize {
        Prize::Mate(moves) => {
            victims |= start.king(!side);
            if let Some(pattern) = win.point() {
                text = format!("{text} {}", pattern.deed);
            }
            Some(Won::Mate(moves))
        }
        Prize::Material(pawns, _) | Prize::Pressure(pawns) => {
            match win.point() {
                Some(it) if it.ply == 0 => (actors, victims) = (it.actors, it.victims),
                Some(it) => (actors, victims) = (actors | it.actors, it.victims),
                None => {
                    victims = (0..win.line.moves.len())
                        .step_by(2)
                        .filter_map(|it| Some(win.line.capture(it)?.to()))
                        .collect()
                }
            }
            let said = match &win.prize {
                Prize::Material(_, won) => Some(if won == SOME_MATERIAL { 1 } else { pawns }),
                _ => None,
            };
            said.map(|pawns| Won::Material(pawns - (lead(start, side) - lead(base, side))))
        }
    };
    let mut reason = Reason::new(win.theme(), text).about(actors & !victims, victims);
    reason.add_themes(win.themes());
    let claims =
        Vec::from_iter(won.map(|won| Claim { start: *start, line: win.line.moves.clone(), won }));
    Reason { line: win.line.moves.clone(), claims, mate_in: win.line.mate(), ..reason }
}

/// For a win that follows a move which was played in `before`.
pub fn allowed(win: &Win, before: &Position, played: Move, base: &Position) -> Reason {
    let (after, first) = (&win.line.positions[0], win.line.moves[0]);
    let (square, reply) = (first.to(), named(after, first));
    let (piece, theme) =
        (the(after, square), win.point().filter(|it| it.ply == 0).map(|it| it.theme));
    let Prize::Material(_, won) = &win.prize else {
        return reason(win, base, format!("This allows {}.", object(win)));
    };
    let odds = counts(after, square).filter(|_| theme == Some(Theme::Outnumbered));
    let odds = odds.map(|it| format!(", with {it}")).unwrap_or_default();
    let is_moved = square == played.to();
    let was_guard = attack_queries::attacks(before, played.from()).contains(square)
        && !attack_queries::attacks(after, played.to()).contains(square);
    let is_plain =
        matches!(theme, Some(Theme::HangingPiece | Theme::LosingExchange | Theme::Outnumbered));
    let takes = match theme {
        Some(Theme::HangingPiece) if before.captured_by(played).is_none() => "wins it".to_owned(),
        _ => won.clone(),
    };
    let text = match before.captured_by(played) {
        _ if !is_plain => format!("This allows {}.", object(win)),
        Some(taken) if is_moved => {
            format!("The {taken} on {square} is defended: {reply} {won}.")
        }
        _ if is_moved && theme == Some(Theme::HangingPiece) => {
            format!("This leaves {piece} undefended: {reply} {takes}.")
        }
        _ if is_moved => {
            format!("The {} is not safe on {square}{odds}: {reply} {takes}.", played.role())
        }
        _ if en_prise(before, before.turn()).contains(square) => {
            format!("This ignores the threat to {piece}{odds}: {reply} {takes}.")
        }
        _ if was_guard && role_on(before, played.from()) != Some(Role::King) => {
            format!("The {} was guarding {piece}: now {reply} {takes}.", played.role())
        }
        _ if theme == Some(Theme::HangingPiece) => {
            format!("This leaves {piece} undefended: {reply} {takes}.")
        }
        _ => format!("This exposes {piece}{odds}: {reply} {takes}."),
    };
    reason(win, base, text)
}

/// `last` is the move before the win, whose capture it may only be taking back.
pub fn missed(win: &Win, last: Option<(&Position, Move)>) -> Reason {
    let (start, first) = (&win.line.positions[0], win.line.moves[0]);
    let owed = last.map_or(0, |(before, _)| lead(before, start.turn()) - lead(start, start.turn()));
    let takes_back = last.is_some_and(|(_, mv)| mv.to() == first.to()) && owed >= win.worth();
    let mut reason = match takes_back {
        true => {
            let text = format!(
                "This misses {}, which takes back {}.",
                named(start, first),
                the(start, first.to())
            );
            Reason { theme: Some(Theme::Recapture), ..reason(win, start, text) }
                .about(first.from(), first.to())
        }
        false => reason(win, start, format!("This misses {}.", object(win))),
    };
    reason.add_themes(reason.theme);
    Reason { is_missed: true, ..reason }
}

pub fn stronger(win: &Win) -> Sentence {
    Sentence(format!("Stronger still was {}.", object(win)))
}
