//! The exercise board.

use super::{
    Bitboard, Cause, Color, Piece, Refusal, Role, Square, explain,
    movement::{Mover, reach},
    placement::Placement,
};

/// The exercise board: any number of any piece, anywhere.
///
/// There are no turns, check, castling, en passant or promotion. A pawn may step two squares on
/// its first move, from wherever it was placed. A pawn with no colour faces rank 8, unless it was
/// placed on rank 7 or 8. Only pieces of opposite colours capture each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Board {
    pub(crate) placement: Placement,
    pub(crate) moved: Bitboard,
    /// The pawns that face rank 1.
    pub(crate) southbound: Bitboard,
}

impl Board {
    /// An empty board.
    pub fn new() -> Board {
        Board::default()
    }

    /// The piece on a square.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.placement.piece_at(square)
    }

    /// Whether the piece on a square has moved before.
    pub fn has_moved(&self, square: Square) -> bool {
        self.moved.contains(square)
    }

    /// Every piece with its square, in reading order.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> + '_ {
        Square::all().filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// Puts a piece that has not moved on an empty square.
    pub fn place(&mut self, piece: Piece, square: Square) -> Result<(), Refusal> {
        if let Some(occupant) = self.piece_at(square) {
            return Err(Cause::Occupied((occupant.role(), square)).into());
        }
        self.put(piece, square);
        Ok(())
    }

    /// Like [`place`](Board::place), for a piece that has moved before.
    pub fn place_moved(&mut self, piece: Piece, square: Square) -> Result<(), Refusal> {
        self.place(piece, square)?;
        self.moved |= square;
        Ok(())
    }

    /// Takes the piece on a square off the board.
    pub fn remove(&mut self, square: Square) -> Option<Piece> {
        self.moved &= !Bitboard::of(square);
        self.southbound &= !Bitboard::of(square);
        self.placement.remove(square)
    }

    /// Where the piece on `from` can go. An empty square has no destinations.
    pub fn destinations(&self, from: Square) -> Bitboard {
        self.mover(from).map_or(Bitboard::EMPTY, |mover| {
            reach(mover, self.placement.occupied(), self.capturable(from))
        })
    }

    /// Whether the piece on `from` may go to `to`, and if not, why.
    pub fn check_move(&self, from: Square, to: Square) -> Result<(), Refusal> {
        if self.destinations(from).contains(to) {
            return Ok(());
        }
        Err(explain::on_board(self, from, to).expect(explain::TOTAL).into())
    }

    /// Moves a piece, and returns the one it captured. A refused move changes nothing.
    pub fn move_piece(&mut self, from: Square, to: Square) -> Result<Option<Piece>, Refusal> {
        self.check_move(from, to)?;
        let southbound = self.southbound.contains(from);
        let captured = self.remove(to);
        if let Some(piece) = self.remove(from) {
            self.placement.toggle(piece, to);
        }
        self.moved |= to;
        if southbound {
            self.southbound |= to;
        }
        Ok(captured)
    }

    /// Why there is no move at all from a square, or nothing if there is one.
    pub fn why_no_moves(&self, from: Square) -> Option<Refusal> {
        self.destinations(from).is_empty().then(|| explain::no_move_on_board(self, from).into())
    }

    /// Puts a piece on a square, in place of whatever stood there.
    pub(crate) fn put(&mut self, piece: Piece, square: Square) {
        self.remove(square);
        self.placement.toggle(piece, square);
        let southbound = piece.color().map_or(square.rank() >= 6, |color| color == Color::Black);
        if piece.role() == Role::Pawn && southbound {
            self.southbound |= square;
        }
    }

    pub(crate) fn mover(&self, from: Square) -> Option<Mover> {
        Some(Mover {
            role: self.placement.role_at(from)?,
            from,
            facing: if self.southbound.contains(from) { Color::Black } else { Color::White },
            unmoved: !self.has_moved(from),
        })
    }

    /// The pieces that the one on `from` is allowed to capture.
    pub(crate) fn capturable(&self, from: Square) -> Bitboard {
        let color = self.piece_at(from).and_then(Piece::color);
        color.map_or(Bitboard::EMPTY, |color| self.placement.color(!color))
    }
}

/// Questions about a piece that stands alone on the board and has not moved.
impl Piece {
    /// Where the lone piece can go from `from`.
    pub fn destinations(self, from: Square) -> Bitboard {
        self.alone_on(from).destinations(from)
    }

    /// Whether the lone piece may go from `from` to `to`, and if not, why.
    pub fn check_move(self, from: Square, to: Square) -> Result<(), Refusal> {
        self.alone_on(from).check_move(from, to)
    }

    fn alone_on(self, square: Square) -> Board {
        let mut board = Board::new();
        board.put(self, square);
        board
    }
}
