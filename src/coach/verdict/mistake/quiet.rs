//! The reasons for a mistake that need no material to change hands.

use arbiter::{
    bot::exchange,
    engine::{Bitboard, Move, attack_queries},
};

use super::{Candidate, Case, LARGEST_LOSS, SHOWN, TELLING};
use crate::coach::{
    analyst::{Analyst, GLANCE, Prize},
    endings,
    played_line::PlayedLine,
    reason::Reason,
    searcher::SearchError,
    sentence::{Sentence, named, sentence, takes, the, this, variation},
    strategy::{Point, evidence, flaws, merits},
    tactics::{self, Finding},
    theme::Theme,
    verdict::{draws, telling},
};

impl Case<'_> {
    pub(super) fn endings(&self, analyst: &mut Analyst) -> Result<Vec<Candidate>, SearchError> {
        let replies = PlayedLine::new(self.after(), &self.played.moves[1..]);
        let mut found = Vec::new();
        let answer = replies.moves.first().and_then(|&reply| endings::merit(self.after(), reply));
        found.extend(answer.and_then(|it| self.allows(1, it)));
        let has_it_too = |it: &Point| {
            endings::merit(self.before, self.mv()).is_some_and(|own| own.theme == it.theme)
        };
        found.extend(
            endings::merit(self.before, self.better())
                .filter(|it| !has_it_too(it))
                .map(|it| self.misses(it)),
        );
        found.extend(draws::zugzwang(analyst, self.lines.best)?.map(|it| self.misses(it)));
        if draws::zugzwang(
            analyst,
            &PlayedLine::new(&self.lines.best.positions[1], &self.best.moves[1..]).cut(1),
        )?
        .is_none()
        {
            found.extend(draws::zugzwang(analyst, &replies)?.and_then(|it| self.allows(1, it)));
        }
        // In an ending that is known exactly, the pawn queens or falls because of these.
        if endings::king_and_pawn::lone_pawn(self.after()).is_some() {
            for (weight, _) in &mut found {
                *weight += LARGEST_LOSS;
            }
        }
        Ok(found)
    }

    pub(super) fn strategy(&self) -> Vec<Candidate> {
        let (played, best) = (self.lines.played, self.lines.best);
        let mut found: Vec<Candidate> = Vec::new();
        for flaw in flaws(&self.lines) {
            let reason = Reason {
                victims: flaw.squares,
                line: self.replies(),
                ..Reason::new(flaw.theme, flaw.text)
            };
            found.push((flaw.weight + 8, reason));
        }
        // A reply that comes after the better move too is not the difference.
        let comes_in = |line: &PlayedLine, from: usize, mv| {
            line.moves.iter().skip(from).step_by(2).take(2).any(|&it| it == mv)
        };
        for ply in [1, 3]
            .into_iter()
            .filter(|&it| it < played.moves.len() && !comes_in(best, 1, played.moves[it]))
        {
            let is_forced_on = ply == 1 || played.capture(1).is_some() || played.is_check(1);
            // Taking back in an even trade is no punishment.
            let taken = played.capture(ply - 1).filter(|it| it.to() == played.moves[ply].to());
            if taken.is_some_and(|it| ply > 1 || exchange(self.before, it) >= 0) {
                continue;
            }
            for mut merit in merits(played, ply) {
                merit.weight -= if is_forced_on { 2 * ply as i32 } else { 16 };
                // Everyone may develop and castle.
                merit.weight -= if matches!(merit.theme, Theme::Development | Theme::Defence)
                    || played.moves[ply].wing().is_some()
                {
                    25
                } else {
                    0
                };
                found.extend(self.allows(ply, merit));
            }
        }
        let own = merits(played, 0);
        for mut merit in merits(best, 0) {
            if own.iter().any(|it| it.theme == merit.theme && it.weight + 5 >= merit.weight) {
                continue;
            }
            merit.weight -= if comes_in(played, 2, self.better()) { 10 } else { 0 };
            found.push(self.misses(merit));
        }
        found.extend(self.prevention());
        for (weight, reason) in &mut found {
            *weight +=
                reason.theme.map_or(0, |theme| evidence(theme, &self.lines).clamp(-40, 90)) / 2;
        }
        found.retain(|(weight, _)| *weight > 8);
        found
    }

    /// What the reply threatens, and what the better move does, if each line has to answer it.
    pub(super) fn threats(&self, analyst: &mut Analyst) -> Result<Vec<Candidate>, SearchError> {
        let mut point = |line: &PlayedLine, ply: usize| {
            let Some(position) =
                line.positions.get(ply + 1).filter(|_| line.capture(ply + 1).is_none())
            else {
                return Ok(None);
            };
            let threat = analyst
                .threat(position, GLANCE / 3)?
                .filter(|it| it.theme() != Theme::Material || it.worth() > 1);
            Ok::<_, SearchError>(threat.map(|threat| {
                let told = telling::reason(&threat, &threat.line.positions[0], Sentence::default());
                let theme = if matches!(threat.prize, Prize::Mate(_)) {
                    Theme::MateThreat
                } else {
                    Theme::Tempo
                };
                let is_simple = threat.point().is_some_and(|it| it.is_plain());
                let weight = if is_simple { 30 } else { 50 + 6 * threat.worth().min(6) };
                let taken = line
                    .capture(ply)
                    .map(|it| takes(the(&line.positions[ply], it.to())).with(" and "));
                let text =
                    sentence![taken.unwrap_or_default(), "threatens ", telling::in_brief(&threat)];
                (Point { theme, weight, text, squares: told.victims }, told.claims)
            }))
        };
        let allowed = point(self.lines.played, 1)?
            .filter(|_| self.best.moves.get(1) != self.played.moves.get(1));
        let missed = point(self.lines.best, 0)?;
        let claiming = |(weight, reason), claims| (weight, Reason { claims, ..reason });
        let allowed = allowed.and_then(|(it, claims)| Some(claiming(self.allows(1, it)?, claims)));
        let missed = missed.map(|(it, claims)| claiming(self.misses(it), claims));
        Ok(allowed.into_iter().chain(missed).collect())
    }

    /// The tactic in the better move itself, where it saves or trades and so wins nothing outright.
    pub(super) fn idea(&self) -> Option<Finding> {
        let found = tactics::find(&self.lines.best.cut(SHOWN + 2), self.situation.last());
        let mut own =
            found.into_iter().filter(|it| it.ply == 0 && it.payoff.is_some() && !it.is_plain());
        // The capture that was played at once is the one that should have waited.
        let is_early =
            |it: &Finding| it.theme == Theme::Intermezzo && it.victims.contains(self.mv().to());
        // Without the move before, a quiet move cannot be known to put off a recapture.
        let is_sure = |it: &Finding| {
            it.theme != Theme::Intermezzo
                || self.situation.last().is_some()
                || self.lines.best.cut(1).is_forcing(0)
        };
        own.clone().find(is_early).or_else(|| own.find(is_sure))
    }

    pub(super) fn missed_idea(&self, idea: &Finding) -> Candidate {
        let text = idea.deed.clone();
        self.misses(Point { theme: idea.theme, weight: TELLING + 10, text, squares: idea.victims })
    }

    /// The better move would have made the reply impossible, or unsafe.
    fn prevention(&self) -> Option<Candidate> {
        let (reply, otherwise) = (*self.played.moves.get(1)?, &self.lines.best.positions[1]);
        let is_stopped = otherwise.play(reply).is_err() || exchange(otherwise, reply) < 0;
        let was_on = attack_queries::pass(self.before)
            .is_some_and(|it| it.play(reply).is_ok() && exchange(&it, reply) >= 0);
        let is_by_force = otherwise.is_check()
            || self.lines.best.capture(0).is_some()
            || self.lines.played.capture(1).is_some();
        let text = sentence!["keeps ", named(self.after(), reply), " out"];
        let point =
            Point { theme: Theme::Prevention, weight: 30, text, squares: reply.to().into() };
        (is_stopped && was_on && !is_by_force).then(|| self.misses(point))
    }

    pub(super) fn replies(&self) -> Vec<Move> {
        self.played.moves.iter().skip(1).take(SHOWN).copied().collect()
    }

    /// For what the other side's move at this half-move of the played line does.
    fn allows(&self, ply: usize, point: Point) -> Option<Candidate> {
        let (positions, moves) = (&self.lines.played.positions, &self.lines.played.moves);
        let reply = named(&positions[ply], *moves.get(ply)?);
        let first = match ply {
            1 => Sentence::default(),
            _ => variation(self.after(), &moves[1..ply]).with(" and then "),
        };
        let text = this(sentence!["allows ", first, reply, ", which ", point.text]);
        let reason = Reason::new(point.theme, text)
            .about(moves[ply].to(), point.squares & !Bitboard::from(moves[ply].to()));
        Some((point.weight, Reason { line: self.replies(), ..reason }))
    }

    fn misses(&self, point: Point) -> Candidate {
        let (better, line) = (self.better(), self.best.moves.iter().take(SHOWN).copied().collect());
        let text = this(sentence!["misses ", named(self.before, better), ", which ", point.text]);
        let reason = Reason::new(point.theme, text)
            .about(better.to(), point.squares & !Bitboard::from(better.to()));
        (point.weight, Reason { is_missed: true, line, ..reason })
    }
}
