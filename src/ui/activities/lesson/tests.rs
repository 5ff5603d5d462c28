//! Lessons, their files, and progress.

use std::fs;

use arbiter::engine::Square;

use super::state::{LessonActivity, Phase};
use crate::{
    collections::{
        courses::{Course, UNITS, Unit},
        lessons,
    },
    training::{
        endgame::Judge,
        lesson::{Goal, Ply, Trial, TryResult},
    },
    ui::tests::driver::Driver,
};

const FILE: &str = include_str!("../../../../tests/fixtures/format-1/lesson.toml");
const PROGRESS: &str = include_str!("../../../../tests/fixtures/format-1/progress.json");

fn list(driver: &mut Driver) -> &mut Driver {
    driver.press("p").click_on("Lessons")
}

pub fn at(name: &str, step: usize) -> Driver {
    let mut driver = Driver::new();
    let mut path = UNITS.into_iter().flat_map(Unit::path);
    let index = path.position(|it| it.name == name).unwrap();
    list(&mut driver).press(&"Down ".repeat(index)).press("Enter").press(&". ".repeat(step - 1));
    driver
}

pub fn class(driver: &Driver) -> &LessonActivity {
    driver.activity::<LessonActivity>().unwrap()
}

/// Follows the hints to the end of the lesson.
pub fn finish(driver: &mut Driver) -> &mut Driver {
    while driver.app.dialogs.is_empty() {
        if class(driver).is_reading() {
            driver.shows("Enter go on").press("Enter");
            continue;
        }
        match driver.press("i").activity::<LessonActivity>().unwrap().phase {
            Phase::Hinted(ply) => {
                let (from, to) = ply.squares();
                driver.choose(&format!("{from} {to}"));
                if let Ply::Game(mv) = ply
                    && let Some(role) = mv.promotion()
                {
                    driver.press(&role.letter().to_lowercase().to_string());
                }
                assert!(!matches!(class(driver).phase, Phase::Missed(_)), "{}", driver.text());
            }
            Phase::Solved => _ = driver.shows("Enter go on").press("Enter"),
            _ => panic!("no hint:\n{}", driver.text()),
        }
    }
    driver.shows("Lesson finished")
}

#[test]
fn the_first_stage_leads_to_a_first_game() {
    let mut driver = at("rook", 1);
    let path = UNITS[..4].iter().flat_map(|it| it.path()).filter(|it| *it != UNITS[3].test());
    for built_in in path {
        assert_eq!(class(&driver).built_in(), Some(built_in));
        assert!(driver.saved().is_empty());
        while driver.app.dialogs.is_empty() {
            take_step(&mut driver);
        }
        driver.press(if built_in.puzzle_theme().is_some() { "Down Enter" } else { "Enter" });
    }
    driver.shows("Level 1");
    list(driver.restart()).shows("21 of 70 done").shows("✓ Your first game");
}

#[test]
fn the_hints_finish_every_lesson() {
    for built_in in Course::Lessons.lessons().iter().skip_while(|it| it.name != "counting") {
        for step in built_in.lesson().steps.iter().filter(|it| !it.solution.is_empty()) {
            if matches!(step.goal, Goal::Ending(_)) || step.within > Some(step.solution.len()) {
                continue;
            }
            let (mut trial, mut result, judge) =
                (Trial::new(step), TryResult::Open, Judge::default());
            while result == TryResult::Open {
                result = trial.play(step, trial.hint(step, &judge).unwrap(), &judge);
            }
            assert!(result == TryResult::Reached && trial.is_as_written(step), "{}", step.text);
        }
    }
}

/// On the smallest screen, a short text stands in the panel and a long one under the board.
#[track_caller]
pub fn assert_whole_beside_the_board(driver: &mut Driver, text: &str) {
    const BOARD: usize = 21;
    let files = if driver.hand.flipped { "h g f e d c b a" } else { "a b c d e f g h" };
    let screen = driver.shows(files).text();
    let panel = screen.lines().map(|it| it.chars().skip(BOARD).collect::<String>());
    let is_in_panel = Vec::from_iter(panel).join(" ").contains(text);
    assert!(is_in_panel || driver.has(text), "{text}\n{screen}");
}

#[test]
fn every_text_is_whole_and_leaves_the_board_in_view() {
    for built_in in Course::Lessons.lessons() {
        let mut driver = at(built_in.name, 1);
        for step in built_in.lesson().steps {
            driver.size = (40, 16);
            assert_whole_beside_the_board(&mut driver, &step.text);
            driver.size = (80, 24);
            let screen = driver.text();
            let title =
                screen.lines().find(|it| it.contains(&class(&driver).lesson.title)).unwrap();
            let left = title.chars().count() - class(&driver).lesson.title.len();
            let panel = screen.lines().map(|it| it.chars().skip(left).collect::<String>());
            assert!(panel.collect::<Vec<_>>().join(" ").contains(&step.text), "{screen}");
            driver.press(".");
        }
    }
}

#[test]
fn a_miss_says_why_and_starts_the_step_again() {
    for (name, step, moves, why) in [
        ("pawn", 2, "d2d3", "That was your last move, with 1 still to go."),
        ("capturing", 1, "a6a5", "The white pieces are yours here."),
        ("capturing", 3, "Qxd5", "After Qxd5, Black captures with exd5."),
        ("check", 1, "Ra7", "After Ra7, nothing attacks Black's king."),
        ("out-of-check", 2, "Kd1", "by moving the king. This time, do it by blocking."),
        ("checkmate", 2, "Qh5", "Qh5+ is check, but Black gets out of it with"),
        ("stalemate", 1, "Qg5", "After Qg5, Black still has a move: Kh7."),
        ("stalemate", 2, "Qg6", "Qg6 is stalemate"),
        ("castling", 1, "Kf1", "Kf1 is not castling."),
        ("queen-mate", 2, "Qd5", "Black answers Kxd5."),
    ] {
        let mut driver = at(name, step);
        let start = driver.app.activity.rules().board();
        driver.play(moves).shows("Try again").shows(why);
        assert!(class(&driver).trial.played.is_empty());
        assert_eq!(driver.app.activity.rules().board(), start);
    }
}

#[test]
fn an_illegal_move_gets_the_usual_refusal() {
    at("rook", 3).choose("a1 a7").shows("Blocked path").lacks("Try again");
    at("castling", 4).choose("e1 g1").shows("Illegal move").shows("f8");
}

#[test]
fn a_skipped_step_comes_back_before_the_lesson_counts() {
    let mut driver = at("king", 2);
    driver.choose("d4 e5 e5 f6 f6 g7").press("Enter").shows("Step 1 of 2");
    assert!(driver.user.progress.lessons.is_empty());
    finish(&mut driver);
    assert!(driver.user.progress.lessons.contains("king"));
}

#[test]
fn the_game_on_the_board_is_kept() {
    let mut driver = Driver::new();
    list(driver.play("e4")).press("Enter").choose("a1 a5").shows("Well done");
    assert_eq!(driver.restart().piece(Square::E4), "white pawn");
}

#[test]
fn a_teacher_saves_changes_and_reloads_a_lesson() {
    let mut driver = at("pins", 1);
    driver.press("s").type_text("mine").press("Enter").shows("Saved");
    let text = fs::read_to_string(driver.path("mine.toml")).unwrap();
    driver.press("o").type_text("mine.toml").press("Enter .");
    driver.write("mine.toml", text.replace("\"Pins\"", "\"Nails\""));
    driver.press("r").shows("Nails").shows("Step 2 of 4");
    finish(&mut driver);
    assert!(driver.user.progress.lessons.is_empty());
}

#[test]
fn a_pasted_lesson_in_format_1_is_played_from_either_side() {
    let mut driver = Driver::new();
    finish(driver.paste(FILE).shows("Club night"));
    assert!(driver.app.cx.hand.flipped);
}

#[test]
fn a_file_opens_alike_with_any_line_ends() {
    for end in ["\r", "\r\n"] {
        let text = format!("# A comment\n{FILE}").replace('\n', end);
        finish(Driver::on_file(&text).shows("Club night"));
        let mistake = lessons::parse("file.txt", &text.replace("pd4", "pd9")).unwrap_err();
        assert_eq!(mistake.line, Some(7), "{mistake}");
    }
}

#[test]
fn a_mistake_in_a_file_is_named_by_its_line() {
    for (right, wrong, message) in [
        ("format = 1", "format = 2", "1: This lesson is in format 2"),
        ("format = 1\n", "", "1: A lesson needs \"format\"."),
        ("corners.\"", "corners.", "5: This line cannot be read"),
        ("pd4", "pd9", "6: \"pd9\": Write a piece like"),
        ("\"visit\"", "\"vist\"", "7: \"vist\" is not a goal. Did you mean \"visit\"?"),
        ("\"visit\"", "\"capture-all\"", "8: The goal \"capture-all\" takes no \"squares\"."),
        ("within", "withn", "9: \"withn\" is not a key here. Did you mean \"within\"?"),
        ("within = 2", "within = 0", "9: \"within\" takes a number from 1 to 99."),
        (" a8h8", "", "10: This solution ends before the goal is reached."),
        ("text = \"Black mates in one.\"\n", "", "12: This step needs \"text\"."),
        ("\"mate\"", "\"escape\"", "15: The goal \"escape\" needs a king in check."),
        ("Ra1#", "Ra2", "16: This solution misses the goal. Ra2 does not give check"),
    ] {
        let text = FILE.replace(right, wrong);
        let mistake = lessons::parse("file.txt", &text).unwrap_err().to_string();
        assert!(mistake.starts_with(&format!("file.txt:{message}")), "{mistake}");
        Driver::new().paste(&text).shows("Cannot open").shows(message);
    }
}

#[test]
fn progress_in_format_1_is_read_and_merged_with_another_copy() {
    let mut driver = Driver::new();
    driver.write("data/progress.json", PROGRESS);
    let mut other = driver.second_copy();
    list(&mut driver).shows("✓ The bishop").press("Enter").shows("The queen");
    finish(list(&mut other).press("Down Enter"));
    finish(&mut driver);
    let stored = fs::read_to_string(driver.path("data/progress.json")).unwrap();
    assert_eq!(stored, PROGRESS.replace("\"rook\"", "\"king\",\n    \"queen\",\n    \"rook\""));
}

#[test]
fn damaged_progress_is_set_aside_and_newer_progress_is_left_alone() {
    let mut driver = Driver::new();
    for number in 1..=2 {
        driver.write("data/progress.json", format!("{{{number}"));
        list(&mut driver).press("Esc").shows("is damaged");
        let aside = driver.path(&format!("data/damaged/progress.json{}", "~".repeat(number - 1)));
        assert_eq!(fs::read_to_string(aside).unwrap(), format!("{{{number}"));
    }
    let path = driver.write("data/progress.json", "{\"format\": 2}");
    finish(list(&mut driver).press("Enter").shows("later Arbiter")).shows("Not saved");
    assert_eq!(fs::read_to_string(path).unwrap(), "{\"format\": 2}");
}

/// Plays the step on the board to its end with the best moves, and goes on.
pub fn take_step(driver: &mut Driver) {
    while let Some(lesson) = driver.activity::<super::LessonActivity>().filter(|it| !it.leads_on())
    {
        let text = match lesson.trial.hint(lesson.step(), &lesson.judge).unwrap() {
            super::Ply::Game(mv) => arbiter::notation::uci::write(mv),
            super::Ply::Board(from, to) => format!("{from}{to}"),
        };
        driver.play(&text);
    }
    driver.press("Enter");
}
