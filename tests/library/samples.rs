//! The built-in setup files do what their comments say.

use std::{fs, path::Path};

use arbiter::notation::{fen, setup::Verdict};

use crate::support::{reason, run};

/// The number of pieces, the reason code of each move, and the final FEN and result of a game.
#[track_caller]
fn check(name: &str, pieces: usize, moves: &str, end: Option<(&str, Option<&str>)>) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/setups").join(name);
    let (table, verdicts) = run(&fs::read_to_string(path).unwrap());
    assert!(matches!(&verdicts[0], Verdict::Title(title) if title.chars().count() < 36));

    let mut expected = vec!["placed"; pieces];
    expected.extend(end.map(|_| "accepted"));
    expected.extend(moves.split_whitespace());
    assert_eq!(verdicts[1..].iter().map(reason).collect::<Vec<_>>(), expected);

    let fen = table.game().map(|game| fen::write(game.position()));
    let result = table.game().and_then(|game| game.outcome()).map(|outcome| outcome.to_string());
    assert_eq!(fen.as_deref().map(|fen| (fen, result.as_deref())), end);
}

const MATE: Option<&str> = Some("White wins by checkmate");

#[test]
fn six_pieces() {
    let moves =
        "moved blocked moved wrong-shape off-board moved moved moved pawn-double-step moved";
    check("six-pieces.txt", 6, moves, None);
}

#[test]
fn complete_set() {
    let moves = "moved pawn-double-step pawn-backwards pawn-nothing-to-capture moved moved
                 wrong-shape moved moved blocked
                 blocked moved wrong-shape moved
                 blocked moved wrong-shape off-board
                 moved blocked wrong-shape moved
                 wrong-shape blocked moved";
    check("complete-set.txt", 32, moves, None);
}

#[test]
fn king_safety() {
    let moves = "pinned castling-through-check into-check moved not-your-turn moved moved moved
                 still-in-check castling-in-check moved moved en-passant-expired moved";
    let end = "5rk1/5pp1/b6p/3pP3/8/P1P4P/5PP1/2KR3R b - - 1 4";
    check("king-safety.txt", 18, moves, Some((end, None)));
}

#[test]
fn opera_game() {
    let end = "1n1Rkb1r/p4ppp/4q3/4p1B1/4P3/8/PPP2PPP/2K5 b k - 1 2";
    check("opera-game.txt", 21, &"moved ".repeat(3), Some((end, MATE)));
}

#[test]
fn immortal_game() {
    let end = "r1bk3r/p2pBpNp/n4n2/1p1NP2P/6P1/3P4/P1P1K3/q5b1 b - - 1 3";
    check("immortal-game.txt", 25, &"moved ".repeat(5), Some((end, MATE)));
}

#[test]
fn reti_study() {
    let end = ("8/8/2k5/8/8/8/7K/8 b - - 0 6", Some("Draw by insufficient material"));
    check("reti-study.txt", 4, &"moved ".repeat(11), Some(end));
}

#[test]
fn saavedra() {
    let end = "8/8/8/8/7r/1K6/8/k1R5 b - - 4 8";
    check("saavedra.txt", 4, &"moved ".repeat(15), Some((end, MATE)));
}
