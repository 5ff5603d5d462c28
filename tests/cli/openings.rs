//! The built-in tree, having a repertoire made, checking one, sparring, and preparing.

use std::{fs, path::Path};

use assert_cmd::Command;

use crate::support::{Ran, at_home};

fn run(home: &Path, args: &[&str], input: &str) -> Ran {
    Ran::of(Command::from_std(at_home(home)).args(args).write_stdin(input))
}

#[test]
fn the_built_in_tree_has_the_usual_keys_and_marks_an_estimate() {
    let home = tempfile::tempdir().unwrap();
    let tree =
        |args: &[&str]| run(home.path(), &[&["tree", "--json"], args].concat(), "").exits(0).json();
    let (club, masters) =
        (tree(&["--rating", "1400", "--moves", "e4"]), tree(&["--masters", "--moves", "e4"]));
    let ratio = |tree: &[serde_json::Value]| {
        assert_eq!((&tree[0]["san"], &tree[1]["san"]), (&"e5".into(), &"c5".into()));
        tree[1]["games"].as_f64().unwrap() / tree[0]["games"].as_f64().unwrap()
    };
    assert!(ratio(&masters) > 1.5 * ratio(&club), "masters are fonder of the Sicilian");
    let count = |key: &str| club[0][key].as_u64().unwrap();
    assert!(count("games") > 10_000 && club[0]["estimate"].is_null());
    assert_eq!(count("white") + count("draws") + count("black"), count("games"));
    let rare = tree(&["--rating", "1400", "--moves", "a4 h5 Ra3 Rh6"]);
    assert!(rare[0]["games"] == 0 && rare[0]["estimate"].as_u64() > Some(5));
    run(home.path(), &["tree", "games.pgn", "--masters"], "").fails_with("cannot be used");
}

#[test]
fn a_suggested_repertoire_begins_as_asked_keeps_its_size_and_replaces_no_file() {
    let home = tempfile::tempdir().unwrap();
    let args = [
        "repertoire",
        "--suggest",
        "--color",
        "black",
        "--moves",
        "e4 c6",
        "-o",
        "caro.pgn",
        "--size",
    ];
    let suggest = |more: &[&str]| run(home.path(), &[&args, more].concat(), "");
    assert!(suggest(&["4"]).exits(0).out.contains("4 moves to learn as Black"));
    let text = fs::read_to_string(home.path().join("caro.pgn")).unwrap();
    assert!(text.contains("\n1. e4 c6 {") && text.matches('{').count() == 4, "{text}");
    assert!(run(home.path(), &["repertoire", "caro.pgn", "--plain"], "").out.contains("4 new"));
    suggest(&["1"]).fails_with("--force");
    assert_eq!(fs::read_to_string(home.path().join("caro.pgn")).unwrap(), text);
    suggest(&["1", "--force"]).exits(0);
}

#[test]
fn a_move_that_loses_is_listed_and_a_line_is_sparred() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("a.pgn"), "1. e4 h5 2. d4 Rh6 3. Qxh5 *").unwrap();
    let found = run(home.path(), &["repertoire", "a.pgn", "--check", "--json"], "").exits(1).json();
    assert_eq!((found.len(), &found[0]["line"]), (1, &"1. e4 h5 2. d4 Rh6 3. Qxh5".into()));
    let said =
        run(home.path(), &["repertoire", "a.pgn", "--spar", "--plain"], "e4\nd4\nresign\nyes\n")
            .exits(0)
            .out;
    assert!(said.contains("2... Rh6") && said.contains("never left your repertoire"), "{said}");
}

#[test]
fn a_repertoire_is_built_in_plain_mode() {
    let home = tempfile::tempdir().unwrap();
    run(home.path(), &["repertoire", "--spar", "--plain"], "").fails_with("--build");
    let said = run(home.path(), &["repertoire", "--plain"], "d4\n1\n").exits(0).out;
    assert!(said.contains("After 1. d4 d5.") && said.contains("by 2 moves"), "{said}");
    assert!(run(home.path(), &["repertoire", "--plain"], "").out.contains("2 new"));
}

#[test]
fn preparation_names_habits_and_claims_nothing_from_two_games() {
    let home = tempfile::tempdir().unwrap();
    let games = [
        (6, "1. e4 e5 2. Nf3 f6 3. Nxe5 fxe5 1-0"),
        (2, "1. c4 e6 1-0"),
        (12, "1. d4 Nf6 2. c4 g6 0-1"),
    ];
    let game = |moves| format!("[White \"Bo\"]\n[Black \"Ann\"]\n\n{moves}\n\n");
    fs::write(
        home.path().join("g.pgn"),
        games.map(|(count, moves)| game(moves).repeat(count)).concat(),
    )
    .unwrap();
    fs::write(home.path().join("r.pgn"), "1. e4 e5 2. Nf3 Nc6 3. Bb5 *").unwrap();
    let args = ["prepare", "g.pgn", "--player", "ann", "--repertoire", "r.pgn", "--json"];
    let found = run(home.path(), &args, "").exits(0).json();
    let lines =
        |kind: &str| {
            let of_kind = found.iter().filter(|it| it["kind"] == kind);
            Vec::from_iter(of_kind.map(|it| {
                format!("{} {} {}", it["line"].as_str().unwrap(), it["games"], it["score"])
            }))
        };
    assert_eq!(lines("plays")[..3], ["1. d4 Nf6 12 100", "1. e4 e5 6 0", "1. c4 e6 2 null"]);
    assert_eq!(lines("scores-badly"), ["1. e4 e5 6 0"]);
    assert!(
        lines("repeats-mistake").contains(&"1. e4 e5 2. Nf3 f6 3. Nxe5 fxe5 6 null".to_owned())
    );
    assert_eq!(lines("meets-repertoire"), ["1. e4 e5 2. Nf3 f6 6 0"]);
    run(home.path(), &["prepare", "g.pgn", "--player", "cy"], "").fails_with("Nobody called");
}
