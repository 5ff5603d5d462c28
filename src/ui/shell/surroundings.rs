//! What the program finds when it starts, before there is a screen to keep waiting.

use arbiter::bot::uci::Program;
use fastrand::Rng;

use crate::{
    files::places::Places,
    profile::{
        folders::Folders,
        lesson_progress::LessonProgress,
        saved_games::{SavedGame, SavedGames, Snapshot},
        tablebases,
    },
    ui::{clipboard::Clipboard, look::Environment, preferences::Preferences, user::User},
};

pub struct Surroundings {
    pub user: User,
    /// What was wrong with the stored files, in sentences.
    pub problems: Vec<String>,
    /// What was on the board last, unless it is finished.
    pub unfinished: Option<SavedGame>,
    pub rng: Rng,
}

impl Surroundings {
    /// `resumes` is whether the unfinished game is wanted.
    pub fn load(
        folders: Option<Folders>,
        resumes: bool,
        environment: Environment,
        places: Places,
    ) -> Surroundings {
        let (preferences, mut problems) = Preferences::load(folders.as_ref(), environment);
        problems
            .extend(folders.as_ref().and_then(|it| it.register().err()).map(|it| it.to_string()));
        let mut unfinished = None;
        if let Some(folders) = folders.as_ref().filter(|_| resumes) {
            match SavedGames::new(folders).current() {
                Ok(Some(SavedGame { snapshot: Snapshot::Game(last), .. }))
                    if last.game.result().is_some() => {}
                Ok(last) => unfinished = last,
                Err(error) => problems.insert(0, error.to_string()),
            }
        }
        unfinished.take_if(|it| it.snapshot.remote().is_some_and(|it| it.is_over));
        let tablebases = folders
            .as_ref()
            .and_then(|it| tablebases::named_in(&preferences.settings, it, &places));
        let user = User {
            preferences,
            folders,
            places,
            tablebases,
            clipboard: Clipboard::default(),
            network: None,
            unstored_login: None,
            progress: LessonProgress::default(),
            rating: None,
            last_plan: None,
            find_engines: Program::installed,
        };
        Surroundings { user, problems, unfinished, rng: Rng::new() }
    }
}
