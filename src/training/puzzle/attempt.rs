//! Solving one puzzle.

use arbiter::{
    bot::{Bot, Limits, Line, Score, Situation},
    engine::{Move, Square},
    game::{Game, NodeId},
    notation::{puzzle::Puzzle, san},
};

use super::FirstTry;
use crate::coach::explain;

/// Few enough for the answer to seem instant.
const REFUTATION_NODES: u64 = 20_000;
/// Below this, in centipawns, a move has let the win slip.
const STILL_WINNING: i32 = 250;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Stage {
    Solving,
    /// A wrong try is on the board. Once it is refuted, so is the reply, and this says why.
    Wrong(Option<String>),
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
    why: String,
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
    first_try: Option<FirstTry>,
}

impl Attempt {
    pub fn new(puzzle: Puzzle) -> Attempt {
        let game = game_of(&puzzle, 0);
        let (stage, front) = (Stage::Solving, game.current());
        Attempt {
            puzzle,
            game,
            stage,
            front,
            found: 0,
            hints: 0,
            was_helped: false,
            first_try: None,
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
        self.first_try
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
            let first_try =
                if self.was_helped { FirstTry::SolvedWithHints } else { FirstTry::Solved };
            self.first_try.get_or_insert(first_try);
        } else if is_expected {
            (self.found, self.hints) = (self.found + 2, 0);
            self.retry();
        } else {
            self.stage = Stage::Wrong(None);
            self.first_try.get_or_insert(FirstTry::Failed);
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
            1 => Hint::Idea,
            2 => Hint::Piece(self.rest()[0].from()),
            _ => {
                self.first_try.get_or_insert(FirstTry::Failed);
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
        self.first_try.get_or_insert(FirstTry::Failed);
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

    /// The first hint. It searches.
    pub fn idea(&self) -> String {
        explain::idea(self.game[self.front].position(), &self.best())
    }

    /// Shows what was found against the wrong try on the board.
    pub fn refute(&mut self, Refutation { reply, why }: Refutation) {
        if let Some(reply) = reply {
            self.game.play(reply).ok();
        }
        self.stage = Stage::Wrong(Some(why));
    }

    /// Searches for what is wrong with the try on the board.
    pub fn refutation(&self, tried: Move) -> Refutation {
        if let Some(outcome) = self.game.outcome() {
            return Refutation { reply: None, why: format!("That ends the game: {outcome}.") };
        }
        let (before, after) = (*self.game[self.front].position(), *self.game.position());
        let situation = Situation::of(&self.game, self.game.current());
        let report = Bot::new(1).choose(&situation, &Limits::nodes(REFUTATION_NODES));
        let Some((reply, line)) = report.best_move().zip(report.lines.first()) else {
            return Refutation { reply: None, why: "There is a better move.".to_owned() };
        };
        let answer = format!("{} answers {}", after.turn(), san::write(&after, reply));
        // Without the best line, the sentence cannot give the solution away.
        let why = explain::mistake(&before, tried, line, None);
        let why = match ((-line.score).value() >= STILL_WINNING, self.mate()) {
            (true, Some(_)) => {
                format!("{answer}. You are still ahead, but there is a quicker win.")
            }
            (true, None) => format!("{answer}. You are still ahead, but there is a better move."),
            (false, _) if why.squares.is_empty() => format!("{answer}. There is a better move."),
            (false, _) => why.text,
        };
        Refutation { reply: Some(reply), why }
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
