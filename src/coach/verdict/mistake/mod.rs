//! Why a move is worse than the best one: the weightiest difference between their lines.

mod advice;
mod blame;
mod choice;
mod quiet;

use arbiter::{
    bot::{Line, Score, Situation, exchange},
    engine::{Move, Position},
};

use self::{blame::Blame, choice::Candidates};
use super::{draws, telling};
use crate::coach::{
    analyst::{Analyst, GLANCE, Prize, Win, after, without_first},
    danger::{en_prise, material_won},
    played_line::PlayedLine,
    reason::Reason,
    searcher::SearchError,
    sentence::{Sentence, named, sentence, takes, the, this, variation},
    strategy::Comparison,
    tactics::Finding,
    theme::Theme,
};

/// How many half-moves show a reason that wins nothing by force.
const SHOWN: usize = 5;
/// In centipawns. A larger loss is explained no better by more.
const LARGEST_LOSS: i32 = 900;
/// A reason of this weight is worth a second sentence, beside the win of a pawn.
const TELLING: i32 = 70;
/// The weight of a reason that ends the game.
const DECISIVE: i32 = 100_000;

pub struct Found {
    pub reason: Reason,
    pub advice: Sentence,
    pub refutation: Option<Reason>,
}

/// A reason, and the centipawns of the loss that it accounts for.
type Candidate = (i32, Reason);

struct Case<'a> {
    situation: &'a Situation,
    before: &'a Position,
    best: &'a Line,
    played: &'a Line,
    lines: Comparison<'a>,
    /// In centipawns.
    loss: i32,
    /// The other side's line if the mover could pass.
    waiting: Option<&'a Line>,
}

fn bounded(line: &Line) -> i32 {
    line.score.value().clamp(-LARGEST_LOSS, LARGEST_LOSS)
}

pub fn explain(
    analyst: &mut Analyst,
    situation: &Situation,
    best: &Line,
    played: &Line,
) -> Result<Found, SearchError> {
    let before = situation.position();
    let (best, played) = (&analyst.completed(before, best)?, &analyst.completed(before, played)?);
    let [best_line, played_line] = [best, played].map(|line| PlayedLine::new(before, &line.moves));
    let lines = Comparison { played: &played_line, best: &best_line };
    let loss = bounded(best) - bounded(played);
    let case = Case { situation, before, best, played, lines, loss, waiting: None };
    let waiting = case.if_it_waits(analyst)?;
    let case = Case { waiting: waiting.as_ref(), ..case };

    let mut forced = Vec::from_iter(case.allowed_win(analyst)?);
    let missed = case.missed_win(analyst)?;
    if let Some(win) = &missed {
        forced.push(case.missed(analyst, win)?);
    }
    forced.extend(case.draws());
    forced.extend(case.endings(analyst)?);
    forced.extend(case.methods());
    let is_explained = forced.iter().any(|(weight, _)| *weight >= 150 || *weight * 3 >= loss * 2);
    let blame = if is_explained { Blame::EVEN } else { case.blame(analyst)? };
    let mut quiet = case.strategy(blame);
    let idea = case.idea();
    quiet.extend(idea.as_ref().map(|it| case.missed_idea(it, blame)));
    quiet.extend(case.allowed_idea(blame));
    quiet.extend(case.late_trap());
    if forced.iter().all(|(weight, _)| *weight < 100) {
        quiet.extend(case.threats(analyst, blame)?);
    }
    let refutation = forced.iter().map(|(_, it)| it).find(|it| !it.is_missed).cloned();
    let found = Candidates { forced, quiet, loss };
    let mut reason = found.reason().unwrap_or_else(|| case.bare_line());
    if let Some((theme, deed)) =
        draws::change_of_result(&played_line.positions[1], best.score, played.score).filter(|_| {
            !matches!(reason.theme, Some(Theme::Stalemate | Theme::Repetition | Theme::FiftyMoves))
        })
    {
        reason.text = this(deed).and(reason.text.with_subject("It"));
        reason.theme = reason.theme.or(Some(theme));
        reason.add_themes([theme]);
    }
    let advice = if reason.is_missed {
        Sentence::default()
    } else {
        case.advice(missed.as_ref(), idea.as_ref(), &reason, found.is_chief_forced())
    };
    Ok(Found { reason, advice, refutation })
}

impl Case<'_> {
    fn mv(&self) -> Move {
        self.played.moves[0]
    }

    fn better(&self) -> Move {
        self.best.moves[0]
    }

    fn after(&self) -> &Position {
        &self.lines.played.positions[1]
    }

    fn allowed_win(&self, analyst: &mut Analyst) -> Result<Option<Candidate>, SearchError> {
        let (reply, next) = (without_first(self.played), after(self.situation, self.mv())?);
        // A capture that the better move makes too does not count in this move's favour.
        let (taken, otherwise) =
            (material_won(self.before, self.mv()) / 100, self.lines.best.net(self.before));
        let is_owed = taken > 0
            && otherwise >= taken
            && self.lines.best.capture(0).is_some()
            && reply.moves.first().is_none_or(|it| it.to() != self.mv().to());
        let base = if is_owed { self.after() } else { self.before };
        let proved = analyst.win(&next, &reply, base)?;
        let Some(win) = proved.or_else(|| Win::likely(&next, &reply, base)) else {
            return Ok(None);
        };
        // The better move may give material up by choice, but not the same material.
        let prize = win
            .point()
            .and_then(|it| it.payoff)
            .or(win.line.prize().map(|it| it.0))
            .map_or(win.line.moves[0], |ply| win.line.moves[ply]);
        let falls_too = [1, 3, 5]
            .into_iter()
            .any(|it| self.lines.best.capture(it).is_some_and(|it| it.to() == prize.to()));
        let difference =
            win.worth() + if falls_too || self.loss < 150 { otherwise.min(0) } else { 0 };
        if difference <= 0
            || matches!((self.best.score, &win.prize), (Score::Mate(..=0), Prize::Mate(_)))
        {
            return Ok(None);
        }
        let was_threatened = self.was_threatened(win.line.moves[0]);
        let mut reason =
            telling::allowed_or_ignored(&win, self.before, self.mv(), base, was_threatened);
        add_why_not_taken(analyst, &next, &win, &mut reason)?;
        // A pawn that the better move leaves hanging as well is not the difference.
        let hangs_anyway = difference == 1
            && en_prise(&self.lines.best.positions[1], self.before.turn()).contains(prize.to());
        Ok(Some((if hangs_anyway { 55 } else { self.weight(&win, difference) + 10 }, reason)))
    }

    /// A tactic with no lasting gain accounts for part of the loss at most.
    fn weight(&self, win: &Win, pawns: i32) -> i32 {
        match win.prize {
            Prize::Pressure(_) => {
                let weight = (75 * pawns).min(self.loss.max(100) * 3 / 4);
                match win.point() {
                    Some(it) if it.ply > 0 => weight * 5 / (4 + it.ply as i32),
                    Some(it) if !it.is_plain() => weight + 20,
                    _ => weight,
                }
            }
            // A pawn that falls later says less than the move that goes after it.
            _ if pawns == 1
                && win.point().is_none_or(Finding::is_hunt)
                && win.line.capture(0).is_none() =>
            {
                62
            }
            _ => 100 * pawns,
        }
    }

    /// What the move played wins for itself. It cannot miss what it takes, now or a move later.
    fn kept(&self, win: &Win) -> i32 {
        let (played, plies) = (self.lines.played, win.line.moves.len());
        let is_prize = |mv: &Move| {
            (0..plies)
                .step_by(2)
                .any(|it| win.line.capture(it).is_some_and(|it| it.to() == mv.to()))
        };
        let takes_it = |ply: &usize| {
            played.capture(*ply).as_ref().is_some_and(is_prize)
                && played.moves.get(ply + 1).is_none_or(|it| it.to() != played.moves[*ply].to())
        };
        let taken: i32 =
            [0, 2].into_iter().filter(takes_it).map(|it| played.material_won(it) / 100).sum();
        played.net(self.before).max(taken)
    }

    fn missed_win(&self, analyst: &mut Analyst) -> Result<Option<Win>, SearchError> {
        Ok(analyst
            .win(self.situation, self.best, self.before)?
            .or_else(|| Win::likely(self.situation, self.best, self.before))
            .filter(|win| win.at_stake() > self.kept(win)))
    }

    fn missed(&self, analyst: &mut Analyst, win: &Win) -> Result<Candidate, SearchError> {
        let mut reason = telling::missed(win, self.situation.last());
        add_why_not_taken(analyst, self.situation, win, &mut reason)?;
        let is_early = win.line.moves.get(2) == Some(&self.mv())
            && (self.lines.played.capture(0).is_some() || self.lines.played.is_check(0));
        if is_early && matches!(win.prize, Prize::Material(..)) {
            reason.text = this(sentence![
                "is the right idea in the wrong order: first comes ",
                telling::object(win)
            ]);
            reason.add_themes([Theme::MoveOrder]);
            reason.theme =
                Some(Theme::MoveOrder).filter(|_| win.theme() == Theme::Material).or(reason.theme);
        }
        // What the move throws away by itself was not lost by missing something.
        let most = self.loss.max(100) * (100 - self.harm().unwrap_or(0)) / 100 + 40;
        let weight = self.weight(win, win.at_stake() - self.kept(win));
        let is_mate = matches!(win.prize, Prize::Mate(_));
        Ok((if is_mate || self.harm() < Some(50) { weight } else { weight.min(most) }, reason))
    }

    fn draws(&self) -> Vec<Candidate> {
        let after = self.after();
        if after.is_stalemate() {
            let reason = Reason::new(Theme::Stalemate, this("is stalemate, and so a draw"));
            return vec![(DECISIVE, reason.about(self.mv().to(), after.king(after.turn())))];
        }
        if let Some(reason) = draws::by_claim(self.situation, self.played) {
            return vec![(DECISIVE, reason)];
        }
        let worded = |verb: &str, is_missed, it: Reason| {
            (
                self.loss.max(200) * 10,
                Reason { text: this(sentence![verb, " ", it.text]), is_missed, ..it },
            )
        };
        let allowed = draws::resource(after, &without_first(self.played))
            .map(|it| worded("allows", false, it));
        let missed = draws::resource(self.before, self.best)
            .filter(|_| !matches!(self.played.score, Score::Mate(_)));
        allowed.into_iter().chain(missed.map(|it| worded("misses", true, it))).collect()
    }

    fn bare_line(&self) -> Reason {
        let line = self.replies();
        let text = match line.is_empty() {
            true => this("ends the game too soon"),
            false => sentence![
                "No one fault stands out here. Play may go ",
                variation(self.after(), &line),
                "."
            ],
        };
        Reason { text, line, ..Reason::default() }
    }
}

/// If the first move of a win looks as if it could simply be taken, says what would happen then.
fn add_why_not_taken(
    analyst: &mut Analyst,
    situation: &Situation,
    win: &Win,
    reason: &mut Reason,
) -> Result<(), SearchError> {
    let (start, first) = (situation.position(), win.line.moves[0]);
    let is_unexplained = win.point().is_none_or(|it| it.ply > 0 || it.theme == Theme::Material)
        && !matches!(win.prize, Prize::Mate(_));
    if !is_unexplained || exchange(start, first) >= 0 {
        return Ok(());
    }
    let Some(accepted) = analyst.if_taken(situation, &win.line)? else { return Ok(()) };
    let (offered, take) = (after(situation, first)?, accepted.moves[1]);
    let taken = after(&offered, take)?;
    let line = analyst.line(&taken, GLANCE / 2)?;
    let Some(punishment) = analyst.win(&taken, &line, start)? else { return Ok(()) };
    let told = telling::reason(&punishment, start, Sentence::default());
    let deed = match &win.prize {
        Prize::Material(_, won) => won.to_string().into(),
        _ if start.captured_by(first).is_some() => takes(the(start, first.to())),
        _ => return Ok(()),
    };
    let verb = if reason.is_missed { "misses" } else { "allows" };
    let (first, take) = (named(start, first), named(offered.position(), take));
    reason.text = this(sentence![verb, " ", first, ", which ", deed]).and(sentence![
        "After ",
        take,
        " comes ",
        telling::object(&punishment),
        "."
    ]);
    (reason.theme, reason.victims) = (told.theme, told.victims & !reason.actors);
    reason.add_themes(told.themes);
    reason.claims.extend(told.claims);
    Ok(())
}
