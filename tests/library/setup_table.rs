//! What the statements of a setup file do.

use arbiter::notation::fen;

use crate::support::{last_verdict, names, reason, run};

const KINGS: &str = "white king e1 black king e8";

/// After `file`, each line must give these reason codes.
#[track_caller]
fn check(file: &str, cases: &[(&str, &str)]) {
    let before = run(file).1.len();
    for &(line, expected) in cases {
        let verdicts = run(&format!("{file}\n{line}")).1;
        let reasons: Vec<_> = verdicts[before..].iter().map(reason).collect();
        assert_eq!(reasons.join(" "), expected, "{line}");
    }
}

#[test]
fn the_first_test_that_fails_decides() {
    // The rook is pinned and has a pawn beside it, so each move fails every later test too.
    let file =
        format!("{KINGS} white rook e2 white pawn d2 black rook e7 black pawn d7 turn white");
    check(
        &file,
        &[
            ("bishop e2 i9", "off-board"),
            ("move 0 0 8 0", "off-board"),
            ("bishop e2 a3", "wrong-piece"),
            ("move e7 a6", "not-your-turn"),
            ("move e2 a3", "wrong-shape"),
            ("move e2 a2", "blocked"),
            ("move e2 h2", "pinned"),
            ("move e2 e7", "moved"),
        ],
    );
}

#[test]
fn messages_name_squares_as_the_line_did() {
    for (line, expected) in [
        ("move 7 3 3 7", "The pawn on (5,5) is in the way."),
        ("move h4 d8", "The pawn on f6 is in the way."),
        ("coords xy1 move 8 4 4 8", "The pawn on (6,6) is in the way."),
        ("coords rowcol move 5 8 1 4", "The pawn on (3,6) is in the way."),
        ("rook -1 0", "(-1,0) is off the board: x and y run from 0 to 7."),
        ("coords xy1 rook 0 1", "(0,1) is off the board: x and y run from 1 to 8."),
        ("coords rowcol rook 9 1", "(9,1) is off the board: rows and columns run from 1 to 8."),
        ("move h4 i9", "i9 is off the board: files run from a to h and ranks from 1 to 8."),
        (
            "rook 99999999999999999999 0",
            "(99999999999999999999,0) is off the board: x and y run from 0 to 7.",
        ),
    ] {
        let verdict = last_verdict(&format!("bishop 7 3 pawn 5 5\n{line}"));
        assert_eq!(verdict.message().unwrap(), expected);
        assert!(!verdict.is_fault());
    }
}

#[test]
fn a_refused_statement_changes_nothing() {
    let file = "pawn a2 rook a1";
    let refused = format!("{file} queen a2 move a1 a5 move a2 a5 rook a2 a3 move a2 a3 queen");
    assert_eq!(run(&refused).0.board(), run(file).0.board());
}

#[test]
fn pawns_on_the_exercise_board() {
    check(
        "",
        &[
            ("pawn a4 move a4 a6 move a6 a8", "placed moved pawn-double-step"),
            ("pawn a2 moved move a2 a4", "placed pawn-double-step"),
            ("pawn a7 move a7 a8 move a7 a5 move a5 a4", "placed pawn-backwards moved moved"),
            ("pawn a6 move a6 a7 move a7 a8", "placed moved moved"),
            ("black pawn a2 move a2 a1 move a1 a2", "placed moved pawn-backwards"),
            ("pawn a2 rook a3 move a2 a4", "placed placed blocked"),
            ("white pawn a2 rook b3 move a2 b3", "placed placed pawn-nothing-to-capture"),
            ("white pawn a2 black king b3 move a2 b3", "placed placed moved"),
        ],
    );
}

#[test]
fn turn_allows_castling_where_king_and_rook_are_unmoved_at_home() {
    for (pieces, rights) in [
        ("white king e1 white rook a1 white rook h1", "KQ"),
        ("white king e1 white rook a1 moved white rook h1", "K"),
        ("white king e1 moved white rook h1", "-"),
        ("white king d1 white rook h1", "-"),
        ("white king e1 white rook g1", "-"),
        ("white king e1 white rook h2 move h2 h1", "-"),
    ] {
        let (table, _) = run(&format!("black king e8 {pieces} turn white"));
        let fen = fen::write(table.game().unwrap().position());
        assert_eq!(fen.split(' ').nth(2), Some(rights), "{pieces}");
    }
}

#[test]
fn in_a_game() {
    let file = format!("{KINGS} white pawn a7 white pawn b2 moved white pawn c3 turn white");
    check(
        &file,
        &[
            ("move b2 b4", "moved"),
            ("move c3 c5", "pawn-double-step"),
            ("move a7 a8 king", "promotion-choice"),
            ("rook h1", "unreadable"),
            ("turn black move e8 d8", "accepted moved"),
            ("move a7 a8 turn white move e8 e7", "moved bad-position moved"),
        ],
    );
    for (promotion, rank) in [("", "Q3k3/"), ("knight", "N3k3/")] {
        let (table, _) = run(&format!("{file} move a7 a8 {promotion}"));
        assert!(fen::write(table.game().unwrap().position()).starts_with(rank));
    }
    check(&format!("{KINGS} turn white"), &[("move e1 e2", "game-over")]);
}

#[test]
fn a_failed_turn_names_every_fault_and_stays_on_the_exercise_board() {
    let file = "white king 4 0 rook 0 0 white pawn 1 7 turn white";
    let verdict = last_verdict(file);
    assert_eq!(
        verdict.message().unwrap(),
        "The piece on (0,0) has no colour. Black has no king. \
         The pawn on (1,7) stands on a back rank.",
    );
    assert!(verdict.is_fault());
    assert_eq!(names(verdict.squares()), "b8 a1");
    check(file, &[("queen d4 move a1 a5", "placed moved")]);
}

#[test]
fn a_placement_after_turn_drops_the_rest_of_its_line() {
    use arbiter::notation::setup::{Reader, Table};
    let file =
        "white king e1 black king e8 white rook a1 turn white\nrook h4 move a1 a2\nmove a1 a3";
    let mut table = Table::default();
    let verdicts = Reader::new(file.chars()).filter_map(|entry| table.follow(&entry)?.code());
    assert_eq!(verdicts.skip(3).collect::<Vec<_>>(), ["unreadable", "moved"]);
}
