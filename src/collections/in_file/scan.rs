//! Where a game lies in its file, and how to change it so that the others read as they did.

use std::{
    io::{self, BufRead, BufReader, Read},
    ops::Range,
    path::{Path, PathBuf},
};

use arbiter::notation::pgn::Skimmer;

use super::{Fingerprint, InFileError, failed, name_of};
use crate::files::{
    decoding::{Choice, Decoder, LegacyEncoding},
    input::Input,
    splice::Held,
};

/// Starts a game that has no tags, where it would else be read as the rest of the one before.
const OPENING_TAG: &[u8] = b"[Event \"?\"]";

pub struct Found {
    pub row: usize,
    /// In the bytes of the file.
    pub range: Range<u64>,
    pub text: Vec<u8>,
}

/// A file that is held for a change, and what one pass over it has learnt.
pub struct Scan {
    path: PathBuf,
    held: Held,
    games: Vec<Fingerprint>,
    pub choice: Choice,
    bom_length: u64,
    pub has_crlf: bool,
}

/// Bytes in the place of a range, known to leave the other games as they are.
pub struct Change(Range<u64>, Vec<u8>);

impl Scan {
    /// Also gives the game with the least distance.
    pub fn of(
        path: &Path,
        legacy: LegacyEncoding,
        distance: impl Fn(usize, Fingerprint) -> Option<usize>,
    ) -> Result<(Option<Found>, Scan), InFileError> {
        let held = Held::open(path).map_err(failed(path))?;
        let input = Input::open(path)?;
        if !input.is_verbatim() {
            return Err(InFileError::NotPlain(name_of(path)));
        }
        let (skip, has_crlf) = (input.bom_length(), input.head().contains("\r\n"));
        let ((text, choice), mut games) = (input.games(legacy), Vec::new());
        let noting = |row, game| {
            games.push(game);
            distance(row, game)
        };
        let mut found = nearest(text, noting).map_err(failed(path))?;
        let in_file = |offset| Ok(skip + choice.offset_in_file(held.read_from(skip)?, offset)?);
        if let Some(Found { range, .. }) = &mut found {
            *range = in_file(range.start).map_err(failed(path))?
                ..in_file(range.end).map_err(failed(path))?;
        }
        let path = path.to_owned();
        Ok((found, Scan { path, held, games, choice, bom_length: skip, has_crlf }))
    }

    pub fn blank_line(&self) -> &'static [u8] {
        if self.has_crlf { b"\r\n\r\n" } else { b"\n\n" }
    }

    pub fn with_space_after(&self, range: &Range<u64>) -> io::Result<Vec<u8>> {
        let mut file = self.held.read_from(range.start)?;
        let mut bytes = vec![0; (range.end - range.start) as usize];
        file.read_exact(&mut bytes)?;
        while let Some(&byte) = file.fill_buf()?.first().filter(|it| it.is_ascii_whitespace()) {
            bytes.push(byte);
            file.consume(1);
        }
        Ok(bytes)
    }

    /// Puts one game, or nothing, in the place of these rows, with the least around it that keeps
    /// the games apart.
    pub fn plan(
        &self,
        rows: Range<usize>,
        range: Range<u64>,
        game: &[u8],
    ) -> Result<Change, InFileError> {
        let blank = self.blank_line();
        let tagged = [blank, OPENING_TAG, blank].concat();
        let gaps = [&[], blank, &tagged];
        let needs_no_tag = game.is_empty() || game.trim_ascii_start().starts_with(b"[");
        for before in &gaps[..if needs_no_tag { 2 } else { 3 }] {
            for after in gaps {
                let change = Change(range.clone(), [before, game, after].concat());
                let expected = (self.games[..rows.start].iter().map(Some))
                    .chain((!game.is_empty()).then_some(None))
                    .chain(self.games[rows.end..].iter().map(Some));
                if self.gives(&change, expected).map_err(failed(&self.path))? {
                    return Ok(change);
                }
            }
        }
        Err(InFileError::Entangled(name_of(&self.path)))
    }

    /// Whether the changed file has just these games. `None` stands for any.
    fn gives<'a>(
        &self,
        Change(range, bytes): &Change,
        expected: impl Iterator<Item = Option<&'a Fingerprint>>,
    ) -> io::Result<bool> {
        let mut file = self.held.spliced(range, bytes)?;
        io::copy(&mut file.by_ref().take(self.bom_length), &mut io::sink())?;
        let mut games = Skimmer::new(BufReader::new(Decoder::new(file, self.choice.clone())));
        for wanted in expected {
            if games.next_game()?.is_none() {
                return Ok(false);
            }
            let text = games.current().1;
            let mut forms = [Some(text), text.strip_prefix(OPENING_TAG)].into_iter().flatten();
            if wanted.is_some_and(|&it| !forms.any(|text| Fingerprint::of_text(text) == it)) {
                return Ok(false);
            }
        }
        Ok(games.next_game()?.is_none())
    }

    pub fn apply(self, Change(range, bytes): Change) -> Result<(), InFileError> {
        self.held.splice(range, &bytes).map_err(failed(&self.path))
    }
}

/// The game with the least distance, of those that have one. Its range is in the text.
pub fn nearest(
    text: impl BufRead,
    mut distance: impl FnMut(usize, Fingerprint) -> Option<usize>,
) -> io::Result<Option<Found>> {
    let (mut skimmer, mut best, mut row) = (Skimmer::new(text), None::<(usize, Found)>, 0);
    while skimmer.next_game()?.is_some() {
        let (game, text) = skimmer.current();
        let text = text.trim_ascii_end();
        let far = distance(row, Fingerprint::of_text(text));
        if let Some(far) = far.filter(|far| best.as_ref().is_none_or(|it| *far < it.0)) {
            let range = game.offset..game.offset + text.len() as u64;
            best = Some((far, Found { row, range, text: text.to_vec() }));
        }
        row += 1;
    }
    Ok(best.map(|it| it.1))
}
