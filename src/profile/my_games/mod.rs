//! My games: those that the person played here, fetched or imported, each with their side.
//!
//! The list also has a row for every other board and exercise that was saved. Those do not count.

mod adding;
mod cache;
mod facts;
mod fetching;
mod identity;
mod import;
mod imported;
mod listing;
mod rows;
mod saved;
mod search;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};

use arbiter::{engine::Color, game::Game, notation::pgn};
use jiff::civil::Date;

use self::{
    facts::Facts,
    imported::{Imported, ImportedGame, SIDE_TAG},
    rows::Row,
    saved::SavedFile,
};
pub use self::{
    fetching::{Extent, fetch_mine},
    identity::GameKey,
    import::Import,
    listing::Stored,
};
use super::{
    folders::Folders,
    saved_games::{SavedGames, Snapshot},
};
use crate::{
    coach::report::{Entry, GameResult},
    collections::collection::Index,
    files::stored::StoreError,
};

pub const MY_GAMES: &str = "My games";

#[derive(Debug, thiserror::Error)]
pub enum MyGamesError {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("My games have changed since they were listed. Try again.")]
    Changed,
}

/// As they were when they were loaded. A clone shares the rows.
#[derive(Clone, Default)]
pub struct MyGames(Arc<Listed>);

#[derive(Default)]
struct Listed {
    folders: Option<Folders>,
    saved: Vec<SavedFile>,
    imported: Vec<ImportedGame>,
    rows: Vec<Row>,
    problems: Vec<String>,
    index: OnceLock<Index>,
}

#[derive(Clone)]
pub struct MyGame {
    pub key: GameKey,
    /// Its place in the list, from 1.
    pub number: usize,
    pub side: Color,
    pub date: Option<Date>,
    pub result: Option<GameResult>,
    games: MyGames,
}

impl MyGames {
    /// It reads files. `own_name` tells the person's side in a game for two at one keyboard.
    pub fn load(folders: Option<&Folders>, own_name: &str) -> MyGames {
        let Some(folders) = folders else { return MyGames::default() };
        let (path, mut problems) = (imported::path(folders), Vec::new());
        let saved = saved::list(folders, &mut problems);
        let imported = Imported::load(folders)
            .map_err(|error| problems.push(StoreError::Io(path.clone(), error).to_string()))
            .unwrap_or_default()
            .games;
        let numbered = imported.iter().enumerate();
        problems.extend(numbered.filter(|(_, it)| it.side().is_none()).map(|(at, _)| {
            let (path, number) = (path.display(), at + 1);
            format!("{path}: Game {number} is damaged or has no {SIDE_TAG} tag, and is left out.")
        }));
        let rows = rows::rows(&saved, &imported, own_name);
        let (folders, index) = (Some(folders.clone()), OnceLock::new());
        MyGames(Arc::new(Listed { folders, saved, imported, rows, problems, index }))
    }

    /// What could not be read, in sentences.
    pub fn problems(&self) -> &[String] {
        &self.0.problems
    }

    /// The person's own games, the newest first.
    pub fn iter(&self) -> impl Iterator<Item = MyGame> + '_ {
        (0..self.0.rows.len()).filter_map(|row| self.game_at(row))
    }

    pub fn count(&self) -> usize {
        self.0.rows.iter().filter(|it| it.own.is_some()).count()
    }

    pub fn find(&self, key: GameKey) -> Option<MyGame> {
        self.game_at(self.0.rows.iter().position(|it| it.own.is_some_and(|it| it.0 == key))?)
    }

    /// Gives nothing for a row that is only a board or an exercise.
    fn game_at(&self, row: usize) -> Option<MyGame> {
        let found = self.0.rows.get(row)?;
        let ((key, side), facts) = (found.own?, self.facts(found)?);
        Some(MyGame {
            key,
            number: row + 1,
            side,
            date: found.imported.map_or(facts, |at| &self.0.imported[at].facts).date(),
            result: result_for(side, facts),
            games: self.clone(),
        })
    }

    fn facts(&self, row: &Row) -> Option<&Facts> {
        let saved = row.saved.map(|at| &self.0.saved[at].facts);
        saved.or(row.imported.map(|at| &self.0.imported[at].facts))
    }

    fn folders(&self) -> Result<&Folders, MyGamesError> {
        self.0.folders.as_ref().ok_or(MyGamesError::Changed)
    }

    fn imported_text(&self, at: usize) -> Result<Vec<u8>, MyGamesError> {
        let path = imported::path(self.folders()?);
        let text = self.0.imported[at].text(&path).map_err(|error| StoreError::Io(path, error))?;
        text.ok_or(MyGamesError::Changed)
    }

    /// The game of a row, unless that is an exercise.
    fn read(&self, row: usize) -> Result<Option<Game>, MyGamesError> {
        match self.0.rows[row] {
            Row { saved: Some(at), .. } => {
                let saved = SavedGames::new(self.folders()?).load(&self.0.saved[at].name)?;
                Ok(if let Snapshot::Game(it) = saved.snapshot { Some(it.game) } else { None })
            }
            Row { imported: Some(at), .. } => {
                let record = pgn::Reader::new(&self.imported_text(at)?[..]).flatten().next();
                let mut game = record.ok_or(MyGamesError::Changed)?.game;
                game.remove_tag(SIDE_TAG);
                Ok(Some(game))
            }
            _ => Ok(None),
        }
    }
}

fn result_for(side: Color, facts: &Facts) -> Option<GameResult> {
    let points = facts.points.map(|it| if side == Color::White { it } else { 2 - it })?;
    Some([GameResult::Lost, GameResult::Drawn, GameResult::Won][usize::from(points)])
}

impl MyGame {
    /// For a report.
    pub fn entry(&self) -> Result<Entry, MyGamesError> {
        Ok(Entry { number: self.number as u64, game: self.load()?, side: self.side })
    }

    /// With the person's review and edits, if there are any.
    pub fn load(&self) -> Result<Game, MyGamesError> {
        self.games.read(self.number - 1)?.ok_or(MyGamesError::Changed)
    }
}
