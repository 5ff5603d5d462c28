//! The better move, and what it does about the fault.

use arbiter::{
    bot::{Line, Score, exchange},
    engine::attack_queries,
};

use super::Case;
use crate::coach::{
    analyst::{Prize, Win},
    danger::{en_prise, officers},
    endings,
    reason::Reason,
    sentence::{Sentence, named, sentence, takes, the},
    strategy::merits,
    tactics::Finding,
};

/// The least weight of a merit that is told of the better move; and of one told before a defence.
const WORTH_TELLING: i32 = 29;
const WEIGHTY: i32 = 45;

impl Case<'_> {
    /// After a forced loss, small merits of the better move are left out: they are not its point.
    pub(super) fn advice(
        &self,
        win: Option<&Win>,
        idea: Option<&Finding>,
        fault: &Reason,
        is_forced: bool,
    ) -> Sentence {
        let own = merits(self.lines.played, 0);
        let merit = |least: i32| {
            let chief = self.merits_of_the_better().into_iter().next();
            chief
                .filter(|it| it.weight >= least && own.iter().all(|own| own.text != it.text))
                .map(|it| it.text)
        };
        let is_mated = |line: &Line| matches!(line.score, Score::Mate(..=0));
        let better = named(self.before, self.better());
        // The reason has already made a claim, so the advice names only the idea.
        let point = win.and_then(Win::point).filter(|it| it.ply == 0 && it.payoff.is_some());
        let deed = match point.or(idea) {
            _ if win.is_some_and(|it| matches!(it.prize, Prize::Mate(_))) => None,
            None if is_mated(self.played) && !is_mated(self.best) => {
                Some("avoids that mate".into()).filter(|_| !fault.claims.is_empty())
            }
            Some(point) => Some(point.deed.clone()),
            None => endings::merit(self.before, self.better())
                .map(|it| it.text)
                .or_else(|| merit(WEIGHTY).filter(|_| fault.claims.is_empty()))
                .or_else(|| self.defence(fault))
                .or_else(|| merit(WORTH_TELLING).filter(|_| !is_forced)),
        };
        match deed {
            Some(deed) => sentence!["Better was ", better, ", which ", deed, "."],
            None => sentence!["Better was ", better, "."],
        }
    }

    /// How the better move meets a reply that was already in the air.
    fn defence(&self, fault: &Reason) -> Option<Sentence> {
        let (better, reply) = (self.better(), *fault.line.first()?);
        let (side, otherwise) = (self.before.turn(), &self.lines.best.positions[1]);
        if !self.was_threatened(reply) || self.best.moves.get(1) == Some(&reply) {
            return None;
        }
        let guarded = attack_queries::attacks(otherwise, better.to())
            & !attack_queries::attacks(self.before, better.from())
            & attack_queries::side(otherwise, side)
            & fault.victims
            & !en_prise(otherwise, side);
        let ward = guarded.into_iter().find(|&it| it != otherwise.king(side));
        let is_stopped = otherwise.play(reply).is_err() || exchange(otherwise, reply) < 0;
        Some(match ward {
            _ if better.to() == reply.from() => {
                takes(format!("{} first", the(self.before, reply.from())))
            }
            _ if self.lines.best.capture(0).is_some() || otherwise.is_check() => return None,
            _ if fault.victims.contains(better.from())
                && officers(self.before, side).contains(better.from()) =>
            {
                format!("moves the {} out of harm's way", better.role()).into()
            }
            Some(ward) => format!("guards {}", the(otherwise, ward)).into(),
            None if is_stopped => "stops that".into(),
            None => return None,
        })
    }
}
