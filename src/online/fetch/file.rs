//! The file that games are added to, and the mark of how far it is known to be complete.
//!
//! The file alone says which games it has. The mark only saves asking for them again, and counts
//! while the file still starts with the games that it had when the mark was made.

use std::{
    collections::{BTreeSet, HashSet},
    fs::{self, File},
    io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom},
    path::{self, Path, PathBuf},
    time::Instant,
};

use arbiter::{game::Game, notation::pgn};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use encoding_rs::{Encoding, UTF_8};
use ring::digest::{Context, SHA256, digest};
use serde::{Deserialize, Serialize};

use super::{
    recoding::Addition,
    tally::{Month, Tally},
};
use crate::{
    files::{
        atomic,
        decoding::{Choice, LegacyEncoding},
        input::{Input, ReadError, fault},
        lock::lock_by,
        save::{Format, append},
        splice::Held,
    },
    online::error::{NetError, clause, tidy},
};

/// Chess.com's id of a game, which its PGN lacks.
pub const UUID_TAG: &str = "UUID";
const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

#[derive(Debug, thiserror::Error)]
pub enum FetchError {
    #[error(transparent)]
    Net(#[from] NetError),
    #[error(transparent)]
    File(#[from] ReadError),
    #[error("{0}: Games can be added only to a plain PGN file, and this is not one.")]
    NotPgn(String),
    #[error("{0}: Another Arbiter is adding games to this file.")]
    Busy(String),
}

#[derive(Serialize, Deserialize)]
struct Mark {
    /// In the site's own terms.
    since: u64,
    #[serde(default)]
    missing: BTreeSet<Month>,
    games: usize,
    digest: String,
}

pub struct GameFile<'a> {
    pub tally: Tally,
    /// Where the next fetch is to start. It is stored with the games that are written next.
    pub since: u64,
    /// The months before that which are still to be fetched.
    pub missing: BTreeSet<Month>,
    path: PathBuf,
    legacy: LegacyEncoding,
    encoding: &'static Encoding,
    /// Of each game, whatever can tell it: its site's id, and its content.
    known: HashSet<Key>,
    games: usize,
    digest: Context,
    unwritten: String,
    /// The place and bytes of a last game that has no end, as after a crash.
    cut_game: Option<(u64, Vec<u8>)>,
    mark: Option<PathBuf>,
    _lock: Option<File>,
    progress: &'a dyn Fn(&Tally),
}

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Id(String),
    Content(Vec<u8>),
}

fn encode(bytes: impl AsRef<[u8]>) -> String {
    URL_SAFE_NO_PAD.encode(bytes)
}

fn id_of(game: &Game) -> Option<&str> {
    let on_lichess = || game.tag("Site")?.split_once("lichess.org/").map(|it| it.1);
    game.tag(UUID_TAG).or(game.tag("GameId")).or_else(on_lichess)
}

fn content_of(game: &Game) -> Vec<u8> {
    let mut content = Context::new(&SHA256);
    for tag in ["White", "Black", "Date", "UTCTime", "EndTime"] {
        content
            .update(format!("{}\n", game.tag(tag).unwrap_or_default().to_lowercase()).as_bytes());
    }
    game.main_line().for_each(|id| content.update(&game[id].position().key().to_le_bytes()));
    content.finish().as_ref().to_vec()
}

impl<'a> GameFile<'a> {
    /// `subject` says whose games these are, and from where.
    pub fn open(
        path: &Path,
        legacy: LegacyEncoding,
        subject: &str,
        cache: Option<&Path>,
        progress: &'a dyn Fn(&Tally),
    ) -> Result<GameFile<'a>, FetchError> {
        let name = path.to_string_lossy();
        let whole = path::absolute(path).map_err(|error| fault(&name, error))?;
        if !whole.parent().is_some_and(Path::is_dir) {
            return Err(fault(&name, io::Error::from(ErrorKind::NotFound)).into());
        }
        // The cache is safe to delete, and to be without.
        let folder = cache.map(|it| it.join("fetched")).filter(|it| fs::create_dir_all(it).is_ok());
        let in_cache = |about: &str| {
            let digest = digest(&SHA256, format!("{about} {}", whole.display()).as_bytes());
            Some(folder.as_ref()?.join(encode(digest)))
        };
        let lock = in_cache("lock").and_then(|it| File::create(it).ok());
        if lock.as_ref().is_some_and(|it| !lock_by(it, Instant::now())) {
            return Err(FetchError::Busy(name.into_owned()));
        }
        let mut file = GameFile {
            tally: Tally::default(),
            since: 0,
            missing: BTreeSet::new(),
            path: path.to_owned(),
            legacy,
            encoding: UTF_8,
            known: HashSet::new(),
            games: 0,
            digest: Context::new(&SHA256),
            unwritten: String::new(),
            cut_game: None,
            mark: in_cache(subject),
            _lock: lock,
            progress,
        };
        if fs::metadata(path).is_ok_and(|it| !it.is_file() || it.len() > 0) {
            file.read()?;
        }
        file.tally.held = file.games;
        Ok(file)
    }

    fn read(&mut self) -> Result<(), FetchError> {
        let name = self.path.to_string_lossy().into_owned();
        if !self.path.is_file() {
            return Err(FetchError::NotPgn(name));
        }
        let input = Input::open(&self.path)?;
        let head = input.head();
        let head = head.as_bytes().trim_ascii();
        if !input.is_verbatim()
            || !(head.is_empty() || head.starts_with(b"[") || pgn::looks_like(head))
        {
            return Err(FetchError::NotPgn(name));
        }
        let mark = self
            .mark
            .as_ref()
            .and_then(|it| serde_json::from_slice::<Mark>(&fs::read(it).ok()?).ok());
        let (skipped, (text, choice)) = (input.bom_length(), input.games(self.legacy));
        let (mut games, mut cut_at) = (pgn::Skimmer::new(text), None);
        while games.next_game().map_err(|error| fault(&name, error))?.is_some() {
            let (summary, text) = games.current();
            let text = text.trim_ascii_end();
            let has_end = RESULTS.iter().any(|it| text.ends_with(it.as_bytes()));
            cut_at = (!has_end).then_some(summary.offset);
            // A game that was saved while it went on is still to be fetched.
            let record = pgn::Reader::new(text)
                .flatten()
                .next()
                .filter(|it| has_end && it.game.result().is_some());
            if let Some(record) = record {
                self.remember(&record.game);
            }
            if let Some(mark) = mark
                .as_ref()
                .filter(|it| it.games == self.games && it.digest == self.digest_so_far())
            {
                (self.since, self.missing) = (mark.since, mark.missing.clone());
            }
        }
        self.encoding = choice.encoding();
        // If its place cannot be found, it stays, and the whole game is added after it.
        self.cut_game = cut_at.and_then(|offset| self.tail(skipped, offset, &choice).ok());
        Ok(())
    }

    /// The place in the file of an offset in its text, and the bytes from there on.
    fn tail(&self, skipped: u64, offset: u64, choice: &Choice) -> io::Result<(u64, Vec<u8>)> {
        let (mut file, mut bytes) = (BufReader::new(File::open(&self.path)?), Vec::new());
        file.seek(SeekFrom::Start(skipped))?;
        let offset = skipped + choice.offset_in_file(&mut file, offset)?;
        file.seek(SeekFrom::Start(offset))?;
        file.read_to_end(&mut bytes)?;
        Ok((offset, bytes))
    }

    fn digest_so_far(&self) -> String {
        encode(self.digest.clone().finish())
    }

    fn remember(&mut self, game: &Game) {
        let content = content_of(game);
        self.games += 1;
        self.digest.update(&content);
        self.known.insert(id_of(game).map_or(Key::Content(content), |id| Key::Id(id.to_owned())));
    }

    /// Takes the text of one game, unless the file has it.
    pub fn offer(&mut self, text: &str) {
        let text = text.trim();
        let mut records = pgn::Reader::new(text.as_bytes()).flatten();
        let has_end = RESULTS.iter().any(|it| text.ends_with(it));
        match (records.next(), records.next()) {
            (Some(pgn::Record { fault: Some(fault), game, .. }), _) => {
                let place = ["Link", "Site"].iter().find_map(|it| game.tag(it)).unwrap_or("A game");
                self.tally.skip(format!("{}: {}.", tidy(place, 80), clause(fault)));
            }
            (Some(record), None) if has_end && record.game.result().is_none() => {}
            (Some(record), None) if has_end => {
                let id = id_of(&record.game).map(|id| Key::Id(id.to_owned()));
                if id
                    .into_iter()
                    .chain([Key::Content(content_of(&record.game))])
                    .any(|it| self.known.contains(&it))
                {
                    self.tally.known += 1;
                } else {
                    self.remember(&record.game);
                    self.unwritten += &format!("{text}\n\n");
                    self.tally.added += 1;
                }
            }
            _ => self.tally.skip("What came for a game is not one game in PGN.".to_owned()),
        }
    }

    /// The games first, and then the mark that says so.
    pub fn write(&mut self) -> Result<(), FetchError> {
        if !self.unwritten.is_empty() {
            self.append().map_err(|error| fault(&self.path.to_string_lossy(), error))?;
            self.unwritten.clear();
        }
        let mark = Mark {
            since: self.since,
            missing: self.missing.clone(),
            games: self.games,
            digest: self.digest_so_far(),
        };
        if let Some((path, bytes)) = self.mark.as_ref().zip(serde_json::to_vec(&mark).ok()) {
            atomic::write(path, bytes).ok();
        }
        (self.progress)(&self.tally);
        Ok(())
    }

    fn append(&mut self) -> io::Result<()> {
        let Some(length) = fs::metadata(&self.path).ok().map(|it| it.len()).filter(|&it| it > 0)
        else {
            return atomic::write(&self.path, &self.unwritten);
        };
        let addition = Addition::new(&self.unwritten, self.encoding);
        let cut_game =
            self.cut_game.take().filter(|(_, cut)| addition.starts_with(cut.trim_ascii()));
        let cut_at = cut_game.map(|(offset, _)| offset);
        let bytes =
            addition.after(File::open(&self.path)?.take(cut_at.unwrap_or(length)), self.legacy)?;
        match cut_at {
            Some(offset) => Held::open(&self.path)?.splice(offset..length, &bytes),
            None => append(&self.path, Format::Pgn, &bytes),
        }
    }

    /// A player with no games still gets a file.
    pub fn finish(&mut self, is_whole: bool) -> Result<(), FetchError> {
        let written = self.write();
        if written.is_err() {
            self.tally.added -=
                pgn::Reader::new(self.unwritten.as_bytes()).count().min(self.tally.added);
        } else if is_whole && !self.path.exists() {
            atomic::write(&self.path, "")
                .map_err(|error| fault(&self.path.to_string_lossy(), error))?;
        }
        written
    }
}
