use arbiter::notation::pgn;

use super::*;
use crate::{
    coach::habit::Habit,
    profile::practice,
    training::{experience::Experience, mistake::Mistake, practice::Tally},
    ui::tests::driver::Driver,
};

const HANGS_THE_QUEEN: &str = "[Black \"Bo\"]\n\n1. e4 e5 2. Qh5 Nc6 3. Qxe5+ *";

fn attempt(text: &str, habit: Habit) -> Option<MistakeAttempt> {
    let game = pgn::Reader::new(text.as_bytes()).next().unwrap().unwrap().game;
    MistakeAttempt::new(Mistake::at(&game, game.main_end(), habit).unwrap(), None, &false.into())
        .unwrap()
}

fn showing(text: &str, habit: Habit) -> Driver {
    let mut driver = Driver::new();
    driver.show(MistakeActivity::new(attempt(text, habit).unwrap()), None);
    driver.after(0.0);
    driver
}

/// Goes on to where a move is asked for, and gives the coach's.
pub fn next_move(driver: &mut Driver) -> Option<Move> {
    let attempt = |driver: &Driver| driver.activity::<MistakeActivity>().unwrap().attempt.clone();
    if matches!(attempt(driver).stage(), Stage::Looking | Stage::Punished) {
        driver.press("Enter");
    }
    attempt(driver).solution()
}

fn tally(driver: &Driver) -> Tally {
    practice::load(driver.user.folders.as_ref(), Experience::Unknown).0.days[&driver.today].total()
}

#[test]
fn an_oversight_is_seen_through_and_then_any_good_move_puts_it_right() {
    for better in ["Bc4", "Nc3"] {
        let game = HANGS_THE_QUEEN.replace("Qh5 Nc6", "Qf3 Nf6").replace("Qxe5+", "Qxf6");
        let mut driver = showing(&game, Habit::LoosePieces);
        // A short search finds every move but the best a little worse than it is.
        crate::coach::searcher::tests::MOST_NODES.set(None);
        driver.shows("against Bo").shows("You played Qxf6 here.");
        assert_eq!(driver.piece("f3".parse().unwrap()), "white queen");
        driver.press("Enter").shows("Play Black's answer").play("Qxf6").shows("In your game");
        driver.press("Enter").shows("better move.").play(better).shows("Put right.").shows("Qxf6");
        assert_eq!(tally(&driver), Tally { tried: 1, right: 1, first_try: 1 });
    }
}

#[test]
fn a_move_in_words_has_no_capital_within_a_sentence() {
    let mut driver = showing(HANGS_THE_QUEEN, Habit::LoosePieces);
    driver.user.preferences.settings.wording = crate::profile::settings::Wording::Words;
    driver.shows("You played queen takes e5");
}

#[test]
fn a_wrong_try_is_explained_and_only_the_first_try_counts() {
    let mut driver = showing(HANGS_THE_QUEEN, Habit::LoosePieces);
    driver.press("Enter / ").type_text("Be7").press("Enter").shows("Black has something stronger");
    driver
        .type_text("Nxe5")
        .press("Enter Enter /")
        .type_text("Qxf7")
        .press("Enter")
        .shows("Not that")
        .shows("Kxf7");
    driver.type_text("Bc4").press("Enter").shows("Put right in the end.");
    assert_eq!(tally(&driver), Tally { tried: 1, right: 0, first_try: 0 });
}

#[test]
fn a_missed_tactic_is_asked_at_once_and_a_solution_that_was_seen_is_a_miss() {
    let mut driver = showing("1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qf3 *", Habit::MissesTactics);
    driver
        .shows("Find a")
        .press("i")
        .shows("Move the queen on h5.")
        .press("i")
        .shows("Play Qxf7#.");
    driver.play("Qxf7");
    assert_eq!(tally(&driver).right, 0);
}

#[test]
fn a_move_that_is_fine_on_a_closer_look_is_not_asked() {
    assert!(attempt("1. e4 e5 2. Nf3 *", Habit::Opening).is_none());
}
