//! Bringing games home.

use std::{
    fs,
    sync::{Arc, Mutex},
};

use encoding_rs::{Encoding, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
use serde_json::{Value, json};

use super::{
    conversation::Computer,
    server::{Request, serve},
};
use crate::support::DATA;

const FIRST: u64 = 1_700_000_000_000;

fn pgn(number: u64) -> String {
    format!(
        "[Site \"https://lichess.org/game{number:04}\"]\n[White \"Ann\"]\n[Black \"Bo{number}\"]\n[Result \"1-0\"]\n\n1. e4 e5 2. Qh5 Ke7 3. Qxe5# 1-0\n"
    )
}

/// Each two begin in the same millisecond.
fn game(number: u64) -> Value {
    json!({"createdAt": FIRST + number / 2, "variant": "standard", "status": "mate", "pgn": pgn(number)})
}

#[derive(Default)]
struct Archive {
    games: Vec<Value>,
    /// The stream is cut after so many games, once.
    cut_after: Option<usize>,
    /// Chess.com lists these months, and has no archive for them.
    lost_months: Vec<&'static str>,
    requests: Vec<Request>,
}

/// Serves them as Lichess, and as Chess.com with two in each month.
fn site(count: u64) -> (Arc<Mutex<Archive>>, Computer) {
    let archive = Arc::new(Mutex::new(Archive {
        games: (0..count).map(game).collect(),
        ..Archive::default()
    }));
    let shared = archive.clone();
    let address = serve(move |request, caller| {
        let mut archive = shared.lock().unwrap();
        archive.requests.push(request.clone());
        let months = Vec::from_iter(archive.games.chunks(2).map(<[Value]>::to_vec));
        match Vec::from_iter(request.path.split('/').skip(2))[..] {
            ["games", "user", "Ann"] => {
                let since = request.fields.get("since").map_or(0, |it| it.parse().unwrap());
                let (mut stream, cut) = (caller.begin_stream(), archive.cut_after.take());
                let is_late = |it: &&Value| it["createdAt"].as_u64() >= Some(since);
                let mut games = Vec::from_iter(archive.games.iter().filter(is_late));
                if request.fields["sort"] == "dateDesc" {
                    games.reverse();
                }
                games.truncate(
                    request.fields.get("max").map_or(usize::MAX, |it| it.parse().unwrap()),
                );
                games.into_iter().take(cut.unwrap_or(usize::MAX)).for_each(|it| stream.line(it));
                if cut.is_none() {
                    stream.end_stream();
                }
            }
            ["player", "ann", "games", "archives"] => {
                let archives = (1..=months.len())
                    .map(|it| format!("https://elsewhere.invalid/games/2024/{it:02}"));
                caller.answer(200, json!({"archives": Vec::from_iter(archives)}).to_string());
            }
            ["player", "ann", "games", "2024", month] if !archive.lost_months.contains(&month) => {
                let archived = |it: &Value| json!({"pgn": it["pgn"], "rules": "chess", "uuid": it["pgn"].as_str().unwrap()[27..35]});
                let games = months[month.parse::<usize>().unwrap() - 1].iter().map(archived);
                caller.answer(200, json!({"games": Vec::from_iter(games)}).to_string());
            }
            _ => caller.answer(404, "<html>"),
        }
    });
    (archive, Computer::new(&address))
}

/// The numbers of the games in the file, which must be sound.
fn numbers(computer: &Computer) -> Vec<u64> {
    computer.run("pgn check a.pgn").exits(0);
    let text = fs::read_to_string(computer.path("a.pgn")).unwrap();
    text.split("[Black \"Bo")
        .skip(1)
        .map(|it| it.split('"').next().unwrap().parse().unwrap())
        .collect()
}

const LICHESS: &str = "fetch lichess Ann -o a.pgn";

#[test]
fn a_cut_fetch_resumes_with_no_duplicate_or_gap() {
    let (archive, computer) = site(8);
    archive.lock().unwrap().cut_after = Some(3);
    computer.run(LICHESS).fails_with("Added 3 games");
    assert_eq!(computer.run(LICHESS).exits(0).out, "Added 5 games to a.pgn.\n");
    assert_eq!(archive.lock().unwrap().requests[1].fields["since"], (FIRST + 1).to_string());
    assert_eq!(
        computer.run(&format!("{LICHESS} --json")).json(),
        [json!({"added": 0, "games": 8, "variants": 0, "faulty": 0})]
    );
    assert_eq!(numbers(&computer), Vec::from_iter(0..8));
}

#[test]
fn a_file_that_was_torn_or_changed_is_made_whole() {
    let (_, computer) = site(4);
    computer.run(LICHESS).exits(0);
    let whole = fs::read_to_string(computer.path("a.pgn")).unwrap();
    for lost in [9, 40, 75, 110] {
        computer.write("a.pgn", &whole[..whole.len() - lost]);
        computer.run(LICHESS).exits(0);
        assert_eq!(fs::read_to_string(computer.path("a.pgn")).unwrap(), whole, "{lost}");
    }
    let own = format!("\u{FEFF}{}", pgn(3).replace('\n', "\r\n"));
    computer.write("a.pgn", &own);
    computer.run(LICHESS).exits(0);
    assert_eq!(numbers(&computer), [3, 0, 1, 2]);
    assert!(fs::read_to_string(computer.path("a.pgn")).unwrap().starts_with(&own));
}

#[test]
fn a_game_that_ends_late_is_not_missed_and_others_are_counted() {
    let (archive, computer) = site(8);
    {
        let games = &mut archive.lock().unwrap().games;
        (games[0]["status"], games[4]["variant"]) = (json!("started"), json!("atomic"));
        games[5]["pgn"] = json!(pgn(5).replace("Ke7", "Ke6"));
    }
    let ran = computer.run(LICHESS).exits(1);
    assert!(
        ran.out.contains("1 game of other variants") && ran.out.contains("game0005"),
        "{ran:?}"
    );
    archive.lock().unwrap().games[0] = game(0);
    computer.run(LICHESS);
    assert_eq!(numbers(&computer), [1, 2, 3, 6, 7, 0]);
}

#[test]
fn chesscom_is_asked_only_for_recent_months_and_gets_no_token() {
    let (archive, computer) = site(7);
    computer.run("fetch chesscom Ann -o a.pgn").exits(0);
    archive.lock().unwrap().games.extend([game(7), game(8)]);
    computer.run("fetch chesscom ANN -o a.pgn").exits(0);
    assert_eq!(numbers(&computer), Vec::from_iter(0..9));
    let requests = &archive.lock().unwrap().requests;
    assert_eq!(
        requests.iter().filter(|it| it.path.ends_with("/01") || it.path.ends_with("/02")).count(),
        2
    );
    assert!(requests.iter().all(|it| !it.headers.contains_key("authorization")));
}

#[test]
fn a_month_that_chesscom_lacks_is_named_passed_over_and_asked_for_again() {
    let (archive, computer) = site(12);
    archive.lock().unwrap().lost_months = vec!["02"];
    let ran = computer.run("fetch chesscom Ann -o a.pgn").exits(1);
    assert!(ran.out.contains("Added 10 games") && ran.out.contains("2024/02"), "{ran:?}");
    let ran = computer.run("fetch chesscom Ann -o a.pgn --json").exits(1);
    assert_eq!(ran.json()[0]["missed_months"], json!(["2024/02"]));
    archive.lock().unwrap().lost_months.clear();
    (0..2).for_each(|_| _ = computer.run("fetch chesscom Ann -o a.pgn").exits(0));
    assert_eq!(numbers(&computer), [0, 1, 4, 5, 6, 7, 8, 9, 10, 11, 2, 3]);
    let requests = &archive.lock().unwrap().requests;
    let count = |month| requests.iter().filter(|it| it.path.ends_with(month)).count();
    assert_eq!([count("/02"), count("/03")], [3, 1]);
}

#[test]
fn a_line_that_is_too_long_is_named_passed_over_and_asked_for_again() {
    let (archive, computer) = site(6);
    archive.lock().unwrap().games[2] =
        json!({"id": "game0002", "createdAt": FIRST + 1, "pgn": "x".repeat(3 << 20)});
    let ran = computer.run(LICHESS).exits(1);
    assert!(
        ran.out.contains("Left out 1 game") && ran.out.contains("lichess.org/game0002"),
        "{ran:?}"
    );
    assert_eq!(numbers(&computer), [0, 1, 3, 4, 5]);
    archive.lock().unwrap().games[2] = game(2);
    computer.run(LICHESS).exits(0);
    assert_eq!(numbers(&computer), [0, 1, 3, 4, 5, 2]);
}

/// Fetches games by the new players into a file with one by the old, which must all read right after
/// it, and again after the last game is torn. Gives the file.
fn fetch_into(encoding: &'static Encoding, old: &str, new: &[&str]) -> Vec<u8> {
    let (archive, computer) = site(new.len() as u64);
    for (number, name) in (0..).zip(new) {
        archive.lock().unwrap().games[number as usize]["pgn"] =
            json!(pgn(number).replace("Ann", name));
    }
    let before = encoding.encode(&format!("[White \"{old}\"]\n\n1. d4 1-0\n")).0.into_owned();
    fs::write(computer.path("a.pgn"), &before).unwrap();
    computer.run(LICHESS).exits(0);
    let after = fs::read(computer.path("a.pgn")).unwrap();
    assert!(after.starts_with(&before));
    let assert_names = || {
        let read = computer.run("pgn export a.pgn").exits(0).out;
        let names = read.lines().filter_map(|it| it.strip_prefix("[White \"")?.strip_suffix("\"]"));
        assert_eq!(Vec::from_iter(names), [&[old], new].concat());
    };
    assert_names();
    fs::write(computer.path("a.pgn"), &after[..after.len() - 9]).unwrap();
    computer.run(LICHESS).exits(0);
    assert_names();
    after
}

#[test]
fn old_and_new_names_read_right_in_a_file_that_is_not_utf8() {
    let new = ["Непомнящий, Ян", "Grünfeld, Ernő", "丁立人", "Рё ¥"];
    let file = fetch_into(WINDOWS_1251, "Ботвинник, Михаил Моисеевич", &new);
    assert!(WINDOWS_1251.decode(&file).0.contains(new[0]));
    fetch_into(WINDOWS_1252, "Sämisch, Friedrich", &new);
    fetch_into(SHIFT_JIS, "羽生善治のチェスの対局", &new);
    // So many of these would outweigh the one old name, and have the file taken for another encoding.
    fetch_into(WINDOWS_1250, "Dvořák, Jiří", &["Gießen für Müller, Jürgen Schäfer"; 20]);
    fetch_into(WINDOWS_1252, "Muñoz", &["Þórður Þórðarson", "Ïðèâåò ìèð ýòî òåêñò", "Ïðèâåò ìèð"]);
}

#[test]
fn what_cannot_be_fetched_says_why_and_harms_no_file() {
    let (_, computer) = site(1);
    computer.run("fetch lichess nobody -o a.pgn").fails_with("Lichess has no such player.");
    computer.run("fetch chesscom ../x -o a.pgn").fails_with("2 to 50 letters");
    computer.run("fetch lichess Ann -o none/a.pgn").fails_with("no such file or folder");
    computer.write("notes.txt", "Milk and eggs");
    computer.run("fetch lichess Ann -o notes.txt").fails_with("plain PGN file");
    assert!(!computer.path("a.pgn").exists());
}

/// `added` and `games`.
fn counts(computer: &Computer, line: &str) -> [u64; 2] {
    let said = computer.run(&format!("{line} --json")).exits(0).json();
    ["added", "games"].map(|it| said[0][it].as_u64().unwrap())
}

#[test]
fn with_no_file_games_go_to_my_games_and_the_name_is_remembered() {
    let (archive, computer) = site(6);
    computer.run("fetch lichess").fails_with("No name at Lichess is remembered");
    computer.run("fetch lichess nobody").fails_with("no such player");
    computer.run(LICHESS).exits(0);
    computer.run("fetch lichess").fails_with("No name at Lichess is remembered");
    archive.lock().unwrap().cut_after = Some(3);
    computer.run("fetch lichess Ann").fails_with("Added 3 games to My games");
    assert_eq!(counts(&computer, "fetch lichess"), [3, 6]);
    assert_eq!(
        archive.lock().unwrap().requests.last().unwrap().fields["since"],
        (FIRST + 1).to_string()
    );
    assert_eq!(counts(&computer, "import a.pgn --player ann"), [0, 6]);
    fs::remove_file(computer.path(DATA).join("my-games.pgn")).unwrap();
    assert_eq!(counts(&computer, "fetch lichess"), [6, 6]);
}

#[test]
fn the_latest_games_come_alone_and_the_rest_when_they_are_asked_for() {
    for name in ["lichess", "chesscom"] {
        let (_, computer) = site(9);
        assert_eq!(counts(&computer, &format!("fetch {name} Ann --last 2 -o a.pgn")), [2, 2]);
        assert_eq!(numbers(&computer), [8, 7]);
        assert_eq!(counts(&computer, &format!("fetch {name} Ann -o a.pgn")), [7, 9]);
        assert_eq!(counts(&computer, &format!("fetch {name} Ann --last 3")), [3, 3]);
        assert_eq!(counts(&computer, &format!("fetch {name} --last 4")), [1, 4]);
        assert_eq!(counts(&computer, &format!("fetch {name}")), [5, 9]);
    }
}

#[test]
fn a_first_day_keeps_older_games_out() {
    let (archive, computer) = site(6);
    for (number, game) in (0..).zip(&mut archive.lock().unwrap().games) {
        let day = format!("2024.{:02}.{:02}", number / 2 + 1, number % 2 * 19 + 1);
        game["pgn"] = json!(pgn(number).replace("[White", &format!("[Date \"{day}\"]\n[White")));
        game["createdAt"] = json!(1_704_067_200_000 + number * 20 * 86_400_000);
    }
    assert_eq!(counts(&computer, "fetch chesscom Ann --since 2024-02-10 -o a.pgn"), [3, 3]);
    assert!(archive.lock().unwrap().requests.iter().all(|it| !it.path.ends_with("/01")));
    assert_eq!(counts(&computer, "fetch lichess Ann --since 2024-03"), [2, 2]);
    assert_eq!(archive.lock().unwrap().requests.last().unwrap().fields["since"], "1709251200000");
    computer.run("fetch lichess --since 01/02/2024").fails_with("like 2024-01-31");
}

#[test]
fn one_word_brings_what_is_new_from_every_account() {
    let (archive, computer) = site(6);
    computer.run("fetch lichess Ann --last 1").exits(0);
    archive.lock().unwrap().games.extend([game(6), game(7)]);
    let mut person = computer.start("--plain");
    // Game 4 began with game 5.
    person.say("fetch").hears("Added 3 games to My games.");
    person
        .say("accounts")
        .hears("Lichess: Ann.")
        .say("chess.com Ann")
        .say("yes")
        .hears("Added 4 games");
    person.say("fetch").hears("from Lichess").hears("from Chess.com").hears("no new games");
    person.say("accounts").say("lichess").say("chess.com").say("yes").hears("No account");
    person
        .say("fetch")
        .hears("Lichess: empty.")
        .say("lichess nobody")
        .say("yes")
        .hears("no such player");
    person.say("list").hears("My games: 8 games.");
}

#[test]
fn the_debug_log_has_requests_saves_and_failures_and_no_token() {
    let (archive, computer) = site(2);
    let (log, token) = (computer.path("debug.log"), computer.token.unwrap());
    for (line, code) in [(LICHESS.to_owned(), 0), (format!("pgn check {token}"), 2)] {
        let ran = computer.command(line.split(' ')).env("ARBITER_LOG", &log).output().unwrap();
        assert_eq!(ran.status.code(), Some(code), "{ran:?}");
    }
    assert!(archive.lock().unwrap().requests[0].headers["authorization"].contains(token));
    let log = fs::read_to_string(log).unwrap();
    for wanted in ["GET /api/games/user/Ann: 200", "write a.pgn: Ok", "no such file"] {
        assert!(log.contains(wanted), "{log}");
    }
    assert!(!log.contains(token) && !log.contains("ureq"), "{log}");
}

#[test]
fn a_deleted_game_stays_away_until_it_is_imported() {
    let (_, computer) = site(3);
    computer.run(LICHESS).exits(0);
    assert_eq!(counts(&computer, "fetch lichess Ann"), [3, 3]);
    let [mine, deleted] = ["my-games.pgn", "deleted.pgn"].map(|it| computer.path(DATA).join(it));
    fs::rename(mine, deleted).unwrap();
    assert_eq!(counts(&computer, "fetch lichess Ann"), [0, 0]);
    assert_eq!(counts(&computer, "import a.pgn --player ann"), [3, 3]);
}
