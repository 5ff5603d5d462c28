//! `arbiter me`, `arbiter today` and `arbiter progress --history`.

use serde_json::json;
use tempfile::TempDir;

use crate::support::{Ran, at_home};

const GAME: &str = "[White \"Ann\"]\n[Black \"Bo\"]\n\n1. e4 e5 2. Qh5 Nc6 3. Qxe5+ Nxe5 0-1\n";

fn run(home: &TempDir, line: &str, input: &str) -> Ran {
    let mut command = assert_cmd::Command::from(at_home(home.path()));
    Ran::of(command.args(line.split(' ')).write_stdin(input))
}

#[test]
fn me_sets_one_thing_and_keeps_the_other() {
    let home = tempfile::tempdir().unwrap();
    let me = |line: &str| run(&home, &format!("me --json{line}"), "").exits(0).json().remove(0);
    assert_eq!(me(""), json!({"name": null, "rating": null, "experience": null}));
    me(" --rating 1600");
    assert_eq!(me(" --name Ann"), json!({"name": "Ann", "rating": 1600, "experience": "rated"}));
    assert_eq!(me(" --profile Bo")["rating"], json!(null));
    run(&home, "me --rating 16000", "").fails_with("from 400 to 3200");
    run(&home, "me --name a\x1b[2J", "").fails_with("no control characters");
    run(&home, "puzzles --plain", "solution\n").exits(0);
    let rating = run(&home, "progress --json", "").json()[0]["puzzle_rating"].as_u64().unwrap();
    assert!((1400..1600).contains(&rating), "{rating}");
}

#[test]
fn the_list_fills_the_minutes_and_holds_my_own_mistake() {
    let home = tempfile::tempdir().unwrap();
    run(&home, "import - --player Ann", GAME).exits(0);
    let parts = run(&home, "today --json --minutes 10", "").exits(0).json();
    assert_eq!(Vec::from_iter(parts.iter().map(|it| &it["kind"])), ["mistake", "puzzle"]);
    assert_eq!((&parts[0]["habit"], &parts[1]["habit"]), (&json!("loose-pieces"), &json!(null)));
    assert_eq!(parts.iter().map(|it| it["minutes"].as_u64().unwrap()).sum::<u64>(), 10);
    assert!(run(&home, "today --list", "").out.contains("1 min  1 of your mistakes"));
    run(&home, "today --list --minutes 0", "").fails_with("1..=240");
}

#[test]
fn a_workout_in_plain_mode_asks_nothing_first_and_goes_into_the_history() {
    let home = tempfile::tempdir().unwrap();
    assert_eq!(run(&home, "progress --history --json", "").exits(0).out, "");
    run(&home, "import - --player Ann", GAME).exits(0);
    let said = run(
        &home,
        "today --plain --minutes 2",
        "next\nNxe5\nnext\nBc4\nnext\nsolution\npuzzle\n2\n",
    )
    .exits(0)
    .out;
    let expected = [
        "1 of 2.",
        "What is wrong with that move?",
        "Put right.",
        "2 of 2.",
        "Your mistakes: 1 of 1 right.",
        "Tomorrow:",
        "Practised on",
    ];
    for words in expected {
        assert!(said.contains(words), "no {words:?} in {said}");
    }
    let days = run(&home, "progress --history --json", "").exits(0).json();
    let sum = |key: &str| days.iter().map(|it| it[key].as_u64().unwrap()).sum::<u64>();
    assert_eq!((sum("tried"), sum("first_try"), &days[0]["rating"]), (2, 1, &json!(null)));
    let csv = run(&home, "progress --history --csv", "").out;
    assert!(csv.starts_with("date,minutes,tried,first_try,puzzle_rating,rating\n2"), "{csv}");
}

#[test]
fn another_length_keeps_what_is_done() {
    let home = tempfile::tempdir().unwrap();
    run(&home, "today --plain --minutes 5", "solution\npuzzle\nsolution\n").exits(0);
    let sums = |minutes: u16| {
        let parts = run(&home, &format!("today --json --minutes {minutes}"), "").exits(0).json();
        ["done", "minutes"].map(|key| parts.iter().map(|it| it[key].as_u64().unwrap()).sum::<u64>())
    };
    assert_eq!([5, 12, 3, 1].map(sums), [[2, 5], [2, 12], [2, 3], [2, 2]]);
}
