//! Saving to a file of the person's choice, without losing what it holds.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use super::{
    atomic,
    holding::{Loss, holding},
    input::{ReadError, fault},
    splice::Held,
    stamp::Stamp,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Pgn,
    Fen,
    Setup,
    Lesson,
    Svg,
    Png,
    Gif,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Format::Pgn => "pgn",
            Format::Fen => "fen",
            Format::Setup => "txt",
            Format::Lesson => "toml",
            Format::Svg => "svg",
            Format::Png => "png",
            Format::Gif => "gif",
        }
    }

    pub fn of(path: &Path) -> Option<Format> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "pgn" => Some(Format::Pgn),
            "fen" | "epd" => Some(Format::Fen),
            "txt" | "setup" => Some(Format::Setup),
            "toml" => Some(Format::Lesson),
            "svg" => Some(Format::Svg),
            "png" => Some(Format::Png),
            "gif" => Some(Format::Gif),
            _ => None,
        }
    }

    pub fn is_picture(self) -> bool {
        matches!(self, Format::Svg | Format::Png | Format::Gif)
    }
}

/// The ending of a name, if it looks like that of a format. "Round 1.2" and "A vs. B" have none.
pub fn ending(path: &Path) -> Option<&str> {
    let ending = path.extension()?.to_str()?;
    let is_word = ending.chars().all(|c| c.is_ascii_alphanumeric());
    (is_word && ending.len() <= 5 && ending.contains(char::is_alphabetic)).then_some(ending)
}

/// What to do if the file exists.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum IfExists {
    Ask,
    /// As long as it is still the file that was asked about.
    Replace(Stamp),
    Append,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SaveRequest {
    pub path: PathBuf,
    pub format: Format,
    pub bytes: Vec<u8>,
    pub if_exists: IfExists,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Saved {
    Done,
    /// Nothing was written.
    Exists(Existing),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Existing {
    /// What replacing it would destroy.
    pub loss: Option<Loss>,
    pub may_append: bool,
    stamp: Stamp,
}

impl Existing {
    /// The request that replaces it, if that is ever done.
    pub fn replacing(&self) -> Option<IfExists> {
        let is_protected = matches!(self.loss, Some(Loss::Several | Loss::NotUnderstood));
        (!is_protected).then_some(IfExists::Replace(self.stamp))
    }
}

pub fn save(
    SaveRequest { path, format, bytes, if_exists }: &SaveRequest,
) -> Result<Saved, ReadError> {
    let failed = |error| fault(&path.to_string_lossy(), error);
    let done = |written: io::Result<()>| written.map(|()| Saved::Done).map_err(failed);
    if path.parent().is_some_and(|folder| !folder.is_dir()) {
        return Err(failed(io::Error::from(ErrorKind::NotFound)));
    }
    let Some(metadata) = fs::metadata(path).ok().filter(|it| it.is_file()) else {
        return done(atomic::write(path, bytes));
    };
    // Looked at again after the question, since the file may have changed meanwhile.
    let text = if format.is_picture() { "".into() } else { String::from_utf8_lossy(bytes) };
    let mut held = holding(path, &text)?;
    if format.is_picture() && held.loss != Some(Loss::Several) {
        held.loss = Some(Loss::Picture);
    }
    let is_of_a_kind = match format {
        Format::Pgn => held.games > 0,
        Format::Fen => held.positions > 0,
        _ => false,
    };
    let open_end = held.open_end.filter(|_| is_of_a_kind);
    let existing =
        Existing { loss: held.loss, may_append: open_end.is_some(), stamp: metadata.into() };
    match (*if_exists, open_end) {
        // A character that the encoding lacks becomes a reference, which the PGN reader reads back.
        (IfExists::Append, Some(encoding)) => {
            done(append(path, *format, &encoding.encode(&text).0))
        }
        (asked, _) if Some(asked) == existing.replacing() => done(atomic::write(path, bytes)),
        _ => Ok(Saved::Exists(existing)),
    }
}

/// The old bytes are never rewritten, and a failed write is cut off again.
pub fn append(path: &Path, format: Format, text: &[u8]) -> io::Result<()> {
    let _held = Held::open(path)?;
    let length = fs::metadata(path)?.len();
    // On Windows, a file that is opened for appending cannot be cut back.
    let mut file = File::options().read(true).write(true).open(path)?;
    let mut end = Vec::new();
    file.seek(SeekFrom::Start(length.saturating_sub(4)))?;
    file.read_to_end(&mut end)?;
    let line_ends = end
        .iter()
        .rev()
        .take_while(|byte| b"\r\n".contains(byte))
        .filter(|&&it| it == b'\n')
        .count();
    let gap = "\n".repeat(if format == Format::Pgn { 2usize } else { 1 }.saturating_sub(line_ends));
    let written = file.write_all(&[gap.as_bytes(), text].concat()).and_then(|()| file.sync_all());
    written.inspect_err(|_| _ = file.set_len(length))
}
