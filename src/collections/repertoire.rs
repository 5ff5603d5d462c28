//! Reading and changing a repertoire's file, and the games to hold it against.

use std::{
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use arbiter::{
    engine::{Color, Position},
    game::{Game, NodeId},
    notation::pgn::{self, Reader, Skimmer},
};

use super::{
    collection::{Query, database::Database},
    error::OpenError,
    in_file::{GameInFile, InFileError},
    source::Source,
};
use crate::{
    files::{
        decoding::LegacyEncoding,
        input::fault,
        save::{Format, append},
        stored::StoreError,
    },
    training::repertoire::{Edit, Repertoire, compare::Gap},
};

/// Counting every variation.
const MOST_MOVES: usize = 200_000;

#[derive(Debug, thiserror::Error)]
pub enum EditError {
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error(transparent)]
    InFile(#[from] InFileError),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("{0} is not a file. Save it as one first.")]
    NoFile(String),
    #[error("{0} is left as it is, since a change would lose {1}")]
    Unread(String, String),
}

pub struct RepertoireFile {
    pub source: Source,
    pub repertoire: Arc<Repertoire>,
    /// Where each of its games is, unless it is no file.
    pub in_file: Vec<Option<GameInFile>>,
    /// Each with its line.
    pub faults: Vec<String>,
}

impl RepertoireFile {
    /// One that has a move to learn.
    pub fn read(
        source: Source,
        encoding: LegacyEncoding,
        side: Option<Color>,
        stop: Arc<AtomicBool>,
    ) -> Result<RepertoireFile, OpenError> {
        let file = RepertoireFile::read_even_if_empty(source, encoding, side, stop)?;
        if file.repertoire.questions() > 0 {
            return Ok(file);
        }
        let fault = file.faults.first().map(|it| format!(" {it}")).unwrap_or_default();
        let why = format!("This file has no move for {}.{fault}", file.repertoire.sides);
        Err(OpenError::Unreadable(file.source.name().into_owned(), why))
    }

    pub fn read_even_if_empty(
        source: Source,
        encoding: LegacyEncoding,
        side: Option<Color>,
        stop: Arc<AtomicBool>,
    ) -> Result<RepertoireFile, OpenError> {
        let input = source.input_without_waiting()?.bounded(stop, u64::MAX);
        let name = source.name().into_owned();
        let refused = |why: String| OpenError::Unreadable(name.clone(), why);
        if !pgn::looks_like(input.head().as_bytes()) {
            return Err(refused("A repertoire is a PGN, and this file is none.".to_owned()));
        }
        let (text, choice) = input.games(encoding);
        let mut skimmer = Skimmer::new(text);
        let (mut games, mut in_file, mut faults, mut moves) =
            (Vec::new(), Vec::new(), Vec::new(), 0);
        while skimmer.next_game().map_err(|error| fault(&name, error))?.is_some() {
            let ((summary, text), row) = (skimmer.current(), games.len());
            let record = Reader::starting_at(text, row as u64 + 1, summary.line).flatten().next();
            let record =
                record.ok_or_else(|| refused(format!("Game {} is too large to read.", row + 1)))?;
            moves += count_nodes(&record.game);
            if moves > MOST_MOVES {
                return Err(refused(format!(
                    "A repertoire takes up to {MOST_MOVES} moves, and this file has more."
                )));
            }
            faults.extend(
                record
                    .fault
                    .as_ref()
                    .map(|it| format!("{name}:{}: game {}: {it}", it.line(), row + 1)),
            );
            in_file.push(if let Source::File(path) = &source {
                Some(GameInFile::new(path, row, text, &record))
            } else {
                None
            });
            games.push(record.game);
        }
        faults.extend(choice.warning());
        let repertoire = Arc::new(Repertoire::new(games, side));
        Ok(RepertoireFile { source, repertoire, in_file, faults })
    }

    pub fn path(&self) -> Option<&Path> {
        if let Source::File(path) = &self.source { Some(path) } else { None }
    }

    /// Its games' places, if each can be written again with nothing lost.
    pub fn places(&self) -> Result<Vec<&GameInFile>, EditError> {
        let name = || self.source.name().into_owned();
        let places: Option<Vec<_>> = self.in_file.iter().map(Option::as_ref).collect();
        let places = places.ok_or_else(|| EditError::NoFile(name()))?;
        match places.iter().find_map(|it| it.unread.clone()) {
            Some(unread) => Err(EditError::Unread(name(), unread)),
            None => Ok(places),
        }
    }

    /// Writes the games that the edits change, and leaves every other byte as it is.
    pub fn write(&self, edits: &[Edit], encoding: LegacyEncoding) -> Result<(), EditError> {
        let (places, edited, name) =
            (self.places()?, self.repertoire.edited(edits), self.source.name());
        let path = self.path().ok_or_else(|| EditError::NoFile(name.to_string()))?;
        for index in edited.changed {
            let game = &edited.repertoire.games[index];
            match places.get(index) {
                Some(place) => _ = place.replace(game, encoding, |_| Ok(()))?,
                None => append(path, Format::Pgn, pgn::write(game).as_bytes())
                    .map_err(|error| OpenError::from(fault(&name, error)))?,
            }
        }
        Ok(())
    }

    /// The commonest replies, among the games that match, to which it has no answer.
    pub fn gaps(
        &self,
        games: &Database,
        query: &Query,
        most: usize,
        stop: &AtomicBool,
    ) -> Result<Vec<Gap>, OpenError> {
        let chosen = [games.choose_as(query, Color::White)?, games.choose_as(query, Color::Black)?];
        let played = |position: &Position| match stop.load(Relaxed) {
            true => Ok(Vec::new()),
            false => Ok(games
                .tree(position, &chosen[!position.turn() as usize])?
                .branches
                .iter()
                .map(|it| (it.mv, it.tally.games))
                .collect()),
        };
        self.repertoire.gaps(played, most)
    }
}

fn count_nodes(game: &Game) -> usize {
    let (mut count, mut pending) = (0, vec![NodeId::START]);
    while let Some(node) = pending.pop() {
        count += 1;
        pending.extend(game[node].children());
    }
    count
}
