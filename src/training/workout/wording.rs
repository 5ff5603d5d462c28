//! A workout in words: what it holds, why each part is there, and what was done.

use std::collections::BTreeMap;

use jiff::civil::Date;

use super::{Focus, LessonName, NewReply, NextLesson, Part, RepertoireDue, Task, Workout};
use crate::{
    coach::{
        habit::Habit,
        sentence::{listed, numbered},
    },
    counted::counted,
    training::{
        homework::Listed,
        practice::{Kind, Record},
        schedule::day_of,
    },
};

pub const OWN_POSITIONS: &str = "Put right what went wrong in your own games.";

impl Workout {
    /// What is left of it: "9 moves due, 5 of your mistakes, 8 puzzles".
    pub fn contents(&self) -> String {
        let mut counts: BTreeMap<Kind, usize> = BTreeMap::new();
        for part in self.parts.iter().filter(|it| it.left() > 0) {
            *counts.entry(part.task.kind()).or_default() += part.left();
        }
        let is_all_due = self
            .parts
            .iter()
            .all(|it| !matches!(it.task, Task::Repertoire { new: 1.., .. } | Task::Replies(_)));
        let name = |(kind, count)| match kind {
            Kind::Repertoire if is_all_due => counted(count, "move") + " due",
            kind => amount(kind, count),
        };
        Vec::from_iter(counts.into_iter().map(name)).join(", ")
    }
}

impl Part {
    /// "5 of your mistakes".
    pub fn contents(&self) -> String {
        match &self.task {
            Task::MissedPuzzles(puzzles) => counted(puzzles.len(), "missed puzzle"),
            Task::Replies(replies) => {
                format!("{} to answer", counted(replies.len(), "opening move"))
            }
            task => amount(task.kind(), task.count()),
        }
    }
}

fn amount(kind: Kind, count: usize) -> String {
    match kind {
        Kind::Homework => counted(count, "homework question"),
        Kind::Repertoire => counted(count, "opening move"),
        Kind::Mistake => format!("{count} of your mistakes"),
        Kind::Lesson => counted(count, "lesson"),
        Kind::Drill => counted(count, "drill question"),
        Kind::Puzzle => counted(count, "puzzle"),
        Kind::Endgame => "an endgame".to_owned(),
        Kind::Review => "a review".to_owned(),
        Kind::Game => "a game".to_owned(),
    }
}

/// A line for each kind of work on a day, as a name and a result.
pub fn what_was_done(record: &Record, date: Date) -> Vec<(&'static str, String)> {
    let Some(day) = record.days.get(&date) else { return Vec::new() };
    let name = |kind| match kind {
        Kind::Homework => "Homework",
        Kind::Repertoire => "Opening moves",
        Kind::Mistake => "Your mistakes",
        Kind::Lesson => "Lesson steps",
        Kind::Drill => "Drill questions",
        Kind::Puzzle => "Puzzles",
        Kind::Endgame => "Endgames",
        Kind::Review => "Games reviewed",
        Kind::Game => "Games played",
    };
    let attempts = day
        .kinds
        .iter()
        .map(|(&kind, it)| (name(kind), format!("{} of {} right", it.right, it.tried)));
    let others =
        [(Kind::Review, day.reviews), (Kind::Game, day.games)].into_iter().filter(|it| it.1 > 0);
    let before = record.days.range(..date).next_back().and_then(|it| it.1.puzzle_rating);
    let rating = day.puzzle_rating.filter(|&it| Some(it) != before).map(|now| {
        let change = before.map(|it| format!(" ({:+})", i32::from(now) - i32::from(it)));
        ("Puzzle rating", format!("{now}{}", change.unwrap_or_default()))
    });
    attempts
        .chain(others.map(|(kind, count)| (name(kind), count.to_string())))
        .chain(rating)
        .collect()
}

pub fn lessons(lessons: &[NextLesson], is_rules: bool) -> String {
    let titles = listed(lessons.iter().map(|it| format!("\"{}\"", it.lesson.title)));
    match (is_rules, lessons) {
        (true, _) => format!("The rules come first: {titles}."),
        (false, [NextLesson { misses: Some(misses), lesson, .. }, ..]) => {
            format!("You have missed {misses} puzzles that \"{}\" is about.", lesson.title)
        }
        (false, [_]) => format!("Next in the course is {titles}."),
        (false, _) => format!("Next in the course are {titles}."),
    }
}

pub fn homework(it: &Listed) -> String {
    format!("Your homework \"{}\" has {} left.", it.title, counted(it.left, "question"))
}

pub fn lesson_puzzles(lesson: &LessonName) -> String {
    format!("Use what you learnt in \"{}\".", lesson.title)
}

pub fn game(last: Option<Date>, today: Date) -> String {
    match last.map(|it| day_of(today) - day_of(it)) {
        None => "Play a game: your own games show what to work on.".to_owned(),
        Some(days) => {
            format!("Your last game was {days} days ago. Try out what you have practised.")
        }
    }
}

pub fn review(opponent: Option<&str>) -> String {
    let against = opponent.map(|it| format!(" to {it}")).unwrap_or_default();
    format!("You lost{against}. See where that game turned.")
}

pub fn endgame(lesson: &LessonName, is_due: bool, focus: Option<Focus>) -> String {
    let title = &lesson.title;
    match focus {
        _ if is_due => format!("\"{title}\" comes back, so that the method stays with you."),
        Some(focus) => format!("{} Next to learn is \"{title}\".", evidence(focus)),
        None => format!("\"{title}\" is an endgame that every player needs."),
    }
}

/// Says so if only some of what is due is asked today.
fn backlog(taken: usize, due: usize) -> String {
    if due > taken {
        format!(" {} more can wait for other days.", due - taken)
    } else {
        String::new()
    }
}

pub fn repertoire(file: &RepertoireDue, due: usize, new: usize) -> String {
    let name = file.path.file_name().unwrap_or_default().to_string_lossy();
    let start = match (due, new) {
        (0, _) => format!("Nothing in {name} is due, so it is time for new moves."),
        (_, 0) => format!("Go over what is due in {name}, before you forget it."),
        _ => format!("{name} has {} due, and {new} to learn.", counted(due, "move")),
    };
    let forgotten = file.forgotten.as_ref().filter(|_| due > 0);
    let forgotten = forgotten.map(|it| format!("You missed {it} in a recent game. "));
    forgotten.unwrap_or_default() + &start + &backlog(due, file.due)
}

pub fn replies(replies: &[NewReply]) -> String {
    let name = |it: &NewReply| it.line()?.last().map(|(before, mv)| numbered(before, &[mv]));
    let names = listed(replies.iter().filter_map(name));
    format!("In your games you met {names}, to which your repertoire has no answer yet.")
}

pub fn mistakes(count: usize, again: usize, due: usize) -> String {
    let start = match again {
        0 => OWN_POSITIONS.to_owned(),
        _ if again == count => {
            "Your own mistakes come back until you get them right twice.".to_owned()
        }
        _ => format!(
            "These are your own mistakes: {again} to go over again, and {} new.",
            count - again
        ),
    };
    start + &backlog(again, due)
}

pub fn missed_puzzles(count: usize, due: usize) -> String {
    "A puzzle that you missed comes back until you solve it.".to_owned() + &backlog(count, due)
}

pub fn focus(focus: Focus) -> String {
    format!("{} {}", evidence(focus), puzzles_for(focus.habit))
}

fn evidence(Focus { habit, games: (with, of) }: Focus) -> String {
    format!("You {} in {with} of your last {}.", habit.in_the_past(), counted(of, "game"))
}

pub fn puzzles_for(habit: Habit) -> &'static str {
    match habit {
        Habit::LoosePieces => "Practise seeing what a move leaves loose.",
        Habit::AllowsTactics => "Practise seeing what a move allows.",
        Habit::MissesTactics => "Look first at every check, capture and threat.",
        Habit::Opening => "These puzzles punish such early slips.",
        Habit::Planning => "These puzzles train you to look further ahead.",
        Habit::Endgame => "These puzzles are all from endgames.",
    }
}

pub fn mixed_puzzles(record: &Record, follows_a_theme: bool) -> &'static str {
    if follows_a_theme {
        "Now any theme may come, since in a game nobody says what to look for."
    } else if record.puzzle_rating.is_settled() {
        "New puzzles are chosen so that you solve about three in four."
    } else {
        "Your first puzzles find your level."
    }
}
