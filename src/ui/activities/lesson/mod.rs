//! A lesson on the board, and the course that the built-in ones make.

mod state;

mod speech;
#[cfg(test)]
pub mod tests;
mod view;

pub use state::LessonActivity;

use std::any::Any;

use arbiter::{bot::Level, engine::Color};
use ratatui::layout::Rect;

use self::state::Phase;
use super::{
    play::begin,
    progress::{save_progress, with_progress},
};
use crate::{
    files::save::Format,
    library::lessons::{BuiltIn, COURSE},
    play::{Plan, Seat},
    training::lesson::{Lesson, Ply},
    ui::{
        activity::{Activity, Command, Context, Offer, Request},
        board::marks::Marks,
        canvas::Canvas,
        dialogs::{menu::Menu, waiting::wait_for},
        export::Export,
        input::{
            keymap::Action,
            mouse::{Gesture, Target},
        },
        layout::Layout,
        narration,
        notice::{Notice, Tone},
        rules::{Legal, Rules},
    },
};

/// Opens the list of the course, at the first lesson that is not done.
pub fn list(cx: &mut Context) {
    with_progress(cx, |warning, cx| {
        let is_done = |it: &BuiltIn| cx.person.progress.lessons.contains(it.name);
        let mut menu = Menu::new("Lessons", "Close");
        for built_in in COURSE {
            let (tick, lesson) = (if is_done(built_in) { '✓' } else { ' ' }, built_in.lesson());
            menu.add(format!("{tick} {}", lesson.title), start(lesson, *built_in, warning.clone()));
        }
        menu.select(COURSE.iter().position(|it| !is_done(it)).unwrap_or(0));
        cx.notice = warning;
        cx.open(menu);
    });
}

fn start(lesson: Lesson, built_in: BuiltIn, warning: Option<Notice>) -> Command {
    let warn = Command::new(|cx| cx.notice = warning);
    Command::new(move |cx| cx.show(LessonActivity::new(lesson, Some(built_in)), Some(warn)))
}

fn finished_menu(built_in: Option<BuiltIn>) -> Menu {
    let mut menu = Menu::new("Lesson finished", "Stay here");
    match built_in.and_then(BuiltIn::next) {
        Some(next) => {
            let lesson = next.lesson();
            menu.add(format!("Next: {}", lesson.title), start(lesson, next, None));
        }
        None => {
            let opponent = Level::all().next().map(Seat::Level).unwrap_or_default();
            let plan = Plan { opponent, ..Plan::default() };
            menu.add("Play a game against level 1", Command::new(|cx| begin(plan, cx)));
        }
    }
    menu.add("All lessons", Command::new(list));
    menu
}

impl LessonActivity {
    fn start_step(&mut self, step: usize, cx: &mut Context) {
        self.go_to(step);
        self.enter(cx);
    }

    fn hint(&self, cx: &mut Context) {
        let (trial, step) = (self.trial.clone(), self.step().clone());
        wait_for(
            cx,
            "Thinking",
            move |_| trial.hint(&step),
            |ply| {
                Command::on(move |lesson: &mut LessonActivity, cx| {
                    match (ply, lesson.step().solution.first()) {
                        (Some(ply), _) => lesson.phase = Phase::Hinted(ply),
                        (None, Some(first)) => {
                            let (from, to) = first.squares();
                            let text =
                                format!("Start the step again, and begin with {from} to {to}.");
                            cx.notify(Notice::new(Tone::Plain, "Hint", text));
                        }
                        (None, None) => {}
                    }
                })
            },
        );
    }

    fn note_progress(&self, cx: &mut Context) {
        if self.phase == Phase::Solved {
            cx.prompt = None;
        }
        if let Some(built_in) = self.built_in
            && self.is_finished()
            && cx.person.progress.lessons.insert(built_in.name.to_owned())
        {
            save_progress(cx);
        }
    }
}

impl Activity for LessonActivity {
    fn rules(&self) -> Rules<'_> {
        LessonActivity::rules(self)
    }

    fn title(&self) -> Option<&str> {
        Some(&self.lesson.title)
    }

    fn offers(&self, action: Action, _: &Context) -> Offer {
        use Action::*;
        match action {
            Hint | Type => Offer::only_if(self.phase != Phase::Solved, "This step is done."),
            Copy => Offer::only_if(
                matches!(self.rules(), Rules::Game(_)),
                "This board has no turns, so it has no FEN.",
            ),
            Redo | ToStart | ToEnd | Own(_) => Offer::No,
            _ => Offer::Yes,
        }
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> bool {
        let is_solved = self.phase == Phase::Solved;
        match action {
            Action::Choose if is_solved => return self.act(Action::StepForward, cx),
            Action::StepForward => match self.next() {
                Some(step) => self.start_step(step, cx),
                None => cx.open(finished_menu(self.built_in)),
            },
            Action::StepBack => self.start_step(self.at.saturating_sub(1), cx),
            Action::TakeBack => self.start_step(self.at, cx),
            Action::Hint => self.hint(cx),
            Action::Cancel if !is_solved => self.phase = Phase::Trying,
            _ => return false,
        }
        cx.hand.held = None;
        true
    }

    fn footer(&self) -> Vec<Action> {
        use Action::*;
        match self.phase {
            Phase::Solved => vec![StepForward, TakeBack, Train],
            _ => vec![Up, Choose, Hint, TakeBack, StepForward, Train],
        }
    }

    fn status(&self, cx: &Context) -> Option<Notice> {
        speech::status(self, cx.labels)
    }

    /// The task stands in place of a text that is in the panel already.
    fn status_beside(&self, panel: Rect, cx: &Context) -> Option<Notice> {
        if self.is_untouched() && view::text(self, panel).is_some() {
            return Some(Notice::plain(self.task()));
        }
        self.status(cx)
    }

    fn draw(&self, canvas: &mut Canvas, layout: &Layout, cx: &Context) {
        view::draw(canvas, layout.panel, self, &cx.keymap);
    }

    fn speech(&self, cx: &Context) -> Vec<String> {
        speech::lines(self, cx.labels)
    }

    /// Turns the board to the learner, with the cursor on a piece of theirs.
    fn enter(&mut self, cx: &mut Context) {
        let (side, board) = (self.learner(), self.rules().board());
        cx.hand.face(side == Color::Black);
        if let Some((square, _)) = board.pieces().find(|(_, piece)| piece.color() == Some(side)) {
            cx.hand.cursor = square;
        }
    }

    fn mouse(&mut self, gesture: Gesture, target: Target, cx: &mut Context) -> bool {
        match (gesture, target) {
            // A slip of the wheel must not throw a try away.
            (Gesture::WheelUp | Gesture::WheelDown, _) => {}
            (Gesture::Press, Target::Square(_)) if self.phase == Phase::Solved => {
                cx.request(Request::Act(Action::StepForward))
            }
            _ => return false,
        }
        true
    }

    /// The other side's answer may take a search.
    fn play(&mut self, legal: Legal, cx: &mut Context) {
        if self.phase == Phase::Solved {
            return;
        }
        let ply = match legal {
            Legal::Game(mv) => Ply::Game(mv),
            Legal::Exercise { from, to } => Ply::Board(from, to),
        };
        let (mut trial, step) = (self.trial.clone(), self.step().clone());
        wait_for(
            cx,
            "Thinking",
            move |_| (trial.play(&step, ply), trial),
            |(result, trial)| {
                Command::on(|lesson: &mut LessonActivity, cx| {
                    lesson.follow(trial, result);
                    lesson.note_progress(cx);
                })
            },
        );
    }

    fn mark_under(&self, marks: &mut Marks) {
        marks.last_move(self.last_move());
    }

    fn mark_over(&self, marks: &mut Marks) {
        view::mark(marks, self);
    }

    fn caption(&self) -> String {
        format!("A lesson in {}", narration::counted(self.solved.len(), "step"))
    }

    fn export(&self, format: Format) -> Option<Export> {
        (format == Format::Lesson).then(|| Export::Text(self.lesson.source.clone()))
    }

    /// A teacher who reloads wants to see the step that they have just changed.
    fn reloaded(&mut self, earlier: &dyn Any) {
        if let Some(earlier) = earlier.downcast_ref::<LessonActivity>() {
            self.go_to(earlier.at);
        }
    }
}
