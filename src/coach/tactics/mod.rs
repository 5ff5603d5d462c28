//! The tactics in a line that is known to win something.

mod attacks;
mod defenders;
mod shown;

use arbiter::{
    bot::worth,
    engine::{Bitboard, Color, Move, Position, Role, Square, attack_queries},
};

pub use self::shown::shown;
use super::{
    danger::{self, is_undefended, role_on, worth_on},
    played_line::PlayedLine,
    sentence::{Sentence, some, takes, the, with_aside},
    theme::Theme,
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Finding {
    pub theme: Theme,
    /// The index in the line of the move that does it.
    pub ply: usize,
    /// The index of the move that collects, if one does.
    pub payoff: Option<usize>,
    /// What that move does, with the move as its subject: "forks the king and the rook on a8".
    pub deed: Sentence,
    pub actors: Bitboard,
    pub victims: Bitboard,
}

impl Finding {
    /// Whether it only attacks what is taken later.
    pub fn is_hunt(&self) -> bool {
        self.theme == Theme::Material && self.payoff != Some(self.ply)
    }

    /// Whether it only takes something, or threatens on the way.
    pub fn is_plain(&self) -> bool {
        use Theme::*;
        matches!(self.theme, HangingPiece | Outnumbered | LosingExchange | Material)
            || self.ply > 0 && matches!(self.theme, MateThreat | DoubleAttack | DrivesOffDefender)
    }
}

/// What the attacker does along a line, in the order of play, and the most telling first within a
/// move. `last` is the move before the line, with its position.
pub fn find(line: &PlayedLine, last: Option<(&Position, Move)>) -> Vec<Finding> {
    let mut found: Vec<Finding> = Vec::new();
    for ply in (0..line.moves.len()).step_by(2) {
        let (before, after) = (&line.positions[ply], &line.positions[ply + 1]);
        let previous = ply.checked_sub(1).map(|it| (&line.positions[it], line.moves[it])).or(last);
        let step = Step { line, ply, mv: line.moves[ply], before, after, previous };
        let is_payoff = found.iter().any(|it| {
            it.payoff == Some(ply) && !matches!(it.theme, Theme::MateThreat | Theme::Material)
        });
        let capture = step.capture().filter(|_| !is_payoff);
        let (free, other) = match capture {
            Some(it) if it.theme == Theme::HangingPiece => (Some(it), None),
            other => (None, other),
        };
        found.extend(free);
        found.extend(step.double_check());
        found.extend(step.discoveries());
        found.extend(step.opened_line());
        found.extend(step.fork());
        found.extend(step.skewer());
        found.extend(step.trap());
        found.extend(step.pins());
        found.extend(step.attraction());
        found.extend(step.removal());
        found.extend(step.deflections());
        found.extend(step.driving_off());
        found.extend(step.intermezzo());
        found.extend(other);
        found.extend(step.mate_threat());
        found.extend(step.tied_defender());
        found.extend(step.double_attack());
        found.extend(step.promotion());
        found.extend(step.hunt());
    }
    found.extend(mate_pattern(line));
    found
}

/// One of the attacker's moves.
struct Step<'a> {
    line: &'a PlayedLine,
    ply: usize,
    mv: Move,
    before: &'a Position,
    after: &'a Position,
    previous: Option<(&'a Position, Move)>,
}

impl Step<'_> {
    fn finding(
        &self,
        theme: Theme,
        payoff: Option<usize>,
        deed: impl Into<Sentence>,
        victims: impl Into<Bitboard>,
    ) -> Finding {
        let (actors, victims) = (self.mv.to().into(), victims.into());
        Finding { theme, ply: self.ply, payoff, deed: deed.into(), actors, victims }
    }

    fn defender(&self) -> Color {
        self.after.turn()
    }

    fn enemies(&self) -> Bitboard {
        attack_queries::side(self.after, self.defender())
    }

    fn the(&self, square: Square) -> String {
        the(self.after, square)
    }

    /// The move so many half-moves later.
    fn later(&self, plies: usize) -> Option<Move> {
        self.line.moves.get(self.ply + plies).copied()
    }

    /// Whether the reply takes the piece that moved for no loss, so that its attacks come to nothing.
    fn is_taken_back(&self) -> bool {
        self.later(1).is_some_and(|reply| {
            let then = &self.line.positions[self.ply + 2];
            reply.to() == self.mv.to()
                && danger::profit(self.after, reply, then) >= 0
                && worth(reply.role()) <= worth(self.mv.role())
        })
    }

    /// Whether the piece on `by` would gladly take the one on `target`.
    fn threatens(&self, by: Square, target: Square) -> bool {
        worth_on(self.after, target) > worth_on(self.after, by)
            || is_undefended(self.after, target, self.defender())
    }

    /// When, within two moves, the attacker takes the piece that is now on `target`, and from where.
    fn taken(&self, mut target: Square) -> Option<(usize, Square)> {
        for plies in [2, 4] {
            let reply = self.later(plies - 1)?;
            if reply.from() == target {
                target = reply.to();
            }
            if let Some(mv) = self.line.capture(self.ply + plies).filter(|mv| mv.to() == target) {
                return Some((self.ply + plies, mv.from()));
            }
        }
        None
    }

    fn taken_by(&self, by: Square, target: Square) -> Option<usize> {
        self.taken(target).filter(|&(_, from)| from == by).map(|(ply, _)| ply)
    }

    /// A capture that pays by itself.
    fn capture(&self) -> Option<Finding> {
        let (mv, before, owner) = (self.line.capture(self.ply)?, self.before, self.defender());
        let to = mv.to();
        let just_taken = self.previous.filter(|(_, last)| last.to() == to);
        let just_taken =
            just_taken.map_or(0, |(position, last)| danger::material_won(position, last));
        let is_left = just_taken == 0 && self.later(1).is_some_and(|it| it.to() != to);
        let pays = danger::profit(before, mv, self.after) > just_taken;
        if mv.is_en_passant() || !pays && !is_left {
            return None;
        }
        let prize = the(before, to);
        let ward = danger::kept_safe_by(before, owner, to).filter(|_| !pays);
        if let Some(ward) = ward {
            let aside = format!("a defender of {}", the(before, ward));
            let deed = with_aside(format!("trades off {prize}"), aside);
            let victims = Bitboard::from(to) | ward;
            return Some(self.finding(Theme::CapturingDefender, Some(self.ply), deed, victims));
        }
        let (theme, deed) = if !pays {
            (Theme::Material, takes(prize))
        } else if is_undefended(before, to, owner) {
            (Theme::HangingPiece, takes(format!("the undefended {} on {to}", role_on(before, to)?)))
        } else if worth(mv.role()) < worth_on(before, to) {
            (Theme::LosingExchange, takes(prize))
        } else {
            match counts(before, to) {
                Some(counts) => {
                    (Theme::Outnumbered, with_aside(takes(prize), format!("with {counts}")))
                }
                None if worth(mv.role()) > worth(Role::Pawn)
                    || worth_on(before, to) > worth(Role::Pawn) =>
                {
                    let aside = "where it has too few defenders".to_owned();
                    (Theme::Material, with_aside(takes(prize), aside))
                }
                None => (Theme::Material, takes(prize)),
            }
        };
        Some(Finding { actors: mv.from().into(), ..self.finding(theme, Some(self.ply), deed, to) })
    }

    fn promotion(&self) -> Option<Finding> {
        self.mv.promotion()?;
        Some(self.finding(Theme::Promotion, Some(self.ply), "promotes", Bitboard::EMPTY))
    }
}

/// "two attackers against one defender", if the side to move has more on a square.
pub fn counts(position: &Position, square: Square) -> Option<String> {
    let [attackers, defenders] = [position.turn(), !position.turn()]
        .map(|it| attack_queries::attackers(position, square, it).len());
    let against =
        if defenders == 1 { "one defender".to_owned() } else { some(defenders, "defender") };
    (attackers > defenders && defenders > 0)
        .then(|| format!("{} against {against}", some(attackers, "attacker")))
}

fn mate_pattern(line: &PlayedLine) -> Option<Finding> {
    line.mate()?;
    let (end, ply) = (line.end(), line.moves.len() - 1);
    let (side, king) = (end.turn(), end.king(end.turn()));
    let (around, own) = (attack_queries::attacks(end, king), attack_queries::side(end, side));
    let home = if side == Color::White { 0 } else { 7 };
    let ahead = || around.into_iter().filter(|it| it.rank() != home);
    let is_wall = |it: Square| own.contains(it) && role_on(end, it) != Some(Role::King);
    let is_along_the_rank = end.checkers().into_iter().any(|it| it.rank() == home);
    let (theme, deed) = if king.rank() == home && is_along_the_rank && ahead().all(is_wall) {
        (Theme::BackRankMate, "The king is shut in on its back rank.")
    } else if (around & !own).is_empty() && line.moves[ply].role() == Role::Knight {
        (Theme::SmotheredMate, "The king is smothered by its own pieces.")
    } else {
        return None;
    };
    let (actors, victims) = (end.checkers(), king.into());
    Some(Finding { theme, ply, payoff: Some(ply), deed: deed.into(), actors, victims })
}
