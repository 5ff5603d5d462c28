//! The searches that the coach makes, and what they prove.

use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Duration,
};

use arbiter::{
    bot::{Limits, Line, Score, Situation, exchange, lead},
    engine::{Move, Position, attack_queries},
};

use super::{
    danger::{en_prise, passed},
    endings::king_and_pawn,
    played_line::{Gain, PlayedLine, Winnings, winnings},
    searcher::{SearchError, Searcher},
    tactics::{self, Finding},
    theme::Theme,
};

/// The effort of a search is in nodes of the built-in engine, which makes it the same on every
/// machine. This much is a first look at a position, and is what a move time stands for.
pub const GLANCE: u64 = 45_000;
/// The effort for the best defence to a tactic.
const DEFENCE: u64 = 40_000;
/// Another engine's time for a first look, since engines count nodes in their own ways.
const USUAL_TIME: Duration = Duration::from_millis(70);
/// A defence that is within this many centipawns of the best must lose the material too.
const AS_GOOD: i32 = 60;
const SHORTEST_LINE: usize = 7;
/// A tactic that is told without a claim collects within so many half-moves.
const PRESSURE_PLIES: usize = 8;
const LONGEST_MATE: i32 = 8;

pub struct Analyst<'a> {
    pub searcher: &'a mut Searcher,
    pub stop: &'a AtomicBool,
    pub is_chess960: bool,
    pub movetime: Option<Duration>,
    /// No search gets more, whatever it asks for.
    pub most_effort: u64,
}

/// A mate, a gain that holds against the best defence, or a tactic that the defence cannot avoid.
#[derive(Debug, Clone)]
pub struct Win {
    /// As far as the mate, or until the material is in hand.
    pub line: PlayedLine,
    pub prize: Prize,
    pub findings: Vec<Finding>,
    /// The tactics that answer other defences.
    pub sidelines: Vec<Theme>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Prize {
    /// In so many moves at most. The line may be shorter.
    Mate(usize),
    /// The net gain in pawns, and the pieces that make it up.
    Material(i32, Winnings),
    /// The tactic collects so many pawns' worth, but the other side may get it back. Only the tactic
    /// is told, with no claim.
    Pressure(i32),
}

impl<'a> Analyst<'a> {
    pub fn new(searcher: &'a mut Searcher, stop: &'a AtomicBool) -> Analyst<'a> {
        Analyst { searcher, stop, is_chess960: false, movetime: None, most_effort: u64::MAX }
    }

    /// The best so many lines. A position that has ended has one, with no moves.
    pub fn lines(
        &mut self,
        situation: &Situation,
        effort: u64,
        count: usize,
    ) -> Result<Vec<Line>, SearchError> {
        let position = situation.position();
        if position.legal_moves().is_empty() {
            let score = if position.is_check() { Score::Mate(0) } else { Score::Centipawns(0) };
            return Ok(vec![Line { score, moves: Vec::new() }]);
        }
        if let Some(mut exact) = king_and_pawn::line(position) {
            // Else this win would seem smaller than one that the tablebases vouch for.
            if self.searcher.tablebases().is_some_and(|it| it.wdl(position).is_some()) {
                let sign = exact.score.value().signum();
                exact.score = Score::Centipawns(sign * Score::TABLE_WIN.value());
            }
            return Ok(vec![exact]);
        }
        let effort = effort.min(self.most_effort);
        let limits = match (self.movetime, &self.searcher) {
            (None, Searcher::BuiltIn(_)) => Limits::nodes(effort),
            (time, _) => {
                let time = time.unwrap_or(USUAL_TIME).mul_f64(effort as f64 / GLANCE as f64);
                Limits::move_time(time.max(Duration::from_millis(1)))
            }
        };
        let limits = Limits { lines: count, ..limits };
        let report =
            self.searcher.think(situation, &limits, self.is_chess960, self.stop, &mut |_| {})?;
        if self.stop.load(Relaxed) {
            return Err(SearchError::Stopped);
        }
        Some(report.lines).filter(|lines| !lines.is_empty()).ok_or(SearchError::NoLine)
    }

    /// A search that is cut off may give only the start of its line.
    pub fn completed(&mut self, start: &Position, line: &Line) -> Result<Line, SearchError> {
        let mut played = PlayedLine::new(start, &line.moves);
        if played.moves.len() < SHORTEST_LINE && line.score != Score::Centipawns(0) {
            played.moves.extend(self.line(&Situation::new(*played.end()), DEFENCE / 2)?.moves);
        }
        Ok(Line { score: line.score, moves: played.moves })
    }

    pub fn line(&mut self, situation: &Situation, effort: u64) -> Result<Line, SearchError> {
        Ok(self.lines(situation, effort, 1)?.remove(0))
    }

    /// The best line that starts with a move.
    pub fn line_with(
        &mut self,
        situation: &Situation,
        mv: Move,
        effort: u64,
    ) -> Result<Line, SearchError> {
        let next = after(situation, mv)?;
        let mut reply = self.line(&next, effort)?;
        // The other side claims the draw, unless it has better.
        if next.claim().is_some() && reply.score.value() < 0 {
            reply = Line { score: Score::Centipawns(0), moves: Vec::new() };
        }
        Ok(preceded_by(mv, reply))
    }

    /// What the side that has just moved would win if it could move again.
    pub fn threat(&mut self, position: &Position, effort: u64) -> Result<Option<Win>, SearchError> {
        let Some(again) = passed(position) else { return Ok(None) };
        let situation = Situation::new(again);
        let line = self.line(&situation, effort)?;
        let win = self.prove(&situation, &line, &again, effort.clamp(DEFENCE / 3, DEFENCE))?;
        // A plan that takes several quiet moves is not yet a threat, nor is one for a pawn that takes any.
        let is_near = |it: &Win| it.is_direct() && (it.worth() > 1 || it.line.material_won(0) > 0);
        let mut win = win.filter(|it| is_near(it) && !matches!(it.prize, Prize::Pressure(_)));
        // With no move before it, nothing is owed that a move could come in between.
        if let Some(win) = &mut win {
            win.findings.retain(|it| it.theme != Theme::Intermezzo);
        }
        Ok(win)
    }

    /// What a line wins by force, counted from `base`.
    pub fn win(
        &mut self,
        situation: &Situation,
        line: &Line,
        base: &Position,
    ) -> Result<Option<Win>, SearchError> {
        let Some(mut win) = self.prove(situation, line, base, DEFENCE)? else { return Ok(None) };
        if let Some(accepted) = self.if_taken(situation, &win.line)? {
            win.add_sideline(situation, &accepted);
        }
        Ok(Some(win))
    }

    /// The line in which the first move's piece is taken, if it can be and this line declines.
    pub fn if_taken(
        &mut self,
        situation: &Situation,
        line: &PlayedLine,
    ) -> Result<Option<PlayedLine>, SearchError> {
        let (first, offered) = (line.moves[0], &line.positions[1]);
        let takers = attack_queries::captures(offered, offered.turn(), first.to().into());
        let Some(&(take, _)) = takers.iter().min_by_key(|(mv, _)| mv.role()) else {
            return Ok(None);
        };
        if line.moves.get(1).is_some_and(|it| it.to() == first.to()) {
            return Ok(None);
        }
        let rest = self.line_with(&after(situation, first)?, take, DEFENCE / 2)?;
        Ok(Some(PlayedLine::new(situation.position(), &preceded_by(first, rest).moves)))
    }

    fn prove(
        &mut self,
        situation: &Situation,
        line: &Line,
        base: &Position,
        effort: u64,
    ) -> Result<Option<Win>, SearchError> {
        let (start, Some(&first)) = (situation.position(), line.moves.first()) else {
            return Ok(None);
        };
        let played = PlayedLine::new(start, &line.moves);
        let gain = match line.score {
            Score::Mate(1..=LONGEST_MATE) => return self.mate(situation, first),
            Score::Mate(..=0) => return Ok(None),
            _ => played.gain(base),
        };
        let pressure = Win::pressure(situation, &played, base);
        if gain.is_none() && pressure.is_none() {
            return Ok(None);
        }
        let defences = self.lines(&after(situation, first)?, effort, 2)?;
        let least = defences[0].score.value() - AS_GOOD;
        let mut tried = Vec::new();
        for defence in defences.into_iter().filter(|it| it.score.value() >= least) {
            let line = self.completed(start, &preceded_by(first, defence))?;
            match line.score {
                Score::Mate(1..=LONGEST_MATE) if tried.is_empty() => {
                    return self.mate(situation, first);
                }
                Score::Mate(1..) => {}
                _ => tried.push(PlayedLine::new(start, &line.moves)),
            }
        }
        let all = || [&played].into_iter().chain(&tried);
        let gains: Option<Vec<_>> = all().map(|line| Some((line, line.gain(base)?))).collect();
        let least = gains.into_iter().flatten().min_by_key(|(_, gain)| gain.pawns);
        // Given time, a pawn can always be kept in some way that was not tried.
        let is_sure = |(line, gain): &(&PlayedLine, Gain)| {
            let is_short = gain.plies <= 7 && line.cut(gain.plies).is_forcing(0);
            // Nor is a pawn won because the defence chose not to take back yet.
            let is_lent =
                line.capture(0).is_some() && exchange(start, first) == 0 && gain.plies <= 2;
            let shown = line.cut(gain.plies);
            // After a quiet move the defence has a free choice, so the rest must come soon.
            let is_direct = shown.is_forcing(0) || gain.plies <= 5;
            (gain.pawns > 1 && is_direct || is_short && !is_lent)
                && shown.takes_something()
                && !is_thrown_away(&shown)
        };
        if let Some((line, gain)) = least.filter(is_sure) {
            let line = line.cut(gain.plies);
            // Where the defence has time, it may give up something else, such as a piece for a new queen.
            let is_exact = line.is_forcing(2)
                && (gain.plies <= 3 || line.is_forcing(0) && gain.plies <= 5)
                && line.moves.iter().skip(1).all(|it| it.promotion().is_none());
            let won = if is_exact {
                winnings(base, line.end(), start.turn(), gain.pawns)
            } else {
                Winnings::Unnamed
            };
            let mut win = Win::new(situation, line, Prize::Material(gain.pawns, won));
            for line in all() {
                win.add_sideline(situation, line);
            }
            return Ok(Some(win));
        }
        // A tactic after the first move must come in the best defence too.
        let again = tried.first().and_then(|line| Win::pressure(situation, line, base));
        let ply = |win: &Win| win.point().map(|it| it.ply);
        let mut win = match (pressure, again) {
            (Some(one), Some(other)) if one.theme() == other.theme() => {
                [one, other].into_iter().min_by_key(ply)
            }
            (one, _) => one.filter(|it| ply(it) == Some(0)),
        };
        if let Some(win) = &mut win {
            for line in all() {
                win.add_sideline(situation, line);
            }
        }
        Ok(win)
    }

    /// A search's own line may hold a poor defence, so each defence is searched for afresh.
    fn mate(&mut self, situation: &Situation, first: Move) -> Result<Option<Win>, SearchError> {
        let (mut line, mut most) = (PlayedLine::new(situation.position(), &[first]), 0);
        for played in 1..=LONGEST_MATE {
            if let Some(moves) = line.mate() {
                return Ok(Some(Win::new(situation, line, Prize::Mate(moves.max(most)))));
            }
            let effort = if played == 1 { DEFENCE } else { DEFENCE / 4 };
            let rest = self.line(&Situation::new(*line.end()), effort)?;
            let (Score::Mate(left @ ..0), Some(&defence)) = (rest.score, rest.moves.first()) else {
                break;
            };
            most = most.max((played - left) as usize);
            let mut moves = [&line.moves[..], &[defence]].concat();
            let defended = *PlayedLine::new(situation.position(), &moves).end();
            match rest.moves.get(1) {
                Some(&reply) => moves.push(reply),
                None => moves.extend(self.line(&Situation::new(defended), effort)?.moves.first()),
            }
            line = PlayedLine::new(situation.position(), &moves);
        }
        Ok(None)
    }
}

impl Win {
    pub fn new(situation: &Situation, line: PlayedLine, prize: Prize) -> Win {
        let findings = tactics::find(&line, situation.last());
        Win { line, prize, findings, sidelines: Vec::new() }
    }

    /// Notes the tactics of a line for as long as its moves are forcing.
    fn add_sideline(&mut self, situation: &Situation, line: &PlayedLine) {
        let is_forcing =
            |&ply: &usize| ply <= 4 || line.material_won(ply) > 0 || line.is_check(ply);
        let last =
            (0..line.moves.len().min(PRESSURE_PLIES)).step_by(2).take_while(is_forcing).last();
        let findings = tactics::find(&line.cut(last.unwrap_or(0) + 3), situation.last());
        let is_tactic = |it: &Finding| {
            it.ply <= last.unwrap_or(0)
                && (it.payoff.is_some() || it.theme == Theme::Attraction)
                && !it.is_plain()
        };
        self.sidelines.extend(findings.into_iter().filter(is_tactic).map(|it| it.theme));
    }

    /// The first tactic of a line that leaves its side ahead, once the other has answered.
    fn pressure(situation: &Situation, line: &PlayedLine, base: &Position) -> Option<Win> {
        let (side, start) = (line.attacker(), &line.positions[0]);
        // Taking back is no tactic.
        let is_reply = situation
            .last()
            .is_some_and(|(_, last)| line.capture(0).is_some_and(|it| it.to() == last.to()));
        let had = lead(if is_reply { base } else { start }, side);
        let findings = tactics::find(&line.cut(PRESSURE_PLIES + 1), situation.last());
        let (payoff, pawns) = findings.iter().find_map(|it| {
            let payoff = it
                .payoff
                .filter(|_| it.ply == 0 || !it.is_plain() && it.theme != Theme::Intermezzo)
                .filter(|_| !it.is_hunt())?;
            let pawns = match line.positions.get(payoff + 2) {
                Some(answered) => lead(answered, side) - had,
                None => {
                    let before = &line.positions[payoff];
                    lead(before, side) - had + exchange(before, *line.moves.get(payoff)?) / 100
                }
            };
            // A recapture that is only put off wins nothing.
            let is_even = payoff == 0 && pawns == 1 && exchange(start, line.moves[0]) == 0;
            let is_lent = it.theme == Theme::Material && (is_even || line.net(base) <= 0);
            (pawns > 0 && line.material_won(payoff) > 0 && !is_lent).then_some((payoff, pawns))
        })?;
        Some(Win::new(situation, line.cut(payoff + 2), Prize::Pressure(pawns)))
            .filter(|it| it.point().is_some())
    }

    /// What one line gains, where no search has shown that every defence loses it.
    pub fn likely(situation: &Situation, line: &Line, base: &Position) -> Option<Win> {
        let played = PlayedLine::new(situation.position(), &line.moves);
        let gain = played.gain(base).filter(|it| it.plies <= if it.pawns > 1 { 10 } else { 6 })?;
        let win = Win::new(situation, played.cut(gain.plies), Prize::Pressure(gain.pawns));
        let is_told = match win.point() {
            Some(point) if point.ply == 0 => {
                // A capture that can be taken back for nothing gains only if the line forgets to.
                point.payoff != Some(0)
                    || exchange(situation.position(), line.moves[0]) > 0
                    || gain.pawns > 1
            }
            Some(_) => gain.pawns > 1,
            None => win.line.prize().is_some_and(|(ply, square)| {
                let is_taken_back = ply > 0 && win.line.capture(ply - 1).is_some();
                let is_by_force = win.line.cut(ply).is_forcing(0);
                let is_own_work =
                    en_prise(&win.line.positions[1], !win.line.attacker()).contains(square);
                let is_kept = 200 * gain.pawns >= win.line.profit(ply);
                !is_taken_back
                    && is_kept
                    && (is_by_force || is_own_work || gain.pawns > 1 && ply <= 4)
            }),
        };
        is_told.then_some(win)
    }

    /// In pawns. A mate is worth more than any material.
    pub fn worth(&self) -> i32 {
        match self.prize {
            Prize::Mate(_) => 100,
            Prize::Material(pawns, _) | Prize::Pressure(pawns) => pawns,
        }
    }

    /// The same, or what its first move's tactic collects, if the line later gives some back by choice.
    pub fn at_stake(&self) -> i32 {
        let tactic = self.point().filter(|it| it.ply == 0 && !it.is_plain());
        let collected =
            tactic.and_then(|it| it.payoff).map_or(0, |ply| self.line.profit(ply) / 100);
        self.worth().max(collected)
    }

    /// Whether it needs no quiet move but the first.
    pub fn is_direct(&self) -> bool {
        self.line.is_forcing(2)
    }

    /// The earliest tactic that brings in most of the material.
    pub fn point(&self) -> Option<&Finding> {
        let (Prize::Material(pawns, _) | Prize::Pressure(pawns)) = self.prize else {
            return self
                .findings
                .iter()
                .find(|it| matches!(it.theme, Theme::BackRankMate | Theme::SmotheredMate));
        };
        let pays = |it: &&Finding| {
            it.payoff.is_some_and(|ply| {
                let is_given_back =
                    self.line.profit(ply) < 0 && self.line.capture(ply + 1).is_some();
                self.line.material_won(ply) * 2 > pawns * 100 && (ply == it.ply || !is_given_back)
            })
        };
        let opens = |it: &&Finding| it.ply == 0 && it.payoff != Some(0);
        // Late in a line, a move in between is only the order in which things are taken.
        let is_told =
            |it: &&Finding| !it.is_hunt() && (it.ply == 0 || it.theme != Theme::Intermezzo);
        let tactics = || self.findings.iter().filter(is_told);
        let found = tactics().find(pays).filter(|it| it.ply == 0 || !it.is_plain());
        let hunt = || self.findings.iter().find(|it| it.is_hunt() && it.ply == 0 && pays(it));
        found.or(tactics().find(opens)).or_else(hunt)
    }

    pub fn theme(&self) -> Theme {
        let plain =
            if matches!(self.prize, Prize::Mate(_)) { Theme::Mate } else { Theme::Material };
        self.point().map_or(plain, |it| it.theme)
    }

    pub fn themes(&self) -> Vec<Theme> {
        let mut themes = vec![self.theme()];
        // A piece that hangs only after other moves, or a pawn, is not what the name stands for.
        let is_named = |it: &&Finding| match it.theme {
            Theme::HangingPiece => it.ply == 0 && self.line.material_won(0) > 100,
            _ => it.ply == 0 && matches!(self.prize, Prize::Material(..)) || !it.is_plain(),
        };
        themes.extend(self.findings.iter().filter(is_named).map(|it| it.theme));
        themes.extend(&self.sidelines);
        if themes.contains(&Theme::DiscoveredCheck) {
            themes.push(Theme::DiscoveredAttack);
        }
        if matches!(self.prize, Prize::Mate(_)) {
            themes.push(Theme::Mate);
        }
        themes
    }
}

/// Whether the defence gives up a piece that was in no danger, as a search may in a lost game.
fn is_thrown_away(line: &PlayedLine) -> bool {
    let (Some(reply), position) = (line.capture(1), &line.positions[1]) else { return false };
    reply.to() != line.moves[0].to()
        && exchange(position, reply) < 0
        && line.capture(2).is_some_and(|it| it.to() == reply.to())
        && attack_queries::attackers(position, reply.from(), line.attacker()).is_empty()
}

pub fn after(situation: &Situation, mv: Move) -> Result<Situation, SearchError> {
    let mut next = situation.clone();
    next.play(mv).map_err(|_| SearchError::NoLine)?;
    Ok(next)
}

/// A move and the line that follows it, for the side that plays the move.
pub fn preceded_by(mv: Move, mut line: Line) -> Line {
    line.moves.insert(0, mv);
    line.score = match line.score {
        Score::Mate(moves @ ..=0) => Score::Mate(1 - moves),
        score => -score,
    };
    line
}

/// The reverse: the line after its first move, for the other side.
pub fn without_first(line: &Line) -> Line {
    let score = match line.score {
        Score::Mate(moves @ 1..) => Score::Mate(1 - moves),
        score => -score,
    };
    Line { score, moves: line.moves.iter().skip(1).copied().collect() }
}
