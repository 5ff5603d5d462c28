//! The same against a stand-in that was written apart from this code, and against Lichess's own
//! description of its API.

use std::{fs, path::PathBuf, process::Command};

use arbiter::notation::{fen, uci};
use serde_json::Value;

use super::{
    conversation::{Computer, Conversation, eventually},
    login::{page, visit},
    server::Request,
};

fn shared(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../shared").join(name)
}

/// It prints its address, and then each request.
fn fake(flags: &str) -> (Conversation, Computer) {
    let mut command = Command::new("python3");
    command
        .arg(shared("tools/fake-lichess"))
        .args(flags.split_whitespace().map(|it| it.replace(',', " ")));
    let mut site = Conversation::of(command);
    let computer = Computer::new(&site.line_with("http://127.0.0.1:"));
    (site, computer)
}

/// Holds each request so far against the API's paths, names and choices.
fn check_requests(mut site: Conversation, computer: &Computer) {
    computer.run("fetch lichess nobody -o none.pgn").fails_with("no such player");
    site.hears("/nobody");
    let api: Value =
        serde_json::from_slice(&fs::read(shared("data/lichess-api/lichess-openapi.json")).unwrap())
            .unwrap();
    for line in site
        .transcript
        .iter()
        .filter(|it| ["GET /", "POST /", "DELETE /"].iter().any(|start| it.starts_with(start)))
    {
        let words = Vec::from_iter(line.splitn(3, ' '));
        let request = Request::new(words[0], words[1], words[2]);
        if request.path.starts_with("/pub/") {
            continue;
        }
        let fits = |template: &str| {
            let (wanted, parts) = (template.split('/'), request.path.split('/'));
            wanted.clone().count() == parts.clone().count()
                && wanted.zip(parts).all(|(it, part)| it == part || it.starts_with('{'))
        };
        let paths = api["paths"].as_object().unwrap().iter().filter(|it| fits(it.0));
        let (_, path) =
            paths.min_by_key(|it| it.0.matches('{').count()).unwrap_or_else(|| panic!("{line}"));
        let operation = &path[request.method.to_lowercase()];
        assert!(operation.is_object(), "{line}");
        for (name, value) in &request.fields {
            let schema =
                schema_of(name, operation, &api).unwrap_or_else(|| panic!("{name} in {line}"));
            let schema =
                schema["$ref"].as_str().map_or(schema, |it| api.pointer(&it[1..]).unwrap());
            let is_listed = |choices: &Vec<Value>| {
                choices.iter().any(|it| it.to_string().trim_matches('"') == value)
            };
            let is_of_its_type = match schema["type"].as_str() {
                Some("integer") => value.parse::<u64>().is_ok(),
                Some("number") => value.parse::<f64>().is_ok(),
                Some("boolean") => value.parse::<bool>().is_ok(),
                _ => true,
            };
            assert!(
                is_of_its_type && schema["enum"].as_array().is_none_or(is_listed),
                "{name} in {line}"
            );
        }
    }
}

fn schema_of<'a>(name: &str, within: &'a Value, api: &'a Value) -> Option<&'a Value> {
    match within {
        Value::Object(_) if within["name"] == name => within.get("schema"),
        Value::Object(_) if within["properties"][name].is_object() => {
            Some(&within["properties"][name])
        }
        Value::Object(fields) => {
            fields.iter().filter(|it| it.0 != "responses").find_map(|(key, it)| {
                schema_of(
                    name,
                    if key == "$ref" { api.pointer(&it.as_str()?[1..])? } else { it },
                    api,
                )
            })
        }
        Value::Array(items) => items.iter().find_map(|it| schema_of(name, it, api)),
        _ => None,
    }
}

/// Plays White's moves at random, with castling where it can, and then resigns.
fn play_on(person: &mut Conversation, computer: &Computer, moves: usize) {
    let mut rng = fastrand::Rng::with_seed(1);
    let is_over = || computer.games().iter().any(|it| !it.contains("Unterminated"));
    for _ in 0..moves {
        let mut legal = Vec::new();
        eventually("the reply", || {
            let text = person.say("fen").line_with("/");
            legal = fen::parse(&text)
                .ok()
                .filter(|_| text.contains(" w "))
                .map_or(Vec::new(), |it| it.legal_moves().to_vec());
            !legal.is_empty() || is_over()
        });
        let castling = legal.iter().find(|it| it.castling_rook().is_some());
        if let Some(&mv) = castling.or(rng.choice(&legal)) {
            person.say(&uci::write(mv));
        }
    }
    person.say("resign").say("yes");
    eventually("the end", is_over);
    assert!(
        !person.has_said("Not played") && !person.has_said("cannot be used"),
        "{:#?}",
        person.transcript
    );
    assert_eq!(computer.games().len(), 1);
}

#[test]
#[ignore = "needs ../shared/tools/fake-lichess, and Python's chess"]
fn games_are_played_through_each_fault() {
    let both_can_castle = "--ongoing e2e4,e7e5,g1f3,g8f6,f1e2,f8e7";
    for (flags, line) in [
        ("--drop 2", "--clock 10+5 --color white"),
        ("--busy 3", "--ai 2 --clock 5+0 --color white"),
        ("--stall 3", "--challenge Rival --clock 5+3 --color white"),
        (both_can_castle, ""),
    ] {
        let (site, computer) = fake(flags);
        let mut person = computer.start(&format!("lichess --plain {line}"));
        person.hears("You play White").hears("White to move").say("say hello").hears("Good luck");
        play_on(&mut person, &computer, 8);
        assert_eq!(computer.games()[0].matches("O-O").count() >= 2, flags == both_can_castle);
        check_requests(site, &computer);
    }
}

#[test]
#[ignore = "needs ../shared/tools/fake-lichess, and Python's chess"]
fn the_other_paths_work() {
    let (site, mut computer) = fake("--challenge");
    computer.token = None;
    let mut person = computer.start("lichess login");
    let answer = visit(page(&mut person).0.as_str());
    visit(answer.lines().find_map(|it| it.strip_prefix("Location: ")).unwrap());
    person.hears("Logged in as Tester");

    let mut person = computer.start("lichess --plain");
    person
        .choose("Challenge from Rival")
        .choose("Accept")
        .hears("Black to move")
        .say("g6")
        .hears("Black to move");
    person.say("undo").hears("taken back").say("g6").hears("Black to move");
    assert!(!person.has_said("Back to:"), "asking for a takeback takes nothing back");
    person.say("draw").say("yes").hears("Draw by agreement");
    person
        .say("online")
        .choose("The daily puzzle")
        .say("Qxd3")
        .say("online")
        .choose("Watch Lichess TV")
        .hears("Lichess TV");
    person.say("https://lichess.org/abcd1234").hears("Lichess game");
    person.say("online").choose("Opening tree: Lichess's players").hears("Lichess");
    for site in ["lichess", "chesscom"] {
        let added = || {
            computer.run(&format!("fetch {site} Ann -o {site}.pgn --json")).exits(0).json()[0]["added"].clone()
        };
        assert_eq!([added(), added()], [1, 0]);
    }
    computer.run("lichess logout").exits(0);
    check_requests(site, &computer);

    let (mut site, computer) = fake("--limited");
    computer.run("fetch lichess Ann -o a.pgn").fails_with("fewer requests");
    site.hears("/Ann");
}
