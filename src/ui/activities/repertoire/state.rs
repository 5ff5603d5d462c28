//! A sitting with a repertoire, and storing its answers.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use arbiter::engine::Color;

use crate::{
    collections::repertoire::RepertoireFile,
    profile::repertoires::title,
    training::{
        practice::Exercise,
        puzzle::Answer,
        repertoire::{Phase, Recall, Session, Sides},
        schedule::Day,
    },
    ui::{
        activity::Context,
        practice::{count_step, finish_part, leave_step, note_attempt},
    },
};

/// How long the end of a line stays on the board.
const BETWEEN_LINES: Duration = Duration::from_millis(1200);

pub struct RepertoireActivity {
    pub file: Arc<RepertoireFile>,
    pub title: String,
    pub session: Session,
    /// When the next line begins by itself.
    pub next_line_at: Option<Instant>,
    /// What was said at the end of the line before, for plain mode, which does not pause there.
    pub line_before: Option<String>,
    /// Once all is done.
    pub days_until_due: Option<Day>,
}

impl RepertoireActivity {
    pub fn new(file: RepertoireFile, session: Session) -> RepertoireActivity {
        RepertoireActivity {
            title: match file.repertoire.sides {
                Sides::One(side) => format!("{}, as {side}", title(&file.source)),
                Sides::Both => title(&file.source),
            },
            file: Arc::new(file),
            days_until_due: session.days_until_due(),
            session,
            next_line_at: None,
            line_before: None,
        }
    }

    /// Once all is done, it goes through every line anyway.
    pub fn next_line(&mut self, cx: &mut Context) {
        let side = self.session.side();
        self.next_line_at = None;
        match self.session.phase {
            Phase::AllDone if cx.workout_step().is_some() => {
                finish_part(cx);
                return leave_step(cx);
            }
            Phase::AllDone => self.session.practise_all(),
            _ => self.session.next_line(),
        }
        if self.session.side() != side {
            cx.hand.face(self.session.side() == Color::Black);
        }
        if self.session.phase == Phase::AllDone {
            self.days_until_due = self.session.days_until_due();
        }
    }

    pub fn record_answer(&mut self, recall: Option<Recall>, cx: &mut Context) {
        if let Some(Recall { name, is_right, played }) = recall {
            let exercise =
                Exercise::Repertoire { name, file: self.file.source.name().into_owned() };
            note_attempt(exercise, Answer::new(is_right, played, played.is_none().into()), cx);
            count_step(cx);
        }
        // A comment is left to be read.
        let has_comment = self.session.last_notes().is_some_and(|it| !it.comment.is_empty());
        if self.session.phase == Phase::LineDone && !has_comment {
            self.next_line_at = Some(cx.now + BETWEEN_LINES);
        }
    }
}
