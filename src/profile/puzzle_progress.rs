//! `puzzles.json`: the solver's rating, and the puzzles that are to come back.

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use arbiter::notation::{
    fen,
    puzzle::{Puzzle, PuzzleError},
    uci,
};
use serde::{Deserialize, Serialize};

use super::folders::Folders;
use crate::{
    files::{atomic, input::describe},
    library::puzzles::News,
    training::puzzle::{Failure, Progress, Verdict},
};

const NAME: &str = "puzzles.json";
const FORMAT: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u64,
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
    rating: Option<u16>,
    themes: Vec<String>,
    due: u32,
    passes: usize,
}

/// Adds a result to what is stored now, so that nothing another running copy wrote is lost.
pub fn update(folders: &Folders, result: Option<(&Puzzle, Verdict)>) -> News {
    let path = folders.data.join(NAME);
    let mut warning = None;
    let mut change = || {
        // Where locks do not work, the write is still whole.
        let _lock = result.and_then(|_| lock(&folders.data).ok());
        let mut progress = load(&path, &mut warning)?;
        if let Some((puzzle, verdict)) = result {
            progress.record(puzzle, verdict);
            atomic::write(&path, serde_json::to_vec(&stored(&progress))?)?;
        }
        io::Result::Ok(progress)
    };
    match change() {
        Ok(progress) => News::Progress(Some(progress), warning),
        Err(error) => {
            let why =
                format!("Puzzle results are not saved. {}: {}", path.display(), describe(&error));
            News::Progress(None, Some(why))
        }
    }
}

fn lock(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = File::create(folder.join("puzzles.lock"))?;
    file.lock()?;
    Ok(file)
}

fn load(path: &Path, warning: &mut Option<String>) -> io::Result<Progress> {
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Progress::default()),
        bytes => bytes?,
    };
    let json = serde_json::from_slice::<serde_json::Value>(&bytes);
    if let Some(format) = json.ok().and_then(|it| it["format"].as_u64()).filter(|&it| it > FORMAT) {
        let why = format!("A later Arbiter wrote it, in format {format}, so it is left as it is");
        return Err(io::Error::other(why));
    }
    read(&bytes).or_else(|why| {
        let place = set_aside(path)?;
        let (why, place) = (why.trim_end_matches('.'), place.display());
        *warning =
            Some(format!("Your puzzle results are damaged: {why}. They are set aside as {place}"));
        Ok(Progress::default())
    })
}

fn read(bytes: &[u8]) -> Result<Progress, String> {
    let Stored { rating, rated, solved, failures, seen, .. } =
        serde_json::from_slice(bytes).map_err(|error| error.to_string())?;
    let failure = |it: StoredFailure| {
        let mut puzzle = Puzzle::from_text(&it.fen, &it.moves, it.opponent_first)?;
        it.also.iter().try_for_each(|word| puzzle.accept(word))?;
        (puzzle.id, puzzle.rating, puzzle.themes) = (it.id, it.rating, it.themes);
        Ok(Failure { puzzle, due: it.due, passes: it.passes })
    };
    let failures: Result<_, PuzzleError> = failures.into_iter().map(failure).collect();
    Ok(Progress { rating, rated, solved, seen, failures: failures.map_err(|it| it.to_string())? })
}

fn stored(progress: &Progress) -> Stored {
    let failure = |Failure { puzzle, due, passes }: Failure| StoredFailure {
        fen: fen::write(puzzle.start()),
        moves: puzzle.moves_text(),
        opponent_first: puzzle.lead_in().is_some(),
        also: puzzle.alternatives().iter().map(|&mv| uci::write(mv)).collect(),
        id: puzzle.id,
        rating: puzzle.rating,
        themes: puzzle.themes,
        due,
        passes,
    };
    let Progress { rating, rated, solved, seen, failures } = progress.clone();
    let failures = failures.into_iter().map(failure).collect();
    Stored { format: FORMAT, rating, rated, solved, failures, seen }
}

fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let folder = path.with_file_name("damaged");
    fs::create_dir_all(&folder)?;
    let mut place = folder.join(NAME);
    while place.exists() {
        place.as_mut_os_string().push("~");
    }
    fs::rename(path, &place)?;
    Ok(place)
}
