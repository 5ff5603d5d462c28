//! A game between two terminals.

use crate::session::{ENTER, Session, UP, arbiter};

#[test]
fn the_guest_joins_by_the_dialog_and_a_premove_answers_the_host() {
    let homes = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut command = arbiter(homes[0].path());
    command.args(["host", "--listen", "127.0.0.1:0", "--color", "white", "--clock", "30+0"]);
    let mut host = Session::start(command);
    let screen = host.shows("arbiter join").shows("cancel").text();
    let words = screen[screen.find("arbiter join").unwrap()..].split_whitespace();
    let paste = format!("\x1b[200~{}\x1b[201~", Vec::from_iter(words.take(4)).join(" "));

    let mut guest = Session::start(arbiter(homes[1].path()));
    guest.shows("White to move").press(&["O"]).shows("Join a game").press(&["j", "j", ENTER]);
    guest.shows("Address").press(&[&paste, ENTER]).shows("You play Black against Host, at 30+0.");
    guest.press(&[ENTER, UP, UP, ENTER]).shows("Premove");
    host.shows("You play White").press(&[ENTER, UP, UP, ENTER]).shows("from e7 to e5");

    guest.press(&["'"]).shows("Say something").press(&["q", ENTER]);
    host.shows("Guest: q").press(&["R"]).shows("Esc play on").press(&[ENTER]);
    guest.shows("You won by resignation").shows("Rematch");
    assert_eq!(host.shows("Review the game").press(&["q"]).finish(), 0);
    host.assert_restored();
}
