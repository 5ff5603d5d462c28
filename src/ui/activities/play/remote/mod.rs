//! A game against someone at another computer: keeping the board in step with its link.

mod chat;
mod deeds;
mod status;

use std::time::{Duration, Instant};

use arbiter::engine::Move;

use self::status::OFFLINE;
use super::{opponent::is_others_turn, state::Play};
use crate::{
    play::{End, Remote, Venue, fair_play},
    ui::{
        activity::{Context, Request},
        input::keymap::Action,
        links::link::{Health, Link, Place},
        notice::{Notice, Tone},
    },
};

pub use chat::chat_lines;

#[derive(Default)]
pub struct Following {
    has_synced: bool,
    /// The last status that plain mode has said.
    said: Option<Notice>,
    /// When a win may be claimed, or the time for the first move next shows a second less.
    pub changes_at: Option<Instant>,
    /// How it ended, while the game on the board does not say.
    pub end: Option<End>,
}

impl Play {
    pub fn link<'a>(&self, cx: &'a Context) -> Option<&'a Link> {
        cx.links.of(self.state.remote()?)
    }

    /// A Lichess game that was left unfinished may still be going.
    pub fn enter_remote(&self, cx: &mut Context) {
        if let Some(Remote { venue: Venue::Lichess, id, .. }) = self.state.live_remote()
            && self.state.clock().is_some()
            && fair_play::is_recent(self.game())
        {
            cx.links.note_going(id);
        }
    }

    pub fn follow_link(&mut self, cx: &mut Context) {
        let Some(remote) = self.state.remote().cloned() else { return };
        if let Some(link) = cx.links.of_mut(&remote).filter(|it| it.heading.is_some()) {
            link.place = Place::OnBoard;
            let claim = link.gone.and_then(|it| it.claim).map(|it| it.0).filter(|&at| at > cx.now);
            let left = link.time_for_first_move(cx.now).filter(|it| !it.is_zero());
            let second = left.map(|it| cx.now + Duration::new(0, it.subsec_nanos() + 1));
            self.following.changes_at = claim.into_iter().chain(second).min();
            let has_changed =
                link.take_change() | !std::mem::replace(&mut self.following.has_synced, true);
            if has_changed && !remote.is_over {
                self.take_standing(cx);
            } else if !remote.is_over {
                self.state.follow_clocks(
                    link.clocks_at(cx.now),
                    link.standing().is_ticking && link.is_live(),
                );
            }
        }
        let status = self.remote_status(cx);
        if status != self.following.said {
            let was_down = self.following.said.as_ref().is_some_and(|it| it.heading == OFFLINE);
            let is_back = was_down && self.link(cx).is_some_and(|it| it.health == Health::Up);
            if cx.is_spoken {
                let back = is_back.then(|| Notice::plain("Connected again."));
                back.into_iter().chain(status.clone()).for_each(|it| cx.announce(it));
            } else if status.is_some() {
                cx.notice.take_if(|it| it.tone != Tone::Bad || !it.blame.is_empty());
            }
            self.following.said = status;
        }
    }

    fn take_standing(&mut self, cx: &mut Context) {
        let Some(standing) = self.link(cx).map(|it| it.standing_at(cx.now)) else { return };
        let (before, was_waiting) = (self.game().main_end(), is_others_turn(&self.state));
        if let Err(refusal) = self.state.follow(&standing) {
            cx.announce(Notice::bad(
                "Warning",
                format!("The saved game does not fit. {}", refusal.message(cx.labels)),
            ));
        }
        self.following.end = standing.end;
        cx.request(Request::Autosave);
        let (game, end) = (self.game(), self.game().main_end());
        if end == before && standing.end.is_none() {
            return;
        }
        let is_later =
            std::iter::successors(Some(end), |&id| game[id].parent()).any(|id| id == before);
        if !is_later && cx.is_spoken {
            cx.announce(Notice::plain("A move was taken back."));
        }
        if !is_later || standing.end.is_some() {
            (cx.hand.held, self.opponent.premoves) = (None, Default::default());
        } else if was_waiting
            && !is_others_turn(&self.state)
            && let Some(mv) = self.opponent.follow_reply(&self.state, cx)
        {
            self.play_remote(mv, cx);
        }
    }

    pub fn play_remote(&mut self, mv: Move, cx: &mut Context) {
        if !self.game().at_main_end() {
            let key = cx.key_for(Action::ToEnd);
            return cx.notify(Notice::plain(format!(
                "The game has gone on from here. {key} goes to its end."
            )));
        }
        let link = self.state.remote().and_then(|it| cx.links.of_mut(it));
        match link.filter(|it| it.is_own_turn()) {
            Some(link) => {
                link.play(mv, cx.now);
                link.take_change();
                self.take_standing(cx);
            }
            None => cx.notify(self.not_connected(cx)),
        }
    }
}
