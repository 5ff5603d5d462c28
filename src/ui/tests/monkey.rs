//! Random keys, clicks and resizes.

use super::driver::Driver;
use crate::ui::{
    keymap::BINDINGS,
    message::{Gesture, Message},
};

const GESTURES: [Gesture; 8] = [
    Gesture::Press,
    Gesture::Press,
    Gesture::Press,
    Gesture::Drag,
    Gesture::Release,
    Gesture::RightPress,
    Gesture::WheelUp,
    Gesture::WheelDown,
];
const PASTES: [&str; 5] = [
    "[White \"国际\"] 1. e4 (1. d4) e5 1-0\n\n[Event \"\x1b\"] 1. Ke2 *",
    "8/PPPP4/8/7k/K7/8/4pppp/8 w - - 0 1",
    "国际象棋 \x1b[31m\npawn 9 9\nwhite pawn b7\nturn white\nrook a1\nmove a1 a9 move a1 a5",
    "♞ é 国",
    "",
];

fn rampage(seed: u64, events: usize) {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut driver = Driver::new();
    let keys: Vec<&str> = BINDINGS.iter().flat_map(|binding| binding.keys).copied().collect();
    let other = ["a", "e", "4", "x", "N", "é", "国", "Backspace", "Delete", "PageUp", "PageDown"];
    for _ in 0..events {
        let (width, height) = driver.size;
        match random.u8(..100) {
            0..45 => _ = driver.press(random.choice(&keys).unwrap()),
            45..53 => _ = driver.press(random.choice(other).unwrap()),
            53..65 => _ = driver.press("Tab Enter"),
            65..70 => _ = driver.press("Esc"),
            70..88 => {
                let cell = (random.u16(..=width), random.u16(..=height));
                driver.mouse(random.choice(GESTURES).unwrap(), cell);
            }
            88 => _ = driver.send(Message::Paste(random.choice(PASTES).unwrap().into())),
            89..92 => driver.size = (random.u16(1..42), random.u16(1..18)),
            92 if random.bool() => driver.size = (random.u16(40..=250), random.u16(16..=70)),
            _ => driver.size = (random.u16(40..90), random.u16(16..30)),
        }
        // The program draws once for each burst of events, too.
        if random.u8(..4) == 0 {
            let buffer = driver.buffer();
            assert!(buffer.content.iter().all(|cell| !cell.symbol().contains(char::is_control)));
        }
        driver.outside.clear();
    }
}

#[test]
fn a_hundred_thousand_events_cause_no_panic() {
    std::thread::scope(|scope| {
        for seed in 0..4 {
            scope.spawn(move || rampage(seed, 25_000));
        }
    });
}
