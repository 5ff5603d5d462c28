use std::fs;

use crate::{
    collections::assignment,
    ui::{activities::homework::tests::begun, tests::driver::Driver},
};

/// With each pupil's first move in the mate and in the fork.
fn teacher(pupils: &[(&str, &str, &str)]) -> Driver {
    let mut teacher = Driver::new();
    for (name, mate, fork) in pupils {
        let mut pupil = begun(name);
        pupil.play(mate).press(".").play(fork).press("s");
        for file in fs::read_dir(pupil.path("class")).unwrap().map(Result::unwrap) {
            teacher.write(
                &format!("in/{}", file.file_name().display()),
                fs::read(file.path()).unwrap(),
            );
        }
    }
    teacher.write("in/photo.jpg", b"\xff\xd8\xff\xe0\0\0");
    teacher
        .press("0")
        .click_on("Teach")
        .click_on("How the class")
        .press("Enter")
        .type_text("in")
        .press("Enter");
    teacher
}

#[test]
fn the_table_leads_to_the_commonest_mistake_and_to_a_follow_up() {
    let mut driver = teacher(&[
        ("Bo", "Ra7", "Nb6"),
        ("Ann", "Ra8", "Nb6"),
        ("Ann", "Ra8", "Nf6+"),
        ("Cy", "Ra8", "Nc7+ Nxa8"),
    ]);
    driver.shows("4 pupils").shows("Ann (2)").shows("75%").shows("25%").shows("photo.jpg");
    driver
        .press("Enter")
        .shows("Question 2: Fork")
        .shows("2 of 4 played Nb6")
        .shows("Nc7+")
        .lacks("The solution");
    driver
        .press("Enter")
        .shows("The solution is")
        .press("Enter")
        .shows("1 of 4 played Ra7")
        .press(".")
        .shows("4 pupils");
    driver.press("+").shows("The follow-up has").press("Up +").shows("nothing to follow up");
    driver.press("Up Enter").shows("Bo played").press("+ Esc s").shows("class.csv");
    let read = |name| fs::read_to_string(driver.path(name)).unwrap();
    let made = assignment::parse("", &read("in/week-1-follow-up-for-bo.toml")).unwrap();
    assert_eq!(made.themes(), ["Back rank", "fork"]);
    assert_eq!(made.exercises.iter().filter(|it| it.theme == "fork").count(), 2);
    assert!(
        read("in/class.csv").contains("\nBo,Week 1,5,2,0,0,0,0,1,0,1,0,0\n"),
        "{}",
        read("in/class.csv")
    );
}

#[test]
fn every_size_of_screen_has_the_table_and_a_mistake() {
    let mut driver = teacher(&[("李小龙 with a very long name indeed", "Ra7", "Nb6")]);
    for size in [(40, 16), (60, 20), (80, 24), (200, 60)] {
        driver.size = size;
        driver.shows("Week 1").press("Right Right Right Enter").shows("Week 1").press("Esc");
    }
}

#[test]
fn a_teacher_assigns_on_the_screen_prints_it_and_sees_this_computers_profiles() {
    let mut driver = Driver::new();
    driver
        .press("0")
        .click_on("Teach")
        .click_on("Assign")
        .press("Enter")
        .shows("Give the assignment a title");
    driver.type_text("Week 2").press("Down Left Down Right Enter").shows("8 exercises");
    driver
        .press("0")
        .click_on("Teach")
        .click_on("worksheet")
        .press("Up")
        .type_text("week-2.toml")
        .press("Enter")
        .shows("8 puzzles");
    driver.press("o").type_text("week-2.toml").press("Enter").shows("Question 1 of 8").press("V");
    driver
        .press("0")
        .click_on("Teach")
        .click_on("How the class")
        .press("Down Enter")
        .shows("1 pupil")
        .shows("1/8");
}
