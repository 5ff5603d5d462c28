//! The list of a course, and what is offered at the end of a lesson.

use arbiter::bot::Level;

use super::state::LessonActivity;
use crate::{
    collections::courses::{BuiltIn, Course},
    play::{Plan, Seat},
    training::lesson::Lesson,
    ui::{
        activities::{local_game::begin, progress::with_progress},
        activity::{Command, Context},
        dialogs::menu::Menu,
        notice::Notice,
    },
};

fn title(course: Course) -> &'static str {
    match course {
        Course::Basics => "Lessons",
        Course::Endgames => "Endgames",
    }
}

/// Opens the list of the course, at the first lesson that is not done.
pub fn list(course: Course, cx: &mut Context) {
    with_progress(cx, move |warning, cx| {
        let is_done = |it: &BuiltIn| cx.user.progress.lessons.contains(it.name);
        let mut menu = Menu::new(title(course), "Close");
        for built_in in course.lessons() {
            let lesson = built_in.lesson();
            let title = lesson.title.clone();
            menu.add_with_tick(
                &title,
                is_done(built_in),
                start(lesson, *built_in, warning.clone()),
            );
        }
        let first = course.lessons_for(cx.settings().experience).iter().find(|it| !is_done(it));
        menu.select(course.lessons().iter().position(|it| Some(it) == first).unwrap_or(0));
        cx.notice = warning;
        cx.open(menu);
    });
}

fn start(lesson: Lesson, built_in: BuiltIn, warning: Option<Notice>) -> Command {
    let warn = Command::new(|cx| cx.notice = warning);
    Command::new(move |cx| cx.show(LessonActivity::new(lesson, Some(built_in)), Some(warn)))
}

pub fn finished_menu(built_in: Option<BuiltIn>) -> Menu {
    let course = built_in.map_or(Course::Basics, |it| it.course);
    let mut menu = Menu::new("Lesson finished", "Stay here");
    match built_in.and_then(BuiltIn::next) {
        Some(next) => {
            let lesson = next.lesson();
            menu.add(format!("Next: {}", lesson.title), start(lesson, next, None));
        }
        None if course == Course::Endgames => {}
        None => {
            let opponent = Level::all().next().map(Seat::Level).unwrap_or_default();
            let plan = Plan { opponent, ..Plan::default() };
            menu.add("Play a game against level 1", Command::new(|cx| begin(plan, cx)));
        }
    }
    let all = format!("All {}", title(course).to_lowercase());
    menu.add(all, Command::new(move |cx| list(course, cx)));
    menu
}
