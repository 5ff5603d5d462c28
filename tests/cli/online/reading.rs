//! Watching, addresses, puzzles and the opening tree.

use std::fs;

use serde_json::json;

use super::{
    conversation::Computer,
    stand_in::{Fault, StandIn},
};

fn site_with(answers: &[(&'static str, String)]) -> (StandIn, Computer) {
    let site = StandIn::new();
    answers
        .iter()
        .for_each(|(path, body)| site.state().fault(path, Fault::Answer(200, body.clone())));
    let computer = Computer::new(&site.address);
    (site, computer)
}

#[test]
fn a_game_and_a_study_open_by_their_addresses() {
    let (site, computer) = site_with(&[
        ("/game/export/abcd1234", "[White \"Ann\"]\n\n1. e4 e5 1-0".into()),
        (
            "/api/study/stud1234.pgn",
            "[Event \"One\"]\n\n1. d4 *\n\n[Event \"Two\"]\n\n1. c4 *".into(),
        ),
    ]);
    let mut person = computer.start("https://lichess.org/abcd1234wxyz --plain");
    person.hears("Opened: Lichess game").say("open lichess.org/study/stud1234").hears("Two");
    site.state().fault("/study/", Fault::Answer(404, "<html>".into()));
    person.say("https://lichess.org/study/none1234").hears("no such study");
    person.say("https://lichess.org/forum").hears("not the address of a game");
}

#[test]
fn the_daily_puzzle_is_solved() {
    let puzzle = json!({"game": {"pgn": "f3 e5 g4"}, "puzzle": {"id": "Ab12C", "rating": 600, "solution": ["d8h4"], "themes": ["mateIn1"]}});
    let (_site, computer) = site_with(&[("/api/puzzle/daily", puzzle.to_string())]);
    computer.start("lichess daily --plain").hears("Black").say("Qh4").hears("Solved");
}

#[test]
fn tv_and_a_broadcast_are_followed() {
    let featured =
        json!({"t": "featured", "d": {"fen": "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1", "players": []}});
    let moved = json!({"t": "fen", "d": {"fen": "4k3/8/8/8/4P3/8/8/4K3 b", "lm": "e2e4", "wc": 9, "bc": 8}});
    let game = |board, moves| {
        format!(
            "[White \"W{board}\"]\n[Black \"B{board}\"]\n[GameURL \"x/{board}\"]\n\n{moves}\n\n\n"
        )
    };
    let top = json!({"active": [{"tour": {"id": "tour1234", "name": "Open"}, "round": {"id": "round123", "name": "Round 2"}}]});
    let (_site, computer) = site_with(&[
        ("/api/tv/feed", format!("{featured}\n{{\"t\":\"unheardOf\"}}\n{moved}\n")),
        ("/api/broadcast/top", top.to_string()),
        ("/round123.pgn", game(1, "1. e4 {or *\n} e5 *") + &game(2, "1. d4 *")),
        ("/round123.pgn", game(1, "1. e4 e5 1-0") + &game(2, "1. d4 d5 0-1")),
    ]);
    let mut person = computer.start("lichess tv --plain");
    person.hears("e2 to e4").say("Kd7").hears("only watching");
    person.say("online").choose("Watch a broadcast").choose("Open, Round 2").hears("White wins");
    person.say("boards").choose("W2 – B2").hears("Black wins");
    assert!(computer.games().is_empty());
}

#[test]
fn the_masters_are_a_source_for_the_tree() {
    let branch = json!({"uci": "e2e4", "white": 2, "draws": 1, "black": 1, "averageRating": 2500});
    let (site, computer) = site_with(&[(
        "/masters",
        json!({"white": 2, "draws": 1, "black": 1, "moves": [branch]}).to_string(),
    )]);
    let mut person = computer.start("--plain");
    person.say("online").choose("Opening tree: Lichess's masters");
    person.hears("Lichess: masters: 4 games reached this position. e4: 4 games, White won 50%, 25% drawn, Black won 25%, rated 2500.");
    assert!(site.gets("/masters").headers.contains_key("authorization"));
}

#[test]
fn the_puzzle_database_replaces_a_file_only_when_it_is_whole() {
    let packed = zstd::encode_all(
        &b"a,6k1/5ppp/8/8/8/8/8/R3K3 b - - 0 1,g8h8 a1a8,600,0,0,0,mate,,\n"[..],
        0,
    )
    .unwrap();
    let whole = packed.clone();
    let computer = Computer::new(&super::server::serve(move |request, caller| {
        assert!(!request.headers.contains_key("authorization"));
        caller.answer(200, &whole)
    }));
    let mut person = computer.start("--plain");
    person
        .say("online")
        .choose("All of Lichess's puzzles")
        .choose("Download")
        .say("Ra8")
        .hears("Solved");
    assert_eq!(
        fs::read(computer.path(".local/share/arbiter/lichess_db_puzzle.csv.zst")).unwrap(),
        packed
    );

    let (_site, computer) = site_with(&[("puzzle", "<html>".into())]);
    computer.write("old.zst", "old");
    computer.run("lichess puzzles -o old.zst --force").fails_with("not the puzzles");
    assert_eq!(fs::read_to_string(computer.path("old.zst")).unwrap(), "old");
}

#[test]
fn a_lapsed_login_is_not_in_the_way_of_what_is_public() {
    let computer = Computer::new(&super::server::serve(|request, caller| {
        if request.headers.contains_key("authorization") || request.path.contains("private1") {
            return caller.answer(401, r#"{"error":"No such token"}"#);
        }
        caller.answer(200, "[White \"Ann\"]\n\n1. e4 e5 1-0\n")
    }));
    let mut person = computer.start("https://lichess.org/abcd1234 --plain");
    person.hears("Opened: Lichess game");
    person.say("https://lichess.org/study/stud1234").hears("Opened: Lichess study");
    person.say("https://lichess.org/study/private1").hears("Log in again");
    computer
        .start("https://lichess.org/broadcast/open/round-2/round123 --plain")
        .hears("White wins");
}
