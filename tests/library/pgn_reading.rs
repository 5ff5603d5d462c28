//! PGN as people have it.

use std::time::Duration;

use arbiter::{
    engine::Square,
    game::{Ending, Evaluation, NodeId, Shape, ShapeColor},
    notation::pgn,
};

use crate::support::{START, movetext, read, records};

fn games(text: &str) -> Vec<String> {
    let records = records(text);
    assert!(records.iter().all(|record| record.fault.is_none()), "{records:?}");
    records.iter().map(|record| movetext(&record.game)).collect()
}

#[test]
fn the_export_format() {
    let game = read("[eco \"C20\"][Black \"B\"][White \"A\"]1.e4 e5!?(1...c5{Sharp.})2.Nf3 1-0");
    let expected = "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n\
        [White \"A\"]\n[Black \"B\"]\n[Result \"1-0\"]\n[eco \"C20\"]\n\n\
        1. e4 e5 $5 (1... c5 {Sharp.}) 2. Nf3 1-0\n\n";
    assert_eq!(pgn::write(&game), expected);
}

#[test]
fn every_spelling_is_the_same_game() {
    let clean = "1. e4 d5 2. e5 f5 3. exf6 Nc6 4. fxg7 Be6 5. gxh8=Q Qd7 6. Bb5 O-O-O 1/2-1/2";
    for (standard, others) in [
        ("exf6", &["exf6 e.p.", "exf6e.p.", "exf6ep", "ef6", "e5f6", "e5xf6", "e:f6", "e×f6"][..]),
        (
            "Nc6",
            &["♞c6", "♘c6", "nc6", "Nb8-c6", "b8–c6", "Nbc6", "3... Nc6", "3…Nc6", "3. ... Nc6"],
        ),
        ("gxh8=Q", &["gxh8Q", "g7h8q", "gxh8(Q)", "gxh8/Q", "gxh8=♕"]),
        ("O-O-O", &["0-0-0", "O–O–O", "0—0—0", "o-o-o", "e8c8", "e8a8"]),
        ("1/2-1/2", &["½-½", "½–½", "1/2", "1/2−1/2"]),
        (". ", &[".", " ", " . ", ".\u{A0}", ".\n\n"]),
        (" ", &["\t", "\r", "\r\n", "\u{A0}", ", "]),
    ] {
        for other in others {
            assert_eq!(games(&clean.replace(standard, other)), [clean], "{other}");
        }
    }
    assert_eq!(movetext(&read(b"1\x85 e4 {caf\xE9} \xBD\x96\xBD")), "1. e4 {café} 1/2-1/2");
}

#[test]
fn signs_are_glyphs() {
    let game = read("1. e4!! ± e5?! = 2. Nf3+- N ( $142 2. d4 ) $200 *");
    assert_eq!(movetext(&game), "1. e4 $3 $16 e5 $6 $10 2. Nf3 $18 $146 $200 (2. d4 $142) *");
}

#[test]
fn games_are_parted_with_or_without_tags_and_results() {
    let two = ["1. e4 *", "1. d4 *"];
    assert_eq!(games("1. e4 * 1. d4 *"), two);
    assert_eq!(games("1. e4\n1. d4"), two);
    assert_eq!(games("[A \"\"]\n\n[B \"\"]\n\n\ne4 [A \"\"] d4\x1A"), two);
    assert_eq!(games("\u{FEFF}e4 *\n% note\n\u{FEFF}[A \"\"] d4"), two);
    assert_eq!(games("[A \"\"]\n\n[A \"\"]\n\nd4"), ["*", "1. d4 *"]);
    assert_eq!(games("1. e4\n1. ... e5 (1... c5 1-0) *"), ["1. e4 e5 (1... c5) *"]);
    assert_eq!(games("e4 * {a}\n\n{b} d4 *\n\n{c}"), ["1. e4 {a} *", "{b} 1. d4 {c} *"]);
    assert_eq!(games("e4 {as in\n[Event \"x\"] once} *"), ["1. e4 {as in [Event \"x\"] once} *"]);
    assert!(games(" \n; nothing\n").is_empty());
}

#[test]
fn tags_survive_forgotten_escapes() {
    let game = read(r#"[A "x \"][B "say "hi""] [C "\\ \"]\""][ D"C:\dir" ] *"#);
    let tags = [("A", "x \\"), ("B", "say \"hi\""), ("C", "\\ \"]\""), ("D", "C:\\dir")];
    assert_eq!(game.tags().collect::<Vec<_>>(), tags);
}

#[test]
fn commands_become_notes() {
    let game = read(
        "{Hello} 1. e4 {a [%clk 1:02:03.4] b\nc\n\nd [%eval #-3,20][%cal Ge2e4,\nRa1a8]} \
         {[%csl Yd4] [%emt 0:00:01] [%eval 32,20]}",
    );
    assert_eq!(game[NodeId::START].notes().comment, "Hello");
    let notes = game[game.main_line().next().unwrap()].notes();
    assert_eq!(notes.comment, "a b c\n\nd");
    assert_eq!(notes.clock, Some(Duration::from_millis(3_723_400)));
    assert_eq!((notes.eval, notes.depth), (Some(Evaluation::Mate(-3)), Some(20)));
    assert_eq!(notes.shapes.len(), 3);
    assert_eq!(
        notes.shapes[2],
        Shape { from: Square::D4, to: Square::D4, color: ShapeColor::Yellow }
    );
    assert_eq!(notes.commands, ["emt 0:00:01", "eval 32,20"]);
    assert_eq!([35, -5].map(|cp| Evaluation::Centipawns(cp).to_string()), ["+0.35", "-0.05"]);
}

#[test]
fn other_languages_are_read_when_the_game_leaves_no_doubt() {
    let english = "1. e4 e5 2. Nf3 Nc6 3. Bb5 Qf6 4. Ke2 Qxf3+ 5. Kxf3 Rb8 *";
    for letters in ["KDTLS", "RDTFC", "RDTAC", "KDTLP", "KHWGS", "KDVSJ", "KVBFH", "KDTLR"] {
        let translate = |c| "KQRBN".find(c).map_or(c, |at| letters.as_bytes()[at] as char);
        assert_eq!(games(&english.chars().map(translate).collect::<String>()), [english]);
    }
    assert_eq!(games("1. Pe4 Pe5"), ["1. e4 e5 *"]);
    assert_eq!(games("[FEN \"8/P7/7k/8/8/8/8/K7 w - -\"] a8=D"), ["1. a8=Q *"]);
}

#[test]
fn results_say_how_where_the_file_does() {
    let said = |text: &str| read(text).result().unwrap().to_string();
    assert_eq!(said("e4 1-0"), "White wins");
    assert_eq!(said("[Result \"1/2-1/2\"] e4"), "Draw");
    assert_eq!(said("[Termination \"Time forfeit\"] e4 0-1"), "Black wins on time");
    assert_eq!(said("[Termination \"A won by resignation\"] 1-0"), "White wins by resignation");
    assert_eq!(said("f3 e5 g4 Qh4 0-1"), "Black wins by checkmate");
}

#[test]
fn a_game_may_play_on_past_an_automatic_draw() {
    let mut game = read("Nf3 Nf6 Ng1 Ng8 ".repeat(5) + "e4 1-0");
    for _ in 0..21 {
        assert_eq!(game.outcome(), None);
        assert!(game.step_forward());
    }
    assert_eq!(game.outcome().unwrap().ending(), Ending::Unstated);
}

#[test]
fn chess960_has_many_names() {
    for name in ["Chess960", "chess 960", "Fischerandom", "Fischer Random", "FRC", "wild/fr"] {
        assert!(read(format!("[Variant \"{name}\"] e4")).is_chess960(), "{name}");
    }
    assert!(!read("[Variant \"From Position\"] e4").is_chess960());
    assert!(read("[FEN \"rbnqknbr/pppppppp/8/8/8/8/PPPPPPPP/RBNQKNBR w KQkq -\"]").is_chess960());
    let unnamed = read("[FEN \"4k3/8/8/8/8/8/8/1RK5 w Q - 0 1\"] O-O-O");
    assert!(pgn::write(&unnamed).contains("[Variant \"Chess960\"]\n[SetUp \"1\"]\n[FEN "));
}

#[test]
fn pgn_is_told_from_other_text() {
    for text in ["[Event \"x\"]", "1. e4 e5", "e4 e5 Nf3", "; hi\n1.Sf3", "Hi!\n[Event \"x\"]"] {
        assert!(pgn::looks_like(text.as_bytes()), "{text}");
    }
    let setups = ["knight 0 0", "1. e4 ideas\nking e1", "[Lesson 1]\nrook a1", "move e2e4"];
    for text in setups.into_iter().chain(["", START, "1k6/8/8/8/8/8/8/K7 w - -", "1. Buy milk"]) {
        assert!(!pgn::looks_like(text.as_bytes()), "{text}");
    }
}
