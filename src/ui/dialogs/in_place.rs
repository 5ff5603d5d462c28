//! Updating a game in the file that it came from.

use arbiter::game::Game;

use super::{
    menu::Menu,
    waiting::wait_to_the_end,
    writing::{File, write},
};
use crate::{
    collections::in_file::{GameInFile, InFileError, Written},
    files::save::{Format, IfExists},
    profile::deleted,
    ui::{
        activity::{Activity, Command, Context, Request},
        export::Export,
        notice::{Notice, Tone},
    },
};

pub fn save(activity: &mut dyn Activity, cx: &mut Context) {
    let (Some(place), Some(Export::Pgn(game))) =
        (activity.in_file().cloned(), activity.export(Format::Pgn))
    else {
        return cx.notify(Notice::plain("Name a file, like \"save game.pgn\"."));
    };
    let Some(unread) = place.unread.clone() else { return replace(place, game, cx) };
    let mut menu = Menu::new("Not all of it was read", "Leave the file as it is");
    menu.add("Add this at the file's end", append(&place, &game));
    menu.add("Replace it, and lose that", Command::new(|cx| replace(place, game, cx)));
    menu.select_decline();
    cx.notify(Notice::plain(format!("If the game is replaced, this will be lost: {unread}")));
    cx.open(menu);
}

fn replace(place: GameInFile, game: Box<Game>, cx: &mut Context) {
    let (folders, switches, instead) =
        (cx.user.folders.clone(), cx.switches(), append(&place, &game));
    let encoding = cx.user.places.encoding;
    let job = cx.jobs.start_to_finish(move || {
        place.replace(&game, encoding, |text| deleted::keep(folders.as_ref(), &place.path, text))
    });
    wait_to_the_end(cx, "Saving", job, move |result| {
        Command::new(move |cx| match result {
            Ok(place) => {
                let text = format!("Game {} of {} is updated.", place.row + 1, place.file_name());
                cx.notify(Notice::new(Tone::Good, "Saved", text));
                cx.request(Request::SavedTo(switches, place, Written::Replaced));
                cx.request(Request::ForgetUnsaved);
            }
            Err(error @ InFileError::Gone(_)) => {
                let mut menu = Menu::new("The file has changed", "Leave it as it is");
                menu.add("Add this at its end", instead);
                cx.notify(Notice::not_saved(error));
                cx.open(menu);
            }
            Err(error @ InFileError::NotPlain(_)) => {
                cx.notify(Notice::not_saved(format!("{error} Save it under another name.")))
            }
            Err(error) => cx.notify(Notice::not_saved(error)),
        })
    });
}

fn append(place: &GameInFile, game: &Game) -> Command {
    let (path, game) = (place.path.clone(), Box::new(game.clone()));
    Command::new(move |cx| {
        let file = File {
            path,
            format: Format::Pgn,
            is_whole: true,
            game: Some((cx.switches(), game.clone())),
        };
        write(cx, file, Export::Pgn(game), IfExists::Append);
    })
}
