//! What a step asks for, and whether a move in a game does it.

use arbiter::{
    bot::{exchange, worth},
    engine::{Bitboard, Color, Move, Position, Role},
    notation::san,
};

use crate::training::endgame::Aim;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Goal {
    Visit(Bitboard),
    CaptureAll,
    Check,
    Escape(Option<Escape>),
    Mate,
    Stalemate,
    Castle,
    EnPassant,
    Promote,
    /// One of the moves that the text describes.
    Play(Vec<Move>),
    /// One of these, or any other that is as good.
    Best(Vec<Move>),
    /// Material, counted in pawns.
    Win(i32),
    /// An ending that is played out against the best defence.
    Ending(Aim),
    /// There is only the text.
    Read,
}

/// The three ways out of check.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Escape {
    Move,
    Block,
    Capture,
}

impl Escape {
    fn of(before: &Position, mv: Move) -> Escape {
        match mv.role() {
            _ if before.checkers().contains(mv.to()) || mv.is_en_passant() => Escape::Capture,
            Role::King => Escape::Move,
            _ => Escape::Block,
        }
    }

    fn doing(self) -> &'static str {
        match self {
            Escape::Move => "moving the king",
            Escape::Block => "blocking",
            Escape::Capture => "capturing",
        }
    }
}

impl Goal {
    /// The goal as an order: `Give check`.
    pub fn task(&self) -> String {
        match self {
            Goal::Visit(squares) if squares.len() == 1 => "Go to the marked square".into(),
            Goal::Visit(_) => "Visit the marked squares".into(),
            Goal::CaptureAll => "Capture every black piece".into(),
            Goal::Check => "Give check".into(),
            Goal::Escape(None) => "Get out of check".into(),
            Goal::Escape(Some(way)) => format!("Get out of check by {}", way.doing()),
            Goal::Mate => "Give checkmate".into(),
            Goal::Stalemate => "Give stalemate".into(),
            Goal::Castle => "Castle".into(),
            Goal::EnPassant => "Capture en passant".into(),
            Goal::Promote => "Promote a pawn".into(),
            Goal::Play(_) => "Find the move".into(),
            Goal::Best(_) => "Find the best move".into(),
            Goal::Win(1) => "Win a pawn or more".into(),
            Goal::Win(points) => format!("Win {points} points or more"),
            Goal::Ending(Aim::Win) => "Win the ending".into(),
            Goal::Ending(Aim::Draw) => "Hold the draw".into(),
            Goal::Read => "Read, then go on".into(),
        }
    }

    /// Whether `mv`, which leads from `before` to `after`, reaches it in a game begun at `start`.
    pub(super) fn is_met(&self, [start, before, after]: [&Position; 3], mv: Move) -> bool {
        match self {
            Goal::Visit(_) | Goal::CaptureAll | Goal::Ending(_) | Goal::Read => false,
            Goal::Check => after.is_check(),
            Goal::Escape(way) => way.is_none_or(|way| way == Escape::of(before, mv)),
            Goal::Mate => after.is_checkmate(),
            Goal::Stalemate => after.is_stalemate(),
            Goal::Castle => mv.wing().is_some(),
            Goal::EnPassant => mv.is_en_passant(),
            Goal::Promote => mv.promotion().is_some(),
            Goal::Play(moves) | Goal::Best(moves) => moves.contains(&mv),
            Goal::Win(points) => {
                let lost = best_capture(after).map_or(0, |(_, gain)| gain);
                let gain = lead(after, start.turn()) - lead(start, start.turn()) - lost;
                after.is_checkmate() || gain >= points * worth(Role::Pawn)
            }
        }
    }

    /// Why the last move allowed did not reach it.
    pub(super) fn shortfall(&self, before: &Position, mv: Move, after: &Position) -> String {
        let (name, other) = (san::write(before, mv), after.turn());
        let answer = after.legal_moves().first().map(|&it| san::write(after, it));
        match (self, answer) {
            (Goal::Check, _) => format!("After {name}, nothing attacks {other}'s king."),
            (Goal::Escape(Some(way)), _) => format!(
                "{name} gets out of check by {}. This time, do it by {}.",
                Escape::of(before, mv).doing(),
                way.doing()
            ),
            (Goal::Mate, Some(answer)) if after.is_check() => {
                format!("{name} is check, but {other} gets out of it with {answer}.")
            }
            (Goal::Mate, _) => format!("{name} does not give check, so it is not checkmate."),
            (Goal::Stalemate, _) if after.is_check() => {
                format!("{name} gives check, and in stalemate the king is not in check.")
            }
            (Goal::Stalemate, Some(answer)) => {
                format!("After {name}, {other} still has a move: {answer}.")
            }
            (Goal::Castle, _) => format!("{name} is not castling."),
            (Goal::EnPassant, _) => format!("{name} does not capture en passant."),
            (Goal::Promote, _) => format!("After {name}, no pawn has reached the far side."),
            (Goal::Win(_), _) => match best_capture(after) {
                Some((reply, _)) => {
                    format!("After {name}, {other} captures with {}.", san::write(after, reply))
                }
                None => format!("{name} does not win enough."),
            },
            (Goal::Best(_), _) => match best_capture(after) {
                Some((reply, _)) => {
                    format!("After {name}, {other} captures with {}.", san::write(after, reply))
                }
                None => format!("There is a better move than {name}."),
            },
            _ => format!("{name} is legal, but it is not what this step asks for."),
        }
    }
}

fn lead(position: &Position, side: Color) -> i32 {
    let count = |side, role| position.pieces(side, role).len() as i32;
    Role::ALL.into_iter().map(|role| worth(role) * (count(side, role) - count(!side, role))).sum()
}

/// The capture that gains the side to move most, if any gains.
fn best_capture(position: &Position) -> Option<(Move, i32)> {
    let moves = position.legal_moves();
    let captures = moves.iter().filter(|&&mv| position.captured_by(mv).is_some());
    captures.map(|&mv| (mv, exchange(position, mv))).filter(|it| it.1 > 0).max_by_key(|it| it.1)
}
