//! `arbiter explain`, `review --json` and `report`.

use std::fs;

use assert_cmd::Command;
use serde_json::json;

use crate::support::{PROGRAM, Ran, arbiter, at_home, with_fen};

#[test]
fn a_missed_fork_has_every_promised_key() {
    let ran = with_fen("explain h3 --json", "r3k3/7p/8/3N4/8/8/7P/4K3 w - - 0 1").exits(0);
    let judged = &ran.json()[0];
    let promised = json!({"san": "h3", "grade": "blunder", "best": "Nc7+", "reason": "fork", "missed": true, "squares": ["c7", "a8", "e8"]});
    for (key, value) in promised.as_object().unwrap() {
        assert_eq!(&judged[key], value, "{key}");
    }
    assert_eq!((&judged["line"][0], &judged["themes"][0]), (&json!("Nc7+"), &json!("fork")));
    assert!(judged["lost"].as_f64() >= Some(20.0));
    assert!(judged["message"].as_str().unwrap().starts_with("This misses Nc7+, which forks"));
}

#[test]
fn the_last_move_is_judged_and_an_illegal_one_is_refused_as_by_check() {
    assert!(arbiter("explain e4 e5 Qh5 Nc6 Bc4 Nf6").exits(0).out.contains("mate in 1: Qxf7#"));
    let [explained, checked] =
        ["explain", "check"].map(|it| arbiter(&format!("{it} e4 e5 Ke3")).exits(1));
    assert!(
        checked.lines().contains(explained.lines().last().unwrap())
            && explained.out.contains("Illegal move")
    );
}

#[test]
fn a_review_in_json_has_a_row_for_each_move() {
    let games = "1. f3 e5 2. g4 Qh4# 0-1\n\n1. e4 *";
    let rows = Ran::of(Command::new(PROGRAM).args(["review", "--json", "-"]).write_stdin(games))
        .exits(0)
        .json();
    let places = Vec::from_iter(rows.iter().map(|it| format!("{}.{}", it["game"], it["ply"])));
    assert_eq!(places, ["1.1", "1.2", "1.3", "1.4", "2.1"]);
    assert_eq!((&rows[2]["line"], &rows[2]["missed"]), (&json!(["Qh4#"]), &json!(false)));
}

#[test]
fn a_report_counts_one_players_moves_and_analyses_no_game_twice() {
    let home = tempfile::tempdir().unwrap();
    let game = |white, black| {
        format!("[White \"{white}\"]\n[Black \"{black}\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n")
    };
    fs::write(home.path().join("games.pgn"), game("Ann", "Bo") + &game("Cy", "Bo")).unwrap();
    let report = |player| {
        let mut command = Command::from(at_home(home.path()));
        Ran::of(command.args(["report", "games.pgn", "--json", "--player", player]))
    };
    for analysed in [1, 0] {
        let found = report("ann").exits(0).json().remove(0);
        let figures = ["games", "analysed", "moves", "losses", "blunders"]
            .map(|it| found[it].as_u64().unwrap());
        assert_eq!(figures, [1, analysed, 2, 1, 1]);
    }
    report("Di").fails_with("Its players include");
    // What was reviewed for White says nothing of Black's moves.
    assert_eq!(report("bo").exits(0).json()[0]["analysed"], 2);
}

#[test]
fn a_report_takes_the_newest_games_that_match_from_a_file_or_my_games() {
    let home = tempfile::tempdir().unwrap();
    let games = (1..=12).map(|day| {
        let moves = if day == 3 { "1. f3 e5 2. g4 Qh4#" } else { "1. e4 e5 2. Ba6 Nxa6" };
        let tags = format!("[Date \"2026.01.{:02}\"]\n[WhiteElo \"1500\"]", 13 - day);
        format!("[White \"Ann\"]\n[Black \"Player{day}\"]\n{tags}\n\n{moves} 0-1\n\n")
    });
    fs::write(home.path().join("games.pgn"), String::from_iter(games)).unwrap();
    let run = |line: &str| Ran::of(Command::from(at_home(home.path())).args(line.split(' ')));
    assert_eq!(run("report --json").exits(0).json()[0]["games"], 0);
    run("report games.pgn").fails_with("--player");
    run("import games.pgn --player ann").exits(0);
    for command in ["report --json", "report games.pgn --player ann --json"] {
        let report = |more: &str| run(&format!("{command}{more}")).exits(0).json().remove(0);
        let counts = |report: &serde_json::Value| {
            [&report["games"], &report["left_out"], &report["habits"][1]["count"]]
                .map(|it| it.as_u64().unwrap())
        };
        let all = report("");
        assert_eq!(counts(&all), [12, 0, 1]);
        assert_eq!([&all["costliest"], &all["weakness"]], ["loose-pieces"; 2]);
        assert_eq!(all["trend"][0]["change"], "unclear");
        assert_eq!(counts(&report(" --last 2")), [2, 10, 0]);
        assert_eq!(counts(&report(" --last 3")), [3, 9, 1]);
        let one = report(" --filter black:player3");
        assert!(counts(&one) == [1, 0, 1] && one["costliest"].is_null(), "{one}");
    }
    assert!(run("report --last 2").exits(0).out.contains("The newest 2 of 12 games."));
}

#[test]
fn a_bad_move_has_a_habit_and_a_good_one_has_none() {
    let home = tempfile::tempdir().unwrap();
    let habit = |last| {
        let args = ["explain", "--json", "e4", "e5", last];
        Ran::of(Command::from(at_home(home.path())).args(args)).exits(0).json()[0]["habit"].clone()
    };
    assert_eq!((habit("Ba6"), habit("Nf3")), ("loose-pieces".into(), serde_json::Value::Null));
}

#[test]
fn findable_needs_a_rating_and_is_the_same_in_a_review() {
    let moves = "e4 e5 Qh5 Nc6 Bc4 Nf6";
    let explained =
        |flags: &str| arbiter(&format!("explain --json{flags} {moves}")).exits(0).json();
    assert!(explained("")[0]["findable"].is_null());
    let rated = explained(" --rating 900").remove(0);
    assert!((0.0..1.0).contains(&rated["findable"].as_f64().unwrap()), "{rated}");
    let game = format!("[BlackElo \"900\"]\n\n{moves} *");
    let rows = Ran::of(Command::new(PROGRAM).args(["review", "--json", "-"]).write_stdin(game))
        .exits(0)
        .json();
    assert!(rows[4]["findable"].is_null());
    for key in ["findable", "grade", "lost", "best"] {
        assert_eq!(rows[5][key], rated[key], "{key}");
    }
    arbiter("explain --rating 9 e4").fails_with("from 400 to 3200");
}
