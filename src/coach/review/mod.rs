//! Every move of a game, graded by the winning chances that it lost.

mod annotate;
mod read;
#[cfg(test)]
mod tests;

use std::{
    iter,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Duration,
};

use arbiter::{
    bot::{Limits, Line, Score, Situation},
    engine::Color,
    game::{Ending, Game, NodeId},
};

pub use annotate::evaluation;

use super::{
    chances::{Grade, accuracy, winning},
    explain::{self, Explanation},
    searcher::{SearchError, Searcher},
};

/// The built-in engine's first look at a position. Nodes make it the same on every machine.
const NODES: u64 = 90_000;
/// Another engine's first look, since engines count nodes in their own ways.
const TIME: Duration = Duration::from_millis(70);
/// How many times longer the second look is.
const CLOSER: u32 = 3;
/// A move that seems to lose this much gets the second look.
const SUSPECT: f32 = 4.0;

#[derive(Debug, Clone)]
pub struct Review {
    pub moves: Vec<Judged>,
    /// White's and Black's, if they made a move.
    pub accuracy: [Option<f32>; 2],
    /// For White, before the first move. It is known only if that move is graded.
    start: Option<Score>,
}

#[derive(Debug, Clone)]
pub struct Judged {
    pub node: NodeId,
    pub mover: Color,
    /// White's, after the move.
    pub chances: f32,
    /// For White, after the move.
    pub score: Score,
    pub lost: f32,
    pub grade: Option<Grade>,
    /// From the position before, for the mover.
    pub best: Line,
    pub explanation: Option<Explanation>,
}

impl Review {
    /// Accuracy comes from what a reviewed game records, so that it is the same when reopened.
    fn new(game: &Game, start: Option<Score>, moves: Vec<Judged>) -> Review {
        let mut losses = [Vec::new(), Vec::new()];
        let mut before = start.map(winning);
        for judged in &moves {
            if game[judged.node].last_move().is_some() {
                let (least, most) = Grade::range(judged.grade);
                losses[judged.mover as usize].push(judged.drop_from(before).clamp(least, most));
            }
            before = Some(judged.chances);
        }
        Review { moves, start, accuracy: losses.map(|losses| accuracy(losses.into_iter())) }
    }
}

impl Judged {
    /// The mover's loss, given White's chances before the move.
    fn drop_from(&self, before: Option<f32>) -> f32 {
        let change = self.chances - before.unwrap_or(self.chances);
        if self.mover == Color::White { -change } else { change }
    }
}

/// Reviews the main line. `progress` is told how many positions are done, and of how many.
pub fn review(
    game: &Game,
    searcher: &mut Searcher,
    movetime: Option<Duration>,
    stop: &AtomicBool,
    progress: &mut dyn FnMut(usize, usize),
) -> Result<Review, SearchError> {
    let nodes: Vec<NodeId> = iter::once(NodeId::START).chain(game.main_line()).collect();
    let count = nodes.len();
    let lines = vec![Line { score: Score::Centipawns(0), moves: Vec::new() }; count];
    searcher.new_game();
    let mut study = Study { game, searcher, movetime, stop, nodes, lines, efforts: vec![0; count] };
    progress(0, count);
    // Backwards, so that each search finds in the table what came of the move played.
    for index in (0..count).rev() {
        study.look(index, 1)?;
        // A second look changes the score that the next move is measured from, too.
        for index in index..count - 1 {
            if study.lost(index) < SUSPECT {
                break;
            }
            let has_changed = study.look(index + 1, CLOSER)?;
            study.look(index, CLOSER)?;
            if !has_changed {
                break;
            }
        }
        progress(count - index, count);
    }
    let moves: Vec<Judged> = (0..count - 1).map(|index| study.judged(index)).collect();
    let is_start_needed = moves.first().is_some_and(|first| first.grade.is_some());
    Ok(Review::new(game, is_start_needed.then(|| study.standing(0).0), moves))
}

struct Study<'a> {
    game: &'a Game,
    searcher: &'a mut Searcher,
    movetime: Option<Duration>,
    stop: &'a AtomicBool,
    nodes: Vec<NodeId>,
    /// The best line at each node, and the effort that has gone into it.
    lines: Vec<Line>,
    efforts: Vec<u32>,
}

impl Study<'_> {
    /// Searches a position unless it has had this much effort, and says whether it did.
    fn look(&mut self, index: usize, effort: u32) -> Result<bool, SearchError> {
        if self.efforts[index] >= effort {
            return Ok(false);
        }
        self.efforts[index] = effort;
        if let Some(score) = self.settled(index) {
            self.lines[index].score = score;
            return Ok(true);
        }
        let limits = match (self.movetime, &self.searcher) {
            (None, Searcher::BuiltIn(_)) => Limits::nodes(NODES * u64::from(effort)),
            (time, _) => Limits::move_time(time.unwrap_or(TIME).saturating_mul(effort)),
        };
        let situation = Situation::of(self.game, self.nodes[index]);
        let chess960 = self.game.is_chess960();
        let report = self.searcher.think(&situation, &limits, chess960, self.stop, &mut |_| {})?;
        if self.stop.load(Relaxed) {
            return Err(SearchError::Stopped);
        }
        self.lines[index] = report.lines.into_iter().next().ok_or(SearchError::NoLine)?;
        Ok(true)
    }

    /// The score of a position in which the rules end the game.
    fn settled(&self, index: usize) -> Option<Score> {
        let position = self.game[self.nodes[index]].position();
        if position.is_checkmate() {
            return Some(Score::Mate(0));
        }
        let is_drawn = index + 1 == self.nodes.len()
            && self.game.result().is_some_and(|outcome| {
                use Ending::{Claimed, FivefoldRepetition, InsufficientMaterial, SeventyFiveMoves};
                let ending = outcome.ending();
                matches!(
                    ending,
                    Claimed(_) | FivefoldRepetition | InsufficientMaterial | SeventyFiveMoves
                )
            });
        (is_drawn || position.is_stalemate()).then_some(Score::Centipawns(0))
    }

    /// By the move that leaves this position.
    fn lost(&self, index: usize) -> f32 {
        let (best, reply) = (&self.lines[index], &self.lines[index + 1]);
        let played = self.game[self.nodes[index + 1]].last_move();
        if played.is_none() || played == best.moves.first().copied() {
            return 0.0;
        }
        (winning(best.score) + winning(reply.score) - 100.0).max(0.0)
    }

    /// White's score and chances.
    fn standing(&self, index: usize) -> (Score, f32) {
        let (score, turn) =
            (self.lines[index].score, self.game[self.nodes[index]].position().turn());
        let score = if turn == Color::White { score } else { -score };
        (score, winning(score))
    }

    fn judged(&self, index: usize) -> Judged {
        let (before, node) = (self.game[self.nodes[index]].position(), self.nodes[index + 1]);
        let (best, lost) = (self.lines[index].clone(), self.lost(index));
        let (grade, (score, chances)) = (Grade::of(lost), self.standing(index + 1));
        let explanation = grade
            .and(self.game[node].last_move())
            .map(|played| explain::mistake(before, played, &self.lines[index + 1], Some(&best)));
        Judged { node, mover: before.turn(), chances, score, lost, grade, best, explanation }
    }
}
