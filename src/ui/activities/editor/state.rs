//! The position being edited: pieces put anywhere, the turn, and the castling rights.

use std::mem;

use arbiter::{
    engine::{Bitboard, Board, Color, InvalidPosition, Piece, Position, Role, Setup, Square, Wing},
    notation::setup::Reader,
};

use crate::ui::{activities::exercise::Exercise, notice::Notice, rules::Rules};

/// The palette's rows and columns.
pub const SIDES: [Option<Color>; 3] = [Some(Color::White), Some(Color::Black), None];
pub const ROLES: [Role; 6] =
    [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];
pub const RIGHTS: [(Color, Wing); 4] = [
    (Color::White, Wing::King),
    (Color::White, Wing::Queen),
    (Color::Black, Wing::King),
    (Color::Black, Wing::Queen),
];

#[derive(Debug, Clone)]
pub struct Editor {
    /// The colour of the pieces that letters place.
    pub side: Option<Color>,
    /// The piece of the palette that clicks place.
    pub brush: Option<Role>,
    setup: Setup,
    earlier: Vec<Setup>,
    undone: Vec<Setup>,
    /// Whether the position is for the activity beneath.
    pub is_for_step: bool,
}

pub fn piece(side: Option<Color>, role: Role) -> Piece {
    side.map_or(Piece::colorless(role), |color| Piece::new(color, role))
}

impl Editor {
    pub fn new(rules: Rules) -> Editor {
        let setup = setup_of(rules);
        let side = (!is_colorless(&setup.board)).then_some(Color::White);
        let (earlier, undone) = (Vec::new(), Vec::new());
        Editor { side, brush: None, setup, earlier, undone, is_for_step: false }
    }

    /// For a step of a lesson.
    pub fn for_step(rules: Rules) -> Editor {
        Editor { is_for_step: true, ..Editor::new(rules) }
    }

    pub fn board(&self) -> Board {
        self.setup.board
    }

    pub fn turn(&self) -> Color {
        self.setup.turn
    }

    /// The position that a game would start from.
    pub fn position(&self) -> Result<Position, InvalidPosition> {
        let mut setup = self.setup;
        setup.board = with_colors(setup.board);
        setup.validate()
    }

    /// The pieces as an exercise board, if there are any.
    pub fn exercise(&self) -> Option<Exercise> {
        let entries: Vec<_> = Reader::new(self.placements().chars()).collect();
        (!entries.is_empty()).then(|| Exercise::new(entries, "Exercise board"))
    }

    /// Takes over the position of another board.
    pub fn load(&mut self, rules: Rules) {
        self.record(setup_of(rules));
    }

    pub fn clear(&mut self) {
        self.record(Setup::new(Board::new(), self.turn()));
    }

    pub fn reset(&mut self) {
        self.record(Setup::from(&Position::start()));
    }

    pub fn switch_turn(&mut self) {
        let mut setup = self.setup;
        (setup.turn, setup.en_passant) = (!setup.turn, None);
        self.record(setup);
    }

    /// Puts a piece, or nothing, in place of whatever stands on a square.
    pub fn set(&mut self, square: Square, piece: Option<Piece>) {
        self.rearrange(&[(square, piece)]);
    }

    pub fn carry(&mut self, from: Square, to: Square) {
        self.rearrange(&[(from, None), (to, self.setup.board.piece_at(from))]);
    }

    /// Whether a side may castle, or `None` if it has no king and rook to do it with.
    pub fn castling(&self, color: Color, wing: Wing) -> Option<bool> {
        rook(&self.setup, color, wing).map(|rook| self.setup.castling.contains(rook))
    }

    pub fn switch_castling(&mut self, color: Color, wing: Wing) -> Notice {
        let name = if wing == Wing::King { "kingside" } else { "queenside" };
        let Some(rook) = rook(&self.setup, color, wing) else {
            let needs = "needs its king and a rook on its back rank";
            return Notice::plain(format!("To castle {name}, {color} {needs}."));
        };
        let mut setup = self.setup;
        setup.castling ^= rook;
        self.record(setup);
        Notice::plain(match (setup.castling.contains(rook), home_rooks(setup.board)) {
            (false, _) => format!("{color} may not castle {name}."),
            (true, home) if home.contains(rook) => format!("{color} may castle {name}."),
            (true, _) => format!("{color} may castle {name}, as in Chess960."),
        })
    }

    /// Says whether there was a change to undo.
    pub fn undo(&mut self) -> bool {
        let Some(setup) = self.earlier.pop() else { return false };
        self.undone.push(mem::replace(&mut self.setup, setup));
        true
    }

    /// Says whether there was a change to redo.
    pub fn redo(&mut self) -> bool {
        let Some(setup) = self.undone.pop() else { return false };
        self.earlier.push(mem::replace(&mut self.setup, setup));
        true
    }

    /// A right goes when its king or rook does, and comes when the two reach their home squares.
    fn rearrange(&mut self, changes: &[(Square, Option<Piece>)]) {
        let (before, mut board) = (self.setup, self.setup.board);
        for &(square, piece) in changes {
            board.remove(square);
            if let Some(piece) = piece {
                board.place(piece, square).ok();
            }
        }
        if board.pieces().eq(before.board.pieces()) {
            return;
        }
        let mut setup = Setup::new(board, before.turn);
        setup.castling = before.castling;
        let kept = RIGHTS.into_iter().filter_map(|(color, wing)| {
            let rook = rook(&setup, color, wing).filter(|&rook| before.castling.contains(rook));
            if king(&setup, color) == king(&before, color) { rook } else { None }
        });
        let kept: Bitboard = kept.collect();
        setup.castling = kept | home_rooks(board) & !home_rooks(before.board);
        self.record(setup);
    }

    fn record(&mut self, setup: Setup) {
        if setup != self.setup {
            self.earlier.push(mem::replace(&mut self.setup, setup));
            self.undone.clear();
        }
    }

    pub fn placements(&self) -> String {
        let board = self.setup.board;
        let moved = |square| if board.has_moved(square) { " moved" } else { "" };
        board.pieces().map(|(at, piece)| format!("{piece} {at}{}\n", moved(at))).collect()
    }
}

fn setup_of(rules: Rules) -> Setup {
    match rules {
        Rules::Game(game) => Setup::from(game.position()),
        Rules::Exercise(board) => {
            let mut setup = Setup::new(with_colors(board), Color::White);
            setup.board = board;
            setup
        }
    }
}

pub fn is_colorless(board: &Board) -> bool {
    board.pieces().count() > 0 && board.pieces().all(|(_, piece)| piece.color().is_none())
}

/// A complete set without colours takes them from the halves of the board. Any other is unchanged.
fn with_colors(board: Board) -> Board {
    let half = |square: Square| if square.rank() < 4 { Color::White } else { Color::Black };
    let army = |board: Board| {
        let kind = |(at, piece): (Square, Piece)| (half(at) == Color::White, piece.role());
        let mut kinds: Vec<_> = board.pieces().map(kind).collect();
        kinds.sort();
        kinds
    };
    if !is_colorless(&board) || army(board) != army(Position::start().board()) {
        return board;
    }
    let mut colored = Board::new();
    for (square, piece) in board.pieces() {
        let place = if board.has_moved(square) { Board::place_moved } else { Board::place };
        place(&mut colored, Piece::new(half(square), piece.role()), square).ok();
    }
    colored
}

/// The rooks that stand at home with their king, whether or not they have moved.
fn home_rooks(board: Board) -> Bitboard {
    let mut unmoved = Board::new();
    for (square, piece) in with_colors(board).pieces() {
        unmoved.place(piece, square).ok();
    }
    Setup::new(unmoved, Color::White).castling
}

fn on_back_rank(setup: &Setup, color: Color, role: Role) -> Vec<Square> {
    let rank = if color == Color::White { 0 } else { 7 };
    let is_it = |&(at, piece): &(Square, _)| at.rank() == rank && piece == Piece::new(color, role);
    with_colors(setup.board).pieces().filter(is_it).map(|(square, _)| square).collect()
}

fn king(setup: &Setup, color: Color) -> Option<Square> {
    on_back_rank(setup, color, Role::King).first().copied()
}

/// The rook that has the right to castle on a wing, or else the outermost one.
fn rook(setup: &Setup, color: Color, wing: Wing) -> Option<Square> {
    let king = king(setup, color)?;
    let rooks = on_back_rank(setup, color, Role::Rook).into_iter();
    rooks
        .filter(|rook| (rook.file() > king.file()) == (wing == Wing::King))
        .max_by_key(|&rook| (setup.castling.contains(rook), rook.file().abs_diff(king.file())))
}
