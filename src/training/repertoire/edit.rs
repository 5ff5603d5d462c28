//! Changing a repertoire. An edit names positions and not places, so it fits any copy of the file.

use std::collections::{BTreeSet, HashMap, HashSet};

use arbiter::{
    bot::Situation,
    engine::{Color, Move},
    game::{Game, NodeId},
};

use super::{Place, Repertoire, is_marked_bad, sides::Sides};

#[derive(Debug, Clone)]
pub enum Edit {
    /// Whatever moves of these lines it lacks, with their notes.
    Add { side: Color, lines: Box<Game> },
    /// A move in the position with this key, and all that follows it.
    Remove { side: Color, key: u64, mv: Move },
}

pub struct Edited {
    pub repertoire: Repertoire,
    /// The games that differ, by their index. One past the old ones is new.
    pub changed: BTreeSet<usize>,
    /// What takes the edits back.
    pub undo: Vec<Edit>,
}

impl Edit {
    /// The comment is on the last move.
    pub fn add_line(side: Color, line: &Situation, comment: String) -> Edit {
        let mut lines = game_of(line);
        lines.notes_mut(lines.current()).comment = comment;
        Edit::Add { side, lines: Box::new(lines) }
    }
}

/// At its last move.
pub fn game_of(line: &Situation) -> Game {
    let mut game = Game::for_exercise(*line.start());
    line.moves().iter().for_each(|&mv| _ = game.play(mv));
    game
}

/// With no move yet.
pub fn new_chapter(side: Color, mut game: Game) -> Game {
    game.set_tag("Event", format!("Repertoire for {side}"));
    game.set_tag("Orientation", side.name());
    game
}

impl Repertoire {
    pub fn edited(&self, edits: &[Edit]) -> Edited {
        let repertoire = Repertoire::new(self.games.clone(), self.asked);
        let mut edited = Edited { repertoire, changed: BTreeSet::new(), undo: Vec::new() };
        for edit in edits {
            let undo = match edit {
                Edit::Add { side, lines } => edited.add(*side, lines),
                Edit::Remove { side, key, mv } => edited.remove(*side, *key, *mv),
            };
            edited.undo.splice(..0, undo);
            edited.repertoire = Repertoire::new(edited.repertoire.games, self.asked);
        }
        edited
    }
}

impl Edited {
    fn add(&mut self, side: Color, lines: &Game) -> Vec<Edit> {
        let (mut places, mut known) = (HashMap::new(), HashSet::new());
        for (at, entry) in self.repertoire.entries.iter().enumerate().filter(|it| it.1.side == side)
        {
            let key = self.repertoire.position(at).key();
            places.insert(key, entry.first);
            known.extend(entry.moves.iter().map(|it| (key, it.mv)));
        }
        let (games, start) = (&mut self.repertoire.games, *lines[NodeId::START].position());
        places.entry(start.key()).or_insert_with(|| {
            games.push(new_chapter(side, Game::new(start)));
            Place { game: games.len() - 1, node: NodeId::START }
        });
        let (mut undo, mut new_keys) = (Vec::new(), HashSet::new());
        let mut pending = Vec::from_iter(lines[NodeId::START].children().iter().rev());
        while let Some(node) = pending.pop().map(|&it| &lines[it]) {
            let key = lines[node.parent().unwrap_or(NodeId::START)].position().key();
            let (Some(mv), Some(&place)) = (node.last_move(), places.get(&key)) else { continue };
            pending.extend(node.children().iter().rev());
            if !known.insert((key, mv)) {
                continue;
            }
            let game = &mut games[place.game];
            let is_there =
                game[place.node].children().iter().any(|&it| game[it].last_move() == Some(mv));
            game.go_to(place.node);
            if game.analyse(mv).is_err() {
                continue;
            }
            let added = Place { node: game.current(), ..place };
            // A move that is there, and is not known, is marked as bad. Choosing it ends that.
            if !is_there || is_marked_bad(game[added.node].notes()) && !is_marked_bad(node.notes())
            {
                *game.notes_mut(added.node) = node.notes().clone();
                self.changed.insert(place.game);
                undo.extend((!new_keys.contains(&key)).then_some(Edit::Remove { side, key, mv }));
            }
            places.entry(node.position().key()).or_insert_with(|| {
                new_keys.insert(node.position().key());
                added
            });
        }
        undo
    }

    fn remove(&mut self, side: Color, key: u64, mv: Move) -> Vec<Edit> {
        let (mut undo, games) = (Vec::new(), &mut self.repertoire.games);
        for (index, _) in
            Sides::of(games, self.repertoire.asked).1.into_iter().filter(|it| it.1 == side)
        {
            let (game, mut pending, mut found) =
                (&mut games[index], vec![NodeId::START], Vec::new());
            while let Some(node) = pending.pop().map(|it| &game[it]) {
                pending.extend(node.children());
                let is_it = |it: &&NodeId| {
                    node.position().key() == key && game[**it].last_move() == Some(mv)
                };
                found.extend(node.children().iter().filter(is_it));
            }
            if !found.is_empty() {
                undo.push(Edit::Add { side, lines: Box::new(game.clone()) });
                self.changed.insert(index);
                found.into_iter().for_each(|it| _ = game.delete(it));
            }
        }
        undo
    }
}
