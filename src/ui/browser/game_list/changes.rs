//! What the list does to files: deleting a game, putting it back, and exporting its matches.

use super::GameList;
use crate::{
    collections::{
        collection::{Collection, Indexer, Kind, Row, State},
        error::OpenError,
        in_file::{GameInFile, InFileError, Removed},
        source::Source,
    },
    profile::{
        deleted,
        saved_games::{EditedRows, SavedGames},
    },
    ui::{
        activity::{Command, Context, Request},
        dialogs::{save::SaveAs, waiting::wait_for},
        job::{Worker, newest},
        notice::Notice,
    },
};

#[derive(Debug, thiserror::Error)]
pub enum ChangeError {
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error(transparent)]
    InFile(#[from] InFileError),
    #[error("Only a game of a PGN file can be deleted.")]
    NoFile,
}

pub enum Change {
    /// By a save on the board.
    Elsewhere,
    Deleted(Removed),
    PutBack(usize),
}

/// With the file as it is afterwards.
pub type Changed =
    (Result<Change, ChangeError>, Result<(Collection, Option<Box<Indexer>>), OpenError>);

impl GameList {
    /// Reads the file again, if a game has been saved to it.
    pub fn reread_if_changed(&mut self, place: &GameInFile, cx: &mut Context) {
        if matches!(&self.source, Source::File(path) if place.is_in(path)) {
            self.change(cx, || Ok(Change::Elsewhere));
        }
    }

    /// Counted from 0 in the file.
    pub fn delete_row(&mut self, row: usize, cx: &mut Context) {
        if self.collection.kind != Kind::Games || self.collection.path().is_none() {
            return self.problem = Some(ChangeError::NoFile.to_string());
        }
        let (collection, folders) = (self.collection.clone(), cx.user.folders.clone());
        let encoding = cx.user.places.encoding;
        self.change(cx, move || match collection.read(row)? {
            Row::Game(_, Some(place)) => {
                let games = folders.as_ref().map(SavedGames::new);
                let edited = games.as_ref().map(|it| EditedRows::of(&collection, it));
                let edit = edited.as_ref().and_then(|it| it.edit_with_twin(&collection, row));
                let removed = place
                    .remove(encoding, |text| deleted::keep(folders.as_ref(), &place.path, text))?;
                if let Some((games, name)) = games.zip(edit) {
                    // If this fails, the edit only shows on the twin.
                    _ = games.note_edit(name, None);
                }
                Ok(Change::Deleted(removed))
            }
            _ => Err(ChangeError::NoFile),
        });
    }

    pub fn undelete(&mut self, cx: &mut Context) {
        let encoding = cx.user.places.encoding;
        match self.removed.last().cloned() {
            Some(game) => self.change(cx, move || {
                Ok(game.put_back(encoding).map(|()| Change::PutBack(game.row))?)
            }),
            None => self.problem = Some("No game has been deleted from this list.".to_owned()),
        }
    }

    fn change(
        &mut self,
        cx: &mut Context,
        change: impl FnOnce() -> Result<Change, ChangeError> + Send + 'static,
    ) {
        let (source, kind) = (self.source.clone(), self.collection.kind);
        (self.problem, self.news) = (None, None);
        self.renew_database(cx);
        let encoding = cx.user.places.encoding;
        self.changing = Some(cx.jobs.start_to_finish(move || {
            let path = if let Source::File(path) = &source { Some(path.as_path()) } else { None };
            (
                change(),
                source.input_without_waiting().map(|it| Collection::open(it, encoding, path, kind)),
            )
        }));
    }

    pub(super) fn take_change(&mut self, cx: &mut Context) {
        let Some((change, listed)) = newest(&mut self.changing) else { return };
        let mut row = self.row();
        match change {
            Ok(Change::Elsewhere) => {}
            Ok(Change::Deleted(game)) => {
                let key = if cx.is_spoken { "\"undelete\"" } else { "Ctrl-Y" };
                self.news = Some(format!("Game {} is deleted. {key} puts it back.", game.row + 1));
                self.removed.push(game);
            }
            Ok(Change::PutBack(at)) => {
                (self.news, row) = (Some(format!("Game {} is back.", at + 1)), Some(at));
                self.removed.pop();
            }
            Err(error) => self.problem = Some(error.to_string()),
        }
        match listed {
            Ok((collection, indexer)) => self.list(collection, indexer, row, cx),
            Err(error) => self.problem = Some(error.to_string()),
        }
    }

    /// The games are written as they stand in the file, in the list's order. Without a name, it asks.
    pub fn export(&mut self, name: Option<String>, cx: &mut Context) {
        let (collection, rows) = (self.collection.clone(), self.matches.rows.clone());
        let count = rows.len();
        let why_not = match &self.matches.index.state {
            _ if collection.kind != Kind::Games => Some("Only games can be exported."),
            State::Reading => Some("The list is not complete yet."),
            _ if count == 0 => Some("There is no game to export."),
            _ => None,
        };
        if let Some(why) = why_not {
            self.problem = Some(why.to_owned());
            return cx.notice = cx.is_spoken.then(|| Notice::plain(why));
        }
        let gather = move |worker: &Worker<_>| {
            let rows = rows.iter().take_while(|_| !worker.is_stopped());
            rows.map(|&row| Ok(collection.text(row as usize)? + "\n\n"))
                .collect::<Result<String, OpenError>>()
        };
        wait_for(cx, "Gathering the games", gather, move |text| match (text, name) {
            (Ok(text), Some(name)) => SaveAs::of_games(text, count).command(&name),
            // The list would hide what is said of the save.
            (Ok(text), None) => Command::new(move |cx| {
                cx.request(Request::CloseDialogs);
                cx.open(SaveAs::of_games(text, count));
            }),
            (Err(error), _) => Command::new(move |cx| {
                cx.request(Request::CloseDialogs);
                cx.notify(Notice::bad("Not exported", error));
            }),
        });
    }
}
