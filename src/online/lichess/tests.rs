use std::{fs, path::Path};

use arbiter::{
    engine::{Color, Position},
    game::Game,
    notation::{fen, uci},
};
use serde::de::DeserializeOwned;
use serde_json::json;

use super::{
    address::Address,
    model::{Account, AccountEvent, GameEvent, Playing},
    reading::{Counts, PuzzleAndGame},
    terms::{Against, NotAllowed, Pace, Terms},
    watching::{BroadcastUpdate, Feed, Gatherer, Top},
};
use crate::play::{Cause, Id, StartPosition};

fn id(text: &str) -> Id {
    Id::try_from(text.to_owned()).unwrap()
}

fn account(name: &str) -> Account {
    serde_json::from_value(json!({"id": name, "username": name})).unwrap()
}

#[test]
fn only_the_paces_that_lichess_allows_pass() {
    let check = |against: &Against, clock: &str| {
        let (pace, start) = (Pace::Clock(clock.parse().unwrap()), StartPosition::Standard);
        Terms { against: against.clone(), pace, side: None, start, is_rated: false }.check().err()
    };
    let (seek, ai) = (&Against::Anyone, &Against::Ai(1));
    assert_eq!(
        [check(seek, "8+0"), check(seek, "5+5"), check(ai, "3+0"), check(ai, "1.5+3")],
        [const { None }; 4]
    );
    assert_eq!(check(seek, "5+3"), Some(NotAllowed::FastSeek));
    assert_eq!(check(ai, "2+1"), Some(NotAllowed::Bullet));
    for clock in ["181+0", "10+61", "3.3+0", "5+0.5"] {
        assert_eq!(check(ai, clock), Some(NotAllowed::Clock(60)), "{clock}");
    }
}

#[test]
fn addresses_are_read_as_people_copy_them() {
    let (one, other) = (id("aB3dE6gH"), id("12345678"));
    for (text, expected) in [
        ("https://lichess.org/aB3dE6gH", Address::Game(one.clone())),
        (" lichess.org/aB3dE6gH/black#23\n", Address::Game(one.clone())),
        ("https://lichess.org/aB3dE6gHwxyz", Address::Game(one.clone())),
        ("https://www.lichess.org/study/aB3dE6gH/", Address::Study(one.clone(), None)),
        (
            "https://lichess.org/study/aB3dE6gH/12345678?x=1",
            Address::Study(one.clone(), Some(other)),
        ),
        ("https://lichess.org/broadcast/open/round-2/aB3dE6gH#boards", Address::Round(one, None)),
        ("https://lichess.org/training/fork/Ab12C", Address::Puzzle(Some(id("Ab12C")))),
        ("https://lichess.org/analysis", Address::Other),
        ("https://lichess.org/@/somebody", Address::Other),
        ("https://lichess.org/..%2Fab", Address::Other),
    ] {
        assert_eq!(Address::parse(text, None), Some(expected), "{text}");
    }
    for text in
        ["e4", "https://lichess.org.invalid/aB3dE6gH", "https://lichess.org@other.invalid/aB3dE6gH"]
    {
        assert_eq!(Address::parse(text, None), None, "{text}");
    }
}

#[test]
fn castling_is_read_both_ways_and_a_status_is_not_mistaken() {
    let read = |variant: &str, fen: &str, moves: &str, status: &str| {
        let state = json!({"moves": moves, "wtime": 2147483647, "btime": 2147483647, "status": status, "winner": "white"});
        let full = json!({"type": "gameFull", "id": "abcdefgh", "variant": {"key": variant}, "white": {"id": "me"},
            "black": {"aiLevel": 3}, "initialFen": fen, "state": state});
        let Ok(GameEvent::GameFull(full)) = serde_json::from_value(full) else { panic!() };
        let heading = full.heading(&account("me")).unwrap();
        assert_eq!(heading.opponent(), "Lichess AI level 3");
        full.state.standing(&heading).unwrap()
    };
    let castles = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
    let standing = read("fromPosition", castles, "e1h1 e8c8", "timeout");
    assert_eq!(standing, read("standard", castles, "e1g1 e8a8", "timeout"));
    assert_eq!((standing.end.unwrap().cause, standing.clocks), (Cause::Left, None));
    let shuffled = read("chess960", "1r3kr1/8/8/8/8/8/8/1R3KR1 w KQkq - 0 1", "f1b1", "outoftime");
    assert!(shuffled.moves[0].castling_rook().is_some());
    assert_eq!(shuffled.end.unwrap().cause, Cause::Time);
}

fn example(name: &str) -> String {
    fs::read_to_string(
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/lichess-api").join(name),
    )
    .unwrap()
}

fn examples<T: DeserializeOwned>(name: &str) -> Vec<T> {
    serde_json::Deserializer::from_str(&example(name)).into_iter().map(Result::unwrap).collect()
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_examples_of_the_api_are_understood() {
    assert!(!examples::<Account>("account.json")[0].username.0.is_empty());
    assert_eq!(examples::<Playing>("account-playing.json")[0].now_playing.len(), 1);
    assert_eq!(examples::<Top>("broadcast-top.json").len(), 1);
    let events = examples::<AccountEvent>("event-stream.ndjson");
    assert_eq!(events.iter().filter(|it| !matches!(it, AccountEvent::Unknown)).count(), 7);
    assert!(matches!(&events[4], AccountEvent::GameFinish { game } if game.end().is_some()));

    let events = examples::<GameEvent>("game-stream.ndjson");
    let [
        GameEvent::GameFull(full),
        GameEvent::GameState(state),
        GameEvent::ChatLine { .. },
        GameEvent::OpponentGone { .. },
    ] = &events[..]
    else {
        panic!("{events:?}")
    };
    let heading = full.heading(&account("mary")).unwrap();
    assert_eq!(
        (heading.side, heading.control.unwrap().to_string()),
        (Color::Black, "15+0".to_owned())
    );
    assert_eq!(uci::write_chess960(state.standing(&heading).unwrap().moves[10]), "e1h1");

    let puzzle = examples::<PuzzleAndGame>("puzzle-daily.json").remove(0).csv().unwrap();
    assert!(puzzle.contains(",f5e4 c4d3 e4d3 e1e5,1869,"), "{puzzle}");
    let position =
        fen::parse("rnbqkbnr/pp2pppp/2p5/3P4/3P4/8/PP2PPPP/RNBQKBNR b KQkq - 0 3").unwrap();
    let masters = &examples::<Counts>("explorer-masters.json")[0];
    assert_eq!(masters.tree(&position).unwrap().branches[0].tally.results(), [1927, 5215, 1468]);
    assert!(masters.tree(&Position::start()).is_err());

    let mut game = Game::default();
    assert!(examples::<Feed>("tv-feed.ndjson").into_iter().all(|it| it.change(&mut game).unwrap()));
    assert_eq!((game.main_line().count(), game.tag("WhiteElo")), (1, Some("3180")));
    let (mut gatherer, round) = (Gatherer::default(), example("broadcast-round.pgn"));
    let games = round.split_inclusive('\n').filter_map(|line| gatherer.take(line));
    assert_eq!(
        games
            .filter(|it| matches!(it, BroadcastUpdate::Game(key, _) if key.contains("4Yuk2i2H/")))
            .count(),
        2
    );
}
