//! Choosing a repertoire and a side, and starting on it.

use arbiter::{engine::Color, notation::pgn};

use super::state::{ANSWERS, RepertoireActivity};
use crate::{
    collections::{repertoire::RepertoireFile, source::Source},
    profile::repertoire_progress::RepertoireProgress,
    training::repertoire::{Session, Sides, today},
    ui::{
        activity::{Command, Context},
        canvas::cut,
        commands::Action,
        dialogs::{
            menu::Menu,
            waiting::{after_saving, wait_for},
        },
        job::Worker,
        narration,
        notice::Notice,
        services::saver::{Save, warning_of},
    },
};

/// Offers the files that are open, for either side, and those that were drilled before.
pub fn ask_which(open: [Option<Source>; 2], cx: &mut Context) {
    let folders = cx.user.folders.clone();
    let encoding = cx.user.places.encoding;
    let choices = move |worker: &Worker<_>| {
        let is_pgn = |it: &Source| {
            it.input_without_waiting().is_ok_and(|it| pgn::looks_like(it.head().as_bytes()))
        };
        let open = open.into_iter().flatten().filter(is_pgn);
        let progress =
            folders.and_then(|it| RepertoireProgress::load(&it).ok()).unwrap_or_default();
        let before = progress
            .files()
            .filter(|it| it.0.exists())
            .map(|(path, sides)| (Source::File(path.into()), sides));
        let with_sides = |source: Source| {
            let file = RepertoireFile::read(source.clone(), encoding, None, worker.stop.clone());
            let both = file.ok().map(|it| it.repertoire.sides).filter(|&it| it == Sides::Both);
            both.into_iter().chain(Color::ALL.map(Sides::One)).map(move |it| (source.clone(), it))
        };
        let mut choices = Vec::new();
        for choice in open.flat_map(with_sides).chain(before) {
            if !choices.contains(&choice) {
                choices.push(choice);
            }
        }
        choices
    };
    wait_for(cx, "Reading your progress", choices, |choices| {
        Command::new(move |cx| {
            if choices.is_empty() {
                let [open, again] = [Action::Open, Action::Repertoire].map(|it| cx.key_for(it));
                let text = format!(
                    "A repertoire is a PGN of your lines, such as a Lichess study. Open one with {open}, then choose {again} again."
                );
                return cx.notify(Notice::plain(text));
            }
            let mut menu = Menu::new("Drill a repertoire", "Not now");
            for (source, sides) in choices {
                menu.add(
                    format!("{}, as {sides}", cut(&source.name(), 40)),
                    Command::new(move |cx| open_file(source, sides, cx)),
                );
            }
            cx.open(menu);
        })
    });
}

pub fn open_file(source: Source, sides: Sides, cx: &mut Context) {
    let encoding = cx.user.places.encoding;
    let read = move |worker: &Worker<_>| {
        RepertoireFile::read(source, encoding, sides.only(), worker.stop.clone())
    };
    wait_for(cx, "Reading the repertoire", read, |file| {
        Command::new(|cx| match file {
            Ok(file) => start(file, cx),
            Err(error) => cx.notify(Notice::bad("Cannot drill", error)),
        })
    });
}

pub fn start(file: RepertoireFile, cx: &mut Context) {
    let folders = cx.user.folders.clone();
    let begin = move |_: &_| {
        let progress = folders.as_ref().map(RepertoireProgress::load).transpose();
        let problems = Vec::from_iter(
            progress.as_ref().err().map(ToString::to_string).into_iter().chain(file.faults.clone()),
        );
        let cards = progress.ok().flatten().unwrap_or_default().cards;
        let session = Session::new(file.repertoire.clone(), cards, today());
        (RepertoireActivity::new(file, session), problems)
    };
    let show = |(drill, problems): (RepertoireActivity, Vec<String>)| {
        Command::new(move |cx| {
            if let (Source::File(path), sides) =
                (drill.file.source.clone(), drill.file.repertoire.sides)
            {
                let note = move |folders: &_, _| {
                    warning_of(RepertoireProgress::update(folders, |it| it.note_file(&path, sides)))
                };
                cx.services.saver.save(ANSWERS, Save::change(note));
            }
            let warning = problems
                .first()
                .map(|it| Notice::bad("Warning", narration::first_of(it, problems.len())));
            cx.show(drill, Some(Command::new(|cx| cx.notice = warning)));
        })
    };
    after_saving(
        cx,
        Some(ANSWERS),
        Command::new(move |cx| wait_for(cx, "Reading your progress", begin, show)),
    );
}
