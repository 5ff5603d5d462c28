//! The connections to other computers. They outlast what is on the board, so that looking at
//! something else leaves no game.

pub mod link;
pub mod lobby;

use std::collections::HashSet;

use self::{link::Link, lobby::Lobby};
use crate::play::{Id, Remote, fair_play::FairPlayLimit};

#[derive(Default)]
pub struct Links {
    pub lobby: Option<Lobby>,
    pub games: Vec<Link>,
    /// The opponent of the game on the board, if it is played online.
    pub on_board: Option<Remote>,
    /// The real-time games at Lichess that are not known to be over.
    pub going: HashSet<Id>,
    /// Those that are, which a late message must not bring back.
    over: HashSet<Id>,
}

impl Links {
    pub fn of(&self, remote: &Remote) -> Option<&Link> {
        self.games.iter().find(|it| it.leads_to(remote))
    }

    pub fn of_mut(&mut self, remote: &Remote) -> Option<&mut Link> {
        self.games.iter_mut().find(|it| it.leads_to(remote))
    }

    /// What holds on every board.
    pub fn fair_play_limit(&self) -> Option<FairPlayLimit> {
        (!self.going.is_empty()).then_some(FairPlayLimit::RealTime)
    }

    /// Whether a game goes on, here or elsewhere.
    pub fn is_playing(&self) -> bool {
        !self.going.is_empty() || self.games.iter().any(Link::is_live)
    }

    pub fn note_going(&mut self, id: &Id) {
        if !self.is_over(id) {
            self.going.insert(id.clone());
        }
    }

    pub fn note_over(&mut self, id: &Id) {
        self.going.remove(id);
        self.over.insert(id.clone());
        if let Some(lobby) = &mut self.lobby {
            lobby.games.retain(|it| it.game_id != *id);
        }
    }

    pub fn is_over(&self, id: &Id) -> bool {
        self.over.contains(id)
    }

    /// Whether an answer is due, for which plain mode's next line should wait.
    pub fn is_awaiting(&self) -> bool {
        self.games.iter().any(Link::is_awaiting)
    }
}
