//! Writing a file of the person's choice, and asking what to do if it exists.

use std::path::PathBuf;

use arbiter::game::Game;

use super::{menu::Menu, waiting::wait_to_the_end};
use crate::{
    collections::{
        in_file::{Fingerprint, GameInFile, Written},
        saving::{self, Existing, SaveRequest, Saved},
    },
    files::{
        input::ReadError,
        save::{Format, IfExists},
    },
    play::{dated, today},
    ui::{
        activity::{Command, Context, Request},
        export::Export,
        notice::{Notice, Tone},
    },
};

#[derive(Clone)]
pub struct File {
    pub path: PathBuf,
    pub format: Format,
    /// Whether that format holds all that is on the board.
    pub is_whole: bool,
    /// The game that will have its place in the file, with the count of switches that names it.
    pub game: Option<(u64, Box<Game>)>,
}

pub fn write(cx: &mut Context, file: File, export: Export, if_exists: IfExists) {
    let (path, format, game) = (file.path.clone(), file.format, file.game.clone());
    let encoding = cx.user.places.encoding;
    let job = cx.jobs.start_to_finish(move || {
        let request = SaveRequest { path, format, bytes: export.into_bytes(), if_exists };
        let place = game.map(|(switches, mut game)| {
            dated(&mut game, today());
            let place = GameInFile::last_of(&request.path, &request.bytes);
            (switches, GameInFile { game: Fingerprint::of_game(&game), ..place })
        });
        (saving::save(&request, encoding), request.bytes, place)
    });
    wait_to_the_end(cx, "Saving", job, |(result, bytes, place)| {
        Command::new(|cx| {
            if let (Ok(Saved::Done), Some((switches, place))) = (&result, place) {
                cx.request(Request::SavedTo(switches, place, Written::Added));
            }
            written(cx, file, bytes, result)
        })
    });
}

fn written(cx: &mut Context, file: File, bytes: Vec<u8>, result: Result<Saved, ReadError>) {
    let path = file.path.display();
    match result {
        Err(error) => cx.notify(Notice::not_saved(error)),
        Ok(Saved::Done) => {
            cx.notify(Notice::new(Tone::Good, "Saved", path.to_string()));
            if file.is_whole {
                cx.request(Request::ForgetUnsaved);
            }
        }
        Ok(Saved::Exists(existing)) => ask(cx, &file, &bytes, &existing),
    }
}

fn ask(cx: &mut Context, file: &File, bytes: &[u8], existing: &Existing) {
    let name = file.path.file_name().unwrap_or_default().display();
    let said = match &existing.loss {
        Some(loss) => format!("{name} {loss}"),
        None => format!("{name} exists already, and holds nothing that this lacks."),
    };
    if !existing.may_append && existing.replacing().is_none() {
        let why = format!("{said} This cannot be added to it. Choose another name.");
        return cx.notify(Notice::not_saved(why));
    }
    let again = |if_exists| {
        let (file, bytes) = (file.clone(), bytes.to_vec());
        Command::new(move |cx| write(cx, file, Export::Bytes(bytes), if_exists))
    };
    let mut menu = Menu::new("That file exists", "Leave it as it is");
    if existing.may_append {
        menu.add("Add this at its end", again(IfExists::Append));
    }
    if let Some(replace) = existing.replacing() {
        let label =
            if existing.loss.is_some() { "Replace it, and lose that" } else { "Replace it" };
        menu.add(label, again(replace));
    }
    if !existing.may_append {
        menu.select_decline();
    }
    cx.notify(Notice::plain(said));
    cx.open(menu);
}
