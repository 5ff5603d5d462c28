//! An account at Lichess, and the requests that lead to a game.

use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

use super::{
    NDJSON,
    model::{Account, Playing, Summary},
    terms::{Against, Pace, Terms},
};
use crate::{
    online::{
        error::NetError,
        site::{Call, Endpoint, Network},
        token::Token,
    },
    play::Id,
};

const SILENT_SEEK: Duration = Duration::from_secs(90);
const MOST_GAMES: usize = 50;

/// The client for Lichess, with the login if there is one. No other site is given the token.
#[derive(Clone)]
pub struct Lichess {
    pub network: Network,
    pub token: Option<Token>,
}

/// A login that Lichess has accepted.
#[derive(Clone)]
pub struct Session {
    pub lichess: Lichess,
    pub account: Account,
}

/// The outcome of a seek or a challenge.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Sent {
    /// The challenge waits for its answer.
    Waiting(Id),
    Begun(Id),
    /// It stays at Lichess until someone takes it.
    Posted,
    Declined,
    /// A seek ends so whether it found a game or not.
    Over,
}

#[derive(Deserialize)]
struct Created {
    id: Id,
}

impl Lichess {
    pub(in crate::online) fn get(&self, endpoint: Endpoint) -> Call<'_> {
        self.network.lichess.get(endpoint).token(self.token.as_ref())
    }

    pub(super) fn post(&self, endpoint: Endpoint) -> Call<'_> {
        self.network.lichess.post(endpoint).token(self.token.as_ref())
    }

    pub fn sign_in(self) -> Result<Session, NetError> {
        self.token.as_ref().ok_or(NetError::NoLogin)?;
        Ok(Session { account: self.get("/api/account").json()?, lichess: self })
    }

    /// A token that Lichess no longer knows needs no revoking.
    pub fn revoke(&self) -> Result<(), NetError> {
        match self.network.lichess.delete("/api/token").token(self.token.as_ref()).text() {
            Ok(_) | Err(NetError::LoginRefused) => Ok(()),
            Err(error) => Err(error),
        }
    }
}

impl Session {
    /// The most urgent first.
    pub fn games(&self) -> Result<Vec<Summary>, NetError> {
        let playing: Playing =
            self.lichess.get("/api/account/playing").query("nb", MOST_GAMES).json()?;
        Ok(playing.now_playing.into_iter().take(MOST_GAMES).collect())
    }

    pub fn accept(&self, challenge: &Id) -> Result<(), NetError> {
        self.settle(self.lichess.post("/api/challenge/{}/accept").at(challenge))
    }

    pub fn decline(&self, challenge: &Id, reason: &str) -> Result<(), NetError> {
        self.settle(
            self.lichess.post("/api/challenge/{}/decline").at(challenge).field("reason", reason),
        )
    }

    pub fn withdraw(&self, challenge: &Id) -> Result<(), NetError> {
        self.settle(self.lichess.post("/api/challenge/{}/cancel").at(challenge))
    }

    fn settle(&self, call: Call) -> Result<(), NetError> {
        call.text().map(drop).map_err(|error| error.about("challenge any more"))
    }

    /// Waits for an opponent, unless it is for correspondence. Stopping withdraws a seek.
    pub fn ask_for(
        &self,
        terms: &Terms,
        is_stopped: impl Fn() -> bool,
        tell: impl Fn(Sent),
    ) -> Result<Sent, NetError> {
        let call = terms.fill_in(match &terms.against {
            Against::Anyone => self.lichess.post("/api/board/seek"),
            Against::Friend(name) => self.lichess.post("/api/challenge/{}").at(name),
            Against::Ai(_) => self.lichess.post("/api/challenge/ai"),
        });
        let no_player = |error: NetError| error.about("player");
        let call = match (&terms.against, terms.pace) {
            (Against::Ai(_), _) => return call.json().map(|it: Created| Sent::Begun(it.id)),
            (_, Pace::Days(_) | Pace::Unlimited) => {
                return call.text().map(|_| Sent::Posted).map_err(no_player);
            }
            (Against::Anyone, _) => call,
            // Else it would lapse in twenty seconds.
            (Against::Friend(_), _) => call.field("keepAliveStream", true),
        };
        let mut stream = call.accept(NDJSON).stream(SILENT_SEEK).map_err(no_player)?;
        let mut challenge = None;
        while let Some(line) = stream.json::<Value>(&is_stopped)? {
            match (line["done"].as_str(), challenge.clone()) {
                (Some("accepted"), Some(id)) => return Ok(Sent::Begun(id)),
                (Some("declined"), _) => return Ok(Sent::Declined),
                (None, None) => {
                    challenge = Id::deserialize(&line["id"]).ok();
                    challenge.iter().for_each(|id| tell(Sent::Waiting(id.clone())));
                }
                _ => {}
            }
        }
        Ok(Sent::Over)
    }
}
