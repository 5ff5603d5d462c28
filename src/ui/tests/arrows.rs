//! Drawing on the board, and saving it as a picture.

use std::fs;

use arbiter::game::ShapeColor;

use super::driver::Driver;
use crate::ui::input::mouse::Gesture;

fn pgn(driver: &mut Driver) -> String {
    driver.press("Y").outside.pop().unwrap().replace('\n', " ")
}

#[test]
fn arrows_and_circles_are_drawn_by_key_and_kept_with_the_move() {
    let mut driver = Driver::new();
    driver.play("d4").press("A Up Up").shows("Green from e2").shows("↑").press("A A Tab Enter");
    let text = pgn(driver.restart());
    assert!(text.contains("[%cal Ge2e4]") && text.contains("[%csl Re4]"), "{text}");
    driver.press("A Up Up A A Left Esc A ,");
    let text = pgn(&mut driver);
    assert!(!text.contains("%cal") && text.contains("[%csl Re4]"), "{text}");
}

#[test]
fn the_right_button_draws_unless_there_is_a_piece_to_put_down() {
    let mut driver = Driver::new();
    let [from, to] = ["g1", "f3"].map(|it| driver.play("").cell(it));
    let drag = |driver: &mut Driver, color| {
        driver.mouse(Gesture::RightPress, from).mouse(Gesture::RightDrag, to);
        pgn(driver.mouse(Gesture::RightRelease(color), to))
    };
    assert!(!drag(driver.press("Enter"), None).contains("%cal") && driver.hand.held.is_none());
    assert!(drag(&mut driver, None).contains("[%cal Gg1f3]"));
    assert!(drag(&mut driver, Some(ShapeColor::Blue)).contains("[%cal Bg1f3]"));
}

#[test]
fn the_board_is_saved_as_a_picture_and_asks_before_replacing_one() {
    let mut driver = Driver::new();
    driver.play("e4 e5");
    for (name, start) in [("a.svg", &b"<svg"[..]), ("a.png", b"\x89PNG"), ("a.gif", b"GIF89a")] {
        driver.press("s").type_text(name).press("Enter").shows("Saved");
        let first = fs::read(driver.path(name)).unwrap();
        assert!(first.starts_with(start));
        driver.press("f s").type_text(name).press("Enter").shows("that picture will be lost");
        assert_eq!(fs::read(driver.path(name)).unwrap(), first);
        driver.press("Up Enter").shows("Saved");
        assert_ne!(fs::read(driver.path(name)).unwrap(), first);
    }
}
