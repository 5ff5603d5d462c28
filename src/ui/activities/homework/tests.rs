use std::fs;

use crate::{
    collections::hand_in::Collection,
    profile::{practice, settings::Settings},
    training::{experience::Experience, homework::Tally},
    ui::{dialogs::settings::adopt, tests::driver::Driver},
};

const WEEK_1: &str = include_str!("../../../../tests/fixtures/homework/week1.toml");

fn open(driver: &mut Driver, text: &str) {
    driver.write("class/week1.toml", text);
    driver.press("o").type_text("class/week1.toml").press("Enter");
}

pub fn begun(name: &str) -> Driver {
    let mut driver = Driver::new();
    adopt(Settings { name: name.to_owned(), ..driver.settings().clone() }, &mut driver);
    open(&mut driver, WEEK_1);
    driver.shows("no way out").press("Enter");
    driver
}

/// The squares of the knight, and the two rulings.
fn answer_the_rules(driver: &mut Driver) -> &mut Driver {
    driver.choose("b3 c2").press(". Enter Down Down Down Enter Enter Up Enter")
}

fn tally(driver: &Driver) -> Tally {
    let mut collection = Collection::default();
    collection.add_path(&driver.path("class"), &Default::default());
    let (classes, problems) = collection.finish();
    assert!(problems.is_empty() && classes[0].pupils.len() == 1, "{problems:?}");
    classes[0].tally(&classes[0].pupils, None)
}

#[test]
fn every_kind_of_exercise_is_done_and_the_hand_in_says_how() {
    let mut driver = begun("");
    driver.shows("Question 1 of 5").after(70.0).play("Ra7").shows("Try again").play("Ra8");
    driver
        .shows("The back rank.")
        .press("Enter")
        .lacks("Fork")
        .press("i")
        .shows("knight from d5 to c7");
    driver.play("Nc7+ Nxa8").shows("Well done").shows("Fork").press("Enter");
    answer_the_rules(&mut driver).shows("Name").type_text("Ann Lee").press("Enter");
    driver.shows("Handed in").press("Enter").shows("You got 3 of 5").shows("week-1-ann-lee");
    assert_eq!(
        tally(&driver),
        Tally { size: 5, tried: 5, first_try: 3, with_help: 1, seconds: 70 }
    );
    assert_eq!(driver.restart().settings().name, "Ann Lee");
}

#[test]
fn a_first_try_goes_on_after_a_restart_and_under_another_title() {
    let mut driver = begun("Ann");
    driver.play("Ra8").press("Enter").play("Nc7+").restart().shows("Week 1, 4 left");
    driver.press("4").shows("Question 2 of 5").play("Nxa8").shows("Well done");
    open(&mut driver, &WEEK_1.replace("Week 1", "Forks"));
    driver.shows("Question 3 of 5").press("s").shows("Handed in");
    assert_eq!((tally(&driver).tried, tally(&driver).first_try), (2, 2));
    open(&mut driver, &WEEK_1.replace("Mate in one.", "Mate."));
    driver.shows("0 of 5 done");
}

#[test]
fn starting_again_and_the_solution_are_no_first_try() {
    let mut driver = begun("Ann");
    driver.press("V").shows("The solution is 1. Ra8#").press("Enter").play("Nc7+").press("u");
    driver.play("Nc7+ Nxa8").press("Enter").choose("b3 c3").press(".").shows("Not c3");
    driver.choose("c3").press(".").shows("1 more square").choose("c2 a1").shows("Right").press("s");
    assert_eq!(tally(&driver), Tally { size: 5, tried: 3, first_try: 0, with_help: 1, seconds: 0 });
}

#[test]
fn a_test_has_one_try_and_tells_nothing_until_the_end() {
    let mut driver = begun("Ann");
    driver.press("4").click_on("Put this one aside");
    open(&mut driver, &WEEK_1.replace("test = false", "test = true"));
    driver.press("Enter").lacks("Back rank");
    for key in ["i", "y", "e", "n"] {
        driver.press(key).shows("no help until the end");
    }
    driver
        .play("Ra7")
        .shows("Your answer is kept")
        .restart()
        .press("4 ,")
        .shows("Your answer is kept");
    driver.press(". V").shows("Your answer is kept").lacks("Nc7").press("Enter");
    assert!(practice::load(driver.user.folders.as_ref(), Experience::New).0.days.is_empty());
    answer_the_rules(&mut driver)
        .press("Enter")
        .shows("You got 3 of 5")
        .press("Enter Enter")
        .shows("1. Ra8#");
    assert_eq!((tally(&driver).first_try, tally(&driver).with_help), (3, 0));
}

#[test]
fn it_is_in_today_until_it_is_done_or_put_aside() {
    let mut driver = begun("Ann");
    driver.restart().user.preferences.settings.experience = Experience::Rated(1400);
    driver.shows("5 homework questions").press("1").shows("Your homework \"Week 1\" has 5");
    driver.play("Ra8").press("Enter").play("Nc7+ Nxa8").press("Enter");
    answer_the_rules(&mut driver)
        .press("Enter")
        .shows("go on with today")
        .press("Enter")
        .lacks("Week 1");
    driver.restart().lacks("Week 1").lacks("homework question");

    let mut driver = begun("Ann");
    driver
        .press("4")
        .click_on("Put this one aside")
        .restart()
        .lacks("Week 1")
        .press("4 Enter")
        .shows("Question 1");
}

#[test]
fn a_hand_in_holds_only_that_work_and_two_pupils_of_one_name_keep_theirs() {
    let (mut one, mut other) = (begun("Ann"), begun("Ann"));
    let names = [&mut one, &mut other].map(|driver| {
        driver.play("Ra8").press("s s");
        let files = fs::read_dir(driver.path("class")).unwrap().map(|it| it.unwrap().path());
        let files = Vec::from_iter(files.filter(|it| it.extension().unwrap() == "json"));
        let json: serde_json::Value =
            serde_json::from_slice(&fs::read(&files[0]).unwrap()).unwrap();
        assert_eq!(
            Vec::from_iter(json.as_object().unwrap().keys()),
            ["format", "pupil", "work", "assignment"]
        );
        assert_eq!(files.len(), 1);
        files[0].file_name().unwrap().to_owned()
    });
    assert_ne!(names[0], names[1]);
}
