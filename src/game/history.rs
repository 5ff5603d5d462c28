//! Undoing what was done to a game, and doing it again.

use std::mem;

use super::{Game, NodeId, Outcome, tree::NodeState};

/// What has been done to one game: its edits, and the moves that were taken back.
///
/// Moves are played on the game itself. Any other change goes through [`History::edit`].
///
/// ```
/// use arbiter::game::{Game, History, Undone};
///
/// let (mut game, mut history) = (Game::default(), History::default());
/// history.edit(&mut game, |game| game.set_tag("White", "Ann"));
/// assert_eq!(history.undo(&mut game), Some(Undone::Edit));
/// assert_eq!(game.tag("White"), None);
/// ```
#[derive(Debug, Clone, Default)]
pub struct History {
    edits: Vec<Step>,
    undone: Vec<(Undone, Step)>,
    /// The nodes and the result that undoing never removes.
    kept: Stamp,
}

/// What [`History::undo`] did, or what [`History::redo`] put back.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Undone {
    /// The last edit.
    Edit,
    /// The move at the current place, or the result that the players gave there.
    Move,
    /// Nothing: it only stepped back, since other moves follow this one or it is to be kept.
    Step,
}

/// Tells whether anything has been played or declared since.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
struct Stamp {
    nodes: usize,
    declared: Option<(NodeId, Outcome)>,
}

/// The parts of a game that one change touched, as they are on its other side.
#[derive(Debug, Clone)]
struct Step {
    nodes: Vec<(NodeId, NodeState)>,
    tags: Option<Vec<(String, String)>>,
    declared: Option<(NodeId, Outcome)>,
    current: NodeId,
    /// Of the game that this step applies to.
    stamp: Stamp,
}

impl Stamp {
    fn of(game: &Game) -> Stamp {
        Stamp { nodes: game.tree.len(), declared: game.declared }
    }
}

impl Step {
    /// The way from a game back to an earlier copy of it, if they differ.
    fn between(now: &Game, earlier: Game) -> Option<Step> {
        let tags = Some(earlier.tags).filter(|it| *it != now.tags);
        let (nodes, declared) = (now.tree.differences(earlier.tree), earlier.declared);
        let differs = !nodes.is_empty() || tags.is_some() || declared != now.declared;
        let (current, stamp) = (earlier.current, Stamp::of(now));
        differs.then_some(Step { nodes, tags, declared, current, stamp })
    }

    /// Gives the way back.
    fn apply(mut self, game: &mut Game) -> Step {
        for (id, state) in &mut self.nodes {
            game.tree.swap_state(*id, state);
        }
        if let Some(tags) = &mut self.tags {
            mem::swap(tags, &mut game.tags);
        }
        mem::swap(&mut self.declared, &mut game.declared);
        mem::swap(&mut self.current, &mut game.current);
        game.current = game.tree.last_linked(game.current);
        game.after_restoring();
        Step { stamp: Stamp::of(game), ..self }
    }
}

impl History {
    /// For a game whose present moves and result are a record, which undoing must leave whole.
    pub fn keeping(game: &Game) -> History {
        History { kept: Stamp::of(game), ..History::default() }
    }

    /// Changes the game in any way, as one thing to undo.
    pub fn edit<T>(&mut self, game: &mut Game, change: impl FnOnce(&mut Game) -> T) -> T {
        let earlier = game.clone();
        let value = change(game);
        if let Some(step) = Step::between(game, earlier) {
            self.edits.push(step);
            self.undone.clear();
        }
        value
    }

    /// Undoes the last edit, unless a later move or result still stands. Otherwise it takes back
    /// what is at the current place, or steps back from it. Gives nothing at the start.
    pub fn undo(&mut self, game: &mut Game) -> Option<Undone> {
        if !self.can_redo(game) {
            self.undone.clear();
        }
        let is_last = |it: &mut Step| {
            it.stamp.declared == game.declared && !game.tree.has_linked_from(it.stamp.nodes)
        };
        if let Some(edit) = self.edits.pop_if(is_last) {
            self.undone.push((Undone::Edit, edit.apply(game)));
            return Some(Undone::Edit);
        }
        let (id, earlier) = (game.current, game.clone());
        let is_kept = match game.declared.filter(|it| it.0 == id) {
            Some(declared) => self.kept.declared == Some(declared),
            None => id.index() < self.kept.nodes,
        };
        if is_kept || !game[id].children().is_empty() {
            return game.step_back().then_some(Undone::Step);
        }
        game.take_back();
        self.undone.push((Undone::Move, Step::between(game, earlier)?));
        Some(Undone::Move)
    }

    /// Puts back what was last undone, if nothing has been done since.
    pub fn redo(&mut self, game: &mut Game) -> Option<Undone> {
        let can_redo = self.can_redo(game);
        let (undone, step) = self.undone.pop_if(|_| can_redo)?;
        let back = step.apply(game);
        if undone == Undone::Edit {
            self.edits.push(back);
        }
        Some(undone)
    }

    fn can_redo(&self, game: &Game) -> bool {
        self.undone.last().is_some_and(|(_, it)| it.stamp == Stamp::of(game))
    }
}
