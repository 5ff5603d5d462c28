//! Plain mode, on pipes.

use std::{fs, path::Path};

use assert_cmd::Command;

use crate::support::{Ran, at_home};

fn plain(home: &Path, args: &[&str], input: impl Into<Vec<u8>>) -> Ran {
    let mut command = Command::from(at_home(home));
    command.arg("--plain").args(args);
    let ran = Ran::of(command.write_stdin(input)).exits(0);
    assert!(ran.err.is_empty(), "{ran:?}");
    assert!(!ran.out.contains(|c: char| c.is_control() && c != '\n'), "{ran:?}");
    ran
}

/// Types each line, and checks that its reply holds the text beside it.
#[track_caller]
fn converse(args: &[&str], exchanges: &[(&str, &str)]) {
    let (mut input, mut said) = (String::new(), 0);
    for (line, reply) in [&[("", "")], exchanges].concat() {
        let home = tempfile::tempdir().unwrap();
        let setup = "bishop 7 3\npawn 5 5\nmove 7 3 3 7\nmove 5 5 5 6";
        fs::write(home.path().join("my class.txt"), setup).unwrap();
        input += &format!("{line}\r\n");
        let out = plain(home.path(), args, input.as_str()).out;
        assert!(out[said..].contains(reply), "{line:?} got {:?}, not {reply:?}", &out[said..]);
        assert!(out.is_ascii(), "{out}");
        said = out.len();
    }
}

#[test]
fn a_game_is_played_in_sentences() {
    converse(
        &[],
        &[
            ("f3", "1. f3: White's pawn goes from f2 to f3.\nBlack to move.\n"),
            ("e7 e5", "Black's pawn goes from e7 to e5."),
            ("Bc4", "Blocked path: The pawn on e2 is in the way.\n"),
            ("undo", "Back to:\n1. f3"),
            ("redo", "1... e5"),
            ("g2g4", "2. g4"),
            (
                "qh4",
                "2... Qh4#: Black's queen goes from d8 to h4.\n0-1: Black wins by checkmate.\n",
            ),
            ("history", "from e7 to e5.\n2. g4: "),
            ("moves", "There are no moves."),
            ("resign", "That needs a game in progress."),
            ("start", "White to move."),
            ("back", "This is the start of the game."),
            ("next", "1. f3"),
        ],
    );
}

#[test]
fn the_board_can_be_asked_about() {
    let fen = "4k3/8/2n5/3pP3/8/8/8/RN2K1NR w Q d6 0 2";
    converse(
        &["--fen", fen],
        &[
            ("board", "b1 and g1; pawn on e5.\nBlack: king on e8; knight on c6; pawn on d5.\n"),
            ("WHITE", "White: king on e1; rooks on a1 and h1; knights on b1 and g1; pawn on e5."),
            ("knights", "White: knights on b1 and g1.\nBlack: knight on c6.\n"),
            ("black queen", "There are no black queens."),
            ("rank 5", "Rank 5: black pawn on d5, white pawn on e5."),
            ("rank 4", "Rank 4 is empty."),
            ("file c", "File c: black knight on c6."),
            ("what e4", "e4: empty."),
            ("moves e5", "Pawn on e5: d6 taking en passant, e6."),
            ("moves", "Knight on g1: f3, h3, e2.\n"),
            ("fen", fen),
        ],
    );
}

#[test]
fn promotion_draw_resignation_and_a_new_game_ask_first() {
    converse(
        &["--fen", "8/P6k/8/8/8/8/7p/K7 w - - 0 1"],
        &[
            ("a8", "1: queen.\n2: rook.\n3: bishop.\n4: knight.\n"),
            ("what a7", "a7: white pawn.\nPromote the pawn."),
            ("Kb2", "There is a question to answer first."),
            ("cancel", "Cancelled."),
            ("a7a8", "Promote the pawn."),
            ("n", "becomes a knight."),
            ("h1", "Promote the pawn."),
            ("q", "becomes a queen. White is in check from the queen on h1."),
            ("resign", "1: White resigns."),
            ("no", "Cancelled."),
            ("draw", "1: Both sides agree to a draw."),
            ("1", "1/2-1/2"),
            ("new", "1: Start a new game"),
            ("yes", "White to move."),
            ("kings", "White: king on e1."),
        ],
    );
}

#[test]
fn a_setup_file_is_stepped_through_with_its_verdicts() {
    converse(
        &[],
        &[
            ("reload", "No file is open."),
            ("open missing.txt", "There is no such file"),
            ("open \"~/my class.txt\"", "Opened: my class.txt\n2 pieces placed."),
            (
                "next",
                "Blocked path: Bishop (7,3) to (3,7). The pawn on (5,5) is in the way.\nStep 1",
            ),
            ("next", "Moved: Pawn (5,5) to (5,6).\nStep 2 of 2."),
            ("history", "Step 1: bishop (7,3) to (3,7), blocked path.\nStep 2: pawn"),
            ("what (5,6)", "(5,6): pawn."),
            ("move 7 3 3 7", "Moved: Bishop (7,3) to (3,7)."),
            ("3 7 -1 3", "(-1,3) is off the board"),
            ("fen", "it has no FEN"),
            ("reload", "2 pieces placed."),
            ("sample 1", "Opened: Six pieces"),
        ],
    );
    converse(&["my class.txt"], &[("board", "No colour: bishop on (7,3); pawn on (5,5).")]);
}

#[test]
fn a_line_that_means_nothing_gets_advice() {
    converse(
        &[],
        &[
            ("hsitory", "Did you mean \"history\"?"),
            ("knigts", "Did you mean \"knights\"?"),
            ("xyzzy", "Type a move like e4"),
            ("rank 9", "from 1 to 8"),
            ("what i9", "i9 is off the board"),
            ("undo 3", "Type \"undo\" by itself."),
            ("sample 0", "Name a sample from 1 to"),
            (&"e4 ".repeat(9000), "too long"),
            ("help", "quit: Quit."),
        ],
    );
}

#[test]
fn quit_ends_it_and_odd_bytes_do_not() {
    let home = tempfile::tempdir().unwrap();
    let ran = plain(home.path(), &[], *b"\xff\x1b[2J\0\nopen \x1b[2J\nsamples\ne4\nquit\ne5\n");
    assert!(
        ran.out.contains("\n1: Six pieces") && ran.out.ends_with("Black to move.\n"),
        "{ran:?}"
    );
}

#[test]
fn the_games_of_a_file_are_listed_searched_and_opened() {
    let home = tempfile::tempdir().unwrap();
    let game = |n| format!("[White \"P{n}x\"]\n[Result \"*\"]\n\n1. e4 e5 *\n\n");
    fs::write(home.path().join("all.pgn"), (1..=9000).map(game).collect::<String>()).unwrap();
    let out = plain(home.path(), &["all.pgn"], "list p8999x\ngame 9001\ngame 8999\n").out;
    for said in [
        "all.pgn: 9000 games.\n1: P1x as White; unfinished; C20",
        "And 8980 more.",
        "1 of 9000 games.\n8999: P8999x as White",
        "Name a number from 1 to 9000.",
        "pawn goes from e7 to e5",
    ] {
        assert!(out.contains(said), "{said:?} is not in {out}");
    }
}

#[test]
fn each_line_waits_for_the_computer_and_for_the_coach() {
    let home = tempfile::tempdir().unwrap();
    let out = plain(home.path(), &["--level", "1"], "a3\nh3\nhint\nhint\nthreats\nthreats\n").out;
    let replies =
        ["1. a3", "1... ", "2. h3", "2... ", "\"hint\" again", "Move the ", "Threats: ", "off now"];
    let mut rest = out.as_str();
    for reply in replies {
        rest = &rest
            [rest.find(reply).unwrap_or_else(|| panic!("{reply:?} is out of place in {out}"))..];
    }
}

#[test]
fn a_game_against_the_computer_starts_from_a_file_with_the_side_to_move() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("game.pgn"), "1. f3 e5 2. g4 *").unwrap();
    let out = plain(home.path(), &["game.pgn", "--level", "3"], "Qh4\n").out;
    assert!(out.contains("You won by checkmate"), "{out}");
}

#[test]
fn a_lesson_is_taken_in_sentences() {
    converse(
        &[],
        &[
            ("lessons", "4: The king.\n"),
            ("4", "White: king on e1.\nVisit the marked squares.\nMarked: f3, g3, e2.\n"),
            ("hint", "Move the king from e1 to e2."),
            ("e1e2\ne2f3\nf3g3", "Well done"),
            ("next", "The king, step 2 of 2."),
            ("d4e5\ne5f6\nf6g7\nnext", "1: Next: The knight."),
            ("2", "4: The king, done.\n"),
        ],
    );
}

#[test]
fn an_ending_is_played_out_in_sentences() {
    converse(
        &[],
        &[
            ("endgames", "2: The rule of the square.\n"),
            ("2", "Type \"next\" to go on."),
            ("next", "You are White. Win the ending."),
            ("Kg1", "Slip: Kg1 turns the win into a draw"),
            ("undo\nhint", "Move the pawn from b4 to b5."),
            ("Kg2\nb5\nb6\nb7\nb8=Q", "Well done"),
        ],
    );
}

#[test]
fn the_drills_are_answered_in_sentences() {
    let home = tempfile::tempdir().unwrap();
    let input = "drill reach\nwhere\nnone\nnext\ndrills\n5\n9\n1\nnext\n";
    let out = plain(home.path(), &[], input).out;
    let replies = [
        "Where can White's",
        "Type the squares",
        "Streak ",
        "Where can White's",
        "5: Drill: is it legal. Pins",
        "May White's",
        "5: No: the king is not safe.",
        "Type the number",
        "Streak ",
        "May White's",
    ];
    let mut rest = out.as_str();
    for reply in replies {
        rest = rest
            .split_once(reply)
            .unwrap_or_else(|| panic!("{reply:?} is out of place in {out}"))
            .1;
    }
}

#[test]
fn a_game_that_cannot_be_saved_is_asked_about_and_then_an_error() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join(".local"), "a file where the folder should be").unwrap();
    let mut command = Command::from(at_home(home.path()));
    command.arg("--plain");
    let ran = Ran::of(command.write_stdin("e4\nquit\nno\ne5\n")).exits(2);
    assert!(ran.out.contains("1: Quit without saving.") && ran.out.contains("1... e5"), "{ran:?}");
    assert!(ran.err.contains("Could not save the game."), "{ran:?}");
}

#[test]
fn a_teachers_lesson_opens_from_its_file() {
    let home = tempfile::tempdir().unwrap();
    let lesson = "format = 1\nlesson = \"Club\"\n[[step]]\ntext = \"Go up.\"\npieces = \"Ra1\"\n\
                  goal = \"visit\"\nsquares = \"a8\"\nsolution = \"a1a8\"\n";
    fs::write(home.path().join("club.toml"), lesson).unwrap();
    let out = plain(home.path(), &["club.toml"], "a1a8\n").out;
    assert!(out.contains("Go up.\n") && out.contains("Well done.\n"), "{out}");
}

#[test]
fn a_rating_is_earned_kept_and_followed() {
    let home = tempfile::tempdir().unwrap();
    let lose = |args: &[&str]| plain(home.path(), args, "a3\nh3\nresign\n1\n").out;
    let first = lose(&["--elo", "1500"]);
    assert!(
        first.contains("0-1: You lost by resignation.\nYour rating is about 1300.\n")
            && first
                .contains("\"continue\": Play Arbiter 1300. \"rematch\": Rematch. \"home\": Home."),
        "{first}"
    );
    let second = lose(&["--elo", "1300"]);
    assert!(second.contains("Your rating is about 1163 (-137)."), "{second}");
    crate::support::arbiter("--plain --elo 2500").fails_with("Expected a rating from 600 to 2400.");
}

#[test]
fn a_line_of_moves_is_played_with_its_result_or_up_to_a_named_refusal() {
    converse(&[], &[("1. e4 e5 2. Nf3 Nc6 0-1", "Black wins")]);
    converse(&[], &[("e4 e5 Bb6 a6", "2. Bb6: "), ("Nf3 Ke6 d4", "Not played: Ke6 d4")]);
}

#[test]
fn a_dead_position_is_ruled_with_its_reason() {
    let wall = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - -";
    converse(&["--fen", wall], &[("status", "Draw by dead position. The pawns are locked")]);
    let ran = crate::support::with_fen("check --json", wall).exits(0);
    assert_eq!(ran.json()[0]["ending"], "dead-position");
}

#[test]
fn games_with_the_same_text_each_keep_their_own_edit() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("g.pgn");
    let (name, read) = (file.to_str().unwrap(), || std::fs::read_to_string(&file).unwrap());
    std::fs::write(&file, "[Event \"Club\"] *\n\n".repeat(3)).unwrap();
    plain(home.path(), &[name], "game 1\ne4\ntag White Ann\ngame 2\ntag White Bob\nsave\n");
    assert!(read().contains("Bob") && !read().contains("e4"), "{}", read());
    plain(home.path(), &[name], "game 1\nsave\n");
    let places = ["Ann", "1. e4", "Bob"].map(|it| read().find(it).unwrap());
    assert!(places.is_sorted() && read().ends_with("[Event \"Club\"] *\n\n"), "{}", read());
}
