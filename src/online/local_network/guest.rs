//! Joining a host's game, and coming back to it.

use std::{
    io,
    net::{TcpStream, ToSocketAddrs},
    sync::{Arc, mpsc},
    time::Duration,
};

use serde::{Deserialize, Serialize};

use super::{
    audit::Audit,
    hosted_game::{HostedGame, ToGuest, ToHost},
    peer::{self, Peer},
    wire::{self, Code, DeskError, Keyed, Receiver, Sender},
};
use crate::{
    files::input::describe,
    online::{
        error::{BadData, clause, tidy},
        game::{GameUpdate, LONGEST_NAME, PlayerAction},
        pacing::{Backoff, GLANCE, wait_until},
        token::random_text,
    },
    play::Venue,
};

const TO_CONNECT: Duration = Duration::from_secs(4);
const FIRST_RETRY: Duration = Duration::from_millis(200);
const SLOWEST_RETRY: Duration = Duration::from_secs(3);
const FIRST_TRIES: usize = 4;

/// All that a guest needs to come back after a restart.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Ticket {
    pub address: String,
    pub code: Code,
    secret: String,
}

pub struct Guest {
    pub ticket: Ticket,
    name: String,
    opened: Opened,
}

struct Opened(Sender, Receiver, Box<HostedGame>);

type Event = peer::Event<ToGuest>;

impl Guest {
    /// `last` is the ticket of the game that was joined last, which this may be again.
    pub fn join(
        address: &str,
        code: Code,
        name: &str,
        last: Option<Ticket>,
    ) -> Result<Guest, DeskError> {
        let known = last.filter(|it| it.code == code).map(|it| it.secret);
        let mut keyed = if known.is_some() { Keyed::Secret } else { Keyed::Code };
        let ticket = Ticket {
            address: address.trim().to_owned(),
            code,
            secret: known.unwrap_or_else(random_text),
        };
        let (name, mut tries) = (tidy(name, LONGEST_NAME), 1);
        loop {
            match open(&ticket, keyed, &name) {
                Ok(opened) => return Ok(Guest { ticket, name, opened }),
                Err(DeskError::WrongCode) if keyed == Keyed::Secret => keyed = Keyed::Code,
                Err(DeskError::Cut) if tries < FIRST_TRIES => tries += 1,
                Err(error) => return Err(error),
            }
        }
    }

    /// Runs until the sender of the actions is dropped.
    pub fn run(
        self,
        actions: mpsc::Receiver<PlayerAction>,
        is_stopped: &dyn Fn() -> bool,
        tell: &dyn Fn(GameUpdate),
    ) {
        let Guest { ticket, name, mut opened } = self;
        let ((sender, inbox), mut audit) = (peer::inbox(actions), Audit::default());
        let farewell = loop {
            let Opened(outgoing, incoming, table) = opened;
            let mut playing = Playing {
                host: Peer::new(outgoing, incoming, sender.clone()),
                audit: &mut audit,
                tell,
            };
            let error = match playing.play(&table, &inbox) {
                Ok(()) => return,
                Err(error @ DeskError::Unusable(_)) => {
                    break Some(format!("{error} The game is kept as it stood."));
                }
                Err(error) => error,
            };
            drop(playing);
            if audit.is_over() {
                break None;
            }
            tell(GameUpdate::Down(error.to_string()));
            match reopen(&ticket, &name, is_stopped) {
                Ok(next) => opened = next,
                Err(why) => break why,
            }
        };
        tell(GameUpdate::Closed(farewell));
    }
}

struct Playing<'a> {
    host: Peer,
    audit: &'a mut Audit,
    tell: &'a dyn Fn(GameUpdate),
}

impl Playing<'_> {
    /// Returns `Ok` when the player leaves.
    fn play(&mut self, table: &HostedGame, inbox: &mpsc::Receiver<Event>) -> Result<(), DeskError> {
        self.take(table)?;
        if let Some(action) = self.audit.unanswered_move().cloned() {
            self.send(action);
        }
        loop {
            match inbox.recv_timeout(GLANCE) {
                Ok(Event::Quit) => return Ok(()),
                Ok(Event::PlayerAction(action)) => self.send(action),
                Ok(Event::Heard(number, message)) if number == self.host.number => {
                    self.hear(message?)?
                }
                _ => {}
            }
            self.host.keep_alive(&ToHost::Ping);
        }
    }

    fn send(&mut self, action: PlayerAction) {
        self.audit.note(&action);
        let Some(heading) = self.audit.heading() else { return };
        if let PlayerAction::Say(text) = &action {
            (self.tell)(GameUpdate::chat(&heading.names[heading.side as usize], text));
        }
        self.host.send(&ToHost::PlayerAction(heading.remote.id.clone(), action));
    }

    fn hear(&mut self, message: ToGuest) -> Result<(), DeskError> {
        match message {
            ToGuest::HostedGame(table) => self.take(&table)?,
            ToGuest::Said(text) => (self.tell)(GameUpdate::chat(
                self.audit.heading().map_or("", |it| it.opponent()),
                &text,
            )),
            ToGuest::Refused { is_move, why } => {
                if is_move {
                    self.audit.forget_move();
                }
                (self.tell)(GameUpdate::Refused { is_move, why: tidy(&why, 200) });
            }
            ToGuest::Full | ToGuest::Ping => {}
        }
        Ok(())
    }

    fn take(&mut self, table: &HostedGame) -> Result<(), DeskError> {
        let (heading, standing, game) = table.read(Venue::Joined)?;
        self.audit.check(&heading, &standing, &game)?;
        (self.tell)(GameUpdate::Game(Arc::new(heading), standing));
        Ok(())
    }
}

/// Reconnects with the secret. The old code would count as a wrong guess against a new invitation.
fn reopen(
    ticket: &Ticket,
    name: &str,
    is_stopped: &dyn Fn() -> bool,
) -> Result<Opened, Option<String>> {
    let mut backoff = Backoff::new(FIRST_RETRY, SLOWEST_RETRY);
    while !wait_until(backoff.next_wait(), is_stopped) {
        match open(ticket, Keyed::Secret, name) {
            Ok(opened) => return Ok(opened),
            Err(DeskError::WrongCode) => {
                return Err(Some("The host no longer has this game.".to_owned()));
            }
            Err(error @ DeskError::Version(_)) => return Err(Some(error.to_string())),
            Err(_) => {}
        }
    }
    Err(None)
}

fn open(ticket: &Ticket, keyed: Keyed, name: &str) -> Result<Opened, DeskError> {
    let password = if keyed == Keyed::Code { ticket.code.as_str() } else { &ticket.secret };
    let (mut sender, mut receiver) = wire::call(connect(&ticket.address)?, keyed, password)?;
    sender.send(&ToHost::Hello { name: name.to_owned(), secret: ticket.secret.clone() })?;
    match receiver.receive()? {
        ToGuest::HostedGame(table) => Ok(Opened(sender, receiver, table)),
        ToGuest::Full => Err(DeskError::Full),
        _ => Err(DeskError::Unusable(BadData::NoGame)),
    }
}

fn connect(address: &str) -> Result<TcpStream, DeskError> {
    let failed = |error: io::Error| match error.kind() {
        io::ErrorKind::InvalidInput => DeskError::BadAddress(tidy(address, 100)),
        _ => DeskError::Unreachable(tidy(address, 100), clause(describe(&error)).to_lowercase()),
    };
    let mut stream = Err(io::ErrorKind::InvalidInput.into());
    for place in address.to_socket_addrs().map_err(failed)?.take(2) {
        stream = stream.or_else(|_| TcpStream::connect_timeout(&place, TO_CONNECT));
    }
    stream.map_err(failed)
}
