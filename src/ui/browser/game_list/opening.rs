//! Opening a game of the list, with any edits that are not in the file yet.

use std::collections::BTreeSet;

use arbiter::{
    engine::Position,
    game::{Game, NodeId},
};

use crate::{
    collections::{collection::Collection, document::Document, error::OpenError},
    profile::{
        folders::Folders,
        saved_games::{EditedRows, SavedGames, Snapshot},
    },
    ui::{activities::for_snapshot, browser::opening::Opened},
};

/// With `at`, the game is opened where it first reaches that position.
pub fn open_row(
    collection: &Collection,
    row: usize,
    title: &str,
    at: Option<Position>,
    folders: Option<&Folders>,
) -> Result<Opened, OpenError> {
    let mut document = Document::of_row(collection, row)?;
    let go_there = |game: &mut Game| {
        let is_there = |&id: &NodeId| at.is_some_and(|it| it.key() == game[id].position().key());
        let found = [NodeId::START].into_iter().chain(game.main_line()).find(is_there);
        game.go_to(found.unwrap_or(game.current()));
    };
    if let Document::Game(record, _, in_file) = &mut document {
        let edit = folders.map(SavedGames::new).zip(in_file.as_deref()).and_then(|(games, it)| {
            games.load(EditedRows::of(collection, &games).edit_of(row, it.text)?).ok()
        });
        if let Some(mut saved) = edit {
            if let Snapshot::Game(edited) = &mut saved.snapshot {
                (edited.in_file, edited.title) =
                    (in_file.take().map(|it| *it), Some(title.to_owned()));
                go_there(&mut edited.game);
            }
            return Ok(Opened::Edited(for_snapshot(saved.snapshot), saved.origin));
        }
        go_there(&mut record.game);
    }
    Ok(Opened::new(document, title))
}

pub fn edited_rows(collection: &Collection, folders: Option<&Folders>) -> BTreeSet<usize> {
    let edited = folders.map(|it| EditedRows::of(collection, &SavedGames::new(it)));
    edited.unwrap_or_default().rows.into_keys().collect()
}
