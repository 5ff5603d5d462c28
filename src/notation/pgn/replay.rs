//! Playing through the moves and variations of one game, and passing them to a listener.

use super::{
    MOST_NESTING, MOST_PLIES,
    fault::{Flaw, Problem},
    header::{Header, usual_start},
    language::{self, ENGLISH, Language},
    lexer::{Lexer, Token},
    result::Score,
    source::Text,
    word::{self, Meaning},
};
use crate::{
    engine::{Color, Move, Position, cpu::at_full_speed, join},
    notation::text::{decode, excerpt},
};

/// Receives the parts of a game in the order of its text.
pub(super) trait Listener: Default {
    fn start(&mut self, _position: &Position) {}
    fn number(&mut self) {}
    /// A null move is `None`.
    fn play(&mut self, _mv: Option<Move>, _after: &Position) {}
    fn comment(&mut self, _text: &[u8]) {}
    fn nag(&mut self, _nag: u8) {}
    /// A variation begins, in place of the last move.
    fn open(&mut self) {}
    fn close(&mut self) {}
}

impl Listener for () {}

/// Every move, to tell whether two readings are the same.
impl Listener for Vec<Option<Move>> {
    fn play(&mut self, mv: Option<Move>, _: &Position) {
        self.push(mv);
    }
}

pub(super) struct Replay<L> {
    pub listener: L,
    /// The end of the main line, as far as it could be read.
    pub position: Position,
    pub plies: usize,
    /// Nothing, if the main line was cut short.
    pub score: Option<Score>,
    pub flaw: Option<Flaw>,
}

/// A game and the length of its text; nothing, if the text holds only comments.
pub(super) fn replay<L: Listener>(text: Text, header: &mut Header) -> Option<(Replay<L>, usize)> {
    let (mut game, length) = replay_in::<L>(text, header, &ENGLISH)?;
    if game.flaw.is_some() && !text.too_large {
        match other_language(text, header) {
            Some(Ok(language)) => return replay_in(text, header, language),
            Some(Err(doubt)) if game.flaw.as_ref().is_some_and(|flaw| flaw.at == doubt.at) => {
                game.flaw = Some(doubt);
            }
            _ => {}
        }
    }
    Some((game, length))
}

/// If a game has letters that English lacks: the language that makes all of it legal, provided
/// that no other does so with different moves.
#[cold]
fn other_language(text: Text, header: &mut Header) -> Option<Result<&'static Language, Flaw>> {
    let mut lexer = Lexer::new(text.bytes, header, |_| {});
    let (word, letter) = loop {
        if let Token::Word(word) = lexer.next()?
            && let Some(letter) = language::foreign_letter(word)
        {
            break (word, letter);
        }
    };
    let candidates =
        || language::OTHERS.into_iter().filter(|other| other.any_role(letter).is_some());
    let mut legal: Option<(&Language, Vec<Option<Move>>)> = None;
    let mut furthest: Option<(&Language, Flaw)> = None;
    let mut doubt = None;
    for language in candidates() {
        let (reading, _) = replay_in(text, header, language)?;
        match (reading.flaw, &legal) {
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
    let names = candidates().map(|language| language.name).filter(|&name| name != ENGLISH.name);
    let languages = join(names.flat_map(|name| name.split(" or ")).map(str::to_owned), "or");
    let (word, letter) = (excerpt(&decode(word)), char::from(letter));
    Some(Err(Problem::Language { word, letter, languages, doubt }.at(lexer.start)))
}

fn replay_in<L: Listener>(
    text: Text,
    header: &mut Header,
    language: &Language,
) -> Option<(Replay<L>, usize)> {
    let mut listener = L::default();
    let mut lexer = Lexer::new(text.bytes, header, |comment| listener.comment(comment));
    if lexer.found_nothing(header) && !text.too_large {
        return None;
    }
    let start = match header.flaw.take() {
        _ if text.too_large => Err(Problem::TooLarge.at(0)),
        Some(flaw) => Err(flaw),
        None => header.start(text.bytes),
    };
    let position = start.as_ref().copied().unwrap_or_else(|_| usual_start());
    listener.start(&position);
    let mut game = Replay { listener, position, plies: 0, score: None, flaw: start.err() };
    if game.flaw.is_none() {
        let (outer, previous) = (Vec::new(), None);
        let walk = Walk {
            game: &mut game,
            lexer: &mut lexer,
            language,
            position,
            previous,
            outer,
            moves: 0,
        };
        at_full_speed(
            #[inline(always)]
            || walk.run(),
        );
    }
    Some((game, lexer.finish()))
}

/// A line that waits for a variation to close.
struct Suspended {
    position: Position,
    previous: Position,
    opened_at: usize,
}

struct Walk<'w, 'a, L> {
    game: &'w mut Replay<L>,
    lexer: &'w mut Lexer<'a>,
    language: &'w Language,
    position: Position,
    /// The position before the line's last move, from which a variation starts.
    previous: Option<Position>,
    outer: Vec<Suspended>,
    moves: usize,
}

impl<L: Listener> Walk<'_, '_, L> {
    #[inline(always)]
    fn run(mut self) {
        self.game.score = Some(Score::Unfinished);
        while let Some(token) = self.lexer.next() {
            if let Err(problem) = self.step(token)
                && !self.recover(problem)
            {
                self.game.score = None;
                break;
            }
        }
        if let Some(main) = self.outer.first() {
            self.game.flaw.get_or_insert_with(|| Problem::OpenVariation.at(main.opened_at));
            self.game.score = None;
        }
        self.game.position = self.outer.first().map_or(self.position, |main| main.position);
    }

    #[inline(always)]
    fn step(&mut self, token: Token) -> Result<(), Box<Problem>> {
        match token {
            Token::Number => self.game.listener.number(),
            // Written twice, so that the compiler makes one version for each side.
            Token::Word(word) => match self.position.turn {
                Color::White => self.word(Color::White, word)?,
                Color::Black => self.word(Color::Black, word)?,
            },
            Token::Comment(text) => self.game.listener.comment(text),
            Token::Nag(token) => self.game.listener.nag(word::nag(token)?),
            Token::Open => self.open()?,
            Token::Close => self.close(),
            Token::Score(score) if self.outer.is_empty() => self.game.score = Some(score),
            Token::Score(_) => {}
            Token::OpenComment => return Err(Problem::OpenComment.into()),
            Token::Stray => return Err(Problem::Stray.into()),
        }
        Ok(())
    }

    #[inline(always)]
    fn word(&mut self, us: Color, word: &[u8]) -> Result<(), Box<Problem>> {
        match word::plain_move(&self.position, word, self.language) {
            Some(mv) => self.play(us, Some(mv)),
            None => self.odd_word(word),
        }
    }

    #[inline(always)]
    fn play(&mut self, us: Color, mv: Option<Move>) -> Result<(), Box<Problem>> {
        self.moves += 1;
        if self.moves > MOST_PLIES {
            return Err(Problem::TooManyMoves.into());
        }
        self.previous = Some(self.position);
        match mv {
            Some(mv) => self.position.advance(us, mv),
            None => self.position = self.position.with_turn_passed(),
        }
        self.game.plies += usize::from(self.outer.is_empty());
        self.game.listener.play(mv, &self.position);
        Ok(())
    }

    #[cold]
    fn odd_word(&mut self, word: &[u8]) -> Result<(), Box<Problem>> {
        match word::read(&self.position, word, self.language)? {
            Meaning::Move(mv, nag) => {
                self.play(self.position.turn, Some(mv))?;
                if let Some(nag) = nag {
                    self.game.listener.nag(nag);
                }
            }
            Meaning::Null => self.play(self.position.turn, None)?,
            Meaning::Nag(nag) => self.game.listener.nag(nag),
            Meaning::Nothing => {}
        }
        Ok(())
    }

    fn open(&mut self) -> Result<(), Problem> {
        if self.outer.len() == MOST_NESTING {
            return Err(Problem::TooDeep);
        }
        let previous = self.previous.take().ok_or(Problem::EarlyVariation)?;
        self.outer.push(Suspended {
            position: self.position,
            previous,
            opened_at: self.lexer.start,
        });
        self.position = previous;
        self.game.listener.open();
        Ok(())
    }

    fn close(&mut self) {
        if let Some(line) = self.outer.pop() {
            (self.position, self.previous) = (line.position, Some(line.previous));
            self.game.listener.close();
        }
    }

    /// Notes a problem. One in a variation costs only the rest of that variation: this says
    /// whether there is a line to go on with.
    #[cold]
    fn recover(&mut self, problem: Box<Problem>) -> bool {
        let is_limit = matches!(*problem, Problem::TooDeep | Problem::TooManyMoves);
        self.game.flaw.get_or_insert(Flaw { at: self.lexer.start, problem });
        if is_limit || self.outer.is_empty() {
            return false;
        }
        while self.lexer.depth() >= self.outer.len() {
            if self.lexer.next().is_none() {
                return false;
            }
        }
        self.close();
        true
    }
}
