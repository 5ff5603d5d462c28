//! Where a move's loss comes from: harm that it does, a reply that it allows, or a move that it misses.

use arbiter::{
    bot::{Line, Situation},
    engine::Move,
};

use super::{Case, bounded};
use crate::coach::{
    analyst::{Analyst, GLANCE, after},
    danger::passed,
    searcher::SearchError,
};

/// Each is a share of the loss, in hundredths. They need not add up.
#[derive(Debug, Clone, Copy)]
pub(super) struct Blame {
    /// By how much the move is worse than none at all.
    harm: i32,
    /// By how much the reply is better than the other side's next best.
    reply: i32,
    /// By how much the better move is better than the next best.
    better: i32,
}

impl Blame {
    pub(super) const EVEN: Blame = Blame { harm: 40, reply: 50, better: 50 };

    pub(super) fn flaw(self, weight: i32) -> i32 {
        weight * (7_500 + 70 * self.harm) / 10_000
    }

    pub(super) fn allowed(self, weight: i32) -> i32 {
        weight * (6_500 + 70 * self.reply) / 10_000
    }

    pub(super) fn missed(self, weight: i32) -> i32 {
        weight * (7_000 + 65 * self.better - 25 * self.harm) / 10_000
    }
}

impl Case<'_> {
    /// What the other side would do if the mover passed.
    pub(super) fn if_it_waits(&self, analyst: &mut Analyst) -> Result<Option<Line>, SearchError> {
        passed(self.before).map(|it| analyst.line(&Situation::new(it), GLANCE / 4)).transpose()
    }

    /// Whether a reply was already threatened, to about the same effect.
    pub(super) fn was_threatened(&self, reply: Move) -> bool {
        self.waiting.is_some_and(|it| it.moves.first() == Some(&reply)) && self.harm() <= Some(50)
    }

    /// The share of the loss by which the move is worse than none at all. In check there is no telling.
    pub(super) fn harm(&self) -> Option<i32> {
        self.waiting.map(|it| self.share(-bounded(it) - bounded(self.played)))
    }

    fn share(&self, centipawns: i32) -> i32 {
        (100 * centipawns / self.loss.max(50)).clamp(0, 100)
    }

    pub(super) fn blame(&self, analyst: &mut Analyst) -> Result<Blame, SearchError> {
        let mut lead_of = |situation: &Situation, mv: Option<&Move>| {
            Ok::<_, SearchError>(match &analyst.lines(situation, GLANCE / 2, 2)?[..] {
                [first, second] if first.moves.first() == mv => {
                    self.share(bounded(first) - bounded(second))
                }
                [_] => 50,
                // It is too deep for this search, which says little about it.
                _ => 25,
            })
        };
        Ok(Blame {
            harm: self.harm().unwrap_or(50),
            reply: lead_of(&after(self.situation, self.mv())?, self.played.moves.get(1))?,
            better: lead_of(self.situation, self.best.moves.first())?,
        })
    }
}
