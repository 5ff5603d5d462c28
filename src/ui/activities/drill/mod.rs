//! The two drills: where can a piece go, and is a move legal?

mod state;

mod speech;
#[cfg(test)]
pub mod tests;
mod view;

use ratatui::layout::Rect;

use self::{
    speech::reason,
    state::{Drill, Problem},
};
use super::{
    progress::{save_progress, with_progress},
    typed_answer::{CHOICE_EXPECTED, SQUARES_EXPECTED, choice, squares},
};
use crate::{
    training::{drill::Ruling, practice::Exercise, puzzle::Answer},
    ui::{
        activity::{Activity, BoardView, Command, Context, Event, Layer, Offer, Request},
        board::marks::Marks,
        canvas::Canvas,
        commands::Action,
        input::mouse::{Gesture, Target},
        layout::Layout,
        notice::Notice,
        practice::note_attempt,
        rules::Rules,
    },
};

pub use state::DrillKind;

pub fn start(kind: DrillKind, cx: &mut Context) {
    with_progress(cx, move |warning, cx| {
        let drill = Drill::new(kind, cx.rng.fork());
        cx.show(drill, Some(Command::new(|cx| cx.notice = warning)));
    });
}

impl Drill {
    fn mouse(&mut self, gesture: Gesture, target: Target, cx: &mut Context) -> bool {
        match (gesture, target) {
            // A slip of the wheel must not hand an answer in.
            (Gesture::WheelUp | Gesture::WheelDown, _) => {}
            (Gesture::Press, Target::Item(item)) => {
                if let (Problem::Legality { chosen, .. }, false) =
                    (&mut self.problem, self.is_answered)
                {
                    *chosen = item;
                }
                cx.request(Request::Act(Action::StepForward));
            }
            (Gesture::Press, Target::Square(square)) => {
                cx.notice = reason(self, square, cx.labels);
                if self.kind == DrillKind::Reach {
                    cx.hand.cursor = square;
                    if cx.notice.is_none() {
                        cx.request(Request::Act(Action::Choose));
                    }
                }
            }
            _ => return false,
        }
        true
    }

    fn hear(&mut self, line: &str, cx: &mut Context) -> bool {
        let line = line.to_lowercase();
        let expected = match &mut self.problem {
            _ if self.is_answered => Some("Type \"next\" to go on."),
            Problem::Reach { marked, reach } => match squares(&line) {
                Some(squares) if !squares.contains(reach.from) => {
                    *marked = squares;
                    None
                }
                _ => Some(SQUARES_EXPECTED),
            },
            Problem::Legality { chosen, .. } => match choice(&line, Ruling::ALL.len()) {
                Some(index) => {
                    *chosen = index;
                    None
                }
                None => Some(CHOICE_EXPECTED),
            },
        };
        match expected {
            Some(expected) => cx.notify(Notice::plain(expected)),
            None => cx.request(Request::Act(Action::StepForward)),
        }
        true
    }
}

impl Activity for Drill {
    fn title(&self) -> Option<&str> {
        Some(self.kind.title())
    }

    fn offers(&self, action: Action, _: &Context) -> Offer {
        use Action::*;
        if matches!(action, StepForward | Copy | NewGame | Games) || action.spec().leaves {
            Offer::Yes
        } else {
            Offer::No
        }
    }

    fn footer(&self) -> Vec<Action> {
        vec![Action::Up, Action::Train, Action::NewGame]
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> bool {
        use Action::*;
        let (was_answered, count) = (self.is_answered, Ruling::ALL.len());
        match (action, &mut self.problem) {
            (Choose, _) => self.choose(cx.hand.cursor),
            (StepForward, _) => self.go_on(),
            (Up | Down | Left | Right, Problem::Legality { .. }) if was_answered => {}
            (Up | Left, Problem::Legality { chosen, .. }) => {
                *chosen = (*chosen + count - 1) % count
            }
            (Down | Right, Problem::Legality { chosen, .. }) => *chosen = (*chosen + 1) % count,
            (Up | Down | Left | Right, Problem::Reach { .. }) => {
                let across = i8::from(action == Right) - i8::from(action == Left);
                cx.hand.step(across, i8::from(action == Up) - i8::from(action == Down));
                cx.notice = reason(self, cx.hand.cursor, cx.labels);
            }
            _ => return false,
        }
        if was_answered != self.is_answered {
            cx.hand.cursor = self.piece();
        }
        if self.is_answered && !was_answered {
            let exercise = Exercise::Drill(self.kind.name().to_owned());
            note_attempt(exercise, Answer::new(self.is_right(), None, 0), cx);
        }
        if self.streak > cx.user.progress.best(self.kind.name()) {
            cx.user.progress.streaks.insert(self.kind.name().to_owned(), self.streak);
            save_progress(cx);
        }
        true
    }

    fn handle(&mut self, event: Event, cx: &mut Context) -> bool {
        match event {
            Event::Enter => (cx.hand.flipped, cx.hand.cursor) = (false, self.piece()),
            Event::Mouse(gesture, target) => return self.mouse(gesture, target, cx),
            Event::Line(line) => return self.hear(line, cx),
            _ => return false,
        }
        true
    }

    fn board(&self) -> Option<BoardView<'_>> {
        Some(BoardView::of(Rules::Game(&self.game)))
    }

    fn mark(&self, marks: &mut Marks, layer: Layer) {
        if layer == Layer::Over {
            view::mark(marks, self);
        }
    }

    fn draw(&self, canvas: &mut Canvas, layout: &Layout, cx: &Context) {
        view::draw(canvas, layout.panel, self, cx);
    }

    fn status(&self, _: Option<Rect>, cx: &Context) -> Option<Notice> {
        speech::status(self, cx.labels)
    }

    fn speech(&self, cx: &Context) -> Vec<String> {
        speech::lines(self, cx)
    }
}
