use std::{fs::File, io::Write};

use assert_cmd::Command;
use serde_json::json;

use crate::support::{PROGRAM, Ran, arbiter, run, with_args};

const SIX_PIECES: &str = "knight 0 0\npawn 7 0\nrook 2 6\nbishop 2 5\npawn 5 5\nbishop 7 3\n\n\
                          move 7 0 7 2\nmove 7 3 3 7\n";

const TWO_MOVES: &str = "\
PAWN: (7,0) (7,2)
Moved! (7,0) (7,2)
=7= --- --- --- --- --- --- --- ---
=6= --- --- -r- --- --- --- --- ---
=5= --- --- -b- --- --- -p- --- ---
=4= --- --- --- --- --- --- --- ---
=3= --- --- --- --- --- --- --- -b-
=2= --- --- --- --- --- --- --- -p-
=1= --- --- --- --- --- --- --- ---
=0= -h- --- --- --- --- --- --- ---
=== =0= =1= =2= =3= =4= =5= =6= =7=

BISHOP: (7,3) (3,7)
Blocked path: The pawn on (5,5) is in the way.
";

fn boards(ran: &Ran) -> usize {
    ran.out.matches("===").count()
}

#[test]
fn the_board_follows_the_placements_and_each_move_that_succeeds() {
    let ran = run("", SIX_PIECES).exits(0);
    let (placed, moves) = ran.out.split_once("\n\n").unwrap();
    assert_eq!(placed.lines().nth(7), Some("=0= -h- --- --- --- --- --- --- -p-"));
    assert_eq!((moves, ran.err.as_str()), (TWO_MOVES, ""));
    assert_eq!(boards(&run("", "rook a1")), 1);
    assert_eq!(boards(&run("", "rook a1\nmove a1 a2\nrook b1\nrook c1")), 3);
}

#[test]
fn final_prints_one_board_at_the_end() {
    let ran = run("--final", SIX_PIECES).exits(0);
    assert_eq!(boards(&ran), 1);
    assert!(ran.out.starts_with("PAWN: (7,0) (7,2)\nMoved! (7,0) (7,2)\n\nBISHOP"));
    assert_eq!(ran.lines().iter().rev().nth(3), Some(&"=2= --- --- --- --- --- --- --- -p-"));
}

#[test]
fn the_board_shows_colours_and_the_labels_of_the_file() {
    let ran = run("", "coords rowcol\nblack king 1 1\nwhite pawn 1 2\nqueen 1 3");
    assert_eq!(ran.lines()[0], "=1= bK- wp- -Q- --- --- --- --- ---");
    assert_eq!(ran.lines()[8], "=== =1= =2= =3= =4= =5= =6= =7= =8=");
    assert_eq!(run("", "rook a1").lines()[8], "=== =a= =b= =c= =d= =e= =f= =g= =h=");
}

#[test]
fn refusals_are_results() {
    let ran = run("--final", "knight 8 0\nmove 1 1 2 2").exits(0);
    let lines = ran.lines();
    assert_eq!((lines[0], lines[3]), ("KNIGHT: (8,0)", "MOVE: (1,1) (2,2)"));
    assert!(lines[1].starts_with("Out of board: (8,0)"), "{ran:?}");
    assert!(lines[4].starts_with("Illegal move: "), "{ran:?}");
}

#[test]
fn json_has_an_object_for_each_statement_and_then_the_board() {
    let ran = run("--json", SIX_PIECES).exits(0);
    assert_eq!(
        ran.lines()[5..8],
        [
            r#"{"line":6,"verdict":"placed"}"#,
            r#"{"line":8,"verdict":"moved"}"#,
            r#"{"line":9,"verdict":"blocked-path","reason":"blocked","message":"The pawn on (5,5) is in the way.","squares":["f6"]}"#,
        ],
    );
    assert_eq!(
        run("--json", "white king e1\nknight c6").lines()[2..],
        [r#"{"pieces":{"c6":"knight","e1":"white king"}}"#],
    );
}

#[test]
fn a_title_is_reported_and_no_fault() {
    let file = "Rook endings\nrook a1";
    assert_eq!(run("", file).exits(0).lines()[0], "Title: Rook endings");
    let title = json!({"line": 1, "verdict": "title", "message": "Rook endings"});
    assert_eq!(run("--json", file).exits(0).json()[0], title);
}

#[test]
fn an_unreadable_line_is_located_and_the_run_goes_on() {
    let file = "knigt 0 0\nrook a1\nmove a1 a2";
    let text = run("", file).exits(1);
    assert!(text.err.starts_with("setup.txt:1: ") && text.err.contains("\"knight\""), "{text:?}");
    assert!(text.out.contains("Moved! a1 a2"));
    let json = run("--json", file).exits(1);
    assert_eq!(json.verdicts(), ["unreadable", "placed", "moved"]);
    assert_eq!(json.json()[0]["message"], text.err.trim_end());
    assert_eq!(json.err, "");
}

#[test]
fn turn_starts_a_game_silently() {
    let file = "coords xy1\nwhite king g6\nblack king h8\nwhite rook a1\nturn white\n\
                move h8 g8\nmove a1 a8";
    let verdicts = run("--json", file).exits(0).verdicts();
    assert_eq!(verdicts, ["placed", "placed", "placed", "illegal-move", "moved"]);
    assert!(run("", file).out.ends_with("White wins by checkmate (1-0).\n"));
}

#[test]
fn a_failed_turn_is_a_fault() {
    let file = "white rook a1\nturn white\nmove a1 a2";
    assert_eq!(run("--json", file).exits(1).verdicts(), ["placed", "bad-position", "moved"]);
    assert_eq!(run("", file).exits(1).err, "setup.txt:2: White has no king. Black has no king.\n");
}

#[test]
fn a_dash_is_standard_input() {
    let piped = |text| Ran::of(Command::new(PROGRAM).args(["run", "-"]).write_stdin(text));
    assert_eq!(piped(SIX_PIECES), run("", SIX_PIECES).exits(0));
    assert!(piped("rook a1\nrook").exits(1).err.starts_with("standard input:2: "));
}

#[test]
fn a_file_with_no_placement_and_no_move_is_refused() {
    for file in ["", "\n\n", "# nothing\n", "Dear Sir,\nthank you.\n", "coords xy1\nturn white"] {
        run("", file).fails_with("setup.txt: This is not a setup file");
        run("--json", file).fails_with("setup.txt: This is not a setup file");
    }
    run("", "knigt 0 0").fails_with("Did you mean \"knight\"?");
}

#[test]
fn more_titles_than_are_held_back_are_all_reported() {
    let titles = "Notes\n".repeat(10_050);
    assert_eq!(run("--json", titles.clone() + "rook a1").exits(0).verdicts().len(), 10_051);
    assert!(run("--json", titles).exits(2).err.contains("not a setup file"));
}

#[test]
fn a_file_that_is_not_text_is_refused() {
    run("", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR rook a1").fails_with("it is not text");
    run("", b"PK\x03\x04\x14\0\x06\0\x08\0\0\0!\0\nrook a1").fails_with("it is not text");
    with_args(&["run", PROGRAM]).exits(2);
}

#[test]
fn a_missing_file_or_a_folder_is_named() {
    arbiter("run no-such-file.txt").fails_with("no-such-file.txt: There is no such file");
    if cfg!(unix) {
        arbiter("run tests").fails_with("tests: This is a folder");
    }
}

#[test]
fn a_file_over_64_mib_is_refused_by_its_size() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("huge.txt");
    let mut file = File::create(&path).unwrap();
    file.write_all(b"rook a1\n").unwrap();
    let mut of_size = |size| {
        file.set_len(size).and_then(|()| file.flush()).unwrap();
        with_args(&["run", path.to_str().unwrap()])
    };
    of_size((64 << 20) + 1).fails_with("larger than the limit of 64 MiB");
    // At the limit the size passes, and it is the zeros that are refused.
    of_size(64 << 20).fails_with("it is not text");
}
