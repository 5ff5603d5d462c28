//! Guessing one side's moves through a game.

use std::sync::atomic::AtomicBool;

use arbiter::{
    engine::{Color, Move},
    game::{Game, NodeId},
};

use crate::coach::{
    chances::Grade,
    searcher::SearchError,
    verdict::{Verdict, judge_in},
};

pub const MOST_POINTS: u32 = 3;
/// In centipawns: a move that is no further behind the game's is as good.
const AS_GOOD: i32 = 20;

#[derive(Debug, Clone)]
pub struct Guessing {
    /// The game as it was played.
    pub source: Game,
    pub side: Color,
    /// What is on the board: the game so far, with none of its notes.
    pub game: Game,
    /// Where that is in `source`.
    at: NodeId,
    pub points: u32,
    pub guesses: u32,
}

/// What became of one guess.
#[derive(Debug, Clone)]
pub struct Marked {
    /// Where the game's move is in the source.
    pub node: NodeId,
    pub of_played: Verdict,
    pub guess: Guess,
    pub points: u32,
}

#[derive(Debug, Clone)]
pub enum Guess {
    Same,
    Other(Move, Box<Verdict>),
    /// The person asked to be shown.
    Passed,
}

#[derive(Debug, thiserror::Error)]
#[error("This game has no move of {0}'s to guess.")]
pub struct NoMoves(Color);

impl Guessing {
    /// With no side given, it is the winner's, or else that of the first move.
    pub fn new(source: Game, side: Option<Color>) -> Result<Guessing, NoMoves> {
        let start = *source[NodeId::START].position();
        let winner = source.result().and_then(|it| it.winner());
        let side = side.or(winner).unwrap_or(start.turn());
        let game = Game::for_exercise(start);
        let mut guessing =
            Guessing { source, side, game, at: NodeId::START, points: 0, guesses: 0 };
        guessing.play_reply();
        if guessing.wanted().is_some() { Ok(guessing) } else { Err(NoMoves(side)) }
    }

    /// Where the board stands in the source.
    pub fn at(&self) -> NodeId {
        self.at
    }

    fn next(&self) -> Option<(NodeId, Move)> {
        let &node = self.source[self.at].children().first()?;
        Some((node, self.source[node].last_move()?))
    }

    /// The game's move, if one is to be guessed now.
    pub fn wanted(&self) -> Option<Move> {
        self.next().filter(|_| self.game.position().turn() == self.side).map(|it| it.1)
    }

    fn advance(&mut self) {
        if let Some((node, mv)) = self.next()
            && self.game.analyse(mv).is_ok()
        {
            self.at = node;
        }
    }

    /// Makes the other side's move, if it is their turn.
    pub fn play_reply(&mut self) {
        if self.game.position().turn() != self.side {
            self.advance();
        }
    }

    /// The verdict on a move in the position on the board. It searches.
    pub fn judge(&self, mv: Move, stop: &AtomicBool) -> Result<Verdict, SearchError> {
        judge_in(&self.game, mv, None, stop)
    }

    /// Judges a guess, or a pass, and the game's move unless its verdict is given. It searches.
    pub fn mark(
        &self,
        guess: Option<Move>,
        of_played: Option<Verdict>,
        stop: &AtomicBool,
    ) -> Result<Marked, SearchError> {
        let (node, played) = self.next().ok_or(SearchError::NoLine)?;
        let of_played = of_played.map_or_else(|| self.judge(played, stop), Ok)?;
        let (guess, points) = match guess {
            None => (Guess::Passed, 0),
            Some(mv) if mv == played => (Guess::Same, MOST_POINTS),
            Some(mv) => {
                let verdict = self.judge(mv, stop)?;
                let points = points(&verdict, &of_played);
                (Guess::Other(mv, Box::new(verdict)), points)
            }
        };
        Ok(Marked { node, of_played, guess, points })
    }

    /// Counts the points, and makes the game's move.
    pub fn take(&mut self, marked: &Marked) {
        self.points += marked.points;
        self.guesses += 1;
        self.advance();
    }

    pub fn most_points(&self) -> u32 {
        MOST_POINTS * self.guesses
    }
}

fn points(guess: &Verdict, played: &Verdict) -> u32 {
    let is_as_good = guess.played.score.value() + AS_GOOD >= played.played.score.value();
    match guess.quality.grade() {
        None if is_as_good => MOST_POINTS,
        None => 2,
        Some(Grade::Inaccuracy) => 1,
        Some(Grade::Mistake | Grade::Blunder) => 0,
    }
}
