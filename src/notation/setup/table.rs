//! Carrying out the statements of a setup file.

use super::{Entry, Spot, Statement};
use crate::{
    engine::{Bitboard, Board, Color, Coords, InvalidPosition, Piece, Refusal, Role, Setup},
    game::Game,
};

/// What statements act on: the exercise board until a `turn` makes it a game.
#[derive(Debug, Clone, Default)]
pub struct Table {
    board: Board,
    game: Option<Game>,
    coords: Coords,
    /// The last line that was unreadable.
    dropped_line: Option<u64>,
}

/// What became of a statement. Only `Placed`, `Moved` and `Accepted` change the table.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// The piece was placed.
    Placed,
    /// The move was made.
    Moved,
    /// A `coords` or `turn` took effect.
    Accepted,
    /// The rules refused a placement or move that was written in this convention.
    Refused(Refusal, Coords),
    /// A `turn` failed, in a file written in this convention.
    BadPosition(InvalidPosition, Coords),
    /// The line is a title.
    Title(String),
    /// The line is no statement, or none that may stand here.
    Unreadable(String),
}

impl Verdict {
    /// The name that `arbiter run --json` gives it. `Accepted` has none, as it is not reported.
    pub fn code(&self) -> Option<&'static str> {
        Some(match self {
            Verdict::Placed => "placed",
            Verdict::Moved => "moved",
            Verdict::Accepted => return None,
            Verdict::Refused(refusal, _) => refusal.verdict(),
            Verdict::BadPosition(..) => "bad-position",
            Verdict::Title(_) => "title",
            Verdict::Unreadable(_) => "unreadable",
        })
    }

    /// What there is to say, with squares written as the file writes them.
    pub fn message(&self) -> Option<String> {
        match self {
            Verdict::Placed | Verdict::Moved | Verdict::Accepted => None,
            Verdict::Refused(refusal, coords) => Some(refusal.message(*coords)),
            Verdict::BadPosition(faults, coords) => Some(faults.message(*coords)),
            Verdict::Title(text) | Verdict::Unreadable(text) => Some(text.clone()),
        }
    }

    /// The pieces to blame.
    pub fn squares(&self) -> Bitboard {
        match self {
            Verdict::Refused(refusal, _) => refusal.squares(),
            Verdict::BadPosition(faults, _) => faults.squares(),
            _ => Bitboard::EMPTY,
        }
    }

    /// Whether the file is at fault. A refused move is a result, not a fault.
    pub fn is_fault(&self) -> bool {
        matches!(self, Verdict::BadPosition(..) | Verdict::Unreadable(_))
    }
}

impl Table {
    /// The pieces as they stand.
    pub fn board(&self) -> Board {
        self.game.as_ref().map_or(self.board, |game| game.position().board())
    }

    /// The game, once a `turn` has started one.
    pub fn game(&self) -> Option<&Game> {
        self.game.as_ref()
    }

    /// The convention of the latest statement that has one.
    pub fn coords(&self) -> Coords {
        self.coords
    }

    /// Carries out the next entry of a file. What follows an unreadable statement on its line is
    /// dropped, and has no verdict.
    pub fn follow(&mut self, entry: &Entry) -> Option<Verdict> {
        if self.drops(entry) {
            return None;
        }
        let verdict = self.apply(&entry.statement);
        if matches!(verdict, Verdict::Unreadable(_)) {
            self.dropped_line = Some(entry.line);
        }
        Some(verdict)
    }

    /// Whether [`follow`](Table::follow) would drop the entry.
    pub fn drops(&self, entry: &Entry) -> bool {
        self.dropped_line == Some(entry.line)
    }

    /// Carries out one statement.
    pub fn apply(&mut self, statement: &Statement) -> Verdict {
        self.coords = statement.coords().unwrap_or(self.coords);
        let result = match statement {
            Statement::Place { .. } if self.game.is_some() => {
                let message =
                    "Expected a move, but found a placement: all pieces go before \"turn\".";
                return Verdict::Unreadable(message.to_owned());
            }
            Statement::Place { piece, at, moved } => {
                self.place(*piece, at, *moved).map(|()| Verdict::Placed)
            }
            Statement::Move { named, from, to, promotion } => {
                self.attempt(*named, from, to, *promotion).map(|()| Verdict::Moved)
            }
            Statement::Coords(_) => return Verdict::Accepted,
            Statement::Turn(color) => return self.start_game(*color),
            Statement::Title(text) => return Verdict::Title(text.clone()),
            Statement::Unreadable(message) => return Verdict::Unreadable(message.clone()),
        };
        result.unwrap_or_else(|refusal| Verdict::Refused(refusal, self.coords))
    }

    fn place(&mut self, piece: Piece, at: &Spot, moved: bool) -> Result<(), Refusal> {
        let place = if moved { Board::place_moved } else { Board::place };
        place(&mut self.board, piece, at.square()?)
    }

    fn attempt(
        &mut self,
        named: Option<Piece>,
        from: &Spot,
        to: &Spot,
        promotion: Option<Role>,
    ) -> Result<(), Refusal> {
        let (from, to) = (from.square()?, to.square()?);
        if let Some(named) = named {
            self.board().check_named(named, from)?;
        }
        if let Some(game) = &mut self.game {
            let default = game.position().promotes(from, to).then_some(Role::Queen);
            return game.play(game.find_move(from, to, promotion.or(default))?);
        }
        if promotion.is_some() {
            return Err(self.board.refuse_promotion(from, to));
        }
        self.board.move_piece(from, to).map(drop)
    }

    fn start_game(&mut self, turn: Color) -> Verdict {
        if self.game.as_ref().is_some_and(|game| game.position().turn() == turn) {
            return Verdict::Accepted;
        }
        match Setup::new(self.board(), turn).validate() {
            Ok(position) => {
                self.game = Some(Game::new(position));
                Verdict::Accepted
            }
            Err(faults) => Verdict::BadPosition(faults, self.coords),
        }
    }
}
