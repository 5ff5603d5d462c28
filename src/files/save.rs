//! The formats that are saved, and adding to the end of a file.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom, Write},
    path::Path,
};

use super::{splice::Held, stamp::Stamp};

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
    log::info!("append to {}: {written:?}", path.display());
    written.inspect_err(|_| _ = file.set_len(length))
}
