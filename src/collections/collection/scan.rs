//! Finding the rows of a file, in order.

use std::{borrow::Cow, io};

use arbiter::{
    engine::Color,
    notation::{
        loose_fen,
        pgn::{Skimmer, Summary},
    },
};

use super::index::{Field, Place, SLOTS, as_listed};
use crate::{
    coach::openings,
    files::{
        kind::is_content,
        lines::{Bytes, Lines, tidy},
    },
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
                (WhiteElo, "Elo"),
                (Black, "Black"),
                (BlackElo, "Elo"),
                (Me, "Me"),
                (Result, "Result"),
                (Date, "Date"),
                (Event, "Event"),
                (Eco, "ECO"),
                (Opening, "Opening"),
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
                let is_unnamed = |game: &Summary| known(game.tag("ECO")).is_none();
                let Some(game) = skimmer.next_with_moves_if(is_unnamed)? else { return Ok(false) };
                let length = game.length.min(LONGEST_GAME) as u32;
                let place = Place { offset: game.offset, line: game.line, length };
                found(place, columns_of(game).each_ref().map(|value| &**value));
            }
            Scanner::Positions(lines) => loop {
                let Some(line) = lines.next()? else { return Ok(false) };
                let place =
                    Place { offset: line.offset, line: line.number, length: line.length as u32 };
                let text = tidy(&line.text);
                // A title between the positions is none of them.
                if is_content(text) && text.matches(['/', '%']).count() > 2 {
                    let epd = loose_fen::read_epd(text).ok().map(|reading| reading.epd);
                    let turn = match epd.as_ref().map(|epd| epd.position.turn()) {
                        Some(Color::White) => "White",
                        Some(Color::Black) => "Black",
                        None => "faulty",
                    };
                    let id = epd.as_ref().and_then(|epd| epd.id()).unwrap_or_default();
                    found(place, [id, turn, "", "", "", "", "", "", "", ""]);
                    break;
                }
            },
        }
        Ok(true)
    }
}

fn known(tag: Option<Cow<'_, str>>) -> Option<Cow<'_, str>> {
    tag.filter(|value| !as_listed(value).is_empty())
}

/// In the order of `Field`. A game with no ECO tag has been played through, which tells its
/// opening, and its result if it has no tag for that.
pub fn columns_of(game: &Summary) -> [Cow<'_, str>; SLOTS] {
    let [date, utc_date, others @ ..] = game.tags([
        "Date", "UTCDate", "White", "Black", "Result", "Event", "WhiteElo", "BlackElo", "ECO",
        "Opening",
    ]);
    let [white, black, mut result, event, white_elo, black_elo, mut eco, mut opening] =
        others.map(known);
    if eco.is_none() {
        let by_moves = game.main_line.points.map(|it| ["0-1", "1/2-1/2", "1-0"][usize::from(it)]);
        result = result.or(by_moves.map(Cow::from));
    }
    if eco.is_none()
        && let Some(named) = openings::of_keys(game.main_line.positions.iter().map(|it| it.0))
    {
        (eco, opening) = (Some(named.eco.into()), opening.or(Some(named.name.into())));
    }
    let opening = opening.or_else(|| openings::name_of_eco(eco.as_deref()?).map(Cow::from));
    let date = date.filter(|date| !date.starts_with('?')).or(utc_date);
    [white, black, result, date, event, white_elo, black_elo, eco, opening, None]
        .map(Option::unwrap_or_default)
}
