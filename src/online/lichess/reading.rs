//! What is read from Lichess at one go: games, studies, puzzles and opening statistics.

use std::{
    io::{self, Read, Write},
    path::Path,
};

use arbiter::{
    engine::Position,
    notation::{
        fen,
        puzzle::{HEADER, Puzzle},
        san,
    },
};
use serde::Deserialize;

use super::{Lichess, NAME, PGN, model::Text};
use crate::{
    collections::collection::database::{Tally, Tree},
    files::{
        atomic,
        input::{ReadError, fault},
        unnamed::Unnamed,
    },
    online::{
        error::{BadData, NetError, tidy},
        game::replay,
    },
    play::Id,
};

/// In bytes. It has about 300 MB.
const LARGEST_DOWNLOAD: u64 = 4 << 30;
const ZSTD_STARTS: [&[u8]; 2] = [&[0x28, 0xB5, 0x2F, 0xFD], &[0x50, 0x2A, 0x4D, 0x18]];
const MOST_BRANCHES: usize = 30;

/// Whose games an opening tree is made of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Book {
    Masters,
    Players,
}

impl Book {
    pub fn title(self) -> &'static str {
        match self {
            Book::Masters => "Lichess: masters",
            Book::Players => "Lichess: players",
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum DownloadError {
    #[error(transparent)]
    Net(#[from] NetError),
    #[error(transparent)]
    File(#[from] ReadError),
}

#[derive(Deserialize)]
pub(super) struct PuzzleAndGame {
    game: PuzzleGame,
    puzzle: PuzzleFacts,
}

#[derive(Deserialize)]
struct PuzzleGame {
    pgn: String,
}

#[derive(Deserialize)]
struct PuzzleFacts {
    id: Id,
    rating: Option<u16>,
    solution: Vec<String>,
    #[serde(default)]
    themes: Vec<Text>,
}

impl PuzzleAndGame {
    /// As a file of one puzzle.
    pub(super) fn csv(self) -> Result<String, BadData> {
        let PuzzleFacts { id, rating, solution, themes } = self.puzzle;
        let played = self.game.pgn.split_whitespace();
        let lead_in = played.clone().count().checked_sub(1).ok_or(BadData::PuzzleWithoutGame)?;
        let (game, moves) =
            replay(Position::start(), played.chain(solution.iter().map(|it| &**it)))?;
        let start = game
            .main_line()
            .take(lead_in)
            .last()
            .map_or(Position::start(), |id| *game[id].position());
        let mut puzzle = Puzzle::new(start, Some(moves[lead_in]), moves[lead_in + 1..].to_vec())
            .map_err(BadData::malformed)?;
        (puzzle.id, puzzle.rating) = (id.to_string(), rating);
        puzzle.themes = themes.into_iter().take(20).map(|it| it.0).collect();
        Ok(format!("{HEADER}\n{}\n", puzzle.row(80, "")))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Counts {
    white: u64,
    draws: u64,
    black: u64,
    average_rating: Option<u16>,
    #[serde(default)]
    uci: String,
    #[serde(default)]
    moves: Vec<Counts>,
}

impl Counts {
    pub(super) fn tree(&self, position: &Position) -> Result<Tree, BadData> {
        let branch = |it: &Counts| match san::parse(position, &tidy(&it.uci, 12)) {
            Ok(mv) => Ok((Some(mv), it.tally())),
            Err(_) => Err(BadData::BookMove(tidy(&it.uci, 12))),
        };
        let branches: Result<Vec<_>, _> =
            self.moves.iter().take(MOST_BRANCHES).map(branch).collect();
        Ok(Tree { all: self.tally(), ..Tree::new(position, branches?.into_iter()) })
    }

    fn tally(&self) -> Tally {
        Tally::of([self.white, self.draws, self.black], self.average_rating)
    }
}

impl Lichess {
    pub fn game(&self, id: &Id) -> Result<String, NetError> {
        let call = self.get("/game/export/{}").at(id).public();
        call.accept(PGN).text().map_err(|it| it.about("game"))
    }

    pub fn study(&self, id: &Id, chapter: Option<&Id>) -> Result<String, NetError> {
        let call = match chapter {
            Some(chapter) => self.get("/api/study/{}/{}.pgn").at(id).at(chapter),
            None => self.get("/api/study/{}.pgn").at(id),
        };
        let call = call.public().query("orientation", true);
        call.accept(PGN).text().map_err(|it| it.about("study, or it is private"))
    }

    /// As a CSV file. Without an id, it is today's.
    pub fn puzzle(&self, id: Option<&Id>) -> Result<String, NetError> {
        let call =
            self.network.lichess.get("/api/puzzle/{}").at(id.map_or("daily".into(), Id::to_string));
        let found: PuzzleAndGame = call.json().map_err(|it| it.about("puzzle"))?;
        found.csv().map_err(|why| NetError::Unusable(NAME, why))
    }

    pub fn tree(&self, book: Book, position: &Position) -> Result<Tree, NetError> {
        let call =
            self.network.explorer.get(if book == Book::Masters { "/masters" } else { "/lichess" });
        let call = call.token(Some(self.token.as_ref().ok_or(NetError::NoLogin)?));
        let counts: Counts =
            call.query("fen", fen::write(position)).query("moves", MOST_BRANCHES).json()?;
        counts.tree(position).map_err(|why| NetError::Unusable(NAME, why))
    }

    /// The file changes only once all has come. `progress` gets the bytes so far, and of the whole.
    pub fn download_puzzles(
        &self,
        path: &Path,
        is_stopped: impl Fn() -> bool,
        mut progress: impl FnMut(u64, Option<u64>),
    ) -> Result<(), DownloadError> {
        let unusable = |why| NetError::Unusable(NAME, why);
        let failed = |error: io::Error| fault(&path.to_string_lossy(), error);
        let call = self.network.database.get("/{}").at("lichess_db_puzzle.csv.zst").accept("*/*");
        let (mut body, length) = call.download().map_err(|it| it.about("file of puzzles"))?;
        // A place that cannot be written is refused before the wait.
        atomic::begin(path).and_then(|it| it.discard()).map_err(failed)?;
        let mut file = Unnamed::beside(path).map_err(failed)?;
        let (mut block, mut done) = (Vec::new(), 0);
        loop {
            block.clear();
            let read = body
                .by_ref()
                .take(64 << 10)
                .read_to_end(&mut block)
                .map_err(|_| NetError::Cut(NAME))?;
            if done == 0 && !ZSTD_STARTS.iter().any(|it| block.starts_with(it)) {
                return Err(unusable(BadData::NotPuzzles).into());
            }
            done += read as u64;
            if done.max(length.unwrap_or(0)) > LARGEST_DOWNLOAD {
                return Err(unusable(BadData::LongFile).into());
            }
            if is_stopped() {
                return Err(NetError::Stopped.into());
            }
            if read == 0 {
                return Ok(file.replace(path).map_err(failed)?);
            }
            file.0.write_all(&block).map_err(failed)?;
            progress(done, length);
        }
    }
}
