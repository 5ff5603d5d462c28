//! Tactics that remove a defender, or move it.

use arbiter::{
    bot::worth,
    engine::{Bitboard, Role, attack_queries},
};

use super::{Finding, Step};
use crate::coach::{
    danger::{best_profit, en_prise, is_undefended, kept_safe_by, mate_in_one, role_on, without},
    sentence::{the, with_aside},
    theme::Theme,
};

impl Step<'_> {
    /// Whether the attacker's next move takes, promotes or mates.
    fn is_collected_next(&self) -> bool {
        let mates = self.line.mate().is_some() && self.ply + 3 == self.line.moves.len();
        mates || self.line.material_won(self.ply + 2) > 0
    }

    pub(super) fn removal(&self) -> Option<Finding> {
        let (guard, reply, next) =
            (self.line.capture(self.ply)?.to(), self.later(1)?, self.later(2)?);
        let (target, then) = (next.to(), &self.line.positions[self.ply + 2]);
        let fits = self.is_collected_next()
            && ![guard, reply.to()].contains(&target)
            && next.from() != guard
            && attack_queries::attacks(self.before, guard).contains(target)
            && (is_undefended(then, target, self.defender())
                || self.line.mate().is_some()
                || kept_safe_by(self.before, self.defender(), guard) == Some(target));
        let deed = format!("removes the defender of {}", self.the(target));
        fits.then(|| self.finding(Theme::CapturingDefender, Some(self.ply + 2), deed, target))
    }

    /// The piece that is attacked leaves, and what it defended falls.
    pub(super) fn driving_off(&self) -> Option<Finding> {
        let (guard, flight) = self.later(1).map(|it| (it.from(), it.to()))?;
        let target = self.line.capture(self.ply + 2)?.to();
        let fits = attack_queries::attacks(self.after, self.mv.to()).contains(guard)
            && en_prise(self.after, self.defender()).contains(guard)
            && ![self.mv.to(), target].contains(&flight)
            && attack_queries::attacks(self.after, guard).contains(target)
            && !attack_queries::attacks(&self.line.positions[self.ply + 2], flight)
                .contains(target)
            && !en_prise(self.before, self.defender()).contains(target);
        let deed = with_aside(
            format!("drives off {}", self.the(guard)),
            format!("a defender of {}", self.the(target)),
        );
        let victims = Bitboard::from(guard) | target;
        fits.then(|| self.finding(Theme::DrivesOffDefender, Some(self.ply + 2), deed, victims))
    }

    /// The reply is forced, by a capture to make or a check, and leaves a post unguarded.
    pub(super) fn deflections(&self) -> Vec<Finding> {
        let (Some(reply), Some(next)) = (self.later(1), self.later(2)) else { return Vec::new() };
        let (guard, target, then) = (reply.from(), next.to(), &self.line.positions[self.ply + 2]);
        let guarded = attack_queries::attacks(self.after, guard)
            | attack_queries::attacks(self.before, guard);
        let watched_the_file = next.promotion().is_some()
            && guard.file() == target.file()
            && guarded.contains(next.from());
        let takes_back = reply.to() == self.mv.to();
        let fits = self.is_collected_next()
            && (takes_back || self.after.is_check())
            && ![reply.to(), self.mv.to()].contains(&target)
            && (guarded.contains(target) || watched_the_file)
            && !attack_queries::attacks(then, reply.to()).contains(target)
            && then.captured_by(next).is_none_or(|it| worth(it) <= worth(next.role()));
        if !fits {
            return Vec::new();
        }
        let (payoff, victims) = (Some(self.ply + 2), Bitboard::from(guard) | target);
        let (piece, post) = (self.the(guard), self.the(target));
        let mut found = Vec::new();
        if takes_back && self.line.capture(self.ply).is_some() {
            let deed = with_aside(
                format!("overloads {piece}"),
                format!("needed both on {} and for {post}", self.mv.to()),
            );
            found.push(self.finding(Theme::Overloading, payoff, deed, victims));
        }
        found.push(self.finding(
            Theme::Deflection,
            payoff,
            format!("draws {piece} away from {post}"),
            victims,
        ));
        found
    }

    /// The piece that takes it is attacked where it then stands.
    pub(super) fn attraction(&self) -> Option<Finding> {
        let (square, reply, next) = (self.mv.to(), self.later(1)?, self.later(2)?);
        let then = &self.line.positions[self.ply + 3];
        let is_attacked = attack_queries::attacks(then, next.to()).contains(square);
        let is_taken = self.line.capture(self.ply + 4).is_some_and(|it| it.to() == square);
        let fits = reply.to() == square
            && is_attacked
            && (reply.role() == Role::King
                || is_taken && matches!(reply.role(), Role::Queen | Role::Rook));
        let payoff =
            [4, 2].into_iter().map(|it| self.ply + it).find(|&it| self.line.capture(it).is_some());
        let deed = format!("lures {} to {square}", self.the(reply.from()));
        fits.then(|| self.finding(Theme::Attraction, payoff, deed, reply.from()))
    }

    /// The next move's capture could have been made at once.
    pub(super) fn intermezzo(&self) -> Option<Finding> {
        let (reply, next) = (self.later(1)?, self.line.capture(self.ply + 2)?);
        let square = next.to();
        let is_recapture = match self.previous {
            Some((position, last)) => last.to() == square && position.captured_by(last).is_some(),
            // Without the last move, a capture that looks owed has to do.
            None => {
                role_on(self.before, square) != Some(Role::Pawn)
                    || self.ply == 0
                        && best_profit(self.before, self.before.turn(), square.into()) > 0
            }
        };
        let fits = is_recapture
            && ![self.mv.to(), reply.to()].contains(&square)
            && self.before.moves_from(next.from()).iter().any(|it| it.to() == square)
            && (self.after.is_check()
                || self.line.capture(self.ply).is_some()
                || self.previous.is_some()
                || attack_queries::attacks(self.after, self.mv.to()).contains(reply.from()));
        let deed =
            with_aside("comes in between", format!("before {} is taken", the(self.before, square)));
        let payoff = if self.line.capture(self.ply).is_some() { self.ply } else { self.ply + 2 };
        fits.then(|| self.finding(Theme::Intermezzo, Some(payoff), deed, square))
    }

    /// The piece that falls cannot leave, since it guards against mate.
    pub(super) fn tied_defender(&self) -> Option<Finding> {
        let attacked = attack_queries::attacks(self.after, self.mv.to()) & self.enemies();
        attacked.into_iter().find_map(|square| {
            let (payoff, _) = self.taken(square)?;
            let mate = mate_in_one(&without(self.after, square)?, !self.defender())?;
            let deed = with_aside(
                format!("attacks {}", self.the(square)),
                format!("tied as it is to stopping mate on {}", mate.to()),
            );
            let guards = attack_queries::attacks(self.after, square).contains(mate.to());
            guards.then(|| {
                self.finding(
                    Theme::Overloading,
                    Some(payoff),
                    deed,
                    Bitboard::from(square) | mate.to(),
                )
            })
        })
    }
}
