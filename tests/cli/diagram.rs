//! `arbiter diagram`.

use std::fs;

use assert_cmd::Command;

use crate::support::{PROGRAM, Ran};

const GAMES: &str =
    "[White \"A <b> & c\"]\n\n1. e4 {[%cal Ge2e4]} e5 *\n\n[White \"D\"]\n\n1. d4 Ke7 *\n";

/// With what was written.
fn diagram(name: &str, flags: &str) -> (Ran, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("games.pgn"), GAMES).unwrap();
    fs::write(folder.path().join("setup.txt"), "white knight 2 3\n").unwrap();
    let mut command = Command::new(PROGRAM);
    let ran = Ran::of(
        command.current_dir(&folder).args(["diagram", "-o", name]).args(flags.split_whitespace()),
    );
    (ran, fs::read(folder.path().join(name)).unwrap_or_default())
}

fn svg(flags: &str) -> String {
    let (ran, bytes) = diagram("a.svg", flags);
    ran.exits(0);
    String::from_utf8(bytes).unwrap()
}

#[test]
fn the_ending_chooses_the_format() {
    let png = tiny_skia::Pixmap::decode_png(&diagram("a.PNG", "--size 200").1).unwrap();
    assert_eq!((png.width(), png.height()), (200, 200));
    let bytes = diagram("a.gif", "games.pgn --size 128").1;
    assert_eq!(gif::Decoder::new(&bytes[..]).unwrap().into_iter().count(), 3);
    assert!(svg("games.pgn").contains("<title>A &lt;b&gt; &amp; c</title>"));
    let (ran, bytes) = diagram("a.jpg", "");
    assert!(bytes.is_empty() && ran.fails_with(".svg, .png or .gif").code == 2);
}

#[test]
fn the_position_side_and_arrows_are_those_asked_for() {
    const ARROW: &str = "#197d2d";
    assert!(svg("games.pgn --ply 1").contains(ARROW) && !svg("games.pgn").contains(ARROW));
    let body = |flags| svg(flags).split_once("</title>").unwrap().1.to_owned();
    assert_eq!(body("games.pgn --ply 0"), body(""));
    assert_ne!(body("--flip"), body(""));
    assert!(body("setup.txt").len() < body("").len());
}

#[test]
fn what_is_not_there_is_refused_and_a_faulty_game_is_drawn_as_far_as_it_goes() {
    diagram("a.svg", "games.pgn --ply 3").0.fails_with("past the game's end");
    diagram("a.svg", "games.pgn --game 3").0.fails_with("no game 3");
    diagram("no/a.svg", "").0.fails_with("no/a.svg");
    let (ran, bytes) = diagram("a.svg", "games.pgn --game 2");
    assert!(ran.exits(1).err.contains("Ke7") && !bytes.is_empty());
}
