//! Finding the rows of a file, in order.

use std::io;

use arbiter::{
    engine::Color,
    notation::{loose_fen, pgn::Skimmer, text::decode},
};

use super::index::{Field, Place, SLOTS};
use crate::files::{
    kind::is_content,
    lines::{Bytes, Lines, tidy},
};

/// Far longer than any position with its remarks.
const LONGEST_LINE: usize = 64 << 10;
/// Just over the PGN reader's limit for a game, so that it names the fault.
const LONGEST_GAME: u64 = 17 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Games,
    Positions,
}

impl Kind {
    pub fn noun(self) -> &'static str {
        match self {
            Kind::Games => "game",
            Kind::Positions => "position",
        }
    }

    /// The columns, with their headings.
    pub fn columns(self) -> &'static [(Field, &'static str)] {
        use Field::*;
        match self {
            Kind::Games => &[
                (White, "White"),
                (Black, "Black"),
                (Result, "Result"),
                (Date, "Date"),
                (Event, "Event"),
            ],
            Kind::Positions => &[(Id, "Id"), (Turn, "To move")],
        }
    }
}

pub enum Scanner {
    Games(Box<Skimmer<Bytes>>),
    Positions(Lines),
}

impl Scanner {
    pub fn new(bytes: Bytes, kind: Kind) -> Scanner {
        match kind {
            Kind::Games => Scanner::Games(Box::new(Skimmer::new(bytes))),
            Kind::Positions => Scanner::Positions(Lines::new(bytes, LONGEST_LINE)),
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
                let Some(line) = lines.next()? else { return Ok(false) };
                let place = Place {
                    offset: line.offset,
                    line: line.number,
                    length: line.text.len() as u32,
                };
                let text = decode(line.text);
                let text = tidy(&text);
                // A title between the positions is none of them.
                if is_content(text) && text.matches(['/', '%']).count() > 2 {
                    let epd = loose_fen::read_epd(text).ok().map(|reading| reading.epd);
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
