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

/// The protocols in which pictures are sent after these answers: kitty, sixel and iTerm2's.
fn protocols_after(answers: &str) -> [bool; 3] {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(arbiter(home.path()));
    session.shows("♞").press(&[answers, ENTER, UP, UP, ENTER]).shows("1. e4");
    assert_eq!(session.press(&["q"]).finish(), 0);
    ["a=p,", "\x1bP0;1q", "]1337;"].map(|it| session.sent(it) > 0)
}

#[test]
fn the_terminals_name_bears_on_the_protocol() {
    let (kitty, sixel) = ("\x1b_Gi=31;OK\x1b\\", "\x1b[6;20;10t\x1b[?1;2;4c");
    for (before, name, expected) in [
        (kitty, "iTerm2 3.6.6", [true, false, false]),
        ("", "iTerm2 3.4.23", [false, true, false]),
        (kitty, "WezTerm 20240203", [false, false, true]),
        ("", "tmux 3.4", [false; 3]),
        ("", "Zellij(4301)", [false; 3]),
    ] {
        assert_eq!(
            protocols_after(&format!("{before}\x1bP>|{name}\x1b\\{sixel}")),
            expected,
            "{name}"
        );
    }
}
