//! A review's notes: in a file, beside people's own, under edits, and from before `[%review]`.

use arbiter::{
    engine::Move,
    game::{Evaluation, Game, NodeId, ReviewGrade, ReviewNote},
    notation::{pgn, san},
};

use crate::{
    pgn_laws::round_trip,
    support::{movetext, play, read},
};

fn line(game: &Game, id: NodeId, moves: &str) -> Vec<Move> {
    let mut position = *game[game[id].parent().unwrap()].position();
    let play = |word| {
        let mv = san::parse(&position, word).unwrap();
        position = position.play(mv).unwrap();
        mv
    };
    moves.split(' ').map(play).collect()
}

/// With its last move graded a blunder.
fn reviewed(text: &str) -> Game {
    let (mut game, mut note) = (read(text), ReviewNote::default());
    (note.eval, note.grade) = (Some(Evaluation::Centipawns(-300)), Some(ReviewGrade::Blunder));
    (note.text, note.summary) = ("This loses {it}.".to_owned(), "It turned here.".to_owned());
    note.reason = Some("fork allowed - - -".to_owned());
    let end = game.main_end();
    game.set_review(end, note, &line(&game, end, "Nf3 Nc6"));
    game
}

fn without_review(mut game: Game) -> String {
    game.clear_review_from(NodeId::START);
    movetext(&game)
}

#[test]
fn other_programs_see_a_glyph_an_evaluation_a_sentence_and_a_line() {
    let text = movetext(&round_trip(&reviewed("1. e4 e5 2. Ba6 *")));
    assert_eq!(
        text,
        "1. e4 e5 2. Ba6 $4 {[%eval -3.00] [%why fork allowed - - -] [%review eval=-3.00 \
         grade=blunder better=Nf3 line=a39f4147 text=f9193c04 summary=9898acf2] Blunder. This loses \
         &#123;it&#125;. It turned here.} (2. Nf3 Nc6) *"
    );
}

#[test]
fn peoples_notes_stay_whole_even_where_they_equal_the_reviews() {
    for own in [
        "$1 {[%eval 0.50,40] Blunder. Or is it?}",
        "$4 {[%eval -3.00]}",
        "$14 {Mine.} (2. Nf3 d6)",
        "(2. d4) {Later.}",
    ] {
        let text = format!("1. e4 e5 2. Ba6 {own} *");
        let game = round_trip(&reviewed(&text));
        let written = movetext(&game);
        assert_eq!(written.matches("[%eval").count(), 1, "{written}");
        assert_eq!(written.matches("$4 ").count() + written.matches("$1 ").count(), 1, "{written}");
        assert_eq!(without_review(game), text);
    }
}

#[test]
fn what_is_changed_in_another_program_is_the_persons() {
    let text = movetext(&reviewed("1. e4 e5 2. Ba6 {Mine.} *"));
    for (old, new, left) in [
        ("} {", " ", "{Mine.}"),
        ("here.}", "here. I disagree.}", "{Mine. I disagree.}"),
        ("turned here", "turned later", "{Mine. It turned later.}"),
        ("[%eval -3.00]", "[%eval -2.50,30]", "{[%eval -2.50,30] Mine.}"),
        ("$4", "$5", "$5 {Mine.}"),
        ("Nc6)", "d6)", "{Mine.} (2. Nf3 d6)"),
        ("Nc6)", "Nc6 {Yes.})", "{Mine.} (2. Nf3 Nc6 {Yes.})"),
    ] {
        let left = format!("1. e4 e5 2. Ba6 {left} *");
        assert_eq!(without_review(read(text.replace(old, new))), left, "{new}");
    }
}

#[test]
fn deleting_or_demoting_a_move_takes_its_review_along() {
    let mut game = reviewed("1. e4 e5 2. Ba6 *");
    game.delete(game.main_end());
    assert_eq!(movetext(&game), "1. e4 e5 *");

    for (played, left) in [("d4", "2. d4 (2. Ba6) *"), ("Nf3", "2. Nf3 (2. Ba6) 2... Nc6 *")] {
        let mut game = reviewed("1. e4 e5 2. Ba6 *");
        play(&mut game, &format!("e4 e5 {played}"));
        game.promote(game.current());
        assert_eq!(movetext(&game), format!("1. e4 e5 {left}"));
    }
}

#[test]
fn an_old_review_is_taken_apart_from_peoples_notes() {
    let stored = include_str!("../fixtures/stored/reviews/b79f39ea.pgn");
    let game = read(stored);
    let notes = Vec::from_iter(game.main_line().map(|id| game[id].notes().review.clone().unwrap()));
    let grades = [Some(ReviewGrade::Inaccuracy), None, Some(ReviewGrade::Blunder), None];
    assert!(notes.iter().map(|it| it.grade).eq(grades));
    assert_eq!(
        notes[2].text,
        "This allows mate in 1: Qh4#. Better was Nc3, which avoids that mate."
    );
    assert_eq!(notes[3].summary, "The game turned on 2. g4 (mate).");
    assert!(pgn::write(&game).contains("2. g4 $4 {[%eval #-1]"));
    assert_eq!(without_review(game), "1. f3 e5 2. g4 Qh4# 0-1");

    let annotated = stored
        .replace("g4 $4", "g4 $1 $4")
        .replace("Blunder.\n", "Mistake. He was tired. Blunder.\n")
        .replace("that mate.}", "that mate. The end.}");
    let left = "1. f3 e5 2. g4 $1 {Mistake. He was tired. The end.} 2... Qh4# 0-1";
    assert_eq!(without_review(read(annotated)), left);
}

#[test]
fn another_programs_review_is_left_as_it_is() {
    let text = "1. e4 {[%eval 0.30]} 1... f5 $4 {[%eval 2.00] Blunder. This is bad.} *";
    assert_eq!(without_review(read(text)), text);
}
