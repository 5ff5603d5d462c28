//! The tree of moves that a game keeps.

use std::{iter, mem, ops, sync::OnceLock};

use super::Notes;
use crate::engine::{Move, NoMate, Position};

/// Names a [`Node`] of the game that gave it. Index the game with it: `game[id]`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct NodeId(u32);

impl NodeId {
    /// The starting position of every game.
    pub const START: NodeId = NodeId(0);

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A position in a game, with the move that led to it.
#[derive(Debug, Clone)]
pub struct Node {
    position: Position,
    mv: Option<Move>,
    parent: Option<NodeId>,
    pub(super) children: Vec<NodeId>,
    pub(super) notes: Option<Box<Notes>>,
    /// Found when first asked for, since it may take a search.
    dead: OnceLock<Option<Box<NoMate>>>,
}

/// All that can change in a node.
#[derive(Debug, Clone, Default)]
pub(super) struct NodeState {
    children: Vec<NodeId>,
    notes: Option<Box<Notes>>,
}

impl Node {
    fn new(position: Position, mv: Option<Move>, parent: Option<NodeId>) -> Node {
        Node { position, mv, parent, children: Vec::new(), notes: None, dead: OnceLock::new() }
    }

    pub(super) fn why_dead(&self) -> Option<NoMate> {
        self.dead.get_or_init(|| self.position.why_dead().map(Box::new)).as_deref().copied()
    }

    /// The position after the move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The move that led here; there is none at the start, or for a null move.
    pub fn last_move(&self) -> Option<Move> {
        self.mv
    }

    /// What was written about the move.
    pub fn notes(&self) -> &Notes {
        static NONE: Notes = Notes::NONE;
        self.notes.as_deref().unwrap_or(&NONE)
    }

    /// The node before this one.
    pub fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    /// The continuations: the main one first, then the variations.
    pub fn children(&self) -> &[NodeId] {
        &self.children
    }
}

/// Nodes are never removed, only unlinked, so that every [`NodeId`] stays valid.
#[derive(Debug, Clone)]
pub(super) struct Tree(Vec<Node>);

impl Tree {
    pub fn new(position: Position) -> Tree {
        Tree(vec![Node::new(position, None, None)])
    }

    pub fn add(&mut self, parent: NodeId, mv: Option<Move>, position: Position) -> NodeId {
        let id = NodeId(self.0.len() as u32);
        self.0.push(Node::new(position, mv, Some(parent)));
        self[parent].children.push(id);
        id
    }

    /// `id`, its parent, and so on back to the start.
    pub fn back_from(&self, id: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        iter::successors(Some(id), |&id| self[id].parent)
    }

    /// `id`, its main continuation, and so on to the end of that line.
    pub fn on_from(&self, id: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        iter::successors(Some(id), |&id| self[id].children.first().copied())
    }

    /// A node's parent and its place among the children there, unless it is unlinked.
    pub fn place(&self, id: NodeId) -> Option<(NodeId, usize)> {
        let parent = self[id].parent?;
        Some((parent, self[parent].children.iter().position(|&child| child == id)?))
    }

    pub fn end_of_line(&self, id: NodeId) -> NodeId {
        self.on_from(id).last().unwrap_or(id)
    }

    /// How many nodes were ever added.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The node itself, or else the place from which its line was unlinked.
    pub fn last_linked(&self, id: NodeId) -> NodeId {
        let unlinked = self.back_from(id).filter(|&it| self.place(it).is_none());
        unlinked.filter_map(|it| self[it].parent).last().unwrap_or(id)
    }

    /// Whether any node but the first so many has a place.
    pub fn has_linked_from(&self, first: usize) -> bool {
        (first..self.len()).any(|index| self.place(NodeId(index as u32)).is_some())
    }

    /// The nodes that have changed since an earlier copy of this tree, as they were then.
    pub fn differences(&self, earlier: Tree) -> Vec<(NodeId, NodeState)> {
        let states =
            earlier.0.into_iter().map(|it| NodeState { children: it.children, notes: it.notes });
        let states = (0..).map(NodeId).zip(states.chain(iter::repeat_with(NodeState::default)));
        let differs = |(id, state): &(NodeId, NodeState)| {
            let none = Notes::NONE;
            self[*id].children != state.children
                || self[*id].notes() != state.notes.as_deref().unwrap_or(&none)
        };
        states.take(self.len()).filter(differs).collect()
    }

    pub fn swap_state(&mut self, id: NodeId, state: &mut NodeState) {
        mem::swap(&mut self[id].children, &mut state.children);
        mem::swap(&mut self[id].notes, &mut state.notes);
    }
}

impl ops::Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.0[id.index()]
    }
}

impl ops::IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.0[id.index()]
    }
}
