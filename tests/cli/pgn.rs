//! `arbiter pgn check` and `arbiter pgn export`.

use std::{fs, io::Write};

use assert_cmd::Command;
use serde_json::json;

use crate::support::{PROGRAM, Ran};

const GOOD: &str = "[White \"Réti\"]\n\n1. e4 e5 1-0\n\n";
const FAULTY: &str = "1. e4 e5\n2. Ra3 *\n\n";

/// `arbiter pgn ...` beside a `games.pgn` with this content, which is also standard input.
fn pgn(line: &str, content: impl AsRef<[u8]>) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("games.pgn"), &content).unwrap();
    let mut command = Command::new(PROGRAM);
    command.current_dir(&folder).arg("pgn").args(line.split(' ')).write_stdin(content.as_ref());
    Ran::of(&mut command)
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn zstd(text: &str) -> Vec<u8> {
    zstd::encode_all(text.as_bytes(), 1).unwrap()
}

#[test]
fn check_names_the_file_line_game_and_reason_and_goes_on() {
    let ran = pgn("check games.pgn", [GOOD, FAULTY, GOOD].concat()).exits(1);
    let fault = "games.pgn:6: game 2: 2. Ra3: The pawn on a2 is in the way.";
    assert_eq!(ran.lines(), [fault, "games.pgn: 3 games, 6 half-moves, 1 faulty"]);
    assert_eq!(ran.err, "");
    assert_eq!(
        pgn("check -", GOOD).exits(0).out,
        "standard input: 1 game, 2 half-moves, no faults\n"
    );
}

#[test]
fn check_has_an_object_for_each_game() {
    let fen = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";
    let error = "2. Ra3: The pawn on a2 is in the way.";
    let expected = [
        json!({"game": 1, "plies": 2, "fen": fen, "error": null, "file": "games.pgn", "line": 1}),
        json!({"game": 2, "plies": 2, "fen": fen, "error": error, "file": "games.pgn", "line": 6}),
    ];
    assert_eq!(pgn("check --json games.pgn", [GOOD, FAULTY].concat()).exits(1).json(), expected);
}

#[test]
fn export_writes_what_could_be_read_and_reports_the_rest() {
    let ran = pgn("export -", [FAULTY, "[Variant \"Atomic\"] e4 *", GOOD].concat()).exits(1);
    assert_eq!(ran.out.matches("[Event ").count(), 2);
    assert!(ran.out.contains("\n1. e4 e5 *\n\n[") && ran.out.ends_with("\n1. e4 e5 1-0\n\n"));
    assert!(ran.err.contains(":2: game 1: ") && ran.err.ends_with("The game is left out.\n"));
    assert_eq!(pgn("export -", &ran.out).exits(0).out, ran.out);
}

#[test]
fn every_encoding_and_compression_reads_the_same() {
    let twice = GOOD.repeat(2);
    let expected = pgn("export -", &twice).exits(0);
    assert!(expected.out.contains("Réti"));
    for content in [
        twice.replace('\n', "\r").into_bytes(),
        twice.chars().map(|c| c as u8).collect(),
        format!("\u{FEFF}{twice}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        gzip(GOOD).repeat(2),
        zstd(GOOD).repeat(2),
        [&b"\x50\x2A\x4D\x18\x01\0\0\0x"[..], &zstd(&twice)].concat(),
    ] {
        assert_eq!(pgn("export games.pgn", content), expected);
    }
}

#[test]
fn a_damaged_archive_is_an_error_and_not_a_short_file() {
    for count in [1, 20_000] {
        let text = GOOD.repeat(count);
        for (name, packed) in [("gzip", gzip(&text)), ("zstd", zstd(&text))] {
            let cut = &packed[..packed.len() - 3];
            pgn("check games.pgn", cut).fails_with(&format!("This {name} file is cut short."));
        }
    }
    let mut corrupt = gzip(GOOD);
    *corrupt.iter_mut().nth_back(5).unwrap() ^= 1;
    pgn("check games.pgn", corrupt).fails_with("This gzip file cannot be unpacked");
}

#[test]
fn an_empty_file_is_not_passed_over_in_silence() {
    for line in ["check --json games.pgn", "export games.pgn"] {
        assert_eq!(pgn(line, "").exits(0).err, "games.pgn: There is no game in this file.\n");
    }
}

#[test]
fn a_missing_file_does_not_stop_the_others() {
    let ran = pgn("check missing.pgn games.pgn", GOOD).exits(2);
    assert!(ran.err.contains("missing.pgn: There is no such file") && ran.out.contains("1 game"));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    for line in ["check -", "check --json -", "export -"] {
        let ran = pgn(line, "[White \"\u{9b}\"] e4 {\x1b[2J} \x1bc\u{9b}").exits(1);
        assert!(!(ran.out + &ran.err).contains(['\x1b', '\u{9b}']), "{line}");
    }
}
