//! A drill on the board: one question after another, and a streak.

use arbiter::{
    engine::{Bitboard, Color, Coords, Position, Square},
    game::Game,
    notation::fen,
};
use fastrand::Rng;

use super::Activity;
use crate::{
    training::drill::{Case, Reach, Ruling},
    ui::{
        keymap::Action,
        narration,
        notice::{Notice, Tone},
        rules::{Legal, Rules},
    },
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DrillKind {
    Reach,
    Legality,
}

#[derive(Debug, Clone, Copy)]
pub enum Task {
    Reach { reach: Reach, marked: Bitboard },
    Legality { case: Case, chosen: usize },
}

#[derive(Debug, Clone)]
pub struct Drill {
    pub kind: DrillKind,
    pub task: Task,
    pub is_answered: bool,
    pub streak: u32,
    game: Game,
    lots: Rng,
}

impl DrillKind {
    /// What its best streak is stored under.
    pub fn name(self) -> &'static str {
        match self {
            DrillKind::Reach => "reach",
            DrillKind::Legality => "legality",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            DrillKind::Reach => "Where can it go?",
            DrillKind::Legality => "Is it legal?",
        }
    }
}

/// The actions that lessons and drills share with every screen.
pub(super) fn is_common(action: Action) -> bool {
    use Action::*;
    matches!(action, Up | Down | Left | Right | Choose | Cancel | Flip | Labels)
        || matches!(action, NewGame | Train | Open | Settings | Help | Quit)
}

impl Task {
    fn subject(&self) -> (Position, Square) {
        match self {
            Task::Reach { reach, .. } => (reach.position, reach.from),
            Task::Legality { case, .. } => (case.position, case.from),
        }
    }
}

impl Drill {
    pub fn new(kind: DrillKind, mut lots: Rng) -> Drill {
        let task = match kind {
            DrillKind::Reach => {
                Task::Reach { reach: Reach::generate(&mut lots), marked: Bitboard::EMPTY }
            }
            DrillKind::Legality => Task::Legality { case: Case::generate(&mut lots), chosen: 0 },
        };
        Drill { kind, task, is_answered: false, streak: 0, game: Game::new(task.subject().0), lots }
    }

    /// The square of the piece that is asked about.
    pub fn piece(&self) -> Square {
        self.task.subject().1
    }

    /// Checks the answer, or else asks the next question.
    pub fn go_on(&mut self) {
        if self.is_answered {
            *self = Drill { streak: self.streak, ..Drill::new(self.kind, self.lots.fork()) };
        } else {
            self.is_answered = true;
            self.streak = if self.is_right() { self.streak + 1 } else { 0 };
        }
    }

    /// Marks a square or clears its mark. Choosing the piece itself hands the answer in.
    pub fn choose(&mut self, square: Square) {
        match &mut self.task {
            Task::Reach { reach, marked } if !self.is_answered && square != reach.from => {
                *marked ^= square;
            }
            _ => self.go_on(),
        }
    }

    fn is_right(&self) -> bool {
        match self.task {
            Task::Reach { reach, marked } => marked == reach.squares(),
            Task::Legality { case, chosen } => case.accepts(Ruling::ALL[chosen]),
        }
    }

    fn question(&self, labels: Coords) -> Option<Notice> {
        let role = self.game.position().piece_at(self.piece())?.role();
        let piece = format!("{role} on {}", labels.label(self.piece()));
        Some(Notice::plain(match self.task {
            Task::Reach { .. } => format!(
                "Mark every square that the {piece} can move to. Then choose the {role} to check."
            ),
            Task::Legality { case, .. } => {
                format!("May {}'s {piece} go to {}?", Color::White, labels.label(case.to))
            }
        }))
    }

    fn correction(reach: Reach, marked: Bitboard, labels: Coords) -> Notice {
        let list = |squares: Bitboard| {
            squares.in_reading_order().map(|it| labels.label(it)).collect::<Vec<_>>().join(", ")
        };
        let (missed, wrong) = (reach.squares() & !marked, marked & !reach.squares());
        let refusal = wrong.in_reading_order().find_map(|to| Some((to, reach.refusal(to)?)));
        let mut sentences = Vec::new();
        if !missed.is_empty() {
            sentences.push(format!("You missed {}.", list(missed)));
        }
        if let Some((to, refusal)) = &refusal {
            sentences.push(format!("Not {}: {}", labels.label(*to), refusal.message(labels)));
        }
        if wrong.len() > 1 {
            sentences.push("Put the cursor on another cross for its reason.".into());
        }
        let blame = refusal.map_or(Bitboard::EMPTY, |(_, refusal)| refusal.squares());
        Notice::new(Tone::Bad, "Not quite", sentences.join(" ")).blaming(blame)
    }

    /// Why the piece can or cannot go to a square, once the answer is in.
    pub fn reason(&self, to: Square, labels: Coords) -> Option<Notice> {
        let Task::Reach { reach, marked } = self.task else { return None };
        if !self.is_answered || marked.contains(to) == reach.squares().contains(to) {
            return None;
        }
        let moves = reach.position.moves_from(reach.from);
        Some(match moves.iter().find(|mv| mv.to() == to) {
            Some(&mv) => {
                Notice::new(Tone::Plain, "Missed", narration::played(&reach.position, mv, labels))
            }
            None => Notice::refusal(&reach.refusal(to)?, labels),
        })
    }
}

impl Activity for Drill {
    fn rules(&self) -> Rules<'_> {
        Rules::Game(&self.game)
    }

    fn last_move(&self) -> Option<(Square, Square)> {
        None
    }

    fn play(&mut self, _: Legal) {}

    fn offers(&self, action: Action) -> bool {
        is_common(action) || matches!(action, Action::StepForward | Action::Copy)
    }

    fn act(&mut self, _: Action) -> Option<Notice> {
        None
    }

    fn go_to_move(&mut self, _: usize) {}

    fn position_text(&self) -> (String, &'static str) {
        (fen::write(self.game.position()), "FEN")
    }

    fn standing(&self, labels: Coords) -> Option<Notice> {
        if !self.is_answered {
            return self.question(labels);
        }
        let (tone, heading) =
            if self.is_right() { (Tone::Good, "Right") } else { (Tone::Bad, "Not quite") };
        let said = match self.task {
            Task::Reach { .. } if self.is_right() => {
                narration::destinations(self.rules(), self.piece(), labels)
            }
            Task::Reach { reach, marked } => Drill::correction(reach, marked, labels),
            Task::Legality { case, .. } => match case.attempt() {
                Ok(mv) => Notice::plain(format!(
                    "It is legal. {}",
                    narration::played(&case.position, mv, labels)
                )),
                Err(refusal) => Notice::refusal(&refusal, labels),
            },
        };
        Some(Notice { tone, heading, ..said })
    }

    fn hints(&self) -> Vec<Action> {
        vec![Action::Up, Action::Train, Action::NewGame]
    }
}
