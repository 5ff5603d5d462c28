//! The way into Lichess, and its lobby.

use arbiter::engine::Position;

use super::{
    access::with_lichess,
    asking::{self, Kind},
    games::open_game,
    login,
};
use crate::{
    online::{
        error::NetError,
        lichess::{
            Session,
            model::{Challenge, Summary},
            terms::{Against, Terms},
        },
    },
    play::{Id, Remote, Venue},
    ui::{
        activity::{Activity, Command, Context},
        dialogs::{
            game_fields::position_here,
            menu::{LiveMenu, Menu},
            progress::{Progress, Wait},
            waiting::{or_tell, wait_for},
        },
        notice::Notice,
        services::links::lobby::Lobby,
    },
};

/// Lichess's code for declining with no reason.
const GENERIC: &str = "generic";

/// Why the person has come.
#[derive(Debug, Clone)]
pub enum Purpose {
    Lobby,
    /// A game under way, or else the lobby.
    Return,
    Game(Id),
    Ask(Terms),
    /// It accepts the opponent's own offer, if there is one.
    Rematch(Terms),
}

/// Logs in and connects, as far as that is needed.
pub fn go(purpose: Purpose, cx: &mut Context) {
    if cx.services.links.lobby.is_some() {
        return cx.open(Progress::new("Lichess", Connecting(purpose)));
    }
    with_lichess(cx, |lichess, cx| {
        let sign_in = move |_: &_| lichess.sign_in();
        wait_for(cx, "Connecting to Lichess", sign_in, |session| match session {
            Err(error @ (NetError::NoLogin | NetError::LoginRefused)) => Command::new(move |cx| {
                if error == NetError::LoginRefused {
                    cx.notify(Notice::bad("Lichess", "The login is no longer accepted."));
                }
                log_in(purpose, cx)
            }),
            session => or_tell("Lichess", session, |session, cx| enter(session, purpose, cx)),
        })
    });
}

pub fn log_in(purpose: Purpose, cx: &mut Context) {
    login::ask(move |session, cx| enter(session, purpose.clone(), cx), cx)
}

pub fn enter(session: Session, purpose: Purpose, cx: &mut Context) {
    cx.services.links.lobby = Some(Lobby::start(session, &mut cx.jobs));
    cx.open(Progress::new("Lichess", Connecting(purpose)));
}

struct Connecting(Purpose);

impl Wait for Connecting {
    fn poll(&mut self, cx: &mut Context) -> Option<Command> {
        let purpose = self.0.clone();
        match &cx.services.links.lobby {
            Some(lobby) if !lobby.is_ready => None,
            _ => Some(Command::on_board(|activity, cx| arrive(purpose, activity, cx))),
        }
    }

    fn lines(&self, cx: &Context) -> Vec<String> {
        vec![match &cx.services.links.lobby {
            Some(Lobby { trouble: Some(why), .. }) => format!("{why} Arbiter is reconnecting…"),
            Some(lobby) => format!("Connecting as {}…", lobby.session.account.username.0),
            None => String::new(),
        }]
    }

    fn ends_by_itself(&self, cx: &Context) -> bool {
        cx.services.links.lobby.as_ref().is_none_or(|it| it.trouble.is_none())
    }

    fn cancel(&mut self, cx: &mut Context) {
        cx.services.links.lobby.take_if(|it| !it.is_ready);
    }
}

fn arrive(purpose: Purpose, activity: &dyn Activity, cx: &mut Context) {
    let Some(lobby) = &cx.services.links.lobby else { return };
    let session = lobby.session.clone();
    let playable = || lobby.games.iter().filter(|it| it.objection().is_none());
    let urgent = playable().find(|it| it.is_real_time()).map(|it| it.game_id.clone());
    // It may have ended since it was saved, and then only its own stream says how.
    let left = cx
        .services
        .links
        .on_board
        .as_ref()
        .filter(|it| matches!(it, Remote { venue: Venue::Lichess, is_over: false, .. }));
    let any = left.map(|it| it.id.clone()).or(playable().next().map(|it| it.game_id.clone()));
    match (purpose, urgent) {
        (Purpose::Game(id), _) | (Purpose::Return, Some(id)) => open_game(&session, &id, cx),
        (Purpose::Ask(_) | Purpose::Rematch(_), Some(id)) => {
            cx.announce(Notice::plain("You have a game under way."));
            open_game(&session, &id, cx);
        }
        (Purpose::Rematch(terms), _) => {
            let offer = if let Against::Friend(name) = &terms.against {
                lobby.challenge_from(&name.to_string())
            } else {
                None
            };
            match offer.map(|it| it.id.clone()) {
                Some(id) => accept(session, id, cx),
                None => asking::ask(session, terms, cx),
            }
        }
        (Purpose::Ask(terms), _) => asking::ask(session, terms, cx),
        (purpose, _) => match any.filter(|_| matches!(purpose, Purpose::Return)) {
            Some(id) => open_game(&session, &id, cx),
            None => {
                let here = position_here(activity.rules());
                cx.open(LiveMenu::new(move |cx| {
                    cx.services.links.lobby.as_ref().map(|it| menu(it, here, cx))
                }));
            }
        },
    }
}

fn menu(lobby: &Lobby, here: Option<Position>, cx: &Context) -> Menu {
    let (session, trouble) =
        (&lobby.session, if lobby.trouble.is_some() { ", reconnecting" } else { "" });
    let mut menu =
        Menu::new(format!("Lichess lobby: {}{trouble}", session.account.username.0), "Close");
    for challenge in &lobby.challenges {
        let label =
            format!("Challenge from {}: {}", challenge.sender().with_rating(), challenge.terms());
        let answers = answers(session, challenge);
        menu.add(label, Command::new(|cx| cx.open(answers)));
    }
    for game in &lobby.games {
        let (session, id, objection) = (session.clone(), game.game_id.clone(), game.objection());
        let open = Command::new(move |cx| match objection {
            Some(why) => {
                cx.notify(Notice::plain(format!("That game must be played on the site: {why}.")))
            }
            None => open_game(&session, &id, cx),
        });
        menu.add(game_label(game), open);
    }
    for (label, kind) in [
        ("Seek a game", Kind::Seek),
        ("Challenge a friend", Kind::Friend),
        ("Play the Lichess AI", Kind::Ai),
    ] {
        let session = session.clone();
        menu.add(label, Command::new(move |cx| cx.open(asking::form(kind, session, here))));
    }
    if cx.user.unstored_login.is_some() && cx.user.folders.is_some() {
        menu.add("Stay logged in on this computer", Command::new(login::remember));
    }
    menu.add("Log out", Command::new(login::log_out));
    menu
}

fn game_label(game: &Summary) -> String {
    let turn = if game.is_my_turn == Some(true) { ", your move" } else { "" };
    format!("Game against {}: {}{turn}", game.opponent.with_rating(), game.speed.0)
}

fn answers(session: &Session, challenge: &Challenge) -> Menu {
    let mut menu = Menu::new(format!("Challenge from {}", challenge.sender().name()), "Not now");
    let (own, id) = (session.clone(), challenge.id.clone());
    menu.add_named("Accept", Some("accept"), Command::new(|cx| accept(own, id, cx)));
    for (label, reason) in [
        ("Decline", GENERIC),
        ("Decline: another time", "later"),
        ("Decline: not at this pace", "timeControl"),
    ] {
        let (own, id) = (session.clone(), challenge.id.clone());
        let decline = Command::new(move |cx| {
            cx.services
                .links
                .lobby
                .iter_mut()
                .for_each(|lobby| lobby.challenges.retain(|it| it.id != id));
            wait_for(
                cx,
                "Declining",
                move |_| own.decline(&id, reason),
                |done| or_tell("Lichess", done, |(), cx| cx.notify(Notice::plain("Declined."))),
            )
        });
        menu.add_named(label, (reason == GENERIC).then_some("decline"), decline);
    }
    menu
}

/// The game has the challenge's id.
fn accept(session: Session, id: Id, cx: &mut Context) {
    cx.services.links.lobby.iter_mut().for_each(|lobby| lobby.challenges.retain(|it| it.id != id));
    let accept = move |_: &_| session.accept(&id).map(|()| (session, id));
    wait_for(cx, "Accepting", accept, |done| {
        or_tell("No game", done, |(session, id), cx| open_game(&session, &id, cx))
    });
}
