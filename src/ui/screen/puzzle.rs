//! A puzzle on the screen.

use arbiter::{
    engine::{Color, Coords, Square},
    game::NodeId,
    notation::{fen, san},
};

use super::Activity;
use crate::{
    printable::printable,
    training::puzzle::{Attempt, Hint, Stage, Verdict, in_words},
    ui::{
        keymap::Action,
        narration,
        notice::{Notice, Tone, capitalized},
        rules::{Legal, Rules},
    },
};

/// Themes that say how long a puzzle is or where it is from, and not what it teaches.
const UNTELLING: [&str; 8] =
    ["oneMove", "short", "long", "veryLong", "master", "masterVsMaster", "superGM", "mate"];

#[derive(Debug, Clone)]
pub struct Solving {
    pub attempt: Attempt,
    /// Which puzzles this is one of.
    pub title: String,
    /// Whether it was failed before.
    pub is_back: bool,
    /// What it did to the solver's rating, once it has been counted.
    pub change: Option<i32>,
}

impl Solving {
    pub fn side(&self) -> Color {
        self.attempt.puzzle.position().turn()
    }

    /// The task, or how it went.
    pub fn task(&self) -> (Tone, String) {
        match (self.attempt.stage(), self.attempt.verdict()) {
            (Stage::Solving, _) => (Tone::Plain, format!("Find the best move for {}", self.side())),
            (Stage::Refuted(_), _) => (Tone::Bad, "Not that one".to_owned()),
            (Stage::Shown, _) => (Tone::Plain, "The solution".to_owned()),
            (_, Some(Verdict::Solved)) => (Tone::Good, "Solved".to_owned()),
            (_, Some(Verdict::SolvedWithHints)) => (Tone::Good, "Solved with a hint".to_owned()),
            (Stage::Solved, _) => (Tone::Good, "Solved in the end".to_owned()),
        }
    }

    /// The rating and the themes, which would give the puzzle away until it is over.
    pub fn details(&self) -> Vec<String> {
        let puzzle = &self.attempt.puzzle;
        let telling = puzzle.themes.iter().filter(|it| !UNTELLING.contains(&it.as_str()));
        let themes = telling.map(|theme| in_words(theme)).collect::<Vec<_>>().join(", ");
        let id = Some(format!("puzzle {}", puzzle.id)).filter(|_| !puzzle.id.is_empty());
        let rating = puzzle.rating.map(|rating| format!("rated {rating}"));
        let name = id.into_iter().chain(rating).collect::<Vec<_>>().join(", ");
        let lines =
            [themes, name].into_iter().filter(|it| self.attempt.is_over() && !it.is_empty());
        lines.map(|line| capitalized(&printable(&line))).collect()
    }

    /// What the panel shows, for plain mode.
    pub fn spoken(&self, rating: u16) -> String {
        match self.attempt.stage() {
            Stage::Solving => self.task().1 + ".",
            Stage::Refuted(_) => "Try another move, or type \"hint\" or \"solution\".".to_owned(),
            Stage::Solved | Stage::Shown => {
                let details: String = self.details().into_iter().map(|it| it + ". ").collect();
                format!("{details}Your rating is {rating}. Type \"puzzle\" for the next.")
            }
        }
    }

    pub fn hint(&mut self, labels: Coords) -> Notice {
        let hint = self.attempt.hint();
        let position = self.attempt.game.position();
        let (text, squares) = match hint {
            Hint::Idea(idea) => (idea, vec![]),
            Hint::Piece(square) => {
                let role = position.piece_at(square).map_or("piece", |it| it.role().name());
                (format!("Move the {role} on {}.", labels.label(square)), vec![square])
            }
            Hint::Move(mv) => {
                (format!("Play {}.", san::write(position, mv)), vec![mv.from(), mv.to()])
            }
        };
        Notice { line: squares.into_iter().collect(), ..Notice::new(Tone::Plain, "Hint", text) }
    }

    fn solution(&self) -> String {
        let puzzle = &self.attempt.puzzle;
        let names = puzzle.solution().iter().scan(*puzzle.position(), |position, &mv| {
            let name = san::write(position, mv);
            *position = position.play(mv).ok()?;
            Some(name)
        });
        names.collect::<Vec<_>>().join(" ")
    }
}

impl Activity for Solving {
    fn rules(&self) -> Rules<'_> {
        Rules::Game(&self.attempt.game)
    }

    fn last_move(&self) -> Option<(Square, Square)> {
        let game = &self.attempt.game;
        game[game.current()].last_move().map(|mv| (mv.from(), mv.to()))
    }

    fn play(&mut self, legal: Legal) {
        if let Legal::Game(mv) = legal {
            self.attempt.play(mv);
        }
    }

    fn offers(&self, action: Action) -> bool {
        use Action::*;
        match action {
            Hint | Solution => !self.attempt.is_over(),
            TakeBack => matches!(self.attempt.stage(), Stage::Refuted(_)) || self.attempt.is_over(),
            Redo => false,
            _ => !action.needs_game(),
        }
    }

    fn act(&mut self, action: Action) -> Option<Notice> {
        let (is_over, game) = (self.attempt.is_over(), &mut self.attempt.game);
        match action {
            Action::TakeBack if !is_over => self.attempt.retry(),
            Action::TakeBack | Action::StepBack => {
                return (!game.step_back()).then(|| Notice::plain("The puzzle starts here."));
            }
            Action::StepForward if !game.step_forward() => {
                return Some(Notice::plain("There is no later move."));
            }
            Action::ToStart => game.go_to(NodeId::START),
            Action::ToEnd => game.go_to_end(),
            Action::Solution => {
                self.attempt.reveal();
                return Some(Notice::new(Tone::Plain, "Solution", self.solution()));
            }
            _ => {}
        }
        None
    }

    fn go_to_move(&mut self, index: usize) {
        if let Some(&id) = self.attempt.game.current_line().get(index) {
            self.attempt.game.go_to(id);
        }
    }

    fn position_text(&self) -> (String, &'static str) {
        (fen::write(self.attempt.game.position()), "FEN")
    }

    fn standing(&self, labels: Coords) -> Option<Notice> {
        let game = &self.attempt.game;
        let last = narration::standing(game, labels);
        let (tone, heading) = match self.attempt.stage() {
            Stage::Refuted(why) => return Some(Notice::new(Tone::Bad, "Not that", why)),
            Stage::Solving if self.attempt.is_at_front() && self.attempt.has_begun() => {
                (Tone::Good, "Right")
            }
            Stage::Solved if game.current() == self.attempt.front() => (Tone::Good, "Solved"),
            _ => return last,
        };
        last.map(|last| Notice { tone, heading, ..last })
    }

    fn hints(&self) -> Vec<Action> {
        use Action::*;
        match self.attempt.stage() {
            Stage::Solving => vec![Choose, Hint, Solution, NextPuzzle, ChoosePuzzles, Type, Up],
            Stage::Refuted(_) => vec![TakeBack, Hint, Solution, NextPuzzle, ChoosePuzzles],
            Stage::Solved => vec![NextPuzzle, StepBack, ChoosePuzzles, NewGame],
            Stage::Shown => vec![StepForward, StepBack, NextPuzzle, ChoosePuzzles, NewGame],
        }
    }
}
