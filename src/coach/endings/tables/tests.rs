//! The tables against the move generator, each other, and well-known records.

use arbiter::{
    engine::{Board, Color, Piece, Position, Role, Setup, Square},
    notation::fen,
};

use super::{Covered, Tables};
use crate::coach::endings::king_and_pawn;

/// Legal positions with these men, capitals for White, on random squares.
fn positions(men: &str, count: usize) -> Vec<Covered> {
    let (mut rng, squares) = (fastrand::Rng::with_seed(1), Vec::from_iter(Square::all()));
    let attempt = |_| {
        let mut board = Board::new();
        for letter in men.chars() {
            let color = if letter.is_uppercase() { Color::White } else { Color::Black };
            let piece = Piece::new(color, Role::from_letter(letter.to_ascii_uppercase())?);
            board.place_moved(piece, squares[rng.usize(..64)]).ok()?;
        }
        Covered::new(&Setup::new(board, Color::ALL[rng.usize(..2)]).validate().ok()?)
    };
    (0..).filter_map(attempt).take(count).collect()
}

/// Each distance must follow from those after the moves that the generator gives.
fn assert_consistent(men: &str, attacker: Color, tables: &mut Tables) {
    for position in positions(men, 3000) {
        let after = position.moves().into_iter().map(|(_, it)| tables.mate_in(&it, attacker));
        let (after, at) = (Vec::from_iter(after), position.position());
        let expected = match at.turn() == attacker {
            true => after.iter().flatten().min().map(|moves| moves + 1),
            false if after.is_empty() => at.is_check().then_some(0),
            false if after.contains(&None) => None,
            false => after.into_iter().flatten().max(),
        };
        assert_eq!(tables.mate_in(&position, attacker), expected, "{}", fen::write(at));
    }
}

#[test]
fn distances_follow_from_the_legal_moves() {
    let tables = &mut Tables::default();
    for (men, attacker) in [("KPk", Color::White), ("Kkp", Color::Black), ("KRkn", Color::White)] {
        assert_consistent(men, attacker, tables);
    }
}

#[test]
#[ignore = "solves dozens of tables, which takes about a minute in a debug build"]
fn distances_follow_from_the_legal_moves_with_pawns_and_four_men() {
    for men in ["KRkp", "KQkp", "KPkp", "KBPk"] {
        for attacker in Color::ALL {
            assert_consistent(men, attacker, &mut Tables::default());
        }
    }
}

#[test]
fn the_longest_basic_mates_take_ten_and_sixteen_moves() {
    let mut tables = Tables::default();
    for (men, longest) in [("KQk", 10), ("KRk", 16)] {
        let all = positions(men, 20_000);
        let found = all.iter().filter_map(|it| tables.mate_in(it, Color::White)).max();
        assert_eq!(found, Some(longest));
    }
}

#[test]
fn a_pawn_promotes_safely_exactly_where_it_goes_on_to_mate() {
    let mut tables = Tables::default();
    for position in positions("KPk", 500) {
        let line = king_and_pawn::line(position.position()).unwrap();
        let wins = tables.mate_in(&position, Color::White).is_some();
        assert_eq!(wins, line.score.value() != 0, "{}", fen::write(position.position()));
    }
}

#[test]
fn castling_en_passant_and_larger_endings_are_left_to_the_search() {
    assert!(Covered::new(&Position::start()).is_none());
    for (text, is_covered) in [
        ("4k3/8/8/8/8/8/8/4K2R w - - 0 1", true),
        ("4k3/8/8/8/8/8/8/4K2R w K - 0 1", false),
        ("4k3/8/8/8/1p6/8/P7/4K3 w - - 0 1", false),
        ("4k3/8/8/8/Pp6/8/8/4K3 b - a3 0 1", false),
        ("r3k3/8/8/4P3/8/8/8/4K2R w - - 0 1", true),
        ("r3k3/8/8/8/4P3/8/8/4K2R w - - 0 1", false),
    ] {
        assert_eq!(Covered::new(&fen::parse(text).unwrap()).is_some(), is_covered, "{text}");
    }
}
