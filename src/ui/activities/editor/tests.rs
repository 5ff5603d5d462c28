//! The position editor.

use arbiter::engine::Square;

use crate::ui::{input::mouse::Gesture, look::Look, tests::driver::Driver};

const CASTLES: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 7 30";

fn editing(position: &str) -> Driver {
    let mut driver = Driver::at(position);
    driver.press("e");
    driver
}

/// The cell of the palette's knight in a row.
fn knight(driver: &Driver, row: u16) -> (u16, u16) {
    let text = driver.text();
    let (y, line) = (0..).zip(text.lines()).find(|(_, line)| line.contains("Tab ↓")).unwrap();
    (line[..line.rfind('n').unwrap()].chars().count() as u16, y + 1 + row)
}

#[test]
fn letters_place_pieces_and_faults_show_at_once() {
    let mut driver = Driver::new();
    driver.press("e C").shows("White has no king. Black has no king.");
    driver.press("k Up Up q Tab Up Up K").shows("Black is in check from e4");
    assert_eq!(driver.app.status(None).unwrap().blame, Square::E4.into());
    driver.press("d").lacks("Play it as a game").press("Esc t").shows("Legal Black to move.");
    driver.press("d Enter");
    assert_eq!(driver.fen(), "8/8/4k3/8/4Q3/8/4K3/8 b - - 0 1");
    assert_eq!(driver.outside, [""; 0]);
}

#[test]
fn escape_brings_back_the_game_with_its_moves() {
    let mut driver = Driver::new();
    let before = driver.play("e4 e5 Nf3").press(",").text();
    driver.press("e C r Esc");
    assert_eq!(driver.text(), before);
}

#[test]
fn pieces_are_carried_removed_and_brought_back() {
    let mut driver = Driver::new();
    driver.press("e Enter").shows("put it down on any square").press("Up Up Up Up Up Enter");
    assert_eq!([Square::E2, Square::E7].map(|it| driver.piece(it)), ["empty", "white pawn"]);
    assert_eq!(driver.press("Delete").piece(Square::E7), "empty");
    assert_eq!(driver.press("u u").piece(Square::E7), "black pawn");
    driver.press("u").shows("There is no change to undo.");
    assert_eq!(driver.press("U").piece(Square::E7), "white pawn");
    assert_eq!(driver.press("Home d Enter").fen(), Driver::new().fen());
}

#[test]
fn castling_follows_the_pieces_and_the_switches() {
    assert_eq!(editing(CASTLES).press("d Enter").fen(), CASTLES);
    let rights = |keys: &str| {
        editing(CASTLES).press(keys).press("d Enter").fen().split(' ').nth(2).unwrap().to_owned()
    };
    assert_eq!(rights("1 4"), "Qk");
    assert_eq!(rights("1 p"), "Qkq");
    assert_eq!(rights("Down Enter Right Enter"), "kq");
    assert_eq!(rights("Down Delete k"), "KQkq");
    editing(CASTLES).press("Down Enter Up Enter 1").shows("needs its king and a rook");
    editing(CASTLES).press("Down Enter Right Enter 1").shows("as in Chess960");
}

#[test]
fn a_complete_set_takes_its_colours_from_the_halves() {
    let set = include_str!("../../../../assets/setups/complete-set.txt");
    let mut driver =
        Driver::on_file(&set.replace("white ", "").replace("black ", "").replace("turn", "#"));
    assert_eq!(driver.piece(Square::E1), "king");
    driver.press("e").shows("the half with a1 is White");
    driver.press("Delete").shows("A game needs colours").press("p d Enter");
    assert_eq!(driver.fen(), Driver::new().fen());
}

#[test]
fn any_pieces_make_an_exercise_board() {
    let mut driver = Driver::new();
    driver.press("e C d").lacks("exercise board").press("Esc Shift-Tab n d Enter");
    assert_eq!(driver.shows("Any piece may move").play("Nf4").piece(Square::F4), "knight");
}

#[test]
fn the_mouse_places_drags_and_removes() {
    let mut driver = editing(CASTLES);
    let [c3, d4, a1] = ["c3", "d4", "a1"].map(|square| driver.cell(square));
    let [white, black] = [0, 1].map(|row| knight(&driver, row));
    driver.click(black).click(c3).click(d4).click(d4);
    assert_eq!([Square::C3, Square::D4].map(|it| driver.piece(it)), ["black knight", "empty"]);
    driver.mouse(Gesture::Press, white).mouse(Gesture::Drag, d4).mouse(Gesture::Release, d4);
    driver.mouse(Gesture::Press, a1).mouse(Gesture::Release, white);
    driver.mouse(Gesture::RightPress, c3).click(d4).click(c3).click_on("t White to move");
    driver.click_on("done").click_on("Play it as a game");
    assert_eq!(driver.fen(), "r3k2r/8/8/8/8/2N5/8/4K2R b Kkq - 0 1");
}

#[test]
fn a_pasted_position_is_edited_and_can_be_undone() {
    let mut driver = Driver::new();
    assert_eq!(driver.press("e").paste(CASTLES).shows("Edit the").piece(Square::E2), "empty");
    assert_eq!(driver.press("u").piece(Square::E2), "white pawn");
}

#[test]
fn only_keys_that_work_are_listed() {
    let mut driver = editing(CASTLES);
    driver.shows("Ctrl-C quit").press("j").shows("the arrow keys move the cursor");
    driver.press("?").shows("k q r b n p Place a piece").lacks("hjkl").lacks("New game");
    assert_eq!(driver.press("Ctrl-C").outside, ["Quit"]);
}

#[test]
fn everything_fits_the_smallest_screen_in_every_look() {
    for (color, unicode) in [(true, true), (false, true), (false, false)] {
        let mut driver = editing(CASTLES);
        (driver.size, driver.app.cx.look) = ((40, 16), Look::new(color, unicode));
        for text in ["k q r b n p", "None", "t White to move", "O-O-O", "Home start", "d done"] {
            driver.shows(text);
        }
        assert_eq!(driver.text().matches('?').count(), 1, "{}", driver.text());
    }
}
