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
        my_games::MyGamesError,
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
    #[error(transparent)]
    Mine(#[from] MyGamesError),
    #[error("Only a game that was imported or fetched can be deleted.")]
    PlayedHere,
}

pub enum Change {
    /// By a save on the board.
    Elsewhere,
    /// With its row in the list.
    Deleted(Removed, usize),
    PutBack(usize),
}

/// With the file as it is afterwards, if the list is of one.
pub type Changed = (Result<Change, ChangeError>, Option<Result<Listed, OpenError>>);
type Listed = (Collection, Option<Box<Indexer>>);

impl GameList {
    /// Reads the file again, if a game has been saved to it.
    pub fn reread_if_changed(&mut self, place: &GameInFile, cx: &mut Context) {
        if matches!(&self.source, Source::File(path) if place.is_in(path)) {
            self.change(cx, || Ok(Change::Elsewhere));
        }
    }

    /// Counted from 0 in the file.
    pub fn delete_row(&mut self, row: usize, cx: &mut Context) {
        if let Some(games) = self.as_last_shown().map(|it| it.games.clone()) {
            let delete = GameList::deletion_of_mine(games, row, cx);
            return self.change(cx, delete);
        }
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
                Ok(Change::Deleted(removed, row))
            }
            _ => Err(ChangeError::NoFile),
        });
    }

    pub fn undelete(&mut self, cx: &mut Context) {
        let encoding = cx.user.places.encoding;
        match self.removed.last().cloned() {
            Some((game, row)) => self
                .change(cx, move || Ok(game.put_back(encoding).map(|()| Change::PutBack(row))?)),
            None => self.problem = Some("No game has been deleted from this list.".to_owned()),
        }
    }

    fn change(
        &mut self,
        cx: &mut Context,
        change: impl FnOnce() -> Result<Change, ChangeError> + Send + 'static,
    ) {
        let (source, kind, is_file) =
            (self.source.clone(), self.collection.kind, self.mine.is_none());
        (self.problem, self.news) = (None, None);
        self.renew_database(cx);
        let encoding = cx.user.places.encoding;
        self.changing = Some(cx.jobs.start_to_finish(move || {
            let path = if let Source::File(path) = &source { Some(path.as_path()) } else { None };
            (
                change(),
                is_file.then(|| {
                    source
                        .input_without_waiting()
                        .map(|it| Collection::open(it, encoding, path, kind))
                }),
            )
        }));
    }

    pub(super) fn take_change(&mut self, cx: &mut Context) {
        let Some((change, listed)) = newest(&mut self.changing) else { return };
        let mut row = self.row();
        match change {
            Ok(Change::Elsewhere) => {}
            Ok(Change::Deleted(game, at)) => {
                let key = if cx.is_spoken { "\"undelete\"" } else { "Ctrl-Y" };
                self.news = Some(format!("Game {} is deleted. {key} puts it back.", at + 1));
                self.removed.push((game, at));
            }
            Ok(Change::PutBack(at)) => {
                (self.news, row) = (Some(format!("Game {} is back.", at + 1)), Some(at));
                self.removed.pop();
            }
            Err(error) => self.problem = Some(error.to_string()),
        }
        match listed {
            Some(Ok((collection, indexer))) => self.list(collection, indexer, row, cx),
            Some(Err(error)) => self.problem = Some(error.to_string()),
            None => self.mine.iter_mut().for_each(|it| it.is_outdated = true),
        }
    }

    /// The games are written as they stand in the file, in the list's order. Without a name, it asks.
    pub fn export(&mut self, name: Option<String>, cx: &mut Context) {
        let (collection, rows) = (self.collection.clone(), self.matches.rows.clone());
        let mine = self.as_last_shown().map(|it| it.games.clone());
        let why_not = match &self.matches.index.state {
            _ if collection.kind != Kind::Games => Some("Only games can be exported."),
            State::Reading => Some("The list is not complete yet."),
            _ if rows.is_empty() => Some("There is no game to export."),
            _ => None,
        };
        if let Some(why) = why_not {
            self.problem = Some(why.to_owned());
            return cx.notice = cx.is_spoken.then(|| Notice::plain(why));
        }
        let gather = move |worker: &Worker<_>| {
            let rows = rows.iter().take_while(|_| !worker.is_stopped());
            let text = |&row: &u32| -> Result<_, ChangeError> {
                Ok(match &mine {
                    Some(games) => games.text(row as usize)?,
                    None => Some(collection.text(row as usize)?),
                })
            };
            let texts =
                rows.filter_map(|it| text(it).transpose()).collect::<Result<Vec<_>, _>>()?;
            Ok::<_, ChangeError>((texts.join("\n\n") + "\n\n", texts.len()))
        };
        wait_for(cx, "Gathering the games", gather, move |text| match (text, name) {
            (Ok((text, count)), Some(name)) => SaveAs::of_games(text, count).command(&name),
            // The list would hide what is said of the save.
            (Ok((text, count)), None) => Command::new(move |cx| {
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
