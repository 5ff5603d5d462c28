//! `arbiter puzzles`, solved in plain mode.

use std::fs;

use assert_cmd::Command;

use crate::support::{Ran, at_home};

const FEN: &str = "6k1/p4ppp/8/8/8/8/8/2R1R1K1 b - - 0 1";

/// Runs `arbiter puzzles` beside a file named `set`.
fn puzzles(args: &str, content: &str, typed: &str) -> Ran {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("set"), content).unwrap();
    let mut command = Command::from(at_home(home.path()));
    Ran::of(command.arg("puzzles").args(args.split(' ')).write_stdin(typed))
}

#[track_caller]
fn says(ran: Ran, texts: &[&str]) {
    let out = ran.exits(0).out;
    texts.iter().for_each(|text| assert!(out.contains(text), "no {text:?} in {out}"));
}

#[test]
fn the_built_in_set_is_filtered() {
    let ran = puzzles("--plain --theme mate-in-2 --rating -2000", "", "hint\nsolution\nstatus\n");
    says(ran, &["Find the best move for", "Hint: Look for", "Solution: ", "ate in 2"]);
    puzzles("--theme frok", "", "").fails_with("fork, hangingPiece");
    puzzles("--rating 9-1", "", "").fails_with("The lower rating comes first.");
}

#[test]
fn columns_are_found_by_name() {
    let csv = format!(
        "\u{FEFF}Themes,Note,moves,FEN\r\nmateIn1,\"a, \"\"b\"\"\",a7a6 e1e8,\"{FEN}\"\r\n"
    );
    says(puzzles("set --plain", &csv, "Re8\n"), &["Solved", "Mate in 1.", "Your rating is 900."]);
}

#[test]
fn a_faulty_row_is_named_and_skipped() {
    for (row, why) in [
        ("x".to_owned(), "This row has no FEN."),
        (format!("x,{FEN},a7a6,900"), "There is no move for the solver to find."),
        (format!("x,{FEN},a7a6 e1f2,900"), "The move \"e1f2\" cannot be played."),
        (format!("x,{FEN},a7a6 e1e8,hard"), "The rating \"hard\" is not a number"),
        ("x,8/8/8 w - -,a7a6 e1e8,900".to_owned(), ""),
        ("x".repeat(20_000), "This line is too long"),
    ] {
        let (alone, why) = (format!("PuzzleId,FEN,Moves,Rating\n{row}\n"), format!("set:2: {why}"));
        puzzles("set", &alone, "").fails_with(&why);
        let beside = format!("{alone}y,{FEN},a7a6 e1e8,900");
        says(puzzles("set --plain", &beside, "Re8\n"), &[&why, "Solved"]);
    }
    puzzles("set", "knight e4", "").fails_with("This is not a file of puzzles");
    puzzles("none", "", "").fails_with("There is no such file");
}

#[test]
fn an_epd_and_a_pgn_are_puzzles() {
    let fen = "4k3/p7/8/3q4/8/2N5/8/3RK3 w - -";
    let epd = format!("{fen} bm Nxd5 Rxd5; id \"one\";\n{FEN} bm h6;\n");
    says(puzzles("set --plain", &epd, "Rxd5\npuzzle\n"), &["Puzzle one.", "move for Black"]);
    let pgn = format!("[FEN \"{fen} 0 1\"]\n\n1. Nxd5 Kf8 2. Ra1 a6 *\n");
    says(puzzles("set --plain", &pgn, "Nxd5\nRa1\n"), &["Right: 1... Kf8", "Solved"]);
    puzzles("set", "1. e4 e5 *", "").fails_with("set: game 1: This is a whole game");
}

#[test]
fn found_puzzles_can_be_solved() {
    let game = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n";
    let found = puzzles("--from-games set", &game.repeat(2), "").exits(0);
    assert_eq!(found.lines().len(), 2);
    assert!(found.lines()[1].contains(",g8f6 h5f7,") && found.lines()[1].contains("mateIn1"));
    says(puzzles("set --plain", &found.out, "Qxf7\n"), &["3... Nf6", "Solved"]);
}

#[test]
fn a_spreadsheets_separators_line_ends_and_numbers_are_read() {
    let csv = format!("PuzzleId,FEN,Moves,Rating\nx,{FEN},a7a6 e1e8,900\n");
    for (old, new) in [(",", ";"), (",", "\t"), ("\n", "\r"), ("900", "900.0")] {
        let ran = puzzles("set --plain", &csv.replace(old, new), "Re8\n");
        says(ran, &["Solved", "rated 900"]);
    }
}

#[test]
fn the_built_in_puzzles_that_fit_are_exported_and_open_again() {
    let csv = puzzles("--theme fork --rating 800-1000 --export", "", "").exits(0).out;
    let mut rows = csv.lines().map(|it| Vec::from_iter(it.split(',')));
    assert_eq!(rows.next().unwrap()[..4], ["PuzzleId", "FEN", "Moves", "Rating"]);
    assert!(rows.clone().count() > 10);
    assert!(
        rows.all(|it| it[7].contains("fork") && (800..=1000).contains(&it[3].parse().unwrap()))
    );
    says(puzzles("set --plain --streak", &csv, "hint\n"), &["Find the best move", "no hints"]);
    says(puzzles("--plain --timed 2", "", ""), &["Time left: "]);
    puzzles("--theme frok --export", "", "").fails_with("There is no puzzle");
}
