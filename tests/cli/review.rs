//! `arbiter review`.

use assert_cmd::Command;

use crate::support::{PROGRAM, Ran};

const FOOL: &str = "1. f3 e5 2. g4 Qh4# 0-1\n\n";

fn review(flags: &[&str], games: &str) -> Ran {
    Ran::of(Command::new(PROGRAM).args(["review", "-"]).args(flags).write_stdin(games))
}

#[test]
fn either_engine_explains_a_blunder_in_pgn_that_reads_back() {
    for flags in [&[][..], &["--engine", PROGRAM, "--engine-arg", "uci", "--movetime", "20"]] {
        let ran = review(flags, FOOL).exits(0);
        for words in ["g4 $4", "[%eval #-1]", "This allows mate in 1: Qh4#.", "(2. "] {
            assert!(ran.xargs().contains(words), "no {words} in {}", ran.out);
        }
        assert_eq!(ran.err, "");
        Ran::of(Command::new(PROGRAM).args(["pgn", "check", "-"]).write_stdin(ran.out)).exits(0);
    }
}

#[test]
fn a_faulty_game_is_reported_and_the_next_is_reviewed() {
    let ran = review(&["--movetime", "5"], &format!("1. e4 Ke7 *\n\n1. e5 *\n\n{FOOL}")).exits(1);
    assert!(ran.err.contains(":1: game 1:") && ran.err.contains("is left out"), "{ran:?}");
    assert_eq!(ran.out.matches("[Event ").count(), 2);
    assert!(ran.out.contains("$4"), "{ran:?}");
}

#[test]
fn what_cannot_be_done_is_named() {
    review(&["--engine", "./no-such-engine"], FOOL).fails_with("no-such-engine");
    review(&["--movetime", "0"], FOOL).fails_with("--movetime");
    assert!(review(&[], "").exits(0).err.contains("There is no game"));
}

#[test]
fn a_draw_by_repetition_is_the_reason_of_the_move_that_brings_it() {
    let ran =
        review(&["--json"], include_str!("../fixtures/faults/repetition-reason.pgn")).exits(0);
    assert!(ran.out.lines().last().unwrap().contains("\"repetition\""), "{ran:?}");
}
