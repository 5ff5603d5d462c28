//! Stepping through a setup file.

use arbiter::engine::Square;

use crate::ui::tests::driver::Driver;

const FILE: &str = "bishop 7 3\npawn 5 5\nmove 7 3 3 7\nmove 5 5 5 6\nmove 5 6 5 8\nmove 7 3 7 4\n";

#[test]
fn a_file_opens_with_its_pieces_placed_and_its_verdicts_listed() {
    let mut driver = Driver::on_file(FILE);
    assert_eq!(driver.piece(Square::H4), "bishop");
    driver.shows("(7,3) → (3,7) ✗ blocked path").shows("(5,5) → (5,6) ✓ moved");
    driver.shows("✗ out of board").shows("✗ illegal move").shows("0 1 2 3 4 5 6 7");
}

#[test]
fn steps_go_forwards_and_back() {
    let mut driver = Driver::on_file(FILE);
    driver.press(".").shows("The pawn on (5,5) is in the way.").shows("!♟!");
    assert_eq!(driver.press(".").piece(Square::F7), "pawn");
    assert_eq!(driver.press(",").piece(Square::F7), "empty");
    driver.press("End").shows("4 of 4").press(".").shows("end of the file");
    assert_eq!(driver.press("Home").piece(Square::F6), "pawn");
}

#[test]
fn a_move_by_hand_changes_the_verdicts_after_it_until_it_is_taken_back() {
    let mut driver = Driver::on_file(FILE);
    driver.choose("f6 f8").shows("✓ your move").shows("(7,3) → (3,7) ✓ moved");
    driver.press("u").shows("(7,3) → (3,7) ✗ blocked path");
    assert_eq!(driver.press("U .").piece(Square::D8), "bishop");
}

#[test]
fn labels_and_messages_switch_convention_together() {
    let mut driver = Driver::on_file(FILE);
    driver.press("c c c .").shows("a b c d e f g h").shows("The pawn on f6 is in the way.");
}

#[test]
fn faults_are_listed_and_the_first_step_is_the_first_move() {
    let mut driver = Driver::on_file("rook 0 0\nknigt 1 1\nrook 0 0\nmove 0 0 0 5\n");
    driver.shows("line 2 ✗ unreadable").shows("on (0,0) ✗ blocked path");
    driver.press(",").shows("Line 2:").shows("knight");
    assert_eq!(driver.press("Home .").piece(Square::A6), "rook");
}

#[test]
fn after_turn_the_full_rules_hold() {
    let pieces = "white king a1\nblack king h6\nwhite pawn b7\nturn white\n";
    let mut driver = Driver::on_file(&format!("{pieces}move a1 a3"));
    driver.shows("White to move").choose("b7 b8").press("r").shows("Black to move");
    assert_eq!(driver.piece(Square::B8), "white rook");
    Driver::on_file(pieces).press("R Enter").shows("Draw by resignation");
}

#[test]
fn moves_can_be_typed() {
    assert_eq!(Driver::on_file(FILE).play("Bg5").piece(Square::G5), "bishop");
}
