//! Which games are mine, in what order, and that none counts twice.

use std::{fs, path::Path};

use arbiter::engine::Color;
use tempfile::TempDir;

use super::{
    Import, MyGames,
    adding::{Adding, NewGame},
    imported,
};
use crate::{
    coach::report::GameResult,
    collections::collection::Query,
    online::fetch::Provider,
    profile::{accounts, folders::Folders},
};

const MATE: &str = "1. f3 e5 2. g4 Qh4# 0-1";

struct Home(TempDir, Folders);

/// `tags` is like `White=Ann,Round=2`.
fn game(tags: &str, moves: &str) -> String {
    let tag = |it: &str| format!("[{}\"]\n", it.replacen('=', " \"", 1));
    format!("{}\n{moves}\n\n", String::from_iter(tags.split(',').map(tag)))
}

impl Home {
    fn new() -> Home {
        let home = tempfile::tempdir().unwrap();
        let folders = Folders::all_in(home.path());
        fs::create_dir(home.path().join("games")).unwrap();
        Home(home, folders)
    }

    fn save(&self, name: &str, tags: &str, moves: &str) {
        let text = game(&format!("ArbiterFormat=1,{tags}"), moves);
        fs::write(self.0.path().join(format!("games/{name}.pgn")), text).unwrap();
    }

    /// Gives how many were added.
    fn import(&self, text: &str) -> usize {
        let mut import = Import::of("ann");
        import.read("text", text.as_bytes(), 1).unwrap();
        import.finish(Some(&self.1), "ann").unwrap().added
    }

    fn games(&self) -> MyGames {
        MyGames::load(Some(&self.1), "ann")
    }

    fn events(&self, words: &str) -> String {
        let found = self.games().matching(&Query::parse(words).unwrap()).unwrap();
        let event = |it: super::MyGame| it.load().unwrap().tag("Event").unwrap().to_owned();
        Vec::from_iter(found.into_iter().map(event)).join(" ")
    }
}

#[test]
fn scratch_boards_are_listed_and_are_not_my_games() {
    let home = Home::new();
    let going_on = "Site=https://lichess.org/abcd1234,Termination=Unterminated";
    for (at, (tags, moves)) in [
        ("Event=computer,ArbiterWhite=level 1", MATE),
        ("Event=named,White=ANN,Black=Bo", MATE),
        ("Event=others,White=Cy,Black=Bo", MATE),
        ("Event=nameless", MATE),
        ("Event=opened,White=Ann,ArbiterTitle=club.pgn", MATE),
        ("Event=computers,ArbiterWhite=level 1,ArbiterBlack=level 2", MATE),
        ("Event=empty,ArbiterBlack=level 1", "*"),
        (&format!("Event=unfair,White=Ann,{going_on}"), "1. e4 *"),
    ]
    .into_iter()
    .enumerate()
    {
        home.save(&format!("2024-01-01-12000{at}-a"), tags, moves);
    }
    assert_eq!((home.games().index().len(), home.events("")), (8, "named computer".into()));
    let sides = Vec::from_iter(home.games().iter().map(|it| (it.side, it.result)));
    assert_eq!(
        sides,
        [(Color::White, Some(GameResult::Lost)), (Color::Black, Some(GameResult::Won))]
    );
    assert_eq!(MyGames::load(Some(&home.1), "").count(), 1);
}

#[test]
fn the_newest_come_first_wherever_they_were_played_and_a_filter_knows_my_side() {
    let home = Home::new();
    home.save("2024-03-01-120000-a", "Event=here,Date=2024.03.01,ArbiterBlack=level 1", MATE);
    home.import(
        &[
            game("Event=undated,White=Ann", MATE),
            game("Event=evening,Black=Ann,Date=2024.05.01,UTCTime=20:00:00", MATE),
            game("Event=old,White=Ann,Date=2023.??.??", "1. e4 d5 2. exd5 1-0"),
            game("Event=morning,White=Ann,UTCDate=2024.05.01,UTCTime=08:00:00", MATE),
        ]
        .concat(),
    );
    assert_eq!(home.events(""), "evening morning here old undated");
    assert_eq!(home.events("me:white me:lost sort:event"), "morning here undated");
    assert_eq!(home.events("me:won"), "evening old");
    assert_eq!(home.events("KQRRBBNNPPPPPPPP-KQRRBBNNPPPPPPP"), "old");
}

#[test]
fn a_game_is_known_again_in_another_form_and_its_twin_is_not() {
    let club = "Event=Club,White=Ann,Black=Bo,Date=2024.01.01,Round=1";
    let lichess = "White=Ann,Black=Bo,Site=https://lichess.org/abcd1234";
    let chesscom = "White=Ann,Black=Bo,Link=https://www.chess.com/game/live/77";
    for (first, second, is_same) in [
        (club, "White=ann,Black=BO,Date=2024.01.01,Round=?,Annotator=Cy", true),
        (club, &*club.replace("Round=1", "Round=2"), false),
        (club, &club.replace("01.01", "01.02"), false),
        (club, &club.replace("Bo", "Cy"), false),
        (lichess, "White=Ann,Black=lichess AI,Site=https://lichess.org/abcd1234/black", true),
        (lichess, &lichess.replace("abcd", "efgh"), false),
        (chesscom, &format!("{chesscom},UUID=a1-b2,Event=Live"), true),
        (chesscom, &chesscom.replace("live", "daily"), false),
    ] {
        let home = Home::new();
        assert_eq!(home.import(&game(first, MATE)), 1);
        let annotated = "1.f3?! {Weak} e5 (1...d5) 2.g4 Qh4 0-1";
        assert_eq!(home.import(&game(second, annotated)), usize::from(!is_same), "{second}");
        assert_eq!(home.games().count(), 2 - usize::from(is_same), "{second}");
    }
}

#[test]
fn a_lichess_game_counts_once_whether_or_not_it_was_finished_here() {
    let (home, tags) = (Home::new(), "White=Ann,Site=https://lichess.org/abcd1234");
    home.save("2024-01-01-120000-a", &format!("Event=here,{tags}"), "1. f3 *");
    let key = home.games().iter().next().unwrap().key;
    assert_eq!(home.import(&game(&format!("Event=site,{tags}"), MATE)), 1);
    assert_eq!((home.events(""), home.games().find(key).is_some()), ("site".into(), true));
    home.save("2024-01-01-120000-a", &format!("Event=here,{tags}"), MATE);
    assert_eq!((home.events(""), home.games().index().len()), ("here".into(), 1));
    fs::remove_file(imported::path(&home.1)).unwrap();
    assert_eq!(home.import(&game(tags, MATE)), 0);
}

#[test]
fn two_copies_that_add_at_once_lose_nothing_and_add_nothing_twice() {
    let home = Home::new();
    let mut copies = [[1, 2], [2, 3]].map(|rounds| {
        let mut adding = Adding::open(&home.1, "").unwrap();
        for round in rounds {
            let text = game(&format!("Event={round},White=Ann"), MATE);
            let mut skimmer = arbiter::notation::pgn::Skimmer::new(text.as_bytes());
            skimmer.next_with_moves().unwrap();
            assert!(adding.offer(NewGame::new(skimmer.current(), Color::White)));
        }
        adding
    });
    copies.iter_mut().for_each(|it| it.write().unwrap());
    assert_eq!((copies.map(|it| it.added), home.events("")), ([2, 1], "3 2 1".into()));
}

#[test]
fn a_write_that_was_cut_short_changes_nothing_and_is_cleared_away() {
    let home = Home::new();
    home.import(&game("Event=a,White=Ann", MATE));
    let cut_short = crate::files::atomic::begin(&imported::path(&home.1)).unwrap();
    std::mem::forget(cut_short);
    let files = || fs::read_dir(home.0.path()).unwrap().count();
    let before = files();
    assert_eq!(home.import(&game("Event=b,White=Ann", MATE)), 1);
    assert_eq!((home.events(""), files()), ("b a".into(), before - 1));
}

#[test]
fn untidy_games_are_stored_so_that_each_reads_as_it_did() {
    let home = Home::new();
    let text = "[Event \"a\"] [White \"Ann\"] 1. e4 e5\n\n\
        [Event \"b\"]\r\n[White \"Ann\"]\r\n\r\n1. d4 ; or 1-0\r\n\r\n\
        [Event \"c\"]\n[White \"Bo\"]\n[Black \"Ann\"]\n[ArbiterSide \"white\"]\n\n1. c4 0-1\n\n\
        [Event \"d\"]\n[White \"Ann\"]\n\n1. g3 1-0 {Thanks}\n";
    assert_eq!((home.import(text), home.import(text)), (4, 0));
    // The second time, the file itself is read.
    for _ in 0..2 {
        assert_eq!((home.events(""), home.events("me:black")), ("d c b a".into(), "c".into()));
        assert!(home.games().problems().is_empty());
        fs::remove_dir_all(home.1.cache.join("my-games")).unwrap();
    }
}

#[test]
fn a_file_that_is_changed_by_hand_is_never_misread() {
    let home = Home::new();
    home.import(&["a", "b", "c"].map(|it| game(&format!("Event={it},White=Ann"), MATE)).concat());
    let (before, path) = (home.games(), imported::path(&home.1));
    let text = fs::read_to_string(&path).unwrap();
    fs::write(&path, text.replacen("Qh4#", "Qh5", 1)).unwrap();
    assert!(before.iter().all(|it| it.load().is_err()));
    assert_eq!(home.events(""), "c b");
    assert!(home.games().problems()[0].contains("Game 1 is damaged"));
    for cache in fs::read_dir(home.1.cache.join("my-games")).unwrap() {
        fs::write(cache.unwrap().path(), "junk of some length").unwrap();
    }
    assert_eq!((home.import(&text), home.events("")), (1, "a c b".into()));
}

#[test]
fn what_a_release_stored_still_opens_with_its_keys_and_notes() {
    let (home, fixtures) =
        (Home::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/my-games"));
    for name in ["my-games.pgn", "accounts.json", "games/notes-890dd8825874723c.pgn"] {
        fs::copy(fixtures.join(name), home.0.path().join(name)).unwrap();
    }
    let games = home.games();
    assert_eq!(
        Vec::from_iter(games.iter().map(|it| it.key.to_string())),
        ["3ec2055e50ae009a", "890dd8825874723c"]
    );
    let noted = games.iter().last().unwrap();
    assert_eq!((games.index().len(), noted.side), (2, Color::Black));
    let game = noted.load().unwrap();
    assert!(arbiter::notation::pgn::write(&game).contains("I saw it at once"));
    let accounts = accounts::load(&home.1).unwrap();
    assert_eq!(accounts[&Provider::Lichess].latest.as_ref().unwrap().since, 1_700_000_000_000);
    assert_eq!(accounts[&Provider::Chesscom].all.missing.len(), 1);
}
