//! Whether a step's goal can be met against a better defence than its solution shows.

use arbiter::{
    bot::{Bot, Limits, Line, Score, Situation, lead},
    engine::Move,
    game::Game,
    notation::san,
};

use super::{Goal, Ply, Stage, Step};
use crate::{
    coach::{
        chances::{Grade, winning},
        endings::king_and_pawn,
    },
    training::{endgame::Aim, puzzle::mate},
};

const NODES: u64 = 60_000;
/// The longest mate for which every defence is tried.
const LONGEST_MATE: usize = 3;
/// In centipawns: the most that is a dead draw, and the least that is surely lost.
const LEVEL: i32 = 10;
const LOST: i32 = 700;

pub(super) fn search(situation: &Situation, only: Vec<Move>, nodes: u64) -> Option<Line> {
    Bot::new(1).choose(situation, &Limits { only, ..Limits::nodes(nodes) }).lines.pop()
}

/// A sentence. Only what a search is sure of is reported.
pub fn fault(step: &Step) -> Option<String> {
    let Stage::Game(game) = &step.start else { return None };
    let first = if let Some(&Ply::Game(mv)) = step.solution.first() { Some(mv) } else { None };
    match step.goal {
        Goal::Mate => unforced_mate(game, first?, step.within?),
        Goal::Win(points) => unforced_gain(game, first?, points),
        Goal::Best(_) => poor_move(game, first?),
        Goal::Ending(aim) => other_result(game, aim),
        _ => None,
    }
}

fn unforced_mate(game: &Game, first: Move, within: usize) -> Option<String> {
    let (start, after) = (game.position(), game.position().play(first).ok()?);
    if within > LONGEST_MATE || after.is_checkmate() {
        return None;
    }
    let escapes = |&mv: &Move| {
        after.play(mv).is_ok_and(|it| mate::is_forced(&it, within as u32 - 1) == Some(false))
    };
    let defence = after.legal_moves().into_iter().find(escapes)?;
    let (first, defence) = (san::write(start, first), san::write(&after, defence));
    Some(format!("The mate cannot be forced: {first} is met by {defence}."))
}

fn unforced_gain(game: &Game, first: Move, points: i32) -> Option<String> {
    let (start, side) = (game.position(), game.position().turn());
    let line =
        search(&Situation::new(*start), vec![first], NODES).filter(|it| it.score.value() < LOST)?;
    let mut positions = line.moves.iter().scan(*start, |at, &mv| {
        *at = at.play(mv).ok()?;
        Some(*at)
    });
    // A desperado may take a pawn with it.
    let least = (points - 1).max(1);
    let is_won = positions
        .by_ref()
        .skip(1)
        .step_by(2)
        .any(|it| lead(&it, side) - lead(start, side) >= least);
    let defence = san::write(&start.play(first).ok()?, *line.moves.get(1)?);
    let is_long_enough = line.moves.len() >= 6 || matches!(line.score, Score::Mate(..=0));
    (!is_won && is_long_enough).then(|| {
        format!("That much cannot be won: {} is met by {defence}.", san::write(start, first))
    })
}

fn poor_move(game: &Game, first: Move) -> Option<String> {
    let (start, situation) = (game.position(), Situation::new(*game.position()));
    let (best, own) =
        (search(&situation, Vec::new(), NODES)?, search(&situation, vec![first], NODES)?);
    let [own_name, better] = [first, best.moves[0]].map(|it| san::write(start, it));
    (Grade::of(winning(best.score) - winning(own.score)) == Some(Grade::Blunder))
        .then(|| format!("{own_name} is not the best move: {better} is far better."))
}

fn other_result(game: &Game, aim: Aim) -> Option<String> {
    let start = game.position();
    let exact = king_and_pawn::line(start);
    // A search takes a fortress for a loss. The tables judge so few pieces at the first move.
    if exact.is_none() && start.board().pieces().count() <= 4 {
        return None;
    }
    let value = exact
        .clone()
        .or_else(|| search(&Situation::new(*start), Vec::new(), 4 * NODES))?
        .score
        .value();
    match aim {
        Aim::Win if value <= LEVEL => Some("The engine finds no win in this ending.".to_owned()),
        Aim::Draw if value <= -LOST => {
            Some("This ending is lost, so it cannot be held.".to_owned())
        }
        _ => None,
    }
}
