//! The tokens of one game. This alone decides where a game ends, and asks no rule of chess.

use super::{
    MOST_TAGS,
    fault::Problem,
    header::{Header, Tag},
    result::Score,
    scan::{self, past, past_space},
};
use crate::notation::text::{decode, excerpt};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Number,
    /// A move, a sign such as `+-`, or nonsense.
    Word(&'a [u8]),
    /// `$12`, or a run of `!` and `?`.
    Nag(&'a [u8]),
    Comment(&'a [u8]),
    OpenComment,
    Open,
    Close,
    Stray,
    Score(Score),
}

pub(super) struct Lexer<'a> {
    /// From the start of the game on. It is cut to the game once its end is known.
    text: &'a [u8],
    at: usize,
    /// Where the last token started.
    pub start: usize,
    depth: usize,
    has_words: bool,
    has_fen: bool,
}

impl<'a> Lexer<'a> {
    /// Reads the tags, and the comments around them.
    pub fn new(text: &'a [u8], header: &mut Header, mut comment: impl FnMut(&[u8])) -> Lexer<'a> {
        header.tags.clear();
        header.flaw = None;
        let mut lexer = Lexer { text, at: 0, start: 0, depth: 0, has_words: false, has_fen: false };
        loop {
            lexer.at = past_space(lexer.text, lexer.at);
            if lexer.text.get(lexer.at) == Some(&b'[') {
                lexer.tag(header);
            } else if let Some((inside, end)) = lexer.aside(lexer.at) {
                comment(inside);
                lexer.at = end;
            } else {
                lexer.has_fen = header.find(text, b"FEN").is_some();
                return lexer;
            }
        }
    }

    /// Whether the text, of which only the tags have been read, holds no game but only comments.
    pub fn found_nothing(&self, header: &Header) -> bool {
        self.at == self.text.len() && header.tags.is_empty() && header.flaw.is_none()
    }

    /// The depth of variations after the last token.
    pub fn depth(&self) -> usize {
        self.depth
    }

    fn tag(&mut self, header: &mut Header) {
        let (text, at) = (self.text, self.at);
        let tag = scan::tag_name(text, at).and_then(|(name, start)| {
            scan::tag_end(text, start).map(|(end, next)| (Tag { name, value: start..end }, next))
        });
        let Some((tag, next)) = tag else {
            self.at = scan::line_end(text, at);
            let problem = || Problem::Tag(excerpt(&decode(&text[at..self.at]))).at(at);
            header.flaw.get_or_insert_with(problem);
            return;
        };
        // Tags that come round again belong to the next game: this one has no moves.
        let name = &text[tag.name.clone()];
        let is_repeat = |earlier: &Tag| text[earlier.name.clone()].iter().eq(name);
        if header.tags.len() > 1 && is_repeat(&header.tags[0])
            || scan::follows_blank_line(text, at) && header.tags.iter().take(16).any(is_repeat)
        {
            self.text = &text[..at];
            return;
        }
        self.at = next;
        if header.tags.len() < MOST_TAGS {
            header.tags.push(tag);
        } else {
            header.flaw.get_or_insert_with(|| Problem::TooManyTags.at(at));
        }
    }

    /// The text and the end of a whole comment that starts here. An escaped line has no text.
    fn aside(&self, at: usize) -> Option<(&'a [u8], usize)> {
        let text = self.text;
        match text.get(at)? {
            b'{' => scan::comment_end(text, at + 1).ok().map(|end| (&text[at + 1..end], end + 1)),
            b';' => Some(scan::line_end(text, at)).map(|end| (&text[at + 1..end], end)),
            b'%' if scan::starts_line(text, at) => Some((&[], scan::line_end(text, at))),
            _ => None,
        }
    }

    /// The next token of the game's moves.
    #[inline(always)]
    pub fn next(&mut self) -> Option<Token<'a>> {
        let text = self.text;
        loop {
            let start = self.at + usize::from(text.get(self.at) == Some(&b' '));
            (self.start, self.at) = (start, start);
            let byte = *text.get(start)?;
            self.at += 1;
            return Some(match byte {
                b'A'..=b'Z' | b'a'..=b'z' => self.word(scan::word_end(text, self.at)),
                b'0'..=b'9' => {
                    let digits = past(text, self.at, |byte| byte.is_ascii_digit());
                    if text.get(digits) != Some(&b'.') {
                        return Some(self.unusual_word());
                    }
                    if byte == b'1' && digits == self.at && self.starts_over(digits + 1) {
                        return self.end_at(start);
                    }
                    self.at = past(text, digits, |byte| byte == b'.');
                    Token::Number
                }
                b'{' => match scan::comment_end(text, self.at) {
                    Ok(end) => {
                        self.at = end + 1;
                        Token::Comment(&text[start + 1..end])
                    }
                    Err(end) => {
                        self.end_at(end);
                        Token::OpenComment
                    }
                },
                b' ' | b'\n' | b'\r' | b',' => continue,
                _ => match self.punctuation(byte) {
                    Some(token) => token,
                    None if self.text.len() < text.len() => return None,
                    None => continue,
                },
            });
        }
    }

    /// A rarer token. Nothing comes of a space, a dot, or the next game's first tag.
    fn punctuation(&mut self, byte: u8) -> Option<Token<'a>> {
        let (text, start) = (self.text, self.start);
        Some(match byte {
            b'(' => {
                self.depth += 1;
                Token::Open
            }
            b')' if self.depth > 0 => {
                self.depth -= 1;
                Token::Close
            }
            b')' => Token::Stray,
            // Comments do not nest, so one that quotes another leaves a brace over.
            b'}' => return None,
            b'$' | b'!' | b'?' => {
                self.at = match byte {
                    b'$' => past(text, self.at, |byte| byte.is_ascii_digit()),
                    _ => past(text, self.at, |byte| matches!(byte, b'!' | b'?')),
                };
                Token::Nag(&text[start..self.at])
            }
            b'*' => self.score(Score::Unfinished),
            b'[' if scan::tag_name(text, start).is_some() => return self.end_at(start),
            _ => {
                if let Some((inside, end)) = self.aside(start) {
                    self.at = end;
                    return Some(Token::Comment(inside));
                }
                self.at = past_space(text, start) + scan::dot_length(&text[start..]);
                if self.at > start {
                    return None;
                }
                self.unusual_word()
            }
        })
    }

    /// A word that starts with no letter: a number without its dot, a score, `0-0`, `♘f3`.
    fn unusual_word(&mut self) -> Token<'a> {
        let end = scan::word_end(self.text, self.start + 1);
        let word = &self.text[self.start..end];
        let digits = past(word, 0, |byte| byte.is_ascii_digit());
        let after = &word[digits..];
        let is_number =
            after.first().is_none_or(u8::is_ascii_alphabetic) || scan::dot_length(after) > 0;
        if is_number && matches!(word, [b'1'..=b'9', ..] | [b'0']) {
            self.at = self.start + digits;
            return Token::Number;
        }
        self.at = end;
        match Score::read(word) {
            Some(score) => self.score(score),
            None => self.word(end),
        }
    }

    #[inline(always)]
    fn word(&mut self, end: usize) -> Token<'a> {
        self.at = end;
        self.has_words = true;
        Token::Word(&self.text[self.start..end])
    }

    /// Whether a `1.` begins another game, in a list that has neither tags nor results.
    fn starts_over(&self, after_dot: usize) -> bool {
        self.has_words
            && self.depth == 0
            && !self.has_fen
            && scan::starts_line(self.text, self.start)
            && scan::dot_length(&self.text[past_space(self.text, after_dot)..]) == 0
    }

    /// A score ends the game, with the comments that hang on to it or that end the file.
    fn score(&mut self, score: Score) -> Token<'a> {
        if self.depth == 0 {
            let (mut at, mut end, mut attached) = (self.at, self.at, true);
            loop {
                at = past_space(self.text, at);
                let Some((_, next)) = self.aside(at) else { break };
                attached &= !scan::follows_blank_line(self.text, at);
                at = next;
                end = if attached { next } else { end };
            }
            if at < self.text.len() {
                self.text = &self.text[..end];
            }
        }
        Token::Score(score)
    }

    fn end_at(&mut self, end: usize) -> Option<Token<'a>> {
        (self.text, self.at) = (&self.text[..end], end);
        None
    }

    /// Passes over the rest of the game, and gives its length.
    pub fn finish(&mut self) -> usize {
        // Every token that bears on the end of a game holds one of these, or follows one.
        static TELLING: [bool; 256] = scan::byte_set(b"{;%()[*-/:\n\r", true);
        while !self.has_words && self.next().is_some() {}
        loop {
            let telling = past(self.text, self.at, |byte| !TELLING[usize::from(byte)]);
            // Most of a large file is this: a move, and a comment with its clock.
            if self.text.get(telling) == Some(&b'{')
                && let Ok(end) = scan::comment_end(self.text, telling + 1)
            {
                self.at = end + 1;
                continue;
            }
            let space = self.text[self.at..telling].iter().rposition(|&byte| byte == b' ');
            self.at += space.map_or(0, |space| space + 1);
            while self.at <= telling {
                if self.next().is_none() {
                    return self.text.len();
                }
            }
        }
    }
}
