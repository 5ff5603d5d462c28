//! A game's place in a file, and whether it now differs from what the file has.

use arbiter::game::Game;

use crate::{
    collections::in_file::{Fingerprint, GameInFile},
    ui::job::{Job, Jobs, newest},
};

#[derive(Default)]
pub struct InFile {
    pub place: Option<GameInFile>,
    pub is_unsaved: bool,
    comparing: Option<Job<bool>>,
}

impl InFile {
    pub fn new(place: Option<GameInFile>) -> InFile {
        InFile { place, ..InFile::default() }
    }

    /// Writing a long game takes a while, so that is left to a job.
    pub fn compare(&mut self, game: &Game, jobs: &mut Jobs) {
        if let Some(place) = &self.place {
            let (saved, game) = (place.game, game.clone());
            self.comparing = Some(jobs.start(move |_| Fingerprint::of_game(&game) != saved));
        }
    }

    pub fn update(&mut self) {
        self.is_unsaved = newest(&mut self.comparing).unwrap_or(self.is_unsaved);
    }
}
