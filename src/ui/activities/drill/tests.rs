//! The two drills.

use super::state::{Drill, Problem};
use crate::{training::drill::Ruling, ui::tests::driver::Driver};

pub fn start(name: &str) -> Driver {
    let mut driver = Driver::new();
    driver.press("p").click_on(name);
    driver
}

fn problem(driver: &Driver) -> Problem {
    driver.activity::<Drill>().unwrap().problem
}

#[test]
fn marking_every_square_builds_a_streak_that_is_remembered() {
    let mut driver = start("where can it go");
    for streak in 1..=3 {
        let Problem::Reach { reach, .. } = problem(&driver) else { panic!() };
        for square in reach.squares() {
            driver.click(driver.cell(&square.to_string()));
        }
        driver.choose(&reach.from.to_string()).shows(&format!("Streak {streak},")).press("Enter");
    }
    driver.press(".").shows("You missed").shows("Streak 0, best 3");
    assert!(driver.saved().is_empty());
    driver.restart().press("p").click_on("where can it go").shows("Streak 0, best 3");
}

#[test]
fn each_wrong_square_has_the_reason_of_the_rules() {
    let mut driver = start("where can it go");
    let Problem::Reach { reach, .. } = problem(&driver) else { panic!() };
    let wrong: Vec<_> = (!(reach.squares() | reach.from)).in_reading_order().take(3).collect();
    let [first, second, third] = wrong[..] else { panic!() };
    driver.choose(&format!("{first} {second} {third} {third}")).shows("Marked: 2").press(".");
    driver.shows(&format!("Not {first}: {}", reach.refusal(first).unwrap()));
    driver
        .click(driver.cell(&second.to_string()))
        .shows(&reach.refusal(second).unwrap().to_string());
}

#[test]
fn a_ruling_is_answered_with_the_real_sentence() {
    let mut driver = start("is it legal");
    for round in 0..12 {
        let Problem::Legality { case, .. } = problem(&driver) else { panic!() };
        let right = Ruling::ALL.iter().position(|&it| it == case.ruling()).unwrap();
        let (answer, streak) =
            if round < 11 { (right, round + 1) } else { (usize::from(right == 0), 0) };
        driver.press(&"Down ".repeat(answer)).press("Enter").shows(&format!("Streak {streak},"));
        match case.attempt() {
            Ok(_) => _ = driver.shows("It is legal."),
            Err(refusal) => {
                driver.shows(&refusal.to_string());
                assert_eq!(driver.app.status(None).unwrap().blame, refusal.squares());
            }
        }
        driver.press("Enter");
    }
    driver.shows("best 11").click_on("No: it is pinned").shows("go on");
}
