//! The words, numbers and squares of a setup file, in constant memory however long a line is.

use std::collections::VecDeque;

use crate::notation::text::is_dash;

const LONGEST_TOKEN: usize = 40;
const LONGEST_TITLE: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    /// Saturated, so that any number too large is simply off the board.
    Number(i64),
    /// A letter and digits, like `e4` or `i9`.
    Name,
    /// `to`, `->` or `-`.
    Link,
    Other,
    EndOfLine,
    EndOfFile,
}

#[derive(Debug, Clone)]
pub(super) struct Token {
    pub kind: Kind,
    pub text: String,
}

impl Token {
    pub fn is(&self, word: &str) -> bool {
        self.kind == Kind::Word && self.text.eq_ignore_ascii_case(word)
    }

    pub fn ends_line(&self) -> bool {
        matches!(self.kind, Kind::EndOfLine | Kind::EndOfFile)
    }
}

pub(super) struct Lexer<I> {
    chars: std::iter::Fuse<I>,
    ahead: VecDeque<char>,
    previous: char,
    /// The start of the current line, without its comment.
    pub line: String,
}

impl<I: Iterator<Item = char>> Lexer<I> {
    pub fn new(chars: I) -> Lexer<I> {
        Lexer { chars: chars.fuse(), ahead: VecDeque::new(), previous: '\n', line: String::new() }
    }

    pub fn token(&mut self) -> Token {
        while self.peek(0).is_some_and(is_separator) {
            self.take();
        }
        if self.at_comment() {
            while self.peek(0).is_some_and(|c| !is_line_end(c)) {
                self.ahead.pop_front();
            }
        }
        let mut text = String::new();
        let kind = match (self.peek(0), self.peek(1)) {
            (None, _) => Kind::EndOfFile,
            (Some(first), second) if is_line_end(first) => {
                self.ahead.drain(..if (first, second) == ('\r', Some('\n')) { 2 } else { 1 });
                self.previous = '\n';
                Kind::EndOfLine
            }
            (Some('0'..='9'), _) => self.number(&mut text),
            (Some(sign), Some('0'..='9'))
                if sign == '+' || is_dash(sign) && !self.is_after_square() =>
            {
                self.take();
                text.push(if sign == '+' { '+' } else { '-' });
                self.number(&mut text)
            }
            (Some(first), _) if is_dash(first) || first == '→' => {
                self.take();
                text.push(first);
                self.take_while(&mut text, |c| c == '>');
                Kind::Link
            }
            (Some(first), Some('0'..='9')) if first.is_ascii_alphabetic() => {
                text.extend(self.take());
                self.take_while(&mut text, |c| c.is_ascii_digit());
                Kind::Name
            }
            (Some(first), _) if first.is_alphabetic() => {
                self.take_while(&mut text, char::is_alphabetic);
                if text.eq_ignore_ascii_case("xy") {
                    self.take_while(&mut text, |c| c.is_ascii_digit());
                }
                if text.eq_ignore_ascii_case("to") { Kind::Link } else { Kind::Word }
            }
            _ => {
                while self.peek(0).is_some_and(|c| !is_separator(c) && !is_line_end(c))
                    && !self.at_comment()
                {
                    self.take_into(&mut text);
                }
                Kind::Other
            }
        };
        Token { kind, text }
    }

    fn number(&mut self, text: &mut String) -> Kind {
        let mut value: i64 = 0;
        while let Some(digit) = self.peek(0).and_then(|c| c.to_digit(10)) {
            value = value.saturating_mul(10).saturating_add(digit.into());
            self.take_into(text);
        }
        // Half of `1.5` or `3rd` must not be read as a coordinate.
        let fraction =
            self.peek(0) == Some('.') && self.peek(1).is_some_and(|c| c.is_ascii_digit());
        if fraction || self.peek(0).is_some_and(char::is_alphabetic) {
            self.take_while(text, |c| c == '.' || c.is_alphanumeric());
            return Kind::Other;
        }
        Kind::Number(if text.starts_with('-') { -value } else { value })
    }

    fn at_comment(&mut self) -> bool {
        self.peek(0) == Some('#') || self.peek(0) == Some('/') && self.peek(1) == Some('/')
    }

    fn is_after_square(&self) -> bool {
        matches!(self.previous, '0'..='9' | ')' | ']' | '}')
    }

    fn peek(&mut self, offset: usize) -> Option<char> {
        while self.ahead.len() <= offset {
            self.ahead.push_back(self.chars.next()?);
        }
        Some(self.ahead[offset])
    }

    fn take(&mut self) -> Option<char> {
        self.previous = self.ahead.pop_front()?;
        if self.line.len() < LONGEST_TITLE {
            self.line.push(self.previous);
        }
        Some(self.previous)
    }

    fn take_into(&mut self, text: &mut String) {
        let taken = self.take();
        if text.len() < LONGEST_TOKEN {
            text.extend(taken);
        } else if !text.ends_with("...") {
            text.push_str("...");
        }
    }

    fn take_while(&mut self, text: &mut String, wanted: impl Fn(char) -> bool) {
        while self.peek(0).is_some_and(&wanted) {
            self.take_into(text);
        }
    }
}

fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{2028}' | '\u{2029}')
}

/// Spaces and punctuation that carry no meaning. The last three are the end-of-file mark of DOS,
/// a zero-width space and a byte-order mark.
fn is_separator(c: char) -> bool {
    c.is_whitespace() && !is_line_end(c)
        || matches!(c, ',' | ';' | ':' | '=' | '"' | '(' | ')' | '[' | ']' | '{' | '}')
        || matches!(c, '\u{1A}' | '\u{200B}' | '\u{FEFF}')
}
