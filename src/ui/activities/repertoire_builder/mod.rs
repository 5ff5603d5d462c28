//! Building a repertoire by choosing its moves.

mod state;

mod choosing;
mod speech;
mod start;
#[cfg(test)]
mod tests;
mod view;

use std::time::Instant;

use arbiter::{engine::Color, game::ShapeColor};
use ratatui::layout::Rect;
pub use start::{Target, keep, open, own};
pub use state::RepertoireBuilder;

use self::state::Row;
use crate::{
    files::save::Format,
    ui::{
        activity::{Activity, BoardView, Context, Event, Intent, Layer, Offer, Pending},
        board::marks::Marks,
        canvas::Canvas,
        commands::{Action, Scope},
        export::Export,
        input::mouse::{Gesture, Target as Clicked},
        layout::Layout,
        notice::Notice,
        rules::{Legal, Rules, last_move},
    },
};

impl Activity for RepertoireBuilder {
    fn title(&self) -> Option<&str> {
        Some(&self.title)
    }

    fn scope(&self) -> Scope {
        Scope::Repertoire
    }

    fn offers(&self, action: Action, _: &Context) -> Offer {
        use Action::*;
        match action {
            TakeBack => Offer::only_if(!self.undo.is_empty(), "There is no change to undo."),
            StepBack | ToStart => {
                Offer::only_if(self.page.situation.last().is_some(), "This is the start.")
            }
            Hint | Redo | ToEnd | Gaps | Departures => Offer::No,
            _ => Offer::Yes,
        }
    }

    fn footer(&self) -> Vec<Action> {
        use Action::*;
        vec![StepForward, StepBack, TakeBack, Repertoire, Type]
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> bool {
        let count = self.rows.len();
        match (action, self.selected) {
            (Action::Up | Action::Previous, Some(at)) => self.select((at + count - 1) % count, cx),
            (Action::Down | Action::Next, Some(at)) => self.select((at + 1) % count, cx),
            (Action::Choose | Action::Right, Some(at)) => self.choose(self.rows[at], cx),
            (Action::Cancel, None) if cx.hand.held.is_none() => self.selected = Some(0),
            (Action::StepBack, _) | (Action::Left, Some(_)) => self.step_back(1, cx),
            (Action::ToStart, _) => self.step_back(usize::MAX, cx),
            (Action::StepForward, _) => self.skip(cx),
            (Action::TakeBack, _) => self.take_back(cx),
            _ => return false,
        }
        true
    }

    fn handle(&mut self, event: Event, cx: &mut Context) -> bool {
        match event {
            Event::Enter => {
                cx.hand.face(self.building.side == Color::Black);
                self.explain(cx);
            }
            Event::Update => self.take_purposes(),
            Event::Mouse(Gesture::Press, Clicked::Item(at)) if at < self.rows.len() => {
                match self.selected == Some(at) {
                    true => self.choose(self.rows[at], cx),
                    false => self.select(at, cx),
                }
            }
            Event::Intent(Intent::PickUp(_)) => {
                self.selected = None;
                return false;
            }
            Event::Line(line) => return self.hear(line, cx),
            Event::Move(Legal::Game(mv)) => self.choose(Row::Move(mv), cx),
            _ => return false,
        }
        true
    }

    fn pending(&self, _: Instant) -> Pending {
        Pending { tick: None, is_working: self.is_explaining() }
    }

    fn board(&self) -> Option<BoardView<'_>> {
        Some(BoardView::of(Rules::Game(&self.game)))
    }

    fn mark(&self, marks: &mut Marks, layer: Layer) {
        if layer != Layer::Under {
            return;
        }
        marks.last_move(last_move(&self.game));
        if let Some(row) = self.selected_row() {
            marks.cursor = None;
            if let Row::Move(mv) = row {
                let is_own = self.game.position().turn() == self.building.side;
                marks.arrow(
                    mv.from(),
                    mv.to(),
                    if is_own { ShapeColor::Green } else { ShapeColor::Blue },
                );
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas, layout: &Layout, cx: &Context) {
        view::draw(canvas, layout.panel, self, cx);
    }

    fn status(&self, _: Option<Rect>, cx: &Context) -> Option<Notice> {
        Some(speech::status(self, cx))
    }

    fn speech(&self, cx: &Context) -> Vec<String> {
        speech::lines(self, cx)
    }

    fn export(&self, format: Format) -> Option<Export> {
        Export::of_game(&self.game, format)
    }
}
