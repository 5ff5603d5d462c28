//! Endings on the screen, and the steps that lesson files gained for them.

use std::ops::RangeInclusive;

use arbiter::engine::Square;

use super::tests::{class, finish};
use crate::{
    collections::{courses::Course, lessons},
    training::{
        endgame::Judge,
        lesson::{Goal, Step, Trial, TryResult},
    },
    ui::tests::{driver::Driver, tablebases::public_tables},
};

const FILE: &str = r#"format = 1
lesson = "Club endings"

[[step]]
text = "Welcome."

[[step]]
text = "Hold this."
fen = "8/4k3/4P3/3K4/8/8/8/8 b - - 0 1"
goal = "hold-draw"
within = 2
solution = "Ke8"

[[step]]
text = "Mind the corner."
pieces = "Kh1"
mark = "h8"
"#;

fn at(title: &str, step: usize) -> Driver {
    let mut driver = Driver::new();
    driver.press("p").click_on("Endgames").click_on(title).press(&". ".repeat(step - 1));
    driver
}

fn endings() -> impl Iterator<Item = Step> {
    let all = [Course::Lessons, Course::Endgames].into_iter().flat_map(Course::lessons);
    let steps = all.flat_map(|it| it.lesson().steps);
    steps.filter(|step| matches!(step.goal, Goal::Ending(_)))
}

fn play_hints(men: RangeInclusive<usize>, judge: &Judge) {
    let is_finished = |step: &Step| {
        let judge = if *men.end() > 3 { judge.afresh() } else { judge.clone() };
        let (mut trial, mut result) = (Trial::new(step), TryResult::Open);
        while result == TryResult::Open {
            result = trial.play(step, trial.hint(step, &judge).unwrap(), &judge);
        }
        result == TryResult::Reached
            && trial.played.starts_with(&step.solution)
            && trial.moves() >= 3
    };
    let steps = endings().filter(|it| men.contains(&it.start.board().pieces().count()));
    assert_eq!(Vec::from_iter(steps.filter(|it| !is_finished(it)).map(|it| it.text)), [""; 0]);
}

#[test]
fn the_hints_finish_every_ending_of_three_men() {
    assert!(endings().count() >= 82);
    play_hints(3..=3, &Judge::default());
}

#[test]
#[ignore = "solves dozens of tables, which takes over a minute in a debug build"]
fn the_hints_finish_every_larger_ending() {
    play_hints(4..=32, &Judge::default());
}

#[test]
#[ignore = "reads the tables in ../shared/data"]
fn the_hints_of_the_tablebases_finish_every_ending_that_they_have() {
    let mut judge = Judge::default();
    judge.tablebases = public_tables();
    play_hints(3..=4, &judge);
}

#[test]
#[ignore = "reads the tables in ../shared/data"]
fn the_tablebases_know_a_slip_that_allows_en_passant() {
    let ending = "fen = \"6k1/8/8/8/1p6/8/P7/4K3 w - - 0 1\"\ngoal = \"hold-draw\"\nwithin = 9";
    let mut driver = Driver::new();
    driver.user.tablebases = public_tables();
    driver
        .paste(&format!("format = 1\nlesson = \"Pawns\"\n[[step]]\ntext = \"Hold.\"\n{ending}\n"));
    driver.press("/").type_text("a4").press("Enter").shows("a4 turns the draw into a loss");
}

#[test]
fn an_ending_tells_of_tablebases_that_are_not_there_and_goes_on() {
    let mut driver = Driver::new();
    driver.write("config/settings.toml", "tablebases = '~/nowhere'");
    driver.restart().size = (200, 24);
    driver.paste(FILE).press("Enter").shows("nowhere cannot be read");
    driver.play("Ke8").shows("Moves to hold: 1");
}

#[test]
fn every_text_leaves_the_board_in_view_and_every_name_is_its_own() {
    for built_in in Course::Endgames.lessons() {
        assert!(Course::Lessons.lessons().iter().all(|it| it.name != built_in.name));
        let (mut driver, lesson) = (Driver::new(), built_in.lesson());
        driver.press("p").click_on("Endgames").hold_jobs().click_on(&lesson.title).size = (40, 16);
        for step in lesson.steps {
            super::tests::assert_whole_beside_the_board(&mut driver, &step.text);
            driver.press(".");
        }
    }
}

#[test]
fn a_slip_stays_on_the_board_and_only_that_move_is_taken_back() {
    for keys in ["u", "Enter", "Esc", "i"] {
        let mut driver = at("The rule of the square", 2);
        driver.play("b5");
        let before = driver.fen();
        driver.press("/").type_text("Kg1").press("Enter").shows("Kg1 turns the win into a draw");
        assert_eq!(driver.shows("take it back").piece(Square::G1), "white king");
        assert_eq!(driver.press(keys).lacks("Slip").fen(), before);
        assert_eq!(class(&driver).trial.moves(), 1);
        assert_eq!(driver.press("Home").piece(Square::B4), "white pawn");
    }
}

#[test]
fn a_finished_theme_is_ticked_beside_the_lessons() {
    let mut driver = at("Key squares", 1);
    finish(&mut driver).shows("Next: The rook's pawn").shows("All endgames");
    driver.restart().press("p").click_on("Endgames").shows("✓ Key squares").lacks("✓ The opp");
}

#[test]
fn a_file_mixes_text_and_an_ending() {
    let mut driver = Driver::new();
    driver.paste(FILE).shows("Welcome.").press("i").shows("no move to make").press("Enter");
    driver.shows("Hold the draw for 2 moves.").play("Ke8").shows("Moves to hold: 1");
    assert!(driver.hand.flipped);
    finish(&mut driver);
    assert!(class(&driver).is_finished());
}

#[test]
fn a_mistake_in_the_new_steps_is_named_by_its_line() {
    for (right, wrong, message) in [
        ("goal = \"hold-draw\"\n", "", "7: This step needs \"goal\"."),
        ("hold-draw", "hold-drew", "10: \"hold-drew\" is not a goal. Did you mean \"hold-draw\"?"),
        ("hold-draw", "win-ending", "10: The goal \"win-ending\" needs enough to mate with"),
        ("4P3", "8", "10: The goal \"hold-draw\" needs a game that is not over."),
        ("Ke8", "Kd7", "12: \"Kd7\": "),
        ("\"h8\"", "\"h9\"", "17: \"h9\": "),
        ("mark =", "goal = \"hold-draw\"\nmark =", "17: The goal \"hold-draw\" needs \"fen\""),
        ("text = \"Welcome.\"", "", "4: This step needs \"text\"."),
    ] {
        let mistake = lessons::parse("file", &FILE.replace(right, wrong)).unwrap_err().to_string();
        assert!(mistake.starts_with(&format!("file:{message}")), "{mistake}");
    }
}
