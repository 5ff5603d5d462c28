//! Text for the end of a file, in the encoding that the file already has.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Encoding, UTF_8};

use crate::files::decoding::{Choice, Decoder, LegacyEncoding};

/// A character that cannot be written safely becomes a reference like `&#252;`, which the PGN reader
/// reads back.
pub struct Addition {
    encoding: &'static Encoding,
    encoded: Vec<u8>,
    /// With a reference for all that is not ASCII, if the two differ.
    ascii: Option<Vec<u8>>,
}

impl Addition {
    pub fn new(text: &str, encoding: &'static Encoding) -> Addition {
        if encoding == UTF_8 || text.is_ascii() {
            return Addition { encoding, encoded: text.into(), ascii: None };
        }
        let encoded = text.split_inclusive('\n').flat_map(|it| encode_line(it, encoding)).collect();
        Addition { encoding, encoded, ascii: Some(escape(text, |_| false).into()) }
    }

    /// Whether these bytes are its start, in either form.
    pub fn starts_with(&self, bytes: &[u8]) -> bool {
        self.ascii.iter().chain([&self.encoded]).any(|it| it.starts_with(bytes))
    }

    /// The bytes to follow the file's old ones, so that both read right.
    pub fn after(self, old: impl Read, legacy: LegacyEncoding) -> io::Result<Vec<u8>> {
        Ok(match self.ascii {
            // The encoding is guessed from the text, and a few foreign names can tip a guess.
            Some(ascii) if guess(old.chain(&self.encoded[..]), legacy)? != self.encoding => ascii,
            _ => self.encoded,
        })
    }
}

fn encode_line(line: &str, encoding: &'static Encoding) -> Vec<u8> {
    let reads_back = |c: char| {
        let text = c.to_string();
        encoding.decode_without_bom_handling(&encoding.encode(&text).0).0 == text
    };
    let bytes = encoding.encode(&escape(line, reads_back)).0.into_owned();
    // Whatever happens to be valid UTF-8 is read as that.
    let looks_like_utf8 = bytes.utf8_chunks().any(|it| !it.valid().is_ascii());
    if looks_like_utf8 { escape(line, |_| false).into() } else { bytes }
}

fn escape(text: &str, keeps: impl Fn(char) -> bool) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        if c.is_ascii() || keeps(c) {
            escaped.push(c);
        } else {
            escaped += &format!("&#{};", u32::from(c));
        }
    }
    escaped
}

/// It reads only as far as the reader does to make its guess.
fn guess(input: impl Read, legacy: LegacyEncoding) -> io::Result<&'static Encoding> {
    let choice = Choice::new(legacy);
    let mut text = BufReader::new(Decoder::new(input, choice.clone()));
    loop {
        let block = text.fill_buf()?;
        if block.is_empty() || !block.is_ascii() {
            return Ok(choice.encoding());
        }
        let length = block.len();
        text.consume(length);
    }
}
