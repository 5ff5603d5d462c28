//! `puzzles.json`: the solver's rating, and the puzzles that are to come back.

use arbiter::notation::{
    fen,
    puzzle::{Puzzle, PuzzleError},
    uci,
};
use serde::{Deserialize, Serialize};

use super::folders::Folders;
use crate::{
    files::stored::{StoreError, StoredFile, Unreadable, from_json, versioned},
    training::puzzle::{Failure, FirstTry, PuzzleProgress},
};

#[derive(Serialize, Deserialize)]
struct Stored {
    rating: u16,
    rated: u32,
    solved: u32,
    failures: Vec<StoredFailure>,
    seen: Vec<u32>,
}

/// The whole puzzle, since its file may be gone when it is due.
#[derive(Serialize, Deserialize)]
struct StoredFailure {
    id: String,
    fen: String,
    moves: String,
    opponent_first: bool,
    also: Vec<String>,
    /// Other whole solutions, written like `moves`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    variations: Vec<String>,
    rating: Option<u16>,
    themes: Vec<String>,
    due: u32,
    passes: usize,
}

pub fn load(folders: &Folders) -> Result<PuzzleProgress, StoreError> {
    Ok(file(folders).read(decode)?.unwrap_or_default())
}

/// Adds a result to what is stored.
pub fn record(
    folders: &Folders,
    puzzle: &Puzzle,
    first_try: FirstTry,
) -> Result<Option<StoreError>, StoreError> {
    file(folders).update(decode, |mut progress| {
        progress.record(puzzle, first_try);
        serde_json::to_vec(&versioned(stored(progress)))
    })
}

fn file(folders: &Folders) -> StoredFile {
    StoredFile::new(&folders.data, "puzzles.json", "puzzles.lock")
}

fn decode(bytes: &[u8]) -> Result<PuzzleProgress, Unreadable> {
    let Stored { rating, rated, solved, failures, seen } = from_json(bytes)?;
    let failure = |it: StoredFailure| {
        let mut puzzle = Puzzle::from_text(&it.fen, &it.moves, it.opponent_first)?;
        it.also.iter().try_for_each(|word| puzzle.accept(word))?;
        for moves in &it.variations {
            puzzle
                .variations
                .push(Puzzle::from_text(&it.fen, moves, it.opponent_first)?.solution().to_vec());
        }
        (puzzle.id, puzzle.rating, puzzle.themes) = (it.id, it.rating, it.themes);
        Ok(Failure { puzzle, due: it.due, passes: it.passes })
    };
    let failures: Result<_, PuzzleError> = failures.into_iter().map(failure).collect();
    let failures = failures.map_err(|error| Unreadable::Damaged(error.into()))?;
    Ok(PuzzleProgress { rating, rated, solved, seen, failures })
}

fn stored(progress: PuzzleProgress) -> Stored {
    let failure = |Failure { puzzle, due, passes }: Failure| StoredFailure {
        fen: fen::write(puzzle.start()),
        moves: puzzle.moves_text(),
        opponent_first: puzzle.lead_in().is_some(),
        also: puzzle.alternatives().iter().map(|&mv| uci::write(mv)).collect(),
        variations: Vec::from_iter(puzzle.variations.iter().map(|line| {
            Vec::from_iter(puzzle.lead_in().iter().chain(line).map(|&mv| uci::write(mv))).join(" ")
        })),
        id: puzzle.id,
        rating: puzzle.rating,
        themes: puzzle.themes,
        due,
        passes,
    };
    let PuzzleProgress { rating, rated, solved, seen, failures } = progress;
    let failures = failures.into_iter().map(failure).collect();
    Stored { rating, rated, solved, failures, seen }
}
