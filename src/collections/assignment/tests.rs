use std::fs;

use fastrand::Rng;

use super::*;
use crate::{
    collections::courses::{BuiltIn, Course},
    files::decoding::LegacyEncoding,
    training::{endgame::Judge, homework::Error, lesson::TryResult},
};

const WEEK_1: &str = include_str!("../../../tests/fixtures/homework/week1.toml");

fn order() -> Order {
    let (built_in, files, themes) = Default::default();
    Order {
        title: "T".into(),
        is_test: false,
        built_in,
        files,
        reach: 0,
        legal: 0,
        themes,
        ratings: None,
        count: None,
    }
}

fn made(order: Order) -> Assignment {
    let (assignment, faults) = order.assignment(LegacyEncoding::Guess, Rng::with_seed(1)).unwrap();
    assert_eq!(faults, [""; 0]);
    assignment
}

fn of_file(text: &str) -> Assignment {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("club-night.txt");
    fs::write(&path, text).unwrap();
    made(Order { files: vec![path], ..order() })
}

fn is_right(assignment: &Assignment, index: usize, answer: &str) -> bool {
    assignment.exercises[index].question.mark(answer).unwrap().is_none()
}

#[test]
fn the_id_is_from_the_exercises_and_not_from_the_title_or_the_layout() {
    let id = |text: &str| parse("", text).unwrap().id;
    let untidy = WEEK_1
        .replace("Week 1", "Woche 1")
        .replace(" = ", "=")
        .replace('\n', " \r\n")
        .replace("\"\"\" ", "\"\"\"");
    assert_eq!([id(&untidy), id(&text_of(&parse("", WEEK_1).unwrap()))], [id(WEEK_1), id(WEEK_1)]);
    assert_ne!(id(&WEEK_1.replace("to = \"c3\"", "to = \"g3\"")), id(WEEK_1));
    assert_ne!(id(&WEEK_1.replace("false", "true")), id(WEEK_1));
}

#[test]
fn each_kind_of_answer_is_marked_from_what_it_says() {
    let week = parse("", WEEK_1).unwrap();
    for (index, right, wrong) in [
        (1, "a1a8", "a1a7"),
        (2, "d5c7 e8d7 c7a8", "d5c7 e8d7 c7b5"),
        (2, "d5c7 e8d7 c7a8", "d5c7"),
        (3, "c2 b3", "b3"),
        (4, "pinned", "legal"),
        (5, "blocked-path", "illegal-move"),
    ] {
        assert!(
            is_right(&week, index, right)
                && !is_right(&week, index, wrong)
                && !is_right(&week, index, ""),
            "{index}"
        );
    }
    let mark = |index: usize, answer| week.exercises[index].question.mark(answer);
    assert_eq!(mark(3, "b3 c2 c3").unwrap(), Some(vec![Error::Square("c3".parse().unwrap())]));
    assert!(
        [(1, "a1b2"), (1, "a1a8 g8h8"), (3, "z9"), (4, "solved")]
            .iter()
            .all(|it| mark(it.0, it.1).is_err())
    );
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (right, wrong, line, cause) in [
        ("format = 1", "format = 2", 1, "assignment is in format 2"),
        ("test = false", "test = \"no\"", 3, "true or false"),
        ("Nxa8", "Nxa7", 22, "Nxa7"),
        ("from = \"a1\"", "from = \"e8\"", 29, "No piece that may move"),
        ("move a1 a4", "", 41, "must end with the move"),
    ] {
        let mistake = parse("w.toml", &WEEK_1.replace(right, wrong)).unwrap_err();
        assert!(mistake.line == Some(line) && mistake.message.contains(cause), "{mistake}");
    }
}

#[test]
fn the_themes_share_the_puzzles_and_each_is_solved_by_its_solution() {
    let themes = vec!["fork".to_owned(), "mateIn2".to_owned()];
    let assignment = made(Order { themes, count: Some(7), reach: 1, legal: 1, ..order() });
    let count = |theme| assignment.exercises.iter().filter(|it| it.theme == theme).count();
    assert_eq!((assignment.size(), count("fork"), count("mateIn2")), (9, 4, 3));
    for exercise in &assignment.exercises[2..] {
        assert!(is_marked_right_by_its_solution(&exercise.question), "{}", exercise.source);
    }
}

fn is_marked_right_by_its_solution(question: &Question) -> bool {
    let (mut trial, judge) = (question.trial(), Judge::default());
    while let Some(ply) = question.hint(&trial, &judge) {
        match question.play(&mut trial, ply, &judge) {
            TryResult::Open => {}
            result => {
                return result == TryResult::Reached
                    && matches!(question.mark(&trial.moves_text()), Ok(None));
            }
        }
    }
    false
}

fn check_lessons(lessons: impl Iterator<Item = BuiltIn>) {
    for built_in in lessons {
        let assignment = made(Order { built_in: vec![built_in], ..order() });
        assert_eq!(assignment.themes(), [built_in.title()]);
        for (_, exercise) in assignment.questions() {
            assert!(is_marked_right_by_its_solution(&exercise.question), "{}", exercise.source);
        }
    }
}

#[test]
fn a_lesson_and_an_ending_of_the_course_are_homework() {
    check_lessons(["rook", "forks", "square"].into_iter().map(|it| BuiltIn::named(it).unwrap()));
}

#[test]
#[ignore = "it searches in every lesson, which takes a minute"]
fn every_lesson_of_the_course_is_homework() {
    check_lessons(Course::Lessons.lessons().iter().copied());
}

#[test]
fn a_teachers_positions_and_setup_files_are_homework() {
    let positions = of_file(
        "6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1\n6k1/5ppp/8/8/8/8/5PPP/1R4K1 w - - bm Rb8#;\n",
    );
    assert!(
        is_right(&positions, 0, "a1a8")
            && is_right(&positions, 1, "b1b8")
            && !is_right(&positions, 0, "h2h3")
    );
    assert_eq!(positions.exercises[0].theme, "Club night");
    let moves =
        of_file("white rook a1\nwhite pawn a2\nmove a1 a4\nmove a1 d1\nmove d1 d9\nmove d1 e2\n");
    let verdicts = ["blocked-path", "moved", "out-of-board", "illegal-move"];
    assert!(verdicts.iter().enumerate().all(|(at, it)| is_right(&moves, at, it)));
    assert!(is_right(&of_file("white knight a1\n"), 0, "b3 c2"));
}
