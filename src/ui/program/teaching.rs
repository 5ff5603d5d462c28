//! Making an assignment, and collecting its hand-ins.

use std::{error::Error, path::PathBuf};

use super::worksheet::{difficulty_field, theme_field};
use crate::{
    collections::{
        assignment::{Order, text_of},
        courses::{Course, UNITS},
        hand_in::Collection,
        lessons::LONGEST_TEXT,
    },
    counted::counted,
    files::{
        atomic::write_new,
        places::{Places, plain_name, unquote},
    },
    profile::homework,
    ui::{
        activities::class,
        activity::{Command, Context},
        commands::Action,
        dialogs::{
            form::FormDialog,
            menu::Menu,
            waiting::{after_saving, wait_for, write_and_tell},
        },
        job::Worker,
        narration::first_of,
        notice::{Notice, Tone},
        widgets::{
            form::{Field, Form},
            line_field::LONGEST_PATH,
        },
    },
};

#[derive(Debug, thiserror::Error)]
#[error("Give the assignment a title, like Week 1.")]
struct NoTitle;

pub fn ask_to_assign(cx: &mut Context) {
    let mut form = Form::new("Assignment", "make");
    let title = form.add(
        Field::text("Title", "", LONGEST_TEXT)
            .about("Pupils see it, and the file is named after it."),
    );
    let count = form.add(
        Field::choice("Puzzles", [0, 4, 6, 8, 12, 18, 24], &12, usize::to_string)
            .about("The themes share them."),
    );
    let has_puzzles = |it: &usize| *it > 0;
    let themes = [("Theme", "any"), ("Second", "none"), ("Third", "none")]
        .map(|(label, none)| form.add(theme_field(label, none).only_if(&count, has_puzzles)));
    let difficulty = form.add(difficulty_field().only_if(&count, has_puzzles));
    let units = [None].into_iter().chain(UNITS.map(Some));
    let unit = form.add(
        Field::choice("Unit", Vec::from_iter(units), &None, |it| {
            it.map_or("none", |it| it.title).to_owned()
        })
        .about("All the lessons of a unit of the course."),
    );
    let endgames = [None].into_iter().chain(Course::Endgames.lessons().iter().copied().map(Some));
    let endgame = form.add(
        Field::choice("Endgame", Vec::from_iter(endgames), &None, |it| {
            it.map_or("none", |it| it.title()).to_owned()
        })
        .about("To win or hold against the computer."),
    );
    let drills = form.add(
        Field::choice("Rules", [0, 2, 4, 6, 10], &0, usize::to_string)
            .about("Questions: where can it go, and is it legal?"),
    );
    let file = form.add(
        Field::text("My file", "", LONGEST_PATH).about("Your own lesson, positions or setup file."),
    );
    let is_test =
        form.add(Field::switch("Test", false).about("One try, and no help until the end."));
    let places = cx.user.places.clone();
    cx.open(FormDialog::new(form, move |form| {
        let lessons = unit.get(form).into_iter().flat_map(|it| it.lessons()).copied();
        let mut themes =
            Vec::from_iter(themes.iter().filter_map(|it| it.get(form)).map(str::to_owned));
        themes.dedup();
        let order = Order {
            title: Some(title.get(form).trim().to_owned())
                .filter(|it| !it.is_empty())
                .ok_or(NoTitle)?,
            is_test: is_test.get(form),
            built_in: lessons.chain(endgame.get(form)).collect(),
            files: Vec::from_iter(
                Some(unquote(file.get(form)))
                    .filter(|it| !it.is_empty())
                    .map(|it| places.resolve(it)),
            ),
            reach: drills.get(form) / 2,
            legal: drills.get(form) / 2,
            themes,
            ratings: Some(difficulty.get(form).1),
            count: Some(count.get(form)),
        };
        Ok(Command::new(move |cx| {
            let (places, rng) = (cx.user.places.clone(), cx.rng.fork());
            write_and_tell(cx, "Making the assignment", move || {
                assign(&order, &places, rng).unwrap_or_else(Notice::not_saved)
            });
        }))
    }));
}

fn assign(order: &Order, places: &Places, rng: fastrand::Rng) -> Result<Notice, Box<dyn Error>> {
    let (assignment, faults) = order.assignment(places.encoding, rng)?;
    let path =
        write_new(&places.current, &plain_name(&assignment.title), "toml", text_of(&assignment))?;
    let text = format!(
        "Give your pupils {}. It has {}.",
        path.display(),
        counted(assignment.size(), "exercise")
    );
    Ok(match faults.first() {
        Some(first) => Notice::bad("Saved", format!("{text} {}", first_of(first, faults.len()))),
        None => Notice::new(Tone::Good, "Saved", text),
    })
}

pub fn ask_to_collect(cx: &mut Context) {
    let mut menu = Menu::new("The class", "Close");
    menu.add("Open a folder of hand-ins", Command::new(ask_for_folder));
    menu.add("Homework done on this computer", Command::new(collect_profiles));
    menu.add("All progress on this computer", Command::act(Action::Class));
    cx.open(menu);
}

fn ask_for_folder(cx: &mut Context) {
    let mut form = Form::new("Folder of hand-ins", "open");
    let folder = form.add(
        Field::text("Folder", "", LONGEST_PATH)
            .about("Leave it empty for the folder that you are in."),
    );
    let places = cx.user.places.clone();
    cx.open(FormDialog::new(form, move |form| {
        let path = places.resolve(unquote(folder.get(form)));
        let folder = if path.is_dir() {
            path.clone()
        } else {
            path.parent().map(PathBuf::from).unwrap_or_default()
        };
        let read = move |worker: &Worker<_>| {
            let mut collection = Collection::default();
            collection.add_path(&path, &worker.stop);
            collection
        };
        Ok(Command::new(|cx| {
            wait_for(cx, "Reading the hand-ins", read, |it| class::show(it, Vec::new(), folder))
        }))
    }));
}

fn collect_profiles(cx: &mut Context) {
    let (folders, current) = (cx.user.folders.clone(), cx.user.places.current.clone());
    let read = move |_: &_| folders.as_ref().map(homework::of_all_profiles).unwrap_or_default();
    let show = |(collection, errors): (_, Vec<_>)| {
        class::show(collection, errors.iter().map(ToString::to_string).collect(), current)
    };
    after_saving(cx, None, Command::new(|cx| wait_for(cx, "Reading the profiles", read, show)));
}
