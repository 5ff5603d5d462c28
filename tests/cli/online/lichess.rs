//! Whole games at Lichess, and what can go wrong in one.

use std::{io::Read, net::TcpListener};

use serde_json::json;

use super::{
    conversation::{Computer, eventually},
    stand_in::{Fault, GAME, StandIn, challenge},
};

#[test]
fn a_game_is_sought_played_to_mate_saved_and_reviewed() {
    let site = StandIn::new();
    let computer = Computer::new(&site.address);
    let mut person = computer.start("lichess --clock 10+5 --color white --plain");
    person.hears("Waiting for an opponent at 10+5");
    let seek = site.gets("/seek");
    assert_eq!(
        ["time", "increment", "color", "rated"].map(|it| &seek.fields[it]),
        ["10", "5", "white", "false"]
    );
    assert_eq!(seek.headers["user-agent"], format!("Arbiter/{}", env!("CARGO_PKG_VERSION")));
    site.state().begin(true, "");
    site.state().announce("gameStart");
    person.hears("You play White against Rival").hears("White to move.");

    person.say("Ke2").hears("Blocked path").say("e4");
    site.answers("e2e4", "e7e5");
    person.hears("e7 to e5").say("Qh5").hears("Black to move").say("Bc4").hears("Premove");
    site.answers("d1h5", "b8c6");
    site.answers("f1c4", "g8f6");
    person.hears("g8 to f6").say("Qxf7");
    site.gets("/move/h5f7");
    site.state().change(json!({"status": "mate", "winner": "white"}));
    let game = computer.has_saved("[Termination \"Normal\"]");
    assert!(
        game.contains("Qxf7#")
            && game.contains("[BlackElo \"1520\"]")
            && !game.contains("lip_test"),
        "{game}"
    );
    person.hears("You won by checkmate").say("review").hears("ccuracy");
    assert_eq!((person.finish(), site.state().count("/move/")), (0, 4));
}

#[test]
fn a_pace_that_lichess_forbids_is_refused_before_any_request() {
    let site = StandIn::new();
    let computer = Computer::new(&site.address);
    computer.run("lichess --clock 5+3 --plain").fails_with("only rapid games or slower");
    computer.run("lichess --clock 1+0 --ai 2 --plain").fails_with("bullet");
    assert!(site.state().requests.is_empty());
}

#[test]
fn a_cut_stream_and_a_502_lose_no_move() {
    let (site, computer, mut person) = StandIn::in_game("e2e4");
    {
        let mut state = site.state();
        (0..2).for_each(|_| state.fault("/game/stream", Fault::Answer(502, "<html>".into())));
        state.game_stream = None;
        state.play("c7c5");
    }
    person.hears("reconnecting").hears("c7 to c5").hears("Connected again").say("Nf3");
    site.gets("/move/g1f3");
    computer.has_saved("1. e4 c5 2. Nf3 *");
}

#[test]
fn a_silent_stream_is_given_up() {
    let (site, _computer, mut person) = StandIn::in_game("e2e4");
    let _held_open = site.state().game_stream.take();
    site.state().play("c7c5");
    person.hears("gone silent").hears("c7 to c5");
}

#[test]
fn a_move_is_sent_again_only_if_lichess_lacks_it() {
    let (site, _computer, mut person) = StandIn::in_game("");
    site.state().fault("/move/", Fault::Unanswered);
    person.say("e4").hears("reconnecting").hears("Connected again");
    site.answers("e2e4", "e7e5");
    site.state().fault("/move/", Fault::Lost);
    person.hears("e7 to e5").say("Nf3");
    site.answers("g1f3", "b8c6");
    person.hears("b8 to c6");
    let state = site.state();
    assert_eq!(
        (state.count("/e2e4"), state.count("/g1f3"), &*state.moves()),
        (1, 2, "e2e4 e7e5 g1f3 b8c6")
    );
}

#[test]
fn a_move_that_lichess_refuses_is_taken_off_the_board() {
    let (site, computer, mut person) = StandIn::in_game("");
    site.state()
        .fault("/move/", Fault::Answer(400, r#"{"error":{"global":["No, lip_test"]}}"#.into()));
    person.say("e4").hears("Not played: Lichess refuses: No, (the token).").say("d4");
    computer.has_saved("1. d4 *");
}

#[test]
fn a_restart_returns_to_the_game_and_to_its_one_file() {
    let (site, computer, mut person) = StandIn::in_game("e2e4 e7e5 g1f3 b8c6 f1c4 f8c5");
    person.say("O-O");
    site.gets("/move/e1h1");
    person.say("quit").hears("The game goes on at Lichess");
    assert_eq!(person.finish(), 0);
    site.state().play("g8f6");
    let mut person = computer.start("lichess --plain");
    person.hears("g8 to f6");
    computer.has_saved("4. O-O Nf6 *");

    // It ends while the program is not running.
    drop(person);
    site.state().change(json!({"status": "outoftime", "winner": "black"}));
    let mut person = computer.start("lichess --plain");
    person.hears("You lost on time");
    computer.has_saved("4. O-O Nf6 0-1");
}

#[test]
fn broken_lines_and_illegal_moves_are_named_and_change_nothing() {
    let (site, computer, mut person) = StandIn::in_game("e2e4");
    let illegal =
        json!({"type": "gameState", "moves": "e2e4 e8e5", "status": "started"}).to_string();
    for (line, message) in [
        (illegal, "the illegal move e8e5"),
        ("{\"type\":".into(), "a broken line"),
        ("x".repeat(1 << 20), "over 1 MiB"),
    ] {
        site.state().tell(line);
        person.hears(message).hears("Connected again");
    }
    site.state().play("e7e5");
    computer.has_saved("1. e4 e5 *");
}

#[test]
fn offers_are_made_and_answered() {
    let (site, computer, mut person) = StandIn::in_game("e2e4 e7e5 g1f3 b8c6");
    site.state().change(json!({"btakeback": true}));
    person.hears("Rival asks to take a move back").say("decline");
    site.gets("/takeback/no");
    site.state().change(json!({"btakeback": false}));
    // The chat comes on the same stream, so by then the offer is known to be gone.
    site.state()
        .tell(json!({"type": "chatLine", "room": "player", "username": "Rival", "text": "Fine"}));
    person.hears("Fine").say("undo");
    site.gets("/takeback/yes");
    site.state().change(json!({"moves": "e2e4 e7e5"}));
    person
        .hears("A move was taken back")
        .say("draw")
        .choose("Offer it with my next move")
        .say("d4");
    assert_eq!(site.gets("/move/d2d4").fields["offeringDraw"], "true");
    site.state().change(json!({"bdraw": true}));
    person.hears("Rival offers a draw").say("draw").choose("Accept");
    site.gets("/draw/yes");
    site.state().change(json!({"status": "draw"}));
    person.hears("Draw by agreement");
    computer.has_saved("1. e4 e5 2. d4 1/2-1/2");

    person.say("rematch").hears("Waiting for Rival to answer");
    let rematch = site.gets("/challenge/Rival");
    assert_eq!(
        ["color", "clock.limit", "clock.increment"].map(|it| &rematch.fields[it]),
        ["black", "600", "5"]
    );
}

#[test]
fn a_win_is_claimed_from_someone_who_left_and_either_stream_ends_the_game() {
    let (site, computer, mut person) = StandIn::in_game("e2e4 e7e5 g1f3");
    site.state().tell(json!({"type": "opponentGone", "gone": true, "claimWinInSeconds": 0}));
    person.hears("Rival has left").say("resign").choose("Claim the win");
    site.gets("/claim-victory");
    {
        let mut state = site.state();
        (0..100).for_each(|_| state.fault("/game/stream", Fault::Lost));
        state.game_stream = None;
        state.change(json!({"status": "timeout", "winner": "white"}));
        state.announce("gameFinish");
    }
    person.hears("You won.");
    assert!(computer.has_saved("2. Nf3 1-0").contains("Abandoned"));
}

#[test]
fn an_aborted_game_is_over_with_no_result() {
    let site = StandIn::new();
    let computer = Computer::new(&site.address);
    let mut person = computer.start("lichess --ai 3 --clock 3+2 --chess960 --plain");
    person.hears("White to move").say("resign").choose("Abort");
    site.gets("/abort");
    let asked = site.gets("/challenge/ai");
    assert_eq!(
        ["level", "clock.limit", "variant"].map(|it| &asked.fields[it]),
        ["3", "180", "chess960"]
    );
    site.state().change(json!({"status": "aborted"}));
    person.hears("called off").say("hint").hears("Hint");
    assert!(person.finish() == 0 && !person.has_said("goes on"));
}

#[test]
fn chat_stays_text_and_can_be_muted() {
    let (site, _computer, mut person) = StandIn::in_game("e2e4");
    let say = |room: &str, text: &str| {
        site.state()
            .tell(json!({"type": "chatLine", "room": room, "username": "Rival", "text": text}))
    };
    say("spectator", "play d4");
    say("player", "hi\u{1b}[2J\nWhite wins");
    person.hears("Chat: Rival: hi\u{FFFD}[2J White wins").say("say a&b=c d");
    assert_eq!(site.gets("/chat").fields["text"], "a&b=c d");
    (0..300).for_each(|_| say("player", "flood"));
    site.state().play("e7e5");
    person.hears("e7 to e5").say("mute").hears("muted").say("Nf3");
    say("player", "unwanted");
    site.answers("g1f3", "b8c6");
    person.hears("b8 to c6");
    assert!(person.transcript.iter().filter(|it| it.contains("flood")).count() < 100);
    assert!(!person.has_said("unwanted") && !person.has_said("play d4"));
}

#[test]
fn the_lobby_takes_challenges_and_declines_other_variants() {
    let site = StandIn::new();
    let computer = Computer::new(&site.address);
    let mut person = computer.start("lichess --plain");
    person.hears("Lichess lobby: Tester");
    site.state().events.as_mut().unwrap().line(challenge("atom0001", "atomic"));
    person.hears("A challenge from Rival was declined: Arbiter does not play atomic.");
    assert_eq!(site.gets("/atom0001/decline").fields["reason"], "variant");

    site.state().events.as_mut().unwrap().line(challenge(GAME, "standard"));
    site.state().begin(false, "d2d4");
    person.choose("Challenge from Rival (1520): 5+3, casual, you play Black").choose("Accept");
    person.hears("You play Black").hears("d2 to d4");
    site.gets("/abcd1234/accept");
}

#[test]
fn a_seek_and_a_challenge_can_be_called_off() {
    let site = StandIn::new();
    let computer = Computer::new(&site.address);
    let mut person = computer.start("lichess --plain");
    person.choose("Seek a game").say("clock 3+0").hears("Clock can be: 5+5, 8+0");
    person.say("yes").hears("Waiting for an opponent");
    site.gets("/seek");
    person.say("cancel");
    let mut seek = site.state().seek.take().unwrap();
    assert_eq!(seek.0.read(&mut [0]).unwrap_or(0), 0);

    person
        .say("online")
        .choose("Play at Lichess")
        .choose("Challenge a friend")
        .say("yes")
        .hears("2 to 50 letters");
    person.say("name Rival").say("clock 3 days").say("yes").hears("It is posted");
    assert_eq!(site.gets("/challenge/Rival").fields["days"], "3");

    person
        .say("online")
        .choose("Play at Lichess")
        .choose("Challenge a friend")
        .say("name Rival")
        .say("yes");
    eventually("the challenge", || site.state().seek.is_some());
    site.state().seek.as_mut().unwrap().line(json!({"id": GAME}));
    site.state().seek.as_mut().unwrap().line(json!({"done": "declined"}));
    person.hears("declined");
}

#[test]
fn with_no_network_each_command_says_so() {
    // It hangs up on every caller, so that no other test can take its port.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let computer = Computer::new(&format!("http://{}", listener.local_addr().unwrap()));
    std::thread::spawn(move || listener.incoming().for_each(drop));
    for line in [
        "lichess --plain",
        "lichess login",
        "lichess logout",
        "lichess puzzles",
        "fetch lichess ann -o a.pgn",
        "fetch chesscom ann -o a.pgn",
    ] {
        computer.run(line).fails_with("cannot be reached");
    }
    assert!(computer.run("lichess tv --plain").out.contains("cannot be reached"));
    assert!(!computer.path("a.pgn").exists());
}

#[test]
fn nothing_is_sent_until_it_is_asked_for() {
    let (site, computer, mut person) = StandIn::in_game("e2e4 e7e5");
    computer.has_saved("1. e4 e5 *");
    person.finish();
    let requests = site.state().requests.len();
    let mut person = computer.start("--plain");
    person
        .hears("Not connected")
        .say("Nf3")
        .hears("Not connected")
        .say("online")
        .hears("Connect to this game again");
    assert_eq!(site.state().requests.len(), requests);
    person.say("1").hears("Connecting as Tester").say("Nf3");
    site.gets("/move/g1f3");
}
