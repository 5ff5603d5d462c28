//! Unpacking a file, whose format is told by its first bytes.

use std::{
    io::{self, Cursor, PipeReader, Read, Seek, Write},
    path::Path,
    thread::{self, JoinHandle},
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use tempfile::SpooledTempFile;
use zip::ZipArchive;

pub type Stream = Box<dyn Read + Send>;

/// A zip archive is read from its end, so one that comes through a pipe is copied first.
const LARGEST_PIPED_ZIP: u64 = 4 << 30;
const COPY_IN_MEMORY: usize = 4 << 20;
/// Of the files in a zip archive, those with the first of these endings that it has are read.
const ENDINGS: [&str; 4] = ["pgn", "epd", "fen", "csv"];

/// Formats that are only named: the offset of their signature, and that signature.
const UNSUPPORTED: [(usize, &[u8], &str); 8] = [
    (0, b"7z\xBC\xAF\x27\x1C", "a 7z archive"),
    (0, b"Rar!\x1A", "a RAR archive"),
    (0, b"\xFD7zXZ", "an xz archive"),
    (0, b"\x04\x22\x4D\x18", "an LZ4 archive"),
    (0, b"LZIP\x01", "an lzip archive"),
    (0, b"\x1F\x9D", "a compress (.Z) archive"),
    (0, b"MSCF", "a cabinet archive"),
    (257, b"ustar", "a tar archive"),
];

/// The name of the archive that these bytes start, if it is one that is not unpacked.
pub fn unsupported(head: &[u8]) -> Option<&'static str> {
    let starts = |at: usize, signature| head.get(at..).is_some_and(|it| it.starts_with(signature));
    let found = UNSUPPORTED.into_iter().find(|&(at, signature, _)| starts(at, signature));
    // A text may have the word "mustard" in that very place.
    found.filter(|_| head.contains(&0)).map(|(.., name)| name)
}

/// Gives the content, and whether it was packed.
pub fn unpack(mut raw: impl Read + Seek + Send + 'static) -> io::Result<(Stream, bool)> {
    let mut magic = Vec::new();
    raw.by_ref().take(4).read_to_end(&mut magic)?;
    let is_zip = matches!(magic[..], [b'P', b'K', 3, 4] | [b'P', b'K', 5, 6]);
    if is_zip && raw.rewind().is_ok() {
        return Ok((unzip(raw)?, true));
    }
    let whole = Cursor::new(magic.clone()).chain(raw);
    let content: Stream = match magic[..] {
        [0x1F, 0x8B, ..] => Box::new(Unpacked(flate2::read::MultiGzDecoder::new(whole), "gzip")),
        // Parallel compressors begin with a frame that is only to be skipped.
        [0x28, 0xB5, 0x2F, 0xFD] | [0x50..=0x5F, 0x2A, 0x4D, 0x18] => {
            Box::new(Unpacked(zstd::Decoder::new(whole)?, "zstd"))
        }
        [b'B', b'Z', b'h', b'1'..=b'9'] => {
            Box::new(Unpacked(bzip2::read::MultiBzDecoder::new(whole), "bzip2"))
        }
        _ if is_zip => {
            let mut copy = SpooledTempFile::new(COPY_IN_MEMORY);
            if io::copy(&mut whole.take(LARGEST_PIPED_ZIP), &mut copy)? == LARGEST_PIPED_ZIP {
                return Err(io::Error::other("A zip archive from a pipe may be up to 4 GiB"));
            }
            unzip(copy)?
        }
        _ => return Ok((Box::new(whole), false)),
    };
    Ok((content, true))
}

/// A decoder, with the name of its format for its errors.
struct Unpacked<R>(R, &'static str);

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| damaged(self.1, error))
    }
}

fn damaged(format: &str, error: io::Error) -> io::Error {
    let problem = match error.kind() {
        _ if error.raw_os_error().is_some() => return error,
        io::ErrorKind::UnexpectedEof => "is cut short".to_owned(),
        _ => format!("cannot be unpacked: {error}"),
    };
    io::Error::new(io::ErrorKind::InvalidData, format!("This {format} file {problem}"))
}

/// The chess files of an archive, one after the other. An entry borrows its archive, so a thread
/// holds both.
fn unzip(raw: impl Read + Seek + Send + 'static) -> io::Result<Stream> {
    let mut archive = ZipArchive::new(raw).map_err(|error| {
        io::Error::other(format!(
            "This zip file is cut short or damaged, and it is not text: {error}"
        ))
    })?;
    let wanted = chess_files(&archive)?;
    let (content, mut sink) = io::pipe()?;
    let writer = thread::Builder::new().spawn(move || {
        for index in wanted {
            let entry = archive.by_index(index)?;
            let mut decoder = DecodeReaderBytesBuilder::new();
            io::copy(&mut decoder.utf8_passthru(true).strip_bom(true).build(entry), &mut sink)?;
            sink.write_all(b"\n\n")?;
        }
        Ok(())
    })?;
    Ok(Box::new(Unpacked(Entries { content, writer: Some(writer) }, "zip")))
}

fn chess_files(archive: &ZipArchive<impl Read + Seek>) -> io::Result<Vec<usize>> {
    let names = (0..archive.len()).filter_map(|at| Some((at, archive.name_for_index(at)?.ok()?)));
    // macOS adds a hidden twin of each file.
    let is_hidden =
        |name: &str| name.rsplit('/').next().is_none_or(|it| it.is_empty() || it.starts_with('.'));
    let files: Vec<_> = names.filter(|(_, name)| !is_hidden(name)).collect();
    for ending in ENDINGS {
        let fits = |name: &str| {
            Path::new(name).extension().is_some_and(|it| it.eq_ignore_ascii_case(ending))
        };
        let found = Vec::from_iter(files.iter().filter(|(_, name)| fits(name)).map(|(at, _)| *at));
        if !found.is_empty() {
            return Ok(found);
        }
    }
    match files[..] {
        [(only, _)] => Ok(vec![only]),
        _ => Err(io::Error::other(
            "This is a zip archive with no .pgn, .epd, .fen or .csv file in it, and it is not text",
        )),
    }
}

struct Entries {
    content: PipeReader,
    writer: Option<JoinHandle<io::Result<()>>>,
}

impl Read for Entries {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.content.read(buffer)?;
        if let Some(writer) = self.writer.take_if(|_| length == 0 && !buffer.is_empty()) {
            writer.join().map_err(|_| io::Error::other("the decoder failed"))??;
        }
        Ok(length)
    }
}
