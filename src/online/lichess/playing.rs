//! One game: a thread that follows its stream, and one that sends the person's actions.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
        mpsc::Receiver,
    },
    thread::{self, Scope},
    time::{Duration, Instant},
};

use super::{NAME, NDJSON, Session, model::GameEvent};
use crate::{
    online::{
        error::{BadData, NetError},
        game::{GameUpdate, Heading, PlayerAction},
        offers::{OfferKind, OfferRefusal},
        pacing::{Backoff, wait_until},
        site::{Call, Endpoint, LONGEST_SILENCE, TOO_MANY_REQUESTS},
    },
    play::{End, Id, Standing},
};

/// The person's clock is running, so these are shorter than for other streams.
const FIRST_RETRY: Duration = Duration::from_millis(250);
const SLOWEST_RETRY: Duration = Duration::from_secs(10);
/// How long the stream may take to show what is known to have happened.
const ECHO: Duration = Duration::from_secs(2);
/// A rematch is accepted a moment before its game exists, so this many 404s are tried again.
const EARLY_TRIES: usize = 4;

struct Playing<'a> {
    session: &'a Session,
    id: &'a Id,
    stop: &'a AtomicBool,
    tell: &'a (dyn Fn(GameUpdate) + Sync),
    /// The half-moves that Lichess last said there are.
    plies: AtomicUsize,
    /// How often the stream has given the whole game, and how often it has said anything.
    connections: AtomicUsize,
    events: AtomicUsize,
    /// For each kind, how often the stream has shown the person's offer, or what it asks for.
    offers_shown: [AtomicUsize; 2],
    wants_new_stream: AtomicBool,
    is_closed: AtomicBool,
}

/// Runs until the sender of the actions is dropped.
pub fn play(
    session: &Session,
    id: &Id,
    actions: Receiver<PlayerAction>,
    stop: &AtomicBool,
    tell: &(dyn Fn(GameUpdate) + Sync),
) {
    let (plies, connections, events, offers_shown, wants_new_stream, is_closed) =
        Default::default();
    let playing = Playing {
        session,
        id,
        stop,
        tell,
        plies,
        connections,
        events,
        offers_shown,
        wants_new_stream,
        is_closed,
    };
    thread::scope(|scope| {
        scope.spawn(|| playing.listen_and_reconnect());
        actions.into_iter().for_each(|action| playing.send(&action, scope));
        playing.is_closed.store(true, SeqCst);
    });
}

impl Playing<'_> {
    fn is_done(&self) -> bool {
        self.stop.load(SeqCst) || self.is_closed.load(SeqCst)
    }

    fn listen_and_reconnect(&self) {
        let mut backoff = Backoff::new(FIRST_RETRY, SLOWEST_RETRY);
        let mut early_tries = 0;
        let failure = loop {
            let (began, events) = (Instant::now(), self.events.load(SeqCst));
            let error = match self.listen() {
                Ok(()) => break None,
                Err(_) if self.is_done() => break None,
                Err(NetError::Stopped) => continue,
                Err(NetError::NotFound(..)) if events == 0 && early_tries < EARLY_TRIES => {
                    early_tries += 1;
                    wait_until(backoff.next_wait(), || self.is_done());
                    continue;
                }
                Err(error) if error.is_passing() => error,
                Err(error) => break Some(error.about("game").to_string()),
            };
            // A stream that broke after its first line does not count as working.
            if self.events.load(SeqCst) > events + 1 || began.elapsed() > SLOWEST_RETRY {
                backoff.reset();
            }
            (self.tell)(GameUpdate::Down(error.to_string()));
            if wait_until(backoff.next_wait().max(error.wait()), || self.is_done()) {
                break None;
            }
        };
        self.is_closed.store(true, SeqCst);
        (self.tell)(GameUpdate::Closed(failure));
    }

    /// Returns `Ok` only when the game is over.
    fn listen(&self) -> Result<(), NetError> {
        self.wants_new_stream.store(false, SeqCst);
        let call = self.session.lichess.get("/api/board/game/stream/{}").at(self.id);
        let mut stream = call.accept(NDJSON).stream(LONGEST_SILENCE)?;
        let mut heading: Option<Arc<Heading>> = None;
        let unusable = |why| NetError::Unusable(NAME, why);
        while let Some(event) =
            stream.json(|| self.is_done() || self.wants_new_stream.load(SeqCst))?
        {
            let is_whole = matches!(event, GameEvent::GameFull(_));
            let state = match event {
                GameEvent::GameFull(full) => {
                    let read = full.heading(&self.session.account).map_err(unusable)?;
                    if read.remote.id != *self.id {
                        return Err(unusable(BadData::OtherGame));
                    }
                    heading = Some(Arc::new(read));
                    full.state
                }
                GameEvent::GameState(state) => state,
                other => {
                    aside(other).into_iter().for_each(self.tell);
                    continue;
                }
            };
            let heading = heading.clone().ok_or_else(|| unusable(BadData::MovesWithoutGame))?;
            let standing = state.standing(&heading).map_err(unusable)?;
            let is_over = standing.end.is_some();
            self.count_offers(&heading, &standing);
            self.plies.store(standing.moves.len(), SeqCst);
            (self.tell)(GameUpdate::Game(heading, standing));
            self.connections.fetch_add(is_whole.into(), SeqCst);
            self.events.fetch_add(1, SeqCst);
            if is_over {
                return Ok(());
            }
        }
        Err(NetError::Cut(NAME))
    }

    fn count_offers(&self, heading: &Heading, standing: &Standing) {
        let (own, is_over) = (Some(heading.side), standing.end.is_some());
        let is_taken_back = standing.moves.len() < self.plies.load(SeqCst);
        for (kind, is_shown) in [
            (OfferKind::Draw, standing.draw_offer == own),
            (OfferKind::Takeback, standing.takeback_offer == own || is_taken_back),
        ] {
            self.offers_shown[kind as usize].fetch_add((is_shown || is_over).into(), SeqCst);
        }
    }

    fn send<'scope>(&'scope self, action: &PlayerAction, scope: &'scope Scope<'scope, '_>) {
        let events = self.events.load(SeqCst);
        let offer = match action {
            PlayerAction::Draw(true) | PlayerAction::Move { offers_draw: true, .. } => {
                Some(OfferKind::Draw)
            }
            PlayerAction::TakeBack(true) => Some(OfferKind::Takeback),
            _ => None,
        };
        let offer = offer.map(|kind| (kind, self.offers_shown[kind as usize].load(SeqCst)));
        let answer = |yes: &bool| if *yes { "yes" } else { "no" };
        let done = |call: Call| call.text().map(drop);
        let sent = match action {
            PlayerAction::Move { after, uci, offers_draw } => {
                self.send_move(*after, uci, *offers_draw)
            }
            PlayerAction::Draw(yes) => {
                done(self.post("/api/board/game/{}/draw/{}").at(answer(yes)))
            }
            PlayerAction::TakeBack(yes) => {
                done(self.post("/api/board/game/{}/takeback/{}").at(answer(yes)))
            }
            PlayerAction::Abort => done(self.post("/api/board/game/{}/abort")),
            PlayerAction::Resign => done(self.post("/api/board/game/{}/resign")),
            PlayerAction::ClaimVictory => done(self.post("/api/board/game/{}/claim-victory")),
            PlayerAction::ClaimDraw => done(self.post("/api/board/game/{}/claim-draw")),
            PlayerAction::Say(text) => done(
                self.post("/api/board/game/{}/chat").field("room", "player").field("text", text),
            ),
            // At Lichess that is a new challenge.
            PlayerAction::Rematch => Ok(()),
            PlayerAction::Confirm(end) => return self.confirm(*end),
        };
        let is_move = matches!(action, PlayerAction::Move { .. });
        if let Err(error) = sent {
            return (self.tell)(GameUpdate::Refused { is_move, why: error.to_string() });
        }
        if let Some((kind, shown_before)) = offer {
            // On a thread of its own, so that no move waits for it.
            scope.spawn(move || self.check_offer(kind, shown_before));
        }
        // After a change of address, requests get through while the stream is dead.
        let is_echoed = || self.is_done() || self.events.load(SeqCst) > events;
        if (is_move || matches!(action, PlayerAction::Abort | PlayerAction::Resign))
            && !wait_until(ECHO, is_echoed)
        {
            self.wants_new_stream.store(true, SeqCst);
        }
        (self.tell)(GameUpdate::Done);
    }

    /// Lichess answers "ok" even to an offer that it drops, so only the stream can tell.
    fn check_offer(&self, kind: OfferKind, shown_before: usize) {
        let is_shown = || self.offers_shown[kind as usize].load(SeqCst) > shown_before;
        if !wait_until(ECHO, || self.is_done() || is_shown()) {
            let why = match kind {
                OfferKind::Draw => OfferRefusal::DrawIgnored,
                OfferKind::Takeback => OfferRefusal::TakebackIgnored,
            };
            (self.tell)(GameUpdate::Refused { is_move: false, why: why.to_string() });
        }
    }

    fn post(&self, endpoint: Endpoint) -> Call<'_> {
        self.session.lichess.post(endpoint).at(self.id)
    }

    /// If the answer is lost, the move is sent again only once Lichess has shown that it lacks it.
    fn send_move(&self, after: usize, uci: &str, offers_draw: bool) -> Result<(), NetError> {
        let mut backoff = Backoff::new(FIRST_RETRY, SLOWEST_RETRY);
        while !self.is_done() && self.plies.load(SeqCst) == after {
            let call = self.post("/api/board/game/{}/move/{}").at(uci).urgent();
            let error =
                match if offers_draw { call.query("offeringDraw", true) } else { call }.text() {
                    Err(error) if error.is_passing() => error,
                    answer => return answer.map(drop),
                };
            (self.tell)(GameUpdate::Down(error.to_string()));
            wait_until(backoff.next_wait().max(error.wait()), || self.is_done());
            // That answer shows that the move was not played.
            if error == NetError::Trouble(NAME, TOO_MANY_REQUESTS) {
                continue;
            }
            let connections = self.connections.load(SeqCst);
            self.wants_new_stream.store(true, SeqCst);
            wait_until(Duration::MAX, || {
                self.is_done() || self.connections.load(SeqCst) > connections
            });
        }
        Ok(())
    }

    /// The game's own stream has the last move, so it is given two chances to tell the end.
    fn confirm(&self, end: End) {
        if wait_until(ECHO / 4, || self.is_done()) {
            return;
        }
        self.wants_new_stream.store(true, SeqCst);
        if !wait_until(ECHO, || self.is_done()) {
            (self.tell)(GameUpdate::Ended(end));
            self.is_closed.store(true, SeqCst);
        }
    }
}

fn aside(event: GameEvent) -> Option<GameUpdate> {
    match event {
        // Spectators could give advice.
        GameEvent::ChatLine { room, username, text } if room.as_deref() != Some("spectator") => {
            Some(GameUpdate::chat(&username.0, &text))
        }
        GameEvent::OpponentGone { gone: false, .. } => Some(GameUpdate::Back),
        GameEvent::OpponentGone { claim_win_in_seconds, .. } => {
            Some(GameUpdate::Gone(claim_win_in_seconds.map(|it| Duration::from_secs(it.into()))))
        }
        _ => None,
    }
}
