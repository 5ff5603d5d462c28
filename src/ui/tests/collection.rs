//! PGN files, and the list of a file's games or positions.

use std::{fs, io::Write, path::Path, sync::atomic::AtomicBool};

use super::driver::Driver;
use crate::{
    collections::{
        collection::{Row, State},
        document::Document,
        source::Source,
    },
    ui::input::mouse::Gesture,
};

const THREE: &str = r#"[Event "Vienna"] [Date "1910.??.??"] [White "Réti"] [Black "Tartakower"]
[Result "1-0"] 1. e4 c6 1-0

[Event "Club night"] [Date "2024.05.01"] [White "Bjørn"] [Black "Reti"] [Result "1/2-1/2"]
1. d4 d5 1/2-1/2

[Event "Club night"] [Date "2023.11.02"] [White "Ann"] [Black "Bo"] [Result "*"]
1. e4 e5
2. Ke3 *
"#;
const AFTER_E4_E5: &str = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";

fn on_bytes(bytes: &[u8]) -> Driver {
    let mut driver = Driver::new();
    driver.write("file.txt", bytes);
    driver.press("o").type_text("file.txt").press("Enter");
    driver
}

/// Each game starts from a position whose move number is the game's own number.
fn many(count: usize) -> String {
    let fen = "4k3/8/8/8/8/8/8/R3K3 w - - 0";
    (1..=count).map(|n| format!("[White \"P{n}x\"]\n[FEN \"{fen} {n}\"]\n\n*\n\n")).collect()
}

fn gzip(text: &str) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(text.as_bytes()).unwrap();
    packer.finish().unwrap()
}

#[test]
fn one_game_opens_at_its_start_if_finished_and_else_at_its_end() {
    assert_eq!(Driver::on_file("1. e4 e5 1-0").fen(), Driver::new().fen());
    assert_eq!(Driver::new().paste("1. e4 e5").fen(), AFTER_E4_E5);
}

#[test]
fn a_fault_is_named_and_the_moves_before_it_are_kept() {
    let mut driver = Driver::on_file(THREE);
    assert_eq!(driver.press("End Enter").shows("Game 3, line 9: ").shows("Ke3").fen(), AFTER_E4_E5);
}

#[test]
fn every_word_of_the_filter_must_match() {
    let games = |typed: &str| {
        let mut driver = Driver::on_file(THREE);
        driver.type_text(typed);
        let rows = [(0, "1 Réti"), (1, "2 Bjørn"), (2, "3 Ann")].into_iter();
        Vec::from_iter(rows.filter(|(_, text)| driver.has(text)).map(|(row, _)| row))
    };
    for (typed, expected) in [
        ("RETI", &[0, 1][..]),
        ("réti club", &[1]),
        ("white:reti", &[0]),
        ("black: reti", &[1]),
        ("bjorn", &[1]),
        ("draw", &[1]),
        ("1-0", &[0]),
        ("date:2024-05", &[1]),
        ("2023.11", &[2]),
        ("event:ann", &[]),
        ("white:", &[0, 1, 2]),
        ("#3", &[2]),
    ] {
        assert_eq!(games(typed), expected, "{typed}");
    }
}

#[test]
fn the_list_leaves_the_board_alone_and_comes_back_as_it_was() {
    let mut driver = Driver::new();
    driver.play("e4 e5").press("g").paste(THREE).shows("3 games").type_text("club").press("Down");
    assert_eq!(driver.press("Esc").lacks("3 games").fen(), AFTER_E4_E5);
    driver.press("g").shows("2 of 3 games").press("Enter").shows("Game 3");
}

#[test]
fn the_mouse_chooses_and_opens() {
    let mut driver = Driver::on_file(THREE);
    driver.mouse(Gesture::WheelDown, (9, 9)).click_on("Bjørn").lacks("3 games");
    driver.press("g").click_on("Ann").shows("3 games").click_on("Ann").shows("Game 3");
}

#[test]
fn a_large_file_is_indexed_in_the_background_in_any_packing() {
    let text = many(5000);
    let utf16 = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [format!("\u{FEFF}{text}").into_bytes(), gzip(&text), utf16] {
        let mut driver = Driver::new();
        let path = driver.write("file.txt", bytes);
        driver.hold_jobs().paste(path.to_str().unwrap()).run_job(0).after(0.0);
        driver
            .shows("so far")
            .shows("P1x")
            .type_text("p4999x")
            .release_jobs()
            .shows("1 of 5000 games");
        assert!(driver.press("Enter").fen().ends_with(" 4999"));
        assert!(driver.press("r").waits_for("1 of 5000").press("Enter").fen().ends_with(" 4999"));
    }
}

#[test]
fn a_file_cut_short_lists_what_it_has() {
    let bytes = gzip(&many(500));
    let mut driver = on_bytes(&bytes[..bytes.len() / 2]);
    driver.shows("The list ends early. This gzip file is cut short.");
    assert!(driver.press("Down Enter").fen().ends_with(" 2"));
}

#[test]
fn a_changed_file_is_listed_anew_and_not_misread() {
    let mut driver = Driver::on_file(THREE);
    driver.write("file.txt", many(40));
    driver.press("Down Enter").shows("The file had changed").shows("40 games");
    assert!(driver.press("Enter").fen().ends_with(" 2"));
}

#[test]
fn positions_are_listed_with_any_line_end() {
    let lines = [
        "# Two endings",
        "4k3/8/8/8/8/8/8/R3K3 w - - bm Ra7; id \"First\";",
        "",
        "4k3/8/8/8/8/8/8/8 w - -",
        "4k3/8/8/8/8/8/8/Q3K3 b - - 3 9",
    ];
    for end in ["\n", "\r\n", "\r", "\0\n"] {
        let mut driver = Driver::on_file(&lines.join(end));
        driver.shows("3 positions").shows("1 First White").press("Down Enter").shows("file.txt:4:");
        assert_eq!(driver.press("Down Enter").fen(), lines[4]);
    }
    assert_eq!(Driver::new().paste(lines[1]).fen(), "4k3/8/8/8/8/8/8/R3K3 w - - 0 1");
}

#[test]
fn a_large_file_has_a_preview_and_the_list_fits_any_screen() {
    let mut driver = Driver::new();
    driver.write(
        "big.pgn",
        format!("[White \"A\x1b[2J\"] 1. f3 e5 2. g4 Qh4# 0-1\n\n{}", many(5000)),
    );
    driver.press("o").type_text("big.pgn").shows("Black wins by checkmate").press("Enter");
    for size in [(40, 16), (80, 24), (250, 70)] {
        driver.size = size;
        driver.shows("P2x").lacks("\x1b");
    }
    driver.shows("Black wins by checkmate");
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_row_of_the_public_files_opens() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data");
    let files = ["epd", "pgn"].into_iter().flat_map(|it| fs::read_dir(data.join(it)).unwrap());
    let mut rows = 0;
    for path in files.map(|it| it.unwrap().path()).filter(|it| !it.ends_with("expected.tsv")) {
        let Document::Collection(mut list, indexer) =
            Document::open(&Source::File(path.clone()), Default::default()).unwrap()
        else {
            continue;
        };
        if let Some(indexer) = indexer {
            list.index = indexer.run(&AtomicBool::new(false), drop);
        }
        assert_eq!(list.index.state, State::Whole);
        let bytes = fs::read(&path).unwrap();
        let mut in_order = arbiter::notation::pgn::Reader::new(&bytes[..]).flatten();
        let count = list.index.len();
        for row in 0..count {
            if let Row::Game(record, _) = list.read(row).unwrap() {
                let seen = |it: &arbiter::notation::pgn::Record| {
                    (it.line, it.fault.clone(), arbiter::notation::pgn::write(&it.game))
                };
                assert_eq!(seen(&record), seen(&in_order.next().unwrap()), "{path:?}");
            }
        }
        rows += count;
    }
    assert!(rows > 348, "{rows}");
}
