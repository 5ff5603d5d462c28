//! Offers that Lichess answers with "ok" and drops.

use serde_json::json;

use super::{conversation::Computer, stand_in::StandIn};

#[test]
fn the_ai_is_offered_no_draw_but_one_can_be_claimed() {
    let site = StandIn::new();
    site.state().begin(true, "g1f3 g8f6");
    site.state().game["black"] = json!({"aiLevel": 2});
    let computer = Computer::new(&site.address);
    let mut person = computer.start("lichess --plain");
    person.hears("White to move").say("draw").hears("The Lichess AI takes no draw offers.");
    assert_eq!(site.state().count("/draw/"), 0);
    site.state().play("f3g1 f6g8 g1f3 g8f6 f3g1 f6g8");
    person.hears("f6 to g8").say("draw").choose("Claim a draw");
    site.gets("/draw/yes");
}

#[test]
fn nothing_is_offered_before_both_have_moved_and_no_takeback_in_a_tournament() {
    let site = StandIn::new();
    site.state().begin(true, "e2e4");
    site.state().game["tournamentId"] = json!("arena123");
    let computer = Computer::new(&site.address);
    let mut person = computer.start("lichess --plain");
    person.hears("Black to move").say("draw").hears("once both sides have moved");
    person.say("takeback").hears("no takeback in a tournament");
    assert_eq!(site.state().count("/yes"), 0);

    let (_site, _computer, mut person) = StandIn::in_game("e2e4");
    person.say("undo").hears("once both sides have moved");
}

#[test]
fn a_second_draw_offer_waits_for_twenty_half_moves_to_pass() {
    let (site, _computer, mut person) = StandIn::in_game("e2e4 e7e5");
    person.say("draw").choose("Offer a draw");
    site.gets("/draw/yes");
    site.state().change(json!({"wdraw": true}));
    person.hears("You have offered a draw.");
    site.state().change(json!({"wdraw": false}));
    site.state().play("a2a3 a7a6 b2b3 b7b6 c2c3 c7c6 d2d3 d7d6 f2f3 f7f6 g2g3 g7g6 h2h3 h7h6");
    site.state().play("a3a4 a6a5 b3b4 b6b5 c3c4 c6c5");
    person.hears("c6 to c5").say("draw").hears("more than ten moves after your last");
    person.say("h4").hears("Black to move").say("draw").hears("Offer a draw");
    assert!(!person.has_said("Sent"));
}

#[test]
fn an_offer_that_the_game_does_not_show_is_said_to_be_dropped() {
    let (_site, _computer, mut person) = StandIn::in_game("e2e4 e7e5");
    person.say("takeback").hears("has not passed on the takeback");
    person.say("draw").choose("Offer a draw").hears("has not passed on the draw offer");
    assert!(!person.has_said("Sent"));
}
