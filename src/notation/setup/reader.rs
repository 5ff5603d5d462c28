//! The grammar of setup files.

use std::collections::VecDeque;

use super::{
    Entry, Spot, Statement,
    lexer::{Kind, Lexer, Token},
};
use crate::engine::{Color, Coords, Piece, Role};

const PIECES: [&str; 6] = ["king", "queen", "rook", "bishop", "knight", "pawn"];
const COLORS: [&str; 2] = ["white", "black"];
const VERBS: [&str; 3] = ["move", "turn", "coords"];
const CONVENTIONS: [Coords; 3] = [Coords::Xy0, Coords::Xy1, Coords::RowCol];

/// Reads the entries of a setup file from its characters, in constant memory.
///
/// It never fails: a line that is no statement becomes a title or an unreadable entry.
pub struct Reader<I> {
    lexer: Lexer<I>,
    /// Never reaches past the end of the current line.
    ahead: VecDeque<Token>,
    line: u64,
    coords: Coords,
    seen_statement: bool,
    seen_move: bool,
}

/// Why a line is no statement. [`Statement::Unreadable`] holds its wording.
#[derive(Debug, thiserror::Error)]
enum SyntaxError {
    #[error("Expected {expected}, but the line ends.")]
    LineEnds { expected: &'static str },
    #[error("Expected {expected}, but found \"{found}\".{}", hint(*.nearest))]
    Unexpected { expected: &'static str, found: String, nearest: Option<(usize, &'static str)> },
    #[error("Expected four numbers for a move, but the numbers end at {0}.")]
    UnfinishedMove(String),
    #[error(
        "Expected four numbers for a move, or 1 or 2 for a colour, but the numbers end at {0}."
    )]
    NeitherMoveNorColor(String),
    #[error("Expected one colour for the {0}, but found both white and black.")]
    BothColors(Role),
}

/// What to say of the nearest known word, which is so many typos away.
fn hint(nearest: Option<(usize, &str)>) -> String {
    match nearest {
        Some((0, _)) | None => String::new(),
        Some((1..=2, word)) => format!(" Did you mean \"{word}\"?"),
        Some((_, word)) => format!(" The nearest known word is \"{word}\"."),
    }
}

type Parsed<T> = Result<T, SyntaxError>;

impl<I: Iterator<Item = char>> Iterator for Reader<I> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        while self.peek(0).ends_line() {
            if self.take().kind == Kind::EndOfFile {
                return None;
            }
            self.line += 1;
            self.lexer.line.clear();
        }
        let may_be_title = !self.seen_statement && !self.resembles_statement();
        let statement = match self.statement() {
            Ok(statement) => {
                self.seen_statement = true;
                self.seen_move |= matches!(statement, Statement::Move { .. });
                statement
            }
            Err(error) => {
                while !self.peek(0).ends_line() {
                    self.take();
                }
                if may_be_title {
                    let padding =
                        |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '\u{FEFF}');
                    Statement::Title(self.lexer.line.trim_matches(padding).to_owned())
                } else {
                    Statement::Unreadable(error.to_string())
                }
            }
        };
        Some(Entry { line: self.line, statement })
    }
}

impl<I: Iterator<Item = char>> Reader<I> {
    /// A reader at the start of a file.
    pub fn new(chars: I) -> Reader<I> {
        Reader {
            lexer: Lexer::new(chars),
            ahead: VecDeque::new(),
            line: 1,
            coords: Coords::Xy0,
            seen_statement: false,
            seen_move: false,
        }
    }

    /// A reader for statements typed on their own: numbers are in `coords`, and there are no titles.
    pub fn continuing(chars: I, coords: Coords) -> Reader<I> {
        let coords = if coords == Coords::Names { Coords::Xy0 } else { coords };
        Reader { coords, seen_statement: true, ..Reader::new(chars) }
    }

    fn statement(&mut self) -> Parsed<Statement> {
        if self.take_word("move") {
            let from = self.spot()?;
            return self.rest_of_move(None, from);
        }
        if self.take_word("turn") {
            let color =
                self.color_word(0).ok_or_else(|| self.expected("white or black", &COLORS))?;
            self.take();
            return Ok(Statement::Turn(color));
        }
        if self.take_word("coords") {
            let named = CONVENTIONS.into_iter().find(|coords| self.peek(0).is(coords.name()));
            let names = CONVENTIONS.map(Coords::name);
            self.coords = named.ok_or_else(|| self.expected("xy0, xy1 or rowcol", &names))?;
            self.take();
            return Ok(Statement::Coords(self.coords));
        }
        let color = self.color_word(0);
        if color.is_some() {
            self.take();
        }
        let Some(role) = self.role_word(0) else {
            return Err(match color {
                Some(_) => self.expected("a piece", &PIECES),
                None => {
                    let known = [&PIECES[..], &COLORS, &VERBS, &["moved"]].concat();
                    self.expected("a piece, a colour, move, turn or coords", &known)
                }
            });
        };
        self.take();
        let at = self.spot()?;
        if self.peek(0).kind == Kind::Link || self.is_square(0) {
            self.rest_of_move(Some(Piece::with_color(role, color)), at)
        } else {
            self.rest_of_placement(role, color, at)
        }
    }

    fn rest_of_placement(
        &mut self,
        role: Role,
        before: Option<Color>,
        at: Spot,
    ) -> Parsed<Statement> {
        let mut moved = self.take_word("moved");
        let kind = self.peek(0).kind;
        let after = match kind {
            Kind::Number(1) if !self.seen_move => Some(Color::White),
            Kind::Number(2) if !self.seen_move => Some(Color::Black),
            Kind::Number(_) => {
                let third = self.take().text;
                return Err(if self.seen_move {
                    SyntaxError::UnfinishedMove(third)
                } else {
                    SyntaxError::NeitherMoveNorColor(third)
                });
            }
            _ if self.peek(0).is("w") => Some(Color::White),
            _ if self.peek(0).is("b") => Some(Color::Black),
            _ if self.role_word(1).is_some() => None,
            _ => self.color_word(0),
        };
        if after.is_some() {
            self.take();
        }
        if before.is_some() && after.is_some() && before != after {
            return Err(SyntaxError::BothColors(role));
        }
        moved |= self.take_word("moved");
        Ok(Statement::Place { piece: Piece::with_color(role, before.or(after)), at, moved })
    }

    fn rest_of_move(&mut self, named: Option<Piece>, from: Spot) -> Parsed<Statement> {
        if self.peek(0).kind == Kind::Link {
            self.take();
        }
        let to = self.spot()?;
        let token = self.peek(0);
        let letter = token.text.parse().ok().and_then(Role::from_letter);
        let starts_statement = matches!(self.peek(1).kind, Kind::Number(_) | Kind::Name);
        let promotion = if starts_statement { None } else { letter.or(self.role_word(0)) };
        if promotion.is_some() {
            self.take();
        }
        Ok(Statement::Move { named, from, to, promotion })
    }

    fn spot(&mut self) -> Parsed<Spot> {
        match (self.peek(0).kind, self.peek(1).kind) {
            (Kind::Name, _) => {
                let name = self.take().text;
                Ok(Spot { place: name.parse().map_err(|_| name.into()), coords: Coords::Names })
            }
            (Kind::Number(first), Kind::Number(second)) => {
                let (first_text, second_text) = (self.take().text, self.take().text);
                let written = |_| format!("({first_text},{second_text})").into();
                Ok(Spot {
                    place: self.coords.square(first, second).map_err(written),
                    coords: self.coords,
                })
            }
            (Kind::Number(_), _) => {
                self.take();
                Err(self.expected("the square's second number", &[]))
            }
            _ => Err(self.expected("a square (two numbers, or a name like e4)", &[])),
        }
    }

    /// Whether the line starts like a statement, perhaps mistyped, rather than like a title.
    fn resembles_statement(&mut self) -> bool {
        let near = |token: &Token, words: &[&str]| {
            nearest(token, words).is_some_and(|(typos, _)| typos <= 1)
        };
        if self.peek(0).is("coords") {
            return nearest(self.peek(1), &CONVENTIONS.map(Coords::name))
                .is_some_and(|(typos, _)| typos <= 2)
                || self.starts_square(1);
        }
        let keywords = [&PIECES[..], &COLORS, &VERBS].concat();
        near(self.peek(0), &keywords) && self.starts_square(1)
            || near(self.peek(0), &COLORS) && near(self.peek(1), &PIECES) && self.starts_square(2)
    }

    fn expected(&mut self, expected: &'static str, known: &[&'static str]) -> SyntaxError {
        let token = self.peek(0);
        if token.ends_line() {
            return SyntaxError::LineEnds { expected };
        }
        SyntaxError::Unexpected {
            expected,
            found: token.text.clone(),
            nearest: nearest(token, known),
        }
    }

    fn is_square(&mut self, at: usize) -> bool {
        matches!(
            (self.peek(at).kind, self.peek(at + 1).kind),
            (Kind::Name, _) | (Kind::Number(_), Kind::Number(_))
        )
    }

    fn starts_square(&mut self, at: usize) -> bool {
        let token = self.peek(at);
        token.kind == Kind::Name
            || token.text.trim_start_matches(['-', '+']).starts_with(|c: char| c.is_ascii_digit())
    }

    fn role_word(&mut self, at: usize) -> Option<Role> {
        Role::from_name(&self.peek(at).text)
    }

    fn color_word(&mut self, at: usize) -> Option<Color> {
        Color::ALL.into_iter().find(|color| self.peek(at).is(color.name()))
    }

    fn take_word(&mut self, word: &str) -> bool {
        let found = self.peek(0).is(word);
        if found {
            self.take();
        }
        found
    }

    /// The token `at` places ahead, or the end of the line if that comes first.
    fn peek(&mut self, at: usize) -> &Token {
        while self.ahead.len() <= at && !self.ahead.back().is_some_and(Token::ends_line) {
            self.ahead.push_back(self.lexer.token());
        }
        &self.ahead[at.min(self.ahead.len() - 1)]
    }

    fn take(&mut self) -> Token {
        self.ahead.pop_front().unwrap_or_else(|| self.lexer.token())
    }
}

/// The known word nearest to a token that is a word, and how many typos part them.
fn nearest<'a>(token: &Token, known: &[&'a str]) -> Option<(usize, &'a str)> {
    if token.kind != Kind::Word {
        return None;
    }
    let word = token.text.to_lowercase();
    known
        .iter()
        .map(|&known| (strsim::osa_distance(&word, known), known))
        .min_by_key(|&(typos, _)| typos)
}
