//! One sitting: line after line, until nothing is due.

use std::{
    collections::{HashSet, VecDeque},
    mem,
    sync::Arc,
};

use arbiter::{
    engine::{Color, Move},
    game::{Game, Notes},
};

use super::{Cards, MoveName, Recall, Repertoire};
use crate::training::schedule::{Card, Day};

/// A missed move comes back after this many lines, or sooner if nothing else is left.
const LINES_BEFORE_AGAIN: usize = 3;

/// Why a position is to be asked, the most urgent first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    /// A right answer does not count, since it comes too soon.
    Practice,
    Due,
    New,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Asking,
    /// The file's moves are shown, after this wrong move or on request.
    Shown(Option<Move>),
    LineDone,
    AllDone,
}

pub struct Session {
    pub repertoire: Arc<Repertoire>,
    /// The line so far.
    pub game: Game,
    pub phase: Phase,
    /// The positions that were right at the first try, and those that were not.
    pub right: usize,
    missed: HashSet<usize>,
    at: usize,
    /// The person's last move in this line, as an entry and the index of its choice.
    last_answer: Option<(usize, usize)>,
    needs: Vec<Option<Need>>,
    /// Missed positions, each with the line in which it was missed.
    again: Vec<(usize, usize)>,
    lines: usize,
    cards: Cards,
    today: Day,
}

impl Session {
    pub fn new(repertoire: Arc<Repertoire>, cards: Cards, today: Day) -> Session {
        let mut session = Session {
            repertoire,
            game: Game::default(),
            phase: Phase::AllDone,
            right: 0,
            missed: HashSet::new(),
            at: 0,
            last_answer: None,
            needs: Vec::new(),
            again: Vec::new(),
            lines: 0,
            cards,
            today,
        };
        let need = |at| match session.card(at) {
            _ if !session.repertoire.is_question(at) => None,
            None => Some(Need::New),
            Some((_, card)) => (card.due <= today).then_some(Need::Due),
        };
        session.needs = (0..session.repertoire.entries.len()).map(need).collect();
        session.next_line();
        session
    }

    /// Asks only so many positions: those that have been due the longest, and then new ones.
    pub fn limit(&mut self, count: usize) {
        let asked = (0..self.needs.len()).filter(|&at| self.needs[at].is_some());
        let mut asked = Vec::from_iter(asked);
        asked.sort_by_cached_key(|&at| self.card(at).map_or(Day::MAX, |it| it.1.due));
        for at in asked.into_iter().skip(count) {
            self.needs[at] = None;
        }
        self.next_line();
    }

    /// Of the file's moves in a position, the one that was last asked.
    fn card(&self, at: usize) -> Option<(Move, Card)> {
        let moves =
            self.repertoire.entries[at].moves.iter().filter(|_| self.repertoire.is_question(at));
        let cards = moves.filter_map(|it| {
            Some((
                it.mv,
                self.cards.get(&MoveName::new(self.repertoire.position(at), it.mv), self.today)?,
            ))
        });
        cards.max_by_key(|(_, card)| card.asked)
    }

    /// How many positions are left to review, and how many are new.
    pub fn left(&self) -> (usize, usize) {
        let new = self.needs.iter().filter(|&&it| it == Some(Need::New)).count();
        (self.needs.iter().flatten().count() - new + self.again.len(), new)
    }

    pub fn missed(&self) -> usize {
        self.missed.len()
    }

    /// It looks at every position, so it is no question for each frame.
    pub fn days_until_due(&self) -> Option<Day> {
        (0..self.needs.len())
            .filter_map(|at| self.card(at))
            .map(|it| it.1.due.saturating_sub(self.today))
            .min()
    }

    /// The file's moves here, with their notes.
    pub fn answers(&self) -> impl Iterator<Item = (Move, &Notes)> {
        self.repertoire.entries[self.at].moves.iter().map(|it| (it.mv, self.repertoire.notes(it)))
    }

    /// What the file says of a move here that it marks as bad.
    pub fn warning(&self, mv: Move) -> Option<&Notes> {
        self.repertoire.warning(self.at, mv)
    }

    /// The person's side in this line.
    pub fn side(&self) -> Color {
        self.repertoire.entries.get(self.at).map_or(Color::White, |it| it.side)
    }

    /// What the file says of the person's last move.
    pub fn last_notes(&self) -> Option<&Notes> {
        let (at, choice) = self.last_answer?;
        Some(self.repertoire.notes(&self.repertoire.entries[at].moves[choice]))
    }

    /// The game of the file that the position first comes from.
    pub fn chapter(&self) -> Option<&Game> {
        Some(&self.repertoire.games[self.repertoire.entries.get(self.at)?.first.game])
    }

    /// Plays the moves that lead to the next position to ask.
    pub fn next_line(&mut self) {
        self.lines += 1;
        let is_last = self.needs.iter().all(Option::is_none);
        for (line, at) in mem::take(&mut self.again) {
            match is_last || self.lines > line + LINES_BEFORE_AGAIN {
                true => self.needs[at] = Some(Need::Practice),
                false => self.again.push((line, at)),
            }
        }
        let needed = self.needs.iter().enumerate().filter_map(|(at, need)| Some(((*need)?, at)));
        self.last_answer = None;
        let Some((_, at)) = needed.min() else { return self.phase = Phase::AllDone };
        let (start, moves) = self.repertoire.way_to(at);
        self.game = Game::for_exercise(start);
        if !moves.into_iter().all(|mv| self.game.play(mv).is_ok()) || self.game.outcome().is_some()
        {
            // The file plays on in a game that is drawn by rule.
            self.game = Game::for_exercise(*self.repertoire.position(at));
        }
        (self.at, self.phase) = (at, Phase::Asking);
        if self.game.outcome().is_some() {
            (self.needs[at], self.phase) = (None, Phase::LineDone);
        }
    }

    /// Goes through every line, due or not.
    pub fn practise_all(&mut self) {
        for (at, need) in self.needs.iter_mut().enumerate() {
            *need = need.or(self.repertoire.is_question(at).then_some(Need::Practice));
        }
        self.next_line();
    }

    /// Takes the person's move and answers it. A wrong one is not played. Gives what is to be stored.
    pub fn play(&mut self, mv: Move) -> Option<Recall> {
        let (repertoire, at) = (self.repertoire.clone(), self.at);
        if !matches!(self.phase, Phase::Asking | Phase::Shown(_)) {
            return None;
        }
        let Some(choice) = repertoire.entries[at].moves.iter().position(|it| it.mv == mv) else {
            return self.show(Some(mv));
        };
        let need = self.needs[at].take();
        self.right += usize::from(need.is_some() && !self.missed.contains(&at));
        self.last_answer = Some((at, choice));
        self.game.play(mv).ok()?;
        self.at = repertoire.entries[at].moves[choice].to;
        self.phase = Phase::LineDone;
        if let Some((reply, to)) = self.reply()
            && self.game.play(reply).is_ok()
            && self.game.outcome().is_none()
        {
            (self.at, self.phase) = (to, Phase::Asking);
        }
        need.filter(|&it| it != Need::Practice).map(|_| self.record(at, mv, Some(mv)))
    }

    /// Shows the file's moves, which counts as a miss.
    pub fn show(&mut self, wrong: Option<Move>) -> Option<Recall> {
        let at = self.at;
        if mem::replace(&mut self.phase, Phase::Shown(wrong)) == Phase::Asking {
            self.needs[at] = None;
            self.again.retain(|it| it.1 != at);
            self.again.push((self.lines, at));
        }
        let mv = self.card(at).map(|it| it.0).or(self.answers().next().map(|it| it.0))?;
        self.missed.insert(at).then(|| self.record(at, mv, wrong))
    }

    fn record(&mut self, at: usize, mv: Move, played: Option<Move>) -> Recall {
        let (name, is_right) =
            (MoveName::new(self.repertoire.position(at), mv), played == Some(mv));
        self.cards.record(&name, self.today, is_right);
        Recall { name, is_right, played }
    }

    /// The other side's move that leads soonest to something to ask.
    fn reply(&self) -> Option<(Move, usize)> {
        let entries = &self.repertoire.entries;
        let mut pending = VecDeque::from_iter(entries[self.at].moves.iter().map(|it| (it.to, it)));
        let mut is_seen = vec![false; entries.len()];
        while let Some((at, first)) = pending.pop_front() {
            if self.needs[at].is_some() {
                return Some((first.mv, first.to));
            }
            if !mem::replace(&mut is_seen[at], true) {
                pending.extend(entries[at].moves.iter().map(|it| (it.to, first)));
            }
        }
        None
    }
}
