//! `arbiter import`, and the commands that then need no file.

use std::{fs, io::Write, process::Stdio};

use flate2::{Compression, write::GzEncoder};
use serde_json::json;
use tempfile::TempDir;

use crate::support::{DATA, Ran, at_home};

fn game(white: &str, black: &str, moves: &str) -> String {
    format!("[White \"{white}\"]\n[Black \"{black}\"]\n\n{moves}\n\n")
}

fn run(home: &TempDir, line: &str, input: &str) -> Ran {
    let mut command = assert_cmd::Command::from(at_home(home.path()));
    Ran::of(command.args(line.split(' ')).write_stdin(input))
}

fn with_games() -> TempDir {
    let home = tempfile::tempdir().unwrap();
    let games = [
        game("Ann", "Bo", "1. e4 c5 2. Nf3 1-0"),
        game("Ann", "Cy", "1. e4 e5 2. Bc4 0-1"),
        game("Di", "Ann", "1. e4 e6 2. d4 0-1"),
        game("Bo", "Cy", "1. e4 d5 1-0"),
    ];
    run(&home, "import - --player ann", &games.concat()).exits(0);
    home
}

#[test]
fn files_in_any_packing_and_encoding_are_added_once_and_faults_are_named() {
    let home = tempfile::tempdir().unwrap();
    let (one, other) =
        (game("Réti, Richard", "Bo", "1. Nf3 1-0"), game("Cy", "Richard Reti", "1. d4 0-1"));
    fs::write(home.path().join("a.pgn"), encoding_rs::WINDOWS_1252.encode(&one).0).unwrap();
    let faulty = game("Di", "Reti, Richard", "1. e5 0-1");
    let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
    packed.write_all([one, faulty, other].concat().as_bytes()).unwrap();
    fs::write(home.path().join("b.pgn.gz"), packed.finish().unwrap()).unwrap();
    for (added, known) in [(2, 1), (0, 3)] {
        let ran = run(&home, "import a.pgn b.pgn.gz --player reti --json", "").exits(1);
        let counts = json!({"added": added, "games": 2, "player": "Réti, Richard", "known": known, "faulty": 1});
        assert_eq!(ran.json(), [counts]);
        assert!(ran.err.contains("b.pgn.gz:9: game 2: 1. e5"), "{ran:?}");
    }
    assert_eq!(run(&home, "--profile bo tree --json", "").exits(0).out, "");
}

#[test]
fn nothing_is_added_unless_the_player_and_every_file_are_sure() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("a.pgn"), game("Tal, M", "Bo", "1. e4 1-0")).unwrap();
    let other = game("Tal, B", "Bo", "1. d4 1-0");
    run(&home, "import a.pgn - --player tal", &other).fails_with("\"Tal, B\" and \"Tal, M\"");
    run(&home, "import a.pgn --player cy", "").fails_with("Its players include \"Tal, M\"");
    run(&home, "import a.pgn none.pgn --player bo", "").fails_with("none.pgn");
    assert!(!home.path().join(DATA).join("my-games.pgn").exists());
}

#[test]
fn imports_that_run_at_once_all_arrive() {
    let home = with_games();
    let copies = [0, 20, 40, 60].map(|first| {
        let games = (first..first + 40).map(|it| game("Ann", &format!("Bo{it}"), "1. d4 1-0"));
        fs::write(home.path().join(first.to_string()), String::from_iter(games)).unwrap();
        let mut command = at_home(home.path());
        command.args(["import", &first.to_string(), "--player", "ann", "--json"]);
        command.stdout(Stdio::piped()).spawn().unwrap()
    });
    let added = copies.map(|copy| {
        let said = copy.wait_with_output().unwrap().stdout;
        serde_json::from_slice::<serde_json::Value>(&said).unwrap()["added"].as_u64().unwrap()
    });
    assert_eq!(added.iter().sum::<u64>(), 100);
    assert_eq!(run(&home, "tree --json", "").exits(0).json()[0]["games"], 100);
}

#[test]
fn the_tree_and_a_repertoire_use_my_games_and_know_my_side() {
    let home = with_games();
    let moves = |line| {
        Vec::from_iter(run(&home, line, "").exits(0).json().iter().map(|it| it["san"].clone()))
    };
    assert_eq!(moves("tree --moves e4 --json"), ["c5", "e5", "e6"]);
    assert_eq!(moves("tree --moves e4 --json --filter me:black"), ["e6"]);
    fs::write(home.path().join("white.pgn"), "1. e4 e5 2. Nf3 *").unwrap();
    let gaps = run(&home, "repertoire white.pgn --gaps --json", "").exits(0).json();
    assert_eq!(gaps, [json!({"line": "1. e4 c5", "games": 1, "per_cent": 50})]);
    let left = run(&home, "repertoire white.pgn --left --filter me:lost", "").exits(0);
    assert_eq!(left.lines(), ["1. e4 e5 2. Bc4: 1 game; you left it, and it has Nf3."]);
    run(&home, "repertoire white.pgn --left --player ann", "").fails_with("or neither");
}

#[test]
fn plain_mode_lists_opens_and_adds_them() {
    let home = with_games();
    fs::write(home.path().join("a.pgn"), game("Ann", "Ed", "1. c4 1-0").repeat(2)).unwrap();
    fs::write(home.path().join("white.pgn"), "1. e4 e5 2. Nf3 *").unwrap();
    let lines =
        "list me:black\ngame 1\nhistory\nexplore\nopen a.pgn\nimport\n1\nsaved\n1\nhistory\n";
    let said = run(&home, "--plain", lines).exits(0).out;
    for wanted in [
        "My games: 1 of 3 games.",
        "1: Di as White; Ann as Black; won as Black",
        "My games, me:black: 1 game reached",
        "Added 1 game of Ann to My games.",
        "1: Ann – Ed, won as White.",
    ] {
        assert!(said.contains(wanted), "{wanted}:\n{said}");
    }
    let said = run(&home, "repertoire white.pgn --plain", "gaps\ncancel\nleft\n").out;
    assert!(
        said.contains("1: 1. e4 c5: 1 game") && said.contains("2. Bc4: 1 game; you left"),
        "{said}"
    );
}

#[test]
fn a_game_with_no_move_is_counted_as_left_out() {
    let (home, games) =
        (tempfile::tempdir().unwrap(), game("Ann", "Bo", "1-0") + &game("Ann", "Cy", "1. e4 1-0"));
    let said = run(&home, "import - --player Ann", &games).exits(0).out;
    assert!(said.contains("Added 1 game") && said.contains("1 game with no move"), "{said}");
    assert_eq!(run(&home, "import - --player Ann --json", &games).exits(0).json()[0]["empty"], 1);
}

#[test]
fn a_filtered_report_on_no_games_says_one_thing() {
    for (home, words) in
        [(tempfile::tempdir().unwrap(), "no game yet"), (with_games(), "No game matches")]
    {
        let said = run(&home, "report --filter nobody", "").exits(0).err;
        assert!(said.contains(words) && said.lines().count() == 1, "{said}");
    }
}
