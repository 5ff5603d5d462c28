//! What the list of My games needs of each row: where it is kept, and its text.

use std::path::PathBuf;

use arbiter::{
    engine::Color,
    game::Game,
    notation::{pgn, text::decode},
};

use super::{
    MyGames, MyGamesError,
    imported::{self, SIDE_TAG},
    rows::Row,
    saved::notes_name,
};
use crate::{collections::in_file::GameInFile, profile::saved_games::Origin};

pub enum Stored {
    /// By the name of its file.
    Saved(PathBuf),
    /// With the file that a review or an edit of it is to be saved in.
    Imported(Box<Game>, Origin),
}

impl MyGames {
    /// The person's side, if the row is a game of theirs.
    pub fn side_at(&self, row: usize) -> Option<Color> {
        Some(self.0.rows.get(row)?.own?.1)
    }

    /// It reads a game that was imported.
    pub fn stored(&self, row: usize) -> Result<Stored, MyGamesError> {
        match self.0.rows.get(row) {
            Some(&Row { saved: Some(at), .. }) => Ok(Stored::Saved(self.0.saved[at].name.clone())),
            Some(&Row { own: Some((key, _)), .. }) => {
                let game = self.read(row)?.ok_or(MyGamesError::Changed)?;
                Ok(Stored::Imported(Box::new(game), Origin::unwritten(notes_name(key))))
            }
            _ => Err(MyGamesError::Changed),
        }
    }

    /// A row as PGN, unless it is an exercise.
    pub fn text(&self, row: usize) -> Result<Option<String>, MyGamesError> {
        let Row { saved: None, imported: Some(at), .. } = self.0.rows[row] else {
            return Ok(self.read(row)?.map(|it| pgn::write(&it).trim_end().to_owned()));
        };
        let (bytes, own_tag) = (self.imported_text(at)?, format!("[{SIDE_TAG} "));
        let text = decode(bytes.trim_ascii());
        Ok(Some(text.split_inclusive('\n').filter(|it| !it.starts_with(&own_tag)).collect()))
    }

    /// The place of a game in the file of those that were imported, if it is one of them.
    pub fn in_file(&self, row: usize) -> Result<Option<GameInFile>, MyGamesError> {
        let Some(at) = self.0.rows[row].imported else { return Ok(None) };
        let (text, path) = (self.imported_text(at)?, imported::path(self.folders()?));
        let record = pgn::Reader::new(&text[..]).flatten().next().ok_or(MyGamesError::Changed)?;
        Ok(Some(GameInFile::new(&path, at, &text, &record)))
    }

    /// Where a row of an earlier listing is now.
    pub fn row_of(&self, earlier: &MyGames, row: usize) -> Option<usize> {
        let wanted = earlier.0.rows.get(row)?;
        let is_same = |it: &Row| match (wanted.own, wanted.saved.zip(it.saved)) {
            (Some((key, _)), _) => it.own.is_some_and(|it| it.0 == key),
            (None, Some((then, now))) => earlier.0.saved[then].name == self.0.saved[now].name,
            (None, None) => false,
        };
        self.0.rows.iter().position(is_same)
    }
}
