//! Taking back, redoing and stepping through a game.

use arbiter::{
    engine::{Color, Position},
    game::{Game, NodeId},
    notation::san,
};

use crate::support::{START, game, play};

fn written(game: &Game, line: impl IntoIterator<Item = NodeId>) -> String {
    let write = |id: NodeId| {
        san::write(game[game[id].parent().unwrap()].position(), game[id].last_move().unwrap())
    };
    line.into_iter().map(write).collect::<Vec<_>>().join(" ")
}

fn main_line(game: &Game) -> String {
    written(game, game.main_line())
}

#[test]
fn a_whole_game_can_be_taken_back_and_redone_even_after_mate() {
    let mut game = game(START, "f3 e5 g4 Qh4#");
    let mate = game.outcome();
    assert_eq!([(); 5].map(|()| game.take_back()), [true, true, true, true, false]);
    assert_eq!((game.position(), game.result()), (&Position::start(), None));
    assert_eq!([(); 5].map(|()| game.redo()), [true, true, true, true, false]);
    assert_eq!((main_line(&game), game.outcome()), ("f3 e5 g4 Qh4#".into(), mate));
}

#[test]
fn a_new_move_or_result_ends_the_redo() {
    let mut game = game(START, "e4 e5");
    game.take_back();
    play(&mut game, "c5");
    assert!(!game.redo());
    assert_eq!(main_line(&game), "e4 c5");
    game.take_back();
    game.agree_draw().unwrap();
    assert!(!game.redo());
}

#[test]
fn a_resignation_is_taken_back_before_any_move() {
    let mut game = game(START, "e4");
    game.resign(Color::Black).unwrap();
    assert!(game.take_back());
    assert_eq!((main_line(&game), game.outcome()), ("e4".into(), None));
    assert!(game.take_back() && game.redo() && game.redo());
    assert_eq!((main_line(&game), game.outcome().unwrap().score()), ("e4".into(), "1-0"));
}

#[test]
fn a_repetition_that_was_taken_back_does_not_count() {
    let mut game = game(START, "Nf3 Nf6 Ng1 Ng8");
    game.take_back();
    play(&mut game, "Ng8");
    assert_eq!(game.claims(), []);
}

#[test]
fn stepping_back_keeps_the_moves_and_the_result() {
    let mut game = game(START, "f3 e5 g4 Qh4#");
    assert!(!game.step_forward() && game.step_back());
    assert_eq!((game.outcome(), game.result().unwrap().score()), (None, "0-1"));
    game.go_to(NodeId::START);
    assert!(!game.step_back());
    game.go_to_end();
    assert!(game.at_main_end() && game.outcome().is_some());
}

#[test]
fn another_move_at_an_earlier_place_starts_a_variation() {
    let mut game = game(START, "e4 e5 Nf3");
    game.go_to(NodeId::START);
    play(&mut game, "e4 c5");
    assert_eq!(game[NodeId::START].children().len(), 1);
    assert_eq!([main_line(&game), written(&game, game.current_line())], ["e4 e5 Nf3", "e4 c5"]);
    assert!(!game.at_main_end());

    assert!(game.take_back());
    assert_eq!(written(&game, game.current_line()), "e4 e5 Nf3");
    assert!(game.redo());
    assert_eq!([main_line(&game), written(&game, game.current_line())], ["e4 e5 Nf3", "e4 c5"]);
}
