//! All that comes before the moves: tags, comments and headings.

use super::{Lexer, quote};
use crate::notation::pgn::{
    MOST_TAGS,
    fault::Problem,
    header::{Header, Tag},
    prose,
    scan::{self, past, past_space},
    score::Score,
};

impl<'a> Lexer<'a> {
    /// Reads the tags, and the comments around them.
    pub fn new(text: &'a [u8], header: &mut Header, mut comment: impl FnMut(&[u8])) -> Lexer<'a> {
        header.tags.clear();
        (header.flaw, header.lacks_start, header.prose) = (None, false, None);
        let mut lexer = Lexer {
            text,
            at: 0,
            start: 0,
            depth: 0,
            has_words: false,
            has_tags: false,
            has_fen: false,
            counts_from_zero: false,
            ignored: None,
            tagged: None,
            has_ended: false,
            is_end_known: false,
            was_cut: false,
        };
        loop {
            lexer.at = past_space(lexer.text, lexer.at);
            let Some(&byte) = lexer.text.get(lexer.at) else { break };
            if byte == b'[' && lexer.tag(header) {
                lexer.has_tags = true;
            } else if let Some((inside, end)) = lexer.take_aside(lexer.at) {
                comment(inside);
                lexer.at = end;
            } else if let Some(end) = prose::markup_end(lexer.text, lexer.at) {
                lexer.ignore(lexer.at);
                lexer.at = end;
            } else if lexer.is_at_moves(header.prose.is_some()) {
                break;
            } else {
                let end = prose::end(lexer.text, lexer.at);
                header.prose.get_or_insert(lexer.at..end);
                lexer.at = end;
            }
        }
        lexer.has_fen = header.find(text, b"FEN").is_some();
        lexer.tagged = header.score(text);
        lexer
    }

    fn is_at_moves(&self, follows_prose: bool) -> bool {
        let (text, at) = (self.text, self.at);
        if let [b'1', b'.', b' ', b'a'..=b'h', b'3' | b'4', ..] | [b'{', ..] = text[at..] {
            return true;
        }
        if !self.has_tags {
            // In a heading, a score is no game.
            return match Score::at(text, at) {
                Some(_) => !follows_prose,
                None => prose::opens_moves(text, at),
            };
        }
        // Whatever stands between two tags is junk, unless it is a whole short game.
        let near = &text[..text.len().min(at + 256)];
        let next = past_space(near, scan::line_end(near, at));
        let is_among_tags = scan::tag_name(text, next).is_some() && !scan::starts_game(text, next);
        match is_among_tags {
            true => {
                prose::words(text, at).any(prose::is_move_like) || Score::at(text, at).is_some()
            }
            false => prose::goes_with_moves(text, at) && text[at] != b']',
        }
    }

    /// Whether the text, of which only the tags have been read, holds no game but only comments.
    pub fn found_nothing(&self, header: &Header) -> bool {
        self.found_no_game() && header.prose.is_none()
    }

    /// The same, where there may also be prose.
    pub fn found_no_game(&self) -> bool {
        self.at == self.text.len() && !self.has_tags
    }

    /// Reads a tag, and says whether there was one.
    fn tag(&mut self, header: &mut Header) -> bool {
        let (text, at) = (self.text, self.at);
        let tag = scan::plain_tag(text, at).or_else(|| {
            let (name, start) = scan::tag_name(text, at)?;
            scan::tag_end(text, start).map(|(end, next)| (name, start..end, next))
        });
        let Some((name, value, next)) = tag.or_else(|| scan::curly_tag(text, at)) else {
            return self.unreadable_tag(header);
        };
        let tag = Tag { name, value };
        // Tags that come round again belong to the next game: this one has no moves.
        let name = &text[tag.name.clone()];
        let is_repeat = |earlier: &Tag| text[earlier.name.clone()].iter().eq(name);
        if header.tags.len() > 1 && is_repeat(&header.tags[0])
            || scan::is_after_blank_line(text, at) && header.tags.iter().take(16).any(is_repeat)
        {
            self.text = &text[..at];
            return true;
        }
        self.at = next;
        if header.tags.len() < MOST_TAGS {
            header.tags.push(tag);
        } else {
            header.flaw.get_or_insert_with(|| Problem::TooManyTags.at(at));
        }
        true
    }

    #[cold]
    fn unreadable_tag(&mut self, header: &mut Header) -> bool {
        let (text, at) = (self.text, self.at);
        let is_tag = prose::is_tag_like(text, at) || self.has_tags && !prose::opens_moves(text, at);
        if !is_tag || prose::markup_end(text, at).is_some() {
            return false;
        }
        self.at = scan::bracket_end(text, at);
        // With its quote left open, the rest of the line can hold no other tag.
        if scan::tag_name(text, at).is_some() {
            let line = &text[..scan::line_end(text, at)];
            self.at = memchr::memrchr(b']', &line[at..]).map_or(line.len(), |end| at + end + 1);
        }
        // A value may run on to the next line.
        let near = &text[..text.len().min(self.at + 256)];
        let next = past_space(near, self.at);
        let rest = &near[next..scan::bracket_end(near, next)];
        if text[self.at - 1] != b']' && rest.ends_with(b"\"]") && !rest.contains(&b'[') {
            self.at = next + rest.len();
        }
        let tag = &text[at..self.at];
        let name = tag[1..].trim_ascii_start();
        let name = &name[..past(name, 0, |byte| byte.is_ascii_alphabetic())];
        header.lacks_start |=
            name.eq_ignore_ascii_case(b"FEN") || name.eq_ignore_ascii_case(b"Variant");
        header.flaw.get_or_insert_with(|| Problem::Tag(quote(tag)).at(at));
        true
    }
}
