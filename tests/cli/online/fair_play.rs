//! No help while a Lichess game is going.

use serde_json::json;

use super::{
    conversation::{Computer, Conversation},
    stand_in::StandIn,
};

const HELP: [&str; 11] = [
    "hint", "threats", "analyse", "why", "show", "review", "line", "mistake", "retry", "explore",
    "reaching",
];
const TRAINING: [&str; 6] = ["report", "puzzle", "lessons", "endgames", "repertoire", "learn"];

fn refuses(person: &mut Conversation, words: &[&str]) {
    for word in words {
        person.say(word).hears("For fair play");
    }
}

#[test]
fn no_board_gives_help_until_the_game_ends() {
    let (site, computer, mut person) = StandIn::in_game("e2e4 e7e5");
    refuses(&mut person, &HELP);
    refuses(&mut person, &TRAINING);
    refuses(&mut person, &["tag Result 1-0"]);

    computer.write("other.pgn", "1. e4 e5 *");
    computer
        .write("puzzle.csv", "a,6k1/5ppp/8/8/8/8/8/R3K3 b - - 0 1,g8h8 a1a8,600,0,0,0,mate,,\n");
    person.say("open other.pgn").hears("The game against Rival goes on");
    refuses(&mut person, &HELP);
    refuses(&mut person, &["open puzzle.csv"]);
    person
        .say("new")
        .say("opponent level 10")
        .say("you play black")
        .say("yes")
        .hears("The computer waits");

    // The game is followed, and saved, from off the board.
    site.state().change(json!({"moves": "e2e4 e7e5 d2d4", "status": "resign", "winner": "white"}));
    person.hears("has ended, and is under My games").say("hint").hears("Hint");
    person.finish();
    assert_eq!(
        computer.games().iter().filter(|it| it.contains("Rival") && it.contains("2. d4")).count(),
        1
    );
    assert_eq!(computer.games().iter().filter(|it| it.contains("Rival")).count(), 1);
}

#[test]
fn the_guard_says_nothing_of_a_blunder() {
    let site = StandIn::new();
    site.state().begin(true, "e2e4 e7e5 d1h5 b8c6");
    let computer = Computer::new(&site.address);
    computer.set("guard = true\ncontact = \"ann@example.org\"\n");
    let mut person = computer.start("lichess --plain");
    person.hears("White to move").say("Qxe5+");
    site.answers("h5e5", "c6e5");
    person.hears("on e5");
    assert!(person.finish() == 0 && !person.has_said("Blunder"));
    assert!(site.gets("/move/").headers["user-agent"].ends_with(" (ann@example.org)"));
}

#[test]
fn a_reopened_game_keeps_the_limits_even_from_a_file() {
    let (_site, computer, mut person) = StandIn::in_game("e2e4 e7e5");
    person.say("save copy.pgn").hears("copy.pgn").finish();
    for line in ["--plain", "copy.pgn --plain"] {
        refuses(computer.start(line).hears("White to move"), &HELP);
    }
}

#[test]
fn correspondence_allows_the_tree_and_leaves_other_games_free() {
    let site = StandIn::new();
    {
        let mut state = site.state();
        state.begin(true, "e2e4 e7e5");
        state.game.as_object_mut().unwrap().remove("clock");
        (state.game["speed"], state.game["daysPerTurn"]) = (json!("correspondence"), json!(3));
        state.game["state"]["wtime"] = json!(2 * 86_400_000);
    }
    let computer = Computer::new(&site.address);
    let mut person = computer.start("lichess --plain");
    person.hears("White to move, with 2 days left.");
    refuses(&mut person, &HELP[..9]);
    person.say("explore").hears("reached this position");
    computer.write("other.pgn", "1. d4 d5 *");
    person.say("open other.pgn").hears("Opened").say("hint").hears("Hint");
}

#[test]
fn an_exported_game_with_days_per_move_is_correspondence() {
    let computer = Computer::new(&StandIn::new().address);
    for control in ["3 days per move", "1 day per move"] {
        let tags = "[Site \"https://lichess.org/abcd1234\"]\n[Termination \"Unterminated\"]";
        computer.write("slow.pgn", &format!("{tags}\n[TimeControl \"{control}\"]\n\n1. e4 e5 *\n"));
        let mut person = computer.start("slow.pgn --plain");
        person.say("hint").hears("a correspondence game allows the opening tree");
        person.say("explore").hears("reached this position");
    }
}
