//! Playing, ending and stepping through a game.

use std::ops;

use super::{Claim, Ending, Node, NodeId, Outcome, tree::Tree};
use crate::engine::{Cause, Color, Move, Position, Refusal, Role, Square};

/// A game: a tree of moves from a starting position, and a current place in it.
#[derive(Debug, Clone)]
pub struct Game {
    tree: Tree,
    current: NodeId,
    /// A result that the players, not the board, gave to the main line.
    declared: Option<Outcome>,
    taken_back: Vec<TakenBack>,
}

#[derive(Debug, Clone, Copy)]
enum TakenBack {
    Move { node: NodeId, parent: NodeId, place: usize },
    Result(Outcome),
}

impl Default for Game {
    /// A game from the usual starting position.
    fn default() -> Game {
        Game::new(Position::start())
    }
}

impl ops::Index<NodeId> for Game {
    type Output = Node;

    /// # Panics
    ///
    /// May panic if the id came from another game.
    fn index(&self, id: NodeId) -> &Node {
        &self.tree[id]
    }
}

impl Game {
    /// A game that starts from a position.
    pub fn new(start: Position) -> Game {
        Game {
            tree: Tree::new(start),
            current: NodeId::START,
            declared: None,
            taken_back: Vec::new(),
        }
    }

    /// The current place in the game.
    pub fn current(&self) -> NodeId {
        self.current
    }

    /// The position at the current place.
    pub fn position(&self) -> &Position {
        self.tree[self.current].position()
    }

    /// The moves of the main line, without the start.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> + '_ {
        self.tree.on_from(NodeId::START).skip(1)
    }

    /// The moves that lead to the current place and those that follow it, without the start.
    pub fn current_line(&self) -> Vec<NodeId> {
        let mut line: Vec<NodeId> =
            self.tree.back_from(self.tree.end_of_line(self.current)).collect();
        line.pop();
        line.reverse();
        line
    }

    /// Makes a node of this game the current place.
    pub fn go_to(&mut self, id: NodeId) {
        self.current = id;
    }

    /// Goes to the last move of the current line.
    pub fn go_to_end(&mut self) {
        self.current = self.tree.end_of_line(self.current);
    }

    /// Steps one move back, and says whether there was one.
    pub fn step_back(&mut self) -> bool {
        self.tree[self.current].parent().map(|id| self.go_to(id)).is_some()
    }

    /// Steps one move forward along the current line, and says whether there was one.
    pub fn step_forward(&mut self) -> bool {
        self.tree[self.current].children().first().copied().map(|id| self.go_to(id)).is_some()
    }

    /// Refuses if the game is over at the current place.
    pub fn check_running(&self) -> Result<(), Refusal> {
        self.outcome().map_or(Ok(()), |outcome| Err(Cause::GameOver(outcome.to_string()).into()))
    }

    /// Like [`Position::find_move`], and refused once the game is over.
    pub fn find_move(
        &self,
        from: Square,
        to: Square,
        promotion: Option<Role>,
    ) -> Result<Move, Refusal> {
        self.check_running()?;
        self.position().find_move(from, to, promotion)
    }

    /// Plays a move at the current place. If another move follows there, this starts a variation.
    pub fn play(&mut self, mv: Move) -> Result<(), Refusal> {
        self.check_running()?;
        let position = self.position().play(mv)?;
        let children = self.tree[self.current].children();
        self.current = match children.iter().find(|&&id| self.tree[id].last_move() == Some(mv)) {
            Some(&known) => known,
            None => {
                self.taken_back.clear();
                self.tree.add(self.current, Some(mv), position)
            }
        };
        Ok(())
    }

    /// Takes back the last thing done in the current line: a resignation or draw, or else its last
    /// move. Says whether there was anything.
    pub fn take_back(&mut self) -> bool {
        self.go_to_end();
        let node = self.current;
        if let Some(outcome) = self.declared_here() {
            self.declared = None;
            self.taken_back.push(TakenBack::Result(outcome));
        } else if let Some(parent) = self.tree[node].parent() {
            let siblings = &mut self.tree[parent].children;
            let place = siblings.iter().position(|&id| id == node).unwrap_or(0);
            siblings.retain(|&id| id != node);
            self.taken_back.push(TakenBack::Move { node, parent, place });
            self.current = parent;
        } else {
            return false;
        }
        true
    }

    /// Restores what was last taken back, if no new move has been played since.
    pub fn redo(&mut self) -> bool {
        match self.taken_back.pop() {
            Some(TakenBack::Move { node, parent, place }) => {
                self.tree[parent].children.insert(place, node);
                self.current = node;
            }
            Some(TakenBack::Result(outcome)) => {
                self.declared = Some(outcome);
                self.current = self.tree.end_of_line(NodeId::START);
            }
            None => return false,
        }
        true
    }

    /// How the game stands at the current place: nothing, while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.declared_here().or_else(|| self.outcome_by_rule(self.current))
    }

    /// How the main line ends, wherever the current place is.
    pub fn result(&self) -> Option<Outcome> {
        self.declared.or_else(|| self.outcome_by_rule(self.tree.end_of_line(NodeId::START)))
    }

    /// The draws that may be claimed at the current place.
    pub fn claims(&self) -> Vec<Claim> {
        let mut claims = Vec::new();
        if self.outcome().is_none() {
            claims.extend(
                (self.repetitions(self.current) >= 3).then_some(Claim::ThreefoldRepetition),
            );
            claims.extend((self.position().halfmove_clock() >= 100).then_some(Claim::FiftyMoves));
        }
        claims
    }

    /// Ends the game in a draw, if the claim holds at the end of the main line. Says whether it did.
    pub fn claim(&mut self, claim: Claim) -> bool {
        self.at_main_end()
            && self.claims().contains(&claim)
            && self.declare(Outcome::draw(Ending::Claimed(claim))).is_ok()
    }

    /// Ends the main line in a draw by agreement, and goes to its end.
    pub fn agree_draw(&mut self) -> Result<(), Refusal> {
        self.declare(Outcome::draw(Ending::Agreement))
    }

    /// Ends the main line with one side's resignation, and goes to its end.
    pub fn resign(&mut self, loser: Color) -> Result<(), Refusal> {
        self.declare(Outcome::win(!loser, Ending::Resignation))
    }

    /// Whether the current place is the last move of the main line.
    pub fn at_main_end(&self) -> bool {
        self.tree[self.current].children().is_empty()
            && self.current == self.tree.end_of_line(NodeId::START)
    }

    fn declare(&mut self, outcome: Outcome) -> Result<(), Refusal> {
        if let Some(result) = self.result() {
            return Err(Cause::GameOver(result.to_string()).into());
        }
        self.current = self.tree.end_of_line(NodeId::START);
        self.declared = Some(outcome);
        self.taken_back.clear();
        Ok(())
    }

    fn declared_here(&self) -> Option<Outcome> {
        self.declared.filter(|_| self.at_main_end())
    }

    /// Mate comes first: it ends the game even on the move that would have drawn it.
    fn outcome_by_rule(&self, id: NodeId) -> Option<Outcome> {
        let position = self.tree[id].position();
        let ending = if position.count_moves() == 0 {
            if position.is_check() {
                return Some(Outcome::win(!position.turn(), Ending::Checkmate));
            }
            Ending::Stalemate
        } else if position.is_insufficient_material() {
            Ending::InsufficientMaterial
        } else if self.repetitions(id) >= 5 {
            Ending::FivefoldRepetition
        } else if position.halfmove_clock() >= 150 {
            Ending::SeventyFiveMoves
        } else {
            return None;
        };
        Some(Outcome::draw(ending))
    }

    /// How often the node's position has stood in its line, this time included.
    fn repetitions(&self, id: NodeId) -> usize {
        let position = self.tree[id].position();
        let reversible =
            self.tree.back_from(id).take(position.halfmove_clock().min(150) as usize + 1);
        reversible.filter(|&earlier| self.tree[earlier].position().repeats(position)).count()
    }
}
