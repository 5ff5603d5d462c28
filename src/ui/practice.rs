//! What every kind of exercise shares: reading the record, adding to it, and being a step of a workout.

use std::path::PathBuf;

use super::{
    activity::{Command, Context, Request},
    commands::Action,
    dialogs::waiting::{after_saving, wait_for},
    job::Worker,
    narration::first_of,
    notice::Notice,
    services::{
        saver::{Save, Subject, warning_of},
        today::Running,
    },
};
use crate::{
    collections::puzzles::LICHESS_FILE,
    profile::{practice, workout},
    training::{
        practice::{Entry, Exercise, Record, Work},
        puzzle::Answer,
        workout::Workout,
    },
};

const RECORD: Subject = Subject("your practice");
const WORKOUT: Subject = Subject("your place in today's workout");

/// Does a job with the record as it is stored now, and goes on with any warning about its files.
pub fn with_record<T: Send + 'static>(
    cx: &mut Context,
    label: impl Into<String>,
    work: impl FnOnce(Record, &Worker<(T, Option<Notice>)>) -> T + Send + 'static,
    then: impl FnOnce(T, Option<Notice>, &mut Context) + 'static,
) {
    let (folders, experience, label) =
        (cx.user.folders.clone(), cx.settings().experience, label.into());
    let load = move |worker: &Worker<_>| {
        let (record, errors) = practice::load(folders.as_ref(), experience);
        (work(record, worker), warning(&errors))
    };
    let then = |(value, warning)| Command::new(|cx| then(value, warning, cx));
    after_saving(cx, Some(RECORD), Command::new(|cx| wait_for(cx, label, load, then)));
}

/// Where Lichess's puzzles are, if they have been downloaded.
pub fn downloaded_puzzles(cx: &Context) -> Option<PathBuf> {
    cx.user.folders.as_ref().map(|it| it.data.join(LICHESS_FILE))
}

pub fn warning(problems: &[impl ToString]) -> Option<Notice> {
    Some(Notice::bad("Warning", first_of(&problems.first()?.to_string(), problems.len())))
}

/// Adds an entry to the stored record, and gives it.
pub fn note(work: Work, cx: &mut Context) -> Entry {
    let switches = cx.switches();
    let entry =
        Entry { date: cx.today, seconds: cx.services.today.take_seconds(cx.now, switches), work };
    let stored = entry.clone();
    let write = move |folders: &_, _| warning_of(practice::add(folders, &stored));
    cx.services.saver.save(RECORD, Save::change(write));
    entry
}

pub fn note_attempt(exercise: Exercise, answer: Answer, cx: &mut Context) -> Entry {
    note(Work::Attempt { exercise, answer }, cx)
}

/// Counts the step on the board as done, if it belongs to a workout.
pub fn finish_step(cx: &mut Context) {
    set_done(cx, |running| running.step + 1);
}

pub fn finish_part(cx: &mut Context) {
    set_done(cx, |running| running.part().task.count());
}

/// For an activity that takes a whole part, and has finished one of its steps.
pub fn count_step(cx: &mut Context) {
    finish_step(cx);
    if cx.workout_step().is_some_and(|it| it.part().left() > 0)
        && let Some(running) = &mut cx.services.today.running
    {
        running.step += 1;
    }
}

/// Goes on to the workout's next step.
pub fn leave_step(cx: &mut Context) {
    finish_step(cx);
    cx.request(Request::Act(Action::Today));
}

fn set_done(cx: &mut Context, done: impl Fn(&Running) -> usize) {
    let Some(done) = cx.workout_step().map(done) else { return };
    let Some(running) = cx.services.today.running.as_mut().filter(|it| it.part().done < done)
    else {
        return;
    };
    running.workout.parts[running.part].done = done;
    if let Some(workout) = running.is_daily.then(|| running.workout.clone()) {
        save_place(&workout, cx);
    }
}

/// Of the day's workout.
pub fn save_place(workout: &Workout, cx: &mut Context) {
    let workout = workout.clone();
    let write = move |folders: &_, _| warning_of(workout::save(folders, &workout));
    cx.services.saver.save(WORKOUT, Save::state(0, write));
}

pub fn forget_place(cx: &mut Context) {
    let remove = |folders: &_, _| warning_of(workout::forget(folders).map(|()| None));
    cx.services.saver.save(WORKOUT, Save::state(0, remove));
}
