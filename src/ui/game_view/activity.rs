//! How an activity that shows a game shares the work with its view.

use std::{any::Any, time::Instant};

use ratatui::layout::Rect;

use super::{
    ending, offers, panel, speech,
    state::{Additions, GameView},
};
use crate::{
    files::save::Format,
    profile::saved_games::Snapshot,
    ui::{
        activity::{Activity, BoardView, Context, Event, Layer, Offer, Pending},
        board::marks::Marks,
        canvas::Canvas,
        commands::{Action, Scope},
        export::Export,
        layout::Layout,
        notice::Notice,
        rules::{Legal, Rules},
    },
};

/// Each `own_` method is asked first, and what it leaves is the view's.
pub trait ShowsGame: Any + Send {
    fn view(&self) -> &GameView;

    fn view_mut(&mut self) -> &mut GameView;

    fn own_offer(&self, _action: Action, _cx: &Context) -> Option<Offer> {
        None
    }

    fn own_footer(&self) -> Option<Vec<Action>> {
        None
    }

    fn own_act(&mut self, _action: Action, _cx: &mut Context) -> bool {
        false
    }

    fn own_event(&mut self, _event: &Event, _cx: &mut Context) -> bool {
        false
    }

    fn own_pending(&self) -> Pending {
        Pending::default()
    }

    fn additions(&self, _cx: &Context) -> Additions {
        Additions::default()
    }
}

impl<A: ShowsGame> Activity for A {
    fn title(&self) -> Option<&str> {
        self.view().state.title.as_deref()
    }

    fn scope(&self) -> Scope {
        Scope::Game
    }

    fn offers(&self, action: Action, cx: &Context) -> Offer {
        offers::offer(self.view(), action, self.own_offer(action, cx), cx)
    }

    fn footer(&self) -> Vec<Action> {
        self.view().footer(self.own_footer())
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> bool {
        if ending::takes_focus(self.view().game(), action, &cx.hand)
            && let Some(menu) = ending::menu(self.view(), &self.additions(cx))
        {
            cx.open(menu);
            return true;
        }
        let is_done = self.own_act(action, cx) || self.view_mut().act(action, cx);
        cx.hand.held.take_if(|_| is_done);
        is_done
    }

    fn handle(&mut self, event: Event, cx: &mut Context) -> bool {
        let is_update = matches!(event, Event::Update);
        let is_taken = self.own_event(&event, cx) || self.view_mut().handle(event, cx);
        // Such a move goes the way of any other, since the activity may have to send it.
        if is_update && let Some(mv) = self.view_mut().take_due_move(cx) {
            self.handle(Event::Move(Legal::Game(mv)), cx);
        }
        is_taken
    }

    fn pending(&self, now: Instant) -> Pending {
        self.view().pending(self.own_pending(), now)
    }

    fn board(&self) -> Option<BoardView<'_>> {
        let view = self.view();
        let (follows_rules, in_file) = (!view.state.is_others_turn(), view.in_file.place.as_ref());
        Some(BoardView { follows_rules, in_file, ..BoardView::of(Rules::Game(view.game())) })
    }

    fn mark(&self, marks: &mut Marks, layer: Layer) {
        if layer == Layer::Under {
            panel::mark(marks, self.view());
        }
    }

    fn draw(&self, canvas: &mut Canvas, layout: &Layout, cx: &Context) {
        panel::draw(canvas, layout, self.view(), &self.additions(cx), cx);
    }

    fn status(&self, panel: Option<Rect>, cx: &Context) -> Option<Notice> {
        speech::status(self.view(), self.additions(cx).status, panel.is_some(), cx)
    }

    fn speech(&self, cx: &Context) -> Vec<String> {
        speech::lines(self.view(), self.additions(cx), cx)
    }

    fn advice(&self, cx: &Context) -> Option<Notice> {
        speech::advice(self.view(), cx)
    }

    fn snapshot(&self, flipped: bool) -> Option<Snapshot> {
        Some(self.view().snapshot(flipped))
    }

    fn export(&self, format: Format) -> Option<Export> {
        Export::of_game(self.view().game(), format)
    }
}
