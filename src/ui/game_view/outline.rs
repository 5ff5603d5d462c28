//! The whole tree of a game in reading order, with some variations folded.

use std::{collections::HashSet, iter};

use arbiter::{
    engine::Color,
    game::{Game, NodeId},
    notation::san,
};

use crate::{counted::counted, ui::narration};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Continues,
    /// The line goes on with it, after a variation.
    Resumes,
    Opens,
    /// It opens a variation of which no more is shown.
    Folded,
}

#[derive(Debug, Clone, Copy)]
pub struct Item {
    pub node: NodeId,
    /// 0 in the main line.
    pub depth: usize,
    pub role: Role,
}

#[derive(Default)]
pub struct Outline {
    pub is_shown: bool,
    folds_all: bool,
    /// The variations that are folded if the rest are not, or the other way round.
    exceptions: HashSet<NodeId>,
}

impl Outline {
    pub fn fold_all(&mut self) {
        self.folds_all ^= true;
        self.exceptions.clear();
    }

    /// Gives the place to go to, if the current one would be hidden.
    pub fn fold(&mut self, first: NodeId, game: &Game) -> Option<NodeId> {
        let holds_current = way_back(game).any(|it| it == first);
        let is_folded = !holds_current && self.folds_all != self.exceptions.contains(&first);
        if is_folded == self.folds_all {
            self.exceptions.insert(first);
        } else {
            self.exceptions.remove(&first);
        }
        game[game[first].parent()?].children().first().copied().filter(|_| holds_current)
    }

    /// A variation that holds the current move is never folded.
    pub fn items(&self, game: &Game) -> Vec<Item> {
        let opens = |&id: &NodeId| {
            game[id].parent().is_some_and(|it| game[it].children().first() != Some(&id))
        };
        let current: HashSet<NodeId> = way_back(game).filter(opens).collect();
        let (mut items, mut pending) = (Vec::new(), Vec::new());
        let follow = |node: NodeId, depth, role| {
            game[node].children().first().map(|&node| Item { node, depth, role })
        };
        pending.extend(follow(NodeId::START, 0, Role::Resumes));
        while let Some(item @ Item { node, depth, role }) = pending.pop() {
            items.push(item);
            let others = match (role, game[node].parent()) {
                (Role::Folded, _) => continue,
                (Role::Continues | Role::Resumes, Some(parent)) => &game[parent].children()[1..],
                _ => &[],
            };
            pending.extend(follow(
                node,
                depth,
                if others.is_empty() { Role::Continues } else { Role::Resumes },
            ));
            pending.extend(others.iter().rev().map(|&node| {
                let is_folded =
                    self.folds_all != self.exceptions.contains(&node) && !current.contains(&node);
                Item {
                    node,
                    depth: depth + 1,
                    role: if is_folded { Role::Folded } else { Role::Opens },
                }
            }));
        }
        items
    }
}

fn way_back(game: &Game) -> impl Iterator<Item = NodeId> {
    iter::successors(Some(game.current()), |&id| game[id].parent())
}

impl Item {
    /// The move with its signs, and its number where a reader needs one.
    pub fn name(self, game: &Game, has_unicode: bool) -> String {
        let Some(before) = game[self.node].parent().map(|it| &game[it]) else {
            return String::new();
        };
        let is_numbered = self.role != Role::Continues
            || before.position().turn() == Color::White
            || !before.notes().comment.is_empty()
            || narration::review_comment(before.notes()).is_some()
            || !game[self.node].notes().before.is_empty();
        let number = if is_numbered { san::number(before.position()) } else { String::new() };
        let sign =
            narration::assessment(game[self.node].notes(), has_unicode).map(|it| format!(" {it}"));
        number + &narration::move_name(game, self.node) + &sign.unwrap_or_default()
    }
}

/// For plain mode: every line, each variation a sentence.
pub fn spoken(game: &Game, most: usize) -> String {
    let (items, mut text) = (Outline::default().items(game), String::new());
    for item in items.iter().take(most) {
        text += &match (item.role, item.depth) {
            (Role::Continues, _) => " ".to_owned(),
            (Role::Resumes, 0) => ". Main line: ".to_owned(),
            (Role::Resumes, depth) => format!(". Back at level {depth}: "),
            (_, depth) => format!(". Variation, level {depth}: "),
        };
        text += &item.name(game, false);
        text.extend(narration::comment(game[item.node].notes(), 1000).map(|it| format!(" ({it})")));
    }
    match items.len().checked_sub(most + 1) {
        _ if items.is_empty() => "There is no move yet.".to_owned(),
        Some(more) => format!("{}. And {} more.", &text[2..], counted(more + 1, "move")),
        None => format!("{}.", &text[2..]),
    }
}
