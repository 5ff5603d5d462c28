//! A window on the input that always holds one whole game.

use std::io::{self, BufRead, Read};

use super::{
    MOST_BYTES,
    header::Header,
    replay::{Text, length},
    scan::{self, LOOKAHEAD},
};

const WINDOW: usize = 256 << 10;

/// Where a game lies in the input.
#[derive(Debug, Clone, Copy)]
pub(super) struct Place {
    pub number: u64,
    pub line: u64,
    pub offset: u64,
    pub length: u64,
}

pub(super) struct Source<R> {
    input: R,
    buffer: Vec<u8>,
    /// How much of the buffer is done with.
    used: usize,
    ended: bool,
    /// Held back until the games before it have been read.
    error: Option<io::Error>,
    header: Header,
    number: u64,
    line: u64,
    offset: u64,
}

impl<R: BufRead> Source<R> {
    pub fn new(input: R, number: u64, line: u64) -> Source<R> {
        let (buffer, header) = Default::default();
        Source {
            input,
            buffer,
            used: 0,
            ended: false,
            error: None,
            header,
            number,
            line,
            offset: 0,
        }
    }

    /// Reads the next game with `read`, which also gives its length, or nothing if only comments
    /// are left. It is asked again, with more text, if the game reached the edge of the window.
    pub fn next<T>(
        &mut self,
        mut read: impl FnMut(Text, &mut Header) -> Option<(T, usize)>,
    ) -> io::Result<Option<(T, Place)>> {
        self.skip_space();
        let mut too_large = false;
        let (game, length) = loop {
            let bytes = &self.buffer[self.used..];
            match read(Text { bytes, line: self.line, too_large }, &mut self.header) {
                Some((game, length)) if too_large || self.is_whole(length) => break (game, length),
                None if self.ended || too_large => {
                    (self.used, self.ended) = (self.buffer.len(), true);
                    return self.error.take().map_or(Ok(None), Err);
                }
                _ => too_large = !self.widen()?,
            }
        };
        let (number, line, offset) = (self.number, self.line, self.offset);
        if too_large {
            self.skip_large_game()
        } else {
            self.consume(length)
        }
        self.number += 1;
        Ok(Some((game, Place { number, line, offset, length: self.offset - offset })))
    }

    /// The text of the game that was read last, unless it is over the limit.
    pub fn last_text(&self, length: u64) -> &[u8] {
        let start = self.used.checked_sub(length as usize).filter(|_| length < MOST_BYTES as u64);
        &self.buffer[start.unwrap_or(self.used)..self.used]
    }

    fn rest(&self) -> &[u8] {
        &self.buffer[self.used..]
    }

    fn is_whole(&self, length: usize) -> bool {
        let spare = self.rest().len() - length;
        let is_last = self.ended && (self.error.is_none() || spare > 0);
        length <= MOST_BYTES && (spare >= LOOKAHEAD || is_last)
    }

    /// Reads on until the window holds the game, and says whether it can.
    fn widen(&mut self) -> io::Result<bool> {
        loop {
            let held = self.rest().len();
            if held >= MOST_BYTES + LOOKAHEAD || self.ended && held > MOST_BYTES {
                return Ok(false);
            }
            if let Some(error) = self.error.take() {
                self.used = self.buffer.len();
                return Err(error);
            }
            self.fill((2 * held).clamp(WINDOW, MOST_BYTES + LOOKAHEAD));
            let length = length(&self.buffer[self.used..], &mut self.header);
            if self.is_whole(length) {
                return Ok(true);
            }
        }
    }

    fn fill(&mut self, size: usize) {
        self.buffer.drain(..self.used);
        self.used = 0;
        let wanted = size.saturating_sub(self.buffer.len());
        if !self.ended {
            let read = self.input.by_ref().take(wanted as u64).read_to_end(&mut self.buffer);
            self.ended = !read.as_ref().is_ok_and(|&length| length == wanted);
            self.error = read.err();
        }
    }

    fn consume(&mut self, length: usize) {
        let (done, rest) = self.rest().split_at(length);
        let splits_crlf = done.ends_with(b"\r") && rest.starts_with(b"\n");
        self.line += scan::line_breaks(done) - u64::from(splits_crlf);
        self.offset += length as u64;
        self.used += length;
    }

    fn top_up(&mut self) {
        if !self.ended && self.rest().len() < 2 * LOOKAHEAD {
            self.fill(WINDOW);
        }
    }

    fn skip_space(&mut self) {
        loop {
            self.top_up();
            let near = &self.rest()[..self.rest().len().min(LOOKAHEAD)];
            match scan::past_space(near, 0) {
                0 => return,
                length => self.consume(length),
            }
        }
    }

    /// Goes on to the next clear start of a game, however far away that is.
    fn skip_large_game(&mut self) {
        self.consume(MOST_BYTES - 1);
        loop {
            self.top_up();
            // The first byte was searched before, and is kept to tell whether a line starts after it.
            let found = scan::next_game(self.rest(), 1);
            let searched = self.rest().len() - if self.ended { 0 } else { LOOKAHEAD };
            self.consume(found.unwrap_or(searched));
            if found.is_some() || self.ended {
                return;
            }
        }
    }
}
