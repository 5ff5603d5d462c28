//! Finding the rows of a file, in order.

use std::io::{self, BufRead};

use arbiter::{
    engine::Color,
    notation::{epd, pgn::Skimmer, text::decode},
};

use super::{
    Kind,
    index::{Place, SLOTS},
};
use crate::store::document::is_content;

/// Far longer than any position with its remarks. The rest of such a line is passed over.
const LONGEST_LINE: usize = 64 << 10;
/// Just over the PGN reader's limit for a game, so that it names the fault.
const LONGEST_GAME: u64 = 17 << 20;

pub type Bytes = Box<dyn BufRead + Send>;

pub enum Scanner {
    Games(Box<Skimmer<Bytes>>),
    Positions(Lines),
}

pub struct Lines {
    bytes: Bytes,
    text: Vec<u8>,
    offset: u64,
    line: u64,
    after_return: bool,
}

impl Scanner {
    pub fn new(bytes: Bytes, kind: Kind) -> Scanner {
        match kind {
            Kind::Games => Scanner::Games(Box::new(Skimmer::new(bytes))),
            Kind::Positions => {
                let text = Vec::new();
                Scanner::Positions(Lines { bytes, text, offset: 0, line: 1, after_return: false })
            }
        }
    }

    /// Hands over the next row, with its values in the order of `Field`, if there is one.
    pub(super) fn next(&mut self, found: impl FnOnce(Place, [&str; SLOTS])) -> io::Result<bool> {
        match self {
            Scanner::Games(skimmer) => {
                let Some(game) = skimmer.next_game()? else { return Ok(false) };
                let date = game.tag("Date").filter(|date| !date.starts_with('?'));
                let [white, black, result, event] =
                    ["White", "Black", "Result", "Event"].map(|name| game.tag(name));
                let values = [white, black, result, date.or_else(|| game.tag("UTCDate")), event];
                let length = game.length.min(LONGEST_GAME) as u32;
                let place = Place { offset: game.offset, line: game.line, length };
                found(place, values.each_ref().map(|value| value.as_deref().unwrap_or_default()));
            }
            Scanner::Positions(lines) => loop {
                let Some(place) = lines.next()? else { return Ok(false) };
                let text = decode(&lines.text);
                let text = tidy(&text);
                if is_content(text) {
                    let epd = epd::parse(text).ok();
                    let turn = match epd.as_ref().map(|epd| epd.position.turn()) {
                        Some(Color::White) => "White",
                        Some(Color::Black) => "Black",
                        None => "faulty",
                    };
                    let id = epd.as_ref().and_then(|epd| epd.id()).unwrap_or_default();
                    found(place, [id, turn, "", "", ""]);
                    break;
                }
            },
        }
        Ok(true)
    }
}

/// Without the zero or Ctrl-Z with which some programs end a line or a file.
pub fn tidy(line: &str) -> &str {
    line.trim_end_matches(['\0', '\x1A']).trim()
}

impl Lines {
    /// Reads up to the next CR or LF. The two together count as one line end.
    fn next(&mut self) -> io::Result<Option<Place>> {
        let (offset, line) = (self.offset, self.line);
        self.text.clear();
        loop {
            let block = self.bytes.fill_buf()?;
            let end = memchr::memchr2(b'\r', b'\n', block);
            let (part, ending) = (&block[..end.unwrap_or(block.len())], end.map(|end| block[end]));
            self.text.extend(&part[..part.len().min(LONGEST_LINE - self.text.len())]);
            let used = part.len() + usize::from(ending.is_some());
            self.bytes.consume(used);
            self.offset += used as u64;
            if used == 0 || ending.is_some() {
                let ends_pair = self.after_return && self.text.is_empty() && ending == Some(b'\n');
                self.line += u64::from(!ends_pair);
                self.after_return = ending == Some(b'\r');
                let place = Place { offset, line, length: self.text.len() as u32 };
                return Ok((self.offset > offset).then_some(place));
            }
        }
    }
}
