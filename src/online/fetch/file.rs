//! The file that games are added to, and the mark of how far it is known to be complete.
//!
//! The file alone says which games it has. The mark only saves asking for them again, and counts
//! while the file still starts with the games that it had when the mark was made.

use std::{
    collections::HashSet,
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
    download::{FetchError, Mark, Offered, Store},
    recoding::Addition,
};
use crate::{
    files::{
        atomic,
        decoding::{Choice, LegacyEncoding},
        input::{Input, fault},
        lock::lock_by,
        save::{Format, append},
        splice::Held,
    },
    game_text::ends_with_result,
};

/// Chess.com's id of a game, which its PGN lacks.
pub const UUID_TAG: &str = "UUID";

#[derive(Serialize, Deserialize)]
struct Note {
    #[serde(flatten)]
    mark: Mark,
    games: usize,
    digest: String,
}

pub struct GameFile {
    /// As the last fetch left it.
    pub mark: Mark,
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
    /// How many games it had, and how many are written now.
    counts: (usize, usize),
    note: Option<PathBuf>,
    _lock: Option<File>,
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

impl GameFile {
    /// `subject` says whose games these are, and from where. A fetch of only some has none, and
    /// neither reads nor leaves a mark.
    pub fn open(
        path: &Path,
        legacy: LegacyEncoding,
        subject: Option<&str>,
        cache: Option<&Path>,
    ) -> Result<GameFile, FetchError> {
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
            mark: Mark::default(),
            path: path.to_owned(),
            legacy,
            encoding: UTF_8,
            known: HashSet::new(),
            games: 0,
            digest: Context::new(&SHA256),
            unwritten: String::new(),
            cut_game: None,
            counts: (0, 0),
            note: subject.and_then(in_cache),
            _lock: lock,
        };
        if fs::metadata(path).is_ok_and(|it| !it.is_file() || it.len() > 0) {
            file.read()?;
        }
        file.counts = (file.games, file.games);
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
        let note = self
            .note
            .as_ref()
            .and_then(|it| serde_json::from_slice::<Note>(&fs::read(it).ok()?).ok());
        let (skipped, (text, choice)) = (input.bom_length(), input.games(self.legacy));
        let (mut games, mut cut_at) = (pgn::Skimmer::new(text), None);
        while games.next_game().map_err(|error| fault(&name, error))?.is_some() {
            let (summary, text) = games.current();
            let text = text.trim_ascii_end();
            let has_end = ends_with_result(text);
            cut_at = (!has_end).then_some(summary.offset);
            // A game that was saved while it went on is still to be fetched.
            let record = pgn::Reader::new(text)
                .flatten()
                .next()
                .filter(|it| has_end && it.game.result().is_some());
            if let Some(record) = record {
                self.remember(&record.game);
            }
            if let Some(note) = note
                .as_ref()
                .filter(|it| it.games == self.games && it.digest == self.digest_so_far())
            {
                self.mark = note.mark.clone();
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
}

impl Store for GameFile {
    fn offer(&mut self, text: &str, game: &Game) -> Offered {
        let id = id_of(game).map(|id| Key::Id(id.to_owned()));
        if id.into_iter().chain([Key::Content(content_of(game))]).any(|it| self.known.contains(&it))
        {
            return Offered::Known;
        }
        self.remember(game);
        self.unwritten += &format!("{text}\n\n");
        Offered::New
    }

    fn write(&mut self, mark: &Mark) -> Result<(), FetchError> {
        if !self.unwritten.is_empty() {
            self.append().map_err(|error| fault(&self.path.to_string_lossy(), error))?;
            self.unwritten.clear();
            self.counts.1 = self.games;
        }
        let note = Note { mark: mark.clone(), games: self.games, digest: self.digest_so_far() };
        if let Some((path, bytes)) = self.note.as_ref().zip(serde_json::to_vec(&note).ok()) {
            atomic::write(path, bytes).ok();
        }
        Ok(())
    }

    /// A player with no games still gets a file.
    fn finish(&mut self, mark: &Mark, is_whole: bool) -> Result<(), FetchError> {
        self.write(mark)?;
        if is_whole && !self.path.exists() {
            atomic::write(&self.path, "")
                .map_err(|error| fault(&self.path.to_string_lossy(), error))?;
        }
        Ok(())
    }

    fn counts(&self) -> (usize, usize) {
        (self.counts.1 - self.counts.0, self.counts.1)
    }
}
