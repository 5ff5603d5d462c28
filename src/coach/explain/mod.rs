//! Sentences about an engine's lines. Each says only what the board and the line bear out.

#[cfg(test)]
mod claims;
mod tactic;
#[cfg(test)]
mod tests;

use arbiter::{
    bot::{Line, Score, worth},
    engine::{Bitboard, Color, Move, Position, Role, Square, attack_queries},
    notation::san,
};

use self::tactic::{Tactic, the};
use super::{
    danger::{self, best_profit, worth_on},
    motif::{Motif, PlayedLine},
};

/// How many half-moves are quoted where there is nothing to point at.
const QUOTED: usize = 5;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Explanation {
    pub text: String,
    pub squares: Bitboard,
}

/// What is wrong with a move. `refutation` starts after it, and `best` before it.
pub fn mistake(
    before: &Position,
    played: Move,
    refutation: &Line,
    best: Option<&Line>,
) -> Explanation {
    let plain = |text| Explanation { text, squares: Bitboard::EMPTY };
    let Ok(after) = before.play(played) else { return plain("This move is not legal.".into()) };
    if after.is_stalemate() {
        let squares = after.king(after.turn()).into();
        return Explanation { text: "This is stalemate, and so a draw.".into(), squares };
    }
    let (taken, reply) =
        (danger::material_won(before, played), PlayedLine::new(&after, &refutation.moves));
    let allowed = Tactic::of(&after, refutation, taken);
    let still_mates = matches!(refutation.score, Score::Mate(..=0));
    let net_gain = (taken - reply.gain(0)).max(0);
    let missed = best
        .filter(|best| best.moves.first() != Some(&played) && !still_mates)
        .and_then(|best| Tactic::of(before, best, 0))
        .filter(|missed| missed.gain > net_gain)
        .filter(|missed| allowed.as_ref().is_none_or(|allowed| missed.gain > allowed.gain));
    if let Some(missed) = missed {
        let text = format!("This misses {}: {}.", missed.name(), missed.clause());
        Explanation { text, squares: missed.squares() }
    } else if let Some(allowed) = allowed {
        Explanation { text: punishment(&allowed, before, played), squares: allowed.squares() }
    } else if !reply.moves.is_empty() {
        let quoted = &reply.moves[..reply.moves.len().min(QUOTED)];
        plain(format!("The engine expects {}.", line(&after, quoted)))
    } else {
        plain("The engine prefers another move.".into())
    }
}

fn punishment(tactic: &Tactic, before: &Position, played: Move) -> String {
    let (board, square, san) = (tactic.before(), tactic.square(), tactic.san());
    if let Some(loose) = tactic.loose_piece() {
        return format!(
            "This leaves {} undefended: {san} forks it and the king.",
            the(board, loose)
        );
    }
    let traded = before
        .captured_by(played)
        .filter(|&role| played.to() == square && worth(role) < worth_on(board, square));
    match (tactic.finding.ply, tactic.finding.motif, traded) {
        (0, Motif::Hanging | Motif::Exchange, Some(role)) => format!(
            "This is a losing exchange: it wins a {}, but {san} takes {}.",
            role.name(),
            the(board, square)
        ),
        (0, Motif::Hanging, None) => {
            format!("This leaves {} undefended: {san} takes it.", the(board, square))
        }
        (_, Motif::Hanging | Motif::Exchange, _) => {
            format!("This loses material: {}.", tactic.clause())
        }
        _ => format!("This allows {}: {}.", tactic.name(), tactic.clause()),
    }
}

/// What the side to move threatens, if its line mates or starts with a tactic that wins material.
pub fn threat(position: &Position, line: &Line) -> Option<Explanation> {
    let tactic = Tactic::of(position, line, 0)?;
    let (side, san) =
        (if position.turn() == Color::White { "White" } else { "Black" }, tactic.san());
    let text = match (tactic.finding.ply, tactic.finding.motif) {
        (0, Motif::Mate(1) | Motif::Promotion) => format!("{side} threatens {san}."),
        (0, Motif::Hanging | Motif::Exchange) => {
            format!("{side} threatens {san}, taking {}.", the(position, tactic.square()))
        }
        // A plan that takes several quiet moves is not yet a threat.
        (1.., _) if tactic.played_line.calm(0) < tactic.finding.ply => return None,
        _ => format!("{side} threatens {}: {}.", tactic.name(), tactic.clause()),
    };
    Some(Explanation { text, squares: tactic.squares() })
}

/// The idea of a line's first move, without its piece or square.
pub fn idea(position: &Position, line: &Line) -> String {
    let Some(tactic) = Tactic::of(position, line, 0) else {
        return quiet_idea(&PlayedLine::new(position, &line.moves)).into();
    };
    match (tactic.finding.ply, tactic.finding.motif) {
        (0, Motif::Hanging) => "Look for something undefended.".into(),
        (0, Motif::Exchange) => "Look for a capture that wins material.".into(),
        (_, Motif::Hanging | Motif::Exchange) => "Look for a way to win material.".into(),
        (0, _) => format!("Look for {}.", tactic.name()),
        _ => format!("Look for a way to set up {}.", tactic.name()),
    }
}

fn quiet_idea(played_line: &PlayedLine) -> &'static str {
    let (Some(&mv), [before, after, ..]) = (played_line.moves.first(), &played_line.positions[..])
    else {
        return "There is no move to make.";
    };
    let us = before.turn();
    let at_risk = |position| best_profit(position, !us, !Bitboard::EMPTY);
    let prospects = |position| best_profit(position, us, !Bitboard::EMPTY);
    let is_safer = at_risk(after) < at_risk(before);
    let home = if us == Color::White { 0 } else { 7 };
    let is_minor = matches!(mv.role(), Role::Knight | Role::Bishop);
    let is_central =
        |square: Square| (3..=4).contains(&square.file()) && (3..=4).contains(&square.rank());
    let is_ending =
        (attack_queries::side(before, !us) & !before.pieces(!us, Role::Pawn)).len() <= 3;
    if before.is_check() {
        "Find the best way out of check."
    } else if mv.wing().is_some() {
        "Think about castling."
    } else if mv.promotion().is_some() {
        "Look for a promotion."
    } else if played_line.capture(0).is_some() {
        "Look for a capture."
    } else if after.is_check() {
        "Look for a check."
    } else if is_safer && best_profit(before, !us, mv.from().into()) > 0 {
        "Something of yours is attacked: move it to safety."
    } else if is_safer {
        "Something of yours is attacked: protect it."
    } else if is_minor && mv.from().rank() == home && mv.to().rank() != home && !is_ending {
        "Bring a new piece into play."
    } else if prospects(after) > prospects(before) {
        "Make a threat."
    } else if is_central(mv.to()) && !is_central(mv.from()) {
        "Take a place in the centre."
    } else if mv.role() == Role::Pawn {
        "Gain some space."
    } else {
        "Find a better square for one of your pieces."
    }
}

/// Numbered SAN, as far as the moves are legal: `5... Qa5+ 6. Nc3`.
pub fn line(position: &Position, moves: &[Move]) -> String {
    let played_line = PlayedLine::new(position, moves);
    let word = |(ply, (&mv, position)): (usize, (&Move, &Position))| {
        let san = san::write(position, mv);
        if ply == 0 || position.turn() == Color::White {
            format!("{} {san}", san::number(position))
        } else {
            san
        }
    };
    played_line
        .moves
        .iter()
        .zip(&played_line.positions)
        .enumerate()
        .map(word)
        .collect::<Vec<_>>()
        .join(" ")
}
