//! Clicks, drags and the wheel.

use arbiter::engine::Square;

use super::{driver::Driver, sizes::every_board};
use crate::ui::input::mouse::Gesture;

#[test]
fn a_click_hits_the_square_that_the_labels_name_on_every_board() {
    for mut driver in every_board() {
        for keys in ["", "f"] {
            driver.press(keys);
            for square in Square::all().filter(|it| (it.file() + it.rank()) % 7 == 0) {
                let cell = driver.cell(&square.to_string());
                driver.click(cell);
                assert_eq!(driver.app.cx.hand.cursor, square, "{}", driver.text());
                driver.press("Esc");
            }
        }
    }
}

#[test]
fn click_and_click_moves_and_a_second_click_puts_down() {
    let mut driver = Driver::new();
    let [g1, e2, e4] = ["g1", "e2", "e4"].map(|square| driver.cell(square));
    driver.click(g1).shows("Knight on g1").click(g1).lacks("Knight on g1");
    driver.click(g1).click(e2).shows("Pawn on e2").click(e4).shows("1. e4");
}

#[test]
fn a_dragged_piece_follows_the_mouse_and_is_judged_where_it_drops() {
    let mut driver = Driver::new();
    let [g1, f3, e2] = ["g1", "f3", "e2"].map(|square| driver.cell(square));
    driver.mouse(Gesture::Press, g1).mouse(Gesture::Drag, f3).shows("[ ♞ ]");
    driver.mouse(Gesture::Release, (79, 0)).shows("White to move").lacks("●");
    driver.mouse(Gesture::Press, g1).mouse(Gesture::Release, e2).shows("Blocked path");
    driver.mouse(Gesture::Press, g1).mouse(Gesture::Release, f3).shows("1. Nf3");
}

#[test]
fn the_move_list_takes_clicks_and_the_wheel() {
    let mut driver = Driver::new();
    assert_eq!(driver.play("e4 e5 Nf3").click_on("e4").piece(Square::E5), "empty");
    assert_eq!(driver.mouse(Gesture::WheelDown, (0, 0)).piece(Square::E5), "black pawn");
    assert_eq!(driver.mouse(Gesture::WheelUp, (0, 0)).piece(Square::E5), "empty");
    let mut driver = Driver::on_file("rook a1\nmove a1 a2\nmove a2 b2");
    assert_eq!(driver.click_on("a2 → b2").piece(Square::B2), "rook");
}

#[test]
fn dialogs_and_the_footer_take_clicks() {
    let mut driver = Driver::at("8/4P3/8/8/8/k7/8/K7 w - - 0 1");
    assert_eq!(driver.choose("e7 e8").click_on("Rook").piece(Square::E8), "white rook");
    driver.press("R").click((0, 0)).lacks("resigns");
    driver.press("R").click_on("White resigns").shows("Draw by resignation");
    driver.size = (100, 24);
    driver.click_on("o open").click_on("Saavedra").shows("Open").click_on("Saavedra").shows("0 of");
}
