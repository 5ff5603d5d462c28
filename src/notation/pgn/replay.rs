//! Reading one game in the language that fits it.

use super::{
    fault::{Fault, Flaw, Problem},
    header::{Header, usual_start},
    language::{self, ENGLISH, LOWER_CASE, Language},
    lexer::{Lexer, Token, quote},
    prose::is_move_like,
    scan,
    walk::{Listener, Replay, walk},
    warning::{Doubt, Doubts, Warning},
};
use crate::engine::{Move, join};

/// The text to read a game from.
#[derive(Clone, Copy)]
pub(super) struct Text<'a> {
    /// Starts with the game, and goes on past it.
    pub bytes: &'a [u8],
    pub line: u64,
    /// The game is over the limit, so only its tags are wanted.
    pub too_large: bool,
}

impl Text<'_> {
    pub fn fault(self, flaw: Flaw) -> Fault {
        Fault { line: self.line_at(flaw.at), problem: flaw.problem }
    }

    pub fn warnings(self, doubts: Doubts) -> Vec<Warning> {
        doubts.0.into_iter().map(|(at, doubt)| Warning { line: self.line_at(at), doubt }).collect()
    }

    fn line_at(self, at: usize) -> u64 {
        self.line + scan::line_breaks(&self.bytes[..at])
    }
}

/// The length of the game that a text starts with. Its moves are played only if that depends on them.
pub(super) fn length(bytes: &[u8], header: &mut Header) -> usize {
    finish(Lexer::new(bytes, header, |_| {}), bytes, header)
}

/// The same, once the tags have been read.
pub(super) fn finish(mut lexer: Lexer, bytes: &[u8], header: &mut Header) -> usize {
    let length = lexer.finish();
    if !lexer.was_cut {
        return length;
    }
    replay::<()>(Text { bytes, line: 1, too_large: false }, header).map_or(length, |it| it.1)
}

/// A game and the length of its text; nothing, if the text holds only comments.
pub(super) fn replay<L: Listener>(text: Text, header: &mut Header) -> Option<(Replay<L>, usize)> {
    replay_to(L::default(), text, header)
}

/// The same with a given listener, for the sake of its memory. A second reading gets a new one.
pub(super) fn replay_to<L: Listener>(
    listener: L,
    text: Text,
    header: &mut Header,
) -> Option<(Replay<L>, usize)> {
    let (mut game, length) = replay_in(listener, text, header, &ENGLISH)?;
    if game.flaw.is_some() && !text.too_large {
        match other_language(text, header) {
            Some(Ok(language)) => return replay_in(L::default(), text, header, language),
            Some(Err(doubt)) if game.flaw.as_ref().is_some_and(|flaw| flaw.at == doubt.at) => {
                game.flaw = Some(doubt);
            }
            None if is_lower_case(text, header) => {
                return replay_in(L::default(), text, header, &LOWER_CASE);
            }
            _ => {}
        }
    }
    Some((game, length))
}

/// Whether a game was typed without capitals. With no other piece to tell by, `bxc4` is a pawn's move.
#[cold]
fn is_lower_case(text: Text, header: &mut Header) -> bool {
    let mut lexer = Lexer::new(text.bytes, header, |_| {});
    let (mut has_piece, mut has_capture) = (false, false);
    while let Some(token) = lexer.skim() {
        match token {
            Token::Word(word) if !is_move_like(word) => {}
            Token::Word([b'K' | b'Q' | b'R' | b'B' | b'N', ..]) => return false,
            Token::Word([b'k' | b'q' | b'r' | b'n', ..]) => has_piece = true,
            Token::Word([b'b', b'x', ..]) => has_capture = true,
            _ => {}
        }
    }
    has_piece || !has_capture
}

/// If a game has letters that English lacks: the language that makes all of it legal, provided
/// that no other does so with different moves.
#[cold]
fn other_language(text: Text, header: &mut Header) -> Option<Result<&'static Language, Flaw>> {
    let mut lexer = Lexer::new(text.bytes, header, |_| {});
    let (word, (letter, candidates)) = loop {
        if let Token::Word(word) = lexer.skim()?
            && let Some(found) = language::foreign_letter(word)
        {
            break (word, found);
        }
    };
    // No other alphabet leaves a doubt, so a fault is reported where it is.
    if !letter.is_ascii() {
        return candidates.first().map(|&language| Ok(language));
    }
    let mut legal: Option<(&Language, Vec<Option<Move>>)> = None;
    let mut furthest: Option<(&Language, Flaw)> = None;
    let mut doubt = None;
    for &language in &candidates {
        let (reading, _) = replay_in(Vec::new(), text, header, language)?;
        // An unreadable tag says nothing of the language.
        let flaw = reading.flaw.filter(|flaw| !matches!(*flaw.problem, Problem::Tag(_)));
        match (flaw, &legal) {
            (Some(flaw), _) if furthest.as_ref().is_none_or(|(_, best)| flaw.at > best.at) => {
                furthest = Some((language, flaw));
            }
            (None, None) => legal = Some((language, reading.listener)),
            (None, Some((first, moves))) if *moves != reading.listener => {
                let names = format!("{} and in {}", first.name, language.name);
                doubt = Some(format!("the game has different moves in {names}."));
            }
            _ => {}
        }
    }
    let doubt = match (doubt, legal) {
        (Some(doubt), _) => doubt,
        (None, Some((language, _))) => return Some(Ok(language)),
        (None, None) => {
            let (language, flaw) = furthest?;
            format!("the game does not read as {} either. {}", language.name, flaw.problem)
        }
    };
    let names = candidates.iter().map(|language| language.name).filter(|&it| it != ENGLISH.name);
    let languages = join(names.flat_map(|name| name.split(" or ")).map(str::to_owned), "or");
    Some(Err(Problem::Language { word: quote(word), letter, languages, doubt }.at(lexer.start)))
}

fn replay_in<L: Listener>(
    mut listener: L,
    text: Text,
    header: &mut Header,
    language: &Language,
) -> Option<(Replay<L>, usize)> {
    let mut lexer = Lexer::new(text.bytes, header, |comment| listener.comment(comment));
    if lexer.found_nothing(header) && !text.too_large {
        return None;
    }
    let (mut flaw, mut doubts) = (header.flaw.take(), Doubts::default());
    let prose = header.prose.clone().map(|prose| (prose.start, quote(&text.bytes[prose])));
    let start = match prose {
        _ if text.too_large => Err(Problem::TooLarge.at(0)),
        Some((at, prose)) if lexer.found_no_game() => Err(Problem::NoGame(prose).at(at)),
        prose => {
            if let Some((at, prose)) = prose {
                doubts.add(at, Doubt::Skipped(prose));
            }
            let unreadable = flaw.take_if(|_| header.lacks_start);
            unreadable.map_or_else(|| header.start(text.bytes, &mut doubts), Err)
        }
    };
    let position = start.as_ref().copied().unwrap_or_else(|_| usual_start());
    listener.start(&position);
    let mut game = Replay { listener, position, plies: 0, score: None, flaw: None, doubts };
    match start {
        Ok(_) => walk(&mut game, &mut lexer, language),
        Err(fatal) => game.flaw = Some(fatal),
    }
    if let Some(at) = lexer.ignored.filter(|_| L::FINDS_OMISSIONS) {
        game.doubts.add(at, Doubt::Ignored(quote(&text.bytes[at..])));
    }
    // A fault that costs moves matters more than an unreadable tag.
    game.flaw = game.flaw.or(flaw);
    Some((game, lexer.finish()))
}
