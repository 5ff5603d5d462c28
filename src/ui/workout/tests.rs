use jiff::ToSpan;

use crate::{
    collections::courses::{UNITS, Unit},
    profile::lesson_progress::LessonProgress,
    training::{experience::Experience, workout::Task},
    ui::{
        activities::{lesson, puzzle::tests::solve},
        tests::driver::Driver,
    },
};

const GAME: &str =
    "[White \"Ann\"]\n[Black \"Bo\"]\n[Result \"0-1\"]\n\n1. e4 e5 2. Qh5 Nc6 3. Qxe5+ Nxe5 0-1\n";

/// For someone who has passed the whole course.
fn with_settings(settings: &str) -> Driver {
    let mut driver = Driver::new();
    let lessons = UNITS.into_iter().flat_map(Unit::path).map(|it| it.name.to_owned()).collect();
    let progress = LessonProgress { lessons, ..LessonProgress::default() };
    progress.save(driver.user.folders.as_ref().unwrap()).unwrap();
    driver.write("config/settings.toml", settings);
    driver.restart();
    driver
}

#[test]
fn the_question_is_asked_once_and_sets_the_puzzles_the_opponent_and_the_guard() {
    let mut club = Driver::new();
    club.press("z")
        .shows("How well do you play?")
        .press("Down Down Down Down Enter")
        .shows("Your rating 1600");
    club.restart().press("n").shows("human-like").shows("1600").press("Esc 1").shows("Open files");
    assert!(!club.settings().guard);

    let mut beginner = Driver::new();
    beginner.press("1 Enter").shows("The rules come first").shows("1 of 5");
    assert!(beginner.restart().settings().guard && beginner.user.is_beginner());

    let mut silent = Driver::new();
    silent.press("1 Esc").restart().press("1").shows("Find the best move");
    assert_eq!(silent.settings().experience, Experience::Unknown);
}

#[test]
fn a_workout_runs_on_with_no_menu_is_resumed_and_ends_with_tomorrow() {
    let mut driver = with_settings("experience = 1200\nminutes = 3");
    driver
        .shows("3 puzzles")
        .press("1")
        .shows("1 of 3")
        .shows("Your first puzzles find your level.");
    solve(driver.after(50.0)).press("Enter").shows("2 of 3").press("V");
    driver.restart().shows("1 minute left").press("1").shows("3 of 3");
    solve(driver.after(40.0))
        .press("Enter")
        .shows("Today is done")
        .shows("2 of 3 right")
        .shows("Time today 2 minutes");
    driver.shows("Tomorrow: 3 puzzles.").press("Enter").shows("Today done");
    driver.today += 1.day();
    driver.press("Enter").shows("1 of 3").shows("A puzzle that you missed comes back");
}

#[test]
fn my_games_give_the_day_its_mistakes_and_a_review() {
    let mut driver = with_settings("experience = 1200\nname = \"Ann\"");
    let date = driver.today.strftime("%Y.%m.%d");
    driver.write("data/games/a.pgn", format!("[ArbiterFormat \"1\"]\n[Date \"{date}\"]\n{GAME}"));
    driver.restart().shows("1 new game, 15 puzzles").press("1").shows("You played Qxe5+ here.");
    driver.press("1").shows("Skip this part").press("Enter 1 Enter");
    driver.shows("Accuracy").shows("13 of 13").press("1").shows("Games reviewed 1");
    driver.press("Down Down Enter").shows("1 of 15");
}

#[test]
fn due_moves_come_first_and_a_file_that_has_gone_is_passed_over() {
    let mut driver = with_settings("experience = 1500");
    let file = driver.write("e4.pgn", "1. e4 e5 2. Nf3 *");
    driver.paste(file.to_str().unwrap()).press("B Enter").play("e4 Nf3");
    driver.today += 5.days();
    driver.press("1").shows("what is due in e4.pgn").shows("1 of").play("e4").shows("2 of");
    std::fs::remove_file(file).unwrap();
    driver.press("n Enter 1").shows("Skipped").shows("Find the best move");
}

#[test]
fn a_start_on_an_unfinished_game_still_says_what_today_holds() {
    let mut driver = with_settings("experience = 1200");
    solve(driver.play("e4").press("1"));
    driver.restart().shows("1. e4").shows("14 puzzles: 14 minutes left. Press 1 for that.");
}

#[test]
fn progress_draws_the_days_and_claims_nothing_without_games() {
    let mut driver = with_settings("experience = 1200");
    for _ in 0..3 {
        driver.today += 1.day();
        solve(driver.press("z"));
    }
    driver.press(":").type_text("my progress").press("Enter");
    for size in [(80, 24), (120, 40)] {
        driver.size = size;
        driver
            .shows("on 3 of the last 28 days")
            .shows("╭")
            .shows("too early to tell")
            .lacks("better");
    }
    driver.size = (40, 16);
    driver.shows("Puzzle rating").press("End").shows("Themes");
}

#[test]
fn an_endgame_comes_with_its_text_and_comes_back() {
    let mut driver = with_settings("experience = 1200");
    let mut steps = Vec::new();
    for _ in 0..5 {
        driver.press("1 V");
        while let Some(running) = driver.workout_step() {
            match running.part().task {
                Task::Endgame { step, .. } => {
                    steps.push(step);
                    lesson::tests::take_step(&mut driver);
                }
                Task::Game => _ = driver.press("1"),
                _ => _ = driver.press("N"),
            }
        }
        driver.press("Esc").today += 1.day();
    }
    assert_eq!(steps, [1, 1, 1, 1], "its text, the position, and both again when they are due");
}

#[test]
fn a_repertoire_that_has_gone_is_named_once() {
    let mut driver = with_settings("experience = 1500");
    let file = driver.write("e4.pgn", "1. e4 *");
    driver.paste(file.to_str().unwrap()).press("B Enter");
    std::fs::remove_file(file).unwrap();
    driver.press("1").shows("has gone").restart().press("1").lacks("has gone");
}

#[test]
fn a_workout_that_is_skipped_is_not_done_and_an_impossible_one_is_set_aside() {
    let mut driver = with_settings("experience = 1500");
    driver.press("1 1 Enter").shows("All of it was skipped").press("Enter").shows("15 puzzles");
    let stored = std::fs::read_to_string(driver.press("Enter V").path("data/today.json")).unwrap();
    driver.write("data/today.json", stored.replace("\"done\":1", "\"done\":99"));
    driver.restart().shows("damaged").press("1").shows("1 of 15");
}
