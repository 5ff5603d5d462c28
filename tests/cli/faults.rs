//! Ordinary files that are easily misread, through the real program.

use std::{
    fs,
    io::{Cursor, Write},
};

use assert_cmd::Command;
use encoding_rs::{Encoding, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

use crate::support::{Ran, at_home, with_fen};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/faults");

fn sample(name: &str) -> Vec<u8> {
    fs::read(format!("{FOLDER}/{name}")).unwrap()
}

/// Runs a command line beside a file named `file`, or `file.pgn` if it says so, and gives what that then holds.
fn beside(content: &[u8], line: &str, typed: impl Into<Vec<u8>>) -> (Ran, Vec<u8>) {
    let home = tempfile::tempdir().unwrap();
    let typed = typed.into();
    let is_saved_over = line.contains("file.pgn") || typed.windows(8).any(|it| it == b"file.pgn");
    let name = if is_saved_over { "file.pgn" } else { "file" };
    fs::write(home.path().join(name), content).unwrap();
    let mut command = Command::from(at_home(home.path()));
    let ran = Ran::of(command.args(line.split(' ')).write_stdin(typed));
    (ran, fs::read(home.path().join(name)).unwrap())
}

fn on(content: &[u8], line: &str, typed: &str) -> Ran {
    beside(content, line, typed).0
}

#[test]
fn each_sample_has_its_games_and_its_warning() {
    for (name, plies, code, warning) in [
        ("double-forfeit-result.pgn", &[6][..], 0, ""),
        ("forfeit-signs.pgn", &[0], 0, ""),
        ("half-point-result.pgn", &[2], 0, ""),
        ("scid-symbols.pgn", &[6], 0, ""),
        ("stale-castling-right.pgn", &[0], 1, "That right is dropped"),
        ("legacy-encoding.pgn", &[2], 0, "read as windows-1251"),
        ("result-contradicts.pgn", &[4], 0, "file:6: game 1: warning: The result 1-0 contradicts"),
        ("phantom-game.pgn", &[4, 2], 0, ""),
        ("renumbered-line-splits-game.pgn", &[6], 0, "start again at 1"),
        ("semicolons-between-moves.pgn", &[2], 0, "read as a comment"),
        ("last-move-illegal-loses-result.pgn", &[8], 1, ""),
        ("bad-tag-loses-game.pgn", &[4], 0, ""),
        ("heading-above-moves.txt", &[6], 0, "is skipped"),
        ("text-around-games.pgn", &[4], 0, ""),
        ("book-notation.pgn", &[6], 0, ""),
        ("lower-case-bishop.pgn", &[6], 0, "read as a bishop's move"),
        ("russian-letters.pgn", &[8], 0, ""),
        ("variant-name.pgn", &[2], 0, ""),
        ("archive.zip", &[4, 2], 0, ""),
        ("message-garbles-utf8.pgn", &[4], 0, ""),
    ] {
        let ran = on(&sample(name), "pgn check --json file", "");
        let found = Vec::from_iter(ran.json().iter().map(|game| game["plies"].as_u64().unwrap()));
        assert_eq!((&found[..], ran.code), (plies, code), "{name}");
        assert!(
            ran.err.contains(warning) && ran.err.is_empty() == warning.is_empty(),
            "{name}: {ran:?}"
        );
    }
}

fn encoded(encoding: &'static Encoding, name: &str, comment: &str) -> Vec<u8> {
    encoding.encode(&format!("[White \"{name}\"]\n\n1. e4 {{{comment}}} e5 *\n\n")).0.into_owned()
}

#[test]
fn a_legacy_encoding_is_named_wherever_it_first_shows() {
    let ascii = "[White \"Plain\"]\n\n1. d4 d5 *\n\n".repeat(3000).into_bytes();
    for (encoding, name, comment) in [
        (WINDOWS_1251, "Чёрные", "Хороший ход, занимает центр"),
        (WINDOWS_1250, "Dvořák", "Příliš žluťoučký kůň, černý ztrácí věž"),
        (WINDOWS_1252, "Müller", "Schöner Zug, Weiß steht besser"),
        (SHIFT_JIS, "山田太郎", "これは本当に良い手です、ソフトの表示"),
    ] {
        let file = [ascii.clone(), encoded(encoding, name, comment)].concat();
        let exported = on(&file, "pgn export file", "").exits(0).out;
        assert!(exported.contains(name) && exported.contains(comment), "{name}");
        let opened =
            on(&file, "--plain file", format!("list {name}\ngame 3001\nback\n").as_str()).out;
        assert!(opened.contains(name) && opened.contains(comment), "{opened}");
    }
}

#[test]
fn a_named_encoding_overrides_the_guess() {
    let file = encoded(WINDOWS_1251, "Таль", "");
    let ran = on(&file, "pgn export file --encoding koi8-r", "").exits(0);
    assert!(ran.out.contains("рЮКЭ") && ran.err.is_empty(), "{ran:?}");
    let board = on(&file.repeat(2), "--plain --encoding koi8-r", "open file\nlist\n").out;
    assert!(board.contains("рЮКЭ") && !board.contains("Таль"), "{board}");
    on(&file, "pgn export file --encoding klingon", "").fails_with("expected an encoding");
}

#[test]
fn no_break_spaces_are_no_language() {
    assert!(
        on(b"1.\xA0e4\xA0e5\xA02.\xA0Nf3 *", "pgn export file", "").exits(0).out.contains("2. Nf3")
    );
}

#[test]
fn a_fen_opens_as_people_pass_it_on() {
    let board = "6k1/5ppp/8/8/8/8/8/R5K1";
    let fen = format!("{board} w - - 0 1");
    for text in [
        String::from_utf8(sample("short-fen.fen")).unwrap(),
        String::from_utf8(sample("decorated-fen.fen")).unwrap(),
        board.to_owned(),
        format!("{board} w - - - -"),
        format!("{board} w - 0 1"),
        format!("{board} w KQkq - 0 1"),
        fen.replace(' ', "_"),
        format!("https://example.org/analysis/standard/{}?color=white", fen.replace(' ', "_")),
        format!("https://example.org/a?fen={}&tab=1", fen.replace('/', "%2F").replace(' ', "+")),
        format!("Mate in one\n\n\"{fen}\"\n"),
        format!("position fen {fen}"),
    ] {
        let ran = on(text.as_bytes(), "--plain file", "fen\n").exits(0);
        assert!(ran.lines().contains(&fen.as_str()), "{text}: {ran:?}");
    }
    assert!(with_fen("check Ra8", &format!("{board} w")).exits(0).err.is_empty());
    on(format!("FEN: {board}x w").as_bytes(), "--plain file", "").fails_with("\"x\" on rank 1");
    on(format!("{board} w - - 0 one").as_bytes(), "--plain file", "").fails_with("move number");
}

#[test]
fn puzzles_come_from_lines_with_no_best_move() {
    let solves = |content: &[u8], mv: &str| {
        on(content, "puzzles --plain file", mv).exits(0).out.contains("Solved")
    };
    assert!(solves(&sample("puzzle-pgn-opponent-first.pgn"), "Ra8\n"));
    assert!(solves(&sample("mate-epd-as-puzzle.epd"), "Ra8\n"));
    assert!(solves(b"6k1/5ppp/8/8/8/8/8/R5K1 w - - bm #1;", "Ra8\n"));
    assert!(solves(b"r5k1/5ppp/8/8/8/8/4R3/4R1K1 w - - dm 2;", "Re8\nRxe8\n"));
    let avoid = sample("epd-avoid-move.epd");
    assert!(solves(&avoid, "Qd4\n") && solves(&avoid, "Kd2\n") && !solves(&avoid, "Qxd5\n"));
}

#[test]
fn archives_are_unpacked_or_named() {
    let mut bzip2 = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    bzip2.write_all(b"1. e4 *").unwrap();
    assert_eq!(
        on(&bzip2.finish().unwrap(), "pgn check file", "").out,
        "file: 1 game, 1 half-move, no faults\n"
    );
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in
        [("read me.txt", "Hello"), ("__MACOSX/._a.pgn", "\0\x05"), ("a.PGN", "1. e4 *")]
    {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    let zip = zip.finish().unwrap().into_inner();
    assert!(
        beside(b"", "pgn check -", zip.clone()).0.out.ends_with("1 game, 1 half-move, no faults\n")
    );
    on(&zip[..zip.len() - 30], "pgn check file", "").fails_with("cut short");
    on(b"7z\xBC\xAF\x27\x1C\0\x04", "pgn check file", "").fails_with("a 7z archive");
    on(b"\xFD7zXZ\0\0", "pgn check file", "").fails_with("an xz archive");
}

#[test]
fn saving_says_what_would_be_lost() {
    let asked = |content: &[u8]| on(content, "--plain file.pgn", "save file.pgn\n").out;
    let faulty = asked(&sample("replace-drops-unread-moves.pgn"));
    assert!(faulty.contains("will be lost: the unread text from line 6"), "{faulty}");
    assert!(asked(b"1. e4 (1. d5) e5 *").contains("will be lost: the unread text from line 1"));
    assert!(asked(b"My notes\n1. e4 e5 *").contains("will be lost: the unread text from line 1"));
    let over =
        |content: &[u8], typed| on(content, "--plain", &format!("{typed}save file.pgn\n")).out;
    assert!(over(b"1. e4 e5 {Mine.} *", "e4\n").contains("1 half-move; the notes on 1 move"));
    assert!(over(b"1. e4 e5 *", "e4\ne5\nNf3\n").contains("holds nothing that this lacks"));
}

#[test]
fn a_file_of_games_is_never_replaced_whatever_it_starts_with() {
    let games = "[Event \"E\"]\n\n1. d4 *\n\n".repeat(500);
    for start in
        ["\0\0\0\0".to_owned(), "x\0\0y".to_owned(), "Some words of greeting.\n".repeat(2000)]
    {
        let file = start + &games;
        let (ran, after) = beside(file.as_bytes(), "--plain", "e4\nsave file.pgn\n1\n");
        assert!(!ran.out.contains("Replace") && after.starts_with(file.as_bytes()), "{ran:?}");
    }
}

#[test]
fn a_game_is_added_in_the_encoding_of_its_file() {
    let file = encoded(WINDOWS_1251, "Белые", "Хороший ход, занимает центр");
    let (_, after) = beside(&file, "--plain", "e4\ntag White Белые\nsave file.pgn\n1\n");
    assert_eq!(on(&after, "pgn export file", "").out.matches("Белые").count(), 2);
    assert!(str::from_utf8(&after[file.len()..]).is_err());
}

#[test]
fn an_ending_that_is_not_written_is_refused() {
    for (name, ending) in [("sheet.html", "html"), ("a.pgn.gz", "gz")] {
        let ran = on(b"", "--plain", &format!("save {name}\nopen {name}\n"));
        assert!(
            ran.out.contains(&format!("not as .{ending}.")) && ran.out.contains("no such file"),
            "{ran:?}"
        );
    }
}
