//! Playing through the moves and variations of one game, and passing them to a listener.

use super::{
    MOST_NESTING, MOST_PLIES,
    fault::{Flaw, Problem},
    language::Language,
    lexer::{Lexer, NULL_OR_RULE, Token, quote},
    prose::{self, is_move_like},
    result,
    score::Score,
    signs,
    warning::{Doubt, Doubts},
    word::{self, Meaning},
};
use crate::{
    engine::{Color, Move, Position, Role, cpu::at_full_speed},
    notation::text::decode,
};

/// How many tokens after an unreadable word may show that it was no move.
const LOOK_PAST_JUNK: usize = 24;
/// By how many moves a number may be too high and still be taken for a slip in counting.
const MOST_MISCOUNT: u64 = 2;

/// Receives the parts of a game in the order of its text.
pub(super) trait Listener: Default {
    /// Whether the result is to be held against the last position, which is only for a warning.
    const CHECKS_RESULT: bool = true;
    /// Whether to note the text that is passed over without a warning.
    const FINDS_OMISSIONS: bool = false;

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
    pub doubts: Doubts,
}

/// Follows a game from `game.position` to its end, or to a fault that leaves no way on.
pub(super) fn walk<L: Listener>(game: &mut Replay<L>, lexer: &mut Lexer, language: &Language) {
    let (position, outer) = (game.position, Vec::new());
    let walk =
        Walk { game, lexer, language, position, previous: None, outer, moves: 0, closing: None };
    at_full_speed(
        #[inline(always)]
        || walk.run(),
    );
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
    /// The score after the moves, and where it stands.
    closing: Option<(Score, usize)>,
}

impl<L: Listener> Walk<'_, '_, L> {
    #[inline(always)]
    fn run(mut self) {
        let mut is_whole = true;
        while let Some(token) = self.lexer.next() {
            if let Err(problem) = self.step(token)
                && !self.recover(&problem)
            {
                is_whole = self.outer.is_empty() && self.was_last_move(&problem);
                break;
            }
        }
        self.game.position = self.outer.first().map_or(self.position, |main| main.position);
        if let Some(main) = self.outer.first() {
            self.game.flaw.get_or_insert_with(|| Problem::OpenVariation.at(main.opened_at));
        } else if is_whole {
            self.conclude();
        }
    }

    #[inline(never)]
    fn conclude(&mut self) {
        let (tagged, game) = (self.lexer.tagged, &mut *self.game);
        let score = result::settle(tagged, self.closing.map(|(score, _)| score));
        let at = self.closing.map_or(0, |(_, at)| at);
        if let (Some(tagged), Some((closing, _))) = (tagged, self.closing)
            && !tagged.agrees_with(closing)
        {
            let [tagged, closing, taken] = [tagged, closing, score].map(Score::text);
            game.doubts.add(at, Doubt::AgainstTag { tagged, closing, taken });
        }
        if L::CHECKS_RESULT
            && let Some(doubt) = result::contradicted(score, &game.position)
        {
            game.doubts.add(at, doubt);
        }
        game.score = Some(score);
    }

    #[inline(never)]
    fn close_game(&mut self, score: Score) {
        self.close_with(score);
        while let Some(token) = self.lexer.after_score() {
            match token {
                Token::Score(again) => self.close_with(again),
                Token::Comment(text) => self.game.listener.comment(text),
                Token::Prose(text) => self.skip(text),
                _ => {}
            }
        }
    }

    #[cold]
    fn skip(&mut self, prose: &[u8]) {
        self.game.doubts.add(self.lexer.start, Doubt::Skipped(quote(prose)));
    }

    fn close_with(&mut self, score: Score) {
        match self.closing {
            None | Some((Score::Unfinished, _)) => self.closing = Some((score, self.lexer.start)),
            Some((first, _)) if first.agrees_with(score) || score == Score::Unfinished => {}
            Some((first, _)) => {
                let doubt = Doubt::TwoResults { first: first.text(), second: score.text() };
                self.game.doubts.add(self.lexer.start, doubt);
            }
        }
    }

    #[inline(always)]
    fn step(&mut self, token: Token) -> Result<(), Box<Problem>> {
        match token {
            Token::Number => {
                if L::FINDS_OMISSIONS && self.is_stray_number() {
                    self.lexer.ignore(self.lexer.start);
                }
                self.game.listener.number();
            }
            // Written twice, so that the compiler makes one version for each side.
            Token::Word(word) => match self.position.turn {
                Color::White => self.word(Color::White, word)?,
                Color::Black => self.word(Color::Black, word)?,
            },
            Token::Comment(text) => self.game.listener.comment(text),
            Token::LineComment(text) => self.line_comment(text),
            Token::Prose(text) => self.skip(text),
            Token::Restart => self.restart(),
            Token::Nag(token) => self.game.listener.nag(word::nag(token)?),
            Token::Open => self.open()?,
            Token::Close => self.close(),
            Token::Score(score) if self.outer.is_empty() => self.close_game(score),
            Token::Score(_) => self.lexer.ignore(self.lexer.start),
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
        if word == NULL_OR_RULE && self.is_at_rule() {
            self.lexer.ignore(self.lexer.start);
            return Ok(());
        }
        match word::read(&self.position, word, self.language)? {
            Meaning::Move(mv, nag) => {
                if self.language.has_small_bishop && word[0] == b'b' && mv.role() == Role::Bishop {
                    self.game.doubts.add(self.lexer.start, Doubt::SmallBishop(quote(word)));
                }
                self.play(self.position.turn, Some(mv))?;
                if let Some(nag) = nag {
                    self.game.listener.nag(nag);
                }
            }
            Meaning::Null => self.play(self.position.turn, None)?,
            Meaning::Nag(nag) => self.game.listener.nag(nag),
            Meaning::Remark => self.game.listener.comment(word),
            Meaning::Nothing => {}
        }
        Ok(())
    }

    fn is_legal(&self, word: &[u8]) -> bool {
        matches!(word::read(&self.position, word, self.language), Ok(Meaning::Move(..)))
    }

    #[cold]
    fn line_comment(&mut self, text: &[u8]) {
        if prose::words(text, 0).next().is_some_and(|word| self.is_legal(word)) {
            self.game.doubts.add(self.lexer.start, Doubt::MovesInComment(quote(text)));
        }
        self.game.listener.comment(text);
    }

    /// A `1.` goes on with this game if its move is legal here, and else begins another.
    #[cold]
    fn restart(&mut self) {
        let is_legal =
            matches!(self.lexer.clone().skim(), Some(Token::Word(it)) if self.is_legal(it));
        if is_legal {
            self.game.doubts.add(self.lexer.start, Doubt::Renumbered(self.position.move_number()));
            self.game.listener.number();
        } else {
            self.lexer.end_before_token();
        }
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

    /// Notes a problem, and says whether there is a line to go on with. Junk costs only itself, and
    /// any other problem in a variation the rest of that variation.
    #[cold]
    fn recover(&mut self, problem: &Problem) -> bool {
        let is_limit = matches!(problem, Problem::TooDeep | Problem::TooManyMoves);
        self.game.flaw.get_or_insert_with(|| problem.clone().at(self.lexer.start));
        match problem {
            _ if is_limit => return false,
            Problem::Nag(_) | Problem::Stray => return true,
            Problem::Move { .. } if !is_move_like(self.lexer.token_text()) && self.is_in_step() => {
                return true;
            }
            _ if self.outer.is_empty() => return false,
            _ => {}
        }
        while self.lexer.depth() >= self.outer.len() {
            if self.lexer.skim().is_none() {
                return false;
            }
        }
        self.close();
        true
    }

    /// Whether the last token, a number, is far from the number of the move that is due. It may
    /// then be a year or a rating.
    fn is_stray_number(&self) -> bool {
        let due = u64::from(self.position.move_number());
        self.lexer.numbered_ply().is_none_or(|ply| ply / 2 > due + MOST_MISCOUNT)
    }

    /// Whether the last word, three dashes, is a rule between lines and not a null move.
    fn is_at_rule(&self) -> bool {
        match self.moves_missing() {
            _ if self.lexer.is_numbered() => false,
            Some(0) => true,
            Some(1) => false,
            _ => self.lexer.is_alone_on_line(),
        }
    }

    /// Whether the next move number agrees that the last word was no move.
    fn is_in_step(&self) -> bool {
        self.moves_missing().is_none_or(|missing| missing == 0)
    }

    /// How many half-moves the next move number counts beyond those that are written, without the
    /// last word. Nothing, if no number is near.
    fn moves_missing(&self) -> Option<i64> {
        let (mut ahead, depth) = (self.lexer.clone(), self.lexer.depth());
        let is_black = self.position.turn() == Color::Black;
        let mut ply = u64::from(self.position.move_number()) * 2 + u64::from(is_black);
        for _ in 0..LOOK_PAST_JUNK {
            match ahead.skim() {
                _ if ahead.depth() > depth => {}
                None | Some(Token::Score(_)) => break,
                Some(_) if ahead.depth() < depth => break,
                Some(Token::Word(word)) => {
                    ply += u64::from(is_move_like(word) || word == NULL_OR_RULE)
                }
                Some(Token::Number) => {
                    let numbered = ahead.numbered_ply().unwrap_or(u64::MAX / 2);
                    return Some(numbered.cast_signed() - ply.cast_signed());
                }
                Some(_) => {}
            }
        }
        None
    }

    /// Passes over what follows a move that could not be played, and says whether that was the last.
    /// Electronic boards record the kings being put in the centre to signal the result.
    #[cold]
    fn was_last_move(&mut self, problem: &Problem) -> bool {
        if !matches!(problem, Problem::Move { .. } | Problem::NullMove) {
            return false;
        }
        let is_king_to_centre = |word: &[u8]| match word {
            [letter, .., b'd' | b'e', b'4' | b'5']
            | [letter, .., b'd' | b'e', b'4' | b'5', b'+'] => {
                self.language.role(*letter) == Some(Role::King)
            }
            _ => false,
        };
        let mut signals = 0;
        while let Some(token) = self.lexer.skim() {
            match token {
                _ if self.lexer.depth() > 0 => {}
                Token::Word(word) if is_king_to_centre(word) && signals < 2 => signals += 1,
                Token::Word(word) if signs::glyph(&decode(word)).is_none() => return false,
                Token::Score(score) => {
                    self.closing = self.closing.or(Some((score, self.lexer.start)))
                }
                Token::OpenComment => return false,
                _ => {}
            }
        }
        true
    }
}
