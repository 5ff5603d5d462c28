//! From an unchecked arrangement of pieces to a legal position.

use super::{
    Bitboard, Board, Color, Coords, Piece, Position, Role, Square, Wing,
    checks_and_pins::ChecksAndPins, position::Passed, wording, zobrist,
};

/// A position that has not been checked yet.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The pieces.
    pub board: Board,
    /// The side to move.
    pub turn: Color,
    /// The rooks that may castle. A right that cannot be used is dropped.
    pub castling: Bitboard,
    /// The square that a pawn has just passed. One that cannot be used is dropped.
    pub en_passant: Option<Square>,
    /// Half-moves since the last capture or pawn move.
    pub halfmove_clock: u32,
    /// The move number; 0 is read as 1.
    pub move_number: u32,
}

impl Setup {
    /// A game that starts from a board. Castling is allowed where an unmoved king and rook stand
    /// on their home squares.
    pub fn new(board: Board, turn: Color) -> Setup {
        let unmoved = |color, role| board.placement.of(color, role) & !board.moved;
        let castling = Color::ALL
            .into_iter()
            .filter(|&color| unmoved(color, Role::King).contains(Square::at(4, color.rank(0))))
            .flat_map(|color| {
                let corners =
                    (Bitboard::file(0) | Bitboard::file(7)) & Bitboard::rank(color.rank(0));
                unmoved(color, Role::Rook) & corners
            })
            .collect();
        Setup { board, turn, castling, en_passant: None, halfmove_clock: 0, move_number: 1 }
    }

    /// Scharnagl's numbering: the number's digits place the bishops, queen and knights in turn.
    pub(super) fn chess960(number: u16) -> Option<Setup> {
        let number = usize::from(number);
        let knights = (0..5).flat_map(|first| (first..4).map(move |second| (first, second)));
        let (first_knight, second_knight) = knights.into_iter().nth(number / 96)?;

        let mut free: Vec<u8> = (0..8).collect();
        let bishops = [number % 4 * 2 + 1, number / 4 % 4 * 2];
        let order = [
            (Role::Bishop, bishops[0].max(bishops[1])),
            (Role::Bishop, bishops[0].min(bishops[1])),
            (Role::Queen, number / 16 % 6),
            (Role::Knight, first_knight),
            (Role::Knight, second_knight),
            (Role::Rook, 0),
            (Role::King, 0),
            (Role::Rook, 0),
        ];
        let mut board = Board::new();
        for (role, nth_free) in order {
            let file = free.remove(nth_free);
            for color in Color::ALL {
                board.put(Piece::new(color, role), Square::at(file, color.rank(0)));
                board.put(Piece::new(color, Role::Pawn), Square::at(file, color.rank(1)));
            }
        }
        let castling = board.placement.role(Role::Rook);
        Some(Setup { castling, ..Setup::new(board, Color::White) })
    }

    /// The legal position, or everything that is wrong with this one.
    ///
    /// Whatever can be played on is accepted, even if no game could reach it.
    pub fn validate(&self) -> Result<Position, InvalidPosition> {
        let faults = self.faults();
        if !faults.is_empty() {
            return Err(InvalidPosition { faults });
        }
        let castling = self.usable_castling();
        let mut position = Position {
            placement: Default::default(),
            castling,
            checks_and_pins: ChecksAndPins::of(&self.board.placement, self.turn),
            key: zobrist::castling(castling) ^ self.turn.pick(0, zobrist::BLACK_TO_MOVE),
            halfmoves: self.halfmove_clock,
            fullmoves: self.move_number.max(1),
            passed: Passed::Nothing,
            turn: self.turn,
        };
        for color in Color::ALL {
            for role in Role::ALL {
                for square in self.board.placement.of(color, role) {
                    position.toggle(color, role, square);
                }
            }
        }
        if let Some(square) = self.en_passant.filter(|&square| self.was_passed(square)) {
            position.note_passed(square);
        }
        Ok(position)
    }

    fn faults(&self) -> Vec<Fault> {
        let placement = &self.board.placement;
        let mut faults = Vec::new();
        let colorless = placement.occupied() & !placement.colored();
        if colorless.any() {
            faults.push(Fault::NoColor(colorless));
        }
        for color in Color::ALL {
            let kings = placement.of(color, Role::King);
            if kings.len() != 1 {
                faults.push(Fault::KingCount(color, kings));
            }
            if placement.color(color).len() > 16 {
                faults.push(Fault::TooManyPieces(color, placement.color(color).len()));
            }
        }
        let stranded = placement.role(Role::Pawn) & Bitboard::BACK_RANKS;
        if stranded.any() {
            faults.push(Fault::PawnsOnBackRank(stranded));
        }
        let checkers: Bitboard = (placement.of(!self.turn, Role::King).into_iter())
            .flat_map(|king| placement.attackers(king, self.turn, placement.occupied()))
            .collect();
        if checkers.any() {
            faults.push(Fault::CheckOutOfTurn(!self.turn, checkers));
        }
        faults
    }

    /// At most one rook on each side of each king, all on their own back rank.
    fn usable_castling(&self) -> Bitboard {
        let mut usable = Bitboard::EMPTY;
        for color in Color::ALL {
            let home = |role| self.board.placement.of(color, role) & Bitboard::rank(color.rank(0));
            let Some(king) = home(Role::King).first() else { continue };
            let rooks = home(Role::Rook) & self.castling;
            for (rook, wing) in [(rooks.first(), Wing::Queen), (rooks.last(), Wing::King)] {
                if let Some(rook) = rook.filter(|&rook| Wing::towards(king, rook) == wing) {
                    usable |= rook;
                }
            }
        }
        usable
    }

    /// Whether the other side's last move could have been a double step over `square`.
    fn was_passed(&self, square: Square) -> bool {
        let mover = !self.turn;
        square.rank() == mover.rank(2)
            && self.board.piece_at(square).is_none()
            && self.board.piece_at(square.shifted(-mover.forward())).is_none()
            && self.board.placement.of(mover, Role::Pawn).contains(square.shifted(mover.forward()))
    }
}

impl From<&Position> for Setup {
    fn from(position: &Position) -> Setup {
        Setup {
            board: position.board(),
            turn: position.turn,
            castling: position.castling,
            en_passant: position.en_passant(),
            halfmove_clock: position.halfmoves,
            move_number: position.fullmoves,
        }
    }
}

/// One thing that keeps a [`Setup`] from being a legal position.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// These pieces belong to neither side.
    NoColor(Bitboard),
    /// A side has these kings instead of exactly one.
    KingCount(Color, Bitboard),
    /// A side has this many pieces, which is more than 16.
    TooManyPieces(Color, usize),
    /// These pawns stand on rank 1 or 8.
    PawnsOnBackRank(Bitboard),
    /// The side that is not to move is in check from these pieces.
    CheckOutOfTurn(Color, Bitboard),
}

impl Fault {
    /// The pieces to blame.
    pub fn squares(&self) -> Bitboard {
        match *self {
            Fault::TooManyPieces(..) => Bitboard::EMPTY,
            Fault::NoColor(squares)
            | Fault::KingCount(_, squares)
            | Fault::PawnsOnBackRank(squares)
            | Fault::CheckOutOfTurn(_, squares) => squares,
        }
    }

    /// One sentence, with squares written in the given convention.
    pub fn message(&self, coords: Coords) -> String {
        wording::fault(self, coords)
    }
}

/// Everything that keeps a [`Setup`] from being a legal position.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message(Coords::Names))]
pub struct InvalidPosition {
    faults: Vec<Fault>,
}

impl InvalidPosition {
    /// The faults, of which there is at least one.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// The pieces to blame.
    pub fn squares(&self) -> Bitboard {
        self.faults.iter().flat_map(Fault::squares).collect()
    }

    /// A sentence for each fault, with squares written in the given convention.
    pub fn message(&self, coords: Coords) -> String {
        self.faults.iter().map(|fault| fault.message(coords)).collect::<Vec<_>>().join(" ")
    }
}
