//! Solving one puzzle.

use arbiter::{
    bot::{Bot, Limits, Line, Score, Situation},
    engine::{Move, Square},
    game::{Game, NodeId},
    notation::{puzzle::Puzzle, san},
};

use super::Verdict;
use crate::coach::explain;

/// Few enough not to be felt between two keys.
const REFUTATION_NODES: u64 = 20_000;
/// Below this, in centipawns, a move has let the win slip.
const STILL_WINNING: i32 = 250;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Stage {
    Solving,
    /// The try and the reply to it are on the board, and this is why it fails.
    Refuted(String),
    Solved,
    Shown,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Hint {
    Idea(String),
    Piece(Square),
    Move(Move),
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
    /// How many hints have been given for this move.
    hints: u8,
    was_helped: bool,
    verdict: Option<Verdict>,
}

impl Attempt {
    pub fn new(puzzle: Puzzle) -> Attempt {
        let game = game_of(&puzzle, 0);
        let (stage, front) = (Stage::Solving, game.current());
        Attempt { puzzle, game, stage, front, found: 0, hints: 0, was_helped: false, verdict: None }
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
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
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
        let is_expected = mv == self.rest()[0];
        let ends_it = self.game.position().is_checkmate()
            || self.found == 0 && self.puzzle.alternatives().contains(&mv);
        if ends_it || is_expected && self.rest().len() == 1 {
            (self.stage, self.front) = (Stage::Solved, self.game.current());
            let verdict = if self.was_helped { Verdict::SolvedWithHints } else { Verdict::Solved };
            self.verdict.get_or_insert(verdict);
        } else if is_expected {
            (self.found, self.hints) = (self.found + 2, 0);
            self.retry();
        } else {
            self.stage = Stage::Refuted(self.refute(mv));
            self.verdict.get_or_insert(Verdict::Failed);
        }
    }

    /// Goes to where the next move is to be found, and forgets any wrong try.
    pub fn retry(&mut self) {
        self.game = game_of(&self.puzzle, self.found);
        (self.stage, self.front) = (Stage::Solving, self.game.current());
    }

    /// Each says more than the last.
    pub fn hint(&mut self) -> Hint {
        self.retry();
        (self.hints, self.was_helped) = (self.hints.saturating_add(1), true);
        match self.hints {
            1 => Hint::Idea(self.idea()),
            2 => Hint::Piece(self.rest()[0].from()),
            _ => {
                self.verdict.get_or_insert(Verdict::Failed);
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
        self.verdict.get_or_insert(Verdict::Failed);
    }

    fn rest(&self) -> &[Move] {
        &self.puzzle.solution()[self.found..]
    }

    /// The solution from here as an engine would give it, if it ends in mate.
    fn mate(&self) -> Option<Line> {
        let moves = self.rest().to_vec();
        let start = *self.game[self.front].position();
        let end = moves.iter().try_fold(start, |position, &mv| position.play(mv)).ok()?;
        end.is_checkmate().then(|| Line { score: Score::Mate(moves.len() as i32 / 2 + 1), moves })
    }

    /// The rest of the solution. An EPD gives only its first move, so the search adds to that.
    fn best(&self) -> Line {
        self.mate().unwrap_or_else(|| {
            let limits = Limits { only: vec![self.rest()[0]], ..Limits::nodes(REFUTATION_NODES) };
            let report = Bot::new(1).choose(&Situation::of(&self.game, self.front), &limits);
            let searched = report.lines.into_iter().find(|it| it.moves.starts_with(self.rest()));
            let score = Score::Centipawns(STILL_WINNING);
            searched.unwrap_or(Line { score, moves: self.rest().to_vec() })
        })
    }

    fn idea(&self) -> String {
        explain::idea(self.game[self.front].position(), &self.best())
    }

    /// Plays the best reply to a wrong try, and says what is wrong with the try.
    fn refute(&mut self, tried: Move) -> String {
        if let Some(outcome) = self.game.outcome() {
            return format!("That ends the game: {outcome}.");
        }
        let (before, after) = (*self.game[self.front].position(), *self.game.position());
        let situation = Situation::of(&self.game, self.game.current());
        let report = Bot::new(1).choose(&situation, &Limits::nodes(REFUTATION_NODES));
        let Some((reply, line)) = report.best_move().zip(report.lines.first()) else {
            return "There is a better move.".to_owned();
        };
        self.game.play(reply).ok();
        let answer = format!("{} answers {}", after.turn(), san::write(&after, reply));
        // Without the best line, the sentence cannot give the solution away.
        let why = explain::mistake(&before, tried, line, None);
        match ((-line.score).value() >= STILL_WINNING, self.mate()) {
            (true, Some(_)) => {
                format!("{answer}. You are still ahead, but there is a quicker win.")
            }
            (true, None) => format!("{answer}. You are still ahead, but there is a better move."),
            (false, _) if why.squares.is_empty() => format!("{answer}. There is a better move."),
            (false, _) => why.text,
        }
    }
}

/// The opponent's first move, and so many moves of the solution.
fn game_of(puzzle: &Puzzle, moves: usize) -> Game {
    let mut game = Game::new(*puzzle.start());
    for &mv in puzzle.lead_in().iter().chain(puzzle.solution().iter().take(moves)) {
        game.play(mv).ok();
    }
    game
}
