//! Null moves, numbers, comments and drawings that must come through, and what is said to be omitted.

use arbiter::{
    game::{Shape, ShapeColor},
    notation::pgn,
};

use crate::support::{movetext, play, read, records, square};

macro_rules! fault {
    ($name:literal) => {
        include_str!(concat!("../fixtures/faults/", $name, ".pgn"))
    };
}

#[test]
fn three_dashes_are_a_null_move_in_the_place_of_a_move_and_else_a_rule() {
    for (text, moves) in [
        (
            fault!("three-dash-null"),
            "1. d4 Nf6 2. Nf3 g6 3. Nc3 d5 (3... -- 4. Ne4) 4. Bf4 Bg7 (4... -- 5. Nb5) *",
        ),
        ("1. e4 --- 2. d4 --- 3. c4 *", "1. e4 -- 2. d4 -- 3. c4 *"),
        ("1. e4 e5 2. --- d5 *", "1. e4 e5 2. -- d5 *"),
        ("1. e4\n---\n2. d4 *", "1. e4 -- 2. d4 *"),
        ("1. e4 (1. d4 ---) *", "1. e4 (1. d4 --) *"),
        ("1. e4 e5\n---\n2. d4 *", "1. e4 e5 2. d4 *"),
        ("1. e4 e5 --- 2. d4 *", "1. e4 e5 2. d4 *"),
        ("---\n1. e4\n---\n", "1. e4 *"),
        ("1. e4 * ---", "1. e4 *"),
    ] {
        assert_eq!(movetext(&read(text)), moves, "{text}");
    }
}

#[test]
fn moves_may_be_numbered_from_zero() {
    for (text, plies) in [
        (fault!("move-zero"), 4),
        ("[FEN \"4k3/8/8/8/8/8/4P3/4K3 b - - 0 0\"] 0... Ke7 1. e4 *", 2),
        ("[FEN \"4k3/8/8/8/8/8/4P3/4K3 b - - 0 0\"] 0...Ke7 1.e4 *", 2),
        ("0.e4 e5\n1. Nf3 *", 3),
    ] {
        assert_eq!(read(text).main_line().count(), plies, "{text}");
    }
    assert!(records("1. e4 0.35 e5 *")[0].fault.is_some());
}

#[test]
fn a_comment_after_a_variation_stays_after_it() {
    for text in [
        fault!("comment-after-variation").trim(),
        "1. e4 (1. d4) {And he resigned.} 1-0",
        "1. e4 e5 (1... c5 2. Nf3 (2. c3) {Inside.}) {Outside.} 2. Nf3 *",
    ] {
        assert_eq!(movetext(&read(text)), text);
    }
    let between = read("1. e4 (1. d4) {or} (1. c4) {[%clk 0:01:00] Then} e5 *");
    assert_eq!(movetext(&between), "1. e4 {[%clk 0:01:00]} (1. d4) ({or} 1. c4) {Then} 1... e5 *");
}

#[test]
fn chess_com_drawings_are_shapes_and_keep_their_text_until_rubbed_out() {
    let mut game = read(fault!("chesscom-arrows"));
    let shape = |from, to, color| Shape { from: square(from), to: square(to), color };
    let [arrow, mark] = [shape("c4", "f7", ShapeColor::Yellow), shape("f7", "f7", ShapeColor::Red)];
    let end = game.main_end();
    assert_eq!(game[end].notes().shapes, [arrow, mark]);
    assert!(movetext(&game).contains("c4f7;keyPressed;none;from;c4;opacity;0.8;to;f7"));

    game.notes_mut(end).shapes.remove(0);
    let again = read(pgn::write(&game));
    assert_eq!(again[again.main_end()].notes().shapes, [mark]);

    let game =
        read("1. e4 {[%c_highlight a1;keyPressed;alt;square;a1,b2;color;%2355cc33;square;b2]} *");
    let colors = game[game.main_end()].notes().shapes.iter().map(|it| it.color);
    assert!(colors.eq([ShapeColor::Blue, ShapeColor::Green]));
}

#[test]
fn ply_count_follows_the_main_line() {
    let mut game = read(fault!("plycount"));
    game.go_to_end();
    play(&mut game, "Bb5");
    assert!(pgn::write(&game).contains("[PlyCount \"5\"]"));
    assert!(!pgn::write(&read("1. e4 *")).contains("PlyCount"));
}

#[test]
fn whatever_writing_would_leave_out_is_named_with_its_line() {
    for (text, line, named) in [
        ("% from Ann\n[White \"A\"]\n1. e4 *", 1, "% from Ann"),
        ("1. e4\n% from Ann\ne5 *", 2, "% from Ann"),
        ("1. e4 *\n% from Ann\n", 2, "% from Ann"),
        ("[Event \"E\"]\n[White \"A\"]\n[white \"B\"]\n1. e4 *", 2, "[White \"A\"]"),
        ("1. e4 {[%clk 0:01:00]}\n{[%clk 0:02:00]} *", 2, "[%clk 0:01:00]"),
        ("1. e4 {[%eval 0.3,20] [%eval 0.3]} *", 1, "[%eval 0.30,20]"),
        ("[quote=Ann] 1. e4 *", 1, "[quote=Ann]"),
        ("1. e4 (1. d4 1-0) *", 1, "1-0"),
        ("1. e4 1999 e5 *", 1, "1999"),
        ("[Result \"adjourned\"] 1. e4 *", 1, "adjourned"),
        ("[Result \"1-0\"] 1. e4 0-1", 1, "1-0"),
        ("[Termination \"unterminated\"] 1. e4 0-1", 1, "unterminated"),
        ("[ArbiterEnding \"boredom\"] 1. e4 0-1", 1, "boredom"),
        ("[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - bm e4;\"] 1. e4 *", 1, "[FEN"),
    ] {
        let [record] = records(text).try_into().unwrap();
        assert_eq!(record.fault, None, "{text}");
        let omission = record.omissions.first().unwrap_or_else(|| panic!("nothing in {text}"));
        assert!(omission.line() == line && omission.to_string().contains(named), "{omission:?}");
    }
}

#[test]
fn another_spelling_is_no_omission() {
    for text in [
        "[Event \"E\"][White \"A\"][White \"A\"][Result \"½-½\"] 1. e2e4! {[%clk 0:01:00][%clk 0:1:0]} ½-½",
        "[Result \"1-0\"][Termination \"Time forfeit\"][Variant \"Standard\"] 1. e4 e5 1-0",
        "[SetUp \"1\"][FEN \"4k3/8/8/8/4P3/8/8/4K3 b - e3 0 30\"] 30... Ke7 31. e5 *",
        fault!("move-zero"),
    ] {
        assert_eq!(records(text)[0].omissions, [], "{text}");
    }
}
