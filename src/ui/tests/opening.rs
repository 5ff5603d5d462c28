//! The open dialog, and reloading.

use arbiter::engine::Square;

use super::driver::Driver;
use crate::collections::samples::SAMPLES;

#[test]
fn every_sample_is_listed_previewed_and_opens() {
    for (index, sample) in SAMPLES.iter().enumerate() {
        let mut driver = Driver::new();
        driver.size = (120, 40);
        driver.press("o").press(&"Down ".repeat(index)).shows(sample.title()).shows(" pieces, ");
        driver.press("Enter").shows(sample.title()).lacks("unreadable").shows("0 of");
    }
}

#[test]
fn a_file_is_found_by_browsing_filtering_or_its_path() {
    let ways = |path: &str| {
        [
            "lessons\n\u{1}\n".to_owned(),
            "lessons\nzgz\n".to_owned(),
            "lessons/zug\t\n".to_owned(),
            "~/lessons/zugzwang.txt\n".to_owned(),
            format!("{path}\n"),
            format!("'{path}' \n"),
        ]
    };
    for way in 0..ways("").len() {
        let mut driver = Driver::new();
        let path = driver.write("lessons/zugzwang.txt", "queen d4");
        driver.press("o");
        for c in ways(path.to_str().unwrap())[way].chars() {
            match c {
                '\n' => driver.press("Enter"),
                '\t' => driver.press("Tab"),
                '\u{1}' => driver.press("Up"),
                c => driver.type_text(&c.to_string()),
            };
        }
        assert_eq!(driver.piece(Square::D4), "queen", "way {way}:\n{}", driver.text());
    }
}

#[test]
fn a_mistyped_path_does_not_open_a_similar_file() {
    let mut driver = Driver::new();
    driver.write("week12.txt", "queen d4");
    driver.press("o").type_text("week1.txt").press("Enter").shows("no such file");
}

#[test]
fn a_file_that_cannot_be_read_leaves_the_game_and_says_why() {
    let cases: [(&[u8], &str); 3] = [
        (b"\x89PNG\0\0\0", "not text"),
        (b"Dear diary", "not a setup file"),
        (b"# first\n8/8/8/8/8/8/8/K7 w - - 0 1", "bad.txt:2:"),
    ];
    for (content, reason) in cases {
        let mut driver = Driver::new();
        driver.write("bad.txt", content);
        let before = driver.play("e4").fen();
        driver.press("o").type_text("bad.txt").press("Enter").shows("Cannot open").shows(reason);
        assert_eq!(driver.fen(), before);
    }
}

#[test]
fn a_fen_file_opens_as_a_game() {
    let position = "4k3/8/8/8/8/8/4P3/4K3 b - - 3 40";
    let mut driver = Driver::on_file(&format!("\u{FEFF}{position}\r\n"));
    assert_eq!(driver.fen(), position);
    driver.play("Kd7").shows("40. … Kd7");
}

#[test]
fn reloading_reads_the_edited_file() {
    let mut driver = Driver::on_file("rook a1");
    driver.write("file.txt", "knight a1");
    assert_eq!(driver.press("r").shows("Reloaded").piece(Square::A1), "knight");
    driver.write("file.txt", "");
    assert_eq!(driver.press("r").shows("Cannot open").piece(Square::A1), "knight");
}

#[test]
fn control_characters_in_a_file_are_never_drawn() {
    let driver = Driver::on_file("A \x1b[2J\u{9b} title\nrook a1\n\x1b]0;x\x07 1 2\n");
    assert!(!driver.text().contains(|c: char| c.is_control() && c != '\n'));
}
