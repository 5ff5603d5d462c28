//! One try at a step.

use arbiter::{
    bot::{Score, Situation},
    engine::{Bitboard, Color, Move},
    game::{Game, NodeId},
    notation::san,
};

use super::{Goal, Ply, Stage, Step, check::search};
use crate::training::endgame::{self, Judge, Slip, Standing};

/// Few enough for the answer to seem instant.
const DEFENCE_NODES: u64 = 20_000;
/// A slow win shows only in the longer search, which a try gets if it nearly passes the first.
const MERIT_NODES: [u64; 2] = [30_000, 100_000];
const HINT_NODES: u64 = 100_000;

#[derive(Debug, Clone)]
pub struct Trial {
    pub stage: Stage,
    pub played: Vec<Ply>,
    /// The squares still to visit, or those that the text is about.
    pub targets: Bitboard,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum TryResult {
    Open,
    Reached,
    /// With the reason.
    Missed(String),
    /// It is not what was asked for, but nothing is wrong with it. It counts as no try.
    Beside(String),
    /// The last move spoiled the result of an ending, and can be taken back.
    Slipped(Slip),
}

impl Trial {
    pub fn new(step: &Step) -> Trial {
        let targets = if let Goal::Visit(squares) = step.goal { squares } else { step.marked };
        Trial { stage: step.start.clone(), played: Vec::new(), targets }
    }

    /// How many moves the learner has made.
    pub fn moves(&self) -> usize {
        match self.stage {
            Stage::Board(_) => self.played.len(),
            Stage::Game(_) => self.played.len().div_ceil(2),
        }
    }

    /// Plays the learner's move and the answer to it.
    pub fn play(&mut self, step: &Step, ply: Ply, judge: &Judge) -> TryResult {
        let result = match self.judged(step, ply, judge) {
            TryResult::Missed(why) => self.on_its_merits(step).unwrap_or(TryResult::Missed(why)),
            result => result,
        };
        let answer = match (&result, &self.stage) {
            (TryResult::Open, Stage::Game(game)) if matches!(step.goal, Goal::Ending(_)) => {
                endgame::answer(game, self.written(step), judge).map(Ply::Game)
            }
            (TryResult::Open, Stage::Game(game)) => {
                self.scripted(step).or_else(|| best(game, DEFENCE_NODES).map(Ply::Game))
            }
            _ => None,
        };
        answer.map_or(result, |answer| self.judged(step, answer, judge))
    }

    /// For a try that has missed the goal, if it leaves the learner as well off as the solution does.
    fn on_its_merits(&self, step: &Step) -> Option<TryResult> {
        let (Stage::Game(game), Stage::Game(start)) = (&self.stage, &step.start) else {
            return None;
        };
        let (Goal::Play(_) | Goal::Best(_) | Goal::Win(_), Some(&Ply::Game(first))) =
            (&step.goal, step.solution.first())
        else {
            return None;
        };
        let solved = start.position().play(first).ok().filter(|it| !it.legal_moves().is_empty())?;
        let slack = if matches!(step.goal, Goal::Best(_)) { 40 } else { 70 };
        // What the try gives up, where 1 is the most that it may.
        let shortfall = |nodes| {
            let own = match game.position().is_checkmate() {
                true => Score::Mate(1),
                false if game.outcome().is_some() => return None,
                false => -search(&Situation::of(game, game.current()), Vec::new(), nodes)?.score,
            };
            let wanted = (-search(&Situation::new(solved), Vec::new(), nodes)?.score).value();
            Some((wanted - own.value()) as f32 / (slack + wanted.abs().min(1000) / 5) as f32)
        };
        let at_first = shortfall(MERIT_NODES[0])?;
        if at_first > 1.5 || at_first > 1.0 && shortfall(MERIT_NODES[1])? > 1.0 {
            return None;
        }
        let last = &game[game.current()];
        let name = san::write(game[last.parent()?].position(), last.last_move()?);
        Some(match step.goal {
            Goal::Best(_) => TryResult::Reached,
            Goal::Win(_) => {
                TryResult::Beside(format!("{name} is good too, but there is a quicker way."))
            }
            _ => {
                TryResult::Beside(format!("{name} is a fair move, but this step asks for another."))
            }
        })
    }

    /// Whether the step's praise fits what was played.
    pub fn is_as_written(&self, step: &Step) -> bool {
        match (&step.goal, &self.stage, self.played.first()) {
            (Goal::Play(moves) | Goal::Best(moves), _, Some(Ply::Game(mv))) => moves.contains(mv),
            (Goal::Ending(_), ..) => self.played.starts_with(&step.solution),
            // Where only the start is written, the praise is for the whole.
            (Goal::Mate | Goal::Win(_), _, first) if step.within <= Some(step.solution.len()) => {
                first == step.solution.first()
            }
            _ => true,
        }
    }

    fn judged(&mut self, step: &Step, ply: Ply, judge: &Judge) -> TryResult {
        match (self.advance(step, ply), &step.goal, &self.stage) {
            (TryResult::Open, Goal::Ending(aim), Stage::Game(game)) => {
                match aim.standing(game, self.is_last(step), judge) {
                    Standing::Open => TryResult::Open,
                    Standing::Reached => TryResult::Reached,
                    Standing::Slipped(slip) => TryResult::Slipped(slip),
                    Standing::Failed(why) => TryResult::Missed(why),
                }
            }
            (result, ..) => result,
        }
    }

    fn is_last(&self, step: &Step) -> bool {
        step.within.is_some_and(|most| self.moves() >= most)
    }

    /// Takes back the learner's last move in a game, with any answer to it.
    pub fn take_back(&mut self) {
        let kept = 2 * self.moves().saturating_sub(1);
        if let Stage::Game(game) = &mut self.stage {
            for _ in self.played.drain(kept..) {
                game.take_back();
            }
        }
    }

    /// Plays one move, of whichever side is to move. It never searches, so it leaves an ending open.
    pub fn advance(&mut self, step: &Step, ply: Ply) -> TryResult {
        self.played.push(ply);
        let is_last = self.is_last(step);
        match (&mut self.stage, ply) {
            (Stage::Board(board), Ply::Board(from, to)) => {
                if board.piece_at(from).and_then(|it| it.color()) != Some(Color::White) {
                    return TryResult::Missed("The white pieces are yours here.".into());
                }
                if let Err(refusal) = board.move_piece(from, to) {
                    return TryResult::Missed(refusal.to_string());
                }
                self.targets &= !Bitboard::from(to);
                let left = match step.goal {
                    Goal::Visit(_) => self.targets.len(),
                    _ => board.pieces().filter(|it| it.1.color() == Some(Color::Black)).count(),
                };
                let can_move = board.pieces().any(|(square, piece)| {
                    piece.color() == Some(Color::White) && !board.destinations(square).is_empty()
                });
                match left {
                    0 => TryResult::Reached,
                    _ if is_last => TryResult::Missed(format!(
                        "That was your last move, with {left} still to go."
                    )),
                    _ if !can_move => TryResult::Missed("None of your pieces can move now.".into()),
                    _ => TryResult::Open,
                }
            }
            (Stage::Game(game), Ply::Game(mv)) => in_game(game, mv, &step.goal, is_last),
            _ => TryResult::Missed("That move belongs to another board.".into()),
        }
    }

    /// A good next move: the solution's, or the engine's where the goal is one that it shares.
    pub fn hint(&self, step: &Step, judge: &Judge) -> Option<Ply> {
        if let (Stage::Game(game), Goal::Ending(_)) = (&self.stage, &step.goal) {
            return endgame::hint(game, self.written(step), judge).map(Ply::Game);
        }
        self.scripted(step).or_else(|| match (&self.stage, &step.goal) {
            // With few moves left, a try that has left the solution is most likely lost.
            (Stage::Game(game), Goal::Mate) if step.within > Some(step.solution.len()) => {
                best(game, HINT_NODES).map(Ply::Game)
            }
            _ => None,
        })
    }

    fn written(&self, step: &Step) -> Option<Move> {
        self.scripted(step)?.in_game()
    }

    fn scripted(&self, step: &Step) -> Option<Ply> {
        step.solution.strip_prefix(&self.played[..])?.first().copied()
    }
}

fn in_game(game: &mut Game, mv: Move, goal: &Goal, is_last: bool) -> TryResult {
    let (start, before) = (*game[NodeId::START].position(), *game.position());
    if let Err(refusal) = game.play(mv) {
        return TryResult::Missed(refusal.to_string());
    }
    if matches!(goal, Goal::Ending(_)) {
        return TryResult::Open;
    }
    let (after, name) = (game.position(), san::write(&before, mv));
    let is_learners = before.turn() == start.turn();
    if is_learners && goal.is_met([&start, &before, after], mv) {
        return TryResult::Reached;
    }
    TryResult::Missed(match game.outcome() {
        Some(_) if after.is_stalemate() => {
            format!(
                "{name} is stalemate, a draw: {} has no move and is not in check.",
                after.turn()
            )
        }
        Some(outcome) if is_learners => format!("{name} ends the game. {outcome}."),
        Some(outcome) => format!("{} answers {name}. {outcome}.", before.turn()),
        None if is_learners && is_last => goal.shortfall(&before, mv, after),
        None => return TryResult::Open,
    })
}

fn best(game: &Game, nodes: u64) -> Option<Move> {
    search(&Situation::of(game, game.current()), Vec::new(), nodes)?.moves.first().copied()
}
