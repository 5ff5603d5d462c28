//! The layout at every size of terminal.

use arbiter::engine::Role;

use super::driver::Driver;
use crate::ui::look::{Look, PieceStyle, art};

const SIZES: [(u16, u16); 12] = [
    (40, 16),
    (40, 70),
    (250, 16),
    (62, 22),
    (80, 24),
    (80, 60),
    (100, 30),
    (120, 40),
    (140, 46),
    (200, 55),
    (200, 62),
    (250, 70),
];

/// A new game in each size and each way of drawing.
pub fn every_board() -> impl Iterator<Item = Driver> {
    let mut glyphs = Look::new(true, true);
    glyphs.pieces = PieceStyle::Glyphs;
    let looks = [
        Look::new(true, true),
        glyphs,
        Look::new(false, true),
        Look::new(true, false),
        Look::new(false, false),
    ];
    looks.into_iter().flat_map(|look| {
        SIZES.map(|size| {
            let mut driver = Driver::new();
            (driver.size, driver.app.cx.look) = (size, look.clone());
            driver
        })
    })
}

#[test]
fn squares_are_square_and_evenly_labelled() {
    for driver in every_board() {
        let [a8, b7, h1] = ["a8", "b7", "h1"].map(|square| driver.cell(square));
        let (width, height) = (b7.0 - a8.0, b7.1 - a8.1);
        assert!(width == 2 * height || width == 2 * height + 1, "{}", driver.text());
        assert_eq!((a8.0 + 7 * width, a8.1 + 7 * height), h1);
    }
}

#[test]
fn the_board_grows_with_the_terminal() {
    let height = |size| {
        let mut driver = Driver::new();
        driver.size = size;
        driver.cell("a7").1 - driver.cell("a8").1
    };
    let sizes =
        [(40, 16), (80, 24), (100, 30), (120, 40), (140, 46), (200, 55), (200, 62), (250, 70)];
    assert_eq!(sizes.map(height), [1, 2, 3, 4, 5, 6, 7, 8]);
}

#[test]
fn the_turn_and_a_whole_refusal_are_shown_on_every_board() {
    for mut driver in every_board() {
        driver.play("e4 e5 d3 Nf6 Nc3 Bb4").choose("c3 d5").shows("White to move").shows("? help");
        driver.shows("The knight on c3 is pinned to its king by the bishop on b4.");
        assert!(driver.app.cx.look.unicode || driver.text().is_ascii());
    }
}

#[test]
fn a_message_taller_than_its_place_is_still_whole() {
    let mut driver = Driver::new();
    driver.size = (40, 16);
    driver.paste("pppppppp/pppppppp/pppppppp/8/8/PPPPPPPP/PPPPPPPP/PPPPPPPP w - - 0 1");
    let message = driver.app.status(None).unwrap().text;
    assert!(message.len() > 200);
    driver.shows(&message);
}

#[test]
fn too_small_a_terminal_asks_for_room() {
    for size in [(39, 30), (100, 15), (12, 6)] {
        let mut driver = Driver::new();
        driver.size = size;
        driver.shows("needs more room");
    }
}

#[test]
fn every_pixel_piece_is_different_and_leaves_the_edges_to_the_marks() {
    for height in 3..=8 {
        let mut pieces = Role::ALL.map(|role| art::piece(role, height).unwrap()).to_vec();
        for row in pieces.concat() {
            assert_eq!(row.chars().count(), usize::from(2 * height).max(7));
            assert!(row.starts_with(' ') && row.ends_with(' '));
        }
        pieces.sort();
        pieces.dedup();
        assert_eq!(pieces.len(), 6);
    }
}
