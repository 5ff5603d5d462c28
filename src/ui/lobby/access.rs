//! Reaching Lichess from a job.

use crate::{
    online::{
        lichess::{Lichess, address::Address},
        site::Network,
    },
    profile::login::{self, TokenError},
    ui::{
        activity::Context,
        dialogs::waiting::{or_tell, wait_for},
        notice::Notice,
    },
};

/// For a job whose failure is only shown.
pub type AnyError = Box<dyn std::error::Error + Send + Sync>;

/// Says so if there is none.
pub fn network(cx: &mut Context) -> Option<Network> {
    let network = cx.user.network.clone();
    if network.is_none() {
        cx.notify(Notice::bad("Offline", "This copy of the program has no network."));
    }
    network
}

/// Reads the login, if there is one, and goes on.
pub fn with_lichess(cx: &mut Context, then: impl FnOnce(Lichess, &mut Context) + 'static) {
    let (Some(network), folders) = (network(cx), cx.user.folders.clone()) else { return };
    if let token @ Some(_) = cx.user.unstored_login.clone() {
        return then(Lichess { network, token }, cx);
    }
    let read = move |_: &_| {
        Ok::<_, TokenError>(Lichess { network, token: login::token(folders.as_ref())? })
    };
    wait_for(cx, "Reading the login", read, |read| or_tell("Lichess", read, then));
}

pub fn address_in(text: &str, cx: &Context) -> Option<Address> {
    let site = cx.user.network.as_ref().and_then(|it| it.lichess.url("").ok());
    Address::parse(text, site.as_ref())
}
