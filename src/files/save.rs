//! SaveRequest to a file of the person's choice, without losing what it holds.

use std::{
    fs::{self, File},
    io::{self, BufRead, ErrorKind, Write},
    path::{Path, PathBuf},
};

use arbiter::notation::{pgn, text};

use super::{
    atomic,
    input::{Input, Problem, ReadError, fault},
    kind::looks_like_fen,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Pgn,
    Fen,
    Setup,
    Lesson,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Format::Pgn => "pgn",
            Format::Fen => "fen",
            Format::Setup => "txt",
            Format::Lesson => "toml",
        }
    }

    pub fn of(path: &Path) -> Option<Format> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "pgn" => Some(Format::Pgn),
            "fen" | "epd" => Some(Format::Fen),
            "txt" | "setup" => Some(Format::Setup),
            "toml" => Some(Format::Lesson),
            _ => None,
        }
    }
}

/// What to do if the file exists.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum IfExists {
    Ask,
    Replace,
    Append,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SaveRequest {
    pub path: PathBuf,
    pub format: Format,
    pub text: String,
    pub if_exists: IfExists,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Saved {
    Done,
    /// Nothing was written. A file of several games or positions is never replaced.
    Exists {
        may_replace: bool,
        may_append: bool,
    },
}

pub fn save(
    SaveRequest { path, format, text, if_exists }: &SaveRequest,
) -> Result<Saved, ReadError> {
    let failed = |error| fault(&path.to_string_lossy(), error);
    if path.parent().is_some_and(|folder| !folder.is_dir()) {
        return Err(failed(io::Error::from(ErrorKind::NotFound)));
    }
    // Looked at again after the question, since the file may have changed meanwhile.
    let holding = path.is_file().then(|| holding(path, *format)).transpose()?;
    let written = match (holding, if_exists) {
        (None, _) | (Some(Saved::Exists { may_replace: true, .. }), IfExists::Replace) => {
            atomic::write(path, text)
        }
        (Some(Saved::Exists { may_append: true, .. }), IfExists::Append) => {
            append(path, *format, text)
        }
        (Some(exists), _) => return Ok(exists),
    };
    written.map(|()| Saved::Done).map_err(failed)
}

fn holding(path: &Path, format: Format) -> Result<Saved, ReadError> {
    let input = match Input::open_within(path, u64::MAX) {
        Err(ReadError { problem: Problem::NotText, .. }) => {
            return Ok(Saved::Exists { may_replace: true, may_append: false });
        }
        input => input?,
    };
    let (name, is_verbatim) = (input.name.clone(), input.is_verbatim());
    let head = text::decode(input.head());
    let positions = head.split(['\n', '\r']).filter(|line| looks_like_fen(line)).count();
    let is_pgn = pgn::looks_like(input.head()) || head.contains("[Event ");
    let (held, count) = match is_pgn {
        true => (Format::Pgn, games_up_to_two(input.bytes()).map_err(|error| fault(&name, error))?),
        false => (Format::Fen, positions),
    };
    Ok(Saved::Exists {
        may_replace: count < 2,
        may_append: count > 0 && held == format && is_verbatim,
    })
}

fn games_up_to_two(input: impl BufRead) -> io::Result<usize> {
    let mut skimmer = pgn::Skimmer::new(input);
    Ok(usize::from(skimmer.next_game()?.is_some()) + usize::from(skimmer.next_game()?.is_some()))
}

/// The old bytes are never rewritten, and a failed write is cut off again.
fn append(path: &Path, format: Format, text: &str) -> io::Result<()> {
    use io::{Read, Seek, SeekFrom};
    let length = fs::metadata(path)?.len();
    let mut file = File::options().read(true).append(true).open(path)?;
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
    let written = file.write_all((gap + text).as_bytes()).and_then(|()| file.sync_all());
    written.inspect_err(|_| _ = file.set_len(length))
}
