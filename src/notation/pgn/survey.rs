//! Going through a large file without building its games.

use std::{
    borrow::Cow,
    io::{self, BufRead},
    mem,
};

use super::{
    Fault, Warning, escape,
    header::{Header, Tag, is_named},
    lexer::Lexer,
    main_line::MainLine,
    replay::{Text, finish, replay, replay_to},
    score::Score,
    source::Source,
};
use crate::engine::Position;

/// Finds the games that [`Reader`](super::Reader) would, and reads only their tags.
pub struct Skimmer<R> {
    source: Source<R>,
    summary: Summary,
}

/// Where a game lies in the input, and its tags.
#[derive(Debug, Default)]
pub struct Summary {
    /// The bytes of input before it.
    pub offset: u64,
    /// In bytes.
    pub length: u64,
    /// Its first line, counted from 1.
    pub line: u64,
    /// Empty, unless it was asked for.
    pub main_line: MainLine,
    header: Header,
    /// The game's text as far as its last tag.
    text: Vec<u8>,
}

impl Summary {
    /// The value of a tag, whatever the letter case of its name.
    pub fn tag(&self, name: &str) -> Option<Cow<'_, str>> {
        self.header.find(&self.text, name.as_bytes()).map(|tag| tag.value(&self.text))
    }

    /// What [`tag`](Summary::tag) gives for each name. The text is checked once for them all.
    #[inline]
    pub fn tags<const N: usize>(&self, names: [&str; N]) -> [Option<Cow<'_, str>>; N] {
        let text = &self.text[..];
        let mut found = [None; N];
        for tag in &self.header.tags {
            let name = &text[tag.name.clone()];
            for (found, wanted) in found.iter_mut().zip(names) {
                if is_named(name, wanted.as_bytes()) {
                    *found = Some(tag);
                }
            }
        }
        let plain = str::from_utf8(text).ok().filter(|_| !escape::may_be_quoted(text));
        let value = |tag: &Tag| match plain.and_then(|it| it.get(tag.value.clone())) {
            Some(value) => Cow::Borrowed(value),
            None => tag.value(text),
        };
        found.map(|tag| tag.map(value))
    }

    fn take_tags(&mut self, text: Text, header: &mut Header) {
        self.text.clear();
        self.text.extend(&text.bytes[..header.tags.last().map_or(0, |tag| tag.value.end)]);
        mem::swap(&mut self.header, header);
    }

    fn take_moves(&mut self, text: Text, header: &mut Header) -> Option<usize> {
        let (game, length) = replay_to(mem::take(&mut self.main_line), text, header)?;
        self.take_tags(text, header);
        let tagged = || Score::of_tag(self.tag("Result")?.as_bytes());
        let points = match game.score.or_else(tagged) {
            Some(Score::Win(side) | Score::Forfeit(side)) => Some(side.pick(2, 0)),
            Some(Score::Draw) => Some(1),
            _ => None,
        };
        // With no move, a faulty game may not have been read as far as its starting position.
        let is_unread = game.flaw.is_some() && game.plies == 0;
        self.main_line = if is_unread { MainLine::default() } else { game.listener };
        (self.main_line.points, self.main_line.is_faulty) = (points, game.flaw.is_some());
        Some(length)
    }
}

impl<R: BufRead> Skimmer<R> {
    /// Reads UTF-8 or Windows-1252, from the start of the input.
    pub fn new(input: R) -> Skimmer<R> {
        Skimmer { source: Source::new(input, 1, 1), summary: Summary::default() }
    }

    /// The next game, with no main line, or nothing at the end of the input.
    pub fn next_game(&mut self) -> io::Result<Option<&Summary>> {
        self.next_with_moves_if(|_| false)
    }

    /// Also plays through the main line, if the tags call for that.
    pub fn next_with_moves_if(
        &mut self,
        is_wanted: impl Fn(&Summary) -> bool,
    ) -> io::Result<Option<&Summary>> {
        self.next(|text, header, summary| {
            let lexer = Lexer::new(text.bytes, header, |_| {});
            if lexer.found_nothing(header) && !text.too_large {
                return None;
            }
            summary.take_tags(text, header);
            if is_wanted(summary) {
                return summary.take_moves(text, header);
            }
            summary.main_line = MainLine::default();
            Some(finish(lexer, text.bytes, header))
        })
    }

    /// The next game, with its main line.
    pub fn next_with_moves(&mut self) -> io::Result<Option<&Summary>> {
        self.next(|text, header, summary| summary.take_moves(text, header))
    }

    /// The game that was found last, with its text. One that is over the limit has none.
    pub fn current(&self) -> (&Summary, &[u8]) {
        (&self.summary, self.source.last_text(self.summary.length))
    }

    /// `read` gives the length of the game.
    fn next(
        &mut self,
        read: impl Fn(Text, &mut Header, &mut Summary) -> Option<usize>,
    ) -> io::Result<Option<&Summary>> {
        let summary = &mut self.summary;
        let found = self.source.next(|text, header| Some(((), read(text, header, summary)?)))?;
        Ok(found.map(|((), place)| {
            (summary.offset, summary.length, summary.line) =
                (place.offset, place.length, place.line);
            &*summary
        }))
    }
}

/// Replays every move as [`Reader`](super::Reader) does, and keeps none.
pub struct Checker<R>(Source<R>);

/// What [`Checker`] found in one game.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Checked {
    /// Counted from 1.
    pub number: u64,
    /// Its first line, counted from 1.
    pub line: u64,
    /// The length of the main line, as far as it could be read.
    pub plies: usize,
    /// The position after it.
    pub position: Position,
    /// What kept it from being read to its end.
    pub fault: Option<Fault>,
    /// Where its reading is a guess.
    pub warnings: Vec<Warning>,
}

impl<R: BufRead> Checker<R> {
    /// Reads UTF-8 or Windows-1252, from the start of the input.
    pub fn new(input: R) -> Checker<R> {
        Checker(Source::new(input, 1, 1))
    }
}

impl<R: BufRead> Iterator for Checker<R> {
    type Item = io::Result<Checked>;

    fn next(&mut self) -> Option<io::Result<Checked>> {
        let read = self.0.next(|text, header| {
            let (game, length) = replay::<()>(text, header)?;
            let fault = game.flaw.map(|flaw| text.fault(flaw));
            Some(((game.plies, game.position, fault, text.warnings(game.doubts)), length))
        });
        Some(read.transpose()?.map(|((plies, position, fault, warnings), place)| Checked {
            number: place.number,
            line: place.line,
            plies,
            position,
            fault,
            warnings,
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_read_together_are_the_last_of_each_name_and_are_decoded() {
        for (text, white) in [
            (&b"[White \"Al\"] *"[..], "Al"),
            (b"[Site \"\"] [White \"Al\"] [WHITE \"Bo\"] [Whitf \"Cy\"] *", "Bo"),
            (b"[White \"A \\\"B\\\"\"] *", "A \"B\""),
            (b"[White \"A&#66;\"] *", "AB"),
            (b"[White \"R\xE9ti\"] *", "Réti"),
            ("[White “Réti”] *".as_bytes(), "Réti"),
        ] {
            let mut skimmer = Skimmer::new(text);
            let game = skimmer.next_game().unwrap().unwrap();
            assert_eq!(game.tags(["White", "Black"]), [Some(white.into()), None]);
        }
    }
}
