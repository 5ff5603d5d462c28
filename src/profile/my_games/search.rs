//! Searching My games by their tags, and by their moves.

use std::sync::{Arc, atomic::AtomicBool};

use arbiter::{engine::Color, notation::text::decode};

use super::{MY_GAMES, MyGame, MyGames, imported, result_for, rows::Row, saved::SavedKind};
use crate::{
    coach::report::GameResult,
    collections::{
        collection::{
            Field, Filter, Index, Query,
            database::{Database, Progress, again_if_damaged},
        },
        error::OpenError,
        source::Source,
    },
    files::decoding::LegacyEncoding,
    profile::saved_games::SavedGames,
};

impl MyGames {
    /// The columns of every row.
    pub fn index(&self) -> &Index {
        self.0.index.get_or_init(|| {
            Index::of_rows(self.0.rows.iter().map(|row| {
                let mut columns = self.facts(row).map(|it| it.columns()).unwrap_or_default();
                columns[Field::Me.slot()] = self.part_in(row);
                columns
            }))
        })
    }

    /// What the `Me` column says, and `me:` searches.
    fn part_in(&self, row: &Row) -> &'static str {
        let Some((side, facts)) = row.own.map(|it| it.1).zip(self.facts(row)) else {
            let kind = row.saved.map(|at| self.0.saved[at].kind);
            return if kind == Some(SavedKind::Exercise) { "exercise" } else { "board" };
        };
        match (result_for(side, facts), side) {
            (Some(GameResult::Won), Color::White) => "won as White",
            (Some(GameResult::Won), Color::Black) => "won as Black",
            (Some(GameResult::Drawn), Color::White) => "drew as White",
            (Some(GameResult::Drawn), Color::Black) => "drew as Black",
            (Some(GameResult::Lost), Color::White) => "lost as White",
            (Some(GameResult::Lost), Color::Black) => "lost as Black",
            (None, Color::White) => "playing White",
            (None, Color::Black) => "playing Black",
        }
    }

    /// The person's own games that a filter lets through, the newest first.
    pub fn matching(&self, query: &Query) -> Result<Vec<MyGame>, OpenError> {
        if query.is_empty() {
            return Ok(self.iter().collect());
        }
        let by_moves = || self.open_database(&Arc::default(), &|_| {})?.by_moves(query, None);
        let by_moves = (!query.materials.is_empty()).then(|| again_if_damaged(by_moves));
        let mut rows = Filter::new(query.clone(), by_moves.transpose()?).rows(self.index());
        rows.sort_unstable();
        Ok(rows.into_iter().filter_map(|row| self.game_at(row as usize)).collect())
    }

    /// The positions of the person's own games, by their rows in the list. The imported games are
    /// many and seldom change, so they keep their file's own index.
    pub fn open_database(
        &self,
        stop: &Arc<AtomicBool>,
        progress: Progress,
    ) -> Result<Database, OpenError> {
        let sides = self.0.rows.iter().map(|it| Some(it.own?.1)).collect();
        let Some(folders) = &self.0.folders else {
            return Ok(Database::joined(Vec::new(), self.index().clone(), sides));
        };
        let changed = || OpenError::Changed(MY_GAMES.to_owned());
        let (mut imported_rows, mut saved_rows) = (vec![None; self.0.imported.len()], Vec::new());
        let (files, mut text) = (SavedGames::new(folders), String::new());
        for (number, row) in self.0.rows.iter().enumerate().filter(|(_, it)| it.own.is_some()) {
            if let Some(at) = row.saved {
                let bytes = files.file(&self.0.saved[at].name).bytes().ok().flatten();
                text.extend([&decode(&bytes.ok_or_else(changed)?), "\n\n"]);
                saved_rows.push(Some(number));
            } else if let Some(at) = row.imported {
                imported_rows[at] = Some(number);
            }
        }
        let open = |source| {
            Database::open(&source, LegacyEncoding::Guess, Some(&folders.cache), stop, progress)
        };
        let mut parts = Vec::new();
        if let Some(last) = imported_rows.iter().rposition(Option::is_some) {
            parts.push((open(Source::File(imported::path(folders)))?, imported_rows));
            // Games that were added meanwhile come after it, but a deletion would shift the rows.
            self.imported_text(last).map_err(|_| changed())?;
        }
        if !saved_rows.is_empty() {
            parts.push((open(Source::Made(MY_GAMES, text.into()))?, saved_rows));
        }
        Ok(Database::joined(parts, self.index().clone(), sides))
    }
}
