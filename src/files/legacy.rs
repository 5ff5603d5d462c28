//! PGN in an encoding from before Unicode, which chardetng names.

use std::{
    io::{self, BufRead, BufReader, Chain, Cursor, Read},
    mem,
    sync::{Arc, OnceLock},
};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

/// How much is looked at, from the first byte that is not ASCII.
const SAMPLE: u64 = 256 << 10;
/// A longer line is decoded in parts. No game is that long.
const LONGEST_LINE: u64 = 17 << 20;

static NAMED: OnceLock<&'static Encoding> = OnceLock::new();

/// Takes the place of chardetng for as long as the program runs.
pub fn name_encoding(encoding: &'static Encoding) {
    NAMED.get_or_init(|| encoding);
}

pub fn named() -> Option<&'static Encoding> {
    NAMED.get().copied()
}

/// The encoding of a file, which is known once a byte that is not ASCII has been read.
#[derive(Debug, Clone, Default)]
pub struct Choice(Arc<OnceLock<&'static Encoding>>);

impl Choice {
    pub fn encoding(&self) -> &'static Encoding {
        self.0.get().unwrap_or(&UTF_8)
    }

    /// Whether the text now differs from the file's bytes. The PGN reader itself reads the other two.
    pub fn changes_bytes(&self) -> bool {
        ![UTF_8, WINDOWS_1252].contains(&self.encoding())
    }

    pub fn warning(&self) -> Option<String> {
        let name = self.encoding().name();
        (self.changes_bytes() && NAMED.get().is_none()).then(|| {
            format!("This file is not UTF-8, and is read as {name}. --encoding names another.")
        })
    }
}

/// Passes ASCII on as it is, and chooses an encoding when it meets anything else.
pub struct Recoder<R> {
    /// The sample, and then the rest of the input.
    input: BufReader<Chain<Cursor<Vec<u8>>, R>>,
    choice: Choice,
    /// Held back until the sample before it has been read.
    error: Option<io::Error>,
    line: Cursor<Vec<u8>>,
}

impl<R: Read> Recoder<R> {
    pub fn new(input: R, choice: Choice) -> Recoder<R> {
        let input = BufReader::new(Cursor::default().chain(input));
        Recoder { input, choice, error: None, line: Cursor::default() }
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
        self.choice.0.get_or_init(|| choose(&sample));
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

impl<R: Read> Read for Recoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.choice.0.get().is_none() {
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

fn choose(sample: &[u8]) -> &'static Encoding {
    if let Some(named) = NAMED.get() {
        return named.output_encoding();
    }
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

/// Where in a file an offset of its recoded text lies. It is not inside a character.
pub fn offset_in_file(
    mut file: impl BufRead,
    encoding: &'static Encoding,
    mut in_text: u64,
) -> io::Result<u64> {
    let (mut line, mut in_file) = (Vec::new(), 0);
    loop {
        line.clear();
        file.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
        let is_recoded = str::from_utf8(&line).is_err();
        let text_length = |bytes: &[u8]| match is_recoded {
            true => encoding.decode_without_bom_handling(bytes).0.len() as u64,
            false => bytes.len() as u64,
        };
        let length = text_length(&line);
        if line.is_empty() || length > in_text {
            // Half a character decodes to three bytes, so only the ends of ASCII are tried.
            let mut ends = Vec::from_iter((1..=line.len()).filter(|&end| line[end - 1].is_ascii()));
            ends.insert(0, 0);
            let found = ends.partition_point(|&end| text_length(&line[..end]) < in_text);
            return match ends.get(found).filter(|&&end| text_length(&line[..end]) == in_text) {
                Some(&end) => Ok(in_file + end as u64),
                None => Err(io::Error::other("The game's place in this encoding cannot be found")),
            };
        }
        (in_text, in_file) = (in_text - length, in_file + line.len() as u64);
    }
}
