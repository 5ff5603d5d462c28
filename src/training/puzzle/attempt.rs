//! Solving one puzzle.

use std::sync::atomic::AtomicBool;

use arbiter::{
    bot::{Score, Situation},
    engine::{Move, Square},
    game::{Game, NodeId},
    notation::{puzzle::Puzzle, uci},
};
use serde::{Deserialize, Serialize};

use super::{
    describe::{as_line, situation},
    mate,
};
use crate::coach::{
    analyst::{Analyst, GLANCE},
    hint,
    reason::Reason,
    searcher::{SearchError, Searcher},
    sentence::{Sentence, named, sentence},
    verdict::{self, purpose::purpose},
};

/// Below this, in centipawns, a move has let the win slip.
const STILL_WINNING: i32 = 250;

/// How a first try went.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FirstTry {
    Solved,
    SolvedWithHints,
    Failed,
    /// It was left unfinished, after a hint or a right move.
    Left,
}

impl FirstTry {
    pub fn is_solved(self) -> bool {
        matches!(self, FirstTry::Solved | FirstTry::SolvedWithHints)
    }
}

/// What the person did with an exercise, until its first try was decided.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub first_try: FirstTry,
    /// In coordinates: the move that failed, or else the first.
    pub played: Option<String>,
    pub hints: u8,
}

impl Answer {
    pub fn new(is_right: bool, played: Option<Move>, hints: u8) -> Answer {
        let first_try = match (is_right, hints) {
            (false, _) => FirstTry::Failed,
            (true, 0) => FirstTry::Solved,
            (true, _) => FirstTry::SolvedWithHints,
        };
        Answer { first_try, played: played.map(uci::write), hints }
    }

    pub fn left(hints: u8) -> Answer {
        Answer { first_try: FirstTry::Left, played: None, hints }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Stage {
    Solving,
    /// A move that the file does not have is on the board, and may mate as soon as the file's.
    Checking,
    /// A wrong try is on the board. Once it is refuted, so is the reply, and this says why.
    Wrong(Option<Sentence>),
    Solved,
    Shown,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Hint {
    /// Its words come from [`Attempt::idea`].
    Idea,
    Piece(Square),
    Move(Move),
}

/// The best reply to a wrong try, and what is wrong with the try.
#[derive(Debug, Clone)]
pub struct Refutation {
    reply: Option<Move>,
    why: Sentence,
}

/// What a search makes of a move that the file does not have.
#[derive(Debug, Clone)]
pub enum Judgement {
    /// It mates as soon, by this whole solution.
    Mates(Vec<Move>),
    Refuted(Refutation),
}

#[derive(Debug, Clone)]
pub struct Attempt {
    pub puzzle: Puzzle,
    /// The moves so far. Its current place is free to be moved.
    pub game: Game,
    stage: Stage,
    /// Where the solver is to move, after `found` moves of the solution.
    front: NodeId,
    found: usize,
    /// In how many moves the file mates, if it does.
    mate_in: Option<u32>,
    /// How many hints have been given for this move.
    hints: u8,
    all_hints: u8,
    answer: Option<Answer>,
}

impl Attempt {
    pub fn new(puzzle: Puzzle) -> Attempt {
        let game = game_of(&puzzle, 0);
        let (stage, front) = (Stage::Solving, game.current());
        Attempt {
            mate_in: mate::length(&puzzle),
            puzzle,
            game,
            stage,
            front,
            found: 0,
            hints: 0,
            all_hints: 0,
            answer: None,
        }
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    pub fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Solved | Stage::Shown)
    }

    /// Whether the board shows the position in which the next move is to be found.
    pub fn is_at_front(&self) -> bool {
        self.stage == Stage::Solving && self.game.current() == self.front
    }

    /// The furthest that the solver has come.
    pub fn front(&self) -> NodeId {
        self.front
    }

    pub fn has_begun(&self) -> bool {
        self.found > 0
    }

    /// How the first try went, once that is known. It does not change afterwards.
    pub fn first_try(&self) -> Option<FirstTry> {
        Some(self.answer.as_ref()?.first_try)
    }

    pub fn answer(&self) -> Option<&Answer> {
        self.answer.as_ref()
    }

    /// Leaving costs no rating. Once some of the solution is known, though, there is no first try to come.
    pub fn give_up(&mut self) {
        if self.all_hints > 0 || self.has_begun() {
            self.answer.get_or_insert(Answer::left(self.all_hints));
        }
    }

    fn decide(&mut self, is_right: bool, played: Option<Move>) {
        self.answer.get_or_insert_with(|| Answer::new(is_right, played, self.all_hints));
    }

    /// Judges the solver's move and answers it. Once the puzzle is over, any move may be played.
    pub fn play(&mut self, mv: Move) {
        if self.is_over() {
            self.game.play(mv).ok();
            return;
        }
        if !self.is_at_front() || self.game.play(mv).is_err() {
            return;
        }
        self.puzzle.switch_to_variation(self.found, mv);
        let is_expected = mv == self.rest()[0];
        let ends_it = self.game.position().is_checkmate()
            || self.found == 0 && self.puzzle.alternatives().contains(&mv);
        if ends_it || is_expected && self.rest().len() == 1 {
            (self.stage, self.front) = (Stage::Solved, self.game.current());
            self.decide(true, Some(if self.has_begun() { self.puzzle.solution()[0] } else { mv }));
        } else if is_expected {
            (self.found, self.hints) = (self.found + 2, 0);
            self.retry();
        } else if self.moves_left_to_mate().is_some() {
            self.stage = Stage::Checking;
        } else {
            self.stage = Stage::Wrong(None);
            self.decide(false, Some(mv));
        }
    }

    /// How many more moves a mate may take after the one being tried, if any.
    fn moves_left_to_mate(&self) -> Option<u32> {
        let is_open = self.game.outcome().is_none();
        self.mate_in?.checked_sub(self.found as u32 / 2 + 1).filter(|&it| it > 0 && is_open)
    }

    /// Goes to where the next move is to be found, and forgets any wrong try.
    pub fn retry(&mut self) {
        self.game = game_of(&self.puzzle, self.found);
        (self.stage, self.front) = (Stage::Solving, self.game.current());
    }

    /// Each says more than the last.
    pub fn hint(&mut self) -> Hint {
        self.retry();
        self.hints = self.hints.saturating_add(1);
        self.all_hints = self.all_hints.saturating_add(1);
        match self.hints {
            1 => Hint::Idea,
            2 => Hint::Piece(self.rest()[0].from()),
            _ => {
                self.decide(false, None);
                Hint::Move(self.rest()[0])
            }
        }
    }

    /// Puts the whole solution in the game, and the first move that was not found on the board.
    pub fn reveal(&mut self) {
        self.game = game_of(&self.puzzle, usize::MAX);
        for _ in 1..self.rest().len() {
            self.game.step_back();
        }
        self.stage = Stage::Shown;
        self.decide(false, None);
    }

    fn rest(&self) -> &[Move] {
        &self.puzzle.solution()[self.found..]
    }

    /// Whether the next hint gives the move, and so costs rating.
    pub fn next_hint_fails(&self) -> bool {
        self.hints == 2 && self.answer.is_none()
    }

    /// What the teacher says of the position on the board.
    pub fn comment(&self) -> Option<&str> {
        let is_first = self.game.position() == self.puzzle.position();
        let fits = |position: &_| {
            position == self.game.position() || is_first && position == self.puzzle.start()
        };
        let tried = self.game[self.front]
            .children()
            .first()
            .filter(|_| matches!(self.stage, Stage::Wrong(_)));
        let of_try = tried.and_then(|&id| {
            self.puzzle.comments.iter().find(|it| it.0 == *self.game[id].position())
        });
        of_try.or(self.puzzle.comments.iter().find(|it| fits(&it.0))).map(|it| it.1.as_str())
    }

    /// The first hint. It searches.
    pub fn idea(&self) -> String {
        let situation = Situation::of(&self.game, self.front);
        let idea = with_analyst(|analyst| {
            let line = as_line(analyst, &situation, self.rest())?;
            hint::idea(analyst, &situation, &line)
        });
        idea.unwrap_or_else(|error| error.to_string())
    }

    /// The moves that solved it, which may not be the file's; or else the solution.
    fn solved_with(&self) -> Vec<Move> {
        let played = Situation::of(&self.game, self.front);
        let own = played.moves().iter().skip(self.puzzle.lead_in().iter().count());
        match self.stage {
            Stage::Solved => own.copied().collect(),
            _ => self.puzzle.solution().to_vec(),
        }
    }

    /// Why the solution works. It searches.
    pub fn point(&self) -> Option<Reason> {
        let (situation, solution) = (situation(&self.puzzle), &self.solved_with());
        let reason = with_analyst(|analyst| {
            let line = as_line(analyst, &situation, solution)?;
            Ok(purpose(analyst, &situation, &line, GLANCE)?.reason(situation.position(), solution))
        });
        let reason = reason.ok().filter(|it| it.theme.is_some())?;
        let text = reason.text.with_subject(named(situation.position(), solution[0]));
        Some(Reason { text, ..reason })
    }

    /// Whether the move on the board waits for [`Attempt::judgement`].
    pub fn needs_judgement(&self) -> bool {
        matches!(self.stage, Stage::Checking | Stage::Wrong(None))
    }

    /// Judges the try on the board. It searches.
    pub fn judgement(&self, tried: Move) -> Judgement {
        match self.moves_left_to_mate().and_then(|it| mate::after(self.game.position(), it)) {
            Some(rest) => {
                Judgement::Mates([&self.puzzle.solution()[..self.found], &[tried], &rest].concat())
            }
            None => Judgement::Refuted(self.refutation(tried)),
        }
    }

    /// Goes on with a try that mates too, or shows what was found against it.
    pub fn apply(&mut self, judgement: Judgement) {
        match judgement {
            Judgement::Mates(solution) => {
                let tried = solution[self.found];
                self.puzzle.variations.insert(0, solution);
                self.retry();
                self.play(tried);
            }
            Judgement::Refuted(Refutation { reply, why }) => {
                self.decide(false, self.game[self.game.current()].last_move());
                if let Some(reply) = reply {
                    self.game.play(reply).ok();
                }
                self.stage = Stage::Wrong(Some(why));
            }
        }
    }

    fn refutation(&self, tried: Move) -> Refutation {
        let plain = |reply, why| Refutation { reply, why };
        if let Some(outcome) = self.game.outcome() {
            return plain(None, format!("That ends the game: {outcome}.").into());
        }
        let (situation, after) = (Situation::of(&self.game, self.front), self.game.position());
        let judged = with_analyst(|analyst| {
            let best = as_line(analyst, &situation, self.rest())?;
            let played = analyst.line_with(&situation, tried, GLANCE)?;
            verdict::explain(analyst, &situation, best, played, GLANCE / 8)
        });
        let Some((reply, verdict)) =
            judged.ok().and_then(|it| Some((*it.played.moves.get(1)?, it)))
        else {
            return plain(None, "There is a better move.".into());
        };
        let answer = sentence![format!("{} answers ", after.turn()), named(after, reply)];
        let aim = if matches!(verdict.best.score, Score::Mate(1..)) {
            "a quicker win"
        } else {
            "a better move"
        };
        // What the try missed would give the solution away.
        match verdict.refutation {
            _ if verdict.played.score.value() >= STILL_WINNING => plain(
                Some(reply),
                sentence![answer, ". You are still ahead, but there is ", aim, "."],
            ),
            Some(reason) => {
                Refutation { reply: reason.line.first().copied().or(Some(reply)), why: reason.text }
            }
            None => plain(Some(reply), sentence![answer, ". There is a better move."]),
        }
    }
}

fn with_analyst<T>(
    work: impl FnOnce(&mut Analyst) -> Result<T, SearchError>,
) -> Result<T, SearchError> {
    work(&mut Analyst::new(&mut Searcher::for_the_coach(), &AtomicBool::new(false)))
}

/// The opponent's first move, and so many moves of the solution.
pub fn game_of(puzzle: &Puzzle, moves: usize) -> Game {
    let mut game = Game::for_exercise(*puzzle.start());
    for &mv in puzzle.lead_in().iter().chain(puzzle.solution().iter().take(moves)) {
        game.play(mv).ok();
    }
    game
}
