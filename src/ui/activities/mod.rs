//! The activities, and which of them shows what.

mod progress;
mod typed_answer;

pub mod analysis;
pub mod broadcast;
pub mod local_game;
pub mod online_game;

pub mod exercise;

pub mod drill;
pub mod editor;

pub mod builder;
pub mod class;
pub mod homework;
pub mod lesson;
pub mod mistake;

pub mod guess;
pub mod puzzle;
pub mod repertoire;
pub mod repertoire_builder;

use arbiter::game::Game;

use self::{
    analysis::Analysis, exercise::Exercise, lesson::LessonActivity, local_game::LocalGame,
    online_game::OnlineGame,
};
use super::activity::Activity;
use crate::{
    collections::document::Document, profile::saved_games::Snapshot, ui::game_view::GameView,
};

/// What shows a document, unless it holds many games or puzzles, or is homework.
pub fn for_document(document: Document, name: &str) -> Option<Box<dyn Activity>> {
    let play = |game, title| Box::new(LocalGame::for_two(game, title));
    Some(match document {
        Document::Collection(..) | Document::Puzzles(_) | Document::Assignment(_) => return None,
        Document::Position(position, _) => play(Game::new(position), name),
        Document::Game(record, _, in_file) => {
            Box::new(Analysis::new(record.game, name, in_file.map(|it| *it)))
        }
        Document::Lesson(lesson) => Box::new(LessonActivity::new(*lesson, lesson::Origin::File)),
        Document::Setup(entries) => {
            let exercise = Exercise::new(entries, name);
            match exercise.as_bare_game() {
                Some(game) => play(game.clone(), &exercise.title),
                None => Box::new(exercise),
            }
        }
    })
}

/// What resumes a saved game or exercise.
pub fn for_snapshot(snapshot: Snapshot) -> Box<dyn Activity> {
    match snapshot {
        Snapshot::Game(saved) => {
            let is_played_here = saved.is_played_here();
            match GameView::resumed(*saved) {
                view if view.state.remote().is_some() => Box::new(OnlineGame::new(view)),
                view if is_played_here
                    || view.in_file.place.is_none() && view.game().result().is_none() =>
                {
                    Box::new(LocalGame::new(view))
                }
                view => Box::new(Analysis(view)),
            }
        }
        Snapshot::Exercise(saved) => Box::new(Exercise::resumed(saved)),
    }
}
