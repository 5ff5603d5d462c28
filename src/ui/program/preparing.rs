//! Preparing for an opponent: getting their games, and showing what those say.

use std::{
    fs,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use arbiter::engine::Color;

use crate::{
    collections::{preparation::prepare, source::Source},
    files::{decoding::LegacyEncoding, input::fault},
    online::{
        fetch::{Limits, Order, Provider, fetch_to_file},
        lichess::{Lichess, terms::Name},
    },
    printable::printable,
    profile::repertoires,
    training::{preparation::Preparation, repertoire::Sparring},
    ui::{
        activities::{analysis::Analysis, local_game, repertoire::line_label},
        activity::{Command, Context, Provenance},
        canvas::cut,
        commands::Action,
        dialogs::{form::FormDialog, menu::Menu, progress::with_progress_bar, waiting::or_tell},
        lobby::access::{AnyError, with_lichess},
        notice::{Notice, capitalized},
        widgets::form::{Field, Form},
    },
};

/// Enough to show habits, and a quarter of a minute's work for Lichess.
const FETCHED_GAMES: usize = 300;

#[derive(Clone, PartialEq)]
enum Origin {
    File(Source),
    Site(Provider),
}

#[derive(Debug, thiserror::Error)]
#[error("Type the opponent's name.")]
struct NoName;

pub fn ask(cx: &mut Context) {
    let mut form = Form::new("Preparation", "start");
    let name =
        form.add(Field::text("Opponent", "", 100).about("Their name at the site, or in the file."));
    let file =
        cx.services.explorer.file.as_ref().map(|it| Origin::File(it.database.source.clone()));
    let about = if file.is_some() {
        "Where their games are."
    } else {
        "To use a file of games, open it first."
    };
    let origins = Vec::from_iter(file.into_iter().chain(Provider::ALL.map(Origin::Site)));
    let label = |it: &Origin| match it {
        Origin::File(source) => source.name().into_owned(),
        Origin::Site(site) => site.name().to_owned(),
    };
    let origin = form.add(Field::choice("Games", origins.clone(), &origins[0], label).about(about));
    cx.open(FormDialog::new(form, move |form| {
        let name = Some(name.get(form).to_owned()).filter(|it| !it.is_empty()).ok_or(NoName)?;
        Ok(match origin.get(form) {
            Origin::File(source) => {
                Command::new(move |cx| start(name, move |_| Ok((source, None)), cx))
            }
            Origin::Site(site) => {
                let player: Name = name.parse()?;
                Command::new(move |cx| {
                    with_lichess(cx, move |lichess, cx| {
                        start(name, move |stop| fetch(site, &player, &lichess, stop), cx)
                    })
                })
            }
        })
    }));
}

/// With the folder that holds them, if that is to go afterwards.
type Games = (Source, Option<tempfile::TempDir>);

fn fetch(
    provider: Provider,
    player: &Name,
    lichess: &Lichess,
    stop: &AtomicBool,
) -> Result<Games, AnyError> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join(provider.name());
    fs::write(&path, "").map_err(|error| fault(&path.to_string_lossy(), error))?;
    let (limits, is_stopped) =
        (Limits { last: Some(FETCHED_GAMES), since: None }, &|| stop.load(Relaxed));
    let order = Order { provider, player, limits, lichess, is_stopped, progress: &|_| {} };
    fetch_to_file(order, &path, LegacyEncoding::Guess, None).1?;
    Ok((Source::File(path), Some(folder)))
}

fn start(
    player: String,
    games: impl FnOnce(&AtomicBool) -> Result<Games, AnyError> + Send + 'static,
    cx: &mut Context,
) {
    let (folders, encoding) = (cx.user.folders.clone(), cx.user.places.encoding);
    let work = move |stop: &Arc<AtomicBool>, progress: &dyn Fn(f32)| -> Result<_, AnyError> {
        let (source, _folder) = games(stop)?;
        let files = folders.as_ref().map(repertoires::known).unwrap_or_default();
        let input = source.input_without_waiting()?.bounded(stop.clone(), u64::MAX);
        Ok(prepare(input, encoding, &player, &files, stop, progress)?.0)
    };
    with_progress_bar(cx, "Preparation", "Going through their games…", work, |prepared| {
        or_tell("Cannot prepare", prepared, |prepared, cx| {
            if cx.is_spoken {
                Preparation::lines(&prepared)
                    .into_iter()
                    .for_each(|it| cx.announce(Notice::plain(it)));
            }
            show(cx.services.prepared.insert(Arc::new(prepared)).clone(), cx)
        })
    });
}

pub fn name(prepared: &Preparation) -> String {
    cut(&printable(&prepared.player), 24)
}

pub fn show(prepared: Arc<Preparation>, cx: &mut Context) {
    let width = 70;
    let mut menu = Menu::new(cut(&printable(&prepared.title()), width), "Close");
    for (key, side) in
        ['w', 'b'].into_iter().zip(Color::ALL).filter(|it| prepared.tree.games(!it.1) > 0)
    {
        let against = prepared.clone();
        let label = format!("Spar as {side} against their openings");
        menu.add_with_key(Some(key), label, Command::new(move |cx| spar(&against, side, cx)));
    }
    for (heading, findings) in prepared.sections().filter(|_| !cx.is_spoken) {
        menu.add_heading(heading);
        for finding in findings {
            let (key, side) = (cx.key_for(Action::Repertoire), !finding.side);
            let said = format!("{} {key} leads back to the list.", capitalized(&finding.message()));
            let analysis = Analysis::new(finding.game(), &name(&prepared), None).facing(side);
            let then = Some(Command::new(|cx| cx.notify(Notice::plain(said))));
            let open = Command::new(|cx| cx.switch(Box::new(analysis), Provenance::Shown, then));
            menu.add(cut(&line_label(&finding.moves(), &finding.words, cx), width), open);
        }
    }
    cx.open(menu);
}

/// At their rating. `side` is the person's.
pub fn spar(prepared: &Preparation, side: Color, cx: &mut Context) {
    let sparring = Sparring::against(&prepared.tree, side, &mut cx.rng);
    let rating = prepared.rating.unwrap_or(cx.user.rating_or_usual());
    local_game::spar(sparring, rating, cx);
}
