//! A lesson on the board, and the courses that the built-in ones make.

mod state;

#[cfg(test)]
mod course_tests;
#[cfg(test)]
mod endgame_tests;
mod menus;
mod speech;
#[cfg(test)]
pub mod tests;
mod view;

pub use menus::{list_endgames, list_lessons, place, way_on};
pub use state::{LessonActivity, Origin};

use std::time::Instant;

use arbiter::engine::Color;
use ratatui::layout::Rect;

use self::{menus::finished_menu, state::Phase};
use super::progress::{save_progress, with_progress};
use crate::{
    coach::theme::Theme,
    collections::courses::{BuiltIn, UNITS},
    counted::counted,
    files::save::Format,
    training::{
        endgame::Aim,
        lesson::{Goal, Ply, Stage, TryResult, check},
        puzzle::Answer,
    },
    ui::{
        activity::{
            Activity, BoardView, Command, Context, Event, Intent, Layer, Offer, Pending, Request,
            Subactivity,
        },
        board::marks::Marks,
        canvas::Canvas,
        commands::Action,
        dialogs::waiting::wait_for,
        export::Export,
        input::mouse::{Gesture, Target},
        job::newest,
        layout::Layout,
        narration::first_of,
        notice::{Notice, Tone},
        practice::{finish_step, leave_step, note_attempt},
        rules::{Legal, Rules},
    },
};

const ONLY_TEXT: &str = "This step has no move to make.";

const NO_HELP: &str = "A test has one try for each question, and no hints.";

/// Puts the lesson on a reason of the coach's over what is on the board.
pub fn visit(theme: Theme, cx: &mut Context) {
    with_progress(cx, move |_, cx| {
        let (built_in, hand) = (BuiltIn::teaching(theme), (cx.hand.flipped, cx.hand.cursor));
        let restore = move |()| Command::new(move |cx| (cx.hand.flipped, cx.hand.cursor) = hand);
        cx.start(LessonActivity::new(built_in.lesson(), Origin::Visit(built_in)), restore);
    });
}

fn go_back(cx: &mut Context) {
    cx.finish::<LessonActivity>(Some(()));
}

impl Subactivity for LessonActivity {
    type Output = ();
}

impl LessonActivity {
    fn is_visit(&self) -> bool {
        matches!(self.origin, Origin::Visit(_))
    }

    /// A lesson that is only visited is no step of the workout beneath it.
    fn is_in_workout(&self, cx: &Context) -> bool {
        !self.is_visit() && cx.workout_step().is_some()
    }

    fn check_goals(&mut self, cx: &mut Context) {
        let steps = self.lesson.steps.clone();
        self.checking = Some(cx.jobs.start(move |worker| {
            let steps = (1..).zip(&steps).take_while(|_| !worker.is_stopped());
            steps.filter_map(|(at, it)| Some(format!("Step {at}: {}", check::fault(it)?))).collect()
        }));
    }

    fn report_faults(&mut self, cx: &mut Context) {
        if let Some(faults) = newest(&mut self.checking)
            && let Some(first) = faults.first()
        {
            cx.announce(Notice::bad("Faulty lesson", first_of(first, faults.len())));
        }
    }

    /// A question that is passed over is wrong.
    fn skip_question(&mut self, cx: &mut Context) {
        let result = TryResult::Missed("You gave no answer.".to_owned());
        self.count(None, &result, cx);
        self.take_trial(self.trial.clone(), result);
        self.note_progress(cx);
    }

    fn start_step(&mut self, step: usize, cx: &mut Context) {
        self.go_to(step);
        self.enter(cx);
    }

    /// The side whose wins decide whether a move slips comes first.
    fn prepare(&mut self, cx: &mut Context) {
        self.judge.tablebases = cx.user.tablebases.clone();
        let (Goal::Ending(aim), Stage::Game(game)) = (&self.step().goal, &self.step().start) else {
            return;
        };
        let (judge, position) = (self.judge.clone(), *game.position());
        let first = if *aim == Aim::Win { position.turn() } else { !position.turn() };
        self.preparing = Some(cx.jobs.start(move |worker| {
            for side in [first, !first].into_iter().take_while(|_| !worker.is_stopped()) {
                judge.prepare(&position, side);
            }
        }));
    }

    fn hint(&mut self, cx: &mut Context) {
        if self.has_slipped() {
            self.take_back();
        }
        self.hints[self.at] = self.hints[self.at].map(|it| it.saturating_add(1));
        let (trial, step, judge) = (self.trial.clone(), self.step().clone(), self.judge.clone());
        wait_for(
            cx,
            "Thinking",
            move |_| trial.hint(&step, &judge),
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
        if self.leads_on() || self.has_slipped() {
            cx.prompt = None;
        }
        let progress = &mut cx.user.progress;
        let is_new = match (self.origin, self.built_in()) {
            (Origin::Placement, _) => {
                let test = UNITS[self.at].test();
                self.solved[self.at] && progress.lessons.insert(test.name.to_owned())
            }
            _ if !self.is_finished() => false,
            (_, Some(built_in)) => progress.lessons.insert(built_in.name.to_owned()),
            (_, None) => {
                let title = &self.lesson.title;
                progress.lesson_files.insert(self.lesson.id.clone(), title.clone()).as_ref()
                    != Some(title)
            }
        };
        if is_new {
            save_progress(cx);
        }
        let is_over = self.is_finished() || self.is_endgame() && self.hints[self.at].is_none();
        if is_over && self.is_in_workout(cx) {
            finish_step(cx);
        }
    }

    /// Counts a step's first try, once that is decided.
    fn count(&mut self, ply: Option<Ply>, result: &TryResult, cx: &mut Context) {
        let is_decided = !matches!(result, TryResult::Open | TryResult::Beside(_));
        if let Some(hints) = self.hints[self.at].take_if(|_| is_decided) {
            let played = ply.and_then(Ply::in_game);
            note_attempt(
                self.exercise(),
                Answer::new(matches!(result, TryResult::Reached), played, hints),
                cx,
            );
        }
    }

    /// Turns the board to the learner, with the cursor on the piece that the step is about. In a
    /// test that would give the answer away.
    fn enter(&mut self, cx: &mut Context) {
        let (side, board) = (self.learner(), self.rules().board());
        cx.hand.face(side == Color::Black);
        let subject = self.step().solution.first().filter(|_| !self.is_test());
        let mut own = board.pieces().filter(|(_, piece)| piece.color() == Some(side));
        if let Some(square) = subject.map(|it| it.squares().0).or_else(|| Some(own.next()?.0)) {
            cx.hand.cursor = square;
        }
        self.prepare(cx);
    }

    fn mouse(&mut self, gesture: Gesture, target: Target, cx: &mut Context) -> bool {
        match (gesture, target) {
            // A slip of the wheel must not throw a try away.
            (Gesture::WheelUp | Gesture::WheelDown, _) => {}
            (Gesture::Press, Target::Square(_)) if self.leads_on() => {
                cx.request(Request::Act(Action::StepForward))
            }
            _ => return false,
        }
        true
    }

    /// A move that is typed after a slip is played in its place.
    fn intercept(&mut self, intent: Intent, cx: &mut Context) -> bool {
        if self.is_reading() {
            cx.notify(Notice::plain(ONLY_TEXT));
            return true;
        }
        let has_slipped = self.has_slipped();
        if has_slipped {
            self.take_back();
        }
        has_slipped && !matches!(intent, Intent::Typed(_))
    }

    /// The other side's answer may take a search.
    fn play(&mut self, legal: Legal, cx: &mut Context) {
        if self.leads_on() || self.has_slipped() {
            return;
        }
        let ply = match legal {
            Legal::Game(mv) => Ply::Game(mv),
            Legal::Exercise { from, to } => Ply::Board(from, to),
        };
        let (mut trial, step, judge) =
            (self.trial.clone(), self.step().clone(), self.judge.clone());
        wait_for(
            cx,
            "Thinking",
            move |_| (trial.play(&step, ply, &judge), trial),
            move |(result, trial)| {
                Command::on(move |lesson: &mut LessonActivity, cx| {
                    lesson.count(Some(ply), &result, cx);
                    lesson.take_trial(trial, result);
                    lesson.note_progress(cx);
                })
            },
        );
    }

    /// A teacher who reloads wants to see the step that they have just changed.
    fn reloaded(&mut self, earlier: &dyn Activity) {
        if let Some(earlier) = earlier.downcast::<LessonActivity>() {
            self.go_to(earlier.at);
        }
    }

    pub fn caption(&self) -> String {
        format!("A lesson in {}", counted(self.solved.len(), "step"))
    }
}

impl Activity for LessonActivity {
    fn title(&self) -> Option<&str> {
        Some(&self.lesson.title)
    }

    fn offers(&self, action: Action, _: &Context) -> Offer {
        use Action::*;
        match action {
            Hint | TakeBack | StepBack | Save if self.is_test() => Offer::Because(NO_HELP.into()),
            Hint | Type | TakeBack if self.is_reading() => Offer::Because(ONLY_TEXT.into()),
            ToStart if matches!(self.step().goal, Goal::Ending(_)) => Offer::Yes,
            Type if self.has_slipped() => Offer::Because("Take the move back first.".into()),
            Hint | Type => Offer::only_if(!self.leads_on(), "This step is done."),
            Copy => Offer::only_if(
                matches!(self.rules(), Rules::Game(_)),
                "This board has no turns, so it has no FEN.",
            ),
            Redo | ToStart | ToEnd => Offer::No,
            _ => Offer::Yes,
        }
    }

    fn footer(&self) -> Vec<Action> {
        use Action::*;
        match self.phase {
            Phase::Solved | Phase::Failed(_) => vec![StepForward, TakeBack, Train],
            _ if self.is_visit() => vec![Up, Choose, Hint, Cancel, StepForward],
            _ if self.is_reading() => vec![StepForward, StepBack, Train],
            Phase::Slipped(_) => vec![TakeBack, Hint, ToStart, StepForward, Train],
            _ => vec![Up, Choose, Hint, TakeBack, StepForward, Train],
        }
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> bool {
        if action == Action::StepForward && self.is_reading() {
            self.solved[self.at] = true;
            self.note_progress(cx);
        }
        match action {
            Action::Choose if self.leads_on() => return self.act(Action::StepForward, cx),
            Action::Choose | Action::Cancel if self.has_slipped() => self.take_back(),
            Action::StepForward if self.is_test() && !self.leads_on() => self.skip_question(cx),
            // A workout takes one endgame at a time, and a lesson whole.
            Action::StepForward
                if self.is_in_workout(cx)
                    && (self.is_endgame() && !self.is_reading() || self.next().is_none()) =>
            {
                leave_step(cx)
            }
            Action::StepBack if self.is_in_workout(cx) && self.is_endgame() => {
                self.start_step(self.at, cx)
            }
            Action::StepForward => match self.next() {
                Some(step) => self.start_step(step, cx),
                None => cx.open(finished_menu(self, cx)),
            },
            Action::StepBack => self.start_step(self.at.saturating_sub(1), cx),
            Action::TakeBack if matches!(self.step().goal, Goal::Ending(_)) => self.take_back(),
            Action::TakeBack | Action::ToStart => self.start_step(self.at, cx),
            Action::Hint => self.hint(cx),
            Action::Cancel if self.is_visit() && cx.hand.held.is_none() => go_back(cx),
            Action::Cancel if !self.leads_on() => self.phase = Phase::Trying,
            _ => return false,
        }
        cx.hand.held = None;
        true
    }

    fn handle(&mut self, event: Event, cx: &mut Context) -> bool {
        match event {
            Event::Enter => {
                self.enter(cx);
                if self.origin == Origin::File {
                    self.check_goals(cx);
                }
            }
            Event::Update => self.report_faults(cx),
            Event::Mouse(gesture, target) => return self.mouse(gesture, target, cx),
            Event::Intent(intent) => return self.intercept(intent, cx),
            Event::Move(legal) => self.play(legal, cx),
            Event::Reloaded(earlier) => self.reloaded(earlier),
            _ => return false,
        }
        true
    }

    fn pending(&self, _: Instant) -> Pending {
        Pending { tick: None, is_working: self.checking.is_some() }
    }

    fn board(&self) -> Option<BoardView<'_>> {
        Some(BoardView::of(LessonActivity::rules(self)))
    }

    fn mark(&self, marks: &mut Marks, layer: Layer) {
        match layer {
            Layer::Under => marks.last_move(self.last_move()),
            Layer::Over => view::mark(marks, self),
        }
    }

    fn draw(&self, canvas: &mut Canvas, layout: &Layout, cx: &Context) {
        view::draw(canvas, layout.panel, self, &cx.keymap);
    }

    /// The task stands in place of a text that is in the panel already.
    fn status(&self, panel: Option<Rect>, cx: &Context) -> Option<Notice> {
        if self.is_untouched() && panel.is_some_and(|it| view::text(self, it).is_some()) {
            return Some(Notice::plain(self.step().task()));
        }
        speech::status(self, cx.labels)
    }

    fn speech(&self, cx: &Context) -> Vec<String> {
        speech::lines(self, cx.labels)
    }

    fn export(&self, format: Format) -> Option<Export> {
        (format == Format::Lesson).then(|| Export::Text(self.lesson.source.clone()))
    }
}
