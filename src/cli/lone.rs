//! The lone piece that `moves` and `check` ask about.

use arbiter::engine::{Board, Color, Piece, Refusal, Role, Square};

use super::options::color_parser;

#[derive(clap::Args)]
pub struct LoneOptions {
    /// The lone piece's colour [default: white]
    #[arg(long, alias = "colour", ignore_case = true, conflicts_with = "fen")]
    #[arg(value_parser = color_parser())]
    color: Option<Color>,
    /// The lone piece has moved before, so a pawn has no double step
    #[arg(long, conflicts_with = "fen")]
    moved: bool,
}

impl LoneOptions {
    pub fn any_given(&self) -> bool {
        self.color.is_some() || self.moved
    }

    pub fn piece(&self, role: Role) -> Piece {
        Piece::new(self.color.unwrap_or(Color::White), role)
    }

    /// A board with nothing on it but the piece.
    pub fn board(&self, role: Role, square: Square) -> Result<Board, Refusal> {
        let mut board = Board::new();
        let place = if self.moved { Board::place_moved } else { Board::place };
        place(&mut board, self.piece(role), square)?;
        Ok(board)
    }
}
