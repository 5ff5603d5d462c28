//! Which encoding a file is in, and undoing it.
//!
//! UTF-8 and Windows-1252 pass through unchanged, in any mixture, since the library's readers take
//! both. So an offset in the text of most files is one in the file, and they need no copy.

use std::{
    io::{self, BufRead, BufReader, Chain, Cursor, Read},
    mem,
    sync::{Arc, OnceLock},
};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::archive::Stream;

/// How much of a file's start decides its encoding and its kind.
const HEAD: u64 = 8 << 10;
const MOST_ZEROS: u64 = 1 << 20;
/// How much is looked at, from the first byte that is not ASCII.
const SAMPLE: u64 = 256 << 10;
/// A longer line is decoded in parts. No game is that long.
const LONGEST_LINE: u64 = 17 << 20;

fn take_head(stream: &mut Stream) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    stream.take(HEAD).read_to_end(&mut head)?;
    Ok(head)
}

/// Drops a byte-order mark and turns UTF-16 into UTF-8. Gives the start of the text, the rest,
/// and the length of the mark if nothing else changed.
pub fn from_unicode(mut stream: Stream) -> io::Result<(Vec<u8>, Stream, Option<u64>)> {
    let mut head = take_head(&mut stream)?;
    let (encoding, mark) = Encoding::for_bom(&head)
        .map_or((unmarked_utf16(&head), 0), |(encoding, mark)| (Some(encoding), mark));
    head.drain(..mark);
    if encoding == Some(UTF_16LE) || encoding == Some(UTF_16BE) {
        let whole = Cursor::new(head).chain(stream);
        stream = Box::new(DecodeReaderBytesBuilder::new().encoding(encoding).build(whole));
        return Ok((take_head(&mut stream)?, stream, None));
    }
    // A crash or a preallocated download leaves zeros before the text.
    let mut skipped = mark as u64;
    while head.first() == Some(&0) && skipped < MOST_ZEROS {
        let zeros = head.iter().take_while(|&&byte| byte == 0).count();
        head.drain(..zeros);
        stream.by_ref().take(zeros as u64).read_to_end(&mut head)?;
        skipped += zeros as u64;
    }
    if head.is_empty() && skipped > mark as u64 {
        head.push(0);
    }
    Ok((head, stream, Some(skipped)))
}

/// Latin text in UTF-16 has a zero in nearly every other byte.
fn unmarked_utf16(head: &[u8]) -> Option<&'static Encoding> {
    let latin = |zero: usize| {
        head.chunks_exact(2).filter(|unit| unit[zero] == 0 && unit[1 - zero] != 0).count()
    };
    [(UTF_16LE, 1), (UTF_16BE, 0)]
        .into_iter()
        .find(|&(_, zero)| latin(zero) * 4 > head.len())
        .map(|(encoding, _)| encoding)
}

/// How to read the lines of a PGN that are not in Unicode.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum LegacyEncoding {
    #[default]
    Guess,
    Named(&'static Encoding),
}

/// The encoding of a file, which is known once a byte that is not ASCII has been read.
#[derive(Debug, Clone)]
pub struct Choice {
    asked: LegacyEncoding,
    found: Arc<OnceLock<&'static Encoding>>,
}

impl Choice {
    pub fn new(asked: LegacyEncoding) -> Choice {
        Choice { asked, found: Arc::default() }
    }

    pub fn encoding(&self) -> &'static Encoding {
        self.found.get().unwrap_or(&UTF_8)
    }

    /// Whether the text now differs from the file's bytes. The PGN reader itself reads the other two.
    pub fn changes_bytes(&self) -> bool {
        ![UTF_8, WINDOWS_1252].contains(&self.encoding())
    }

    pub fn warning(&self) -> Option<String> {
        let name = self.encoding().name();
        (self.changes_bytes() && self.asked == LegacyEncoding::Guess).then(|| {
            format!("This file is not UTF-8, and is read as {name}. --encoding names another.")
        })
    }

    /// Where in a file an offset of its decoded text lies. It is not inside a character.
    pub fn offset_in_file(&self, mut file: impl BufRead, mut in_text: u64) -> io::Result<u64> {
        if !self.changes_bytes() {
            return Ok(in_text);
        }
        let (mut line, mut in_file) = (Vec::new(), 0);
        loop {
            line.clear();
            file.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
            let is_recoded = str::from_utf8(&line).is_err();
            let text_length = |bytes: &[u8]| match is_recoded {
                true => self.encoding().decode_without_bom_handling(bytes).0.len() as u64,
                false => bytes.len() as u64,
            };
            let length = text_length(&line);
            if line.is_empty() || length > in_text {
                // Half a character decodes to three bytes, so only the ends of ASCII are tried.
                let mut ends =
                    Vec::from_iter((1..=line.len()).filter(|&end| line[end - 1].is_ascii()));
                ends.insert(0, 0);
                let found = ends.partition_point(|&end| text_length(&line[..end]) < in_text);
                return match ends.get(found).filter(|&&end| text_length(&line[..end]) == in_text) {
                    Some(&end) => Ok(in_file + end as u64),
                    None => {
                        Err(io::Error::other("The game's place in this encoding cannot be found"))
                    }
                };
            }
            (in_text, in_file) = (in_text - length, in_file + line.len() as u64);
        }
    }
}

/// Passes ASCII on as it is, and chooses an encoding when it meets anything else.
pub struct Decoder<R> {
    /// The sample, and then the rest of the input.
    input: BufReader<Chain<Cursor<Vec<u8>>, R>>,
    choice: Choice,
    /// Held back until the sample before it has been read.
    error: Option<io::Error>,
    line: Cursor<Vec<u8>>,
}

impl<R: Read> Decoder<R> {
    pub fn new(input: R, choice: Choice) -> Decoder<R> {
        let input = BufReader::new(Cursor::default().chain(input));
        Decoder { input, choice, error: None, line: Cursor::default() }
    }

    /// Until there is a choice, nothing is read through the buffer.
    fn read_undecided(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (held, input) = self.input.get_mut().get_mut();
        let length = input.read(buffer)?;
        if buffer[..length].is_ascii() {
            return Ok(length);
        }
        let mut sample = buffer[..length].to_vec();
        self.error = input.take(SAMPLE).read_to_end(&mut sample).err();
        self.choice.found.get_or_init(|| match self.choice.asked {
            LegacyEncoding::Named(named) => named.output_encoding(),
            LegacyEncoding::Guess => guess(&sample),
        });
        *held = Cursor::new(sample);
        self.read(buffer)
    }

    /// A line that is UTF-8 stays so, since files get joined.
    fn decode_line(&mut self) -> io::Result<()> {
        let mut line = mem::take(self.line.get_mut());
        line.clear();
        self.input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
        if str::from_utf8(&line).is_err() {
            line = self.choice.encoding().decode_without_bom_handling(&line).0.into_owned().into();
        }
        self.line = Cursor::new(line);
        Ok(())
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.choice.found.get().is_none() {
            return self.read_undecided(buffer);
        }
        let length = if self.choice.changes_bytes() {
            if self.line.fill_buf()?.is_empty() {
                self.decode_line()?;
            }
            self.line.read(buffer)?
        } else {
            self.input.read(buffer)?
        };
        self.error.take_if(|_| length == 0).map_or(Ok(length), Err)
    }
}

fn guess(sample: &[u8]) -> &'static Encoding {
    let is_utf8 = |line: &[u8]| match str::from_utf8(line) {
        Ok(_) => !line.is_ascii(),
        Err(error) => error.error_len().is_none() && !line[..error.valid_up_to()].is_ascii(),
    };
    if sample.split(|byte| matches!(byte, b'\n' | b'\r')).any(is_utf8) {
        return UTF_8;
    }
    // A lone no-break space, ellipsis, dash or half is notation, and tells nothing of a language.
    let mut words = sample.to_vec();
    for run in words.chunk_by_mut(|one, other| one.is_ascii() == other.is_ascii()) {
        if run.iter().all(|byte| matches!(byte, 0xA0 | 0x85 | 0x93 | 0x94 | 0x96 | 0x97 | 0xBD)) {
            run.fill(b' ');
        }
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&words, false);
    let named = detector.guess(None, Utf8Detection::Deny);
    let [text, western] = [named, WINDOWS_1252].map(|it| it.decode_without_bom_handling(sample).0);
    if text == western { WINDOWS_1252 } else { named }
}
