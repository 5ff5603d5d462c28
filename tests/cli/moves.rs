use serde_json::json;

use crate::support::{arbiter, with_args, with_fen};

const CASTLING: &str = "4k3/8/8/8/8/8/8/4K2R w K - 0 1";

#[test]
fn destinations_come_in_reading_order_and_in_the_convention_given() {
    assert_eq!(arbiter("moves knight 4 7").exits(0).out, "2,6\n2,8\n3,5\n5,5\n6,6\n6,8\n");
    assert_eq!(arbiter("moves bishop 4 6").xargs(), "1,3 2,4 2,8 3,5 3,7 5,5 5,7 6,4 6,8 7,3 8,2");
    assert_eq!(arbiter("moves knight g1").xargs(), "f3 h3 e2");
    assert_eq!(arbiter("moves knight 6 0 --coords xy0").xargs(), "5,2 7,2 4,1");
    assert_eq!(arbiter("moves knight 7 1 --coords xy1").xargs(), "6,3 8,3 5,2");
}

#[test]
fn a_square_may_be_written_as_the_output_writes_it() {
    for square in ["8,7", "(8,7)", "8 7", "8, 7"] {
        assert_eq!(with_args(&["moves", "Knight", square]).xargs(), "6,6 6,8 7,5");
    }
}

#[test]
fn a_pawn_is_white_and_unmoved_unless_told() {
    assert_eq!(arbiter("moves pawn e5").xargs(), "e7 e6");
    assert_eq!(arbiter("moves pawn e5 --moved").xargs(), "e6");
    assert_eq!(arbiter("moves pawn e5 --color black").xargs(), "e4 e3");
}

#[test]
fn a_square_off_the_board_is_the_answer_no() {
    for square in ["0 4", "9 1", "-1 4", "4 -1", "99999999999999999999 1", "i9"] {
        let ran = arbiter(&format!("moves rook {square}")).exits(1);
        assert_eq!(ran.out, "");
        assert!(ran.err.starts_with("Out of board: "), "{ran:?}");
        assert!(ran.err.contains(&square.replace(' ', ",")), "{ran:?}");
        let ran = arbiter(&format!("moves rook {square} --json")).exits(1);
        assert_eq!(ran.verdicts(), ["out-of-board"]);
    }
    with_fen("moves i9", CASTLING).exits(1);
}

#[test]
fn json_always_has_names() {
    assert_eq!(
        arbiter("moves knight 8 1 --json").json(),
        [json!({"from": "a1", "to": "b3"}), json!({"from": "a1", "to": "c2"})],
    );
    assert_eq!(
        with_fen("moves e1 --json", CASTLING).json().last().unwrap(),
        &json!({"from": "e1", "to": "g1", "san": "O-O", "uci": "e1g1"}),
    );
}

#[test]
fn the_board_marks_destinations() {
    assert_eq!(
        arbiter("moves knight g1 --board").lines()[5..],
        [
            "=3= --- --- --- --- --- *** --- ***",
            "=2= --- --- --- --- *** --- --- ---",
            "=1= --- --- --- --- --- --- wh- ---",
            "=== =a= =b= =c= =d= =e= =f= =g= =h=",
        ],
    );
    let capture = with_fen("moves a1 --board", "r3k3/8/8/8/8/8/8/R3K3 w - - 0 1");
    assert_eq!(capture.lines()[0], "=8= br* --- --- --- bK- --- --- ---");
}

#[test]
fn a_position_lists_its_legal_moves() {
    assert_eq!(
        with_fen("moves", CASTLING).exits(0).xargs(),
        "Kd2 Ke2 Kf2 Kd1 Kf1 O-O Rh8+ Rh7 Rh6 Rh5 Rh4 Rh3 Rh2 Rf1 Rg1",
    );
    assert_eq!(with_fen("moves e1 --uci", CASTLING).xargs(), "e1d2 e1e2 e1f2 e1d1 e1f1 e1g1");
    assert!(with_fen("moves 8 5 --uci --chess960", CASTLING).xargs().ends_with("e1f1 e1h1"));
    assert_eq!(with_fen("moves a7", "8/P7/8/8/8/8/7k/4K3 w - -").xargs(), "a8=Q a8=R a8=B a8=N");
    assert_eq!(with_fen("moves", "startpos").lines().len(), 20);
}

#[test]
fn a_piece_with_no_moves_says_why_on_standard_error() {
    let ran = with_fen("moves c3", "4k3/8/8/8/1b6/2N5/8/4K3 w - - 0 1").exits(0);
    assert_eq!(ran.out, "");
    assert_eq!(ran.err, "The knight on c3 is pinned to its king by the bishop on b4.\n");
}

#[test]
fn wrong_arguments_say_what_was_expected() {
    arbiter("moves").fails_with("Expected a piece");
    arbiter("moves horse g1").fails_with("found \"horse\"");
    arbiter("moves knight").fails_with("Expected one square");
    for square in ["4", "4 7 1", "g1 f3", "1.5 2", "g1 queen"] {
        arbiter(&format!("moves knight {square}")).fails_with(&format!("found \"{square}\""));
    }
    arbiter("moves knight 4 7 --coords polar").fails_with("rowcol, xy0, xy1");
    with_fen("moves --moved", CASTLING).fails_with("--moved");
}
