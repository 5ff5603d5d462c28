//! The same questions, put to a game or to the exercise board.

use arbiter::{
    engine::{Bitboard, Board, Move, Piece, Position, Refusal, Role, Square},
    game::Game,
    notation::san::{self, MoveError, typing},
};

use crate::training::lesson::Stage;

#[derive(Debug, Clone, Copy)]
pub enum Rules<'a> {
    Game(&'a Game),
    Exercise(Board),
}

/// A move that the rules allow.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Legal {
    Game(Move),
    Exercise { from: Square, to: Square },
}

/// What comes of an attempted move that is not refused.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Allowed {
    Legal(Legal),
    /// The pawn may become any of these.
    Promotion(Vec<Move>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Destination {
    pub from: Square,
    pub to: Square,
    pub captures: bool,
}

impl Legal {
    pub fn squares(self) -> (Square, Square) {
        match self {
            Legal::Game(mv) => (mv.from(), mv.to()),
            Legal::Exercise { from, to } => (from, to),
        }
    }
}

impl Rules<'_> {
    pub fn of(stage: &Stage) -> Rules<'_> {
        match stage {
            Stage::Board(board) => Rules::Exercise(*board),
            Stage::Game(game) => Rules::Game(game),
        }
    }

    pub fn board(self) -> Board {
        match self {
            Rules::Game(game) => game.position().board(),
            Rules::Exercise(board) => board,
        }
    }

    pub fn piece_at(self, square: Square) -> Option<Piece> {
        self.board().piece_at(square)
    }

    /// Whether a piece stands on the square that may be picked up, even if it cannot move.
    pub fn may_pick_up(self, square: Square) -> bool {
        self.piece_at(square).is_some_and(|piece| match self {
            Rules::Game(game) => {
                game.can_analyse() && piece.color() == Some(game.position().turn())
            }
            Rules::Exercise(_) => true,
        })
    }

    /// The pieces that have a move.
    pub fn movable(self) -> Bitboard {
        match self {
            Rules::Game(game) if !game.can_analyse() => Bitboard::EMPTY,
            Rules::Game(game) => game.position().legal_moves().iter().map(|mv| mv.from()).collect(),
            Rules::Exercise(board) => {
                Square::all().filter(|&from| !board.destinations(from).is_empty()).collect()
            }
        }
    }

    /// Where a piece can go, in reading order.
    pub fn destinations(self, from: Square) -> Vec<Destination> {
        let mut destinations: Vec<Destination> = match self {
            Rules::Game(game) => {
                let position = game.position();
                position.moves_from(from).iter().map(|&mv| in_game(position, mv)).collect()
            }
            Rules::Exercise(board) => {
                board.destinations(from).into_iter().map(|to| on_board(&board, from, to)).collect()
            }
        };
        destinations.sort_by_key(|to| (7 - to.to.rank(), to.to.file()));
        destinations.dedup();
        destinations
    }

    pub fn why_no_moves(self, from: Square) -> Option<Refusal> {
        match self {
            Rules::Game(game) => {
                check_open(game).err().or_else(|| game.position().why_no_moves(from))
            }
            Rules::Exercise(board) => board.why_no_moves(from),
        }
    }

    pub fn attempt(self, from: Square, to: Square) -> Result<Allowed, Refusal> {
        match self {
            Rules::Game(game) => {
                let position = check_open(game)?;
                if !position.promotes(from, to) {
                    return Ok(Allowed::Legal(Legal::Game(position.find_move(from, to, None)?)));
                }
                let choices = Role::PROMOTIONS.map(|role| position.find_move(from, to, Some(role)));
                choices.into_iter().collect::<Result<_, _>>().map(Allowed::Promotion)
            }
            Rules::Exercise(board) => {
                board.check_move(from, to).map(|()| Allowed::Legal(Legal::Exercise { from, to }))
            }
        }
    }

    pub fn attempt_typed(self, text: &str) -> Result<Allowed, MoveError> {
        match self {
            Rules::Game(game) => match parse(game, text) {
                Ok(mv) => Ok(Allowed::Legal(Legal::Game(mv))),
                Err(error) => match parse(game, &format!("{text}=Q")) {
                    Ok(promotion) => Ok(self.attempt(promotion.from(), promotion.to())?),
                    Err(_) => Err(error),
                },
            },
            Rules::Exercise(board) => {
                let (from, to) = typing::parse_on_board(&board, text)?;
                Ok(self.attempt(from, to)?)
            }
        }
    }

    /// The moves that a half-typed text could become, each with its name.
    pub fn candidates(self, typed: &str) -> Vec<(Destination, String)> {
        match self {
            Rules::Game(game) if !game.can_analyse() => Vec::new(),
            Rules::Game(game) => {
                let position = game.position();
                let named = |mv| (in_game(position, mv), san::write(position, mv));
                typing::candidates(position, typed).into_iter().map(named).collect()
            }
            Rules::Exercise(board) => {
                let named = |(from, to)| (on_board(&board, from, to), format!("{from}{to}"));
                typing::candidates_on_board(&board, typed).into_iter().map(named).collect()
            }
        }
    }

    /// The king that is in check.
    pub fn check(self) -> Option<Square> {
        let Rules::Game(game) = self else { return None };
        let position = game.position();
        position.is_check().then(|| position.king(position.turn()))
    }
}

/// The position, if a move may be tried in it. One after a resignation may, as analysis.
fn check_open(game: &Game) -> Result<&Position, Refusal> {
    if !game.can_analyse() {
        game.check_running()?;
    }
    Ok(game.position())
}

fn parse(game: &Game, text: &str) -> Result<Move, MoveError> {
    if game.can_analyse() {
        san::parse(game.position(), text)
    } else {
        san::parse_in_game(game, text)
    }
}

/// The squares that the move to a game's current place left and reached.
pub fn last_move(game: &Game) -> Option<(Square, Square)> {
    game[game.current()].last_move().map(|mv| (mv.from(), mv.to()))
}

/// In Chess960 the king's landing square can be its own, or that of a plain step. Castling is then
/// offered on the rook.
fn in_game(position: &Position, mv: Move) -> Destination {
    let is_short = mv.from().file().abs_diff(mv.to().file()) < 2;
    let to = match mv.castling_rook() {
        Some(rook) if is_short => rook,
        _ => mv.to(),
    };
    Destination { from: mv.from(), to, captures: position.captured_by(mv).is_some() }
}

fn on_board(board: &Board, from: Square, to: Square) -> Destination {
    Destination { from, to, captures: board.piece_at(to).is_some() }
}
