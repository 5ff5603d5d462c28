//! The account's stream: games that begin and end, and challenges.

use std::time::{Duration, Instant};

use super::{
    NDJSON, Session,
    model::{AccountEvent, Challenge, Summary},
    reconnecting::keep_listening,
};
use crate::online::{error::NetError, site::LONGEST_SILENCE};

/// The stream starts by repeating the open challenges, and does not mark where they end.
const REPLAY: Duration = Duration::from_millis(200);

#[derive(Debug)]
pub enum Event {
    /// It has connected, and these are all the games. The challenges follow.
    Connected(Vec<Summary>),
    Ready,
    Started(Summary),
    Finished(Summary),
    Challenged(Challenge),
    /// It has been declined for the person, for the reason in this clause.
    TurnedDown(Challenge, String),
    /// One of either side's.
    Withdrawn(Challenge),
    Declined(Challenge),
    Warning(NetError),
    Down(NetError),
    Closed(NetError),
}

/// Runs until it is stopped, or cannot work again.
pub fn listen_and_reconnect(
    session: &Session,
    is_stopped: &dyn Fn() -> bool,
    tell: &dyn Fn(Event),
) -> Event {
    let listen = || listen(session, is_stopped, tell);
    Event::Closed(keep_listening(listen, is_stopped, |error| tell(Event::Down(error))))
}

fn listen(
    session: &Session,
    is_stopped: &dyn Fn() -> bool,
    tell: &dyn Fn(Event),
) -> Result<(), NetError> {
    // The stream comes first, so that nothing can happen unseen between the two.
    let mut stream =
        session.lichess.get("/api/stream/event").accept(NDJSON).stream(LONGEST_SILENCE)?;
    tell(Event::Connected(session.games()?));
    let mut ready_at = Some(Instant::now() + REPLAY);
    loop {
        match stream.json(|| is_stopped() || ready_at.is_some_and(|it| it < Instant::now())) {
            Ok(Some(event)) => interpret(event, session).into_iter().for_each(tell),
            Ok(None) => return Ok(()),
            Err(NetError::Stopped) if ready_at.take().is_some() => tell(Event::Ready),
            Err(error) if error.is_bad_data() => tell(Event::Warning(error)),
            Err(error) => return Err(error),
        }
    }
}

fn interpret(event: AccountEvent, session: &Session) -> Option<Event> {
    let is_own = |it: &Challenge| it.sender().id == session.account.id;
    Some(match event {
        AccountEvent::GameStart { game } => Event::Started(game),
        AccountEvent::GameFinish { game } => Event::Finished(game),
        AccountEvent::Challenge { challenge, compat } if !is_own(&challenge) => {
            match challenge.objection(compat.as_ref()) {
                None => Event::Challenged(challenge),
                Some((reason, why)) => match session.decline(&challenge.id, reason) {
                    Ok(()) => Event::TurnedDown(challenge, why),
                    Err(error) => Event::Warning(error),
                },
            }
        }
        AccountEvent::ChallengeDeclined { challenge } if is_own(&challenge) => {
            Event::Declined(challenge)
        }
        AccountEvent::ChallengeDeclined { challenge }
        | AccountEvent::ChallengeCanceled { challenge } => Event::Withdrawn(challenge),
        AccountEvent::Challenge { .. } | AccountEvent::Unknown => return None,
    })
}
