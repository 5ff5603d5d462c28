//! One open link, whose messages come to an inbox. Dropping it hangs up.

use std::{
    sync::{
        atomic::{AtomicU64, Ordering::Relaxed},
        mpsc::{self, SyncSender},
    },
    thread,
    time::{Duration, Instant},
};

use serde::{Serialize, de::DeserializeOwned};

use super::wire::{DeskError, Receiver, Sender};
use crate::online::{game::PlayerAction, pacing::Allowance};

const BETWEEN_PINGS: Duration = Duration::from_secs(2);

/// `T` is a message from the other side, and `C` is a new incoming connection.
pub enum Event<T, C = ()> {
    /// The person's own.
    PlayerAction(PlayerAction),
    /// With the number of its link.
    Heard(u64, Result<T, DeskError>),
    Call(C),
    Quit,
}

pub type Inbox<T, C> = mpsc::Receiver<Event<T, C>>;

/// An inbox that starts with the person's actions, and is told when they end.
pub fn inbox<T: Send + 'static, C: Send + 'static>(
    actions: mpsc::Receiver<PlayerAction>,
) -> (SyncSender<Event<T, C>>, Inbox<T, C>) {
    let (sender, inbox) = mpsc::sync_channel(16);
    let own = sender.clone();
    thread::spawn(move || {
        actions
            .into_iter()
            .map(Event::PlayerAction)
            .chain([Event::Quit])
            .all(|it| own.send(it).is_ok())
    });
    (sender, inbox)
}

pub struct Peer {
    pub number: u64,
    sender: Sender,
    sent_at: Instant,
}

impl Peer {
    pub fn new<T: DeserializeOwned + Send + 'static, C: Send + 'static>(
        sender: Sender,
        mut receiver: Receiver,
        inbox: SyncSender<Event<T, C>>,
    ) -> Peer {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let number = COUNT.fetch_add(1, Relaxed);
        thread::spawn(move || {
            let mut allowance = Allowance::new(Duration::from_millis(50), 200);
            loop {
                allowance.wait_and_take();
                let heard = receiver.receive();
                let is_last = heard.is_err();
                if inbox.send(Event::Heard(number, heard)).is_err() || is_last {
                    return;
                }
            }
        });
        Peer { number, sender, sent_at: Instant::now() }
    }

    /// A failure comes to the inbox, as the end of the link.
    pub fn send(&mut self, message: &impl Serialize) {
        self.sent_at = Instant::now();
        if self.sender.send(message).is_err() {
            self.sender.hang_up();
        }
    }

    pub fn keep_alive(&mut self, ping: &impl Serialize) {
        if self.sent_at.elapsed() >= BETWEEN_PINGS {
            self.send(ping);
        }
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        self.sender.hang_up();
    }
}
