//! Tags, replacing a move, the whole tree, and saving a game in the file that it came from.

use std::fs;

use arbiter::notation::pgn;
use encoding_rs::{SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

use super::driver::Driver;

const FIRST: &str = "[White  \"Ann\"]\n\n1.e4   e5 1-0 \n\n\n";
const SECOND: &str = "[White \"Bo\"]\n\n1. d4 d5 *";
const THIRD: &str = "\n\n[White \"Cy\"]\n1. c4 {x} Zz9 2. g3 0-1";

fn club() -> String {
    [FIRST, SECOND, THIRD].concat()
}

fn on_second(bytes: &[u8]) -> Driver {
    let mut driver = Driver::new();
    driver.write("club.pgn", bytes);
    driver.press("o").type_text("club.pgn").press("Enter Down Enter");
    driver
}

fn file(driver: &Driver) -> String {
    fs::read_to_string(driver.path("club.pgn")).unwrap()
}

fn moves(driver: &Driver) -> String {
    let text = pgn::write(driver.game());
    Vec::from_iter(text.split_once("\n\n").unwrap().1.split_whitespace()).join(" ")
}

#[test]
fn the_form_sets_tags_and_result_and_remembers_the_name() {
    let mut driver = Driver::new();
    driver
        .play("e4 e5")
        .press("T")
        .type_text("Ann")
        .press("Tab")
        .type_text("x")
        .press("Tab")
        .type_text("Bo");
    driver
        .press("Tab Tab Right Tab Tab Tab")
        .type_text("2024-2-30")
        .press("Enter")
        .shows("\"x\" is no rating");
    driver
        .press("Backspace Enter")
        .shows("is no date")
        .press("Backspace Backspace")
        .type_text("9")
        .press("Enter");
    let text = pgn::write(driver.game());
    for tag in ["[White \"Ann\"]", "[Black \"Bo\"]", "[Result \"1-0\"]", "[Date \"2024.02.09\"]"] {
        assert!(text.contains(tag), "{text}");
    }
    driver.restart().play("f3 e5 g4 Qh4").press("T").shows("Ann").press("Up Right Enter");
    assert_eq!((driver.game().tag("White"), driver.game().tag("Black")), (None, Some("Ann")));
    driver.press("T Down Down Down Down Left Enter").shows("The board decides the result");
}

#[test]
fn a_replaced_move_keeps_the_rest_and_what_no_longer_plays() {
    let replace = |text: &str, steps: &str, mv: &str| {
        let mut driver = Driver::on_file(text);
        driver
            .press(steps)
            .press("m")
            .click_on("Replace it")
            .shows("in place of")
            .press("/")
            .type_text(mv)
            .press("Enter");
        driver
    };
    let mut driver =
        replace("1. e4 e5 2. Nf3 {Usual.} d6 (2... Nf6 3. Nxe5) 3. d4 0-1", ". .", "c5");
    driver.shows("3. Nxe5 no longer plays").lacks("Every later");
    assert!(moves(&driver).ends_with("3. d4 0-1") && moves(&driver).contains("Nxe5"));
    let mut driver =
        replace("1. e4 e5 2. Nf3 {Usual.} d6 (2... Nc6 3. Bb5) 3. d4 $1 0-1", ". .", "c5");
    driver.shows("Every later move still plays");
    assert_eq!(moves(&driver), "1. e4 c5 2. Nf3 {Usual.} 2... d6 (2... Nc6 3. Bb5) 3. d4 $1 0-1");
    let mut driver = replace("1. e4 e5 2. Bc4 Nc6 1-0", ".", "d4");
    driver.shows("2. Bc4 no longer plays. The pawn on e2 is in the way.");
    assert_eq!(
        moves(&driver),
        "1. d4 (1. e4 e5 2. Bc4 Nc6) 1... e5 {No longer plays: 2. Bc4 Nc6 1-0} *"
    );
}

#[test]
fn the_whole_tree_shows_folds_and_takes_clicks() {
    let mut driver =
        Driver::on_file("1. e4 {King's pawn.} e5 (1... c5 2. Nf3 (2. c3 $14) d6) 2. Nf3 $16 1-0");
    driver.size = (160, 30);
    driver
        .press("M")
        .shows("1.e4 King's pawn. 1...e5")
        .shows("▾ 1...c5 2.Nf3")
        .shows("▾ 2.c3 ⩲")
        .shows("2.Nf3 ±");
    driver.click_on("2.c3");
    assert!(driver.fen().contains("2P5"));
    driver.click_on("▾ 1...c5").shows("▸ 1...c5 …").lacks("2.c3").shows("1... e5: Black's pawn");
    driver.press("]").shows("2.c3").press("[ Z Z").shows("2.c3");
    driver.press("m").click_on("Assess").click_on("Black is winning").shows("1...e5 −+");
    assert!(moves(&driver).contains("e5 $19"));
}

#[test]
fn one_key_adds_the_engines_line_as_a_variation() {
    let mut driver = Driver::on_file("1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. d3 0-1");
    driver.press("End , L").shows("Added 4. Qxf7#");
    assert!(moves(&driver).contains("4. d3 (4. Qxf7# {[%eval #1"), "{}", moves(&driver));
    Driver::new().start_game(&[("Opponent", "level 1")]).press("L").shows("Step back");
}

#[test]
fn saving_updates_the_game_and_leaves_every_other_byte() {
    let mut driver = on_second(club().as_bytes());
    driver
        .lacks("unsaved")
        .play("c4")
        .shows("unsaved")
        .press("s")
        .shows("Enter updates it in club.pgn");
    driver.press("Enter").shows("Game 2 of club.pgn is updated").lacks("unsaved");
    driver.play("e6").press("s").type_text("club.pgn").press("Enter");
    assert_eq!(file(&driver), [FIRST, pgn::write(driver.game()).trim_end(), THIRD].concat());
    driver.press("g").lacks("●").lacks("listed anew").press("Enter");
    assert_eq!(moves(&driver), "1. d4 d5 2. c4 e6 *");
}

#[test]
fn a_new_game_that_is_saved_twice_is_in_its_file_once() {
    let mut driver = Driver::new();
    driver.write("club.pgn", [FIRST, SECOND].concat());
    driver.play("g3").press("s").type_text("club.pgn").press("Enter Enter").shows("Saved");
    driver.restart().play("g6").press("s Enter").shows("Game 3 of club.pgn is updated");
    assert!(
        file(&driver).starts_with(&[FIRST, SECOND].concat())
            && file(&driver).ends_with("1. g3 g6 *\n\n")
    );
    assert!(file(&driver).matches("g3").count() == 1 && !file(&driver).contains("????"));
    fs::remove_file(driver.path("club.pgn")).unwrap();
    driver.press("s Enter").shows("no longer has this game").press("Enter").lacks("unsaved");
    assert!(file(&driver).ends_with("1. g3 g6 *\n\n"));
}

#[test]
fn a_file_keeps_its_encoding_its_mark_and_its_line_ends() {
    let names = [
        (WINDOWS_1252, "Müller, Jürgen"),
        (WINDOWS_1251, "Ботвинник, Михаил Моисеевич"),
        (SHIFT_JIS, "羽生善治さんの対局の記録です、ソ表"),
        (encoding_rs::UTF_8, "Réti"),
    ];
    for (encoding, name) in names {
        let mark = if name == "Réti" { "\u{FEFF}" } else { "" };
        let encode = |second: &str| {
            let text = [mark, FIRST, second, THIRD].concat().replace('\n', "\r\n");
            encoding
                .encode(&text.replace("Ann", name).replace("Bo", name).replace("Cy", name))
                .0
                .into_owned()
        };
        let mut driver = on_second(&encode(SECOND));
        for mv in ["c4", "e6"] {
            driver.play(mv).press("s Enter").shows("is updated");
        }
        assert_eq!(driver.game().tag("White"), Some(name));
        assert_eq!(
            fs::read(driver.path("club.pgn")).unwrap(),
            encode(pgn::write(driver.game()).trim_end())
        );
    }
}

#[test]
fn an_outside_change_is_kept_whether_to_another_game_or_to_this_one() {
    let mut driver = on_second(club().as_bytes());
    driver.play("c4").write("club.pgn", format!("1. a3 *\n\n{}", club()));
    driver.press("s Enter").shows("Game 3 of club.pgn is updated");
    assert!(file(&driver).starts_with(&format!("1. a3 *\n\n{FIRST}")));

    let theirs = file(&driver).replace("2. c4", "2. Bf4");
    driver.play("e6").write("club.pgn", &theirs);
    driver.press("s Enter").shows("no longer has this game");
    assert_eq!(file(&driver), theirs);
    driver.press("Enter");
    assert!(file(&driver).starts_with(&theirs) && file(&driver).ends_with("2. c4 e6 *\n\n"));
}

#[test]
fn what_was_not_read_is_replaced_only_when_asked_and_is_kept_elsewhere() {
    let mut driver = on_second(club().as_bytes());
    driver
        .press("g Down Enter End")
        .play("e5")
        .press("s Enter")
        .shows("Not all of it was read")
        .press("Enter");
    assert_eq!(file(&driver), club());
    driver.press("s Enter Up Enter").shows("is updated");
    assert!(!file(&driver).contains("Zz9"));
    assert_eq!(fs::read_to_string(driver.path("data/deleted.pgn")).unwrap().trim(), THIRD.trim());
}

#[test]
fn a_packed_file_is_left_as_it_is() {
    let packed = zstd::encode_all(club().as_bytes(), 1).unwrap();
    let mut driver = on_second(&packed);
    driver
        .play("c4")
        .press("s Enter")
        .shows("is packed")
        .shows("unsaved")
        .press("g Ctrl-D Enter")
        .shows("is packed");
    assert_eq!(fs::read(driver.path("club.pgn")).unwrap(), packed);
}

#[test]
fn edits_come_back_from_the_list_marked_as_unsaved_until_saved_or_dropped() {
    let mut driver = on_second(club().as_bytes());
    driver
        .play("c4")
        .press("g")
        .shows("●2 Bo")
        .press("Up Enter")
        .lacks("unsaved")
        .press("g Down Enter");
    driver
        .shows("Your edits are not in the file yet")
        .shows("● unsaved")
        .play("e6")
        .press("g Enter")
        .play("Nc3");
    assert_eq!((driver.saved().len(), file(&driver)), (1, club()));
    driver
        .restart()
        .shows("unsaved")
        .press("o")
        .type_text("club.pgn")
        .press("Enter")
        .shows("●2 Bo")
        .press("Down Enter");
    assert_eq!(moves(&driver), "1. d4 d5 2. c4 e6 3. Nc3 *");
    driver.press("D").lacks("unsaved").press("g").lacks("●").press("Enter");
    assert_eq!((moves(&driver), driver.saved().len()), ("1. d4 d5 *".to_owned(), 1));
}

#[test]
fn a_deleted_game_is_put_back_byte_for_byte() {
    let mut driver = on_second(club().as_bytes());
    driver.press("g Ctrl-D").shows("Enter deletes game 2").press("Down Up");
    assert_eq!(file(&driver), club());
    driver.press("Ctrl-D Enter").shows("Game 2 is deleted").shows("2 games");
    assert_eq!(file(&driver), [FIRST, THIRD.trim_start()].concat());
    driver
        .press("Home Ctrl-D Enter Ctrl-D Enter")
        .shows("0 games")
        .press("Ctrl-Y Ctrl-Y Ctrl-Y")
        .shows("3 games");
    assert_eq!(file(&driver), club());
    let kept = fs::read_to_string(driver.path("data/deleted.pgn")).unwrap();
    assert!(["Ann", "Bo", "Zz9"].iter().all(|it| kept.contains(it)));
}
