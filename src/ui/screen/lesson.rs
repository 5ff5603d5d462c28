//! A lesson on the board.

use arbiter::{
    engine::{Bitboard, Color, Coords, Square},
    notation::fen,
};

use super::Activity;
use crate::{
    library::lessons::BuiltIn,
    training::lesson::{Lesson, Ply, Stage, Step, Trial, Verdict},
    ui::{
        keymap::Action,
        narration,
        notice::{Notice, Tone},
        rules::{Legal, Rules},
    },
};

#[derive(Debug, Clone)]
pub struct Class {
    pub lesson: Lesson,
    /// Its place in the course, unless it comes from a file.
    pub built_in: Option<BuiltIn>,
    pub at: usize,
    pub trial: Trial,
    pub phase: Phase,
    /// Which steps have been solved.
    pub solved: Vec<bool>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Phase {
    Trying,
    Hinted(Ply),
    /// The step has started again, for this reason.
    Missed(String),
    Solved,
}

impl Class {
    pub fn new(lesson: Lesson, built_in: Option<BuiltIn>) -> Class {
        let (trial, solved) = (Trial::new(&lesson.steps[0]), vec![false; lesson.steps.len()]);
        Class { lesson, built_in, at: 0, trial, phase: Phase::Trying, solved }
    }

    pub fn step(&self) -> &Step {
        &self.lesson.steps[self.at]
    }

    pub fn go_to(&mut self, step: usize) {
        self.at = step.min(self.solved.len() - 1);
        (self.trial, self.phase) = (Trial::new(self.step()), Phase::Trying);
    }

    pub fn is_finished(&self) -> bool {
        !self.solved.contains(&false)
    }

    /// The step that follows. After the last comes the first that was skipped.
    pub fn next(&self) -> Option<usize> {
        let later = Some(self.at + 1).filter(|&next| next < self.solved.len());
        later.or_else(|| self.solved.iter().position(|&solved| !solved))
    }

    /// `Give checkmate in 2 moves.`
    pub fn task(&self) -> String {
        let Step { goal, within, start, .. } = self.step();
        match (within, start) {
            (Some(1), Stage::Board(_)) => format!("{} in one move.", goal.task()),
            (Some(most @ 2..), _) => format!("{} within {most} moves.", goal.task()),
            _ => format!("{}.", goal.task()),
        }
    }

    /// Whether the status line has nothing newer to say than the step's text.
    pub fn is_untouched(&self) -> bool {
        self.phase == Phase::Trying && self.trial.played.is_empty()
    }

    pub fn targets(&self) -> Bitboard {
        self.trial.targets
    }

    pub fn learner(&self) -> Color {
        match &self.step().start {
            Stage::Board(_) => Color::White,
            Stage::Game(game) => game.position().turn(),
        }
    }

    fn hint(&mut self) -> Option<Notice> {
        if let Some(ply) = self.trial.hint(self.step()) {
            self.phase = Phase::Hinted(ply);
            return None;
        }
        let (from, to) = self.step().solution.first()?.squares();
        let text = format!("Start the step again, and begin with {from} to {to}.");
        Some(Notice::new(Tone::Plain, "Hint", text))
    }
}

impl Activity for Class {
    fn rules(&self) -> Rules<'_> {
        match &self.trial.stage {
            Stage::Board(board) => Rules::Exercise(*board),
            Stage::Game(game) => Rules::Game(game),
        }
    }

    fn last_move(&self) -> Option<(Square, Square)> {
        self.trial.played.last().map(|ply| ply.squares()).or_else(|| {
            // A position in which en passant is possible tells its last move.
            let Stage::Game(game) = &self.trial.stage else { return None };
            let passed = game.position().en_passant()?;
            let up = if self.learner() == Color::White { 1 } else { -1 };
            passed.offset(0, up).zip(passed.offset(0, -up))
        })
    }

    fn play(&mut self, legal: Legal) {
        if self.phase == Phase::Solved {
            return;
        }
        let ply = match legal {
            Legal::Game(mv) => Ply::Game(mv),
            Legal::Exercise { from, to } => Ply::Board(from, to),
        };
        self.phase = match self.trial.play(&self.lesson.steps[self.at], ply) {
            Verdict::Open => Phase::Trying,
            Verdict::Reached => {
                self.solved[self.at] = true;
                Phase::Solved
            }
            Verdict::Missed(why) => {
                self.go_to(self.at);
                Phase::Missed(why)
            }
        };
    }

    fn offers(&self, action: Action) -> bool {
        use Action::*;
        match action {
            Hint | Type => self.phase != Phase::Solved,
            Next | Previous | TakeBack | StepBack | StepForward | Save | Edit => true,
            Copy => matches!(self.trial.stage, Stage::Game(_)),
            _ => super::drill::is_common(action),
        }
    }

    fn act(&mut self, action: Action) -> Option<Notice> {
        match action {
            Action::Hint => return self.hint(),
            Action::TakeBack => self.go_to(self.at),
            Action::StepBack => self.go_to(self.at.saturating_sub(1)),
            Action::StepForward => self.go_to(self.next()?),
            _ => {}
        }
        None
    }

    fn go_to_move(&mut self, index: usize) {
        self.go_to(index);
    }

    fn position_text(&self) -> (String, &'static str) {
        match &self.trial.stage {
            Stage::Game(game) => (fen::write(game.position()), "FEN"),
            Stage::Board(_) => (self.lesson.source.clone(), "a lesson"),
        }
    }

    fn standing(&self, labels: Coords) -> Option<Notice> {
        Some(match (&self.phase, &self.trial.stage) {
            (Phase::Solved, _) => Notice::new(Tone::Good, "Well done", &self.step().praise),
            (Phase::Missed(why), _) => Notice::new(Tone::Bad, "Try again", why),
            (Phase::Hinted(ply), stage) => {
                let (from, to) = ply.squares();
                let role = stage.board().piece_at(from)?.role();
                let promotion = if let Ply::Game(mv) = ply { mv.promotion() } else { None };
                let choice =
                    promotion.map(|it| format!(", and make it a {it}")).unwrap_or_default();
                let [from, to] = [from, to].map(|square| labels.label(square));
                let text = format!("Move the {role} from {from} to {to}{choice}.");
                Notice::new(Tone::Plain, "Hint", text)
            }
            _ if self.is_untouched() => Notice::plain(&self.step().text),
            (_, Stage::Game(game)) => narration::standing(game, labels)?,
            (_, Stage::Board(_)) => Notice::plain(self.task()),
        })
    }

    fn hints(&self) -> Vec<Action> {
        use Action::*;
        match self.phase {
            Phase::Solved => vec![StepForward, TakeBack, Train],
            _ => vec![Up, Choose, Hint, TakeBack, StepForward, Train],
        }
    }
}
