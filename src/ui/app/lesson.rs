//! The course: its list, going from step to step, and progress.

use arbiter::{bot::Level, engine::Color};

use super::App;
use crate::{
    library::lessons::{BuiltIn, COURSE},
    play::seat::Player,
    profile::lesson_progress::Progress,
    ui::{
        dialog::{Command, Dialog, Menu},
        keymap::Action,
        message::Effect,
        notice::{Notice, Tone},
        screen::{Activity, Class, Phase, Plan, Screen},
    },
};

impl App {
    pub fn class(&self) -> Option<&Class> {
        if let Screen::Lesson(class) = &self.screen { Some(class) } else { None }
    }

    pub(super) fn list_lessons(&mut self) {
        let is_done = |it: &BuiltIn| self.progress.lessons.contains(it.name);
        let choice = |it: &BuiltIn| {
            let tick = if is_done(it) { '✓' } else { ' ' };
            (format!("{tick} {}", it.lesson().title), Command::Lesson(*it))
        };
        let choices = COURSE.iter().map(choice).collect();
        let selected = COURSE.iter().position(|it| !is_done(it)).unwrap_or(0);
        self.dialogs
            .push(Dialog::Menu(Menu { selected, ..Menu::new("Lessons", choices, "Close") }));
    }

    pub(super) fn start_lesson(&mut self, built_in: BuiltIn) {
        self.show(Screen::Lesson(Box::new(Class::new(built_in.lesson(), Some(built_in)))));
        self.face_step();
    }

    /// Turns the board to the learner, with the cursor on a piece of theirs.
    pub(super) fn face_step(&mut self) {
        let Some(class) = self.class() else { return };
        let (side, board) = (class.learner(), class.rules().board());
        let own = board.pieces().find(|(_, piece)| piece.color() == Some(side));
        self.hand.face(side == Color::Black);
        self.hand.cursor = own.map_or(self.hand.cursor, |(square, _)| square);
    }

    /// Does an action that means something else in a lesson, and says whether it was one.
    pub(super) fn study(&mut self, action: Action) -> bool {
        let Screen::Lesson(class) = &mut self.screen else { return false };
        let is_solved = class.phase == Phase::Solved;
        match action {
            Action::Choose if is_solved => return self.study(Action::StepForward),
            Action::StepForward if class.next().is_none() => self.offer_more(),
            Action::StepForward | Action::StepBack | Action::TakeBack => {
                class.act(action);
                self.face_step();
            }
            Action::Hint => self.notice = class.act(action),
            Action::Cancel if !is_solved => class.phase = Phase::Trying,
            _ => return false,
        }
        self.hand.held = None;
        true
    }

    fn offer_more(&mut self) {
        let next = self.class().and_then(|class| class.built_in?.next());
        let first = match next {
            Some(next) => (format!("Next: {}", next.lesson().title), Command::Lesson(next)),
            None => {
                let opponent = Level::all().next().map(Player::Level).unwrap_or_default();
                let plan = Plan { opponent, ..Plan::default() };
                ("Play a game against level 1".to_owned(), Command::Begin(Box::new(plan)))
            }
        };
        let choices = vec![first, ("All lessons".to_owned(), Command::Lessons)];
        self.dialogs.push(Dialog::Menu(Menu::new("Lesson finished", choices, "Stay here")));
    }

    /// Stores whatever the last update achieved.
    pub(super) fn tend_progress(&mut self) {
        let is_news = match &self.screen {
            Screen::Lesson(class) => {
                if class.phase == Phase::Solved {
                    self.prompt = None;
                }
                let finished = class.built_in.filter(|_| class.is_finished());
                finished.is_some_and(|it| self.progress.lessons.insert(it.name.to_owned()))
            }
            Screen::Drill(drill) if drill.streak > self.progress.best(drill.kind.name()) => {
                self.progress.streaks.insert(drill.kind.name().to_owned(), drill.streak);
                true
            }
            _ => false,
        };
        if is_news {
            self.sync_progress();
        }
    }

    pub(super) fn sync_progress(&mut self) {
        self.effects.push(Effect::SyncProgress(self.progress.clone()));
    }

    pub(super) fn synced_progress(&mut self, progress: Progress, problem: Option<String>) {
        self.progress.merge(progress);
        if let Some(problem) = problem {
            self.notice = Some(Notice::new(Tone::Bad, "Warning", problem));
        }
    }
}
