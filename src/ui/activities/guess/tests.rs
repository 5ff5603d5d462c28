use arbiter::notation::pgn;

use super::*;
use crate::{
    collections::classics::classics, profile::lesson_progress::LessonProgress,
    ui::tests::driver::Driver,
};

const SHORT: &str = "[White \"Greco, Gioachino\"]\n[Result \"1-0\"]\n\n\
    1. e4 e5 2. Qh5 Nc6 3. Bc4 {The bishop aims at f7.} Nf6 4. Qxf7# 1-0";

fn guessing(text: &str, side: Option<Color>) -> Driver {
    let game = pgn::Reader::new(text.as_bytes()).next().unwrap().unwrap().game;
    let mut driver = Driver::new();
    driver.show(GuessActivity::new(Guessing::new(game, side).unwrap(), None), None);
    driver.after(0.0);
    driver
}

fn points(driver: &Driver) -> u32 {
    driver.activity::<GuessActivity>().unwrap().guessing.points
}

#[test]
fn a_guess_scores_by_its_worth_and_the_game_goes_on_with_its_own_move() {
    let mut driver = guessing(SHORT, None);
    driver.shows("What did Greco play?").play("e4").shows("Right").shows("3 of 3 points");
    driver.press("Enter").play("Nf3").shows("As good").shows("Greco played Qh5.");
    assert_eq!((points(&driver), driver.piece("h5".parse().unwrap())), (6, "white queen".into()));
    // The note would give the move away.
    driver.press("Enter").lacks("aims");
    driver.play("Qxe5").shows("Blunder").shows("Nxe5").shows("The bishop aims at f7.");
    driver.press("Enter i").shows("queen on h5").play("Qxf7").press("Enter");
    driver.shows("Game over: 8 of 12 points");
}

#[test]
fn the_other_side_can_be_guessed_and_a_move_that_is_shown_scores_nothing() {
    let mut driver = guessing(SHORT, Some(Color::Black));
    assert_eq!(driver.piece("e4".parse().unwrap()), "white pawn");
    driver.press("V").shows("Black played e5.").press("Enter V Enter").play("g6");
    driver.shows("The coach doubts it.").press("Enter").shows("Game over: 3 of 9 points");
}

#[test]
fn a_game_with_no_move_of_that_side_is_refused() {
    let game = pgn::Reader::new(&b"1. e4 *"[..]).next().unwrap().unwrap().game;
    let error = Guessing::new(game, Some(Color::Black)).unwrap_err();
    assert_eq!(error.to_string(), "This game has no move of Black's to guess.");
}

#[test]
fn a_built_in_game_keeps_its_score_and_leads_to_its_lesson() {
    let (mut driver, opera) = (Driver::new(), classics().remove(0));
    let guessing = Guessing::new(opera.0.clone(), None).unwrap();
    driver.show(GuessActivity::new(guessing, Some(opera)), None);
    driver.after(0.0).shows("Morphy brings").play("e4").press("Enter");
    (0..16).for_each(|_| _ = driver.press("V Enter"));
    driver
        .shows("3 of 51 points")
        .shows("Its lesson:")
        .press("Enter")
        .shows("✓ The Opera Game, 5%");
    let stored = LessonProgress::load(driver.user.folders.as_ref().unwrap()).unwrap();
    assert_eq!(stored.classics["The Opera Game"], 5);
}
