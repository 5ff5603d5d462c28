//! A game against someone at another computer: keeping the board in step with its link.

mod actions;
mod chat;
mod status;

use std::time::{Duration, Instant};

use arbiter::engine::Move;

use crate::{
    play::{End, Remote, Venue, fair_play},
    ui::{
        activity::{Context, Event, Offer, Pending, Request},
        commands::Action,
        game_view::{Additions, GameView, ShowsGame},
        notice::{Notice, Tone},
        rules::Legal,
        services::links::link::{Health, Link, Place},
    },
};

const MOST_CHAT: usize = 6;

#[derive(Default)]
pub struct OnlineGame {
    view: GameView,
    was_down: bool,
    has_synced: bool,
    /// The last status that plain mode has said.
    said: Option<Notice>,
    /// When a win may be claimed, or the time for the first move next shows a second less.
    changes_at: Option<Instant>,
    /// How it ended, while the game on the board does not say.
    end: Option<End>,
}

impl ShowsGame for OnlineGame {
    fn view(&self) -> &GameView {
        &self.view
    }

    fn view_mut(&mut self) -> &mut GameView {
        &mut self.view
    }

    fn own_offer(&self, action: Action, cx: &Context) -> Option<Offer> {
        self.remote_offer(action, cx)
    }

    fn own_footer(&self) -> Option<Vec<Action>> {
        use Action::*;
        let is_live = self.view.state.live_remote().is_some() && self.view.game().at_main_end();
        is_live.then(|| vec![Up, Choose, Type, Chat, Draw, Resign, TakeBack, Flip])
    }

    fn own_act(&mut self, action: Action, cx: &mut Context) -> bool {
        self.act_remote(action, cx)
    }

    fn own_event(&mut self, event: &Event, cx: &mut Context) -> bool {
        match *event {
            Event::Enter => self.enter(cx),
            Event::Leave => cx.services.links.on_board = None,
            Event::Update => self.sync(cx),
            Event::Line(line) => return self.hear_remote(line, cx),
            Event::Move(Legal::Game(mv)) if self.view.state.live_remote().is_some() => {
                self.play(mv, cx);
                return true;
            }
            _ => {}
        }
        false
    }

    fn own_pending(&self) -> Pending {
        Pending { tick: self.changes_at, is_working: false }
    }

    fn additions(&self, cx: &Context) -> Additions {
        let said = self
            .link(cx)
            .into_iter()
            .flat_map(|it| it.chat.range(it.chat.len().saturating_sub(MOST_CHAT)..));
        let has_rematch = self.remote_offer(Action::Rematch, cx) == Some(Offer::Yes);
        Additions {
            status: self.remote_status(cx),
            time_to_move: self.time_to_move(cx),
            chat: said.cloned().collect(),
            rating: None,
            next: Vec::from_iter(has_rematch.then(|| (Action::Rematch, "Rematch".to_owned()))),
        }
    }
}

impl OnlineGame {
    pub fn new(view: GameView) -> OnlineGame {
        OnlineGame { view, ..OnlineGame::default() }
    }

    fn link<'a>(&self, cx: &'a Context) -> Option<&'a Link> {
        cx.services.links.of(self.view.state.remote()?)
    }

    /// A Lichess game that was left unfinished may still be going.
    fn enter(&self, cx: &mut Context) {
        cx.services.links.on_board = self.view.state.remote().cloned();
        if let Some(Remote { venue: Venue::Lichess, id, .. }) = self.view.state.live_remote()
            && self.view.state.clock().is_some()
            && fair_play::is_recent(self.view.game(), cx.today)
        {
            cx.services.links.note_going(id);
        }
    }

    fn sync(&mut self, cx: &mut Context) {
        let Some(remote) = self.view.state.remote().cloned() else { return };
        if let Some(link) = cx.services.links.of_mut(&remote).filter(|it| it.heading.is_some()) {
            link.place = Place::OnBoard;
            let claim = link.gone.and_then(|it| it.claim).map(|it| it.0).filter(|&at| at > cx.now);
            let left = link.time_for_first_move(cx.now).filter(|it| !it.is_zero());
            let second = left.map(|it| cx.now + Duration::new(0, it.subsec_nanos() + 1));
            self.changes_at = claim.into_iter().chain(second).min();
            let has_changed = link.take_change() | !std::mem::replace(&mut self.has_synced, true);
            if has_changed && !remote.is_over {
                self.take_standing(cx);
            } else if !remote.is_over {
                self.view.state.set_clocks(
                    link.clocks_at(cx.now),
                    link.standing().is_ticking && link.is_live(),
                );
            }
        }
        cx.services.links.on_board = self.view.state.remote().cloned();
        let status = self.remote_status(cx);
        if status != self.said {
            let is_down = !remote.is_over
                && self.link(cx).is_some_and(|it| matches!(it.health, Health::Down(_)));
            let was_down = std::mem::replace(&mut self.was_down, is_down);
            let is_back = was_down && self.link(cx).is_some_and(|it| it.health == Health::Up);
            if cx.is_spoken {
                let back = is_back.then(|| Notice::plain("Connected again."));
                back.into_iter().chain(status.clone()).for_each(|it| cx.announce(it));
            } else if status.is_some() {
                cx.notice.take_if(|it| it.tone != Tone::Bad || !it.blame.is_empty());
            }
            self.said = status;
        }
    }

    fn take_standing(&mut self, cx: &mut Context) {
        let Some(standing) = self.link(cx).map(|it| it.standing_at(cx.now)) else { return };
        let before = self.view.game().main_end();
        if let Err(refusal) = self.view.state.take_standing(&standing) {
            cx.announce(Notice::bad(
                "Warning",
                format!("The saved game does not fit. {}", refusal.message(cx.labels)),
            ));
        }
        self.end = standing.end;
        cx.request(Request::Autosave);
        let (game, end) = (self.view.game(), self.view.game().main_end());
        if end == before && standing.end.is_none() {
            return;
        }
        let is_later =
            std::iter::successors(Some(end), |&id| game[id].parent()).any(|id| id == before);
        if !is_later && cx.is_spoken {
            cx.announce(Notice::plain("A move was taken back."));
        }
        if !is_later || standing.end.is_some() {
            (cx.hand.held, self.view.premoves) = Default::default();
        }
    }

    fn play(&mut self, mv: Move, cx: &mut Context) {
        if !self.view.game().at_main_end() {
            let key = cx.key_for(Action::ToEnd);
            return cx.notify(Notice::plain(format!(
                "The game has gone on from here. {key} goes to its end."
            )));
        }
        let link = self.view.state.remote().and_then(|it| cx.services.links.of_mut(it));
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
