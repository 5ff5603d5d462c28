//! Drilling an opening repertoire.

mod state;

mod findings;
mod speech;
mod start;
#[cfg(test)]
mod tests;
mod view;

use std::time::Instant;

use arbiter::{engine::Color, game::ShapeColor};
pub use start::{ask_which, start};

use self::state::RepertoireActivity;
use crate::{
    files::save::Format,
    training::repertoire::Phase,
    ui::{
        activity::{Activity, Context, Intent, Offer},
        board::marks::Marks,
        canvas::Canvas,
        export::Export,
        input::{
            keymap::{Action, OwnKeys, bind},
            mouse::{Gesture, Target},
        },
        layout::Layout,
        narration,
        notice::Notice,
        rules::{Legal, Rules, last_move},
    },
};

const GAPS: Action = Action::Own("gaps");
const LEFT: Action = Action::Own("departures");

pub const KEYS: OwnKeys = OwnKeys {
    elsewhere: "No repertoire is being drilled.",
    bindings: &[
        bind(GAPS, &["X"], "gaps", "unanswered replies").word("gaps"),
        bind(LEFT, &["H"], "my games", "where I left it").word("left"),
    ],
};

impl RepertoireActivity {
    fn is_asking(&self) -> bool {
        matches!(self.session.phase, Phase::Asking | Phase::Shown(_))
    }

    fn go_on(&mut self, cx: &mut Context) {
        self.line_before = None;
        self.next_line(cx);
    }
}

impl Activity for RepertoireActivity {
    fn rules(&self) -> Rules<'_> {
        Rules::Game(&self.session.game)
    }

    fn title(&self) -> Option<&str> {
        Some(&self.title)
    }

    fn offers(&self, action: Action, _: &Context) -> Offer {
        use Action::*;
        match action {
            Hint => Offer::only_if(self.is_asking(), "There is no move to find now."),
            StepForward => {
                Offer::only_if(!self.is_asking(), "Play your move first, or ask for a hint.")
            }
            GAPS | LEFT => Offer::Yes,
            TakeBack | Redo | StepBack | ToStart | ToEnd | Own(_) => Offer::No,
            _ => Offer::Yes,
        }
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> bool {
        match action {
            Action::Choose | Action::StepForward if !self.is_asking() => self.go_on(cx),
            Action::Hint => {
                self.line_before = None;
                let recall = self.session.show(None);
                self.follow_answer(recall, cx);
            }
            GAPS => findings::list_gaps(self.file.clone(), cx),
            LEFT => findings::list_departures(self.file.clone(), cx),
            _ => return false,
        }
        cx.hand.held = None;
        true
    }

    fn footer(&self) -> Vec<Action> {
        use Action::*;
        vec![StepForward, Hint, GAPS, LEFT, Type, Up, Repertoire]
    }

    fn status(&self, cx: &Context) -> Option<Notice> {
        Some(speech::status(self, cx))
    }

    fn draw(&self, canvas: &mut Canvas, layout: &Layout, _: &Context) {
        view::draw(canvas, layout.panel, self);
    }

    fn speech(&self, cx: &Context) -> Vec<String> {
        speech::lines(self, cx)
    }

    fn enter(&mut self, cx: &mut Context) {
        cx.hand.face(self.session.side() == Color::Black);
    }

    fn update(&mut self, cx: &mut Context) {
        if self.next_line_at.is_some_and(|time| time <= cx.now) {
            self.next_line(cx);
        }
    }

    fn next_tick(&self, _: Instant) -> Option<Instant> {
        self.next_line_at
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

    /// No move is played between two lines.
    fn intercept(&mut self, _: Intent, _: &mut Context) -> bool {
        !self.is_asking()
    }

    fn play(&mut self, legal: Legal, cx: &mut Context) {
        let Legal::Game(mv) = legal else { return };
        let recall = self.session.play(mv);
        self.follow_answer(recall, cx);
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

    fn mark_under(&self, marks: &mut Marks) {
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

    fn history(&self, cx: &Context) -> Vec<String> {
        narration::history(&self.session.game, cx.labels)
    }

    fn export(&self, format: Format) -> Option<Export> {
        Export::of_game(&self.session.game, format)
    }
}
