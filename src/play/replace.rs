//! Putting another move in the place of one, and keeping those after it.

use std::iter;

use arbiter::{
    engine::Move,
    game::{Ending, Game, NodeId, Notes, Outcome},
    notation::san::{self, MoveError},
};

use crate::coach::sentence::numbered;

/// The first move that no longer plays.
#[derive(Debug)]
pub struct Stranded {
    /// `14. Nxe5`
    pub name: String,
    pub why: Why,
    /// The last move that does.
    pub after: NodeId,
}

#[derive(Debug, thiserror::Error)]
pub enum Why {
    #[error(transparent)]
    Refused(#[from] MoveError),
    #[error("There is nothing to take there now.")]
    NothingToTake,
    #[error("It is a null move.")]
    NullMove,
}

/// Ends on the new move. If any move no longer plays, the old line stays as a variation.
pub fn replace(game: &mut Game, old: NodeId, mv: Move) -> Option<Stranded> {
    let parent = game[old].parent()?;
    let (was_first, result) = (game[parent].children().first() == Some(&old), game.result());
    let was_main = game.main_line().any(|it| it == old);
    if game[old].last_move() == Some(mv) {
        game.go_to(old);
        return None;
    }
    game.go_to(parent);
    game.position().play(mv).ok()?;
    game.clear_review_from(old);
    game.play(mv).ok()?;
    let new = game.current();
    let (mut stranded, mut pending) = (Vec::new(), vec![(old, new)]);
    while let Some((from, to)) = pending.pop() {
        copy_notes(game, from, to);
        let first = pending.len();
        for child in game[from].children().to_vec() {
            match replay(game, child, to) {
                Ok(copy) => pending.insert(first, (child, copy)),
                Err(why) => stranded.push((child, to, why)),
            }
        }
    }
    if was_first {
        game.promote(new);
    }
    for (child, after, _) in &stranded {
        let line = iter::successors(Some(*child), |&id| game[id].children().first().copied());
        let (end, moves) =
            (line.clone().last(), Vec::from_iter(line.map_while(|id| game[id].last_move())));
        let text = numbered(game[game[*child].parent()?].position(), &moves);
        let score =
            result.filter(|_| was_main && end.is_some_and(|it| is_first_line(game, old, it)));
        let score = score.map(|it| format!(" {}", it.score())).unwrap_or_default();
        add_text(&mut game.notes_mut(*after).comment, &format!("No longer plays: {text}{score}"));
    }
    if stranded.is_empty() {
        game.delete(old);
    }
    let is_whole = !stranded.iter().any(|(child, ..)| is_first_line(game, old, *child));
    if was_main && is_whole && game.result().is_none() {
        // A mate that is none any more leaves just its score.
        let kept = |it: Outcome| {
            if is_declared(it.ending()) { it } else { Outcome::unstated(it.winner()) }
        };
        game.set_result(result.map(kept));
    }
    game.go_to(new);
    stranded.sort_by_key(|(child, ..)| !is_first_line(game, old, *child));
    let (child, after, why) = stranded.into_iter().next()?;
    let before = game[game[child].parent()?].position();
    Some(Stranded { name: numbered(before, &Vec::from_iter(game[child].last_move())), why, after })
}

fn is_declared(ending: Ending) -> bool {
    matches!(
        ending,
        Ending::Resignation
            | Ending::Agreement
            | Ending::Time
            | Ending::Forfeit
            | Ending::DoubleForfeit
            | Ending::HalfPoint(_)
    )
}

/// Whether a node is on the main continuation of another.
fn is_first_line(game: &Game, from: NodeId, node: NodeId) -> bool {
    iter::successors(Some(from), |&id| game[id].children().first().copied()).any(|it| it == node)
}

/// Plays a node's move after another node: between the same squares, or else as it was written.
fn replay(game: &mut Game, node: NodeId, after: NodeId) -> Result<NodeId, Why> {
    let (Some(mv), Some(parent)) = (game[node].last_move(), game[node].parent()) else {
        return Err(Why::NullMove);
    };
    game.go_to(after);
    let written = san::write(game[parent].position(), mv);
    let was_capture = game[parent].position().captured_by(mv).is_some();
    let same = game.position().legal_moves().into_iter().find(|&it| it == mv);
    let mv = same.map_or_else(|| san::parse_in_game(game, &written), Ok)?;
    if was_capture && game.position().captured_by(mv).is_none() {
        return Err(Why::NothingToTake);
    }
    game.play(mv).map_err(MoveError::Refused)?;
    Ok(game.current())
}

/// Where the new line runs into a variation, the move has notes of its own already.
fn copy_notes(game: &mut Game, from: NodeId, to: NodeId) {
    let old = game[from].notes().clone();
    if old == Notes::default() {
        return;
    }
    let new = game.notes_mut(to);
    if *new == Notes::default() {
        return *new = old;
    }
    add_text(&mut new.before, &old.before);
    add_text(&mut new.comment, &old.comment);
    add_text(&mut new.after_variations, &old.after_variations);
    new.clock = new.clock.or(old.clock);
}

fn add_text(comment: &mut String, text: &str) {
    if !comment.contains(text) {
        *comment = format!("{comment} {text}").trim().to_owned();
    }
}
