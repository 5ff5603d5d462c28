//! The tokens of one game. This decides where a game ends, and asks no rule of chess: where that
//! needs one, it gives a [`Token::Restart`].

mod ending;
mod tags;

use super::{
    prose,
    scan::{self, past, past_space},
    score::Score,
    signs,
};
use crate::notation::text::{decode, excerpt};

pub(super) const NULL_OR_RULE: &[u8] = b"---";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Number,
    /// A move, a sign such as `+-`, or nonsense.
    Word(&'a [u8]),
    /// `$12`, or a run of `!` and `?`.
    Nag(&'a [u8]),
    Comment(&'a [u8]),
    /// What follows a `;`.
    LineComment(&'a [u8]),
    /// A line that has nothing of a game in it.
    Prose(&'a [u8]),
    /// A line starts with `1.` in a game that has tags. Whether that is another game depends on its
    /// moves; if it is, [`Lexer::end_before_token`] says so.
    Restart,
    OpenComment,
    Open,
    Close,
    Stray,
    Score(Score),
}

#[derive(Clone)]
pub(super) struct Lexer<'a> {
    /// From the start of the game on. It is cut to the game once its end is known.
    text: &'a [u8],
    at: usize,
    /// Where the last token started.
    pub start: usize,
    depth: usize,
    has_words: bool,
    has_tags: bool,
    has_fen: bool,
    /// Whether the first move has the number 0, so that a `1.` starts no other game.
    counts_from_zero: bool,
    /// Where the first markup or escaped line starts, which gives no token.
    pub ignored: Option<usize>,
    /// What the `Result` tag says.
    pub tagged: Option<Score>,
    /// Whether the closing score has been read.
    pub has_ended: bool,
    /// Whether all that is left after that score is known to be the game's.
    is_end_known: bool,
    /// Whether a [`Token::Restart`] was taken for the end.
    pub was_cut: bool,
}

impl<'a> Lexer<'a> {
    /// The depth of variations after the last token.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The text of the last token.
    pub fn token_text(&self) -> &'a [u8] {
        &self.text[self.start..self.at]
    }

    /// The half-move that the last token, a number, announces: twice the number, and one for Black.
    pub fn numbered_ply(&self) -> Option<u64> {
        let digits = past(self.text, self.start, |byte| byte.is_ascii_digit());
        let number: u32 = decode(&self.text[self.start..digits]).parse().ok()?;
        let after = digits + usize::from(self.text.get(digits) == Some(&b'.'));
        let is_black = scan::dot_length(&self.text[past_space(self.text, after)..]) > 0;
        Some(u64::from(number) * 2 + u64::from(is_black))
    }

    /// The text and the end of a whole comment that starts here. An escaped line has no text.
    fn aside(&self, at: usize) -> Option<(&'a [u8], usize)> {
        let text = self.text;
        match text.get(at)? {
            b'{' => scan::comment_end(text, at + 1).ok().map(|end| (&text[at + 1..end], end + 1)),
            b';' => Some(scan::line_end(text, at)).map(|end| (&text[at + 1..end], end)),
            b'[' if text.get(at + 1) == Some(&b'%') => {
                Some(scan::bracket_end(text, at)).map(|end| (&text[at..end], end))
            }
            b'%' if scan::starts_line(text, at) => Some((&[], scan::line_end(text, at))),
            _ => None,
        }
    }

    /// The same, for an aside that is being read and not only looked at.
    fn take_aside(&mut self, at: usize) -> Option<(&'a [u8], usize)> {
        let aside = self.aside(at)?;
        if self.text[at] == b'%' {
            self.ignore(at);
        }
        Some(aside)
    }

    pub fn ignore(&mut self, at: usize) {
        self.ignored.get_or_insert(at);
    }

    /// Whether the last token has a line to itself.
    pub fn is_alone_on_line(&self) -> bool {
        let is_blank = |byte: &&u8| matches!(byte, b' ' | b'\t');
        let before = self.text[..self.start].iter().rev().find(|it| !is_blank(it));
        let after = self.text[self.at..].iter().find(|it| !is_blank(it));
        [before, after].iter().all(|it| matches!(it, None | Some(b'\n' | b'\r')))
    }

    /// Whether a move number stands just before the last token.
    pub fn is_numbered(&self) -> bool {
        self.text[..self.start].trim_ascii_end().ends_with(b".")
    }

    /// The next token of the game's moves, up to its closing score. [`Lexer::after_score`] has the rest.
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
                    if text.get(digits) != Some(&b'.') || byte == b'0' {
                        return Some(self.unusual_word());
                    }
                    let is_first = byte == b'1' && digits == self.at;
                    self.at = past(text, digits, |byte| byte == b'.');
                    match is_first && self.starts_over(digits + 1) {
                        true if self.has_tags => Token::Restart,
                        true => return self.end_at(start),
                        false => Token::Number,
                    }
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
                b' ' | b',' => continue,
                b'\n' | b'\r' => {
                    self.at = past(text, self.at, |byte| byte.is_ascii_whitespace());
                    let may_be_blank = !matches!(text[start..self.at], [_] | [b'\r', b'\n']);
                    match may_be_blank.then(|| self.paragraph()) {
                        Some(Some(prose)) => prose,
                        _ => continue,
                    }
                }
                _ => match self.punctuation(byte) {
                    Some(token) => token,
                    None if self.text.len() < text.len() => return None,
                    None => continue,
                },
            });
        }
    }

    /// The line after a blank one, if it is no part of the moves.
    #[cold]
    fn paragraph(&mut self) -> Option<Token<'a>> {
        let (text, at) = (self.text, self.at);
        if at == text.len()
            || !scan::is_after_blank_line(text, at)
            || prose::markup_end(text, at).is_some()
            || prose::goes_with_moves(text, at)
        {
            return None;
        }
        (self.start, self.at) = (at, prose::end(text, at));
        Some(Token::Prose(&text[at..self.at]))
    }

    /// A rarer token. Nothing comes of a space, a dot, or the next game's first tag.
    #[inline(never)]
    fn punctuation(&mut self, byte: u8) -> Option<Token<'a>> {
        let (text, start) = (self.text, self.start);
        if let Some(length) = signs::unusual_length(&text[start..]) {
            return Some(self.word(start + length));
        }
        if let Some(end) = prose::markup_end(text, start) {
            // Three dashes may be a null move, which only the moves around them can tell.
            if &text[start..end] == NULL_OR_RULE
                && scan::word_end(text, end) == end
                && (self.is_numbered() || self.has_words && !scan::is_after_blank_line(text, start))
            {
                return Some(self.word(end));
            }
            self.ignore(start);
            self.at = end;
            return None;
        }
        Some(match byte {
            b'[' if self.is_at_tag() => return self.end_at(start),
            b'(' | b'[' if self.aside(start).is_none() => {
                self.depth += 1;
                Token::Open
            }
            b')' | b']' if self.depth > 0 => {
                self.depth -= 1;
                Token::Close
            }
            b')' => Token::Stray,
            // Comments do not nest, so one that quotes another leaves a brace over.
            b'}' | b']' => return None,
            b'$' | b'!' | b'?' => {
                self.at = match byte {
                    b'$' => past(text, self.at, |byte| byte.is_ascii_digit()),
                    _ => past(text, self.at, |byte| matches!(byte, b'!' | b'?')),
                };
                Token::Nag(&text[start..self.at])
            }
            b'*' => self.score(Score::Unfinished),
            _ => {
                if let Some((inside, end)) = self.take_aside(start) {
                    self.at = end;
                    let kind = if byte == b';' { Token::LineComment } else { Token::Comment };
                    return Some(kind(inside));
                }
                self.at = past_space(text, start) + scan::dot_length(&text[start..]);
                if self.at > start {
                    return None;
                }
                self.unusual_word()
            }
        })
    }

    /// Whether the next game's first tag is here. Any other `[` opens a variation, as in books.
    fn is_at_tag(&self) -> bool {
        let (text, at) = (self.text, self.start);
        scan::tag_name(text, at).is_some()
            || scan::starts_line(text, at) && prose::is_tag_like(text, at)
    }

    /// A word that starts with no letter: a number without its dot, a score, `0-0`, `♘f3`.
    #[inline(never)]
    fn unusual_word(&mut self) -> Token<'a> {
        if let Some((score, end)) = Score::at(self.text, self.start)
            && self.is_closing(score, end)
        {
            self.at = end;
            return self.score(score);
        }
        let end = scan::word_end(self.text, scan::past_character(self.text, self.start));
        let word = &self.text[self.start..end];
        let digits = past(word, 0, |byte| byte.is_ascii_digit());
        let after = &word[digits..];
        let is_number =
            after.first().is_none_or(u8::is_ascii_alphabetic) || scan::dot_length(after) > 0;
        let is_zero = matches!(word[..digits], [b'0'])
            && !after.first().is_some_and(u8::is_ascii_alphabetic)
            && !after.get(1).is_some_and(u8::is_ascii_digit);
        if is_number && (is_zero || matches!(word, [b'1'..=b'9', ..])) {
            self.counts_from_zero |= is_zero && !self.has_words;
            self.at = self.start + digits;
            return Token::Number;
        }
        self.word(end)
    }

    #[inline(always)]
    fn word(&mut self, end: usize) -> Token<'a> {
        self.at = end;
        self.has_words = true;
        Token::Word(&self.text[self.start..end])
    }
}

/// The start of some text, for a message.
pub(super) fn quote(text: &[u8]) -> String {
    let near = &text[..text.len().min(256)];
    excerpt(decode(&near[..scan::line_end(near, 0)]).trim())
}
