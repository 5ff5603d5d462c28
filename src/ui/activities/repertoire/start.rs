//! Choosing a repertoire and a side, and starting on it.

use arbiter::{engine::Color, notation::pgn};

use super::state::RepertoireActivity;
use crate::{
    collections::{error::OpenError, repertoire::RepertoireFile, source::Source},
    profile::repertoire_progress::RepertoireProgress,
    training::{
        practice::Record,
        repertoire::{Session, Sides},
        schedule::day_of,
    },
    ui::{
        activity::{Command, Context},
        canvas::cut,
        commands::Action,
        dialogs::{menu::Menu, waiting::wait_for},
        job::Worker,
        notice::Notice,
        practice::{warning, with_record},
        services::saver::{Save, Subject, warning_of},
    },
};

const FILES: Subject = Subject("the list of your repertoires");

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

fn open_file(source: Source, sides: Sides, cx: &mut Context) {
    read(source, sides, cx, |file, cx| match file {
        Ok(file) => start(file, cx),
        Err(error) => cx.notify(Notice::bad("Cannot drill", error)),
    });
}

pub fn read(
    source: Source,
    sides: Sides,
    cx: &mut Context,
    then: impl FnOnce(Result<RepertoireFile, OpenError>, &mut Context) + 'static,
) {
    let encoding = cx.user.places.encoding;
    let read = move |worker: &Worker<_>| {
        RepertoireFile::read(source, encoding, sides.only(), worker.stop.clone())
    };
    wait_for(cx, "Reading the repertoire", read, |file| Command::new(|cx| then(file, cx)));
}

pub fn start(file: RepertoireFile, cx: &mut Context) {
    start_some(file, None, None, cx);
}

/// With a `limit`, only so many moves are asked.
pub fn start_some(
    file: RepertoireFile,
    limit: Option<usize>,
    then: Option<Command>,
    cx: &mut Context,
) {
    let today = day_of(cx.today);
    let begin = move |record: Record, _: &_| {
        let mut session = Session::new(file.repertoire.clone(), record.moves, today);
        limit.into_iter().for_each(|it| session.limit(it));
        RepertoireActivity::new(file, session)
    };
    with_record(cx, "Reading your progress", begin, |drill, damage, cx| {
        if let (Source::File(path), sides) =
            (drill.file.source.clone(), drill.file.repertoire.sides)
        {
            let note = move |folders: &_, _| {
                warning_of(RepertoireProgress::update(folders, |it| it.note_file(&path, sides)))
            };
            cx.services.saver.save(FILES, Save::change(note));
        }
        let warning = damage.or(warning(&drill.file.faults));
        let arrive = Command::on_board(|activity, cx| {
            cx.notice = warning;
            then.into_iter().for_each(|it| it.run(activity, cx));
        });
        cx.show(drill, Some(arrive));
    });
}
