//! A setup file on the board.

mod state;

mod speech;
#[cfg(test)]
mod tests;
mod view;

use arbiter::engine::Coords;
use ratatui::layout::Rect;

use crate::{
    counted::counted,
    files::save::Format,
    profile::saved_games::{ExerciseSnapshot, Snapshot},
    ui::{
        activity::{Activity, BoardView, Context, Event, Layer, Offer, Request},
        board::marks::Marks,
        canvas::Canvas,
        commands::{Action, Scope},
        dialogs::copying::copy_setup,
        export::Export,
        input::mouse::{Gesture, Target},
        layout::Layout,
        notice::Notice,
        rules::{Legal, Rules},
    },
};

pub use state::Exercise;

impl Exercise {
    fn mouse(&mut self, gesture: Gesture, target: Target, cx: &mut Context) -> bool {
        let (Gesture::Press, Target::Move(row)) = (gesture, target) else { return false };
        self.go_to(row + 1);
        (cx.hand.held, cx.notice) = (None, None);
        true
    }

    fn play(&mut self, legal: Legal, cx: &mut Context) {
        self.add_move(legal);
        cx.request(Request::Autosave);
    }

    pub fn caption(&self) -> String {
        let pieces = counted(self.table.board().pieces().count(), "piece");
        format!("{pieces}, {}", counted(self.rows().len(), "step"))
    }

    pub fn history(&self, labels: Coords) -> Vec<String> {
        speech::history(self, labels)
    }
}

impl Activity for Exercise {
    fn title(&self) -> Option<&str> {
        Some(&self.title)
    }

    fn scope(&self) -> Scope {
        Scope::Setup
    }

    fn offers(&self, action: Action, _: &Context) -> Offer {
        if action == Action::Hint { Offer::No } else { Offer::Yes }
    }

    fn footer(&self) -> Vec<Action> {
        use Action::*;
        vec![StepForward, StepBack, Choose, Reload, Open, Labels, TakeBack, NewGame]
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> bool {
        match action {
            Action::TakeBack if self.take_back() => cx.request(Request::Autosave),
            Action::Redo if self.redo() => cx.request(Request::Autosave),
            Action::TakeBack | Action::StepBack => match self.reached().checked_sub(1) {
                Some(earlier) => self.go_to(earlier),
                None => cx.notify(Notice::plain("This is the start of the file.")),
            },
            Action::Redo | Action::StepForward => {
                if !self.step_forward() {
                    cx.notify(Notice::plain("This is the end of the file."));
                }
            }
            Action::ToStart => self.go_to(self.opening_rows()),
            Action::ToEnd => self.go_to(usize::MAX),
            Action::Copy if self.table.game().is_none() => copy_setup(self.text_so_far(), cx),
            _ => return false,
        }
        cx.hand.held = None;
        true
    }

    fn handle(&mut self, event: Event, cx: &mut Context) -> bool {
        match event {
            Event::Enter => cx.labels = self.coords(),
            Event::Mouse(gesture, target) => return self.mouse(gesture, target, cx),
            Event::Move(legal) => self.play(legal, cx),
            _ => return false,
        }
        true
    }

    fn board(&self) -> Option<BoardView<'_>> {
        Some(BoardView::of(
            self.table.game().map_or(Rules::Exercise(self.table.board()), Rules::Game),
        ))
    }

    fn mark(&self, marks: &mut Marks, layer: Layer) {
        if layer == Layer::Under {
            view::mark(marks, self);
        }
    }

    fn draw(&self, canvas: &mut Canvas, layout: &Layout, cx: &Context) {
        view::draw(canvas, layout.panel, self, cx.labels);
    }

    fn status(&self, _: Option<Rect>, cx: &Context) -> Option<Notice> {
        speech::status(self, cx.labels)
    }

    fn speech(&self, cx: &Context) -> Vec<String> {
        speech::lines(self, cx.labels)
    }

    fn snapshot(&self, _: bool) -> Option<Snapshot> {
        let (title, text, moves_done) = (self.title.clone(), self.text(), self.moves_done());
        Some(Snapshot::Exercise(ExerciseSnapshot { title, text, moves_done }))
    }

    fn export(&self, format: Format) -> Option<Export> {
        match format {
            Format::Setup => Some(Export::Text(self.text())),
            _ => Export::of_game(self.table.game()?, format),
        }
    }
}
