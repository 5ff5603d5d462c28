//! Where one game left a repertoire, and who left it.

use std::iter;

use arbiter::{
    engine::{Color, Move},
    game::{Game, NodeId},
};

use super::Repertoire;
use crate::coach::sentence::numbered;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Exit {
    /// The last position in the repertoire, and the move that followed, unless the game ends there.
    pub last: NodeId,
    pub next: Option<NodeId>,
    /// The moves that led there.
    pub plies: usize,
    pub cause: Cause,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Cause {
    /// The person did not play one of these.
    Forgot(Vec<Move>),
    NewReply,
    LineEnded,
    GameEnded,
}

impl Repertoire {
    /// Nothing if it has no move for the game's opening. `side` is the person's.
    pub fn exit(&self, game: &Game, side: Color) -> Option<Exit> {
        let entry = |(plies, node): (usize, NodeId)| {
            Some((*self.by_key.get(&(side, game[node].position().key()))?, node, plies))
        };
        let nodes = iter::once(NodeId::START).chain(game.main_line()).enumerate();
        let shared = Vec::from_iter(nodes.filter_map(entry));
        let next_of = |node: NodeId| game[node].children().first().copied();
        let is_warned = |&&(at, node, _): &&(usize, NodeId, usize)| {
            let played = next_of(node).and_then(|it| game[it].last_move());
            played.is_some_and(|mv| self.warning(at, mv).is_some())
        };
        let warned = shared.iter().find(is_warned);
        let &(at, last, plies) = warned.or(shared.last())?;
        let (next, moves) = (next_of(last), self.moves(side, game[last].position()));
        let cause = match next {
            _ if moves.is_empty() && warned.is_none() && plies == 0 => return None,
            None => Cause::GameEnded,
            _ if moves.is_empty() && warned.is_none() => Cause::LineEnded,
            _ if self.is_own_turn(at) => Cause::Forgot(moves),
            _ => Cause::NewReply,
        };
        Some(Exit { last, next, plies, cause })
    }
}

impl Exit {
    /// The position in which the person had no move prepared.
    pub fn unanswered(&self, game: &Game, side: Color) -> Option<NodeId> {
        let is_own_turn = game[self.last].position().turn() == side;
        let node = match self.cause {
            Cause::Forgot(_) | Cause::GameEnded => None,
            _ if is_own_turn => Some(self.last),
            _ => self.next,
        };
        node.filter(|&it| {
            game[it].last_move().is_some() && !game[it].position().legal_moves().is_empty()
        })
    }

    pub fn in_words(&self, game: &Game) -> String {
        let name = |node: Option<NodeId>| {
            let node = &game[node?];
            Some(numbered(game[node.parent()?].position(), &[node.last_move()?]))
        };
        let (position, played) =
            (game[self.last].position(), name(self.next).unwrap_or("a pass".into()));
        match &self.cause {
            Cause::Forgot(moves) if moves.is_empty() => {
                format!("You left your repertoire with {played}, which it marks as bad.")
            }
            Cause::Forgot(moves) => {
                let moves = Vec::from_iter(moves.iter().map(|&mv| numbered(position, &[mv])));
                format!(
                    "You left your repertoire with {played}, where it has {}.",
                    moves.join(" or ")
                )
            }
            Cause::NewReply => format!("{} left your repertoire with {played}.", position.turn()),
            Cause::LineEnded => {
                format!("Your repertoire ended with {}.", name(Some(self.last)).unwrap_or_default())
            }
            Cause::GameEnded => "The game never left your repertoire.".to_owned(),
        }
    }
}
