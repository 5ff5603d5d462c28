//! What is known of the person at the keyboard, and of their computer.

use std::sync::Arc;

use arbiter::bot::{Rating, tablebase::Tablebases, uci::Program};

use super::{clipboard::Clipboard, narration::first_of, notice::Notice, preferences::Preferences};
use crate::{
    files::places::Places,
    online::{site::Network, token::Token},
    play::Plan,
    profile::{folders::Folders, lesson_progress::LessonProgress, my_games::MyGames},
    training::practice::OwnRating,
};

pub struct User {
    pub preferences: Preferences,
    /// Without a home folder there are none.
    pub folders: Option<Folders>,
    pub places: Places,
    /// Only jobs may ask them about a position, since that reads files.
    pub tablebases: Option<Arc<Tablebases>>,
    pub clipboard: Clipboard,
    /// Without it, nothing connects or listens.
    pub network: Option<Network>,
    /// A Lichess login that is in no file, and ends with the program or a change of profile.
    pub unstored_login: Option<Token>,
    /// What has been achieved or loaded so far.
    pub progress: LessonProgress,
    /// From games against the rated opponent, once it has been loaded or earned.
    pub rating: Option<OwnRating>,
    /// The last game that was begun since the program started.
    pub last_plan: Option<Plan>,
    /// Looks for the engines that are installed. It reads folders.
    pub find_engines: fn() -> Vec<Program>,
}

impl User {
    pub fn is_beginner(&self) -> bool {
        self.preferences.settings.experience.is_beginner()
    }

    /// What they said, or else earned.
    pub fn known_rating(&self) -> Option<u16> {
        self.preferences.settings.experience.rating().or(self.rating.map(|it| it.number))
    }

    pub fn rating_or_usual(&self) -> u16 {
        self.known_rating().unwrap_or(Rating::USUAL.number())
    }

    /// The work of loading My games, for a job.
    pub fn my_games(&self) -> impl Fn() -> MyGames + Send + Sync + use<> {
        let (folders, name) = (self.folders.clone(), self.preferences.settings.name.clone());
        move || MyGames::load(folders.as_ref(), &name)
    }

    pub fn own_network(&self) -> Network {
        Network::from_environment(&self.preferences.settings.contact)
    }

    /// What jobs have found wrong with the tablebases since this was last asked.
    pub fn take_tablebase_warning(&self) -> Option<Notice> {
        let faults = self.tablebases.as_ref()?.take_faults();
        Some(Notice::bad("Warning", first_of(&faults.first()?.to_string(), faults.len())))
    }
}
