//! Where a game ends.

use super::{Lexer, Token};
use crate::notation::pgn::{
    prose,
    scan::{self, past, past_space},
    score::Score,
};

impl<'a> Lexer<'a> {
    /// `0-0` is also castling, and `+/-` a sign. They are the result only as the last thing in a
    /// game whose tag says the same, or that has no moves.
    pub(super) fn is_closing(&self, score: Score, end: usize) -> bool {
        let word = &self.text[self.start..end];
        if !matches!(score, Score::Forfeit(_) | Score::DoubleForfeit) || word.contains(&b':') {
            return true;
        }
        let is_expected = self.tagged == Some(score) || !self.has_words && !self.has_fen;
        if self.is_numbered() || !is_expected || self.depth > 0 {
            return false;
        }
        let mut next = past_space(self.text, end);
        while let Some((_, end)) = self.aside(next) {
            next = past_space(self.text, end);
        }
        let is_new_line = scan::is_after_blank_line(self.text, next);
        match self.text.get(next) {
            None | Some(b'[' | b'`') => true,
            Some(_) => !self.has_words || is_new_line && !prose::goes_with_moves(self.text, next),
        }
    }

    /// Whether a `1.` begins another game, in a list that has neither tags nor results.
    pub(super) fn starts_over(&self, after_dot: usize) -> bool {
        self.has_words
            && self.depth == 0
            && !self.has_fen
            && !self.counts_from_zero
            && scan::starts_line(self.text, self.start)
            && scan::dot_length(&self.text[past_space(self.text, after_dot)..]) == 0
    }

    /// A score ends the game, with the comments and scores that hang on to it, or with all that is
    /// left if no game follows.
    pub(super) fn score(&mut self, score: Score) -> Token<'a> {
        if self.depth > 0 {
            return Token::Score(score);
        }
        self.has_ended = true;
        if self.text[self.at..].trim_ascii_start().starts_with(b"[Event \"") {
            self.text = &self.text[..self.at];
            return Token::Score(score);
        }
        let mut rest = self.clone();
        let (mut end, mut attached) = (self.at, true);
        while let Some(token) = rest.after_score() {
            attached &= !scan::is_after_blank_line(self.text, rest.start);
            attached |= matches!(token, Token::Score(_));
            end = if attached { rest.at } else { end };
        }
        if rest.at < self.text.len() {
            self.text = &self.text[..end];
        }
        self.is_end_known = true;
        Token::Score(score)
    }

    /// The next token after the closing score, unless a game begins there.
    #[inline(never)]
    pub fn after_score(&mut self) -> Option<Token<'a>> {
        let text = self.text;
        loop {
            let at = past_space(text, self.at);
            (self.start, self.at) = (at, at);
            if at == text.len() || text[at] == b'[' && self.is_at_tag() {
                return None;
            }
            let (token, end) = if let Some((inside, end)) = self.take_aside(at) {
                (Token::Comment(inside), end)
            } else if let Some(end) = prose::markup_end(text, at) {
                self.ignore(at);
                self.at = end;
                continue;
            } else if let Some((score, end)) = Score::at(text, at) {
                (Token::Score(score), end)
            } else if !self.is_end_known && (text[at] == b'{' || prose::opens_moves(text, at)) {
                return None;
            } else {
                let end = prose::end(text, at);
                (Token::Prose(&text[at..end]), end)
            };
            self.at = end;
            return Some(token);
        }
    }

    /// Ends the game before a [`Token::Restart`].
    pub fn end_before_token(&mut self) {
        self.was_cut = true;
        self.end_at(self.start);
    }

    pub(super) fn end_at(&mut self, end: usize) -> Option<Token<'a>> {
        (self.text, self.at) = (&self.text[..end], end);
        None
    }

    /// The next token of a game whose moves are not followed, so that a restart is its end.
    #[inline(always)]
    pub fn skim(&mut self) -> Option<Token<'a>> {
        let token = if self.has_ended { self.after_score() } else { self.next() };
        if token == Some(Token::Restart) {
            self.end_before_token();
            return None;
        }
        token
    }

    /// Passes over the rest of the game, and gives its length.
    pub fn finish(&mut self) -> usize {
        // Every token that bears on the end of a game holds one of these, or follows one.
        static TELLING: [bool; 256] = scan::byte_set(b"{;%()[]<*-/:0\n\r", true);
        while !self.has_words && self.skim().is_some() {}
        while !self.has_ended {
            let telling = past(self.text, self.at, |byte| !TELLING[usize::from(byte)]);
            // Most of a large file is this: a move, and a comment with its clock.
            if self.text.get(telling) == Some(&b'{')
                && let Ok(end) = scan::comment_end(self.text, telling + 1)
            {
                self.at = end + 1;
                continue;
            }
            // A score may have spaces around its dash.
            let before = self.text[self.at..telling].trim_ascii_end();
            let space = before.iter().rposition(|&byte| byte == b' ');
            self.at += space.map_or(0, |space| space + 1);
            while self.at <= telling {
                if self.skim().is_none() {
                    return self.text.len();
                }
            }
        }
        self.text.len()
    }
}
