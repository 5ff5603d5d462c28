//! The lesson that is being built, and the step of it that is on the board.

use arbiter::engine::Color;

use crate::{
    collections::lesson_draft::{Draft, DraftStep, Lack},
    profile::lesson_draft,
    training::lesson::Stage,
    ui::{
        activity::Context,
        services::saver::{Save, Subject, warning_of},
    },
};

pub const DRAFT: Subject = Subject("the lesson that you are building");

pub struct Builder {
    pub draft: Draft,
    pub at: usize,
    /// Where this step's solution has led.
    pub stage: Stage,
    pub learner: Color,
    /// What the learner will be asked in this step.
    pub task: Option<String>,
    pub lesson: Result<String, Lack>,
}

/// A text of the lesson.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Title,
    Text,
    Praise,
}

impl Builder {
    pub fn new(mut draft: Draft, at: usize) -> Builder {
        if draft.steps.is_empty() {
            draft.steps = Draft::new(None).steps;
        }
        let at = at.min(draft.steps.len() - 1);
        let mut stages = draft.steps[at].stages();
        let learner = if let Some(Stage::Game(game)) = stages.first() {
            game.position().turn()
        } else {
            Color::White
        };
        let stage = stages.pop().expect("there is always a start");
        Builder {
            stage,
            learner,
            task: draft.steps[at].task().ok(),
            lesson: draft.lesson(),
            draft,
            at,
        }
    }

    pub fn step(&self) -> &DraftStep {
        &self.draft.steps[self.at]
    }

    pub fn go_to(&mut self, at: usize, cx: &mut Context) {
        *self = Builder::new(std::mem::take(&mut self.draft), at);
        cx.hand.flipped = self.learner == Color::Black;
    }

    /// Changes the draft, has it kept, and shows the step with this number.
    pub fn change(&mut self, at: usize, cx: &mut Context, change: impl FnOnce(&mut Draft)) {
        change(&mut self.draft);
        self.go_to(at, cx);
        let draft = self.draft.clone();
        cx.services.saver.save(
            DRAFT,
            Save::state(0, move |folders, _| warning_of(lesson_draft::save(folders, &draft))),
        );
    }

    pub fn change_step(&mut self, cx: &mut Context, change: impl FnOnce(&mut DraftStep)) {
        let at = self.at;
        self.change(at, cx, |draft| change(&mut draft.steps[at]));
    }

    pub fn part(&self, part: Part) -> &str {
        match part {
            Part::Title => &self.draft.title,
            Part::Text => &self.step().text,
            Part::Praise => &self.step().praise,
        }
    }

    pub fn write(&mut self, part: Part, text: &str, cx: &mut Context) {
        let (at, text) = (self.at, Vec::from_iter(text.split_whitespace()).join(" "));
        self.change(at, cx, |draft| match part {
            Part::Title => draft.title = text,
            Part::Text => draft.steps[at].text = text,
            Part::Praise => draft.steps[at].praise = text,
        });
    }
}
