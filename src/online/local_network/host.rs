//! Inviting a guest, and serving the game.

use std::{
    net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener, TcpStream},
    sync::{
        Arc,
        mpsc::{self, SyncSender},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use arbiter::engine::Color;
use serde::{Deserialize, Serialize};

use super::{
    hosted_game::{HostedGame, Terms, ToGuest, ToHost},
    peer::{self, Peer},
    referee::{Objection, Referee},
    wire::{self, Code, DeskError, Keyed, Receiver, Sender},
};
use crate::{
    files::{input::describe, stored::StoreError},
    online::{
        error::{clause, tidy},
        game::{GameUpdate, LONGEST_CHAT, LONGEST_NAME, PlayerAction},
        pacing::GLANCE,
    },
    play::Venue,
};

const USUAL_PORT: u16 = 7464;
const MOST_WRONG_CODES: u8 = 3;
/// A longer gap between two ticks means that the host's computer slept. No clock is charged for it.
const LONGEST_STEP: Duration = Duration::from_secs(2);
const MOST_CALLERS: usize = 16;

/// All that a host needs to carry on after a restart.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Invitation {
    address: SocketAddr,
    code: Code,
    wrong_codes: u8,
    /// The guest's, once there is one.
    secret: Option<String>,
    pub table: HostedGame,
}

impl Invitation {
    pub fn new(terms: Terms, name: &str) -> Invitation {
        Invitation {
            address: (Ipv4Addr::UNSPECIFIED, USUAL_PORT).into(),
            code: Code::random(),
            wrong_codes: 0,
            secret: None,
            table: HostedGame::new(terms, tidy(name, LONGEST_NAME)),
        }
    }

    fn join_lines(&self) -> Vec<String> {
        let (address, mut addresses) = (self.address, Vec::new());
        if address.ip().is_unspecified() {
            let own = if_addrs::get_if_addrs().unwrap_or_default().into_iter().map(|it| it.ip());
            // Home networks come first, since Docker and its kind take addresses that start with 172.
            let is_home = |it: &IpAddr| matches!(it, IpAddr::V4(it) if matches!(it.octets(), [192, 168, ..] | [10, ..]));
            let (home, other) =
                own.filter(|it| it.is_ipv4() && !it.is_loopback()).partition::<Vec<_>, _>(is_home);
            addresses = [home, other].concat();
            addresses.truncate(3);
        }
        if addresses.is_empty() {
            addresses.push(
                Some(address.ip())
                    .filter(|it| !it.is_unspecified())
                    .unwrap_or(Ipv4Addr::LOCALHOST.into()),
            );
        }
        let line =
            |ip| format!("arbiter join {} {}", SocketAddr::new(ip, address.port()), self.code);
        addresses.into_iter().map(line).collect()
    }

    pub fn is_under_way(&self) -> bool {
        self.secret.is_some() && self.table.end.is_none()
    }
}

pub struct Host {
    /// What the guest may type, the likeliest to work first.
    pub join_lines: Vec<String>,
    listener: TcpListener,
    invitation: Invitation,
    referee: Referee,
}

struct Caller {
    keyed: Keyed,
    sender: Sender,
    receiver: Receiver,
    hello: Result<ToHost, DeskError>,
}

type Event = peer::Event<ToHost, Box<Caller>>;

impl Host {
    /// If no port is given, it tries the invitation's, and then any that is free.
    pub fn open(
        mut invitation: Invitation,
        address: Option<SocketAddr>,
    ) -> Result<Host, DeskError> {
        let (last, asked) =
            (invitation.address, address.unwrap_or((invitation.address.ip(), 0).into()));
        let may_keep_port = asked.port() == 0 && (address.is_none() || invitation.is_under_way());
        let tries = [SocketAddr::new(asked.ip(), last.port()), asked];
        let bound = TcpListener::bind(&tries[usize::from(!may_keep_port)..]).and_then(|listener| {
            listener.set_nonblocking(true)?;
            invitation.address = listener.local_addr()?;
            Ok(listener)
        });
        let listener = bound.map_err(|it| {
            DeskError::CannotListen(asked.to_string(), clause(describe(&it)).to_lowercase())
        })?;
        let referee = Referee::new(invitation.table.clone())?;
        Ok(Host { join_lines: invitation.join_lines(), listener, invitation, referee })
    }

    /// Runs until the sender of the actions is dropped. `keep` stores the invitation.
    pub fn run(
        self,
        actions: mpsc::Receiver<PlayerAction>,
        keep: &dyn Fn(&Invitation) -> Result<(), StoreError>,
        tell: &dyn Fn(GameUpdate),
    ) {
        let (sender, inbox) = peer::inbox(actions);
        let mut hosting = Hosting {
            host: self,
            guest: None,
            callers: Vec::new(),
            inbox: sender,
            keep,
            tell,
            can_keep: true,
        };
        if hosting.host.invitation.secret.is_some() {
            hosting.publish();
            tell(GameUpdate::Gone(None));
        }
        let mut counted_to = Instant::now();
        loop {
            let event = inbox.recv_timeout(GLANCE).ok();
            let time = Duration::from_millis(counted_to.elapsed().as_millis() as u64);
            counted_to += time;
            if hosting.host.referee.pass_time(time.min(LONGEST_STEP)) {
                hosting.publish();
            }
            let was_open = hosting.is_open();
            match event {
                Some(Event::Quit) => return hosting.store(),
                Some(Event::PlayerAction(action)) => hosting.apply(true, action),
                Some(Event::Heard(number, message)) => hosting.hear(number, message),
                Some(Event::Call(caller)) => hosting.receive(*caller),
                None => {}
            }
            if was_open && !hosting.is_open() {
                let text = format!(
                    "{MOST_WRONG_CODES} wrong codes were tried, so the invitation has ended."
                );
                if hosting.host.invitation.secret.is_none() {
                    return tell(GameUpdate::Closed(Some(text)));
                }
                tell(GameUpdate::Warning(format!("{text} The game goes on.")));
            }
            hosting.answer_calls();
            hosting.guest.iter_mut().for_each(|guest| guest.keep_alive(&ToGuest::Ping));
        }
    }
}

struct Hosting<'a> {
    host: Host,
    guest: Option<Peer>,
    callers: Vec<JoinHandle<()>>,
    inbox: SyncSender<Event>,
    keep: &'a dyn Fn(&Invitation) -> Result<(), StoreError>,
    tell: &'a dyn Fn(GameUpdate),
    can_keep: bool,
}

impl Hosting<'_> {
    fn is_open(&self) -> bool {
        self.host.invitation.wrong_codes < MOST_WRONG_CODES
    }

    /// Each caller has a thread, so that a slow one holds up nobody.
    fn answer_calls(&mut self) {
        self.callers.retain(|it| !it.is_finished());
        while self.callers.len() < MOST_CALLERS
            && let Ok((stream, _)) = self.host.listener.accept()
        {
            let Invitation { code, secret, .. } = &self.host.invitation;
            let (code, secret) = (self.is_open().then(|| code.as_str().to_owned()), secret.clone());
            let inbox = self.inbox.clone();
            self.callers.push(thread::spawn(move || {
                if let Some(caller) = greet(stream, code, secret) {
                    inbox.send(Event::Call(Box::new(caller))).ok();
                }
            }));
        }
    }

    /// A caller learns whether a code was right only from here, where guesses are counted in turn.
    fn receive(&mut self, Caller { keyed, mut sender, receiver, hello }: Caller) {
        if keyed == Keyed::Code && !self.is_open() {
            return;
        }
        let invitation = &mut self.host.invitation;
        match hello {
            Ok(ToHost::Hello { secret, .. })
                if self.guest.is_some() && invitation.secret.as_ref() != Some(&secret) =>
            {
                sender.send(&ToGuest::Full).ok();
            }
            Ok(ToHost::Hello { name, secret }) if secret.len() <= 100 => {
                let table = &mut self.host.referee.table;
                if invitation.secret.replace(secret).is_none() {
                    table.guest_name = tidy(&name, LONGEST_NAME);
                }
                self.guest = Some(Peer::new(sender, receiver, self.inbox.clone()));
                self.host.referee.set_guest_here(true);
                self.publish();
                (self.tell)(GameUpdate::Back);
            }
            Err(DeskError::WrongCode) => {
                invitation.wrong_codes += u8::from(keyed == Keyed::Code);
                if invitation.secret.is_some() && keyed == Keyed::Code {
                    self.store();
                }
                // The caller cannot open it, and so knows.
                sender.send(&ToGuest::Ping).ok();
            }
            _ => {}
        }
    }

    fn hear(&mut self, number: u64, message: Result<ToHost, DeskError>) {
        if self.guest.as_ref().is_none_or(|it| it.number != number) {
            return;
        }
        match message {
            Ok(ToHost::PlayerAction(id, action)) if id == self.host.referee.table.id => {
                self.apply(false, action)
            }
            Ok(_) => {}
            Err(error) => {
                self.guest = None;
                self.host.referee.set_guest_here(false);
                self.publish();
                (self.tell)(GameUpdate::Gone(None));
                if !matches!(error, DeskError::Cut | DeskError::Silent) {
                    (self.tell)(GameUpdate::Warning(error.to_string()));
                }
            }
        }
    }

    fn apply(&mut self, is_host: bool, action: PlayerAction) {
        let (referee, is_move) =
            (&mut self.host.referee, matches!(action, PlayerAction::Move { .. }));
        let (host, before) = (Color::from(referee.table.host_side), referee.table.clone());
        let side = if is_host { host } else { !host };
        match (referee.apply(side, &action), action) {
            (Ok(()), PlayerAction::Say(text)) => {
                let (text, names) =
                    (tidy(&text, LONGEST_CHAT), before.read(Venue::Hosted).map(|it| it.0.names));
                (self.tell)(GameUpdate::chat(&names.unwrap_or_default()[side as usize], &text));
                self.send(is_host.then_some(ToGuest::Said(text)));
            }
            (Ok(()), _) if is_host || referee.table != before => self.publish(),
            (Ok(()), _) => self.send(Some(ToGuest::HostedGame(Box::new(before)))),
            (Err(why), _) if is_host => {
                (self.tell)(GameUpdate::Refused { is_move, why: why.to_string() })
            }
            (Err(why), _) => {
                if matches!(why, Objection::Illegal(..)) {
                    (self.tell)(GameUpdate::Warning(format!("The guest's move is refused: {why}")));
                }
                self.send(Some(ToGuest::Refused { is_move, why: why.to_string() }));
            }
        }
    }

    fn send(&mut self, message: Option<ToGuest>) {
        if let Some((guest, message)) = self.guest.as_mut().zip(message) {
            guest.send(&message);
        }
    }

    /// It is stored before the guest hears of it, so a host that restarts is never behind the guest.
    fn publish(&mut self) {
        let table = self.host.referee.table.clone();
        if let Ok((heading, standing, _)) = table.read(Venue::Hosted) {
            (self.tell)(GameUpdate::Game(Arc::new(heading), standing));
        }
        self.store();
        self.send(Some(ToGuest::HostedGame(Box::new(table))));
    }

    /// An invitation that nobody took must not replace a game that is under way.
    fn store(&mut self) {
        let invitation = &mut self.host.invitation;
        invitation.table = self.host.referee.table.clone();
        let kept = if invitation.secret.is_some() { (self.keep)(invitation) } else { Ok(()) };
        if let (Err(why), true) = (&kept, self.can_keep) {
            (self.tell)(GameUpdate::Warning(format!(
                "This game could not be taken up after a restart. {why}"
            )));
        }
        self.can_keep = kept.is_ok();
    }
}

fn greet(stream: TcpStream, code: Option<String>, secret: Option<String>) -> Option<Caller> {
    stream.set_nonblocking(false).ok()?;
    let password = |keyed| match keyed {
        Keyed::Code => code,
        Keyed::Secret => secret,
        Keyed::Nothing => None,
    };
    let (keyed, sender, mut receiver) = wire::answer(stream, password).ok()?;
    Some(Caller { keyed, sender, hello: receiver.receive(), receiver })
}
