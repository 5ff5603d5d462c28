//! Drilling an opening repertoire.

mod state;

mod findings;
mod speech;
mod start;
#[cfg(test)]
pub mod tests;
mod view;

use std::time::Instant;

use arbiter::{engine::Color, game::ShapeColor};
use ratatui::layout::Rect;

use self::state::RepertoireActivity;
use crate::{
    files::save::Format,
    training::repertoire::Phase,
    ui::{
        activity::{Activity, BoardView, Context, Event, Layer, Offer, Pending},
        board::marks::Marks,
        canvas::Canvas,
        commands::{Action, Scope},
        export::Export,
        input::mouse::{Gesture, Target},
        layout::Layout,
        notice::Notice,
        rules::{Legal, Rules, last_move},
    },
};

pub use findings::{check, line_label};
pub use start::{read, spar, spar_at, start, start_some};

impl RepertoireActivity {
    fn is_asking(&self) -> bool {
        matches!(self.session.phase, Phase::Asking | Phase::Shown(_))
    }

    fn go_on(&mut self, cx: &mut Context) {
        self.line_before = None;
        self.next_line(cx);
    }

    fn update(&mut self, cx: &mut Context) {
        if self.next_line_at.is_some_and(|time| time <= cx.now) {
            self.next_line(cx);
        }
    }

    fn mouse(&mut self, gesture: Gesture, target: Target, cx: &mut Context) -> bool {
        match (gesture, target) {
            (Gesture::WheelUp | Gesture::WheelDown, _) => {}
            (Gesture::Press, Target::Square(_)) if self.session.phase == Phase::LineDone => {
                self.go_on(cx)
            }
            _ => return false,
        }
        true
    }

    fn play(&mut self, legal: Legal, cx: &mut Context) {
        let Legal::Game(mv) = legal else { return };
        let recall = self.session.play(mv);
        self.record_answer(recall, cx);
        self.line_before = None;
        if self.session.phase != Phase::LineDone {
            return;
        }
        if cx.is_spoken {
            let comment =
                speech::last_comment(&self.session).map(|it| it + " ").unwrap_or_default();
            self.next_line(cx);
            self.line_before = Some(format!("Right. {comment}That line is done."));
        } else if self.next_line_at.is_none() || self.session.left() == (0, 0) {
            // Enter is needed next, and the move line would take it.
            cx.prompt = None;
        }
    }
}

impl Activity for RepertoireActivity {
    fn title(&self) -> Option<&str> {
        Some(&self.title)
    }

    fn scope(&self) -> Scope {
        Scope::Repertoire
    }

    fn offers(&self, action: Action, _: &Context) -> Offer {
        use Action::*;
        match action {
            Hint => Offer::only_if(self.is_asking(), "There is no move to find now."),
            StepForward => {
                Offer::only_if(!self.is_asking(), "Play your move first, or ask for a hint.")
            }
            TakeBack | Redo | StepBack | ToStart | ToEnd => Offer::No,
            _ => Offer::Yes,
        }
    }

    fn footer(&self) -> Vec<Action> {
        use Action::*;
        vec![StepForward, Hint, Gaps, Departures, Type, Up, Repertoire]
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> bool {
        match action {
            Action::Choose | Action::StepForward if !self.is_asking() => self.go_on(cx),
            Action::Hint => {
                self.line_before = None;
                let recall = self.session.show(None);
                self.record_answer(recall, cx);
            }
            Action::Gaps => findings::list_gaps(self.file.clone(), cx),
            Action::Departures => findings::list_departures(self.file.clone(), cx),
            _ => return false,
        }
        cx.hand.held = None;
        true
    }

    fn handle(&mut self, event: Event, cx: &mut Context) -> bool {
        match event {
            Event::Enter => cx.hand.face(self.session.side() == Color::Black),
            Event::Update => self.update(cx),
            Event::Mouse(gesture, target) => return self.mouse(gesture, target, cx),
            // No move is played between two lines.
            Event::Intent(_) => return !self.is_asking(),
            Event::Move(legal) => self.play(legal, cx),
            _ => return false,
        }
        true
    }

    fn pending(&self, _: Instant) -> Pending {
        Pending { tick: self.next_line_at, is_working: false }
    }

    fn board(&self) -> Option<BoardView<'_>> {
        Some(BoardView::of(Rules::Game(&self.session.game)))
    }

    fn mark(&self, marks: &mut Marks, layer: Layer) {
        if layer != Layer::Under {
            return;
        }
        marks.last_move(last_move(&self.session.game));
        match self.session.phase {
            Phase::Shown(wrong) => {
                let right = self.session.answers().map(|(mv, _)| (mv, ShapeColor::Green));
                for (mv, color) in wrong.map(|it| (it, ShapeColor::Red)).into_iter().chain(right) {
                    marks.arrow(mv.from(), mv.to(), color);
                }
            }
            Phase::LineDone => {
                for shape in self.session.last_notes().into_iter().flat_map(|it| &it.shapes) {
                    marks.arrow(shape.from, shape.to, shape.color);
                }
            }
            Phase::Asking | Phase::AllDone => {}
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
        Export::of_game(&self.session.game, format)
    }
}
