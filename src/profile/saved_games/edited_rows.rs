//! Which game of a file each unsaved edit belongs to. Several may have the same text.

use std::{collections::BTreeMap, path::PathBuf};

use super::{SavedGames, edits::Edit};
use crate::collections::{
    collection::{Collection, State},
    in_file::Fingerprint,
};

/// How many rows to each side an edited game is looked for, since deleting games moves it.
const DRIFT: usize = 16;

#[derive(Default)]
pub struct EditedRows {
    /// The name under My games of each row's edit. No edit has two rows.
    pub rows: BTreeMap<usize, PathBuf>,
    /// Those whose game has moved further.
    moved: Vec<Edit>,
}

impl EditedRows {
    pub fn of(collection: &Collection, games: &SavedGames) -> EditedRows {
        let mut edited = EditedRows::default();
        let (mut edits, count) = match collection.path() {
            Some(path) => (games.edits_in(path), collection.index.len()),
            None => return edited,
        };
        edits.retain(|it| it.row < count || collection.index.state != State::Reading);
        // Nearest first, so that no edit takes the row of one that has not moved.
        for far in 0..=DRIFT {
            edits.retain(|edit| {
                let row = edit.row.min(count);
                let is_its = |row: &usize| {
                    !edited.rows.contains_key(row) && text_of(collection, *row) == Some(edit.text)
                };
                let found = [row.saturating_sub(far), row + far].into_iter().find(is_its);
                edited.rows.extend(found.map(|row| (row, edit.name.clone())));
                found.is_none()
            });
        }
        EditedRows { moved: edits, ..edited }
    }

    pub fn edit_of(&self, row: usize, text: Fingerprint) -> Option<&PathBuf> {
        self.rows.get(&row).or_else(|| Some(&self.moved.iter().find(|it| it.text == text)?.name))
    }

    /// The edit of a row, if it would pass to another game with the same text once that row is gone.
    pub fn edit_with_twin(&self, collection: &Collection, row: usize) -> Option<&PathBuf> {
        let text = text_of(collection, row);
        let mut near = row.saturating_sub(DRIFT)..=row + DRIFT + 1;
        self.rows.get(&row).filter(|_| near.any(|it| it != row && text_of(collection, it) == text))
    }
}

fn text_of(collection: &Collection, row: usize) -> Option<Fingerprint> {
    Some(Fingerprint::of_text(collection.text(row).ok()?.as_bytes()))
}
