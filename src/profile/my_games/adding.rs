//! Adding games to `my-games.pgn`, none of them twice.
//!
//! The file is replaced whole, under a lock, so no crash and no other copy of the program can leave
//! half a game in it.

use std::{
    fs::{self, File},
    io,
    path::Path,
};

use arbiter::{
    engine::Color,
    notation::{
        pgn::{self, Summary},
        text::decode,
    },
};

use super::{
    identity::{Identity, Known},
    imported::{self, Imported, SIDE_TAG},
    rows, saved,
};
use crate::{
    files::{splice::Held, stamp::Stamp, stored::StoreError},
    game_text::ends_with_result,
    profile::folders::Folders,
};

/// A game as it is to be stored.
pub(super) struct NewGame {
    identity: Identity,
    text: String,
}

impl NewGame {
    /// For a sound game that was skimmed with its moves. Its text stays as it is, if it is tidy.
    pub fn new((game, text): (&Summary, &[u8]), side: Color) -> NewGame {
        let as_written = with_side(&decode(text.trim_ascii()).replace("\r\n", "\n"), side);
        let text = as_written.unwrap_or_else(|| {
            let record = pgn::Reader::new(text).flatten().next();
            let mut game = record.map(|it| it.game).unwrap_or_default();
            game.set_tag(SIDE_TAG, side.name());
            pgn::write(&game).trim_end().to_owned()
        });
        NewGame { identity: Identity::of(game), text }
    }
}

/// As the last of its tags. Gives nothing for a game that might run into its neighbours.
fn with_side(text: &str, side: Color) -> Option<String> {
    let (tags, moves) = text.split_once("\n\n")?;
    let is_tag = |line: &str| line.starts_with('[') && line.ends_with("\"]");
    let is_tidy = tags.lines().all(is_tag)
        && moves.starts_with(|c: char| c == '{' || c.is_ascii_digit())
        && ends_with_result(moves.as_bytes())
        && !moves.contains(';')
        && !text.contains(SIDE_TAG);
    is_tidy.then(|| format!("{tags}\n[{SIDE_TAG} \"{}\"]\n\n{moves}", side.name()))
}

pub(super) struct Adding {
    folders: Folders,
    saved: Vec<saved::SavedFile>,
    own_name: String,
    imported: Imported,
    known: Known,
    unwritten: Vec<NewGame>,
    /// How many games it has written.
    pub added: usize,
}

impl Adding {
    pub fn open(folders: &Folders, own_name: &str) -> Result<Adding, StoreError> {
        let mut adding = Adding {
            folders: folders.clone(),
            saved: saved::list(folders, &mut Vec::new()),
            own_name: own_name.to_owned(),
            imported: Imported::default(),
            known: Known::default(),
            unwritten: Vec::new(),
            added: 0,
        };
        adding.reload().map_err(|error| StoreError::Io(imported::path(folders), error))?;
        Ok(adding)
    }

    fn reload(&mut self) -> io::Result<()> {
        (self.imported, self.known) = (Imported::load(&self.folders)?, Known::default());
        // A site may have the end of a game that was left unfinished here.
        let is_whole =
            |it: &&saved::SavedFile| it.facts.points.is_some() && it.side(&self.own_name).is_some();
        let played_here = self.saved.iter().filter(is_whole).map(|it| &it.facts);
        let imported = self.imported.games.iter().filter(|it| it.side().is_some());
        played_here.chain(imported.map(|it| &it.facts)).for_each(|it| self.known.add(it.identity));
        for game in std::mem::take(&mut self.unwritten) {
            self.offer(game);
        }
        Ok(())
    }

    /// Takes a game unless it is there already, and says whether it did.
    pub fn offer(&mut self, game: NewGame) -> bool {
        let is_new = !self.known.has(&game.identity);
        if is_new {
            self.known.add(game.identity);
            self.unwritten.push(game);
        }
        is_new
    }

    /// How many games are the person's, of those that are written.
    pub fn count(&self) -> usize {
        let rows = rows::rows(&self.saved, &self.imported.games, &self.own_name);
        rows.iter().filter(|it| it.own.is_some()).count()
    }

    /// Whether a game was imported in which the person had this name.
    pub fn has_played_as(&self, name: &str) -> bool {
        self.imported.games.iter().any(|game| {
            game.side()
                .is_some_and(|it| game.facts.columns()[it as usize].eq_ignore_ascii_case(name))
        })
    }

    pub fn write(&mut self) -> Result<(), StoreError> {
        if self.unwritten.is_empty() {
            return Ok(());
        }
        let path = imported::path(&self.folders);
        self.append(&path).map_err(|error| StoreError::Io(path, error))
    }

    fn append(&mut self, path: &Path) -> io::Result<()> {
        fs::create_dir_all(&self.folders.data)?;
        File::options().append(true).create(true).open(path)?;
        let held = Held::open(path)?;
        remove_unfinished_copies(path);
        if self.imported.stamp != Some(held.stamp()) {
            self.reload()?;
        }
        let length = fs::metadata(path)?.len();
        let gap = if length == 0 { "" } else { "\n" };
        let games = self.unwritten.iter().enumerate();
        let text = String::from_iter(
            games.flat_map(|(at, it)| [if at == 0 { gap } else { "\n" }, &it.text, "\n"]),
        );
        held.splice(length..length, text.as_bytes())?;
        self.added += std::mem::take(&mut self.unwritten).len();
        // The lock is gone. If another copy has been quicker, the file is read again when needed.
        let now = fs::metadata(path).ok().filter(|it| it.len() == length + text.len() as u64);
        self.imported.read(text.as_bytes(), length)?;
        self.imported.stamp = now.map(Stamp::from);
        self.imported.keep(&self.folders);
        Ok(())
    }
}

/// A crash leaves the new content beside the file. While the file is held, nobody is writing any.
fn remove_unfinished_copies(path: &Path) {
    let start = format!(".{}.", path.file_name().unwrap_or_default().display());
    let beside = path.parent().into_iter().flat_map(fs::read_dir).flatten().flatten();
    let is_copy = |name: &str| {
        let ending = name.strip_prefix(&start);
        ending.is_some_and(|it| it.len() == 6 && it.bytes().all(|it| it.is_ascii_alphanumeric()))
    };
    for entry in beside.filter(|it| it.file_name().to_str().is_some_and(is_copy)) {
        fs::remove_file(entry.path()).ok();
    }
}
