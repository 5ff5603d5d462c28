//! The lines of a text of any length, in bounded memory. LF, CRLF and CR all end one.

use std::{
    borrow::Cow,
    io::{self, BufRead},
};

use arbiter::notation::text::decode;

pub type Bytes = Box<dyn BufRead + Send>;

pub struct Lines {
    bytes: Bytes,
    longest: usize,
    text: Vec<u8>,
    offset: u64,
    number: u64,
    after_return: bool,
}

pub struct Line<'a> {
    pub text: Cow<'a, str>,
    /// In the bytes of the input, as is the offset.
    pub length: usize,
    pub offset: u64,
    /// From 1.
    pub number: u64,
}

impl Lines {
    /// Whatever a line has past its first `longest` bytes is passed over.
    pub fn new(bytes: Bytes, longest: usize) -> Lines {
        Lines { bytes, longest, text: Vec::new(), offset: 0, number: 1, after_return: false }
    }

    /// The second half of a CRLF comes as an empty line, and is not counted.
    pub fn next(&mut self) -> io::Result<Option<Line<'_>>> {
        let (offset, number) = (self.offset, self.number);
        self.text.clear();
        loop {
            let block = self.bytes.fill_buf()?;
            let end = memchr::memchr2(b'\r', b'\n', block);
            let (part, ending) = (&block[..end.unwrap_or(block.len())], end.map(|end| block[end]));
            self.text.extend(&part[..part.len().min(self.longest - self.text.len())]);
            let used = part.len() + usize::from(ending.is_some());
            self.bytes.consume(used);
            self.offset += used as u64;
            if used == 0 || ending.is_some() {
                let ends_pair = self.after_return && self.text.is_empty() && ending == Some(b'\n');
                self.number += u64::from(!ends_pair);
                self.after_return = ending == Some(b'\r');
                let line =
                    Line { text: decode(&self.text), length: self.text.len(), offset, number };
                return Ok((self.offset > offset).then_some(line));
            }
        }
    }
}

/// Without the zero or Ctrl-Z with which some programs end a line or a file.
pub fn tidy(line: &str) -> &str {
    line.trim_end_matches(['\0', '\x1A']).trim()
}
