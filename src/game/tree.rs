//! The tree of moves that a game keeps.

use std::{iter, ops};

use super::Notes;
use crate::engine::{Move, Position};

/// Names a [`Node`] of the game that gave it. Index the game with it: `game[id]`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct NodeId(u32);

impl NodeId {
    /// The starting position of every game.
    pub const START: NodeId = NodeId(0);
}

/// A position in a game, with the move that led to it.
#[derive(Debug, Clone)]
pub struct Node {
    position: Position,
    mv: Option<Move>,
    parent: Option<NodeId>,
    pub(super) children: Vec<NodeId>,
    pub(super) notes: Option<Box<Notes>>,
}

impl Node {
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
        Tree(vec![Node { position, mv: None, parent: None, children: Vec::new(), notes: None }])
    }

    pub fn add(&mut self, parent: NodeId, mv: Option<Move>, position: Position) -> NodeId {
        let id = NodeId(self.0.len() as u32);
        self.0.push(Node { position, mv, parent: Some(parent), children: Vec::new(), notes: None });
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
}

impl ops::Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.0[id.0 as usize]
    }
}

impl ops::IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.0[id.0 as usize]
    }
}
