//! Logging in and out.

use std::rc::Rc;

use super::access::{AnyError, network, with_lichess};
use crate::{
    online::{
        lichess::{
            Lichess, Session,
            login::{Login, token_page},
        },
        site::Network,
        token::{LONGEST_TOKEN, Token},
    },
    play::Venue,
    profile::{folders::Folders, login},
    ui::{
        activity::{Command, Context},
        dialogs::{
            copying::copy_in_background,
            form::FormDialog,
            menu::Menu,
            progress::{Progress, Wait},
            waiting::{or_tell, wait_for},
        },
        job::Job,
        notice::Notice,
        widgets::form::{Field, Form},
    },
};

type Then = Rc<dyn Fn(Session, &mut Context)>;
type Outcome = Result<Session, AnyError>;

pub fn ask(then: impl Fn(Session, &mut Context) + 'static, cx: &mut Context) {
    let (Some(network), then): (_, Then) = (network(cx), Rc::new(then)) else { return };
    let mut menu = Menu::new("Log in to Lichess", "Not now");
    let (own, after) = (network.clone(), then.clone());
    menu.add("With the browser", Command::new(|cx| with_browser(own, after, cx)));
    menu.add("Paste a token", Command::new(|cx| ask_for_token(network, then, cx)));
    cx.open(menu);
}

/// Where a new login is stored without being asked for.
fn folders_for_login(cx: &Context) -> Option<Folders> {
    cx.user.folders.clone().filter(login::is_stored_unasked)
}

fn store(session: Result<Session, impl Into<AnyError>>, folders: Option<&Folders>) -> Outcome {
    let session = session.map_err(Into::into)?;
    if let Some((folders, token)) = folders.zip(session.lichess.token.as_ref()) {
        login::save(folders, token)?;
    }
    Ok(session)
}

fn go_on(outcome: Outcome, then: Then) -> Command {
    or_tell("Not logged in", outcome, move |session, cx| {
        if folders_for_login(cx).is_none() {
            cx.user.unstored_login = session.lichess.token.clone();
            cx.announce(Notice::plain("You are logged in until you quit or change the profile."));
        }
        then(session, cx)
    })
}

/// Stores the login that would have ended with the program.
pub fn remember(cx: &mut Context) {
    let Some((folders, token)) = cx.user.folders.clone().zip(cx.user.unstored_login.clone()) else {
        return;
    };
    wait_for(
        cx,
        "Storing the login",
        move |_| login::save(&folders, &token),
        |saved| {
            or_tell("Not stored", saved, |(), cx| {
                cx.user.unstored_login = None;
                cx.notify(Notice::plain(
                    "You stay logged in. Anyone who opens this profile can play as you.",
                ));
            })
        },
    );
}

fn with_browser(network: Network, then: Then, cx: &mut Context) {
    wait_for(
        cx,
        "Connecting to Lichess",
        |_| Login::begin(network),
        |login| {
            or_tell("Not logged in", login, |login, cx| {
                let (page, folders) = (login.page.to_string(), folders_for_login(cx));
                let job = cx.jobs.start(move |worker| {
                    login.open_browser();
                    store(login.finish(|| worker.is_stopped()), folders.as_ref())
                });
                if !cx.is_spoken {
                    copy_in_background(page.clone(), "The address.".to_owned(), cx);
                }
                cx.open(Progress::new("Log in to Lichess", Browsing { page, job, then }));
            })
        },
    );
}

struct Browsing {
    page: String,
    job: Job<Outcome>,
    then: Then,
}

impl Wait for Browsing {
    fn poll(&mut self, _: &mut Context) -> Option<Command> {
        Some(go_on(self.job.take()?, self.then.clone()))
    }

    fn lines(&self, _: &Context) -> Vec<String> {
        vec![
            "Allow it in your browser. If none has opened, visit:".to_owned(),
            String::new(),
            self.page.clone(),
        ]
    }

    fn ends_by_itself(&self, _: &Context) -> bool {
        false
    }
}

fn ask_for_token(network: Network, then: Then, cx: &mut Context) {
    if let Ok(page) = token_page(&network) {
        cx.notify(Notice::plain(format!("Make a token at {page}")));
    }
    let about = match folders_for_login(cx) {
        Some(_) => "It is kept in a file that only you can read.",
        None => "It is kept until you quit or change the profile.",
    };
    let mut form = Form::new("Token", "use");
    let token = form.add(Field::text("Token", "", LONGEST_TOKEN).secret().about(about));
    cx.open(FormDialog::new(form, move |form| {
        let (token, then) = (Some(Token::new(token.get(form))?), then.clone());
        let lichess = Lichess { network: network.clone(), token };
        Ok(Command::new(|cx| {
            let folders = folders_for_login(cx);
            cx.notice = None;
            let sign_in = move |_: &_| store(lichess.sign_in(), folders.as_ref());
            wait_for(cx, "Connecting to Lichess", sign_in, |it| go_on(it, then));
        }))
    }));
}

pub fn log_out(cx: &mut Context) {
    if cx.fair_play_limit().is_some() {
        return cx.notify(Notice::plain("Finish your game first."));
    }
    with_lichess(cx, |lichess, cx| {
        let folders = cx.user.folders.clone();
        let is_unstored = cx.user.unstored_login.is_some();
        let revoke = move |_: &_| {
            if is_unstored {
                lichess.revoke()?;
            }
            login::revoke(lichess.network, folders.as_ref())
        };
        wait_for(cx, "Logging out", revoke, |done| {
            or_tell("Not logged out", done, |_, cx| {
                (cx.services.links.lobby, cx.user.unstored_login) = (None, None);
                cx.services.links.games.retain(|it| it.venue != Venue::Lichess);
                cx.services.explorer.set_book(None);
                cx.notify(Notice::plain("You are logged out, and the token is revoked."));
            })
        });
    });
}
