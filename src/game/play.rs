//! Playing, ending and stepping through a game.

use std::ops;

use super::{Claim, Ending, Node, NodeId, Notes, Outcome, tree::Tree};
use crate::engine::{Cause, Color, Move, NoMate, Position, Refusal, Role, Square};

/// A game: a tree of moves from a starting position, and a current place in it.
#[derive(Debug, Clone)]
pub struct Game {
    pub(super) tree: Tree,
    pub(super) current: NodeId,
    /// Kept up to date, so that asking for the result does not walk a long game.
    main_end: NodeId,
    /// A result that the players, not the board, gave. It holds while its node ends the main line.
    pub(super) declared: Option<(NodeId, Outcome)>,
    pub(super) tags: Vec<(String, String)>,
    taken_back: Vec<TakenBack>,
    ends_when_dead: bool,
}

#[derive(Debug, Clone, Copy)]
enum TakenBack {
    Move { node: NodeId, parent: NodeId, place: usize },
    Result(NodeId, Outcome),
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
            main_end: NodeId::START,
            declared: None,
            tags: Vec::new(),
            taken_back: Vec::new(),
            ends_when_dead: true,
        }
    }

    /// The same for a puzzle or a lesson, whose line may go on from a dead position to show its end.
    pub fn for_exercise(start: Position) -> Game {
        Game { ends_when_dead: false, ..Game::new(start) }
    }

    /// Whether a dead position ends the game, as it does by default. Lichess plays on from one.
    /// Insufficient material always ends it.
    pub fn set_ends_when_dead(&mut self, ends: bool) {
        self.ends_when_dead = ends;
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
        self.outcome().map_or(Ok(()), |outcome| Err(game_over(outcome)))
    }

    /// Whether the board itself ends the game at the current place. After a resignation, a loss on
    /// time or a draw that the players made, it does not, and the position can still be analysed.
    pub fn is_over_on_board(&self) -> bool {
        self.outcome_by_rule(self.current).is_some()
    }

    /// Whether [`analyse`](Game::analyse) takes a move at the current place.
    pub fn can_analyse(&self) -> bool {
        let can_branch = self.declared_here().is_none() || self.current != NodeId::START;
        can_branch && !self.is_over_on_board()
    }

    /// Like [`play`](Game::play), but goes on past a result that the players gave. The result
    /// stays, and the move goes in a variation that first repeats the last move, as PGN needs.
    pub fn analyse(&mut self, mv: Move) -> Result<(), Refusal> {
        let node = &self.tree[self.current];
        if let Some(parent) = node.parent()
            && self.declared_here().is_some()
            && self.can_analyse()
        {
            let (last, position) = (node.last_move(), *node.position());
            position.play(mv)?;
            let mut others = self.tree[parent].children()[1..].iter().copied();
            let twin = others.find(|&id| self.tree[id].last_move() == last);
            self.current = twin.unwrap_or_else(|| self.record(parent, last, position));
        }
        self.play(mv)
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
                self.record(self.current, Some(mv), position)
            }
        };
        Ok(())
    }

    /// Takes back the last thing done in the current line: a resignation or draw, or else its last
    /// move. Says whether there was anything.
    pub fn take_back(&mut self) -> bool {
        self.go_to_end();
        let Some(outcome) = self.declared_here() else { return self.delete(self.current) };
        self.declared = None;
        self.taken_back.push(TakenBack::Result(self.current, outcome));
        true
    }

    /// Removes a move and all that follows it, until [`redo`](Game::redo). If the current place
    /// was among them, it goes to just before. Says whether there was such a move.
    pub fn delete(&mut self, id: NodeId) -> bool {
        // Or the review's line would go on as the game.
        self.remove_better_line(id);
        let Some((parent, place)) = self.tree.place(id) else { return false };
        self.tree[parent].children.remove(place);
        self.find_main_end();
        self.taken_back.push(TakenBack::Move { node: id, parent, place });
        if self.tree.back_from(self.current).any(|earlier| earlier == id) {
            self.current = parent;
        }
        true
    }

    /// Moves the variation that holds a node one level up, and says whether it was in one.
    ///
    /// A declared result stays with its own line, and counts only while that is the main line.
    pub fn promote(&mut self, id: NodeId) -> bool {
        let mut places = self.tree.back_from(id).map_while(|id| self.tree.place(id));
        let branch = places.find(|&(_, place)| place > 0);
        drop(places);
        let Some((parent, place)) = branch else { return false };
        self.tree[parent].children[..=place].rotate_right(1);
        self.find_main_end();
        self.clear_review_from(self.tree[parent].children[1]);
        true
    }

    /// Removes for good a variation that does not hold the current place.
    pub(super) fn unlink(&mut self, first: NodeId) {
        let Some((parent, place)) = self.tree.place(first) else { return };
        self.tree[parent].children.remove(place);
        let line = Vec::from_iter(self.tree.on_from(first));
        if self
            .taken_back
            .iter()
            .any(|it| matches!(it, TakenBack::Move { parent, .. } if line.contains(parent)))
        {
            self.taken_back.clear();
        }
    }

    /// The annotations of a node, to change.
    pub fn notes_mut(&mut self, id: NodeId) -> &mut Notes {
        self.tree[id].notes.get_or_insert_default()
    }

    /// Adds a legal or null move as a record gives it, even past an automatic draw.
    pub(crate) fn record(&mut self, parent: NodeId, mv: Option<Move>, after: Position) -> NodeId {
        let id = self.tree.add(parent, mv, after);
        if parent == self.main_end {
            self.main_end = id;
        }
        id
    }

    /// Gives the main line the result of a record, unless the board already shows that score.
    pub(crate) fn record_result(&mut self, outcome: Outcome) {
        // Only a mate wins on the board, so most records need no search for a dead position.
        let may_be_shown =
            outcome.winner.is_none() || self[self.main_end].position().is_checkmate();
        if !may_be_shown || self.result().is_none_or(|it| it.score() != outcome.score()) {
            self.declared = Some((self.main_end(), outcome));
        }
    }

    /// Gives the main line a result, or takes a declared one away.
    pub fn set_result(&mut self, outcome: Option<Outcome>) {
        self.declared = None;
        self.taken_back.retain(|it| !matches!(it, TakenBack::Result(..)));
        if let Some(outcome) = outcome {
            self.record_result(outcome);
        }
    }

    /// Restores what was last taken back, if no new move has been played since.
    pub fn redo(&mut self) -> bool {
        match self.taken_back.pop() {
            Some(TakenBack::Move { node, parent, place }) => {
                let children = &mut self.tree[parent].children;
                children.insert(place.min(children.len()), node);
                self.find_main_end();
                self.current = node;
            }
            Some(TakenBack::Result(node, outcome)) => {
                self.declared = Some((node, outcome));
                self.current = node;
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
        let end = self.main_end();
        self.declared_at(end).or_else(|| self.outcome_by_rule(end))
    }

    /// Why the game is drawn at the current place, if that is for want of a mate: in a dead
    /// position, or after a resignation or a loss on time against a side that cannot give one.
    pub fn why_no_mate(&self) -> Option<NoMate> {
        let outcome = self.outcome().filter(|it| it.winner.is_none())?;
        let position = self.position();
        match outcome.ending {
            Ending::DeadPosition => self.tree[self.current].why_dead(),
            Ending::Time | Ending::Resignation => {
                position.why_no_mate(!position.turn()).or(position.why_no_mate(position.turn()))
            }
            _ => None,
        }
    }

    /// The draws that may be claimed at the current place.
    pub fn claims(&self) -> Vec<Claim> {
        let mut claims = Vec::new();
        if self.outcome().is_none() {
            if self.repetitions(self.current) >= 3 {
                claims.push(Claim::ThreefoldRepetition);
            }
            if self.position().halfmove_clock() >= 100 {
                claims.push(Claim::FiftyMoves);
            }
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

    /// Ends the main line with one side's resignation, and goes to its end. That side loses, unless
    /// the other cannot mate.
    pub fn resign(&mut self, loser: Color) -> Result<(), Refusal> {
        self.give_up(loser, Ending::Resignation)
    }

    /// Ends the main line with one side out of time, and goes to its end. That side loses, unless
    /// the other cannot mate.
    pub fn run_out_of_time(&mut self, color: Color) -> Result<(), Refusal> {
        self.give_up(color, Ending::Time)
    }

    /// Whether the current place is the last move of the main line.
    pub fn at_main_end(&self) -> bool {
        self.current == self.main_end
    }

    /// The last move of the main line, or the start if there is none.
    pub fn main_end(&self) -> NodeId {
        self.main_end
    }

    /// Follows a change that [`History`](super::History) made to the tree.
    pub(super) fn after_restoring(&mut self) {
        self.taken_back.clear();
        self.find_main_end();
    }

    fn find_main_end(&mut self) {
        self.main_end = self.tree.end_of_line(NodeId::START);
    }

    /// By articles 5.1.2 and 6.9 of the FIDE Laws.
    fn give_up(&mut self, color: Color, ending: Ending) -> Result<(), Refusal> {
        let can_mate = self.tree[self.main_end()].position().why_no_mate(!color).is_none();
        self.declare(Outcome { winner: can_mate.then_some(!color), ending })
    }

    fn declare(&mut self, outcome: Outcome) -> Result<(), Refusal> {
        if let Some(result) = self.result() {
            return Err(game_over(result));
        }
        self.current = self.main_end();
        self.declared = Some((self.current, outcome));
        self.taken_back.clear();
        Ok(())
    }

    fn declared_here(&self) -> Option<Outcome> {
        if self.at_main_end() { self.declared_at(self.current) } else { None }
    }

    fn declared_at(&self, id: NodeId) -> Option<Outcome> {
        self.declared.filter(|&(node, _)| node == id).map(|(_, outcome)| outcome)
    }

    /// Mate comes first: it ends the game even on the move that would have drawn it.
    fn outcome_by_rule(&self, id: NodeId) -> Option<Outcome> {
        if !self.tree[id].children().is_empty() {
            // The players went on, as records from before the automatic draws do.
            return None;
        }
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
        } else if self.ends_when_dead && self.tree[id].why_dead().is_some() {
            Ending::DeadPosition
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
        // Only every other position has the same side to move.
        reversible
            .step_by(2)
            .filter(|&earlier| self.tree[earlier].position().repeats(position))
            .count()
    }
}

fn game_over(outcome: Outcome) -> Refusal {
    Cause::GameOver(outcome.to_string()).into()
}
