//! What follows from the news of the links, whatever is on the board.

use std::{mem, sync::Arc};

use arbiter::engine::Color;

use crate::{
    counted::counted,
    online::{
        error::NetError,
        game::{Heading, PlayerAction},
        lichess::{events::Event, model::Summary},
    },
    play::Venue,
    profile::saved_games::{Autosaver, Origin, SavedGame, SavedGames, Snapshot},
    ui::{
        activities::online_game::OnlineGame,
        activity::{Command, Context, Provenance},
        commands::Action,
        game_view::GameView,
        lobby::games::link_to,
        notice::{Notice, Tone},
        services::{
            links::link::{Happening, Link, Place},
            saver::{Save, Subject},
        },
    },
};

const ENDED: Subject = Subject("the game that ended");
const MOST_LISTED: usize = 50;
const MOST_LINKS: usize = 6;

pub fn update_links(cx: &mut Context) {
    while let Some(event) = cx.services.links.lobby.as_mut().and_then(|it| it.job.take()) {
        take_event(event, cx);
    }
    let mut links = mem::take(&mut cx.services.links.games);
    links.retain_mut(|link| update_link(link, cx));
    cx.services.links.games = links;
}

/// What is said on quitting while a game goes on.
pub fn farewell(cx: &Context) -> Option<&'static str> {
    let live = Vec::from_iter(cx.services.links.games.iter().filter(|it| it.is_live()));
    let link = live.iter().find(|it| it.is_real_time()).or(live.first())?;
    Some(match link.venue {
        Venue::Lichess => {
            "The game goes on at Lichess, and so does your clock. \"arbiter lichess\" returns to it."
        }
        Venue::Hosted => "The game goes on when you return: \"arbiter host\" takes it up again.",
        Venue::Joined => "The game goes on when you return: join with the same line as before.",
    })
}

fn take_event(event: Event, cx: &mut Context) {
    let key = cx.key_for(Action::Online);
    let Some(lobby) = &mut cx.services.links.lobby else { return };
    let tell = |heading, text| Some(Notice::new(Tone::Plain, heading, text));
    let notice = match event {
        Event::Connected(games) => {
            (lobby.games, lobby.challenges, lobby.trouble) = (Vec::new(), Vec::new(), None);
            cx.services.links.going.clear();
            return games.into_iter().for_each(|game| take_game(game, cx));
        }
        Event::Ready => return lobby.is_ready = true,
        Event::Started(game) => return take_game(game, cx),
        Event::Finished(game) => return take_end(&game, cx),
        Event::Challenged(challenge) => {
            lobby.challenges.retain(|it| it.id != challenge.id);
            if lobby.challenges.len() == MOST_LISTED {
                return;
            }
            let text = format!(
                "{} challenges you: {}. {key} answers.",
                challenge.sender().with_rating(),
                challenge.terms()
            );
            lobby.challenges.push(challenge);
            tell("Challenge", text).filter(|_| lobby.is_ready)
        }
        Event::TurnedDown(challenge, why) => tell(
            "Declined",
            format!("A challenge from {} was declined: {why}.", challenge.sender().name()),
        ),
        Event::Withdrawn(challenge) => return lobby.challenges.retain(|it| it.id != challenge.id),
        Event::Declined(challenge) => {
            let name = challenge.dest_user.unwrap_or_default().name();
            tell(
                "Declined",
                format!("{name} declines. {}", challenge.decline_reason.0).trim().to_owned(),
            )
        }
        Event::Warning(error) => Some(Notice::bad("Warning", error)),
        Event::Down(error) => return lobby.trouble = Some(error),
        Event::Closed(error) => {
            cx.services.links.lobby = None;
            (error != NetError::Stopped).then(|| Notice::bad("Lichess", error))
        }
    };
    notice.into_iter().for_each(|it| cx.announce(it));
}

/// A real-time game takes the board, unless another has it.
fn take_game(game: Summary, cx: &mut Context) {
    let (id, is_over) = (game.game_id.clone(), cx.services.links.is_over(&game.game_id));
    let Some(lobby) = cx.services.links.lobby.as_mut().filter(|_| !is_over) else { return };
    lobby.challenges.retain(|it| it.id != id);
    let (session, is_new) = (lobby.session.clone(), lobby.games.iter().all(|it| it.game_id != id));
    if !is_new || lobby.games.len() == MOST_LISTED {
        return;
    }
    let (is_news, name) =
        (lobby.has_heard_of.insert(id.clone()) && lobby.is_ready, game.opponent.name());
    lobby.games.push(game.clone());
    if game.is_real_time() {
        cx.services.links.note_going(&id);
    }
    let is_linked = cx.services.links.games.iter().any(|it| it.id.as_ref() == Some(&id));
    match game.objection() {
        Some(why) if is_news => cx.announce(Notice::bad(
            "Lichess",
            format!("Your game against {name} must be played on the site: {why}."),
        )),
        None if !is_linked && game.is_real_time() && cx.services.links.games.len() < MOST_LINKS => {
            let is_free =
                !cx.services.links.games.iter().any(|it| it.is_real_time() && it.is_live());
            let link = link_to(&session, &id, cx);
            if is_news && is_free {
                link.want_board();
            }
        }
        None if !is_linked && is_news => {
            let text = format!(
                "A game against {name} has begun. {} leads to it.",
                cx.key_for(Action::Online)
            );
            cx.announce(Notice::new(Tone::Plain, "Lichess", text));
        }
        _ => {}
    }
}

fn take_end(game: &Summary, cx: &mut Context) {
    let is_it =
        |it: &&mut Link| it.venue == Venue::Lichess && it.id.as_ref() == Some(&game.game_id);
    if let Some((link, end)) = cx.services.links.games.iter_mut().find(is_it).zip(game.end()) {
        link.send(PlayerAction::Confirm(end));
    }
    cx.services.links.note_over(&game.game_id);
}

/// Says whether the link is still needed.
fn update_link(link: &mut Link, cx: &mut Context) -> bool {
    let happenings = link.update(cx.now, cx.settings().chat);
    let is_on_board = cx.services.links.on_board.as_ref().is_some_and(|it| link.leads_to(it));
    let (key, name) = (cx.key_for(Action::Online), link.opponent().to_owned());
    let remind =
        |text: &str| Notice::new(Tone::Plain, "Your game", format!("{text} {key} returns to it."));
    for happening in happenings {
        match happening {
            Happening::Trouble(notice) => cx.announce(notice),
            Happening::Chat(notice) if cx.is_spoken || !is_on_board => cx.announce(notice),
            Happening::Turn if matches!(link.place, Place::Aside) => {
                let left =
                    link.time_for_first_move(cx.now).map(|it| counted(it.as_secs(), "second"));
                let left = left.map(|it| format!(", with {it} left")).unwrap_or_default();
                cx.announce(remind(&format!("It is your move against {name}{left}.")))
            }
            _ => {}
        }
    }
    let Some(heading) = link.heading.clone() else {
        return !link.is_closed() || !matches!(link.place, Place::Aside);
    };
    if link.venue == Venue::Lichess && link.is_over() {
        cx.services.links.note_over(&heading.remote.id);
    } else if link.is_real_time() && link.is_live() {
        cx.services.links.note_going(&heading.remote.id);
    }
    let is_slow = link.venue == Venue::Lichess && !link.is_real_time();
    let is_needless = link.is_closed() || is_slow && !link.is_awaiting();
    let is_over = link.is_over();
    match &mut link.place {
        _ if is_on_board => {}
        Place::Wanted => {
            let (folders, remote) = (cx.user.folders.clone(), heading.remote.clone());
            let load =
                move |_: &_| folders.map_or(Ok(None), |it| SavedGames::new(&it).of_remote(&remote));
            link.place = Place::Loading(cx.jobs.start(load));
        }
        Place::Loading(job) => {
            if let Some(loaded) = job.take() {
                link.place = Place::Offered;
                let warning = loaded.as_ref().err().map(|it| Notice::bad("Warning", it));
                let (view, origin) = board_for(&heading, loaded.ok().flatten());
                let provenance = origin.map_or(Provenance::New, Provenance::Saved);
                let then = Some(Command::new(move |cx| greet(&heading, warning, cx)));
                cx.switch(Box::new(OnlineGame::new(view)), provenance, then);
            }
        }
        Place::Offered => {}
        Place::OnBoard if is_over || is_needless => {
            return false;
        }
        Place::OnBoard => {
            link.place = Place::Aside;
            cx.announce(remind(&format!("The game against {name} goes on.")));
        }
        Place::Aside if is_over => {
            save_aside(heading, link, cx);
            cx.announce(Notice::new(
                Tone::Plain,
                "Game over",
                format!("The game against {name} has ended, and is under My games."),
            ));
            return false;
        }
        Place::Aside => return !is_needless,
    }
    true
}

fn greet(heading: &Heading, warning: Option<Notice>, cx: &mut Context) {
    let clock = heading.control.map(|it| format!(", at {it}")).unwrap_or_default();
    let text = format!("You play {} against {}{clock}.", heading.side, heading.opponent());
    cx.announce(Notice::plain(text));
    warning.into_iter().for_each(|it| cx.announce(it));
}

/// The game as it was saved, if it was, so that it keeps its file and its notes.
fn board_for(heading: &Heading, saved: Option<SavedGame>) -> (GameView, Option<Origin>) {
    let (mut view, origin) = match saved {
        Some(SavedGame { snapshot: Snapshot::Game(saved), origin }) => {
            (GameView::resumed(*saved), Some(origin))
        }
        _ => (GameView::new(heading.begin()), None),
    };
    view.state.go_to(view.game().main_end());
    view.bottom = Some(heading.side);
    (view, origin)
}

fn save_aside(heading: Arc<Heading>, link: &Link, cx: &mut Context) {
    let standing = link.standing_at(cx.now);
    let write = move |folders: &_, if_locked| {
        let games = SavedGames::new(folders);
        let (mut view, origin) = board_for(&heading, games.of_remote(&heading.remote)?);
        let fault = view.state.take_standing(&standing).err();
        Autosaver::aside(origin).write(
            &games,
            view.snapshot(heading.side == Color::Black),
            if_locked,
        )?;
        Ok(fault.map(|it| Notice::bad("Warning", it)))
    };
    cx.services.saver.save(ENDED, Save::change(write));
}
