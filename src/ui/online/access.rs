//! Reaching Lichess from a job.

use crate::{
    online::{lichess::Lichess, site::Network},
    profile::login::{self, TokenError},
    ui::{
        activity::{Command, Context},
        dialogs::waiting::wait_for,
        notice::Notice,
    },
};

/// Says so if there is none.
pub fn network(cx: &mut Context) -> Option<Network> {
    let network = cx.person.network.clone();
    if network.is_none() {
        cx.notify(Notice::bad("Offline", "This copy of the program has no network."));
    }
    network
}

/// Reads the login, if there is one, and goes on.
pub fn with_lichess(cx: &mut Context, then: impl FnOnce(Lichess, &mut Context) + 'static) {
    let (Some(network), folders) = (network(cx), cx.person.folders.clone()) else { return };
    if let token @ Some(_) = cx.person.unstored_login.clone() {
        return then(Lichess { network, token }, cx);
    }
    let read = move |_: &_| {
        Ok::<_, TokenError>(Lichess { network, token: login::token(folders.as_ref())? })
    };
    wait_for(cx, "Reading the login", read, |read| or_tell("Lichess", read, then));
}

/// Goes on with what a job found, or says why it failed.
pub fn or_tell<T: 'static, E: ToString + 'static>(
    heading: &'static str,
    result: Result<T, E>,
    then: impl FnOnce(T, &mut Context) + 'static,
) -> Command {
    Command::new(move |cx| match result {
        Ok(value) => then(value, cx),
        Err(error) => cx.notify(Notice::bad(heading, error)),
    })
}
