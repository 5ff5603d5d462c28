//! Moves as people type them: forgiven, and never guessed.

use arbiter::notation::{
    san::{self, MoveError, typing},
    uci,
};

use crate::support::{START, position, run};

fn failure(error: MoveError) -> String {
    match error {
        MoveError::Ambiguous { choices, .. } => choices.join(" or "),
        MoveError::Refused(refusal) => refusal.code().to_owned(),
        _ => "unreadable".to_owned(),
    }
}

/// Each text, of several parted by commas, must give that SAN, those choices or that reason code.
#[track_caller]
fn check(fen: &str, cases: &[(&str, &str)]) {
    let position = position(fen);
    for &(texts, expected) in cases {
        for text in texts.split(',') {
            let read =
                san::parse(&position, text).map_or_else(failure, |mv| san::write(&position, mv));
            assert_eq!(read, expected, "{text}");
        }
    }
}

#[test]
fn case_and_punctuation_are_optional() {
    check(
        START,
        &[
            ("Nf3,nf3,NF3,g1f3,G1F3,g1-f3,g1 f3,Ng1–f3,Ngf3,N1f3,♘f3, Nf3!? ,Nf3+", "Nf3"),
            ("e4,E4,e2e4,e2-e4,Pe4,pe2e4", "e4"),
            ("b4,B4,b2b4,B2B4", "b4"),
            ("b1c3,B1C3", "Nc3"),
            (",hello,e,4,Nf,xe4,2e4,e4e,O,O-O-O-O,e4 e5 e6,é4", "unreadable"),
        ],
    );
}

#[test]
fn special_moves() {
    check(
        "3r2k1/4P3/8/2pP4/8/8/8/R3K2R w KQ c6",
        &[
            ("O-O,0-0,o-o,oo,00,Kg1,Kh1,e1g1,e1h1", "O-O"),
            ("O-O-O,0–0–0,ooo,Kc1,e1c1,e1a1", "O-O-O"),
            ("e8=Q,e8q,e8Q+,e7e8q,e8(Q),e8/Q", "e8=Q+"),
            ("exd8=B,ed8b,e7d8b", "exd8=B"),
            ("e8,e7e8", "e8=Q+ or e8=R+ or e8=B or e8=N"),
            ("dxc6,dc6,d5c6,dxc6 e.p.,dxc6ep", "dxc6"),
        ],
    );
}

#[test]
fn in_chess960_one_step_is_a_step_and_onto_the_rook_castles() {
    check("4k3/8/8/8/8/8/8/5K1R w K -", &[("Kg1,f1g1", "Kg1"), ("Kh1,f1h1,O-O", "O-O")]);
}

#[test]
fn an_ambiguous_move_lists_its_choices() {
    let fen = "4k3/8/8/R7/8/5N2/8/RN2K3 w - -";
    check(fen, &[("Nd2", "Nbd2 or Nfd2"), ("Ra3,Raa3", "R1a3 or R5a3")]);
    let error = san::parse(&position(fen), "nd2").unwrap_err();
    assert_eq!(error.to_string(), "nd2 could be Nbd2 or Nfd2.");
}

#[test]
fn a_small_b_is_the_pawn_or_the_bishop() {
    let both = "4k3/8/8/8/2p5/1P6/8/4KB2 w - -";
    check(both, &[("bxc4", "bxc4"), ("Bxc4,Bc4,bf1c4", "Bxc4"), ("bc4", "bxc4 or Bxc4")]);
    check("4k3/8/8/8/2p5/8/1P6/4KB2 w - -", &[("bxc4,bc4", "Bxc4")]);
    check("4k3/8/8/8/2p5/1P6/8/4K3 w - -", &[("bc4", "bxc4"), ("Bxc4", "no-piece")]);
    check("1r2k3/8/8/8/2p5/1P6/8/1K3B2 w - -", &[("bxc4", "pinned")]);
}

#[test]
fn a_bishop_move_to_the_b_file_is_never_the_pawn_push() {
    check("6k1/8/8/8/1P6/8/8/4KB2 w - -", &[("bb5,bxb5", "Bb5"), ("b5", "b5")]);
    check("6k1/8/8/8/1P6/8/4P3/4KB2 w - -", &[("bb5,bxb5", "blocked")]);
}

#[test]
fn candidates_narrow_as_a_move_is_typed() {
    let position = position("6k1/8/8/8/Q7/8/8/Q2QK2R w K -");
    for (typed, expected) in [
        ("", ""),
        ("z", ""),
        ("o", "e1g1"),
        ("e1h1", "e1g1"),
        ("Qd4", "a1d4 a4d4 d1d4"),
        ("Qad4", "a1d4 a4d4"),
        ("q1d4", "a1d4 d1d4"),
        ("Rf", "h1f1"),
    ] {
        let mut moves: Vec<_> =
            typing::candidates(&position, typed).into_iter().map(uci::write).collect();
        moves.sort();
        assert_eq!(moves.join(" "), expected, "{typed}");
    }
}

#[test]
fn on_the_exercise_board_any_piece_may_be_meant() {
    let file = "white pawn b3 white bishop f1 black pawn c4 rook a1 rook a8 knight h8 pawn a2";
    let board = run(file).0.board();
    for (text, expected) in [
        ("ng6", "h8g6"),
        ("c3", "c4c3"),
        ("bxc4", "b3c4"),
        ("Bxc4", "f1c4"),
        ("bc4", "f1c4 or b3c4"),
        ("bd3", "f1d3"),
        ("Ra5", "a8a5"),
        // These are left for the board to refuse.
        ("Rh1", "a1h1"),
        ("d4d5", "d4d5"),
        ("Na1b3", "wrong-piece"),
    ] {
        let read = typing::parse_on_board(&board, text)
            .map_or_else(failure, |(from, to)| format!("{from}{to}"));
        assert_eq!(read, expected, "{text}");
    }
    assert_eq!(typing::candidates_on_board(&board, "n").len(), 2);
    assert_eq!(typing::candidates_on_board(&board, "cxb").len(), 1);
}
