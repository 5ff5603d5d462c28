//! Promoting and deleting variations, and tags.

use arbiter::game::{Game, NodeId};

use crate::support::{movetext, read};

const TREE: &str = "1. e4 e5 (1... c5 2. Nf3 (2. c3 d5)) 2. Bc4 1-0";

/// The node reached by taking these children in turn.
fn node(game: &Game, path: &[usize]) -> NodeId {
    path.iter().fold(NodeId::START, |id, &child| game[id].children()[child])
}

#[test]
fn a_variation_rises_one_level_at_a_time_and_the_result_stays_with_its_line() {
    let mut game = read(TREE);
    let (d5, bc4) = (node(&game, &[0, 1, 1, 0]), node(&game, &[0, 0, 0]));
    assert!(game.promote(d5));
    assert_eq!(movetext(&game), "1. e4 e5 (1... c5 2. c3 (2. Nf3) 2... d5) 2. Bc4 1-0");
    assert!(game.promote(d5));
    assert_eq!(movetext(&game), "1. e4 c5 (1... e5 2. Bc4) 2. c3 (2. Nf3) 2... d5 *");
    assert!(!game.promote(d5));
    assert!(game.promote(bc4));
    assert_eq!(game.result().unwrap().score(), "1-0");
}

#[test]
fn deleting_can_be_redone() {
    let mut game = read(TREE);
    let (e4, e5) = (node(&game, &[0]), node(&game, &[0, 0]));
    game.go_to_end();
    assert!(game.delete(e5));
    assert_eq!(game.current(), e4);
    assert_eq!(movetext(&game), "1. e4 c5 2. Nf3 (2. c3 d5) *");
    assert!(!game.delete(e5) && !game.delete(NodeId::START));
    assert!(game.redo());
    assert_eq!(movetext(&game), TREE);
}

#[test]
fn deleting_a_variation_keeps_the_place_and_the_result() {
    let mut game = read(TREE);
    game.go_to_end();
    assert!(game.delete(node(&game, &[0, 1])));
    assert_eq!(game.outcome().unwrap().score(), "1-0");
    assert_eq!(movetext(&game), "1. e4 e5 2. Bc4 1-0");
}

#[test]
fn a_tag_has_one_value_whatever_its_case() {
    let mut game = Game::default();
    game.set_tag("White", "A");
    game.set_tag("white", "B");
    assert_eq!(game.tags().collect::<Vec<_>>(), [("White", "B")]);
    game.remove_tag("WHITE");
    assert_eq!(game.tag("White"), None);
}
