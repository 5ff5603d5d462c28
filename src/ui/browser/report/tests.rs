use super::dialog::ReportDialog;
use crate::{
    coach::{habit::Habit, report::Example},
    play::Id,
    ui::{
        activity::{Context, Dialog},
        notice::Notice,
        tests::driver::Driver,
    },
};

const FORK: &str = "r3k3/7p/8/3N4/8/8/7P/4K3 w - - 0 1";
const GAMES: &str = "\
[White \"Ann\"]\n[Black \"Bo\"]\n[Date \"2026.01.02\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n\
[White \"Ann\"]\n[Black \"Cy\"]\n[Date \"2026.01.03\"]\n\n1. e4 e5 2. Ba6 Nxa6 0-1\n\n";

/// With the file's list opened, filtered and closed.
fn with_file(filter: &str) -> Driver {
    let mut driver = Driver::new();
    driver.write("games.pgn", GAMES);
    driver.press("o").type_text("games.pgn").press("Enter").type_text(filter).press("Enter");
    driver
}

fn stored_reviews(driver: &Driver) -> usize {
    std::fs::read_dir(driver.path("data/reviews")).map_or(0, Iterator::count)
}

#[test]
fn a_line_leads_to_its_examples_and_an_example_to_the_board_and_back() {
    let mut driver = Driver::at(FORK);
    driver.start_game(&[("Opponent", "level 6"), ("Start", "this position")]);
    driver.play("h3").waits_for("White to move").press("R Enter I");
    driver.shows("1 game: 0 won").shows("Too few games").press("Enter").shows("no such mistake");
    driver.press("Esc Down Down Enter").shows("1. h3 against").shows("Nc7+");
    driver.press("Enter").lacks("practise").shows("Nc7+").lacks("accuracy");
    driver.press("I").shows("1 of 1").press("Esc").shows("Report: My games");
    driver.press("Esc").lacks("Report");
}

#[test]
fn practice_gets_the_habit_and_the_examples_of_the_line() {
    fn practise(habit: Habit, examples: Vec<Example>, cx: &mut Context) {
        let names = Vec::from_iter(examples.iter().map(Example::name));
        cx.notify(Notice::plain(format!("{} {names:?}", habit.code())));
    }
    for (keys, wanted) in [
        ("x", r#"loose-pieces ["2. Ba6"]"#),
        ("Down Enter x", r#"allows-tactics ["2. g4"]"#),
        ("Up x", r#"loose-pieces ["2. Ba6", "2. g4"]"#),
    ] {
        let mut driver = with_file("");
        super::open(practise, &mut driver);
        driver.after(0.0).press("Enter").press(keys).shows(wanted);
    }
}

#[test]
fn a_report_obeys_the_filter_of_the_list() {
    with_file("").press("I").shows("Ann (2)").press("Enter").shows("2 games: 0 won");
    let mut driver = with_file("cy");
    driver.press("I").shows("Ann (1)").lacks("Bo (").press("Enter");
    driver.shows("Report: Ann, \"cy\"").shows("1 game: 0 won");
}

#[test]
fn it_goes_on_when_it_is_closed_and_says_when_it_is_ready() {
    let mut driver = with_file("");
    driver.press("I").hold_jobs().press("Enter").shows("Finding the games").press("Esc");
    driver.lacks("Report").release_jobs().shows("The report is ready. I shows it.");
    assert_eq!(stored_reviews(&driver), 2);
}

#[test]
fn it_stops_when_a_game_online_forbids_help() {
    let mut driver = with_file("");
    driver.press("I").hold_jobs().press("Enter");
    driver.services.links.note_going(&Id::try_from("abcdefgh".to_owned()).unwrap());
    driver.after(0.0).lacks("Report").release_jobs().lacks("ready");
    assert_eq!(stored_reviews(&driver), 0);
}

#[test]
fn plain_mode_has_the_same_lines_examples_and_practice() {
    let mut driver = with_file("");
    let dialog = driver.press("I Enter").app.dialog::<ReportDialog>().unwrap();
    let answers = |it: &ReportDialog| {
        Vec::from_iter(it.question().unwrap().answers.into_iter().map(|it| it.0))
    };
    assert!(dialog.remarks()[1].starts_with("2 games: 0 won, 0 drawn, 2 lost."));
    assert!(answers(dialog)[1].starts_with("Allowing tactics: 25.0 in 100 moves"));
    dialog.answer(1);
    let [example, practise, lesson, back] = answers(dialog).try_into().unwrap();
    assert!(example.starts_with("Open 2. g4 against Bo, 2026-01-02: "), "{example}");
    assert_eq!(
        [practise, lesson, back],
        ["Practise: allowing tactics", "Lesson: Mate in one", "Back to the report"]
    );
}
