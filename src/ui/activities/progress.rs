//! Loading and saving the progress that lessons and drills share.

use crate::{
    profile::lesson_progress::LessonProgress,
    ui::{
        activity::{Command, Context},
        dialogs::waiting::wait_for,
        notice::Notice,
        services::saver::{Save, Subject, warning_of},
    },
};

const PROGRESS: Subject = Subject("your progress");

/// Adds what is stored to what is known, and goes on with any warning about the file.
pub fn with_progress(cx: &mut Context, then: impl FnOnce(Option<Notice>, &mut Context) + 'static) {
    let folders = cx.user.folders.clone();
    let load = move |_: &_| folders.as_ref().map(LessonProgress::load).transpose();
    wait_for(cx, "Reading your progress", load, |loaded| {
        Command::new(|cx| match loaded {
            Ok(stored) => {
                cx.user.progress.merge(stored.unwrap_or_default());
                then(None, cx);
            }
            Err(error) => then(Some(Notice::bad("Warning", error)), cx),
        })
    });
}

pub fn save_progress(cx: &mut Context) {
    let progress = cx.user.progress.clone();
    cx.services
        .saver
        .save(PROGRESS, Save::state(0, move |folders, _| warning_of(progress.save(folders))));
}
