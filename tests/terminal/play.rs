//! A visit from start to end.

use std::fs;

use crate::session::{DOWN, ENTER, LEFT, RIGHT, Session, UP, arbiter};

#[test]
fn a_pin_a_mate_and_a_setup_file_by_arrow_keys() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("class.txt"), "bishop 7 3\r\npawn 5 5\r\nmove 7 3 3 7").unwrap();
    let mut session = Session::start(arbiter(home.path()));
    session.shows("White to move");
    assert!(session.screen().alternate_screen());

    // 1. e4, with its two destinations marked.
    session.press(&[ENTER]).shows("Pawn on e2: e4, e3");
    assert_eq!(session.text().matches('●').count(), 2);
    session.press(&[UP, UP, ENTER]).shows("Black to move");
    // 1... e5 2. Qh5
    session.press(&[UP, UP, UP, ENTER, DOWN, DOWN, ENTER]);
    session.press(&[&DOWN.repeat(4), LEFT, ENTER, &UP.repeat(4), &RIGHT.repeat(4), ENTER]);
    // The pawn on f7 is pinned.
    session.press(&[UP, UP, LEFT, LEFT, ENTER, DOWN, ENTER]).shows("Illegal move");
    session.shows("The pawn on f7 is pinned to its king by the queen on h5.").shows("!♛!");
    // 2... Ke7 3. Qxe5#, with the capture marked.
    session.press(&[UP, UP, LEFT, ENTER, DOWN, ENTER]);
    session.press(&[DOWN, DOWN, &RIGHT.repeat(3), ENTER]).shows("xe5").shows("(♟)");
    session.press(&[&LEFT.repeat(3), ENTER]).shows("White wins by checkmate");

    session.press(&["o"]).shows("class.txt").press(&["class.txt", ENTER]).shows("blocked path");
    session.press(&["."]).shows("The pawn on (5,5) is in the way.");

    assert_eq!(session.press(&["q"]).finish(), 0);
    session.assert_restored();
}

#[test]
fn a_file_that_cannot_be_read_is_an_error_before_the_screen_opens() {
    let home = tempfile::tempdir().unwrap();
    let mut command = arbiter(home.path());
    command.arg("missing.txt");
    let mut session = Session::start(command);
    assert_eq!(session.finish(), 2);
    session.shows("missing.txt: There is no such file").assert_restored();
}
