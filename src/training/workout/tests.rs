use arbiter::{engine::Color, notation::pgn};

use super::*;
use crate::training::{
    experience::Experience,
    practice::{
        Exercise, PuzzleSource, Record, Undated,
        tests::{attempt, day},
    },
    puzzle::tests::built_in,
};

fn facts(experience: Experience) -> Facts {
    let record = Record::new(experience, Undated::default());
    let (lessons, endgames, repertoires, games) = Default::default();
    Facts {
        record,
        lessons,
        rules_left: 0,
        lacks_rules: false,
        endgames,
        repertoires,
        games,
        homework: Vec::new(),
    }
}

fn lessons(count: usize) -> Vec<NextLesson> {
    let next = |it: usize| NextLesson {
        lesson: LessonName { name: it.to_string(), title: format!("Lesson {it}") },
        has_puzzles: false,
        misses: None,
    };
    (0..count).map(next).collect()
}

#[test]
fn a_lesson_on_a_weak_theme_says_so_and_is_followed_by_its_puzzles() {
    let mut lessons = lessons(2);
    (lessons[0].has_puzzles, lessons[0].misses) = (true, Some(3));
    let workout = plan(&Facts { lessons, ..facts(Experience::Rated(1500)) }, day(0), 15);
    assert_eq!(workout.parts[0].why, "You have missed 3 puzzles that \"Lesson 0\" is about.");
    assert!(matches!(workout.parts[1].task, Task::LessonPuzzles { count: 3, .. }));
}

/// Every move of a game, as if each were one.
fn mistakes(habit: Habit) -> Vec<Mistake> {
    let text = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 8. c3 O-O 9. h3 Nb8 10. d4 Nbd7 *";
    let game = pgn::Reader::new(text.as_bytes()).next().unwrap().unwrap().game;
    game.main_line().filter_map(|node| Mistake::at(&game, node, habit)).collect()
}

/// Someone who comes back to a great deal that is due.
fn behind() -> Facts {
    let mut facts = facts(Experience::Rated(1500));
    for puzzle in built_in().iter().take(50) {
        facts.record.add(&attempt(
            Exercise::puzzle(puzzle, PuzzleSource::BuiltIn),
            false,
            0,
            day(0),
        ));
    }
    facts.games.mistakes = mistakes(Habit::LoosePieces);
    for mistake in &facts.games.mistakes[..15] {
        facts.record.add(&attempt(Exercise::Mistake(mistake.clone()), false, 0, day(0)));
    }
    facts.games.focus = Some(Focus { habit: Habit::LoosePieces, games: (6, 20) });
    facts.repertoires.push(RepertoireDue {
        forgotten: None,
        path: "e4.pgn".into(),
        sides: Sides::One(Color::White),
        due: 200,
        new: 30,
    });
    facts
}

#[test]
fn with_no_games_and_no_record_the_day_is_puzzles() {
    assert_eq!(plan(&facts(Experience::Unknown), day(0), 15).contents(), "15 puzzles");
}

#[test]
fn someone_new_gets_no_puzzle_before_the_rules() {
    let contents = |rules_left| {
        plan(
            &Facts { lessons: lessons(rules_left + 10), rules_left, ..facts(Experience::New) },
            day(0),
            15,
        )
        .contents()
    };
    assert_eq!(
        [10, 2, 0].map(contents),
        ["5 lessons", "2 lessons, 9 puzzles", "2 lessons, 9 puzzles"]
    );
}

#[test]
fn a_backlog_is_spread_out_and_leaves_room_for_what_is_new() {
    let workout = plan(&behind(), day(31), 15);
    assert_eq!(workout.contents(), "16 moves due, 5 of your mistakes, 6 puzzles");
    let whys = Vec::from_iter(workout.parts.iter().map(|it| it.why.as_str()));
    assert!(whys[0].ends_with("184 more can wait for other days."), "{whys:?}");
    assert!(whys[1].contains("4 to go over again, and 1 new"), "{whys:?}");
    assert!(whys[3].contains("in 6 of your last 20 games"), "{whys:?}");
    assert_eq!(workout.parts[3].habit, Some(Habit::LoosePieces));
}

#[test]
fn the_parts_fill_any_length_exactly() {
    let mut busy = Facts { lessons: lessons(3), ..behind() };
    busy.games.to_review = Some(GameToReview { key: "1".into(), opponent: None });
    let mut owing = behind();
    owing.record.add(&attempt(Exercise::Drill("reach".into()), true, 0, day(1)));
    let new = Facts { lessons: lessons(14), rules_left: 4, ..facts(Experience::New) };
    for facts in [facts(Experience::Unknown), behind(), busy, owing, new] {
        for minutes in 1..=240 {
            let workout = plan(&facts, day(31), minutes);
            assert_eq!(workout.parts.iter().map(|it| it.minutes).sum::<u16>(), minutes);
            assert!(
                workout
                    .parts
                    .iter()
                    .all(|it| it.left() > 0 && it.minutes > 0 && it.why.ends_with('.')),
                "{workout:?}"
            );
        }
    }
}

#[test]
fn a_game_is_owed_every_third_day_without_one() {
    let mut facts = facts(Experience::Rated(1200));
    let mut owed = Vec::new();
    for number in 0..12 {
        if plan(&facts, day(number), 15).parts.iter().any(|it| it.task == Task::Game) {
            owed.push(number);
        }
        facts.record.add(&attempt(Exercise::Drill("reach".into()), true, 0, day(number)));
        facts.games.last_played = (number >= 6).then(|| day(6));
    }
    assert_eq!(owed, [2, 5, 9]);
}

#[test]
fn a_beginner_is_spared_quiet_mistakes() {
    let count = |experience| {
        let mut facts = facts(experience);
        facts.games.mistakes = mistakes(Habit::Planning);
        plan(&facts, day(0), 15).parts.iter().filter(|it| it.task.kind() == Kind::Mistake).count()
    };
    assert_eq!([Experience::KnowsRules, Experience::Rated(1500)].map(count), [0, 1]);
}
