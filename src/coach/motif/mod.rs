//! The tactics in a line of play.

mod played_line;
#[cfg(test)]
mod tests;

use arbiter::{
    bot::worth,
    engine::{Bitboard, Move, Position, Role, Square, attack_queries},
};

pub(super) use self::played_line::PlayedLine;
use super::danger::{self, Lineup, best_profit, worth_on};

/// The squares are those of the position after the move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Motif {
    /// The move takes a piece that nothing defends.
    Hanging,
    /// The move takes a defended piece, at a profit.
    Exchange,
    Fork {
        targets: Bitboard,
    },
    Pin(Lineup),
    Skewer(Lineup),
    Discovered {
        by: Square,
        target: Square,
    },
    /// In this many moves.
    Mate(usize),
    Promotion,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Finding {
    pub motif: Motif,
    /// The index in the line of the move that does it.
    pub ply: usize,
    /// The index of the move that collects, if the line gets that far.
    pub payoff: Option<usize>,
}

impl Finding {
    /// The name among Lichess's puzzle themes.
    pub fn theme(&self) -> &'static str {
        match self.motif {
            Motif::Hanging => "hangingPiece",
            Motif::Exchange => "advantage",
            Motif::Fork { .. } => "fork",
            Motif::Pin(_) => "pin",
            Motif::Skewer(_) => "skewer",
            Motif::Discovered { .. } => "discoveredAttack",
            Motif::Mate(moves @ 1..=5) => {
                ["mateIn1", "mateIn2", "mateIn3", "mateIn4", "mateIn5"][moves - 1]
            }
            Motif::Mate(_) => "mate",
            Motif::Promotion => "promotion",
        }
    }
}

/// What the side to move does along a line: a mate first, then in the order of play.
pub fn find(position: &Position, line: &[Move]) -> Vec<Finding> {
    find_in(&PlayedLine::new(position, line))
}

pub(super) fn find_in(played_line: &PlayedLine) -> Vec<Finding> {
    let mate = |moves| Finding { motif: Motif::Mate(moves), ply: 0, payoff: Some(2 * moves - 2) };
    let mut found = Vec::from_iter(played_line.mate().map(mate));
    for ply in (0..played_line.moves.len()).step_by(2) {
        let (mv, after) = (played_line.moves[ply], &played_line.positions[ply + 1]);
        let step = Step { played_line, ply, mv, after };
        if let Some(fork) = step.fork() {
            found.push(fork);
        }
        found.extend(step.pins());
        if let Some(skewer) = step.skewer() {
            found.push(skewer);
        }
        found.extend(step.discoveries());
        if !found.iter().any(|it| it.ply < ply && it.payoff == Some(ply))
            && let Some(capture) = step.capture()
        {
            found.push(capture);
        }
        if mv.promotion().is_some() {
            found.push(step.finding(Motif::Promotion, Some(ply)));
        }
    }
    found
}

/// One of the attacker's moves.
struct Step<'a> {
    played_line: &'a PlayedLine,
    ply: usize,
    mv: Move,
    after: &'a Position,
}

impl Step<'_> {
    fn finding(&self, motif: Motif, payoff: Option<usize>) -> Finding {
        Finding { motif, ply: self.ply, payoff }
    }

    fn enemies(&self) -> Bitboard {
        attack_queries::side(self.after, self.after.turn())
    }

    /// Whether the piece on `by` would gladly take the one on `target`.
    fn threatens(&self, by: Square, target: Square) -> bool {
        worth_on(self.after, target) > worth_on(self.after, by)
            || attack_queries::attackers(self.after, target, self.after.turn()).is_empty()
    }

    /// When, within two moves, the attacker takes the piece that is now on `target`, and from where.
    fn taken(&self, mut target: Square) -> Option<(usize, Square)> {
        for ply in [self.ply + 2, self.ply + 4] {
            let reply = self.played_line.moves.get(ply - 1)?;
            if reply.from() == target {
                target = reply.to();
            }
            if let Some(mv) = self.played_line.capture(ply).filter(|mv| mv.to() == target) {
                return Some((ply, mv.from()));
            }
        }
        None
    }

    fn taken_by(&self, by: Square, target: Square) -> Option<usize> {
        self.taken(target).filter(|&(_, from)| from == by).map(|(ply, _)| ply)
    }

    fn capture(&self) -> Option<Finding> {
        let (mv, before) =
            (self.played_line.capture(self.ply)?, &self.played_line.positions[self.ply]);
        let last = self.ply.checked_sub(1).and_then(|ply| self.played_line.capture(ply));
        let takes_back = last.is_some_and(|last| last.to() == mv.to());
        if takes_back || mv.is_en_passant() || danger::profit(before, mv, self.after) <= 0 {
            return None;
        }
        let is_free = [before, self.after].iter().all(|position| {
            attack_queries::attackers(position, mv.to(), self.after.turn()).is_empty()
        });
        Some(self.finding(if is_free { Motif::Hanging } else { Motif::Exchange }, Some(self.ply)))
    }

    fn fork(&self) -> Option<Finding> {
        let by = self.mv.to();
        let attacked = (attack_queries::attacks(self.after, by) & self.enemies()).into_iter();
        let counts = |&target: &Square| {
            let is_pawn = worth_on(self.after, target) == worth(Role::Pawn);
            self.threatens(by, target) && (!is_pawn || self.taken_by(by, target).is_some())
        };
        let targets: Bitboard = attacked.filter(counts).collect();
        let payoff = targets.into_iter().filter_map(|target| self.taken_by(by, target)).min();
        let holds = || {
            self.ply + 2 < self.played_line.moves.len()
                && best_profit(self.after, self.after.turn(), by.into()) == 0
        };
        (targets.len() > 1 && (payoff.is_some() || holds()))
            .then(|| self.finding(Motif::Fork { targets }, payoff))
    }

    fn pins(&self) -> Vec<Finding> {
        let (to, victim) = (self.mv.to(), self.after.turn());
        let finding = |pin @ Lineup { by, front, behind }| {
            let found = |payoff| Some(self.finding(Motif::Pin(pin), payoff));
            let is_absolute = behind == self.after.king(victim);
            let is_pressed = by == to || attack_queries::attacks(self.after, to).contains(front);
            let fall = self.taken(front).map(|(ply, _)| ply).or_else(|| self.taken_by(by, behind));
            let stays =
                self.played_line.moves.get(self.ply + 1).is_none_or(|it| it.from() != front);
            let is_pawn = worth_on(self.after, front) == worth(Role::Pawn);
            if is_pressed && fall.is_some() && (is_absolute || !is_pawn) {
                return found(fall);
            }
            // What the pinned piece could take if it were free.
            let spared = attack_queries::attacks(self.after, front)
                & attack_queries::side(self.after, !victim)
                & !Bitboard::from(by);
            let is_target = |square| {
                worth_on(self.after, square) > worth_on(self.after, front)
                    || attack_queries::attackers(self.after, square, !victim).is_empty()
            };
            if spared.contains(to) && is_target(to) && stays {
                return found(self.played_line.capture(self.ply).map(|_| self.ply));
            }
            let matters =
                spared.into_iter().any(is_target) || is_pressed && self.threatens(to, front);
            if is_absolute && matters { found(None) } else { None }
        };
        danger::pins(self.after, victim).filter_map(finding).collect()
    }

    fn skewer(&self) -> Option<Finding> {
        let (flight, take) =
            (self.played_line.moves.get(self.ply + 1)?, self.played_line.capture(self.ply + 2)?);
        let lineup = Lineup { by: take.from(), front: flight.from(), behind: take.to() };
        let is_skewer = worth_on(self.after, lineup.front) >= worth_on(self.after, lineup.behind)
            && danger::lineups(self.after, self.after.turn()).any(|it| it == lineup);
        is_skewer.then(|| self.finding(Motif::Skewer(lineup), Some(self.ply + 2)))
    }

    fn discoveries(&self) -> Vec<Finding> {
        let (from, to) = (self.mv.from(), self.mv.to());
        let before = &self.played_line.positions[self.ply];
        let finding = |by| {
            let target = attack_queries::behind(before, by, from)?;
            if !(attack_queries::attacks(self.after, by) & self.enemies()).contains(target)
                || target == to
            {
                return None;
            }
            let is_check = target == self.after.king(self.after.turn());
            // While the uncovered attack is being met, the piece that moved may help itself.
            let side_capture = self.played_line.capture(self.ply + 2).filter(|mv| mv.from() == to);
            let side_capture = side_capture
                .map(|_| self.ply + 2)
                .or(self.played_line.capture(self.ply).map(|_| self.ply));
            let is_serious =
                self.threatens(by, target) && worth_on(self.after, target) > worth(Role::Pawn);
            let mut payoff = self.taken_by(by, target);
            if is_serious {
                payoff = payoff.or(side_capture);
            }
            (is_check || payoff.is_some())
                .then(|| self.finding(Motif::Discovered { by, target }, payoff))
        };
        attack_queries::attackers(before, from, before.turn())
            .into_iter()
            .filter_map(finding)
            .collect()
    }
}
