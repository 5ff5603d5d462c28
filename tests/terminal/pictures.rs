//! Asking the terminal about pictures.

use crate::session::{ENTER, Session, UP, arbiter};

const QUESTION: &str = "\x1b[c";
const KITTY: &str = "\x1b_Gi=31;OK\x1b\\\x1b[6;18;9t\x1b[?62;c";

#[test]
fn an_answer_among_keys_brings_pictures_and_quitting_removes_them() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(arbiter(home.path()));
    session.shows("♞").press(&[ENTER, UP, KITTY, UP, ENTER]).shows("1. e4");
    session.wait_until("a picture", |it| it.sent("a=p,") >= 64);
    assert_eq!(session.press(&["q"]).finish(), 0);
    assert_eq!((session.sent(QUESTION), session.sent("a=d,d=A")), (1, 1));
    session.assert_restored();
}

#[test]
fn sixel_is_found_in_the_attributes() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(arbiter(home.path()));
    session.shows("♞").press(&["\x1b[6;20;10t\x1b[?63;1;4c"]);
    session.wait_until("a picture", |it| it.sent("\x1bP0;1q\"1;1;40;40") == 64);
}

#[test]
fn nothing_is_asked_under_tmux_or_with_pictures_off() {
    for (variable, settings) in [("TMUX", ""), ("OTHER", "pictures = \"off\"")] {
        let home = tempfile::tempdir().unwrap();
        std::fs::create_dir_all(home.path().join(".config/arbiter")).unwrap();
        std::fs::write(home.path().join(".config/arbiter/settings.toml"), settings).unwrap();
        let mut command = arbiter(home.path());
        command.env(variable, "1");
        let mut session = Session::start(command);
        assert_eq!(session.shows("♞").press(&["q"]).finish(), 0);
        assert_eq!((session.sent(QUESTION), session.sent("\x1b_")), (0, 0));
    }
}
