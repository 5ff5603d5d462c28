//! Tactics that attack more than can be defended.

use arbiter::{
    bot::worth,
    engine::{Bitboard, Role, Square, attack_queries},
};

use super::{Finding, Step};
use crate::coach::{
    danger::{
        self, Lineup, best_profit, en_prise, escapes, is_trapped, is_undefended, mate_in_one,
        role_on, worth_on,
    },
    sentence::{Sentence, listed, with_aside},
    theme::Theme,
};

impl Step<'_> {
    /// The most valuable first.
    fn names(&self, squares: Bitboard) -> String {
        let mut squares = Vec::from_iter(squares);
        squares.sort_by_cached_key(|&square| -worth_on(self.after, square));
        listed(squares.into_iter().map(|it| self.the(it)))
    }

    pub(super) fn fork(&self) -> Option<Finding> {
        let by = self.mv.to();
        let attacked = (attack_queries::attacks(self.after, by) & self.enemies()).into_iter();
        let counts = |&target: &Square| {
            let is_pawn = worth_on(self.after, target) == worth(Role::Pawn);
            self.threatens(by, target)
                && (!is_pawn || self.taken_by(by, target) == Some(self.ply + 2))
        };
        let targets: Bitboard = attacked.filter(counts).collect();
        let payoff = targets.into_iter().filter_map(|target| self.taken_by(by, target)).min();
        let is_safe = best_profit(self.after, self.defender(), by.into()) == 0;
        // The only answer to a fork may be to give something up for the piece that made it.
        let is_bought_off = self.later(1).is_some_and(|reply| {
            reply.to() == by
                && reply.role() != Role::King
                && worth(reply.role()) > worth(self.mv.role())
        });
        let payoff = payoff.or(is_bought_off.then_some(self.ply + 2));
        let holds = is_safe && self.later(2).is_some();
        let deed = format!("forks {}", self.names(targets));
        // Late in a line, no search has tested why a piece that hangs is not simply taken.
        let is_sound = is_safe || is_bought_off || self.ply == 0;
        (targets.len() > 1 && (payoff.is_some() || holds) && is_sound && !self.is_taken_back())
            .then(|| self.finding(Theme::Fork, payoff, deed, targets))
    }

    /// Two pieces hang after it, to different attackers.
    pub(super) fn double_attack(&self) -> Option<Finding> {
        let targets = en_prise(self.after, self.defender());
        let attacked = attack_queries::attacks(self.after, self.mv.to());
        let payoff = targets.into_iter().filter_map(|it| Some(self.taken(it)?.0)).min()?;
        let is_double = !(targets & attacked).is_empty() && !(targets & !attacked).is_empty();
        let deed = format!("leaves {} under attack at once", self.names(targets));
        (is_double && targets.len() == 2 && !self.is_taken_back())
            .then(|| self.finding(Theme::DoubleAttack, Some(payoff), deed, targets))
    }

    pub(super) fn pins(&self) -> Vec<Finding> {
        let (to, victim) = (self.mv.to(), self.defender());
        let finding = |Lineup { by, front, behind }| {
            let (pinned, shielded) = (self.the(front), self.the(behind));
            let found = |payoff, deed: Sentence| {
                let finding =
                    self.finding(Theme::Pin, payoff, deed, Bitboard::from(front) | behind);
                Some(Finding { actors: finding.actors | by, ..finding })
            };
            let is_absolute = behind == self.after.king(victim);
            let is_pressed = (by == to || attack_queries::attacks(self.after, to).contains(front))
                && !self.is_taken_back();
            let pressure = match by == to {
                true => format!("pins {pinned} to {shielded}").into(),
                false => with_aside(
                    format!("attacks {pinned}"),
                    format!("pinned as it is to {shielded}"),
                ),
            };
            let fall = self.taken(front).map(|(ply, _)| ply).or_else(|| self.taken_by(by, behind));
            let is_pawn = worth_on(self.after, front) == worth(Role::Pawn);
            if is_pressed && fall.is_some() && (is_absolute || !is_pawn) {
                return found(fall, pressure);
            }
            // What the pinned piece could take if it were free.
            let spared = attack_queries::attacks(self.after, front)
                & attack_queries::side(self.after, !victim)
                & !Bitboard::from(by);
            let is_target = |square| {
                worth_on(self.after, square) > worth_on(self.after, front)
                    || is_undefended(self.after, square, !victim)
            };
            let stays = self.later(1).is_none_or(|it| it.from() != front);
            let use_of_it = format!("uses the pin of {pinned} to {shielded}").into();
            let is_capture = self.line.capture(self.ply).is_some();
            if spared.contains(to) && is_target(to) && stays && (is_absolute || is_capture) {
                return found(is_capture.then_some(self.ply), use_of_it);
            }
            match is_absolute {
                true if spared.into_iter().any(is_target) => found(None, use_of_it),
                true if is_pressed && self.threatens(to, front) => found(None, pressure),
                true if self.threatens(by, front) && fall.is_some() => found(None, use_of_it),
                _ => None,
            }
        };
        let lasts = |it: &Lineup| it.by != to || !self.is_taken_back();
        danger::pins(self.after, victim).filter(lasts).filter_map(finding).collect()
    }

    pub(super) fn skewer(&self) -> Option<Finding> {
        let (flight, take) = (self.later(1)?, self.line.capture(self.ply + 2)?);
        let lineup @ Lineup { by, front, behind } =
            Lineup { by: take.from(), front: flight.from(), behind: take.to() };
        let is_skewer = worth_on(self.after, front) >= worth_on(self.after, behind)
            && self.threatens(by, front)
            && (worth_on(self.after, behind) > worth(Role::Pawn)
                || worth_on(self.after, front) > worth_on(self.after, by))
            && danger::lineups(self.after, self.defender()).any(|it| it == lineup);
        let verb = if by == self.mv.to() { "skewers" } else { "leaves a skewer on" };
        let deed = format!("{verb} {} and {}", self.the(front), self.the(behind));
        is_skewer.then(|| {
            self.finding(Theme::Skewer, Some(self.ply + 2), deed, Bitboard::from(front) | behind)
        })
    }

    pub(super) fn double_check(&self) -> Option<Finding> {
        let (king, checkers) = (self.after.king(self.defender()), self.after.checkers());
        let finding =
            self.finding(Theme::DoubleCheck, self.side_capture(), "gives double check", king);
        (checkers.len() > 1).then_some(Finding { actors: checkers, ..finding })
    }

    /// While an uncovered attack is being met, the piece that moved may help itself.
    fn side_capture(&self) -> Option<usize> {
        let next = self.line.capture(self.ply + 2).filter(|mv| mv.from() == self.mv.to());
        next.map(|_| self.ply + 2).or(self.line.capture(self.ply).map(|_| self.ply))
    }

    pub(super) fn discoveries(&self) -> Vec<Finding> {
        let (from, king) = (self.mv.from(), self.after.king(self.defender()));
        let finding = |by| {
            let target = attack_queries::behind(self.before, by, from)?;
            if !(attack_queries::attacks(self.after, by) & self.enemies()).contains(target) {
                return None;
            }
            let is_serious =
                self.threatens(by, target) && worth_on(self.after, target) > worth(Role::Pawn);
            let payoff = self.taken_by(by, target).or(self.side_capture().filter(|_| is_serious));
            let (theme, deed) = match target == king {
                true => (Theme::DiscoveredCheck, format!("uncovers check from {}", self.the(by))),
                false => {
                    payoff?;
                    (
                        Theme::DiscoveredAttack,
                        format!("uncovers {} against {}", self.the(by), self.the(target)),
                    )
                }
            };
            let prize = payoff.filter(|&ply| ply > self.ply).map(|ply| self.line.moves[ply].to());
            let finding =
                self.finding(theme, payoff, deed, prize.into_iter().collect::<Bitboard>() | target);
            Some(Finding { actors: finding.actors | by, ..finding })
        };
        let behind_it = attack_queries::attackers(self.before, from, self.before.turn());
        behind_it.into_iter().filter(|_| self.mv.wing().is_none()).filter_map(finding).collect()
    }

    /// The piece that moves and the one that takes it both leave a line, along which the next move takes.
    pub(super) fn opened_line(&self) -> Option<Finding> {
        let (reply, next) = (self.later(1)?, self.line.capture(self.ply + 2)?);
        let (by, target, path) =
            (next.from(), next.to(), attack_queries::between(next.from(), next.to()));
        let fits = path.contains(self.mv.from())
            && path.contains(reply.from())
            && by != self.mv.to()
            && target != reply.to();
        let deed = format!(
            "draws {} off the line from {} to {}",
            self.the(reply.from()),
            self.the(by),
            self.the(target)
        );
        fits.then(|| self.finding(Theme::DiscoveredAttack, Some(self.ply + 2), deed, target))
    }

    pub(super) fn trap(&self) -> Option<Finding> {
        // One square may look safe and be refuted, so that the defence gives the piece up instead.
        let is_given_up = |square| {
            let is_thrown = self.later(1).is_some_and(|it| it.from() == square);
            let is_left = self.later(1).is_some_and(|it| {
                self.after.captured_by(it).is_none() && !self.line.is_check(self.ply + 1)
            });
            attack_queries::attacks(self.after, self.mv.to()).contains(square)
                && worth_on(self.after, square) > worth(self.mv.role())
                && !self.after.is_check()
                && escapes(self.after, square) == 1
                && self.taken(square).is_some_and(|it| it.0 == self.ply + 2)
                && (is_thrown
                    || is_left
                        && danger::pins(self.after, self.defender()).all(|it| it.front != square))
        };
        let mut trapped = self.enemies().into_iter().filter(|&it| {
            (is_trapped(self.after, it) || is_given_up(it))
                && !danger::is_pinned_to_king(self.after, it)
                && !self.is_taken_back()
        });
        // A piece that has just captured is only being taken back.
        let is_recapture = |square| {
            self.line.capture(self.ply).is_none()
                && self.previous.is_some_and(|(position, last)| {
                    last.to() == square
                        && danger::material_won(position, last) >= worth_on(self.after, square)
                })
        };
        let is_hunted = |square| {
            self.taken(square).is_some()
                || self.ply == 0
                    && attack_queries::attacks(self.after, self.mv.to()).contains(square)
        };
        let square = trapped.find(|&it| is_hunted(it) && !is_recapture(it))?;
        Some(self.finding(
            Theme::TrappedPiece,
            self.taken(square).map(|it| it.0),
            format!("traps {}", self.the(square)),
            square,
        ))
    }

    /// With no other tactic, what the move attacks and then takes.
    pub(super) fn hunt(&self) -> Option<Finding> {
        let attacked = attack_queries::attacks(self.after, self.mv.to())
            & !attack_queries::attacks(self.before, self.mv.from())
            & en_prise(self.after, self.defender());
        let falls = |target: Square| {
            let (payoff, _) = self.taken(target)?;
            let is_soon = payoff == self.ply + 2 || role_on(self.after, target) == Some(Role::Pawn);
            (is_soon && self.line.profit(payoff) > 0).then_some((target, payoff))
        };
        let (target, payoff) =
            attacked.into_iter().filter_map(falls).max_by_key(|it| self.line.profit(it.1))?;
        let attack = format!("attacks {}", self.the(target));
        let deed = match role_on(self.after, target)? {
            Role::Pawn => attack.into(),
            _ if escapes(self.after, target) <= 2 && !self.after.is_check() => {
                with_aside(attack, "left with no good square".to_owned())
            }
            _ => attack.into(),
        };
        let fits = !self.is_taken_back() && self.line.capture(self.ply).is_none();
        fits.then(|| self.finding(Theme::Material, Some(payoff), deed, target))
    }

    /// The defence to the mate costs what is taken next.
    pub(super) fn mate_threat(&self) -> Option<Finding> {
        let mate = mate_in_one(self.after, !self.defender()).filter(|_| !self.is_taken_back())?;
        let payoff =
            [2, 4].into_iter().map(|it| self.ply + it).find(|&it| self.line.capture(it).is_some());
        let king = self.after.king(self.defender());
        let deed = format!("threatens mate on {}", mate.to());
        Some(self.finding(Theme::MateThreat, payoff, deed, Bitboard::from(king) | mate.to()))
    }
}
