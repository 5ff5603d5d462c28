//! A legal moment in a game, and the questions that can be put to it.

use super::{
    Bitboard, Board, Cause, Color, Move, MoveList, Piece, Refusal, Role, Setup, Square, Wing,
    castling::Castling,
    checks_and_pins::ChecksAndPins,
    explain,
    generate::{Count, generate},
    moves::Kind,
    placement::Placement,
};

/// What the last move left for a capture en passant.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Passed {
    Nothing,
    /// A pawn passed this square, but no pawn may take it. Only explanations care.
    Safe(Square),
    Capturable(Square),
}

/// A legal position in a game of chess or Chess960.
///
/// One comes from [`Position::start`], from [`Setup::validate`], or from playing a move.
///
/// ```
/// use arbiter::engine::{Position, Square};
///
/// let start = Position::start();
/// assert_eq!(start.legal_moves().len(), 20);
///
/// let e4 = start.find_move(Square::E2, Square::E4, None)?;
/// assert!(start.play(e4)?.piece_at(Square::E4).is_some());
///
/// let refusal = start.find_move(Square::A1, Square::A5, None).unwrap_err();
/// assert_eq!(refusal.to_string(), "The pawn on a2 is in the way.");
/// # Ok::<(), arbiter::engine::Refusal>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Position {
    pub(crate) placement: Placement,
    /// The rooks that may still castle.
    pub(crate) castling: Bitboard,
    pub(crate) checks_and_pins: ChecksAndPins,
    pub(crate) key: u64,
    pub(crate) halfmoves: u32,
    pub(crate) fullmoves: u32,
    pub(crate) passed: Passed,
    pub(crate) turn: Color,
}

impl Position {
    /// The usual starting position.
    pub fn start() -> Position {
        Position::chess960(518).expect("518 is the number of the usual starting position")
    }

    /// The Chess960 starting position with this number, from 0 to 959.
    pub fn chess960(number: u16) -> Option<Position> {
        Setup::chess960(number)?.validate().ok()
    }

    /// The side to move.
    #[inline]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// The piece on a square.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.placement.piece_at(square)
    }

    /// The squares of one side's pieces of one kind.
    #[inline]
    pub fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.placement.of(color, role)
    }

    /// The square of one side's king.
    #[inline]
    pub fn king(&self, color: Color) -> Square {
        self.placement.king(color)
    }

    /// The pieces that give check.
    #[inline]
    pub fn checkers(&self) -> Bitboard {
        self.checks_and_pins.checkers
    }

    /// Whether the side to move is in check.
    #[inline]
    pub fn is_check(&self) -> bool {
        self.checks_and_pins.checkers.any()
    }

    /// Whether the side to move is in check and has no move.
    pub fn is_checkmate(&self) -> bool {
        self.is_check() && self.count_moves() == 0
    }

    /// Whether the side to move is not in check and has no move.
    pub fn is_stalemate(&self) -> bool {
        !self.is_check() && self.count_moves() == 0
    }

    /// The rook with which a side still has the right to castle on a wing.
    pub fn castling_rook(&self, color: Color, wing: Wing) -> Option<Square> {
        self.castlings(color).find(|castling| castling.wing() == wing).map(|castling| castling.rook)
    }

    /// The square on which a pawn can legally capture en passant.
    #[inline]
    pub fn en_passant(&self) -> Option<Square> {
        match self.passed {
            Passed::Capturable(square) => Some(square),
            Passed::Nothing | Passed::Safe(_) => None,
        }
    }

    /// The number of half-moves since the last capture or pawn move.
    #[inline]
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmoves
    }

    /// A number for the pieces, the turn, the castling rights and a legal capture en passant.
    ///
    /// It is a Zobrist hash: two positions may share one, and another release may give another.
    #[inline]
    pub fn key(&self) -> u64 {
        self.key
    }

    /// The move number, which starts at 1 and grows after Black moves.
    pub fn move_number(&self) -> u32 {
        self.fullmoves
    }

    /// The same pieces on an exercise board. Pawns off their home rank count as moved, and so do
    /// kings and rooks that cannot castle.
    pub fn board(&self) -> Board {
        let pawns = |color| self.pieces(color, Role::Pawn);
        let unmoved = Color::ALL.into_iter().fold(Bitboard::EMPTY, |unmoved, color| {
            let home_pawns = pawns(color) & Bitboard::rank(color.rank(1));
            self.castlings(color).fold(unmoved | home_pawns, |set, castling| set | castling.pair())
        });
        let remembering =
            [Role::Pawn, Role::Rook, Role::King].map(|role| self.placement.role(role));
        Board {
            placement: self.placement,
            moved: (remembering[0] | remembering[1] | remembering[2]) & !unmoved,
            southbound: pawns(Color::Black),
        }
    }

    /// All legal moves.
    #[inline]
    pub fn legal_moves(&self) -> MoveList {
        self.moves_within(Bitboard::ALL, Bitboard::ALL)
    }

    /// The legal moves of the piece on a square.
    pub fn moves_from(&self, from: Square) -> MoveList {
        self.moves_within(from.into(), Bitboard::ALL)
    }

    /// The legal move from one square to another, or why there is none.
    ///
    /// A king castles by moving onto its rook, or two squares or more to where castling puts it.
    /// `promotion` must be given exactly when a pawn reaches the last rank.
    pub fn find_move(
        &self,
        from: Square,
        to: Square,
        promotion: Option<Role>,
    ) -> Result<Move, Refusal> {
        self.generated(from, to, promotion).ok_or_else(|| {
            explain::in_position(self, from, to, promotion).expect(explain::TOTAL).into()
        })
    }

    /// Whether going from one square to another is a legal move that needs a promotion piece.
    pub fn promotes(&self, from: Square, to: Square) -> bool {
        self.generated(from, to, Some(Role::Queen)).is_some()
    }

    /// Why there is no legal move from a square, or nothing if there is one.
    pub fn why_no_moves(&self, from: Square) -> Option<Refusal> {
        self.moves_from(from).is_empty().then(|| explain::no_move_in_position(self, from).into())
    }

    /// The kind of piece that a move of this position captures.
    #[inline]
    pub fn captured_by(&self, mv: Move) -> Option<Role> {
        match mv.kind {
            Kind::Castle => None,
            Kind::EnPassant => Some(Role::Pawn),
            _ => self.occupied().contains(mv.target).then(|| self.placement.role_of(mv.target)),
        }
    }

    /// The position after a move. A move from another position is refused unless it is legal here.
    pub fn play(&self, mv: Move) -> Result<Position, Refusal> {
        if self.moves_within(mv.from.into(), mv.target.into()).contains(&mv) {
            return Ok(self.after(mv));
        }
        let here = self.find_move(mv.from, mv.target, mv.promotion())?;
        Err(Cause::ForeignMove((here.role, here.from)).into())
    }

    #[inline]
    pub(crate) fn occupied(&self) -> Bitboard {
        self.placement.colored()
    }

    #[inline]
    pub(crate) fn castlings(&self, color: Color) -> impl Iterator<Item = Castling> + use<> {
        let king = self.king(color);
        let rooks = self.castling & self.placement.color(color);
        rooks.into_iter().map(move |rook| Castling { king, rook })
    }

    /// The legal moves that start in `from` and aim at `to`. Castling aims at the rook.
    pub(crate) fn moves_within(&self, from: Bitboard, to: Bitboard) -> MoveList {
        let mut moves = MoveList::default();
        generate(self, from, to, &mut moves);
        moves
    }

    pub(crate) fn count_moves(&self) -> usize {
        let mut count = Count(0);
        generate(self, Bitboard::ALL, Bitboard::ALL, &mut count);
        count.0
    }

    pub(super) fn generated(
        &self,
        from: Square,
        to: Square,
        promotion: Option<Role>,
    ) -> Option<Move> {
        self.moves_from(from).into_iter().find(|mv| {
            let lands = mv.target == to || mv.to() == to && from.distance(to) > 1;
            lands && mv.promotion() == promotion
        })
    }

    /// Whether two positions count as the same under the repetition rules.
    pub(crate) fn repeats(&self, other: &Position) -> bool {
        self.key == other.key
            && self.placement == other.placement
            && self.turn == other.turn
            && self.castling == other.castling
            && self.en_passant() == other.en_passant()
    }
}

impl Default for Position {
    fn default() -> Position {
        Position::start()
    }
}

/// Two positions are equal when they have the same FEN.
impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        self.repeats(other)
            && (self.halfmoves, self.fullmoves) == (other.halfmoves, other.fullmoves)
    }
}

impl Eq for Position {}
