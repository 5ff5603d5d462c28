//! The list of a course, and what is offered at the end of a lesson or a test.

use arbiter::bot::Level;

use super::state::{LessonActivity, Origin};
use crate::{
    collections::courses::{
        BuiltIn, Course, UNITS, Unit, endgames_for, placement_test, still_to_do,
    },
    play::{Plan, Seat},
    ui::{
        activities::{local_game::begin, progress::with_progress},
        activity::{Command, Context},
        commands::Action,
        dialogs::menu::Menu,
        notice::Notice,
    },
};

/// After this lesson a beginner is ready for a game.
const FIRST_GAME: &str = "first-game";

/// Opens the course, at the first thing that is still to do.
pub fn list_lessons(cx: &mut Context) {
    with_progress(cx, move |warning, cx| {
        let done = &cx.user.progress.lessons;
        let next = still_to_do(cx.settings().experience, done).first().copied();
        let lessons = Course::Lessons.lessons();
        let count = lessons.iter().filter(|it| done.contains(it.name)).count();
        let mut menu = Menu::new(format!("Lessons: {count} of {} done", lessons.len()), "Close");
        let mut stage = None;
        for unit in UNITS {
            if stage.replace(unit.stage) != Some(unit.stage) {
                menu.add_heading(format!("Stage {}: {}", unit.stage.number(), unit.stage.title()));
            }
            // Where someone begins is where they may want to skip ahead.
            if next == Some(unit.lessons()[0]) && unit != UNITS[0] && done.is_empty() {
                menu.add_with_tick("Skip ahead with a placement test", false, Command::new(place));
            }
            for built_in in unit.path() {
                let is_done = done.contains(built_in.name);
                menu.add_with_tick(built_in.title(), is_done, start(built_in, warning.clone()));
                if next == Some(built_in) {
                    menu.select_last();
                }
            }
        }
        cx.notice = warning;
        cx.open(menu);
    });
}

pub fn list_endgames(cx: &mut Context) {
    with_progress(cx, move |warning, cx| {
        let is_done = |it: &BuiltIn| cx.user.progress.lessons.contains(it.name);
        let next = endgames_for(cx.settings().experience).iter().find(|it| !is_done(it));
        let mut menu = Menu::new("Endgames", "Close");
        for built_in in Course::Endgames.lessons() {
            menu.add_with_tick(
                built_in.title(),
                is_done(built_in),
                start(*built_in, warning.clone()),
            );
            if next == Some(built_in) {
                menu.select_last();
            }
        }
        cx.notice = warning;
        cx.open(menu);
    });
}

pub fn place(cx: &mut Context) {
    with_progress(cx, |warning, cx| {
        let mut test = LessonActivity::new(placement_test(), Origin::Placement);
        // What the person has passed, or says that they know, is not asked again.
        let next = still_to_do(cx.settings().experience, &cx.user.progress.lessons);
        let unit = next.first().and_then(|&it| Unit::of(it));
        test.begin_at(UNITS.iter().position(|&it| Some(it) == unit).unwrap_or(0));
        cx.show(test, Some(Command::new(|cx| cx.notice = warning)));
    });
}

fn start(built_in: BuiltIn, warning: Option<Notice>) -> Command {
    let warn = Command::new(|cx| cx.notice = warning);
    Command::new(move |cx| cx.show(LessonActivity::of(built_in), Some(warn)))
}

fn first_game() -> Command {
    let opponent = Level::all().next().map(Seat::Level).unwrap_or_default();
    Command::new(move |cx| begin(Plan { opponent, ..Plan::default() }, cx))
}

/// What follows a lesson, and its puzzles if it has any.
pub fn way_on(title: &str, built_in: BuiltIn) -> Menu {
    let mut menu = Menu::new(title, "Stay here");
    add_way_on(&mut menu, built_in);
    menu
}

fn add_way_on(menu: &mut Menu, built_in: BuiltIn) {
    if built_in.name == FIRST_GAME {
        menu.add("Play a game against level 1", first_game());
    }
    if let Some(next) = built_in.next() {
        menu.add(format!("Next: {}", next.title()), start(next, None));
    }
    match built_in.course {
        Course::Endgames => menu.add("All endgames", Command::new(list_endgames)),
        _ => menu.add("All lessons", Command::new(list_lessons)),
    }
}

pub fn finished_menu(lesson: &LessonActivity, cx: &Context) -> Menu {
    const FINISHED: &str = "Lesson finished";
    let mut menu = Menu::new(FINISHED, "Stay here");
    match lesson.origin {
        Origin::File => {
            menu.add("Play a game against level 1", first_game());
            menu.add("All lessons", Command::new(list_lessons));
        }
        Origin::Visit(_) => menu.add("Back to where you were", Command::new(super::go_back)),
        Origin::Course(test) if test.course == Course::Tests => return test_menu(lesson, test),
        Origin::Course(built_in) => {
            if built_in.puzzle_theme().is_some() {
                menu.add("Practise it with puzzles", Command::act(Action::LessonPuzzles));
            }
            add_way_on(&mut menu, built_in);
        }
        Origin::Placement => return placement_menu(cx),
    }
    menu
}

fn test_menu(lesson: &LessonActivity, test: BuiltIn) -> Menu {
    let score = format!("{} of {} right", lesson.right(), lesson.solved.len());
    if lesson.is_finished() {
        return way_on(&format!("Passed: {score}"), test);
    }
    let mut menu = Menu::new(format!("Not yet: {score}"), "Stay here");
    if let Some(unit) = Unit::of(test) {
        menu.add("Go through the unit again", start(unit.lessons()[0], None));
    }
    menu.add("Take the test again", start(test, None));
    menu.add("All lessons", Command::new(list_lessons));
    menu
}

fn placement_menu(cx: &Context) -> Menu {
    let left = still_to_do(cx.settings().experience, &cx.user.progress.lessons);
    let next = left.first().and_then(|&it| Some((it, Unit::of(it)?)));
    let title = next.map_or("You know the whole course".to_owned(), |(_, unit)| {
        format!("You start in stage {}, {}", unit.stage.number(), unit.stage.title())
    });
    let mut menu = Menu::new(title, "Stay here");
    if let Some((next, _)) = next {
        menu.add(format!("Next: {}", next.title()), start(next, None));
    }
    menu.add("All lessons", Command::new(list_lessons));
    menu
}
