//! Doing an assignment.

mod state;

mod speech;

mod handing_in;

mod answering;
#[cfg(test)]
pub mod tests;
mod view;

pub use handing_in::{choose, choose_to_hand_in, load, open};
use ratatui::layout::Rect;
pub use state::HomeworkActivity;

use self::state::Phase;
use crate::{
    training::homework::Question,
    ui::{
        activity::{Activity, BoardView, Context, Event, Layer, Offer, Request},
        board::marks::Marks,
        canvas::Canvas,
        commands::{Action, Scope},
        input::mouse::{Gesture, Target},
        layout::Layout,
        notice::Notice,
    },
};

const NO_HELP: &str = "A test has one try for each question, and no help until the end.";
const IS_OVER: &str = "This one is done.";

impl HomeworkActivity {
    fn takes_moves(&self) -> bool {
        !self.is_over() && matches!(self.question(), Question::Step(_) | Question::Puzzle(_))
    }

    fn press(&mut self, target: Target, cx: &mut Context) -> bool {
        match (target, self.question()) {
            (Target::Square(_), _) if self.is_over() => {
                cx.request(Request::Act(Action::StepForward))
            }
            (Target::Square(square), &Question::Reach(_, from)) => {
                (cx.hand.cursor, cx.notice) = (square, None);
                self.choose_square(square, from, cx);
            }
            (Target::Item(item), Question::Attempted(_)) if !self.is_over() => {
                self.chosen = item;
                cx.request(Request::Act(Action::Choose));
            }
            _ => return false,
        }
        true
    }
}

impl Activity for HomeworkActivity {
    fn title(&self) -> Option<&str> {
        Some(&self.homework.assignment.title)
    }

    fn scope(&self) -> Scope {
        Scope::Puzzle
    }

    fn offers(&self, action: Action, _: &Context) -> Offer {
        use Action::*;
        match action {
            // Each of these would put the position before the coach.
            Hint | TakeBack | Copy | Edit | NewGame if self.is_sealed() => {
                Offer::Because(NO_HELP.into())
            }
            Hint | Solution | Type | TakeBack if self.is_over() => Offer::Because(IS_OVER.into()),
            Hint if matches!(self.question(), Question::Attempted(_)) => {
                Offer::Because("This question has no hint.".into())
            }
            Type => Offer::only_if(self.takes_moves(), "The answer to this question is no move."),
            TakeBack => Offer::only_if(!self.trial.played.is_empty(), "You have made no move."),
            StepBack => Offer::only_if(
                self.at > 0 || self.phase == Phase::Finished,
                "This is the first one.",
            ),
            Redo | ToStart | ToEnd | ChoosePuzzles => Offer::No,
            _ => Offer::Yes,
        }
    }

    fn footer(&self) -> Vec<Action> {
        use Action::*;
        if self.is_over() {
            return vec![StepForward, StepBack, Homework];
        }
        let moving = [Up, Choose].into_iter().filter(|_| self.takes_moves());
        // In a test that key gives a question up, and shows no solution.
        let solution = (!self.is_sealed()).then_some(Solution);
        moving.chain([Hint]).chain(solution).chain([Type, StepForward, StepBack]).collect()
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> bool {
        use Action::*;
        match (action, self.question()) {
            (Choose, _) if self.is_over() => self.go_on(cx),
            (Choose, &Question::Reach(_, from)) => self.choose_square(cx.hand.cursor, from, cx),
            (Choose, Question::Attempted(_)) => self.check(cx),
            (Up | Down, Question::Attempted(asked)) if !self.is_over() => {
                let count = asked.choices().len();
                self.chosen = (self.chosen + if action == Up { count - 1 } else { 1 }) % count;
            }
            (StepForward, _) if !self.is_over() && !self.marked.is_empty() => self.check(cx),
            (StepForward | NextPuzzle, _) => self.go_on(cx),
            (StepBack, _) if self.phase == Phase::Finished => {
                self.show(self.homework.assignment.exercises.len() - 1, cx)
            }
            (StepBack, _) => self.show(self.at - 1, cx),
            (TakeBack, _) => self.restart(cx),
            (Hint, _) => self.hint(cx),
            (Solution, _) => self.give_up(cx),
            (Save | HandIn, _) => handing_in::hand_in(self.homework.clone(), cx),
            _ => return false,
        }
        cx.hand.held = None;
        true
    }

    fn handle(&mut self, event: Event, cx: &mut Context) -> bool {
        match event {
            Event::Enter => {
                self.enter(cx);
                self.count_time(cx);
                handing_in::save(&self.homework, cx);
            }
            Event::Leave => handing_in::save(&self.homework, cx),
            Event::Time(_) => self.count_time(cx),
            // A slip of the wheel must not skip a question.
            Event::Mouse(Gesture::WheelUp | Gesture::WheelDown, _) => {}
            Event::Mouse(Gesture::Press, target) => return self.press(target, cx),
            Event::Line(line) => return self.hear(line, cx),
            Event::Intent(_) => return !self.takes_moves(),
            Event::Move(legal) if self.takes_moves() => self.play(legal, cx),
            _ => return false,
        }
        true
    }

    fn board(&self) -> Option<BoardView<'_>> {
        // Asking the rules would answer a question about the rules.
        Some(BoardView {
            follows_rules: self.takes_moves() || self.is_over(),
            ..BoardView::of(self.rules())
        })
    }

    fn mark(&self, marks: &mut Marks, layer: Layer) {
        match layer {
            Layer::Under => marks.last_move(self.last_move()),
            Layer::Over => view::mark(marks, self),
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
}
