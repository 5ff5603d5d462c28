//! A position as a diagram shows it.

use std::collections::HashSet;

use arbiter::{
    engine::{Board, Square},
    game::{Game, NodeId, Shape},
};

use super::{
    colors::{LAST_MOVE, Squares},
    figure::{Figure, Placed, corner},
};

#[derive(Debug, Clone, Default)]
pub struct Diagram {
    pub board: Board,
    pub last_move: Option<(Square, Square)>,
    pub check: Option<Square>,
    pub shapes: Vec<Shape>,
    /// Who played, and where.
    pub title: String,
}

#[derive(Debug, Clone, Copy)]
pub struct Style {
    pub squares: Squares,
    pub is_flipped: bool,
    /// The side of a square, in pixels.
    pub side: u32,
}

impl Default for Style {
    fn default() -> Style {
        Style { squares: Squares::default(), is_flipped: false, side: 80 }
    }
}

impl Diagram {
    pub fn of_board(board: Board) -> Diagram {
        Diagram { board, ..Diagram::default() }
    }

    pub fn of_game(game: &Game, id: NodeId) -> Diagram {
        let (node, position) = (&game[id], game[id].position());
        let known = |name| game.tag(name).filter(|it| !it.trim_matches(['?', '-', ' ']).is_empty());
        let players = Vec::from_iter(["White", "Black"].into_iter().filter_map(known)).join(" – ");
        let title = [Some(players.as_str()).filter(|it| !it.is_empty()), known("Event")];
        Diagram {
            board: position.board(),
            last_move: node.last_move().map(|mv| (mv.from(), mv.to())),
            check: position.is_check().then(|| position.king(position.turn())),
            shapes: without_repeats(&node.notes().shapes),
            title: Vec::from_iter(title.into_iter().flatten()).join(", "),
        }
    }

    /// From back to front.
    pub fn figures(&self, Style { squares, is_flipped, .. }: Style) -> Vec<Placed> {
        let (first_file, first_rank) = if is_flipped { (7, 7) } else { (0, 0) };
        let mut figures = Vec::new();
        for square in Square::all() {
            let is_touched = self.last_move.is_some_and(|(from, to)| [from, to].contains(&square));
            let label = |first: u8, offset| {
                Figure::Label(char::from(first + offset), squares.of(!square.is_light()))
            };
            let layers = [
                Some(Figure::Ground(squares.of(square.is_light()))),
                is_touched.then_some(Figure::Ground(LAST_MOVE)),
                (self.check == Some(square)).then_some(Figure::Glow),
                (square.file() == first_file).then(|| label(b'1', square.rank())),
                (square.rank() == first_rank).then(|| label(b'a', square.file())),
                self.board.piece_at(square).map(Figure::Piece),
            ];
            figures
                .extend(layers.into_iter().flatten().map(|it| it.at(corner(square, is_flipped))));
        }
        figures.extend(self.shapes.iter().map(|&it| Placed::of_shape(it, is_flipped)));
        figures
    }
}

/// As on the screen, a shape takes the place of any earlier one on the same squares.
fn without_repeats(shapes: &[Shape]) -> Vec<Shape> {
    let mut seen = HashSet::new();
    let mut kept =
        Vec::from_iter(shapes.iter().rev().copied().filter(|it| seen.insert((it.from, it.to))));
    kept.reverse();
    kept
}
