//! Playing the opponent that is like a person, and the rating that it gives.

use arbiter::bot::Rating;

use super::driver::Driver;
use crate::{
    play::Seat,
    profile::practice,
    training::{experience::Experience, practice::OwnRating},
};

fn against(rating: &str, more: &[(&str, &str)]) -> Driver {
    let mut driver = Driver::new();
    driver.start_game(&[&[("Opponent", "human-like"), ("Rating", rating)], more].concat());
    driver
}

fn play(driver: &mut Driver, moves: &str) {
    for text in moves.split(' ') {
        let plies = driver.game().main_line().count() + 2;
        driver.play(text).waits_until(|it| it.game().main_line().count() == plies);
    }
}

fn stored(driver: &Driver) -> Option<OwnRating> {
    practice::load(driver.user.folders.as_ref(), Experience::Unknown).0.rating
}

#[test]
fn a_result_gives_a_rating_and_the_next_opponent() {
    let mut driver = against("1600", &[]);
    play(driver.shows("Arbiter 1600"), "a3 h3");
    driver.press("R Enter").shows("about 1400").shows("Play Arbiter 1400");
    driver.restart().press("n").shows("‹ 1400 ›").press("Down").shows("Yours is about 1400");
    assert_eq!(stored(&driver), Some(OwnRating { number: 1400, games: 1 }));
}

#[test]
fn a_game_counts_once_and_after_a_restart() {
    let mut driver = against("1000", &[]);
    play(&mut driver, "a3");
    play(driver.restart(), "h3");
    driver.press("R Enter").press("u").press("R Enter").restart();
    assert_eq!(stored(&driver), Some(OwnRating { number: 800, games: 1 }));
}

#[test]
fn the_suggested_opponent_is_one_key_away() {
    let mut driver = against("1000", &[]);
    play(&mut driver, "a3 h3");
    let seats = driver.press("R Enter +").view().state.seats().clone();
    assert_eq!(seats, [Seat::Rated(Rating::near(800)), Seat::Person]);
}

#[test]
fn help_of_any_kind_makes_a_game_unrated_for_good() {
    for help in ["u", "i", "a a", "t t", "w", "E E"] {
        let mut driver = against("1000", &[]);
        play(&mut driver, "a3 h3 Ra2");
        driver.press(help).restart().press("R Enter").shows("You lost by resignation");
        assert_eq!(stored(&driver), None, "{help}");
    }
    let mut driver = against("1000", &[]);
    driver.press("R Enter").shows("not rated");
}

#[test]
fn with_a_clock_it_takes_its_time_from_that_clock() {
    let mut driver = against("1500", &[("Clock", "90+30")]);
    play(&mut driver, "a3 h3 Ra2");
    let left = driver.view().state.clock().unwrap();
    let spent = 90 * 60 + 3 * 30 - left.left(arbiter::engine::Color::Black).as_secs();
    assert!((5..1200).contains(&spent), "{spent}");
}

#[test]
fn its_offer_of_a_draw_stands_until_the_next_move() {
    // Bishops of opposite colours could mate only with help.
    let offered = || {
        let mut driver = Driver::at("2b1k3/8/8/8/8/8/8/2B1K3 w - - 6 60");
        driver.start_game(&[("Opponent", "human-like"), ("Start", "this position")]);
        play(&mut driver, "Bd2 Bc1");
        play(driver.lacks("offers a draw"), "Bd2");
        driver.shows("offers a draw");
        driver
    };
    offered().press("d").shows("Accept the draw").press("Enter").shows("Draw by agreement");
    offered().play("Bc1").lacks("offers a draw");
}

#[test]
fn two_ratings_can_be_watched() {
    let watch = [("You play", "watch"), ("Against", "human-like"), ("Its rating", "900")];
    let mut driver = against("2000", &watch);
    driver.waits_until(|it| it.game().main_line().count() == 4);
    driver.shows("Arbiter 900").shows("Arbiter 2000");
}
