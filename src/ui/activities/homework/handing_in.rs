//! Opening homework, storing it, and writing its hand-in.

use std::path::PathBuf;

use super::{speech::give_to_teacher, state::HomeworkActivity};
use crate::{
    collections::hand_in::{LONGEST_NAME, tidy_name},
    files::stored::StoreError,
    profile::{
        homework::{self, Homework},
        settings::Settings,
    },
    training::homework::{Assignment, Listed},
    ui::{
        activity::{Activity, Command, Context},
        canvas::cut,
        dialogs::{
            form::FormDialog,
            menu::Menu,
            settings::adopt,
            waiting::{after_saving, or_tell, wait_for, wait_to_the_end},
        },
        job::Worker,
        notice::{Notice, Tone},
        practice::warning,
        services::saver::{Save, Subject, warning_of},
        widgets::form::{Field, Form},
    },
};

const HOMEWORK: Subject = Subject("your homework");

#[derive(Debug, thiserror::Error)]
#[error("Type your name, so that your teacher knows whose work this is.")]
struct NoName;

#[derive(Debug, thiserror::Error)]
pub enum Unloaded {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("That homework is no longer stored. Open its file again.")]
    Gone,
}

pub fn save(homework: &Homework, cx: &mut Context) {
    let number = u64::from_str_radix(&homework.assignment.id, 16).unwrap_or_default();
    let homework = homework.clone();
    let write = move |folders: &_, _| warning_of(homework.save(folders));
    cx.services.saver.save(HOMEWORK, Save::state(number, write));
}

/// Does a job once all homework is stored.
fn with_stored<T: Send + 'static>(
    cx: &mut Context,
    work: impl FnOnce(&Worker<T>) -> T + Send + 'static,
    then: impl FnOnce(T) -> Command + 'static,
) {
    let read = Command::new(|cx| wait_for(cx, "Reading your homework", work, then));
    after_saving(cx, Some(HOMEWORK), read);
}

/// With what was done on it before.
pub fn open(assignment: Assignment, file: Option<PathBuf>, cx: &mut Context) {
    let (folders, file) = (cx.user.folders.clone(), file.map(|it| cx.user.places.current.join(it)));
    let load = move |_: &_| Homework::of(folders.as_ref(), assignment, file.as_deref());
    with_stored(cx, load, |(homework, error)| {
        let then = error.map(|it| Command::new(|cx| cx.notify(Notice::bad("Warning", it))));
        Command::new(|cx| cx.show(HomeworkActivity::new(homework), then))
    });
}

/// Goes on with the stored homework of this id, or with why there is none.
pub fn load(
    id: String,
    cx: &mut Context,
    then: impl FnOnce(Result<Homework, Unloaded>, &mut Context) + 'static,
) {
    let folders = cx.user.folders.clone();
    let load =
        move |_: &_| homework::load(&folders.ok_or(Unloaded::Gone)?, &id)?.ok_or(Unloaded::Gone);
    with_stored(cx, load, |loaded| Command::new(|cx| then(loaded, cx)));
}

fn with_loaded(id: String, then: fn(Homework, &mut Context)) -> Command {
    Command::new(move |cx| {
        load(id, cx, move |loaded, cx| match loaded {
            Ok(homework) => then(homework, cx),
            Err(why) => cx.notify(Notice::bad("Cannot open", why)),
        })
    })
}

fn resume(homework: Homework, cx: &mut Context) {
    cx.show(HomeworkActivity::new(Homework { is_put_aside: false, ..homework }), None);
}

/// With the newest first. It says so if there is none.
fn with_list(cx: &mut Context, then: impl FnOnce(Vec<Listed>, &mut Context) -> Command + 'static) {
    let folders = cx.user.folders.clone();
    let list = move |_: &_| folders.as_ref().map(homework::list).unwrap_or_default();
    with_stored(cx, list, |(mut all, errors)| {
        Command::on_board(move |activity, cx| {
            all.reverse();
            cx.notice = warning(&errors);
            if !all.is_empty() {
                then(all, cx).run(activity, cx);
            } else if errors.is_empty() {
                cx.notify(Notice::plain(
                    "You have no homework. Open the file that your teacher gave you.",
                ));
            }
        })
    });
}

fn list_in(menu: &mut Menu, all: Vec<Listed>, then: fn(Homework, &mut Context)) {
    for it in all {
        let label = format!("{}: {} of {}", cut(&it.title, 30), it.size - it.left, it.size);
        menu.add_with_tick(&label, it.left == 0, with_loaded(it.id, then));
    }
}

/// Opens the one that is due, or lists them all. The one on the board can be put aside.
pub fn choose(activity: &dyn Activity, cx: &mut Context) {
    let shown = activity.downcast::<HomeworkActivity>().map(|it| it.homework.assignment.id.clone());
    with_list(cx, move |all, _| {
        let due = Vec::from_iter(all.iter().filter(|it| it.is_due()).map(|it| it.id.clone()));
        if let ([only], None) = (&due[..], &shown) {
            return with_loaded(only.clone(), resume);
        }
        let mut menu = Menu::new("Homework", "Close");
        list_in(&mut menu, all, resume);
        if shown.is_some_and(|it| due.contains(&it)) {
            let put_aside = Command::on(|it: &mut HomeworkActivity, cx| {
                it.homework.is_put_aside = true;
                save(&it.homework, cx);
                cx.notify(Notice::plain(
                    "This no longer shows at home or in Today, until you open it again.",
                ));
            });
            menu.add_with_tick("Put this one aside", false, put_aside);
        }
        Command::new(|cx| cx.open(menu))
    });
}

pub fn choose_to_hand_in(cx: &mut Context) {
    with_list(cx, |all, _| match &all[..] {
        [only] => with_loaded(only.id.clone(), hand_in),
        _ => {
            let mut menu = Menu::new("Hand in", "Close");
            list_in(&mut menu, all, hand_in);
            Command::new(|cx| cx.open(menu))
        }
    });
}

/// Asks for the pupil's name, if it is not known.
pub fn hand_in(homework: Homework, cx: &mut Context) {
    if let Some(name) = tidy_name(&cx.settings().name) {
        return write(homework, name, cx);
    }
    let mut form = Form::new("Hand-in", "write");
    let name = form.add(
        Field::text("Name", "", LONGEST_NAME).about("For your teacher. It is asked only once."),
    );
    cx.open(FormDialog::new(form, move |form| {
        let (name, homework) = (tidy_name(name.get(form)).ok_or(NoName)?, homework.clone());
        Ok(Command::new(|cx| {
            adopt(Settings { name: name.clone(), ..cx.settings().clone() }, cx);
            write(homework, name, cx)
        }))
    }));
}

fn write(homework: Homework, name: String, cx: &mut Context) {
    let (places, data) = (&cx.user.places, cx.user.folders.as_ref().map(|it| it.data.clone()));
    let folders = Vec::from_iter(
        [Some(places.current.clone()), places.home.clone(), data].into_iter().flatten(),
    );
    let id = homework.assignment.id.clone();
    let job = cx.jobs.start_to_finish(move || homework.hand_in(&name, &folders));
    wait_to_the_end(cx, "Writing the hand-in", job, |written| match written {
        Ok(path) => Command::on_board(move |activity, cx| {
            cx.announce(Notice::new(Tone::Good, "Handed in", give_to_teacher(&path)));
            if activity
                .downcast::<HomeworkActivity>()
                .is_some_and(|it| it.homework.assignment.id == id)
            {
                Command::on(|it: &mut HomeworkActivity, _| it.hand_in = Some(path))
                    .run(activity, cx);
            }
        }),
        failed => or_tell("Not handed in", failed, |_, _| {}),
    });
}
