//! The account's games and challenges at Lichess.

use std::collections::HashSet;

use crate::{
    online::{
        error::NetError,
        lichess::{
            Session,
            events::{self, Event},
            model::{Challenge, Summary},
        },
    },
    play::Id,
    ui::job::{Job, Jobs},
};

pub struct Lobby {
    pub session: Session,
    pub games: Vec<Summary>,
    /// Those that wait for the person's answer.
    pub challenges: Vec<Challenge>,
    /// Whether the lists have been whole at least once.
    pub is_ready: bool,
    /// Why it is not connected now.
    pub trouble: Option<NetError>,
    /// Every game that has been listed. A new connection lists them all again.
    pub has_heard_of: HashSet<Id>,
    pub job: Job<Event>,
}

impl Lobby {
    pub fn start(session: Session, jobs: &mut Jobs) -> Lobby {
        let own = session.clone();
        let job = jobs.start(move |worker| {
            events::listen_and_reconnect(&own, &|| worker.is_stopped(), &|it| worker.report(it))
        });
        Lobby {
            session,
            games: Vec::new(),
            challenges: Vec::new(),
            is_ready: false,
            trouble: None,
            has_heard_of: HashSet::new(),
            job,
        }
    }

    pub fn challenge_from(&self, name: &str) -> Option<&Challenge> {
        self.challenges.iter().find(|it| it.sender().name() == name)
    }
}
