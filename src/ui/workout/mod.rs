//! Running a workout. Each step is an ordinary activity, which asks for the next when it is over.

mod steps;
mod summary;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod thirty_days;

use super::{
    activity::{Command, Context},
    dialogs::{
        menu::Menu,
        waiting::{after_saving, wait_for},
    },
    experience::ask_once,
    job::Worker,
    practice::{self, finish_part, finish_step, save_place, warning, with_record},
    services::today::Running,
};
use crate::{
    coach::{
        habit::Habit,
        report::{Analysis, Example},
    },
    collections::courses::BuiltIn,
    profile::{
        recent_games::{CatchUp, WHILE_WAITING},
        workout::{self, Wanted},
    },
    training::{
        mistake::Mistake,
        practice::Work,
        workout::{Task, Workout, for_habit, for_lesson},
    },
};

/// Starts today's workout, or goes on with whichever is on the board.
pub fn go_on(cx: &mut Context) {
    let Some(running) = cx.workout_step() else {
        return ask_once(cx, |cx| start(Wanted::Todays, cx));
    };
    match &running.part().task {
        _ if running.is_step_done() => {}
        Task::Review { game } => {
            practice::note(Work::Review { game: game.clone() }, cx);
            finish_step(cx);
        }
        _ => return cx.open(skip_menu()),
    }
    next_step(cx);
}

fn skip_menu() -> Menu {
    let mut menu = Menu::new("Skip this part of the workout?", "Stay here");
    let skip = |cx: &mut Context| {
        finish_part(cx);
        next_step(cx);
    };
    menu.add("Yes, go on to the next part", Command::new(skip));
    menu
}

fn next_step(cx: &mut Context) {
    if let Some(Running { workout, is_daily, part, .. }) = cx.workout_step().cloned() {
        steps::show(workout, is_daily, Some(part), None, cx);
    }
}

pub fn start(wanted: Wanted, cx: &mut Context) {
    let (folders, settings, today) = (cx.user.folders.clone(), cx.settings().clone(), cx.today);
    let tablebases = cx.user.tablebases.clone();
    let find = move |worker: &Worker<_>| {
        let analysis = Analysis { tablebases: tablebases.as_ref(), ..Analysis::new(&worker.stop) };
        let (workout, problems) = workout::find(
            wanted,
            folders.as_ref(),
            &settings,
            today,
            CatchUp { analysis: &analysis, most: WHILE_WAITING },
        );
        (workout, warning(&problems))
    };
    let begin = move |(workout, warning): (Workout, _)| {
        Command::new(move |cx| {
            // The usual plan is made again until it is begun, so that it takes in any new game.
            if wanted != Wanted::Todays {
                save_place(&workout, cx);
            }
            steps::show(workout, true, None, warning, cx)
        })
    };
    after_saving(
        cx,
        None,
        Command::new(move |cx| wait_for(cx, "Going through your latest games", find, begin)),
    );
}

/// A short workout on one habit, from its examples and new puzzles.
pub fn practise(habit: Habit, examples: Vec<Example>, cx: &mut Context) {
    let today = cx.today;
    let make = move |record, _: &_| {
        for_habit(habit, examples.iter().filter_map(Mistake::of).collect(), &record, today)
    };
    with_record(cx, "Reading your progress", make, |workout, warning, cx| {
        steps::show(workout, false, None, warning, cx)
    });
}

/// A few puzzles of a lesson's theme.
pub fn practise_lesson(built_in: BuiltIn, cx: &mut Context) {
    steps::show(for_lesson(workout::name_of(built_in), cx.today), false, None, None, cx);
}
