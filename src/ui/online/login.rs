//! Logging in and out.

use std::rc::Rc;

use super::access::{network, or_tell, with_lichess};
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
            form::{Choices, FormDialog},
            menu::Menu,
            progress::{Progress, Wait},
            waiting::wait_for,
        },
        job::Job,
        notice::Notice,
        widgets::form::{Field, Form},
    },
};

type Then = Rc<dyn Fn(Session, &mut Context)>;
/// The error is a sentence.
type Outcome = Result<Session, String>;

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
    cx.person.folders.clone().filter(login::is_stored_unasked)
}

fn store(session: Result<Session, impl ToString>, folders: Option<&Folders>) -> Outcome {
    let session = session.map_err(|it| it.to_string())?;
    if let Some((folders, token)) = folders.zip(session.lichess.token.as_ref()) {
        login::save(folders, token).map_err(|it| it.to_string())?;
    }
    Ok(session)
}

fn go_on(outcome: Outcome, then: Then) -> Command {
    or_tell("Not logged in", outcome, move |session, cx| {
        if folders_for_login(cx).is_none() {
            cx.person.unstored_login = session.lichess.token.clone();
            cx.announce(Notice::plain("You are logged in until you quit or change the profile."));
        }
        then(session, cx)
    })
}

/// Stores the login that would have ended with the program.
pub fn remember(cx: &mut Context) {
    let Some((folders, token)) = cx.person.folders.clone().zip(cx.person.unstored_login.clone())
    else {
        return;
    };
    wait_for(
        cx,
        "Storing the login",
        move |_| login::save(&folders, &token),
        |saved| {
            or_tell("Not stored", saved, |(), cx| {
                cx.person.unstored_login = None;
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
    let fields = vec![Field::secret("Token", LONGEST_TOKEN).about(about)];
    cx.open(FormDialog::new(
        Form { title: "Token", verb: "use", fields, selected: 0 },
        Pasting { network, then },
    ));
}

struct Pasting {
    network: Network,
    then: Then,
}

impl Choices for Pasting {
    fn problem(&self, form: &Form) -> Option<String> {
        Token::new(form.field("Token").value()).err().map(|it| it.to_string())
    }

    fn command(&self, form: &Form) -> Command {
        let lichess = Lichess {
            network: self.network.clone(),
            token: Token::new(form.field("Token").value()).ok(),
        };
        let then = self.then.clone();
        Command::new(|cx| {
            let folders = folders_for_login(cx);
            cx.notice = None;
            wait_for(
                cx,
                "Connecting to Lichess",
                move |_| store(lichess.sign_in(), folders.as_ref()),
                |it| go_on(it, then),
            );
        })
    }
}

pub fn log_out(cx: &mut Context) {
    if cx.links.restraint().is_some() {
        return cx.notify(Notice::plain("Finish your game first."));
    }
    with_lichess(cx, |lichess, cx| {
        let folders = cx.person.folders.clone();
        let is_unstored = cx.person.unstored_login.is_some();
        let revoke = move |_: &_| {
            if is_unstored {
                lichess.revoke()?;
            }
            login::revoke(lichess.network, folders.as_ref())
        };
        wait_for(cx, "Logging out", revoke, |done| {
            or_tell("Not logged out", done, |_, cx| {
                (cx.links.lobby, cx.person.unstored_login) = (None, None);
                cx.links.games.retain(|it| it.venue != Venue::Lichess);
                cx.explorer.set_book(None);
                cx.notify(Notice::plain("You are logged out, and the token is revoked."));
            })
        });
    });
}
