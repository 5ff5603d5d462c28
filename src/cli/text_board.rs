//! The board in plain text.

use arbiter::engine::{Bitboard, Board, Color, Coords, Piece, Role, Square};

use super::{Error, Output};

/// Draws a board with a1 at the bottom left. A marked square has stars for its dashes.
pub fn draw(out: &mut Output, board: &Board, marks: Bitboard, coords: Coords) -> Result<(), Error> {
    let mut row = String::with_capacity(36);
    let mut footer = String::from("===");
    for square in Square::all() {
        let (file, rank) = coords.edge_labels(square);
        if square.file() == 0 {
            row.clear();
            row.extend(['=', rank, '=']);
        }
        row.push(' ');
        row.extend(cell(board.piece_at(square), marks.contains(square)));
        if square.file() == 7 {
            out.line(&row)?;
        }
        if square.rank() == 0 {
            footer.extend([' ', '=', file, '=']);
        }
    }
    out.line(&footer)
}

fn cell(piece: Option<Piece>, marked: bool) -> [char; 3] {
    let mark = if marked { '*' } else { '-' };
    let Some(piece) = piece else { return [mark; 3] };
    let color = match piece.color() {
        Some(Color::White) => 'w',
        Some(Color::Black) => 'b',
        None => '-',
    };
    let letter = match piece.role() {
        Role::Pawn => 'p',
        Role::Knight => 'h',
        Role::Bishop => 'b',
        Role::Rook => 'r',
        Role::Queen => 'Q',
        Role::King => 'K',
    };
    [color, letter, mark]
}
