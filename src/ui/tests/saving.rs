//! Nothing is lost.

use std::{fs, path::PathBuf};

use arbiter::{engine::Square, notation::pgn};

use super::driver::Driver;
use crate::{profile::practice, training::experience::Experience, ui::shell::autosave::GAME};

#[test]
fn the_next_start_is_back_in_the_game_with_its_clock_waiting() {
    let mut driver = Driver::new();
    driver
        .start_game(&[("You play", "Black"), ("Clock", "5+3")])
        .play("e4")
        .after(7.0)
        .play("c5")
        .after(20.0);
    let position = driver.fen();
    driver
        .restart()
        .after(60.0)
        .shows("paused")
        .shows("4:43")
        .shows("4:56")
        .shows("h g f e d c b a");
    assert_eq!(driver.fen(), position);
    driver.play("Nf3").after(6.0).shows("4:50");
    assert_eq!(driver.saved().len(), 1);
}

#[test]
fn the_place_in_a_variation_is_kept() {
    let mut driver = Driver::new();
    let position = driver.play("e4 e5 Nf3").press(", ,").play("c5 c3 d5").press(",").fen();
    assert_eq!(driver.restart().fen(), position);
}

#[test]
fn an_exercise_is_kept_as_a_setup_file() {
    let mut driver = Driver::on_file(
        "coords rowcol\npawn 2 1\nknigt 1 1\nmove 2 1 4 1\nmove 4 1 5 1\nmove 9 9 1 1",
    );
    assert!(driver.saved().is_empty(), "a file that is only looked at is not copied");
    driver.press(".").choose("a5 a4").restart().shows("file.txt").shows("(9,9)");
    assert_eq!(driver.piece(Square::A4), "pawn");
    assert!(fs::read_to_string(&driver.saved()[0]).unwrap().contains("move (4,1) to (5,1)"));
}

#[test]
fn every_game_is_under_my_games_and_a_finished_one_is_not_resumed() {
    let mut driver = Driver::new();
    driver.play("d4 d5").start_game(&[]).play("f3 e5 g4 Qh4").restart().lacks("Qh4");
    driver.press("o").type_text("my games").press("Enter").shows("f3 e5 g4").shows("d4 d5 board");
    driver.type_text("d5").press("Enter").shows("1. d4 d5").restart().shows("1. d4 d5");
    driver.press("n Enter").restart().lacks("d4");
    assert_eq!(driver.saved().len(), 2);
}

#[test]
fn choosing_the_game_on_the_board_makes_no_copy_of_it() {
    let mut driver = Driver::new();
    driver.start_game(&[("Clock", "5+3")]).play("e4").after(3.0).press("o").after(3.0);
    driver.type_text("my games").press("Enter Enter").play("e5").shows("1. e4 e5");
    assert_eq!(driver.saved().len(), 1);
}

#[test]
fn two_copies_never_overwrite_each_other() {
    let mut first = Driver::new();
    let mut second = first.play("e4").second_copy();
    second.play("c5");
    first.play("e5").waits_for("Both versions");
    let texts: Vec<String> =
        first.saved().iter().map(|it| fs::read_to_string(it).unwrap()).collect();
    for moves in ["1. e4 c5", "1. e4 e5"] {
        assert!(texts.iter().any(|text| text.contains(moves)), "{texts:?}");
    }
}

#[test]
fn a_damaged_save_is_set_aside_and_reported() {
    let damages: [fn(String) -> String; 4] = [
        |_| String::new(),
        |_| "\0\0\0\0".to_owned(),
        |text| text.replace("Nf3", "Nf4"),
        |text| text[..text.find("2. Nf3").unwrap()].to_owned(),
    ];
    for damage in damages {
        let mut driver = Driver::new();
        let path = driver.play("e4 e5 Nf3").saved().remove(0);
        let damaged = damage(fs::read_to_string(&path).unwrap());
        fs::write(&path, &damaged).unwrap();
        driver.second_copy().shows("damaged").shows("White to move");
        let aside = driver.path("data/damaged").join(path.file_name().unwrap());
        assert_eq!(fs::read_to_string(aside).unwrap(), damaged);
    }
}

#[test]
fn a_save_from_a_later_release_is_left_alone() {
    let mut driver = Driver::new();
    let path = driver.write("data/games/next.pgn", "[ArbiterFormat \"2\"]\n\n1. e4 *\n");
    driver.restart().shows("later Arbiter");
    assert!(path.exists());
}

#[test]
fn a_folder_that_cannot_be_written_gives_a_lasting_warning_and_play_goes_on() {
    let mut driver = Driver::new();
    let obstacle = driver.write("data", "a file where the folder should be");
    driver.play("e4").waits_for("Not saved").play("e5").shows("1. e4 e5").shows("Not saved");
    fs::remove_file(obstacle).unwrap();
    driver.play("Nf3").restart().shows("2. Nf3");
}

#[test]
fn files_in_format_1_open_whole() {
    let mut driver = Driver::new();
    driver.size = (120, 40);
    driver.write("data/games/a.pgn", include_str!("../../../tests/fixtures/format-1/game.pgn"));
    driver
        .restart()
        .shows("h g f e d c b a")
        .shows("4:41")
        .shows("4:53")
        .shows("The Sicilian.")
        .shows("e5 c5!?");
    driver.write("data/games/b.txt", include_str!("../../../tests/fixtures/format-1/exercise.txt"));
    driver.write("data/current", "b.txt");
    assert_eq!(driver.second_copy().shows("Week one").shows("1 of 2").piece(Square::H3), "pawn");
}

fn save(driver: &mut Driver, name: &str) {
    driver.press("s").type_text(name).press("Enter");
}

#[test]
fn each_format_saves_and_opens_again() {
    for name in ["a.pgn", "a.fen", "a.txt"] {
        let mut driver = Driver::new();
        let position = driver.play("e4 e5 Ke2 Nf6").fen();
        save(&mut driver, name);
        driver.shows("Saved").press("n Enter o").type_text(name).press("Enter End");
        let without_counters = |fen: &str| fen.split(' ').take(4).collect::<String>();
        assert_eq!(without_counters(&driver.fen()), without_counters(&position), "{name}");
    }
}

#[test]
fn saving_asks_before_it_overwrites() {
    let mut driver = Driver::new();
    let path = driver.write("notes.txt", "precious");
    save(&mut driver, "notes.txt");
    driver.shows("That file exists").press("Enter");
    assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
    save(&mut driver, "notes.txt");
    driver.press("Up Enter").shows("Saved");
    assert!(fs::read_to_string(&path).unwrap().ends_with("turn white\n"));
}

#[test]
fn saving_never_drops_the_other_games_of_a_file() {
    let (mut driver, old) = (Driver::new(), "[Event \"A\"]\n\n1. a3 *\n\n[Event \"B\"]\n\n1. b3");
    let path = driver.write("club.pgn", old);
    save(driver.play("e4"), "club.pgn");
    driver.lacks("Replace").press("Enter").shows("Saved");
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.starts_with(old));
    assert_eq!(
        pgn::Reader::new(text.as_bytes()).filter(|it| it.as_ref().unwrap().fault.is_none()).count(),
        3
    );

    let path = driver.write("club.txt", old);
    save(&mut driver, "club.txt");
    driver.shows("Choose another name");
    assert_eq!(fs::read_to_string(path).unwrap(), old);
}

/// A game whose last move could not be saved, and what stands in the way.
fn failing() -> (Driver, PathBuf) {
    let mut driver = Driver::new();
    let obstacle = driver.write("data", "a file where the folder should be");
    driver.play("e4");
    (driver, obstacle)
}

#[test]
fn nothing_replaces_or_quits_an_unsaved_game_without_asking() {
    for keys in [
        "q",
        "Ctrl-C",
        "n Enter",
        "o Enter",
        "p Enter Enter",
        "p Down Enter Enter",
        "p Down Down Down Enter",
        "e d Enter",
    ] {
        let (mut driver, _) = failing();
        driver.press(keys).shows("Not saved: the game").shows("without saving").press("Enter");
        driver.press("Esc Esc").shows("1. e4");
        assert_eq!(driver.outside, [""; 0], "{keys}");
    }
    failing().0.paste("1. d4").shows("without saving").press("Down Enter").shows("1. d4");
}

#[test]
fn an_unsaved_game_can_be_given_up_or_saved_elsewhere() {
    let (mut driver, _) = failing();
    assert_eq!(driver.press("q Down Enter").outside, ["Quit"]);
    assert_eq!(driver.end()[0].0, GAME);
    assert_eq!(failing().0.press("Ctrl-C Ctrl-C").outside, ["Quit"]);

    let (mut driver, _) = failing();
    assert_eq!(
        driver
            .press("n Left Left Enter Down Enter")
            .lacks("e4")
            .lacks("Not saved")
            .press("q")
            .outside,
        ["Quit"]
    );

    let (mut driver, _) = failing();
    driver.press("q Up Enter").type_text("rescued").press("Enter q");
    assert!(driver.outside == ["Quit"] && driver.end().is_empty());
    assert!(fs::read_to_string(driver.path("rescued.pgn")).unwrap().contains("1. e4"));
}

#[test]
fn a_save_that_fails_only_as_the_program_quits_is_asked_about() {
    let mut driver = Driver::new();
    driver.write("data", "a file where the folder should be");
    driver.hold_jobs().play("e4").press("q").release_jobs().shows("Quit without saving");
    assert_eq!(driver.outside, [""; 0]);
}

#[test]
fn a_failed_save_is_tried_again_by_itself() {
    let (mut driver, obstacle) = failing();
    fs::remove_file(obstacle).unwrap();
    driver.waits_for("Saving works again").lacks("Not saved");
    assert_eq!((driver.saved().len(), driver.app.next_tick()), (1, None));
}

fn lock(driver: &Driver, name: &str) -> fs::File {
    let file = fs::File::open(driver.write(name, "")).unwrap();
    file.lock().unwrap();
    file
}

#[test]
fn a_held_lock_delays_the_save_and_never_splits_the_game() {
    let mut driver = Driver::new();
    let held = lock(driver.play("e4"), "data/lock");
    driver.play("e5").shows("Not saved").shows("holds").play("Nf3").lacks("changed elsewhere");
    drop(held);
    let [file] = &driver.waits_for("Saving works again").saved()[..] else {
        panic!("it was split")
    };
    assert!(fs::read_to_string(file).unwrap().contains("2. Nf3"));
}

#[test]
fn a_lock_that_is_held_to_the_end_loses_no_move() {
    let mut driver = Driver::new();
    let _held = lock(driver.play("e4"), "data/lock");
    assert!(driver.hold_jobs().play("e5").end().is_empty());
    driver.second_copy().shows("1. e4 e5");
}

#[test]
fn a_held_puzzle_lock_holds_up_no_key_and_the_result_counts_once() {
    let mut driver = Driver::new();
    let held = lock(&driver, "data/practice.lock");
    driver.press("z Enter").hold_jobs().press("V N").shows("Find the best move");
    driver.release_jobs().shows("Not saved");
    drop(held);
    driver.waits_for("Saving works again");
    let (stored, _) = practice::load(driver.user.folders.as_ref(), Experience::New);
    assert_eq!(stored.days[&driver.today].total().tried, 1);
}

#[test]
fn a_file_that_changes_during_the_question_is_asked_about_again() {
    let mut driver = Driver::new();
    let path = driver.write("game.pgn", "1. e4 *");
    save(driver.play("e4 e5"), "game.pgn");
    driver.shows("holds nothing that this lacks").write("game.pgn", "1. e4 {Elsewhere.} c5 *");
    driver.press("Down Enter").shows("will be lost: 1 half-move");
    assert!(fs::read_to_string(path).unwrap().contains("Elsewhere"));
}

#[test]
fn a_save_that_is_not_waited_for_still_reports_its_failure() {
    let mut driver = Driver::new();
    save(driver.hold_jobs(), "nowhere/game.pgn");
    driver
        .after(1.0)
        .shows("Saving")
        .press("Esc")
        .lacks("Saving")
        .release_jobs()
        .shows("Not saved");
}
