//! Putting the saved and the imported games in one order, with no game counted twice.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
};

use arbiter::engine::Color;

use super::{
    identity::{GameKey, Known},
    imported::ImportedGame,
    saved::SavedFile,
};

/// A line of the list: a place among the saved files, among the imported games, or in both, for an
/// imported game with notes.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub saved: Option<usize>,
    pub imported: Option<usize>,
    /// Nothing for a board or an exercise, which is listed and does not count.
    pub own: Option<(GameKey, Color)>,
}

/// The newest first.
pub(super) fn rows(saved: &[SavedFile], imported: &[ImportedGame], own_name: &str) -> Vec<Row> {
    let mut notes: HashMap<GameKey, usize> =
        saved.iter().enumerate().filter_map(|(at, it)| Some((it.notes_on()?, at))).collect();
    let mut others = Vec::from_iter((0..saved.len()).filter(|&at| saved[at].notes_on().is_none()));
    // Of two files of one game, the finished one counts, or else the later.
    others.sort_by_key(|&at| Reverse((saved[at].facts.points.is_some(), saved[at].modified)));
    let (mut rows, mut counted, mut played_here) = (Vec::new(), HashSet::new(), Known::default());
    let add_saved = |at: usize, rows: &mut Vec<Row>, counted: &mut HashSet<GameKey>| {
        let own = saved[at].side(own_name).map(|side| (saved[at].key(), side));
        rows.push(Row {
            saved: Some(at),
            imported: None,
            own: own.filter(|it| counted.insert(it.0)),
        });
    };
    let (finished, unfinished) =
        others.split_at(others.partition_point(|&at| saved[at].facts.points.is_some()));
    finished.iter().for_each(|&at| add_saved(at, &mut rows, &mut counted));
    for at in rows.iter().filter(|it| it.own.is_some()).filter_map(|it| it.saved) {
        played_here.add(saved[at].facts.identity);
    }
    for (at, game) in imported.iter().enumerate() {
        let (key, identity) = (game.facts.identity.key(), &game.facts.identity);
        if let Some(side) =
            game.side().filter(|_| !played_here.has(identity) && counted.insert(key))
        {
            rows.push(Row {
                saved: notes.remove(&key),
                imported: Some(at),
                own: Some((key, side)),
            });
        }
    }
    unfinished.iter().for_each(|&at| add_saved(at, &mut rows, &mut counted));
    // Their games have been deleted.
    rows.extend(notes.into_values().map(|at| Row { saved: Some(at), imported: None, own: None }));
    rows.sort_by_cached_key(|row| {
        Reverse(match (row.imported, row.saved.map(|at| &saved[at])) {
            (Some(at), _) => (imported[at].facts.began(), None, at),
            (None, file) => (file.map(|it| it.played), file.map(|it| (it.modified, &it.name)), 0),
        })
    });
    rows
}
