//! Which of the reasons that apply are told, and in what order.

use super::{Candidate, TELLING};
use crate::coach::{reason::Reason, theme::Theme};

/// The least weight of a second reason, beside a move that was missed.
const SECOND: i32 = 45;

pub(super) struct Candidates {
    /// What is won, drawn or decided by force.
    pub forced: Vec<Candidate>,
    pub quiet: Vec<Candidate>,
    /// In centipawns.
    pub loss: i32,
}

impl Candidates {
    /// The weightiest first, but what a move gives away comes before what it also misses.
    fn ranked(&self) -> Vec<&Candidate> {
        let mut all = Vec::from_iter(self.forced.iter().chain(&self.quiet));
        all.sort_by_key(|(weight, _)| -weight);
        let chief = all.first().map_or(0, |it| it.0);
        let gives_away = |(weight, it): &&Candidate| {
            !it.is_missed
                && it.themes.contains(&Theme::AbandonsGuard)
                && *weight >= (chief / 3).max(TELLING)
                && self.loss >= chief + weight
        };
        if let Some(at) = all.iter().position(gives_away) {
            all[..=at].rotate_right(1);
        }
        all
    }

    pub fn is_chief_forced(&self) -> bool {
        self.ranked().first().is_some_and(|chief| self.forced.iter().any(|it| it.0 >= chief.0))
    }

    /// The chief reason with the themes of the others, and a second where one does not tell it all.
    pub fn reason(&self) -> Option<Reason> {
        let ranked = self.ranked();
        let (chief, mut reason) = (*ranked.first()?).clone();
        let telling = self.quiet.iter().filter(|(weight, _)| *weight >= TELLING);
        for (_, other) in self.forced.iter().chain(telling.clone()) {
            reason.include(other);
        }
        // A pawn does not account for a large loss, so what else went wrong is told too.
        if !reason.claims.is_empty() && chief * 2 < self.loss {
            let flaws = telling.filter(|(_, it)| !it.is_missed && it.actors.is_empty());
            if let Some((_, flaw)) = flaws.max_by_key(|it| it.0) {
                reason.text = flaw.text.clone().and(reason.text.with_subject("It also"));
                reason.victims |= flaw.victims & !reason.actors;
            }
            return Some(reason);
        }
        let is_own_fault = |(weight, it): &&Candidate| {
            !it.is_missed
                && it.theme != Some(Theme::Tempo)
                && *weight >= (chief * 3 / 4).max(SECOND)
        };
        if let Some((_, flaw)) = ranked.into_iter().find(is_own_fault).filter(|_| reason.is_missed)
        {
            reason.text = reason.text.and(flaw.text.clone().with_subject("It also"));
            reason.claims.extend(flaw.claims.clone());
        }
        Some(reason)
    }
}
