//! Lichess's limits on requests, and its deadline for the first move.

use serde_json::json;

use super::{
    conversation::Computer,
    stand_in::{Fault, GAME, StandIn, challenge},
};

fn too_many() -> Fault {
    Fault::Answer(429, String::new())
}

#[test]
fn a_429_pauses_its_own_endpoint_and_no_other() {
    let (site, _computer, mut person) = StandIn::in_game("e2e4 e7e5");
    site.state().fault("/chat", too_many());
    person.say("say hello").hears("the next must wait 60 seconds");
    person.say("say again").hears("Not done: Lichess asks for fewer requests");
    person.say("Nf3");
    site.answers("g1f3", "b8c6");
    person.hears("b8 to c6").say("resign").choose("Resign");
    site.gets("/resign");
    assert!(site.state().count("/chat") == 1 && !person.has_said("reconnecting"));
}

#[test]
fn a_game_is_played_after_a_seek_has_met_the_limit() {
    let site = StandIn::new();
    site.state().fault("/seek", too_many());
    let computer = Computer::new(&site.address);
    let mut person = computer.start("lichess --clock 10+5 --plain");
    person.hears("fewer requests").say("online").choose("Play at Lichess");
    person.choose("Play the Lichess AI").say("yes").hears("White to move").say("e4");
    site.gets("/move/e2e4");
}

#[test]
fn a_move_that_meets_a_429_is_not_paused() {
    let (site, _computer, mut person) = StandIn::in_game("");
    site.state().fault("/move/", too_many());
    person.say("e4");
    site.answers("e2e4", "e7e5");
    person.hears("e7 to e5");
    assert!(site.state().count("/move/") == 2 && !person.has_said("must wait"));
}

#[test]
fn the_deadline_for_the_first_move_is_told() {
    let site = StandIn::new();
    site.state().begin(true, "");
    site.state().game["state"]["expiration"] =
        json!({"idleMillis": 500_000, "millisToMove": 900_000});
    let computer = Computer::new(&site.address);
    let mut person = computer.start("lichess --plain");
    let line = person.line_with("seconds left for your first move.");
    let seconds = line.split(' ').find_map(|it| it.parse().ok());
    assert!((300..=400).contains(&seconds.unwrap()), "{line}");
    person.say("e4").hears("Black to move.");
    site.answers("e2e4", "e7e5");
    person.hears("White to move.");
}

#[test]
fn a_game_that_begins_a_moment_after_it_is_accepted_opens() {
    let site = StandIn::new();
    let computer = Computer::new(&site.address);
    let mut person = computer.start("lichess --plain");
    person.hears("Lichess lobby: Tester");
    site.state().events.as_mut().unwrap().line(challenge(GAME, "standard"));
    site.state().begin(false, "");
    site.state().fault("/game/stream", Fault::Answer(404, r#"{"error":"No such game"}"#.into()));
    person.choose("Challenge from Rival").choose("Accept").hears("You play Black");
    assert!(!person.has_said("no such game") && !person.has_said("reconnecting"));
}

#[test]
fn a_game_that_never_begins_is_given_up() {
    let site = StandIn::new();
    (0..50).for_each(|_| site.state().fault("/game/stream", Fault::Answer(404, String::new())));
    Computer::new(&site.address).start("lichess --ai 1 --plain").hears("no such game");
}
