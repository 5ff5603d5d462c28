//! The position editor: pieces put anywhere, the turn, and the castling rights.

use arbiter::{
    engine::{Bitboard, Board, Color, Coords, InvalidPosition, Piece, Position, Role},
    engine::{Setup, Square, Wing},
    notation::{fen, setup::Reader},
};

use super::{Activity, Exercise, Screen};
use crate::ui::{
    keymap::{Action, Tool},
    notice::{Notice, Tone},
    rules::{Legal, Rules},
};

/// The palette's rows and columns.
pub const SIDES: [Option<Color>; 3] = [Some(Color::White), Some(Color::Black), None];
pub const ROLES: [Role; 6] =
    [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];
const RIGHTS: [(Color, Wing); 4] = [
    (Color::White, Wing::King),
    (Color::White, Wing::Queen),
    (Color::Black, Wing::King),
    (Color::Black, Wing::Queen),
];

#[derive(Debug, Clone)]
pub struct Editor {
    /// What was on the board, and comes back if the editor is cancelled.
    pub previous: Box<Screen>,
    /// The colour of the pieces that letters place.
    pub side: Option<Color>,
    /// The piece of the palette that clicks place.
    pub brush: Option<Role>,
    setup: Setup,
    earlier: Vec<Setup>,
    undone: Vec<Setup>,
}

pub fn piece(side: Option<Color>, role: Role) -> Piece {
    side.map_or(Piece::colorless(role), |color| Piece::new(color, role))
}

impl Editor {
    pub fn new(previous: Screen) -> Editor {
        let setup = setup_of(previous.rules());
        let side = Some(Color::White).filter(|_| !is_colorless(&setup.board));
        let (earlier, undone) = (Vec::new(), Vec::new());
        Editor { previous: Box::new(previous), side, brush: None, setup, earlier, undone }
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

    /// Takes over the position of another screen.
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

    /// A right goes when its king or rook does, and comes when the two reach their home squares.
    fn rearrange(&mut self, changes: &[(Square, Option<Piece>)]) {
        let (before, mut board) = (self.setup, self.setup.board);
        for &(square, piece) in changes {
            board.remove(square);
            piece.into_iter().for_each(|piece| _ = board.place(piece, square));
        }
        if board.pieces().eq(before.board.pieces()) {
            return;
        }
        let mut setup = Setup::new(board, before.turn);
        setup.castling = before.castling;
        let kept = RIGHTS.into_iter().filter_map(|(color, wing)| {
            let rook = rook(&setup, color, wing).filter(|&rook| before.castling.contains(rook));
            rook.filter(|_| king(&setup, color) == king(&before, color))
        });
        let kept: Bitboard = kept.collect();
        setup.castling = kept | home_rooks(board) & !home_rooks(before.board);
        self.record(setup);
    }

    fn record(&mut self, setup: Setup) {
        if setup != self.setup {
            self.earlier.push(std::mem::replace(&mut self.setup, setup));
            self.undone.clear();
        }
    }

    fn placements(&self) -> String {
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

fn is_colorless(board: &Board) -> bool {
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
    with_colors(board).pieces().for_each(|(square, piece)| _ = unmoved.place(piece, square));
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

impl Activity for Editor {
    fn rules(&self) -> Rules<'_> {
        Rules::Exercise(self.setup.board)
    }

    fn last_move(&self) -> Option<(Square, Square)> {
        None
    }

    fn play(&mut self, legal: Legal) {
        let (from, to) = legal.squares();
        self.carry(from, to);
    }

    fn offers(&self, action: Action) -> bool {
        use Action::*;
        let edits = matches!(action, Tool(_) | Choose | Cancel | TakeBack | Redo | Copy);
        edits || matches!(action, Up | Down | Left | Right | Flip | Labels | Settings | Help | Quit)
    }

    fn act(&mut self, action: Action) -> Option<Notice> {
        let (from, to, verb) = match action {
            Action::TakeBack => (&mut self.earlier, &mut self.undone, "undo"),
            Action::Redo => (&mut self.undone, &mut self.earlier, "redo"),
            _ => return None,
        };
        let Some(setup) = from.pop() else {
            return Some(Notice::plain(format!("There is no change to {verb}.")));
        };
        to.push(std::mem::replace(&mut self.setup, setup));
        None
    }

    fn go_to_move(&mut self, _: usize) {}

    fn position_text(&self) -> (String, &'static str) {
        match self.position() {
            Ok(position) => (fen::write(&position), "FEN"),
            Err(_) => (self.placements(), "a setup file"),
        }
    }

    fn standing(&self, labels: Coords) -> Option<Notice> {
        let is_colorless = is_colorless(&self.setup.board);
        Some(match self.position() {
            Err(_) if is_colorless => Notice::plain(
                "Pieces with no colour make an exercise board. A game needs colours, or a \
                 complete set.",
            ),
            Err(faults) => Notice::new(Tone::Bad, "Not legal", faults.message(labels))
                .blaming(faults.squares()),
            Ok(position) => {
                let state = match (position.is_checkmate(), position.is_stalemate()) {
                    (true, _) => "is checkmated",
                    (_, true) => "is stalemated",
                    _ => "to move",
                };
                let halves = " In a game, the half with a1 is White and the other Black.";
                let halves = if is_colorless { halves } else { "" };
                Notice::new(Tone::Good, "Legal", format!("{} {state}.{halves}", position.turn()))
            }
        })
    }

    fn hints(&self) -> Vec<Action> {
        use Action::{Cancel, Choose, TakeBack, Up};
        let tools = [Tool::Done, Tool::Remove].map(Action::Tool);
        vec![tools[0], Cancel, tools[1], TakeBack, Choose, Up]
    }
}
