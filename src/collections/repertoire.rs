//! Reading a repertoire, and the games to hold it against.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use arbiter::{
    engine::{Color, Position},
    game::{Game, NodeId},
    notation::pgn::{self, Reader, Skimmer},
};

use super::{
    collection::{Query, database::Database},
    error::OpenError,
    in_file::GameInFile,
    source::Source,
};
use crate::{
    files::{decoding::LegacyEncoding, input::fault},
    training::repertoire::{Repertoire, compare::Gap},
};

/// Counting every variation.
const MOST_MOVES: usize = 200_000;

pub struct RepertoireFile {
    pub source: Source,
    pub repertoire: Arc<Repertoire>,
    /// Where each of its games is, unless it is no file.
    pub in_file: Vec<Option<GameInFile>>,
    /// Each with its line.
    pub faults: Vec<String>,
}

impl RepertoireFile {
    pub fn read(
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
        if repertoire.questions() == 0 {
            let fault = faults.first().map(|it| format!(" {it}")).unwrap_or_default();
            return Err(refused(format!("This file has no move for {}.{fault}", repertoire.sides)));
        }
        Ok(RepertoireFile { source, repertoire, in_file, faults })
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
