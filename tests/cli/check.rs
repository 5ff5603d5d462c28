use serde_json::json;

use crate::support::{arbiter, with_args, with_fen};

#[test]
fn a_lone_piece_gets_yes_or_no_with_the_reason() {
    assert_eq!(
        arbiter("check knight 8 7 6 6").exits(0).out,
        "Legal move: The white knight can go from (8,7) to (6,6).\n",
    );
    assert_eq!(
        arbiter("check bishop c1 c4").exits(1).out,
        "Illegal move: A bishop moves diagonally, and c1 to c4 is a straight line.\n",
    );
    assert_eq!(
        arbiter("check rook 0 0 0 5 --coords xy0 --json").json(),
        [json!({"verdict": "moved", "from": "a1", "to": "a6"})],
    );
}

#[test]
fn a_lone_piece_takes_the_flags_of_moves() {
    arbiter("check pawn e2 e4").exits(0);
    arbiter("check pawn e2 e4 --moved").exits(1);
    arbiter("check pawn e7 e5").exits(1);
    arbiter("check pawn e7 e5 --color black").exits(0);
    let ran = arbiter("check king a1 a3 --board").exits(1);
    assert_eq!(ran.lines()[7], "=1= wK- *** --- --- --- --- --- ---");
}

#[test]
fn either_square_may_be_off_the_board() {
    for squares in ["-1 1 1 1", "1 1 1 -1", "1 1 1 99999999999999999999", "a1 a9"] {
        let ran = arbiter(&format!("check rook {squares} --json")).exits(1);
        assert_eq!(ran.verdicts(), ["out-of-board"]);
    }
}

#[test]
fn mate_outranks_the_fifty_move_rule() {
    assert_eq!(
        with_fen("check --json a1a8", "7k/8/6K1/8/8/8/8/R7 w - - 99 90").exits(0).lines(),
        [
            r#"{"verdict":"moved","san":"Ra8#","uci":"a1a8"}"#,
            r#"{"fen":"R6k/8/6K1/8/8/8/8/8 b - - 100 90","result":"1-0","ending":"checkmate","claims":[]}"#,
        ],
    );
}

#[test]
fn play_stops_at_the_first_refusal_and_the_standing_follows() {
    assert_eq!(
        arbiter("check d4 e6 nc3 f8b4 Ne4 e4").exits(1).lines()[2..],
        [
            "2. Nc3",
            "2... Bb4",
            "3. Ne4",
            "Illegal move: The knight on c3 is pinned to its king by the bishop on b4.",
            "White to move.",
            "FEN: rnbqk1nr/pppp1ppp/4p3/8/1b1P4/2N5/PPP1PPPP/R1BQKBNR w KQkq - 2 3",
        ],
    );
    let objects = arbiter("check d4 e6 Nc3 Bb4 Ne4 e4 --json").exits(1).json();
    assert_eq!(objects.len(), 6);
    assert_eq!((&objects[4]["reason"], &objects[4]["squares"]), (&json!("pinned"), &json!(["b4"])));
    assert_eq!((&objects[5]["result"], &objects[5]["ending"]), (&json!("*"), &json!(null)));
}

#[test]
fn pasted_move_text_reads_like_bare_moves() {
    let bare = arbiter("check e4 a6 e5 d5 exd6").exits(0);
    assert_eq!(with_args(&["check", "1. e4 1... a6\n2.e5 2. ... d5", "3.exd6 e.p."]), bare);
    assert_eq!(arbiter("check 4 7 --json").exits(1).verdicts(), ["unreadable"]);
}

#[test]
fn an_ambiguous_move_lists_its_choices() {
    let object = &arbiter("check d4 d5 Nf3 Nf6 Nd2 --json").exits(1).json()[4];
    assert_eq!(object["verdict"], "unreadable");
    let mut choices: Vec<String> = serde_json::from_value(object["choices"].clone()).unwrap();
    choices.sort();
    assert_eq!(choices, ["Nbd2", "Nfd2"]);
}

#[test]
fn each_ending_is_named() {
    let shuffle = |times| "Nf3 Nf6 Ng1 Ng8 ".repeat(times);
    for (fen, moves, result, ending) in [
        ("startpos", "f3 e5 g4 Qh4", "0-1", "checkmate"),
        ("7k/8/6K1/8/8/8/8/5Q2 w - - 0 1", "Qf7", "1/2-1/2", "stalemate"),
        ("7k/8/8/8/8/8/r7/K7 w - - 0 1", "Kxa2", "1/2-1/2", "insufficient-material"),
        ("startpos", &shuffle(4), "1/2-1/2", "fivefold-repetition"),
        ("7k/8/8/8/8/8/8/KR6 w - - 149 90", "Rb2", "1/2-1/2", "seventy-five-moves"),
    ] {
        let standing =
            with_fen(&format!("check --json {moves}"), fen).exits(0).json().pop().unwrap();
        assert_eq!((&standing["result"], &standing["ending"]), (&json!(result), &json!(ending)));
    }
    let ran = arbiter("check f3 e5 g4 Qh4 a3").exits(1);
    assert_eq!(ran.lines()[6], "Black wins by checkmate (0-1).");
}

#[test]
fn claims_are_listed_and_the_game_goes_on() {
    let moves = "check Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8";
    assert_eq!(arbiter(&format!("{moves} --json")).json()[8]["claims"][0], "threefold-repetition");
    assert_eq!(arbiter(moves).lines()[9], "A draw may be claimed by threefold repetition.");
    let standing = &with_fen("check --json", "7k/8/8/8/8/8/8/KR6 w - - 100 90").exits(0).json()[0];
    assert_eq!((&standing["result"], &standing["claims"]), (&json!("*"), &json!(["fifty-moves"])));
}

#[test]
fn an_en_passant_square_is_written_only_when_it_can_be_used() {
    assert!(arbiter("check e4").out.ends_with("b KQkq - 0 1\n"));
    assert!(arbiter("check e4 a6 e5 d5").out.ends_with("w KQkq d6 0 3\n"));
}

#[test]
fn chess960_changes_how_castling_is_written() {
    let fen = "4k3/8/8/8/8/8/8/4K2R w K - 0 1";
    assert_eq!(with_fen("check 0-0 --json", fen).json()[0]["uci"], "e1g1");
    assert_eq!(with_fen("check 0-0 --json --chess960", fen).json()[0]["uci"], "e1h1");
}

#[test]
fn an_impossible_position_names_every_fault() {
    let ran = with_fen("check", "P7/8/8/8/8/8/8/4K3 w - - 0 1").fails_with("Black has no king");
    assert!(ran.err.contains("a8"), "{ran:?}");
    arbiter("check --fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1")
        .fails_with("the pieces and the side to move. Put the whole FEN in quotes");
}

#[test]
fn the_two_forms_do_not_mix() {
    with_fen("check knight g1 f3", "startpos").fails_with("With --fen");
    arbiter("check e5 --color black").fails_with("lone piece");
    arbiter("check knight g1").fails_with("Expected two squares");
}
