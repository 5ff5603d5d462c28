//! The menu of openings: drilling a repertoire, sparring from it, building it, and preparing.

use std::sync::Arc;

use arbiter::{engine::Color, notation::pgn};

use super::preparing;
use crate::{
    collections::{repertoire::RepertoireFile, source::Source},
    profile::{repertoire_progress::RepertoireProgress, repertoires},
    training::repertoire::Sides,
    ui::{
        activities::{
            repertoire,
            repertoire_builder::{self, Target},
        },
        activity::{Command, Context, Request},
        canvas::cut,
        dialogs::{
            menu::Menu,
            waiting::{after_saving, wait_for},
        },
        experience::ask_once,
        job::Worker,
        notice::Notice,
    },
};

#[derive(Clone, PartialEq)]
struct Choice {
    source: Source,
    sides: Sides,
}

/// What can be drilled, and which of those the other rows are about.
struct Choices {
    all: Vec<Choice>,
    current: Option<Choice>,
}

impl Choice {
    fn name(&self) -> String {
        cut(&repertoires::title(&self.source), 32)
    }

    fn is_own(&self, cx: &Context) -> bool {
        cx.user
            .folders
            .as_ref()
            .is_some_and(|it| self.source == Source::File(repertoires::own_path(it)))
    }

    fn command(&self, then: fn(RepertoireFile, &mut Context)) -> Command {
        let Choice { source, sides } = self.clone();
        Command::new(move |cx| {
            repertoire::read(source, sides, cx, move |file, cx| match file {
                Ok(file) => then(file, cx),
                Err(error) => cx.notify(Notice::bad("Cannot open", error)),
            })
        })
    }
}

/// The files that are open, for either side, then those that were drilled before, and the person's own.
fn find_choices(open: [Option<Source>; 2], cx: &mut Context, then: fn(Choices, &mut Context)) {
    let (folders, encoding) = (cx.user.folders.clone(), cx.user.places.encoding);
    let find = move |worker: &Worker<_>| {
        let read = |source: &Source| {
            RepertoireFile::read_even_if_empty(source.clone(), encoding, None, worker.stop.clone())
        };
        let is_pgn = |it: &Source| {
            it.input_without_waiting().is_ok_and(|it| pgn::looks_like(it.head().as_bytes()))
        };
        let (mut all, mut current) = (Vec::new(), None);
        for source in open.into_iter().flatten().filter(is_pgn) {
            let repertoire = read(&source).ok().map(|it| it.repertoire);
            let both = repertoire.as_ref().map(|it| it.sides).filter(|&it| it == Sides::Both);
            let choice = |sides| Choice { source: source.clone(), sides };
            all.extend(both.into_iter().chain(Color::ALL.map(Sides::One)).map(choice));
            // A file of plain games may be drilled, but is not taken for a repertoire unasked.
            current =
                current.or(repertoire.filter(|it| it.has_variations()).map(|it| choice(it.sides)));
        }
        let progress =
            folders.as_ref().and_then(|it| RepertoireProgress::load(it).ok()).unwrap_or_default();
        let own = folders.as_ref().map(repertoires::own_path);
        let drilled = progress.files().map(|(path, sides)| (path.to_owned(), sides));
        let mut known = Vec::from_iter(drilled.chain(own.clone().map(|it| (it, Sides::Both))));
        known.retain(|(path, sides)| {
            path.exists() && (Some(path) != own.as_ref() || *sides == Sides::Both)
        });
        let known = Vec::from_iter(
            known.into_iter().map(|(path, sides)| Choice { source: Source::File(path), sides }),
        );
        // The side that was chosen for a file stands.
        let is_current =
            |it: &&Choice| current.as_ref().is_none_or(|open| open.source == it.source);
        let current = known.iter().find(is_current).cloned().or(current);
        let mut choices = Choices { all: Vec::new(), current };
        for choice in all.into_iter().chain(known) {
            if !choices.all.contains(&choice) {
                choices.all.push(choice);
            }
        }
        choices
    };
    let then = move |choices| Command::new(move |cx| then(choices, cx));
    after_saving(
        cx,
        None,
        Command::new(move |cx| wait_for(cx, "Reading your progress", find, then)),
    );
}

/// `open` are the files that are on the board or listed.
pub fn open_menu(open: [Option<Source>; 2], cx: &mut Context) {
    find_choices(open, cx, |choices, cx| {
        let menu = menu(choices, cx);
        cx.open(menu)
    });
}

pub fn spar(open: [Option<Source>; 2], cx: &mut Context) {
    find_choices(open, cx, |choices, cx| match choices.current.clone() {
        Some(choice) => cx.request(Request::Run(choice.command(repertoire::spar))),
        None => {
            let menu = menu(choices, cx);
            cx.notify(Notice::plain("Sparring needs a repertoire. Build one first."));
            cx.open(menu);
        }
    });
}

fn menu(Choices { all, current }: Choices, cx: &Context) -> Menu {
    let mut menu = Menu::new("Openings", "Not now");
    for choice in all {
        let sides = if choice.is_own(cx) && choice.sides == Sides::Both {
            String::new()
        } else {
            format!(", as {}", choice.sides)
        };
        menu.add_with_key(
            None,
            format!("Drill {}{sides}", choice.name()),
            choice.command(repertoire::start),
        );
    }
    if let Some(choice) = current {
        let name = choice.name();
        menu.add_with_key(Some('s'), format!("Spar from {name}"), choice.command(repertoire::spar));
        menu.add_with_key(
            Some('c'),
            format!("Check {name} for moves that lose"),
            choice.command(repertoire::check),
        );
        if let Source::File(path) = &choice.source
            && !choice.is_own(cx)
        {
            for side in Color::ALL.into_iter().filter(|&it| choice.sides.has(it)) {
                let target = Target::new(path.clone(), choice.sides, side, None);
                menu.add_with_key(
                    None,
                    format!("Add to {name}, as {side}"),
                    Command::new(|cx| target.show(cx)),
                );
            }
        }
    }
    for (key, side) in ['w', 'b'].into_iter().zip(Color::ALL) {
        let build =
            Command::new(move |cx| ask_once(cx, move |cx| repertoire_builder::own(side, cx)));
        menu.add_with_key(Some(key), format!("Build my repertoire as {side}"), build);
    }
    menu.add_with_key(
        Some('p'),
        "Prepare for an opponent".to_owned(),
        Command::new(preparing::ask),
    );
    if let Some(prepared) = cx.services.prepared.as_ref().map(Arc::clone) {
        let label = format!("Back to the openings of {}", preparing::name(&prepared));
        menu.add_with_key(Some('o'), label, Command::new(|cx| preparing::show(prepared, cx)));
    }
    menu
}
