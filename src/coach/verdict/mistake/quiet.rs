//! The reasons for a mistake that need no material to change hands.

use arbiter::{
    bot::exchange,
    engine::{Bitboard, Move, attack_queries},
};

use super::{Blame, Candidate, Case, LARGEST_LOSS, SHOWN, TELLING};
use crate::coach::{
    analyst::{Analyst, GLANCE, Prize},
    cause::Slip,
    danger::{is_trapped, officers},
    endings,
    played_line::PlayedLine,
    reason::Reason,
    searcher::SearchError,
    sentence::{Sentence, named, sentence, takes, the, this, variation},
    strategy::{Point, evidence, flaws, merits, method},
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
        found.extend(self.pawn_endings());
        // In an ending that is known exactly, the pawn queens or falls because of these.
        if endings::king_and_pawn::lone_pawn(self.after()).is_some() {
            for (weight, _) in &mut found {
                *weight += LARGEST_LOSS;
            }
        }
        Ok(found)
    }

    /// A trade of the last pieces that one line makes, and the other does not.
    fn pawn_endings(&self) -> Option<Candidate> {
        let played = endings::into_pawn_ending(self.lines.played, self.played.score);
        let best = endings::into_pawn_ending(self.lines.best, self.best.score);
        let weight = self.loss.clamp(150, 400);
        match (played, best) {
            (Some(it), None) if self.played.score.value() < self.best.score.value().min(200) => {
                Some((weight, self.flaw(Point { text: this(it.text), ..it })))
            }
            (None, Some(it)) if self.best.score.value() > -100 => {
                Some(self.misses(Point { weight, ..it }))
            }
            _ => None,
        }
    }

    /// A textbook method that the move allows or misses. It outweighs the material that it wins.
    pub(super) fn methods(&self) -> Vec<Candidate> {
        let weighted = |it: Point| Point { weight: self.loss.clamp(150, 600) + 150, ..it };
        let own = method(self.lines.played, 0).map(|it| it.theme);
        let allowed = method(self.lines.played, 1)
            .filter(|_| self.best.moves.get(1) != self.played.moves.get(1));
        let missed = method(self.lines.best, 0).filter(|it| own != Some(it.theme));
        let allowed = allowed.and_then(|it| self.allows(1, weighted(it)));
        allowed.into_iter().chain(missed.map(|it| self.misses(weighted(it)))).collect()
    }

    /// What it stops counts only if the move played lets that happen.
    pub(super) fn merits_of_the_better(&self) -> Vec<Point> {
        let replies = || self.played.moves.iter().skip(1).step_by(2).take(2);
        let mut found = merits(self.lines.best, 0);
        found.retain(|it| {
            it.theme != Theme::Prevention || replies().any(|mv| it.squares.contains(mv.to()))
        });
        found
    }

    fn flaw(&self, flaw: Point) -> Reason {
        Reason { victims: flaw.squares, line: self.replies(), ..Reason::new(flaw.theme, flaw.text) }
    }

    pub(super) fn strategy(&self, blame: Blame) -> Vec<Candidate> {
        let (played, best) = (self.lines.played, self.lines.best);
        let borne_out = |mut it: Point| {
            // The terms are broad, so they cannot make much of a slight point.
            let most = if it.weight < 35 { 12 } else { 45 };
            it.weight += evidence(it.theme, &self.lines).clamp(-30, most) / 3;
            it
        };
        let mut found: Vec<Candidate> = Vec::new();
        for flaw in flaws(&self.lines).into_iter().map(borne_out) {
            found.push((blame.flaw(flaw.weight), self.flaw(flaw)));
        }
        // A reply that comes after the better move too is not the difference.
        let comes_in = |line: &PlayedLine, from: usize, mv| {
            line.moves.iter().skip(from).step_by(2).take(2).any(|&it| it == mv)
        };
        let is_by_force = |ply: usize| {
            (1..ply).step_by(2).all(|it| played.capture(it).is_some() || played.is_check(it))
        };
        for ply in [1, 3, 5]
            .into_iter()
            .filter(|&it| it < played.moves.len() && (it < 5 || is_by_force(it)))
        {
            // Taking back is no punishment, unless the capture lost something.
            let taken = played.capture(ply - 1).filter(|it| it.to() == played.moves[ply].to());
            if taken.is_some_and(|it| {
                ply > 1 || exchange(self.before, it) >= 0 || played.net(self.before) >= 0
            }) {
                continue;
            }
            let in_tenths = match (comes_in(best, 1, played.moves[ply]), ply) {
                (true, _) => 5,
                (false, 1) => 10,
                (false, _) if is_by_force(ply) => 8,
                (false, _) => 6,
            };
            // Whatever else a move does that wins a piece is beside the point.
            let count = if exchange(&played.positions[ply], played.moves[ply]) > 100 {
                1
            } else {
                usize::MAX
            };
            for mut merit in merits(played, ply).into_iter().take(count).map(borne_out) {
                // Everyone may develop, castle and trade.
                let routine = match merit.theme {
                    _ if played.moves[ply].wing().is_some() => 22,
                    Theme::Development | Theme::Defence => 22,
                    Theme::Trade | Theme::Prevention => 16,
                    _ => 0,
                };
                // A tactic that comes with the win of a pawn is what makes a large loss.
                merit.weight += if merit.weight > TELLING && self.loss >= 250 { 15 } else { 0 };
                merit.weight = blame.allowed(merit.weight - routine) * in_tenths / 10;
                found.extend(self.allows(ply, merit));
            }
        }
        let own = merits(played, 0);
        for mut merit in self.merits_of_the_better().into_iter().map(borne_out) {
            let is_shared = own.iter().any(|it| {
                it.theme == merit.theme
                    && (it.squares == merit.squares || it.weight + 5 >= merit.weight)
            });
            let in_tenths = if is_shared {
                4
            } else if comes_in(played, 2, self.better()) {
                8
            } else {
                10
            };
            merit.weight = blame.missed(merit.weight) * in_tenths / 10;
            found.push(self.misses(merit));
        }
        found.retain(|(weight, _)| *weight > 4);
        found
    }

    /// What the reply threatens, and what the better move does, if each line has to answer it.
    pub(super) fn threats(
        &self,
        analyst: &mut Analyst,
        blame: Blame,
    ) -> Result<Vec<Candidate>, SearchError> {
        let mut point = |line: &PlayedLine, ply: usize| {
            let Some(position) =
                line.positions.get(ply + 1).filter(|_| line.capture(ply + 1).is_none())
            else {
                return Ok(None);
            };
            let threat = analyst.threat(position, GLANCE / 3)?.filter(|it| {
                it.point().is_some_and(|it| it.ply == 0) || matches!(it.prize, Prize::Mate(_))
            });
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
        let claiming = |(weight, reason): Candidate, claims| {
            let weight =
                if reason.is_missed { blame.missed(weight) } else { blame.allowed(weight) };
            (weight, Reason { claims, ..reason })
        };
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

    /// The same for the reply, which may give as much as it takes.
    pub(super) fn allowed_idea(&self, blame: Blame) -> Option<Candidate> {
        let replies = PlayedLine::new(self.after(), &self.played.moves[1..]).cut(SHOWN + 2);
        let found = tactics::find(&replies, Some((self.before, self.mv())));
        let idea = found.into_iter().find(|it| {
            it.ply == 0
                && it.payoff.is_some_and(|ply| replies.profit(ply) >= 0)
                && !it.is_plain()
                && it.theme != Theme::Intermezzo
        })?;
        let weight = blame.allowed(TELLING + 5);
        self.allows(1, Point { theme: idea.theme, weight, text: idea.deed, squares: idea.victims })
            .filter(|_| self.best.moves.get(1) != self.played.moves.get(1))
    }

    /// A piece that is trapped a few moves on, when the line may end before it falls.
    pub(super) fn late_trap(&self) -> Option<Candidate> {
        let (line, side) = (self.lines.played, self.before.turn());
        let trapped = |ply: usize| {
            let (position, mv) = (line.positions.get(ply + 1)?, line.moves[ply]);
            let attacked = attack_queries::attacks(position, mv.to()) & officers(position, side);
            let piece = attacked.into_iter().find(|&it| is_trapped(position, it))?;
            let is_answered =
                line.moves.get(ply + 1).is_some_and(|it| it.to() == mv.to() && it.from() != piece);
            let text = format!("traps {}", the(position, piece)).into();
            let point =
                Point { theme: Theme::TrappedPiece, weight: 100, text, squares: piece.into() };
            self.allows(ply, point)
                .filter(|_| !is_answered && exchange(&line.positions[ply], mv) >= 0)
        };
        [3, 5].into_iter().find_map(trapped).filter(|_| self.loss >= 100)
    }

    pub(super) fn missed_idea(&self, idea: &Finding, blame: Blame) -> Candidate {
        let text = idea.deed.clone();
        let weight = blame.missed(TELLING + 10);
        self.misses(Point { theme: idea.theme, weight, text, squares: idea.victims })
    }

    pub(super) fn replies(&self) -> Vec<Move> {
        self.played.moves.iter().skip(1).take(SHOWN).copied().collect()
    }

    /// For what the other side's move at this half-move of the played line does.
    fn allows(&self, ply: usize, point: Point) -> Option<Candidate> {
        let (positions, moves) = (&self.lines.played.positions, &self.lines.played.moves);
        let reply = named(&positions[ply], *moves.get(ply)?);
        let mut reason = Reason::new(point.theme, Sentence::default())
            .about(moves[ply].to(), point.squares & !Bitboard::from(moves[ply].to()));
        reason.line = self.replies();
        let replies = PlayedLine::new(self.after(), &moves[1..]);
        let slip = Slip {
            before: self.before,
            played: self.mv(),
            replies: &replies,
            victims: point.squares,
        };
        let was_threatened = ply == 1 && self.was_threatened(moves[1]);
        let mut weight = point.weight;
        reason.text = match slip
            .cause()
            .filter(|_| ply == 1 && !was_threatened && point.theme != Theme::Trade)
        {
            Some(cause) => {
                weight = weight.max(30) + 22;
                let is_nameless = matches!(
                    point.theme,
                    Theme::Tempo
                        | Theme::Material
                        | Theme::Activity
                        | Theme::Centre
                        | Theme::Space
                        | Theme::PassedPawn
                );
                let is_taken = cause.square() == moves[1].to();
                reason.theme = cause.theme().filter(|_| is_nameless || is_taken).or(reason.theme);
                reason.add_themes(cause.theme());
                reason.victims |= Bitboard::from(cause.square()) & !reason.actors;
                match point.theme == Theme::Material && is_taken {
                    true => sentence![slip.in_words(cause), ": now ", reply, " ", takes("it"), "."],
                    false => sentence![slip.in_words(cause), ". Now ", reply, " ", point.text, "."],
                }
            }
            None if was_threatened && self.best.moves.get(1) != moves.get(1) && weight >= 50 => {
                weight += 6;
                this(sentence!["does nothing about ", reply, ", which ", point.text])
            }
            None if ply == 1 => this(sentence!["allows ", reply, ", which ", point.text]),
            None => {
                let first = variation(self.after(), &moves[1..ply]);
                this(sentence!["allows ", first, " and then ", reply, ", which ", point.text])
            }
        };
        Some((weight, reason))
    }

    fn misses(&self, point: Point) -> Candidate {
        let (better, line) = (self.better(), self.best.moves.iter().take(SHOWN).copied().collect());
        // Whatever else it does, the taking of a piece is not left out.
        let is_untold = officers(self.before, !self.before.turn()).contains(better.to())
            && matches!(point.theme, Theme::Pin | Theme::Fork | Theme::Skewer | Theme::Tempo)
            && !point.text.has_capture();
        let deed = match is_untold {
            true => sentence![takes(the(self.before, better.to())), " and ", point.text],
            false => point.text,
        };
        let text = this(sentence!["misses ", named(self.before, better), ", which ", deed]);
        let reason = Reason::new(point.theme, text)
            .about(better.to(), point.squares & !Bitboard::from(better.to()));
        (point.weight, Reason { is_missed: true, line, ..reason })
    }
}
