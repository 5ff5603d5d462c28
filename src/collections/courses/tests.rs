//! The shape of the course, and its words.

use std::collections::BTreeSet;

use super::{units::path, *};
use crate::{coach::theme::Theme, collections::puzzles::Pool};

fn names(lessons: &[BuiltIn]) -> Vec<&str> {
    lessons.iter().map(|it| it.name).collect()
}

#[test]
fn every_lesson_is_in_one_unit_under_a_name_of_its_own() {
    let lessons = Vec::from_iter(UNITS.iter().flat_map(|it| it.lessons()).copied());
    assert_eq!(lessons, Course::Lessons.lessons());
    let all = Vec::from_iter(path().chain(Course::Endgames.lessons().iter().copied()));
    assert_eq!(BTreeSet::from_iter(names(&all)).len(), all.len());
    for built_in in all {
        assert_eq!(built_in.lesson().title, built_in.title());
    }
    for unit in UNITS {
        assert_eq!(
            unit.test().title().to_lowercase(),
            format!("test: {}", unit.title.to_lowercase())
        );
    }
}

#[test]
fn every_reason_has_a_lesson_and_every_theme_of_a_lesson_has_puzzles() {
    let taught = BTreeSet::from_iter(Theme::ALL.iter().map(|&it| BuiltIn::teaching(it).name));
    assert!(taught.contains("forks") && taught.len() > 40);
    let Pool { themes, puzzles, .. } = Pool::of_built_in().unwrap();
    for theme in Course::Lessons.lessons().iter().filter_map(|it| it.puzzle_theme()) {
        assert!(themes.contains(theme), "{theme}");
        let fitting = puzzles.iter().filter(|(_, it)| it.themes.iter().any(|it| it == theme));
        assert!(fitting.count() >= 150, "{theme}");
    }
}

#[test]
fn no_word_is_used_before_its_lesson() {
    for (word, lesson) in [
        ("rank", "squares"),
        ("file", "squares"),
        ("checkmate", "checkmate"),
        ("stalemate", "stalemate"),
        ("castle", "castling"),
        ("material", "values"),
        ("hangs", "free-pieces"),
        ("pinned", "pins"),
        ("fork", "forks"),
        ("skewer", "skewers"),
        ("loose", "double-attacks"),
        ("sacrifice", "back-rank"),
        ("development", "development"),
        ("overloaded", "overloading"),
        ("passed", "promotion-tactics"),
        ("zugzwang", "zugzwang"),
        ("opposition", "king-and-pawn"),
        ("half-open", "open-files"),
        ("outpost", "outposts"),
        ("isolated", "blockade"),
        ("hook", "pawn-storms"),
    ] {
        let says_it = |it: &BuiltIn| {
            it.lesson().steps.iter().any(|step| {
                let text = format!("{} {}", step.text, step.praise).to_lowercase();
                text.split(|c: char| !c.is_alphabetic() && c != '-')
                    .any(|it| it.trim_end_matches('s') == word.trim_end_matches('s'))
            })
        };
        assert_eq!(path().find(says_it).map(|it| it.name), Some(lesson), "{word}");
    }
}

#[test]
fn experience_and_tests_decide_what_is_still_to_do() {
    let first = |experience, done: &[&str]| {
        let done = done.iter().map(ToString::to_string).collect();
        still_to_do(experience, &done).first().map(|it| it.name)
    };
    assert_eq!(first(Experience::New, &[]), Some("rook"));
    assert_eq!(first(Experience::New, &["rook", "test-pieces"]), Some("check"));
    assert_eq!(first(Experience::KnowsRules, &[]), Some("counting"));
    assert_eq!(first(Experience::Rated(1500), &[]), Some("open-files"));
    assert_eq!(first(Experience::Rated(2100), &[]), None);
    let unit = names(UNITS[0].lessons());
    assert_eq!(first(Experience::New, &unit), Some("test-pieces"));
    assert_eq!(first(Experience::New, &[&unit[..], &["check"]].concat()), Some("out-of-check"));
}
