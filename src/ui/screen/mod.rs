//! What is on the board: a game or an exercise.

mod drill;
pub mod editor;
mod exercise;
mod lesson;
mod play;
mod puzzle;
mod texts;

use arbiter::{
    engine::{Coords, Square},
    game::Game,
};

use super::{
    keymap::Action,
    notice::Notice,
    rules::{Legal, Rules},
};
use crate::library::document::Document;

pub use drill::{Drill, DrillKind, Task};
pub use editor::Editor;
pub use exercise::{Exercise, Step};
pub use lesson::{Class, Phase};
pub use play::{Annotation, Opening, Plan, Play, SHORT_OF_TIME, clock_text};
pub use puzzle::Solving;

#[derive(Debug, Clone)]
pub enum Screen {
    Play(Box<Play>),
    Exercise(Box<Exercise>),
    Editor(Box<Editor>),
    Lesson(Box<Class>),
    Drill(Box<Drill>),
    Puzzle(Box<Solving>),
}

/// What every screen answers.
pub trait Activity {
    fn rules(&self) -> Rules<'_>;

    /// The squares that the last move left and reached.
    fn last_move(&self) -> Option<(Square, Square)>;

    fn play(&mut self, legal: Legal);

    /// Whether the action, one of those that differ from screen to screen, works here.
    fn offers(&self, action: Action) -> bool;

    /// Does an action that it offers, and says why if there was nothing to do.
    fn act(&mut self, action: Action) -> Option<Notice>;

    /// Shows the board after a move of the panel's list.
    fn go_to_move(&mut self, index: usize);

    /// The position as text that can be pasted back, and the name of that format.
    fn position_text(&self) -> (String, &'static str);

    /// What the status line says when nothing else is going on.
    fn standing(&self, labels: Coords) -> Option<Notice>;

    /// The actions for the footer, the most useful first.
    fn hints(&self) -> Vec<Action>;
}

impl Screen {
    pub fn new(document: Document, name: &str) -> Screen {
        match document {
            Document::Position(position) | Document::Puzzles(position) => {
                Screen::Play(Box::new(Play::titled(Game::new(position), name)))
            }
            Document::Game(record) => Screen::Play(Box::new(Play::titled(record.game, name))),
            // A collection is not put on the board: one of its rows is.
            Document::Collection(_) => Screen::Play(Default::default()),
            Document::Lesson(lesson) => Screen::Lesson(Box::new(Class::new(*lesson, None))),
            Document::Setup(entries) => {
                let exercise = Exercise::new(entries, name);
                match exercise.as_bare_game() {
                    Some(game) => {
                        Screen::Play(Box::new(Play::titled(game.clone(), &exercise.title)))
                    }
                    None => Screen::Exercise(Box::new(exercise)),
                }
            }
        }
    }

    pub fn play_ref(&self) -> Option<&Play> {
        if let Screen::Play(play) = self { Some(play) } else { None }
    }

    /// The convention that the board's edges are labelled in at first.
    pub fn labels(&self) -> Coords {
        match self {
            Screen::Exercise(exercise) => exercise.coords(),
            Screen::Play(_)
            | Screen::Editor(_)
            | Screen::Lesson(_)
            | Screen::Drill(_)
            | Screen::Puzzle(_) => Coords::Names,
        }
    }
}

impl std::ops::Deref for Screen {
    type Target = dyn Activity;

    fn deref(&self) -> &Self::Target {
        match self {
            Screen::Play(play) => play.as_ref(),
            Screen::Exercise(exercise) => exercise.as_ref(),
            Screen::Editor(editor) => editor.as_ref(),
            Screen::Lesson(class) => class.as_ref(),
            Screen::Drill(drill) => drill.as_ref(),
            Screen::Puzzle(solving) => solving.as_ref(),
        }
    }
}

impl std::ops::DerefMut for Screen {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Screen::Play(play) => play.as_mut(),
            Screen::Exercise(exercise) => exercise.as_mut(),
            Screen::Editor(editor) => editor.as_mut(),
            Screen::Lesson(class) => class.as_mut(),
            Screen::Drill(drill) => drill.as_mut(),
            Screen::Puzzle(solving) => solving.as_mut(),
        }
    }
}
